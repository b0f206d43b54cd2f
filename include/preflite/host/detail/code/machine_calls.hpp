// How the machine picks the function that a call means, and enters it.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_CALLS_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_CALLS_HPP_

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "machine.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

inline std::vector<Meaning> Machine::methods_named(const Entities& classes, std::string_view name,
                                                   size_t at) {
  const size_t namesakes = outline_.named(name).size();
  for (const Entity* type : classes) {
    if (namesakes == 0 || !can_go_on({at, at}, 4 * namesakes)) break;
    // From the class's unit, whose macros its inline methods have.
    std::vector<Meaning> methods = names_.find(
        {name, kFunctions, type->name(), path_, code_[type->name()].text, true, true}, program_);
    const auto is_destructor = [&](const Meaning& method) {
      return code_[method.entity->name() - 1].is("~");
    };
    methods.erase(std::remove_if(methods.begin(), methods.end(), is_destructor), methods.end());
    if (!methods.empty()) return methods;
  }
  return {};
}

inline Choices Machine::call_by_name(const Call& call) {
  const std::string_view name = code_[call.at].text;
  if (std::optional<Choices> result = call_library(call)) return *result;
  if (Thing* self = frame_->self) {
    Entities classes = self->classes;
    const std::string_view qualifier = qualifier_of(code_, call.at);
    const auto is_named = [&](const Entity* type) {
      return qualifier.empty() || code_[type->name()].is(qualifier);
    };
    classes.erase(classes.begin(), std::find_if(classes.begin(), classes.end(), is_named));
    const std::vector<Meaning> methods = methods_named(classes, name, call.at);
    if (!methods.empty() && methods[0].entity->scope != name) return invoke(methods, self, call);
    if (self->resolver && starts_with(name, "Add")) return call_add(*self, call);
  }
  const Type type = type_at(call.at);
  if (type.kind == Type::kPlain || type.is_pointer) {
    const bool is_maker =
        starts_with(name, "make_") && type.kind != Type::kOther && type.kind != Type::kStdArray;
    if (!is_maker) return call.arguments.size() == 1 ? call.arguments[0].value : Choices();
    if (type.kind == Type::kPlain)
      return make_bytes(call.arguments.empty() ? Choices() : call.arguments[0].value, std::nullopt,
                        {call.at});
  }
  if (type.kind != Type::kOther && type.kind != Type::kStdArray)
    return construct(type, call, {call.at});
  if (const std::vector<Meaning> functions = look_up(call.at, kFunctions); !functions.empty())
    return invoke(functions, nullptr, call);
  if (std::optional<Choices> interpreter = call_interpreter_maker(call)) return *interpreter;
  pass_out_of_sight(call);
  Choices result = read(unknown_cell(call.at));
  for (const Choice& choice : things_in(result)) {
    if (choice.datum.thing->kind == Thing::kStandIn) choice.datum.thing->is_result = true;
  }
  return result;
}

inline Operand Machine::call_method(const Operand& object, const Call& call) {
  const Override<Condition> path(path_, here(call.at));
  if (path_ == kNever) return {};
  const std::string_view name = code_[call.at].text;
  const Thing* sole_thing = sole(object.value).thing;
  const bool is_own_method =
      sole_thing != nullptr && !methods_named(sole_thing->classes, name, call.at).empty();
  if (!is_own_method && call.arguments.empty() && among(name, "get data begin c_str value release"))
    return {object.value};
  if (!is_own_method && name == "reset" && call.arguments.size() == 1) {
    assign(object.cells, call.arguments[0].value, call.at);
    return {};
  }
  if (name == "emplace" && object.cells.size() == 1) {
    const Type type = type_of(object.cells[0].first->declared);
    if (type.is_pointer && (type.kind == Type::kResolver || type.kind == Type::kInterpreter ||
                            type.kind == Type::kClass)) {
      assign(object.cells, construct(type, call, {call.at}), call.at);
      return {};
    }
  }
  Choices results;
  const Choices things = things_in(object.value);
  if (things.empty()) pass_out_of_sight(call);
  for (const Choice& choice : things) {
    const Override<Condition> narrowed(path_, conditions_.both(path_, choice.condition));
    if (path_ == kNever) continue;
    Choices one = call_on(*choice.datum.thing, call);
    if (one.empty()) one.emplace_back();
    for (const Choice& result : under(one, choice.condition)) add_choice(results, result);
  }
  return {note_file_name(call).value_or(results)};
}

inline Choices Machine::call_on(Thing& thing, const Call& call) {
  const std::string_view name = code_[call.at].text;
  if (const std::vector<Meaning> methods = methods_named(thing.classes, name, call.at);
      !methods.empty())
    return invoke(methods, &thing, call);
  if (thing.kind == Thing::kInterpreter) {
    if (std::optional<Choices> result = call_interpreter(thing, call)) return *result;
  }
  if (thing.kind == Thing::kBytes) return name == "size" ? thing.size : Choices();
  if (starts_with(name, "Add") && name != "Add" &&
      (thing.resolver || thing.kind == Thing::kStandIn))
    return call_add(thing, call);
  pass_out_of_sight(call);
  return read(member_cells(thing, name, call.at)).value;
}

// How well an overload takes the arguments. Sizes tell resolvers apart.
inline int Machine::fitness(const Entity& function, const Call& call) {
  const std::vector<Declaration> parameters = parameters_at(code_, function.declared.value);
  int score = parameters.size() == call.arguments.size()  ? 0
              : parameters.size() > call.arguments.size() ? -4
                                                          : -8;
  for (size_t i = 0; i < std::min(parameters.size(), call.arguments.size()); ++i) {
    const Datum given = sole(call.arguments[i].value);
    const Type taken = type_of(parameters[i]);
    if (given.thing == nullptr || given.thing->kind == Thing::kStandIn) continue;
    const Entities& classes = given.thing->classes;
    const auto is_taken = [&](const Entity* type) {
      return spot_of(type->name()) == spot_of(taken.entity->name());
    };
    const std::optional<Resolver>& resolver = given.thing->resolver;
    const bool is_wrong =
        taken.kind == Type::kResolver ? !resolver || (taken.resolver.size && resolver->size &&
                                                      taken.resolver.size != resolver->size)
        : taken.kind == Type::kClass
            ? std::none_of(classes.begin(), classes.end(), is_taken)
            : taken.kind == Type::kPlain && !taken.is_pointer && parameters[i].bounds == kNowhere;
    score -= is_wrong ? 1 : 0;
  }
  return score;
}

// Enters the overload that fits best, and any that may be compiled in its place.
inline Choices Machine::invoke(std::vector<Meaning> functions, Thing* self, const Call& call) {
  std::vector<std::pair<int, Meaning>> ranked;
  for (const Meaning& function : functions)
    ranked.emplace_back(functions.size() > 1 ? fitness(*function.entity, call) : 0, function);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  functions.clear();
  for (const auto& one : ranked) {
    const auto is_apart = [&](const Meaning& other) {
      return conditions_.exclude(other.condition, one.second.condition);
    };
    if (std::all_of(functions.begin(), functions.end(), is_apart)) functions.push_back(one.second);
  }
  Choices results;
  for (const Meaning& function : functions) {
    const Override<Condition> path(path_, conditions_.both(path_, function.condition));
    const Override<FileId> program(
        program_, function.starts_program ? code_.unit_of(function.entity->name()).file : program_);
    if (path_ == kNever) continue;
    if (!may_enter(*function.entity, self, call)) {
      pass_out_of_sight(call);
      add_choice(results, {});
      continue;
    }
    called_.insert(spot_of(function.entity->name()));
    for (const Choice& choice : enter(*function.entity, self, call)) add_choice(results, choice);
  }
  return results;
}

// A function that is given nothing of TFLM's, and has done nothing with it, is soon left alone.
// Otherwise the work would grow with the number of paths through the program.
inline bool Machine::may_enter(const Entity& function, const Thing* self, const Call& call) {
  constexpr size_t kFewEntries = 6;
  constexpr size_t kMostEntries = 512;
  constexpr size_t kShortBody = 48;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->function == &function) return false;
  }
  const auto is_tflm = [](const Thing* thing) {
    return thing != nullptr && (thing->resolver || thing->kind >= Thing::kInterpreter);
  };
  bool matters = is_tflm(self) || code_.partner(function.body) - function.body < kShortBody ||
                 functions_that_matter_.count(&function) != 0 ||
                 (self != nullptr && classes_that_matter_.count(function.scope) != 0);
  for (const Operand& argument : call.arguments)
    matters = matters || is_tflm(sole(argument.value).thing);
  return ++entries_[&function] <= (matters ? kMostEntries : kFewEntries) &&
         can_go_on({function.body, code_.partner(function.body)});
}

inline Choices Machine::enter(const Entity& function, Thing* self, const Call& call) {
  Frame inner{&function, self, function.scope,
              mix(mix(frame_->chain, call.at), self != nullptr ? self->number : 0),
              bind(function.owner != nullptr || qualifier_of(code_, function.name()).empty()
                       ? function.template_parameters
                       : kNowhere,
                   call.template_arguments)};
  inner.caller = frame_;
  const Override<Frame*> frame(frame_, &inner);
  const Override<int> depth(depth_, depth_ + 2);
  const Override<Condition> path(path_, here(function.name()));
  const Override<bool> guard(is_guarded_, is_guarded_);
  const size_t events = trace_.additions.size() + trace_.starts.size();
  bind_parameters(function, call);
  if (self != nullptr && code_[function.name()].is(function.scope) &&
      !code_[function.name() - 1].is("~"))
    run_initializers(function);
  block(function.body);
  if (trace_.additions.size() + trace_.starts.size() != events) {
    functions_that_matter_.insert(&function);
    if (self != nullptr) classes_that_matter_.insert(function.scope);
  }
  return inner.returned;
}

inline void Machine::bind_parameters(const Entity& function, const Call& call) {
  const std::vector<Declaration> parameters = parameters_at(code_, function.declared.value);
  can_go_on({call.at, call.at}, parameters.size());
  // Default values may stand in a prototype. A root function has no caller to leave them out.
  std::vector<Declaration> defaults = parameters;
  const bool needs_defaults =
      call.arguments.size() < parameters.size() && call.at != function.name();
  static const Entities kNone;
  for (const Entity* other : needs_defaults ? outline_.named(code_[function.name()].text) : kNone) {
    if (other->kind != Entity::kFunction || !other->is_promise() ||
        other->scope != function.scope || !can_go_on({call.at, call.at}, 16))
      continue;
    std::vector<Declaration> theirs = parameters_at(code_, other->declared.value);
    if (theirs.size() == parameters.size()) defaults = std::move(theirs);
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Declaration& declared = parameters[i];
    if (declared.name == kNowhere) continue;
    Operand argument = i < call.arguments.size() ? call.arguments[i] : Operand{};
    if (i >= call.arguments.size() && needs_defaults)
      argument = evaluate(initializer_of(defaults[i]).expression);
    Cell* cell = &cell_at(declared.name, declared);
    cell->is_local = cell->is_parameter = true;
    cell->stores = {{argument.value, kAlways, declared.name, 0}};
    if (declared.is_reference && !declared.is_const && argument.cells.size() == 1)
      cell = argument.cells[0].first;
    frame_->locals.push_back({code_[declared.name].text, cell, kAlways});
  }
}

// A guess at a function that is not in the sources, from its name and its arguments.
inline void Machine::pass_out_of_sight(const Call& call) {
  const std::string name = lower(code_[call.at].text);
  const bool only_reads =
      has(name, "interpreter") ||
      among(name, "check_ops check_update preflite_probe getregistrationfromopcode");
  const bool may_add_ops =
      !only_reads && (call.arguments.size() == 1 || has(name, "regist") || has(name, "add") ||
                      has(name, "resolver") || has(name, "ops"));
  const bool takes_bytes =
      starts_with(name, "mem") || has(name, "read") || has(name, "write") || has(name, "dma");
  for (const Operand& argument : call.arguments) {
    const Datum given = sole(argument.value);
    if (given.kind == Datum::kAddress) assign({{given.cell, kAlways}}, {}, call.at);
    if (takes_bytes) note_use(argument.value, Access::kAsBytes);
    const Choices things = things_in(argument.value);
    const auto may_be_resolver = [&](const Choice& one) {
      return trace_.programs.count(one.datum.thing) != 0;
    };
    if (may_add_ops && std::any_of(things.begin(), things.end(), may_be_resolver)) {
      doubt(things, call.at,
            fill(catalogue::kPassedOutOfSight,
                 {{"function", code_[call.at].text}, {"place", code_.place(call.at)}}));
    }
  }
}

// After `load("net.tflite", &buffer)`, the buffer and the result stand for that file.
inline std::optional<Choices> Machine::note_file_name(const Call& call) {
  const auto names_model = [](const Operand& argument) {
    return !argument.value.empty() && ends_with(argument.value[0].datum.text, ".tflite");
  };
  const auto path = std::find_if(call.arguments.begin(), call.arguments.end(), names_model);
  if (path == call.arguments.end()) return std::nullopt;
  const std::string name = lower(code_[call.at].text);
  if (!has(name, "read") && !has(name, "load") && !has(name, "open")) return std::nullopt;
  for (const Operand& argument : call.arguments) {
    const Datum given = sole(argument.value);
    const bool may_be_buffer =
        given.thing != nullptr
            ? given.thing->kind == Thing::kStandIn || given.thing->kind == Thing::kBytes
            : given.cell != nullptr && given.cell->declared.is_pointer;
    if (may_be_buffer) assign(argument.cells, path->value, call.at);
  }
  return path->value;
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_CALLS_HPP_
