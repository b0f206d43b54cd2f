// How the machine reads types, and makes objects and arrays of them.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_OBJECTS_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_OBJECTS_HPP_

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "machine.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

inline const Binding* Machine::binding_of(std::string_view name) const {
  for (const Bindings* bindings :
       {&frame_->bindings, frame_->self != nullptr ? &frame_->self->bindings : nullptr}) {
    for (size_t i = 0; bindings != nullptr && i < bindings->size(); ++i) {
      if ((*bindings)[i].name == name) return &(*bindings)[i];
    }
  }
  return nullptr;
}

// A template's parameters and its arguments, each by its `<`. Those without one are unknown.
inline Bindings Machine::bind(size_t parameters, size_t arguments) {
  Bindings bindings;
  if (parameters == kNowhere) return bindings;
  const auto items = [&](size_t open) {
    const size_t close = code_[open].is("<") ? code_.closing_angle(open) : kNowhere;
    return close != kNowhere ? code_.items(open, close) : std::vector<Range>();
  };
  const std::vector<Range> given = items(arguments);
  for (const Range& parameter : items(parameters)) {
    const size_t equals = code_.next_of(parameter.first, parameter.end, "=");
    const Range argument =
        bindings.size() < given.size() ? given[bindings.size()] : Range{equals + 1, parameter.end};
    Binding binding{code_[equals - 1].text, {}, std::make_shared<const Type>()};
    if (!among(code_[parameter.first].text, "class typename")) {
      binding.value = evaluate(argument).value;
    } else if (std::optional<Declaration> type =
                   DeclarationReader(code_, argument.first, argument.end).read()) {
      type->type = type->name;
      binding.type = std::make_shared<const Type>(type_of(*type));
    }
    bindings.push_back(std::move(binding));
  }
  return bindings;
}

inline Type Machine::type_of(const Declaration& declared) {
  Type type = type_at(declared.type);
  type.is_pointer = type.is_pointer || declared.is_pointer || declared.is_reference;
  return type;
}

inline Type Machine::type_at(size_t at) {
  const Override<int> depth(depth_, depth_ + 4);
  const std::string_view name = code_[at].text;
  if (!code_[at].is_name() || !can_go_on({at, at})) return {};
  if (const int64_t bytes = size_of_plain_type(name)) return {Type::kPlain, name, false, bytes};
  if (const Binding* binding = binding_of(name)) return *binding->type;
  if (std::optional<Type> type = tflm_type_at(at)) return *type;
  if (!code_[at + 1].is("<") ||
      !among(name, "unique_ptr shared_ptr optional make_unique make_shared array"))
    return declared_type(at);
  const size_t close = code_.closing_angle(at + 1);
  const std::optional<Declaration> inner = DeclarationReader(code_, at + 2, close).read();
  Type type = inner && close != kNowhere ? type_at(inner->name) : Type{};
  if (name != "array") {
    type.is_pointer = true;
    return type;
  }
  if (type.kind != Type::kPlain || !inner) return {};
  const Value count = sole(evaluate({inner->end + 1, close}).value).integer();
  return {Type::kStdArray, name, false, apply_operator("*", count, type.bytes)};
}

// A class or an alias of the sources' own.
inline Type Machine::declared_type(size_t at) {
  const std::vector<Meaning> meanings = look_up(at, kTypes);
  if (meanings.empty()) return {Type::kOther, code_[at].text};
  std::vector<Type> types;
  for (const Meaning& meaning : meanings) {
    const Entity& entity = *meaning.entity;
    Bindings bindings = bind(entity.template_parameters, at + 1);
    if (entity.kind == Entity::kClass)
      return {Type::kClass, code_[at].text, false, {}, {}, &entity, bindings};
    // `typedef struct Net Net`
    if (code_[entity.declared.type].is(code_[at].text)) {
      const std::vector<Meaning> classes = look_up(at, 1U << Entity::kClass);
      return {classes.empty() ? Type::kOther : Type::kClass, code_[at].text, false, {}, {},
              classes.empty() ? nullptr : classes[0].entity};
    }
    bindings.insert(bindings.end(), frame_->bindings.begin(), frame_->bindings.end());
    const Override<Bindings> bound(frame_->bindings, bindings);
    types.push_back(type_of(entity.declared));
    if (types[0].kind != Type::kResolver) break;
  }
  const auto differs = [&](const Type& type) {
    return type.resolver.size != types[0].resolver.size;
  };
  if (std::none_of(types.begin(), types.end(), differs)) return types[0];
  Type unknown{Type::kResolver, code_[at].text};
  unknown.resolver.size_doubt = fill(catalogue::kAliasDependsOnIf, {{"name", code_[at].text}});
  return unknown;
}

inline std::vector<Type> Machine::bases_of(const Entity& type) {
  std::vector<Type> bases;
  for (size_t at = type.colon + 1; type.colon != kNowhere && at < type.body;) {
    const std::optional<Declaration> base = DeclarationReader(code_, at, type.body).read();
    if (base) bases.push_back(type_at(base->name));
    at = code_.next_of(base ? base->end : at, type.body, ",") + 1;
  }
  return bases;
}

inline Thing& Machine::make(Thing::Kind kind, const Origin& origin) {
  Thing*& thing = things_by_origin_[{origin.at, origin.is_static ? 0 : frame_->chain, kind}];
  if (thing == nullptr) {
    thing = &things_.emplace_back();
    thing->kind = kind;
    thing->number = things_.size();
    thing->at = origin.at;
    thing->name = origin.name;
    thing->is_automatic = origin.is_automatic;
  }
  const Condition condition = here(origin.at);
  thing->condition = thing->pass == pass_ && thing->condition != condition
                         ? code_[origin.at].condition
                         : condition;
  thing->pass = pass_;
  return *thing;
}

inline void Machine::become(Thing& thing, const Type& type) {
  const Override<int> depth(depth_, depth_ + 1);
  if (type.kind == Type::kResolver) {
    thing.resolver = type.resolver;
    if (trace_.programs.emplace(&thing, program_).second) trace_.resolvers.push_back(&thing);
  }
  if (type.kind != Type::kClass || !can_go_on({thing.at, thing.at}, 16)) return;
  if (std::count(thing.classes.begin(), thing.classes.end(), type.entity) == 0) {
    thing.classes.push_back(type.entity);
    thing.bindings.insert(thing.bindings.end(), type.bindings.begin(), type.bindings.end());
  }
  const Override<Bindings> bound(frame_->bindings, type.bindings);
  for (const Type& base : bases_of(*type.entity)) {
    if (base.entity != type.entity) become(thing, base);
  }
}

inline Machine::Initializer Machine::initializer_in(Range range) const {
  const bool is_list = code_[range.first].is("{") && code_.after(range.first) == range.end;
  return is_list ? Initializer{range.first} : Initializer{kNowhere, range};
}

inline Machine::Initializer Machine::initializer_of(const Declaration& declared) const {
  return code_[declared.value].is("=") ? initializer_in({declared.value + 1, declared.end})
                                       : Initializer{declared.value};
}

inline Choices Machine::first_value(const Declaration& declared, const Initializer& initializer,
                                    const Origin& origin) {
  const Override<int> depth(depth_, depth_ + 1);
  if (!can_go_on({origin.at, origin.at})) return {};
  if (declared.bounds != kNowhere) return make_array(declared, initializer, origin);
  Choices value;
  if (initializer.expression.first < initializer.expression.end) {
    value = evaluate(initializer.expression).value;
  } else if (const Type type = type_of(declared);
             type.kind == Type::kStdArray && !type.is_pointer) {
    value = make_bytes(type.bytes ? constant(*type.bytes) : Choices(), std::nullopt, origin);
  } else if (type.kind == Type::kClass && !type.is_pointer && code_[initializer.open].is("{") &&
             methods_named({type.entity}, type.name, origin.at).empty()) {
    value = construct(type, {declared.type}, origin);
    fill_fields(*value[0].datum.thing, initializer.open);
  } else {
    const Call call{declared.type, arguments_at(initializer.open)};
    const bool is_object =
        type.kind != Type::kOther && type.kind != Type::kPlain && !type.is_pointer;
    if (type.kind == Type::kOther && !type.is_pointer) pass_out_of_sight(call);
    if (call.arguments.size() == 1) value = call.arguments[0].value;
    if (type.name == "vector")
      value = sole(value).is_number() ? make_bytes(value, std::nullopt, origin) : Choices();
    if (is_object) value = construct(type, call, origin);
  }
  for (const Choice& choice : value) {
    if (choice.datum.thing != nullptr && choice.datum.thing->name.empty())
      choice.datum.thing->name = origin.name;
  }
  return value;
}

inline Choices Machine::make_bytes(const Choices& size, Value alignment, const Origin& origin) {
  Thing& bytes = make(Thing::kBytes, origin);
  bytes.size = size;
  bytes.alignment = alignment;
  return only(&bytes);
}

inline Choices Machine::make_array(const Declaration& declared, const Initializer& initializer,
                                   const Origin& origin) {
  const Type type = type_of(declared);
  if (type.kind == Type::kPlain && !type.is_pointer) {
    Choices text = evaluate(initializer.expression).value;
    if (sole(text).kind == Datum::kString) return text;
    Choices size = constant(type.bytes.value_or(1));
    for (size_t open = declared.bounds; code_[open].is("[") && !code_[open + 1].is("[");
         open = code_.after(open))
      size = combine("*", size, evaluate({open + 1, code_.partner(open)}).value);
    // A member may be aligned by its class.
    Value alignment = origin.is_static || origin.is_automatic ? type.bytes : std::nullopt;
    if (const size_t word = declared.alignment; word != kNowhere) {
      const bool is_stated = has(lower(code_[word].text), "align") && code_[word + 1].is("(");
      alignment = is_stated ? sole(evaluate({word + 2, code_.partner(word + 1)}).value).integer()
                            : std::nullopt;
    }
    return make_bytes(size, alignment, origin);
  }
  Thing& list = make(Thing::kList, origin);
  list.element = declared;
  list.element.bounds = list.element.value = kNowhere;
  list.element.is_pointer = type.is_pointer;
  constexpr size_t kMostElements = 16;
  const std::vector<Range> items = code_.items(initializer.open, code_.partner(initializer.open));
  can_go_on({origin.at, origin.at}, items.size());
  for (size_t i = 0; i < std::min(items.size(), kMostElements); ++i) {
    const Choices value = first_value(list.element, initializer_in(items[i]),
                                      {items[i].first, origin.name, origin.is_static});
    for (const auto& cell :
         element({only(&list)}, constant(static_cast<int64_t>(i)), origin.at).cells) {
      cell.first->pass = pass_;
      cell.first->stores = {{value, kAlways, origin.at, 0}};
    }
  }
  return only(&list);
}

// `{model, 4}` or `{.model = model}`, for a class without a constructor.
inline void Machine::fill_fields(Thing& thing, size_t open) {
  const Entities& fields = thing.classes.at(0)->fields;
  size_t index = 0;
  for (Range item : code_.items(open, code_.partner(open))) {
    const bool is_named = code_[item.first].is(".") && code_[item.first + 2].is("=");
    if (!is_named && index >= fields.size()) return;
    const size_t name = is_named ? item.first + 1 : fields[index++]->name();
    if (is_named) item.first += 3;
    for (const auto& [cell, condition] : member_cells(thing, code_[name].text, name)) {
      const Choices value =
          first_value(cell->declared, initializer_in(item), {item.first, cell->name});
      cell->pass = pass_;
      cell->stores.resize(std::max<size_t>(cell->stores.size(), 1));
      cell->stores[0] = {value, kAlways, item.first, 0};
    }
  }
}

inline Choices Machine::construct(const Type& type, const Call& call, const Origin& origin) {
  if (type.kind == Type::kInterpreter) {
    Thing& interpreter = make(Thing::kInterpreter, origin);
    Start start{&interpreter, here(origin.at), origin.at, program_, {}};
    for (const Operand& argument : call.arguments) start.arguments.push_back(argument.value);
    if (start.arguments.size() >= 3 && start.condition != kNever)
      trace_.starts.push_back(std::move(start));
    return only(&interpreter);
  }
  // A copy is taken for what it is a copy of.
  const Thing* original =
      call.arguments.size() == 1 ? sole(call.arguments[0].value).thing : nullptr;
  if (original != nullptr &&
      (type.kind == Type::kResolver
           ? original->resolver.has_value()
           : !original->classes.empty() && original->classes[0] == type.entity))
    return call.arguments[0].value;
  Thing& thing = make(Thing::kInstance, origin);
  thing.type_name = type.name;
  become(thing, type);
  if (type.kind != Type::kClass) return only(&thing);
  if (thing.classes.empty()) thing.classes = {type.entity};
  for (const Entity* one : thing.classes) {
    std::vector<Thing*>& instances = instances_[spot_of(one->name())];
    constexpr size_t kMostInstances = 16;
    if (origin.at != type.entity->name() && instances.size() < kMostInstances &&
        std::count(instances.begin(), instances.end(), &thing) == 0)
      instances.push_back(&thing);
  }
  run_constructor(thing, *type.entity, {origin.at, call.arguments});
  return only(&thing);
}

inline void Machine::run_constructor(Thing& thing, const Entity& type, const Call& call) {
  const Override<int> depth(depth_, depth_ + 1);
  if (!can_go_on({call.at, call.at})) return;
  const std::vector<Meaning> constructors =
      methods_named({&type}, code_[type.name()].text, call.at);
  if (!constructors.empty()) {
    invoke(constructors, &thing, call);
    return;
  }
  for (const Type& base : bases_of(type)) {
    if (base.entity != nullptr && base.entity != &type) run_constructor(thing, *base.entity, call);
  }
}

// `: Base(a), member{b}`. A base that is not named there is made without arguments.
inline void Machine::run_initializers(const Entity& constructor) {
  Thing& self = *frame_->self;
  const auto is_own_class = [&](const Entity* type) {
    return code_[type->name()].is(constructor.scope);
  };
  const auto own_class = std::find_if(self.classes.begin(), self.classes.end(), is_own_class);
  std::vector<Type> bases =
      own_class != self.classes.end() ? bases_of(**own_class) : std::vector<Type>();
  for (size_t at = constructor.colon + 1; constructor.colon != kNowhere && at < constructor.body;) {
    const std::optional<Declaration> one = DeclarationReader(code_, at, constructor.body).read();
    if (!one || one->value == kNowhere) break;
    at = one->end + 1;
    if (const Type type = type_at(one->name); type.kind == Type::kClass) {
      const auto is_it = [&](const Type& base) { return base.entity == type.entity; };
      bases.erase(std::remove_if(bases.begin(), bases.end(), is_it), bases.end());
      if (code_[one->name].is(constructor.scope)) bases.clear();
      run_constructor(self, *type.entity, {one->name, arguments_at(one->value)});
      continue;
    }
    for (const auto& [cell, condition] : member_cells(self, code_[one->name].text, one->name)) {
      cell->pass = pass_;
      assign({{cell, condition}},
             first_value(cell->declared, {one->value}, {one->name, cell->name}), one->name);
    }
  }
  for (const Type& base : bases) {
    if (base.entity != nullptr) run_constructor(self, *base.entity, {constructor.name()});
  }
}

// Those that the code makes, or else one that is made with unknown arguments.
inline std::vector<Thing*> Machine::instances_of(const Entity& type) {
  if (const auto made = instances_.find(spot_of(type.name()));
      made != instances_.end() && !made->second.empty())
    return made->second;
  const auto known = things_by_origin_.find({type.name(), 0, Thing::kInstance});
  if (known != things_by_origin_.end() && known->second->pass == pass_) return {known->second};
  Frame home;
  home.caller = frame_;
  const Override<Frame*> frame(frame_, &home);
  const Override<Condition> path(path_, code_[type.name()].condition);
  const std::string_view name = code_[type.name()].text;
  const Type unknown{
      Type::kClass, name, false, {}, {}, &type, bind(type.template_parameters, kNowhere)};
  return {construct(unknown, {type.name()}, {type.name(), name, true})[0].datum.thing};
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_OBJECTS_HPP_
