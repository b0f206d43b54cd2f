// Runs through C++ without compiling it, to see which object each call reaches. It takes both sides
// of a test that it cannot decide, each loop once, and every function to be called. Its methods are
// defined by topic in the machine_*.hpp files; run_code.hpp has the order of the runs.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_HPP_

#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "trace.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

class Machine {
 public:
  Machine(const Code& code, ScanContext& context, const TflmMethods& methods)
      : code_(code),
        conditions_(context.conditions),
        files_(context.files),
        outline_(code),
        names_(code, outline_, context),
        methods_(methods),
        steps_left_(std::min<size_t>(100 * code.size() + 100'000, kMostSteps)) {
    for (const auto& [op, method] : methods) ops_by_method_[method] = op;
  }

  // It points into the machine.
  inline const Trace& run();

 private:
  static constexpr size_t kMostSteps = 20'000'000;
  static constexpr size_t kMostThings = 100'000;
  static constexpr int kDeepest = 200;

  using Range = Code::Range;
  // A token's place in its file, which is the same in each unit that includes the file.
  using Spot = std::pair<const char*, uint32_t>;

  struct Local {
    std::string_view name;
    Cell* cell;
    Condition condition;
  };

  struct Frame {
    const Entity* function = nullptr;
    Thing* self = nullptr;
    std::string_view scope{};
    uint64_t chain = 0;  // A hash of the calls that led here. It tells apart what one line makes.
    Bindings bindings{};
    std::vector<Local> locals{};
    Choices returned{};
    const Frame* caller = nullptr;
  };

  // Sets a variable until the end of a block.
  template <class Kept>
  class Override {
   public:
    Override(Kept& variable, Kept value)
        : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { variable_ = std::move(old_); }

   private:
    Kept& variable_;
    Kept old_;
  };

  struct Call {
    size_t at = 0;  // The callee's name.
    Arguments arguments{};
    size_t template_arguments = kNowhere;  // Their `<`.
  };

  // What follows a declarator: arguments in brackets, an expression, or nothing.
  struct Initializer {
    size_t open = kNowhere;
    Range expression{0, 0};
  };

  // How a thing comes to be.
  struct Origin {
    size_t at = 0;
    std::string_view name{};
    bool is_static = false;  // Whether there is one, however often the line runs.
    bool is_automatic = false;
  };

  static uint64_t mix(uint64_t chain, uint64_t link) {
    return (chain + link + 1) * 0x9e3779b97f4a7c15 ^ chain >> 29;
  }
  Spot spot_of(size_t at) const { return {code_[at].text.data(), code_[at].line}; }
  Condition here(size_t at) { return conditions_.both(path_, code_[at].condition); }
  const Token& peek(const Range& rest) const {
    return code_[rest.first < rest.end ? rest.first : kNowhere];
  }
  bool take(Range& rest, std::string_view text) const {
    if (!peek(rest).is(text)) return false;
    ++rest.first;
    return true;
  }

  // run_code.hpp
  inline Entities roots() const;
  inline void run_pass(const Entities& functions);
  inline void run_root(const Entity& function);
  inline bool can_go_on(Range range, size_t steps = 1);

  // machine_statements.hpp. Each of the first returns the token after its statement.
  inline size_t statement(size_t at, size_t end);
  inline size_t if_statement(size_t at, size_t end);
  inline size_t switch_statement(size_t at, size_t end);
  inline size_t loop_statement(size_t at, size_t end);
  inline size_t jump_statement(size_t at, size_t end);
  inline size_t branch(size_t at, size_t end, Condition condition);
  inline void block(size_t open);
  inline Choices simple_statements(Range range);
  inline Choices simple_statement(Range range);
  inline Choices declare_local(const Declaration& declared, size_t end);
  inline std::pair<Condition, Condition> sides_of(const Choices& test, size_t at);
  inline Conditions::Premise run_time_test(size_t at);

  // machine_expressions.hpp. Those that take `rest` move its start past what they read.
  inline Operand evaluate(Range range);
  inline Operand assignment(Range& rest);
  inline Operand binary(Range& rest, int level);
  inline Choices logical(const Choices& left, size_t op, Range& rest);
  inline Choices combine(std::string_view op, const Choices& left, const Choices& right);
  inline Operand cast(const Operand& operand);
  inline Operand unary(Range& rest);
  inline Operand postfix(Range& rest);
  inline Operand primary(Range& rest);
  inline Operand named(Range& rest);
  inline Operand lambda(Range& rest);
  inline Operand new_expression(Range& rest);
  inline Choices string_literal(Range& rest);
  inline Choices size_of(Range& rest);
  inline bool is_cast(size_t open) const;
  inline Arguments arguments_at(size_t open);
  inline Choices under(const Choices& choices, Condition condition);

  // machine_variables.hpp
  inline Operand variable(size_t at);
  inline Cells declared_cells(size_t at);
  inline Cells global_cells(const std::vector<Meaning>& meanings);
  inline Cell& unknown_cell(size_t at);
  inline Cells member_cells(Thing& thing, std::string_view name, size_t at);
  inline void give_first_value(Cell& cell, const Entity* entity);
  inline Operand member(const Operand& object, size_t at);
  inline Operand element(const Operand& array, const Choices& index, size_t at);
  inline Operand dereference(const Operand& pointer);
  inline Operand read(const Cells& cells);
  inline Choices read(Cell& cell);
  inline Choices stand_in_for(Cell& cell);
  inline void assign(const Cells& cells, const Choices& value, size_t at);
  inline Cell& cell_at(size_t site, const Declaration& declared);
  inline std::vector<Meaning> look_up(size_t at, unsigned kinds);

  // machine_objects.hpp
  inline Type type_at(size_t at);
  inline Type type_of(const Declaration& declared);
  inline Type declared_type(size_t at);
  inline const Binding* binding_of(std::string_view name) const;
  inline Bindings bind(size_t parameters, size_t arguments);
  inline std::vector<Type> bases_of(const Entity& type);
  inline Initializer initializer_of(const Declaration& declared) const;
  inline Initializer initializer_in(Range range) const;
  inline Choices first_value(const Declaration& declared, const Initializer& initializer,
                             const Origin& origin);
  inline Choices make_array(const Declaration& declared, const Initializer& initializer,
                            const Origin& origin);
  inline Choices make_bytes(const Choices& size, Value alignment, const Origin& origin);
  inline Choices construct(const Type& type, const Call& call, const Origin& origin);
  inline void become(Thing& thing, const Type& type);
  inline void run_constructor(Thing& thing, const Entity& type, const Call& call);
  inline void run_initializers(const Entity& constructor);
  inline void fill_fields(Thing& thing, size_t open);
  inline std::vector<Thing*> instances_of(const Entity& type);
  inline Thing& make(Thing::Kind kind, const Origin& origin);

  // machine_calls.hpp
  inline Choices call_by_name(const Call& call);
  inline Operand call_method(const Operand& object, const Call& call);
  inline Choices call_on(Thing& thing, const Call& call);
  inline std::vector<Meaning> methods_named(const Entities& classes, std::string_view name,
                                            size_t at);
  inline Choices invoke(std::vector<Meaning> functions, Thing* self, const Call& call);
  inline int fitness(const Entity& function, const Call& call);
  inline bool may_enter(const Entity& function, const Thing* self, const Call& call);
  inline Choices enter(const Entity& function, Thing* self, const Call& call);
  inline void bind_parameters(const Entity& function, const Call& call);
  inline void pass_out_of_sight(const Call& call);
  inline std::optional<Choices> note_file_name(const Call& call);

  // machine_tflm.hpp
  inline std::optional<Type> tflm_type_at(size_t at);
  inline std::optional<Choices> call_library(const Call& call);
  inline std::optional<Choices> call_interpreter_maker(const Call& call);
  inline std::optional<Choices> call_interpreter(Thing& interpreter, const Call& call);
  inline Choices call_add(Thing& resolver, const Call& call);
  inline void register_op_set(const Call& call);
  inline void add(Thing& resolver, size_t at, Addition addition);
  inline void doubt(const Choices& resolvers, size_t at, const std::string& cause);
  inline Choices tensor_member(Thing& tensor, size_t at);
  inline Choices access(Thing& tensor, size_t at, std::string_view spelling, std::string_view type);
  inline Access* access_of(const Datum& elements);
  inline void note_use(const Choices& elements, Access::Use use);

  const Code& code_;
  Conditions& conditions_;
  SourceFiles& files_;
  Outline outline_;
  Names names_;
  const TflmMethods& methods_;
  std::map<std::string_view, std::string> ops_by_method_;

  // Where the run stands.
  Frame* frame_ = nullptr;
  Condition path_ = kAlways;  // kNever in code that is read only to find its end.
  bool is_guarded_ = false;   // Whether a `return` that may or may not run has been passed.
  int depth_ = 0;
  int pass_ = 0;
  uint32_t run_ = 0;
  uint32_t first_run_of_pass_ = 0;
  FileId program_ = 0;  // The unit of the root function.
  size_t steps_left_;

  std::map<Spot, std::vector<uint32_t>> runs_as_root_;
  std::set<Spot> called_;
  std::set<uint32_t> void_runs_;  // Of functions that turned out to have callers.
  std::unordered_map<const Entity*, size_t> entries_;
  std::set<const Entity*> functions_that_matter_;
  std::set<std::string_view> classes_that_matter_;

  std::deque<Cell> cells_;
  std::deque<Thing> things_;
  std::deque<std::string> strings_;
  std::unordered_map<size_t, Cell*> cells_by_site_;
  std::map<std::pair<std::string_view, std::string_view>, Cell*> unknown_cells_;  // By program.
  std::map<std::tuple<size_t, uint64_t, Thing::Kind>, Thing*> things_by_origin_;
  std::map<Spot, std::vector<Thing*>> instances_;
  std::unordered_map<size_t, std::string_view> literals_;
  std::unordered_map<size_t, Conditions::Premise> tests_;
  std::map<std::tuple<size_t, FileId, uint32_t>, int> tests_on_line_;
  Trace trace_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_HPP_
