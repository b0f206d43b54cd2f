// How the machine finds, reads and sets variables, members and elements.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_VARIABLES_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_VARIABLES_HPP_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "machine.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

inline std::vector<Meaning> Machine::look_up(size_t at, unsigned kinds) {
  const std::string_view name = code_[at].text;
  const size_t namesakes = outline_.named(name).size();
  if (namesakes == 0 || !can_go_on({at, at}, 4 * namesakes)) return {};
  const std::string_view qualifier = qualifier_of(code_, at);
  return names_.find({name, kinds, at, here(at), qualifier.empty() ? frame_->scope : qualifier,
                      !qualifier.empty()},
                     program_);
}

// A function is never entered twice at once, so one cell for each declaration is enough.
inline Cell& Machine::cell_at(size_t site, const Declaration& declared) {
  Cell*& cell = cells_by_site_[site];
  if (cell == nullptr) cell = &cells_.emplace_back(Cell{code_[declared.name].text, declared});
  return *cell;
}

inline Operand Machine::variable(size_t at) {
  const Cells cells = declared_cells(at);
  if (const Binding* binding = cells.empty() ? binding_of(code_[at].text) : nullptr)
    return {binding->value};
  if (!cells.empty()) return read(cells);
  const bool may_be_member =
      frame_->self != nullptr && frame_->self->kind == Thing::kStandIn && !code_[at - 1].is("::");
  return read(may_be_member ? member_cells(*frame_->self, code_[at].text, at)
                            : Cells{{&unknown_cell(at), kAlways}});
}

inline Cells Machine::declared_cells(size_t at) {
  const std::string_view name = code_[at].text;
  const Condition where = here(at);
  Cells cells;
  const bool is_qualified = code_[at - 1].is("::");
  can_go_on({at, at}, frame_->locals.size() / 16);
  for (auto local = frame_->locals.rbegin(); local != frame_->locals.rend() && !is_qualified;
       ++local) {
    if (local->name != name || conditions_.exclude(where, local->condition)) continue;
    const auto is_apart = [&](const auto& inner) {
      return conditions_.exclude(inner.second, local->condition);
    };
    if (std::all_of(cells.begin(), cells.end(), is_apart))
      cells.emplace_back(local->cell, local->condition);
    if (conditions_.implies(where, local->condition)) break;
  }
  if (!cells.empty() || binding_of(name) != nullptr) return cells;
  static const Entities kNone;
  for (const Entity* type :
       frame_->self != nullptr && !is_qualified ? frame_->self->classes : kNone) {
    const auto is_it = [&](const Entity* field) { return code_[field->name()].is(name); };
    can_go_on({at, at}, type->fields.size() / 16);
    if (std::any_of(type->fields.begin(), type->fields.end(), is_it))
      return member_cells(*frame_->self, name, at);
    const std::vector<Meaning> statics =
        names_.find({name, kVariables, at, where, code_[type->name()].text, true, true}, program_);
    if (!statics.empty()) return global_cells(statics);
  }
  return global_cells(look_up(at, kVariables));
}

inline Cells Machine::global_cells(const std::vector<Meaning>& meanings) {
  Cells cells;
  for (const Meaning& meaning : meanings) {
    if (meaning.entity->is_field()) continue;
    Cell& cell = cell_at(meaning.entity->name(), meaning.entity->declared);
    give_first_value(cell, meaning.entity);
    cells.emplace_back(&cell, meaning.condition);
  }
  return cells;
}

// The same name is the same variable throughout a program.
inline Cell& Machine::unknown_cell(size_t at) {
  Cell*& cell = unknown_cells_[{files_.program(program_), code_[at].text}];
  if (cell != nullptr) return *cell;
  Declaration declared;
  declared.name = at;
  for (const Entity* entity : outline_.named(code_[at].text)) {
    if (entity->is_promise() && &code_.unit_of(entity->name()) == &code_.unit_of(at))
      declared = entity->declared;
  }
  return *(cell = &cells_.emplace_back(Cell{code_[at].text, declared}));
}

// Globals and members get theirs when they are first used, whatever path that is on.
inline void Machine::give_first_value(Cell& cell, const Entity* entity) {
  if (std::exchange(cell.pass, pass_) == pass_) return;
  const Declaration& declared = cell.declared;
  Frame home{nullptr, cell.owner, entity != nullptr ? entity->scope : frame_->scope};
  if (cell.owner != nullptr)
    home.chain = mix(mix(0, cell.owner->number), std::hash<std::string_view>()(cell.name));
  home.caller = frame_;
  const Override<Frame*> frame(frame_, &home);
  const Override<int> depth(depth_, depth_ + 1);
  const Override<bool> guard(is_guarded_, false);
  const Override<Condition> path(
      path_, conditions_.both(cell.owner != nullptr ? cell.owner->condition : kAlways,
                              code_[declared.name].condition));
  Choices value;
  if (entity != nullptr && entity->enumerator_offset) {
    const Choices base = declared.value == kNowhere
                             ? constant(0)
                             : evaluate({declared.value + 1, declared.end}).value;
    value = combine("+", base, constant(*entity->enumerator_offset));
  } else if (can_go_on({declared.name, declared.end})) {
    value = first_value(declared, initializer_of(declared),
                        {declared.name, code_[declared.name].text, cell.owner == nullptr});
  }
  if (cell.stores.empty() || cell.stores[0].run != 0) cell.stores.emplace(cell.stores.begin());
  cell.stores[0] = {value, kAlways, declared.name, 0};
}

inline Cells Machine::member_cells(Thing& thing, std::string_view name, size_t at) {
  Cells& cells = thing.members[name];
  if (!cells.empty()) return cells;
  const auto add_cell = [&](const Declaration& declared) {
    cells.emplace_back(&cells_.emplace_back(Cell{name, declared, &thing}),
                       code_[declared.type].condition);
  };
  for (const Entity* type : thing.classes) {
    can_go_on({at, at}, type->fields.size());
    for (const Entity* field : type->fields) {
      if (code_[field->name()].is(name)) add_cell(field->declared);
    }
    if (!cells.empty()) return cells;
  }
  Declaration declared = thing.element;
  if (thing.kind != Thing::kList) declared.name = at;
  add_cell(declared);
  return cells;
}

inline Operand Machine::member(const Operand& object, size_t at) {
  Operand all;
  for (const Choice& choice : path_ != kNever ? things_in(object.value) : Choices()) {
    Thing& thing = *choice.datum.thing;
    const Override<Condition> path(path_, conditions_.both(path_, choice.condition));
    const Operand one = thing.kind == Thing::kTensor
                            ? Operand{tensor_member(thing, at)}
                            : read(member_cells(thing, code_[at].text, at));
    for (const Choice& value : under(one.value, choice.condition)) add_choice(all.value, value);
    for (const auto& [cell, condition] : one.cells)
      all.cells.emplace_back(cell, conditions_.both(choice.condition, condition));
  }
  return all;
}

// An element whose index is unknown has a cell of its own, and may be any other too.
inline Operand Machine::element(const Operand& array, const Choices& index, size_t at) {
  note_use(array.value, Access::kIndexed);
  Thing* list = sole(usable(array.value)).thing;
  const Value number = sole(index).integer();
  if (list == nullptr) return {};
  if (list->kind == Thing::kTensor)
    return {only({Datum::kElement, sole(array.value).number, list})};
  // So that `&arena[0]` is the arena.
  if (list->kind != Thing::kList)
    return {number == 0 || list->kind == Thing::kStandIn ? array.value : Choices()};
  static constexpr std::string_view kNames[] = {"0", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                                "8", "9", "10", "11", "12", "13", "14", "15"};
  const bool is_known = number && *number >= 0 && *number < static_cast<int64_t>(std::size(kNames));
  const std::string_view name = is_known ? kNames[*number] : "?";
  if (is_known && (list->members.count(name) != 0 || list->members.count("?") == 0))
    return read(member_cells(*list, name, at));
  Operand any;
  const std::map<std::string_view, Cells> members = list->members;
  for (const auto& [other, cells] : members) {
    for (const Choice& choice : !is_known || other == "?" ? read(cells).value : Choices()) {
      const bool is_placeholder =
          choice.datum.thing != nullptr && choice.datum.thing == cells[0].first->stand_in;
      if (!is_placeholder) add_choice(any.value, choice);
    }
  }
  if (any.value.empty()) return read(member_cells(*list, name, at));
  if (list->element.is_pointer) any.cells = member_cells(*list, name, at);
  return any;
}

inline Operand Machine::dereference(const Operand& pointer) {
  note_use(pointer.value, Access::kIndexed);
  const Datum target = sole(pointer.value);
  if (target.kind == Datum::kAddress) return read(Cells{{target.cell, kAlways}});
  return {things_in(pointer.value)};
}

inline Operand Machine::read(const Cells& cells) {
  Operand operand{{}, cells};
  for (const auto& [cell, condition] : cells) {
    for (const Choice& choice : under(read(*cell), cells.size() > 1 ? condition : kAlways)) {
      if (!conditions_.exclude(path_, choice.condition)) add_choice(operand.value, choice);
    }
  }
  return operand;
}

// This run's assignments hide the earlier ones. Those of other runs may come at any time.
inline Choices Machine::read(Cell& cell) {
  if (cell.owner != nullptr && cell.declared.type != kNowhere) give_first_value(cell, nullptr);
  const bool is_settled = cell.declared.is_const || (cell.is_parameter && cell.stores.size() == 1);
  Choices value;
  std::vector<Condition> assigned;
  for (auto store = cell.stores.rbegin(); store != cell.stores.rend(); ++store) {
    if (void_runs_.count(store->run) != 0 || conditions_.exclude(path_, store->condition)) continue;
    const bool is_assignment = store->run != 0;
    for (Choice choice : under(store->value.empty() && is_assignment ? Choices(1) : store->value,
                               store->condition)) {
      if (choice.datum.kind == Datum::kConstant && !is_settled)
        choice.datum.kind = Datum::kVariable;
      add_choice(value, choice);
    }
    if (cell.is_local || store->run == run_) assigned.push_back(store->condition);
    if (!assigned.empty() && conditions_.cover(assigned, path_)) break;
  }
  const bool is_number = !cell.declared.is_pointer && cell.declared.bounds == kNowhere &&
                         size_of_plain_type(code_[cell.declared.type].text) != 0;
  const auto is_known = [&](const Choice& choice) {
    return choice.datum.kind != Datum::kUnknown &&
           !(cell.declared.is_pointer && choice.datum.kind == Datum::kVariable &&
             choice.datum.number == 0);
  };
  if (is_number) return value.empty() ? Choices(1) : value;
  return std::any_of(value.begin(), value.end(), is_known) ? value : stand_in_for(cell);
}

inline Choices Machine::stand_in_for(Cell& cell) {
  if (cell.stand_in != nullptr && cell.stand_in->pass == pass_) return only(cell.stand_in);
  const Declaration& declared = cell.declared;
  Frame home{nullptr, cell.owner, frame_->scope};
  home.caller = frame_;
  const Override<Frame*> frame(frame_, cell.owner != nullptr ? &home : frame_);
  const Type type = type_of(declared);
  if (type.kind == Type::kClass) {
    const std::vector<Thing*> instances = instances_of(*type.entity);
    if (instances.size() == 1) return only(instances[0]);
  }
  if (cell.stand_in == nullptr) {
    cell.stand_in = &things_.emplace_back();
    cell.stand_in->number = things_.size();
  }
  Thing& thing = *cell.stand_in;
  thing.pass = pass_;
  thing.at = declared.name;
  thing.name = code_[declared.name].text;
  thing.type_name = type.name;
  thing.label = unquoted(code_[declared.label].text);
  thing.is_parameter = cell.is_parameter;
  thing.is_external = cell.owner == nullptr && cell.stores.empty() && !cell.is_parameter;
  thing.condition = code_[declared.type].condition;
  if (type.kind == Type::kResolver || type.kind == Type::kClass) become(thing, type);
  return only(&thing);
}

inline void Machine::assign(const Cells& cells, const Choices& value, size_t at) {
  constexpr size_t kMostStores = 16;
  for (const auto& [cell, own_condition] : cells) {
    const Condition condition =
        conditions_.both(here(at), cells.size() > 1 ? own_condition : kAlways);
    if (condition == kNever) continue;
    // Most locals are counters and sums. Once one may be anything, it is not worth following.
    const bool is_unknown =
        value.empty() || (value.size() == 1 && value[0].datum.kind == Datum::kUnknown);
    if (is_unknown && cell->is_local && !cell->declared.is_pointer) {
      cell->stores = {{{}, kAlways, at, run_}};
      continue;
    }
    for (const Choice& choice : value) {
      Thing* thing = choice.datum.thing;
      if (thing != nullptr && thing->name.empty()) thing->name = code_[cell->declared.name].text;
    }
    const auto is_replaced = [&](const Cell::Store& old) {
      return old.run == run_ ? conditions_.implies(old.condition, condition)
                             : old.at == at && old.run != 0 && old.run < first_run_of_pass_;
    };
    std::vector<Cell::Store>& stores = cell->stores;
    stores.erase(std::remove_if(stores.begin(), stores.end(), is_replaced), stores.end());
    // With too many, the last stands for any value.
    const bool is_full = stores.size() >= kMostStores;
    if (is_full) stores.pop_back();
    stores.push_back({is_full ? Choices() : value, is_full ? kAlways : condition, at, run_});
  }
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_VARIABLES_HPP_
