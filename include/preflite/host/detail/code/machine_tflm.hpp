// What the machine knows of TFLM's own types and functions, whose headers it does not read.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_TFLM_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_TFLM_HPP_

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../source/element_types.hpp"
#include "machine.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// In 2019 MicroMutableOpResolver had no size, and AllOpsResolver was in tflite::ops::micro. Then
// for a while the sized one was MicroOpResolver<N>; without <N>, that is today's interface.
inline std::optional<Type> Machine::tflm_type_at(size_t at) {
  const std::string_view name = code_[at].text;
  if (among(name, "MicroInterpreter RecordingMicroInterpreter"))
    return Type{Type::kInterpreter, name};
  const bool is_all_ops = name == "AllOpsResolver";
  const bool is_mutable = name == "MicroMutableOpResolver";
  const size_t close = code_[at + 1].is("<") ? code_.closing_angle(at + 1) : kNowhere;
  const bool is_early_sized = name == "MicroOpResolver" && close != kNowhere;
  if (!is_all_ops && !is_mutable && !is_early_sized) return std::nullopt;
  Type type{Type::kResolver, name};
  Resolver& resolver = type.resolver;
  resolver.has_all_ops = is_all_ops;
  resolver.is_legacy =
      (is_mutable && close == kNowhere) || is_early_sized || qualifier_of(code_, at) == "micro";
  if (is_all_ops || close == kNowhere) return type;
  resolver.size = sole(evaluate({at + 2, close}).value).integer();
  // `<kOps.size()>` follows its op set, so it cannot be too small.
  if (!resolver.size && !code_[close - 3].is("size"))
    resolver.size_doubt = fill(catalogue::kSizeValueUnknown, {{"name", code_[at + 2].text}});
  return type;
}

inline std::optional<Choices> Machine::call_library(const Call& call) {
  if (call.arguments.empty()) return std::nullopt;
  const std::string_view name = code_[call.at].text;
  const std::string_view qualifier = qualifier_of(code_, call.at);
  const Choices& first = call.arguments[0].value;
  const Choices second = call.arguments.size() > 1 ? call.arguments[1].value : Choices();
  const bool is_get_model =
      name == "GetModel" && (qualifier == "tflite" || look_up(call.at, kFunctions).empty());
  if (is_get_model ||
      (qualifier == "std" && among(name, "move forward ref cref addressof launder data begin")))
    return first;
  if (lower(name) == "register_ops" && call.template_arguments != kNowhere) {
    register_op_set(call);
    return Choices();
  }
  if (name == "GetTensorData" && call.template_arguments != kNowhere) {
    Thing* tensor = sole(usable(first)).thing;
    const std::string_view type = code_[code_.closing_angle(call.template_arguments) - 1].text;
    return tensor != nullptr && tensor->kind == Thing::kTensor
               ? access(*tensor, call.at, name, type)
               : Choices();
  }
  if (has(lower(name), "malloc") && !has(lower(name), "align") &&
      look_up(call.at, kFunctions).empty())
    return make_bytes(first, std::nullopt, {call.at});
  if (name != "Create" ||
      (!ends_with(qualifier, "MicroAllocator") && qualifier != "MicroResourceVariables"))
    return std::nullopt;
  Thing& made = make(
      ends_with(qualifier, "Allocator") ? Thing::kAllocator : Thing::kResourceVariables, {call.at});
  made.memory = first;
  // With four arguments or more, there is one arena for the tail and another for the head.
  made.size = call.arguments.size() < 4 ? second : Choices();
  return only(&made);
}

// A library's `newInterpreter(&resolver, model, arena, size)`, with the first two in any order.
inline std::optional<Choices> Machine::call_interpreter_maker(const Call& call) {
  const Arguments& given = call.arguments;
  if (given.size() != 4 || !has(lower(code_[call.at].text), "interpreter") ||
      !sole(given[3].value).is_number())
    return std::nullopt;
  const auto is_resolver = [](const Operand& argument) {
    const Thing* thing = sole(argument.value).thing;
    return thing != nullptr && thing->resolver;
  };
  if (!is_resolver(given[0]) && !is_resolver(given[1])) return std::nullopt;
  Call ordered = call;
  if (is_resolver(given[0])) std::swap(ordered.arguments[0], ordered.arguments[1]);
  // It may add resource variables of its own.
  ordered.arguments.emplace_back();
  return construct({Type::kInterpreter}, ordered, {call.at});
}

inline std::optional<Choices> Machine::call_interpreter(Thing& interpreter, const Call& call) {
  const std::string_view name = code_[call.at].text;
  if (!among(name,
             "input output input_tensor output_tensor typed_input_tensor typed_output_tensor"))
    return std::nullopt;
  const Value index =
      call.arguments.size() == 1 ? sole(call.arguments[0].value).integer() : std::nullopt;
  if (!index || *index < 0) return Choices();
  const bool is_output = has(name, "output");
  Frame home;
  home.chain = mix(mix(interpreter.number, static_cast<uint64_t>(*index)), is_output ? 1 : 0);
  const Override<Frame*> frame(frame_, &home);
  Thing& tensor = make(Thing::kTensor, {interpreter.at, "tensor"});
  tensor.interpreter = &interpreter;
  tensor.is_output = is_output;
  tensor.index = *index;
  if (call.template_arguments == kNowhere) return only(&tensor);
  return access(tensor, call.at, name,
                code_[code_.closing_angle(call.template_arguments) - 1].text);
}

inline Choices Machine::tensor_member(Thing& tensor, size_t at) {
  const std::string_view name = code_[at].text;
  tensor.is_type_read = tensor.is_type_read || name == "type";
  if (!code_[at - 2].is("data")) return name == "data" ? only(&tensor) : Choices();
  return access(tensor, at, name, name);
}

// `type` is a member of TfLitePtrUnion, or the type that it points to.
inline Choices Machine::access(Thing& tensor, size_t at, std::string_view spelling,
                               std::string_view type) {
  for (const ElementType& known : kElementTypes) {
    if ((type != known.member && type != known.name) || here(at) == kNever) continue;
    trace_.accesses.push_back({&tensor, here(at), at, spelling, known.type});
    return only({Datum::kElements, static_cast<int64_t>(trace_.accesses.size() - 1), &tensor});
  }
  return {};
}

// Null if it is something else, or is left from the first pass.
inline Access* Machine::access_of(const Datum& elements) {
  const auto index = static_cast<size_t>(elements.number);
  const bool is_current = elements.kind == Datum::kElements && index < trace_.accesses.size() &&
                          trace_.accesses[index].tensor == elements.thing;
  return is_current ? &trace_.accesses[index] : nullptr;
}

inline void Machine::note_use(const Choices& elements, Access::Use use) {
  for (const Choice& choice : elements) {
    if (Access* access = access_of(choice.datum)) access->use = std::max(access->use, use);
  }
}

inline void Machine::add(Thing& resolver, size_t at, Addition addition) {
  constexpr size_t kMostAdditions = 40'000;
  if (trace_.additions.size() == kMostAdditions) steps_left_ = 0;
  addition.resolver = &resolver;
  addition.condition = here(at);
  addition.at = at;
  addition.function = frame_->function != nullptr ? frame_->function->name() : at;
  addition.run = run_;
  addition.is_guarded = is_guarded_;
  if (addition.condition == kNever || !can_go_on({at, at})) return;
  if (trace_.programs.emplace(&resolver, program_).second) trace_.resolvers.push_back(&resolver);
  trace_.additions.push_back(std::move(addition));
}

inline void Machine::doubt(const Choices& resolvers, size_t at, const std::string& cause) {
  Addition addition;
  addition.builtin_doubt = addition.custom_doubt = cause;
  for (const Choice& choice : things_in(resolvers)) add(*choice.datum.thing, at, addition);
}

inline Choices Machine::call_add(Thing& resolver, const Call& call) {
  const std::string_view method = code_[call.at].text;
  const Datum first = call.arguments.empty() ? Datum{} : sole(call.arguments[0].value);
  const std::string_view first_name = first.thing != nullptr ? first.thing->name : "";
  Addition addition;
  if (method == "AddCustom") {
    if (first.kind == Datum::kString) addition.op = cat("CUSTOM:", first.text);
    if (first_name == "GetString_ETHOSU") addition.op = "CUSTOM:ethos-u";
    if (addition.op.empty())
      addition.custom_doubt =
          fill(catalogue::kCustomNameUnknown, {{"place", code_.place(call.at)}});
  } else if (method == "AddBuiltin") {
    if (starts_with(first_name, "BuiltinOperator_")) addition.op = find_op(first_name).value_or("");
    if (addition.op.empty())
      addition.builtin_doubt = fill(catalogue::kBuiltinUnknown, {{"place", code_.place(call.at)}});
  } else {
    // A method of another TFLM release is still named after its op.
    const auto [known, is_new] = ops_by_method_.emplace(method, "");
    if (is_new) known->second = find_op(method.substr(3)).value_or("");
    addition.op = known->second;
    if (addition.op.empty()) {
      doubt(only(&resolver), call.at,
            fill(catalogue::kMethodUnknown, {{"method", method}, {"place", code_.place(call.at)}}));
      return {};
    }
  }
  add(resolver, call.at, std::move(addition));
  return only({Datum::kStatus});
}

// `register_ops<NAME>(ops)` adds what TFLM ships and the resolver lacks. NAME is read if it is
// written out, as by `preflite resolver --op-set`: `OpSet NAME{Op::kAdd, "Mine"}`.
inline void Machine::register_op_set(const Call& call) {
  const size_t name = code_.closing_angle(call.template_arguments) - 1;
  const std::vector<Meaning> sets = look_up(name, kVariables);
  const Declaration declared = sets.size() == 1 ? sets[0].entity->declared : Declaration{};
  const size_t open = code_.next_of(declared.value, declared.end, "{ (");
  bool is_whole = code_[open].is("{") && code_.after(open) == declared.end;
  for (const Range& item : code_.items(open, code_[open].is("{") ? code_.partner(open) : 0)) {
    const Datum custom = sole(evaluate(item).value);
    Addition addition;
    if (custom.kind == Datum::kString) addition.op = cat("CUSTOM:", custom.text);
    if (qualifier_of(code_, item.end - 1) == "Op")
      addition.op = find_op(code_[item.end - 1].text.substr(1)).value_or("");
    is_whole = is_whole && !addition.op.empty();
    for (const Choice& choice : things_in(call.arguments[0].value)) {
      const auto has_it = [&](const Addition& other) {
        return other.resolver == choice.datum.thing && other.op == addition.op;
      };
      can_go_on(item, trace_.additions.size() / 16);
      if (methods_.count(addition.op) != 0 &&
          std::none_of(trace_.additions.begin(), trace_.additions.end(), has_it))
        add(*choice.datum.thing, call.at, addition);
    }
  }
  if (!is_whole) {
    doubt(call.arguments[0].value, call.at,
          fill(catalogue::kOpSetComputed,
               {{"name", code_[name].text}, {"place", code_.place(name)}}));
  }
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_TFLM_HPP_
