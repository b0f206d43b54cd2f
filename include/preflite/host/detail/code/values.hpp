// What the scan knows of the things that a program computes.
#ifndef PREFLITE_HOST_DETAIL_CODE_VALUES_HPP_
#define PREFLITE_HOST_DETAIL_CODE_VALUES_HPP_

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../registration.hpp"
#include "names.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

struct Cell;
struct Thing;

// A pointer or a reference to a Thing is that Thing: only identity matters.
struct Datum {
  enum Kind : uint8_t {
    kUnknown,
    kConstant,
    kStatus,    // A number that follows from every Add call's succeeding.
    kVariable,  // A number that something unseen may have changed, so that it decides no branch.
    kString,
    kThing,
    kAddress,   // Of `cell`.
    kElements,  // A tensor's data as some type. `number` is an index into Trace::accesses.
    kElement,   // One of those.
  };

  Kind kind = kUnknown;
  int64_t number = 0;
  Thing* thing = nullptr;
  Cell* cell = nullptr;
  std::string_view text{};

  bool is_number() const { return kind == kConstant || kind == kStatus || kind == kVariable; }
  bool is_null() const { return is_number() && number == 0; }
  Value integer() const { return is_number() ? Value(number) : std::nullopt; }
  bool operator==(const Datum& other) const {
    return kind == other.kind && number == other.number && thing == other.thing &&
           cell == other.cell && text == other.text;
  }
};

struct Choice {
  Datum datum;
  Condition condition = kAlways;
};

// All that an expression may come to. None is as good as one that is unknown.
using Choices = std::vector<Choice>;

inline Choices only(const Datum& datum) { return {Choice{datum}}; }
inline Choices only(Thing* thing) { return only({Datum::kThing, 0, thing}); }
inline Choices constant(int64_t number) { return only({Datum::kConstant, number}); }

// Past a few, the rest are one that is unknown.
inline void add_choice(Choices& choices, const Choice& choice) {
  constexpr size_t kMost = 16;
  const auto is_same = [&](const Choice& other) {
    return other.datum == choice.datum && other.condition == choice.condition;
  };
  if (choice.condition == kNever || choices.size() > kMost ||
      std::any_of(choices.begin(), choices.end(), is_same))
    return;
  choices.push_back(choices.size() == kMost ? Choice{} : choice);
}

// The datum, if every choice is the same one.
inline Datum sole(const Choices& choices) {
  const auto differs = [&](const Choice& choice) { return !(choice.datum == choices[0].datum); };
  return choices.empty() || std::any_of(choices.begin(), choices.end(), differs) ? Datum{}
                                                                                 : choices[0].datum;
}

// Without null pointers, which no working program uses. What is left alone must be the one.
inline Choices usable(Choices choices) {
  const auto is_null = [](const Choice& choice) { return choice.datum.is_null(); };
  choices.erase(std::remove_if(choices.begin(), choices.end(), is_null), choices.end());
  const Datum one = sole(choices);
  return one.kind != Datum::kUnknown ? only(one) : choices;
}

struct Type;

// A template's argument, read both as a value and as a type.
struct Binding {
  std::string_view name;
  Choices value;
  std::shared_ptr<const Type> type;
};

using Bindings = std::vector<Binding>;

struct Type {
  enum Kind : uint8_t { kOther, kPlain, kResolver, kInterpreter, kClass, kStdArray };

  Kind kind = kOther;
  std::string_view name{};
  bool is_pointer = false;  // A smart one too.
  Value bytes{};
  Resolver resolver{};  // What the type alone tells of one.
  const Entity* entity = nullptr;
  Bindings bindings{};
};

// A variable, a parameter, a member or an element.
struct Cell {
  // An assignment.
  struct Store {
    Choices value;
    Condition condition;
    size_t at;
    uint32_t run;  // Which run of a root function made it; 0 for a first value.
  };

  std::string_view name{};
  Declaration declared{};
  Thing* owner = nullptr;  // What it is a member of.
  bool is_local = false;   // Whether only one run can have set it.
  bool is_parameter = false;
  int pass = 0;  // The one in which it last got its first value.
  std::vector<Store> stores{};
  Thing* stand_in = nullptr;  // What it gives while nothing is known to be in it.
};

// A name may stand for another cell in each branch of an #if.
using Cells = std::vector<std::pair<Cell*, Condition>>;

struct Thing {
  enum Kind : uint8_t {
    kStandIn,  // For something that comes from outside the sources.
    kInstance,
    kBytes,  // An array of numbers, or a block from the heap.
    kList,   // Any other array.
    kInterpreter,
    kAllocator,
    kResourceVariables,
    kTensor,
  };

  Kind kind = kStandIn;
  uint64_t number = 0;
  int pass = 0;          // The last one that made it.
  size_t at = kNowhere;  // Its name where it is declared; else where it is made or first used.
  std::string_view name{};
  std::string_view type_name{};
  std::string_view label{};       // The linker's name for it, if the code gives one.
  Condition condition = kAlways;  // Of its being made.
  bool is_automatic = false;      // Whether it is made anew each time that its declaration runs.
  bool is_parameter = false;      // Whether it stands in for one.
  bool is_external = false;       // Whether it stands in for a global that is defined elsewhere.
  bool is_result = false;         // Whether it stands in for what an unseen function returns.
  std::optional<Resolver> resolver{};  // If its type is a resolver's, or derives from one.
  Entities classes{};                  // Its class, and then that one's bases.
  Bindings bindings{};
  Declaration element{};  // Of a list.
  std::map<std::string_view, Cells> members{};
  Choices size{};                // In bytes; or how many resource variables.
  Value alignment{};             // Of bytes, if it is known.
  Choices memory{};              // What an allocator hands out.
  Thing* interpreter = nullptr;  // Whose tensor it is.
  bool is_output = false;
  int64_t index = 0;
  bool is_type_read = false;  // Whether the code asks the tensor for its type.
};

// The things among the choices.
inline Choices things_in(const Choices& choices) {
  Choices things;
  for (const Choice& choice : usable(choices)) {
    if (choice.datum.kind == Datum::kThing) things.push_back(choice);
  }
  return things;
}

// An expression's value, and the cells that it names, if any.
struct Operand {
  Choices value{};
  Cells cells{};
};

using Arguments = std::vector<Operand>;

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_VALUES_HPP_
