// Turns the machine's trace into resolvers and interpreters.
#ifndef PREFLITE_HOST_DETAIL_CODE_TRACE_READER_HPP_
#define PREFLITE_HOST_DETAIL_CODE_TRACE_READER_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../firmware.hpp"
#include "trace.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

class TraceReader {
 public:
  TraceReader(const Trace& trace, const Code& code, ScanContext& context)
      : trace_(trace), code_(code), conditions_(context.conditions), files_(context.files) {}

  Firmware read() {
    for (const Addition& addition : trace_.additions)
      additions_[addition.resolver].push_back(&addition);
    for (const Start& start : trace_.starts) {
      for (const Choice& choice : things_in(start.arguments[1]))
        interpreted_.insert(choice.datum.thing);
    }
    for (const Access& access : trace_.accesses)
      accesses_[access.tensor->interpreter].push_back(&access);
    for (const Thing* thing : trace_.resolvers) add_resolver(*thing);
    for (const Start& start : trace_.starts) add_interpreters(start);
    // As in a library's wrapper that the firmware does not use.
    const auto says_nothing = [](const Interpreter& one) {
      return one.model.kind == ModelReference::Kind::kUnknown && !one.resolver && !one.arena.bytes;
    };
    std::vector<Interpreter>& all = firmware_.interpreters;
    if (!std::all_of(all.begin(), all.end(), says_nothing))
      all.erase(std::remove_if(all.begin(), all.end(), says_nothing), all.end());
    return std::move(firmware_);
  }

 private:
  static constexpr size_t kMostInterpreters = 1000;

  void add_resolver(const Thing& thing) {
    Resolver resolver = thing.resolver.value_or(Resolver{});
    resolver.name = thing.name.empty() ? "resolver" : thing.name;
    resolver.file = code_.file_name(thing.at);
    resolver.line = code_[thing.at].line;
    resolver.program = files_.name(trace_.programs.at(&thing));
    resolver.only_if = of_the_build(conditions_.list(thing.condition));
    resolver.is_parameter = thing.is_parameter;
    resolver.is_undeclared = !thing.resolver;
    if (resolver.is_undeclared) resolver.size_doubt = fill(catalogue::kDeclarationUnseen);
    resolver.builtin_doubt = thing.is_result
                                 ? fill(catalogue::kComesFromOutOfSight, {{"function", thing.name}})
                                 : trace_.unfinished;
    resolver.custom_doubt = resolver.builtin_doubt;
    add_calls(thing, resolver);
    if (!is_worth_judging(thing, resolver)) return;
    drop_shared_branches(resolver);
    // Each unit has its own copy of a header's code, and a helper may make many alike.
    std::string key =
        cat(resolver.file, ":", resolver.line, resolver.name, resolver.size.value_or(-1),
            wording_of(resolver.only_if), resolver.builtin_doubt, resolver.custom_doubt);
    for (const AddCall& call : resolver.calls)
      key += cat(call.op, call.line, wording_of(call.only_if));
    const auto [place, is_new] = resolvers_by_key_.emplace(key, firmware_.resolvers.size());
    if (is_new) firmware_.resolvers.push_back(std::move(resolver));
    resolvers_[&thing] = place->second;
  }

  void add_calls(const Thing& thing, Resolver& resolver) {
    std::map<std::pair<size_t, std::string_view>, std::vector<const Addition*>> by_site;
    for (const Addition* addition : additions_[&thing]) {
      if (!addition->builtin_doubt.empty()) resolver.builtin_doubt = addition->builtin_doubt;
      if (!addition->custom_doubt.empty()) resolver.custom_doubt = addition->custom_doubt;
      if (addition->op.empty()) continue;
      AddCall call{addition->op, code_.file_name(addition->at), code_[addition->at].line,
                   addition->function, conditions_.list(addition->condition, thing.condition)};
      constexpr size_t kMostRepeats = 8;
      std::vector<const Addition*>& earlier = by_site[{addition->at, addition->op}];
      const bool runs_again = earlier.size() == 1 && !addition->is_guarded &&
                              earlier[0]->run == addition->run &&
                              earlier[0]->condition == addition->condition && call.only_if.empty();
      const auto covers_it = [&](const Addition* other) {
        return conditions_.implies(addition->condition, other->condition);
      };
      if (!runs_again && (earlier.size() == kMostRepeats ||
                          std::any_of(earlier.begin(), earlier.end(), covers_it)))
        continue;
      call.is_repeat = !earlier.empty() && !runs_again;
      // One that outlives the call may be filled again on purpose, with the status ignored.
      if (runs_again && !thing.is_automatic) call.function = 0;
      earlier.push_back(addition);
      resolver.calls.push_back(std::move(call));
    }
  }

  // One `shapes.AddShape()` on an object of unknown type is no resolver, nor is a parameter that
  // nothing is added to. One that nothing uses at all counts only if there is no other.
  bool is_worth_judging(const Thing& thing, const Resolver& resolver) const {
    const bool is_interpreted = interpreted_.count(&thing) != 0;
    if (thing.kind != Thing::kStandIn || resolver.has_all_ops) {
      return is_interpreted || resolver.has_all_ops || !additions_.at(&thing).empty() ||
             (trace_.additions.empty() && trace_.starts.empty());
    }
    const bool is_named_like_one =
        has(lower(resolver.name), "resolver") || among(lower(resolver.name), "ops ops_");
    const bool has_plain_add = std::any_of(
        additions_.at(&thing).begin(), additions_.at(&thing).end(), [&](const Addition* one) {
          return !one->op.empty() || among(code_[one->at].text, "AddCustom AddBuiltin");
        });
    return has_plain_add &&
           (thing.resolver || is_interpreted || is_named_like_one || resolver.calls.size() > 1);
  }

  // A run-time branch that reaches all the calls is no doubt about any one op.
  static void drop_shared_branches(Resolver& resolver) {
    const auto is_first = [](const AddCall& call) { return !call.is_repeat; };
    const auto sites = std::count_if(resolver.calls.begin(), resolver.calls.end(), is_first);
    Assumptions shared;
    for (const Assumption& one :
         resolver.calls.empty() ? Assumptions() : resolver.calls[0].only_if) {
      const auto has_it = [&](const AddCall& call) {
        return is_first(call) && is_assumed(one, call.only_if);
      };
      if (one.kind == Assumption::Kind::kIf &&
          std::count_if(resolver.calls.begin(), resolver.calls.end(), has_it) == sites)
        shared.push_back(one);
    }
    for (AddCall& call : resolver.calls) call.only_if = without(call.only_if, shared);
  }

  // At least one, which may be unknown.
  static Choices alternatives(const Choices& choices) {
    Choices all = usable(choices);
    if (all.empty()) all.emplace_back();
    return all;
  }

  void add_interpreters(const Start& start) {
    Interpreter common;
    common.file = code_.file_name(start.at);
    common.line = code_[start.at].line;
    common.program = files_.name(start.program);
    common.making = static_cast<size_t>(&start - trace_.starts.data());
    const Choices things = things_in(start.arguments[2]);
    const auto is_allocator = [](const Choice& choice) {
      return choice.datum.thing->kind == Thing::kAllocator;
    };
    const auto allocator = std::find_if(things.begin(), things.end(), is_allocator);
    const bool takes_arena =
        allocator == things.end() && start.arguments.size() > 3 && !takes_allocator(start);
    read_last_arguments(start, takes_arena ? 4 : 3, common);
    std::vector<std::pair<SourceArena, Condition>> arenas;
    if (takes_arena) add_arenas(start.arguments[2], start.arguments[3], 0, kAlways, common, arenas);
    for (const Choice& choice : things) {
      const Thing& thing = *choice.datum.thing;
      if (is_allocator(choice))
        add_arenas(thing.memory, thing.size, thing.number, choice.condition, common, arenas);
    }
    if (arenas.empty()) arenas.emplace_back(SourceArena{"", common.file, common.line}, kAlways);
    for (const Choice& model : alternatives(start.arguments[0])) {
      for (const Choice& resolver : alternatives(start.arguments[1])) {
        for (const auto& [arena, of_arena] : arenas) {
          const Condition condition =
              conditions_.both(conditions_.both(start.condition, model.condition),
                               conditions_.both(resolver.condition, of_arena));
          if (condition == kNever || firmware_.interpreters.size() == kMostInterpreters) continue;
          Interpreter one = common;
          one.only_if = conditions_.list(condition);
          one.model = reference_to(model.datum);
          if (const auto known = resolvers_.find(resolver.datum.thing); known != resolvers_.end())
            one.resolver = known->second;
          one.arena = arena;
          add_accesses(start, condition, one);
          firmware_.interpreters.push_back(std::move(one));
        }
      }
    }
  }

  static bool is_called(const Choices& argument, std::string_view word) {
    const Choices things = things_in(argument);
    return std::any_of(things.begin(), things.end(), [&](const Choice& choice) {
      return has(lower(choice.datum.thing->name), word) ||
             has(lower(choice.datum.thing->type_name), word);
    });
  }

  static bool takes_allocator(const Start& start) {
    return is_called(start.arguments[2], "allocator");
  }

  // By release, these are an error reporter, the resource variables and a profiler.
  static void read_last_arguments(const Start& start, size_t first, Interpreter& interpreter) {
    interpreter.variables = 0;
    for (size_t i = first; i < start.arguments.size(); ++i) {
      const Choices& argument = start.arguments[i];
      const Thing* thing = sole(usable(argument)).thing;
      const bool is_null = !argument.empty() && usable(argument).empty();
      if (thing != nullptr && thing->kind == Thing::kResourceVariables) {
        interpreter.variables = count_in(sole(thing->size));
        return;
      }
      const bool is_reporter = is_called(argument, "report");
      interpreter.is_old = interpreter.is_old || is_reporter;
      if (!is_null && !is_reporter && !is_called(argument, "profiler") &&
          !sole(argument).is_number())
        interpreter.variables = std::nullopt;
    }
  }

  static std::optional<uint64_t> count_in(const Datum& datum) {
    return datum.is_number() && datum.number > 0
               ? std::optional(static_cast<uint64_t>(datum.number))
               : std::nullopt;
  }

  void add_arenas(const Choices& memory, const Choices& sizes, uint64_t allocator, Condition outer,
                  const Interpreter& interpreter,
                  std::vector<std::pair<SourceArena, Condition>>& arenas) {
    constexpr size_t kMostArenas = 8;
    for (const Choice& size : alternatives(sizes)) {
      SourceArena arena{"", interpreter.file, interpreter.line, count_in(size.datum)};
      arena.allocator = allocator;
      const Condition condition = conditions_.both(outer, size.condition);
      describe_block(things_in(possible(memory, condition)), condition, arena);
      if (arenas.size() < kMostArenas) arenas.emplace_back(std::move(arena), condition);
    }
  }

  // One line may declare several, if its attributes depend on an #if.
  void describe_block(const Choices& blocks, Condition given, SourceArena& arena) {
    if (blocks.empty()) return;
    const Thing& block = *blocks[0].datum.thing;
    const auto is_elsewhere = [&](const Choice& other) {
      return code_.place(other.datum.thing->at) != code_.place(block.at);
    };
    if (std::any_of(blocks.begin(), blocks.end(), is_elsewhere)) return;
    arena.name = block.is_result ? "" : block.name;
    arena.file = code_.file_name(block.at);
    arena.line = code_[block.at].line;
    if (blocks.size() > 1) return;
    arena.real_bytes = count_in(sole(possible(block.size, given)));
    arena.alignment = count_in({Datum::kConstant, block.alignment.value_or(0)});
  }

  Choices possible(Choices choices, Condition given) {
    const auto is_excluded = [&](const Choice& choice) {
      return conditions_.exclude(given, choice.condition);
    };
    choices.erase(std::remove_if(choices.begin(), choices.end(), is_excluded), choices.end());
    return choices;
  }

  ModelReference reference_to(const Datum& datum) const {
    using Kind = ModelReference::Kind;
    if (datum.kind == Datum::kString) return {Kind::kFile, std::string(datum.text)};
    if (datum.thing == nullptr) return {};
    const Thing& thing = *datum.thing;
    const Kind kind = thing.kind == Thing::kBytes             ? Kind::kArray
                      : thing.is_external && !thing.is_result ? Kind::kSymbol
                                                              : Kind::kUnknown;
    return {kind, std::string(thing.label.empty() ? thing.name : thing.label),
            code_.file_name(thing.at), code_[thing.at].line};
  }

  void add_accesses(const Start& start, Condition given, Interpreter& interpreter) {
    constexpr size_t kMostAccesses = 256;
    for (const Access* access : accesses_[start.interpreter]) {
      if (access->use == Access::kAsBytes || conditions_.exclude(given, access->condition))
        continue;
      if (interpreter.accesses.size() == kMostAccesses) return;
      const Thing& tensor = *access->tensor;
      interpreter.accesses.push_back({tensor.is_output, static_cast<size_t>(tensor.index),
                                      access->type, std::string(access->spelling),
                                      code_.file_name(access->at), code_[access->at].line,
                                      access->use == Access::kIndexed, tensor.is_type_read,
                                      conditions_.list(access->condition, given)});
    }
  }

  const Trace& trace_;
  const Code& code_;
  Conditions& conditions_;
  SourceFiles& files_;
  std::map<const Thing*, std::vector<const Addition*>> additions_;
  std::map<const Thing*, std::vector<const Access*>> accesses_;
  std::set<const Thing*> interpreted_;
  std::map<std::string, size_t> resolvers_by_key_;
  std::map<const Thing*, size_t> resolvers_;
  Firmware firmware_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_TRACE_READER_HPP_
