// The order in which the machine runs the functions that nothing is seen to call.
#ifndef PREFLITE_HOST_DETAIL_CODE_RUN_CODE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_RUN_CODE_HPP_

#include <algorithm>

#include "machine_calls.hpp"
#include "machine_expressions.hpp"
#include "machine_objects.hpp"
#include "machine_statements.hpp"
#include "machine_tflm.hpp"
#include "machine_variables.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// One function may use what another has set, in any order. So a first pass fills the variables,
// and only the second counts.
inline const Trace& Machine::run() {
  Entities functions = roots();
  run_pass(functions);
  for (const auto& [spot, runs] : runs_as_root_) {
    if (called_.count(spot) != 0) void_runs_.insert(runs.begin(), runs.end());
  }
  // With no steps for a second pass, the first is the best that there is.
  if (steps_left_ == 0) return trace_;
  std::stable_partition(functions.begin(), functions.end(), [&](const Entity* function) {
    return called_.count(spot_of(function->name())) == 0;
  });
  called_.clear();
  runs_as_root_.clear();
  entries_.clear();
  trace_ = {};
  run_pass(functions);
  return trace_;
}

// Callers before what they may call, and makers of objects before methods.
inline Entities Machine::roots() const {
  Entities functions;
  for (const Entity& entity : outline_.all()) {
    if (entity.kind == Entity::kFunction && !entity.is_promise()) functions.push_back(&entity);
  }
  const auto turn = [&](const Entity* function) {
    const std::string_view name = code_[function->name()].text;
    const bool is_method =
        function->owner != nullptr || !qualifier_of(code_, function->name()).empty();
    return std::tuple(outline_.is_called(name), is_method, !is_entry_point(name));
  };
  std::vector<std::pair<std::tuple<bool, bool, bool>, size_t>> turns;
  for (size_t i = 0; i < functions.size(); ++i) turns.emplace_back(turn(functions[i]), i);
  std::sort(turns.begin(), turns.end());
  Entities ordered;
  for (const auto& one : turns) ordered.push_back(functions[one.second]);
  return ordered;
}

inline void Machine::run_pass(const Entities& functions) {
  ++pass_;
  first_run_of_pass_ = run_ + 1;
  Frame outermost;
  const Override<Frame*> frame(frame_, &outermost);
  for (const Entity& entity : outline_.all()) {
    const Declaration& declared = entity.declared;
    const bool may_be_object = entity.kind == Entity::kVariable && !entity.is_field() &&
                               !entity.is_promise() && !entity.enumerator_offset &&
                               !is_builtin_type(code_[declared.type].text);
    program_ = code_.unit_of(entity.name()).file;
    if (may_be_object) global_cells({{&entity, kAlways}});
  }
  for (const Entity* function : functions) {
    const Spot spot = spot_of(function->name());
    if (called_.count(spot) == 0 && runs_as_root_.count(spot) == 0) run_root(*function);
  }
}

inline void Machine::run_root(const Entity& function) {
  const size_t name = function.name();
  const auto start_run = [&] {
    runs_as_root_[spot_of(name)].push_back(++run_);
    is_guarded_ = false;
  };
  program_ = code_.unit_of(name).file;
  const Override<Condition> path(path_, code_[name].condition);
  const Entity* type = function.owner;
  const std::string_view qualifier = qualifier_of(code_, name);
  if (type == nullptr && !qualifier.empty()) {
    const std::vector<Meaning> types =
        names_.find({qualifier, 1U << Entity::kClass, name, path_}, program_);
    if (!types.empty()) type = types[0].entity;
  }
  start_run();
  if (type == nullptr) {
    // A class that is not in the sources has members all the same.
    Thing* self = nullptr;
    if (!qualifier.empty() && code_[name - 2].is_name())
      self = sole(read(unknown_cell(name - 2))).thing;
    enter(function, self, {name});
    return;
  }
  for (Thing* self : instances_of(*type)) {
    const bool is_constructor = code_[name].text == function.scope && !code_[name - 1].is("~");
    if (is_constructor) return;
    start_run();
    enter(function, self, {name});
  }
}

// False if the code is too deeply nested or too long to follow, so that `range` must be left out.
inline bool Machine::can_go_on(Range range, size_t steps) {
  if (things_.size() > kMostThings || cells_.size() > 4 * kMostThings) steps_left_ = 0;
  steps_left_ -= std::min(steps, steps_left_);
  if (steps_left_ > 0 && depth_ < kDeepest) return true;
  bool matters = steps_left_ == 0;
  for (size_t at = range.first; at < range.end && steps_left_ > 1 && !matters; ++at, --steps_left_)
    matters = starts_with(code_[at].text, "Add");
  if (matters && trace_.unfinished.empty())
    trace_.unfinished = fill(catalogue::kScanGaveUp, {{"place", code_.place(range.first)}});
  return false;
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_RUN_CODE_HPP_
