// Follows a resolver from one name to another: through assignments, returns and arguments.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_FLOW_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_FLOW_HPP_

#include <algorithm>
#include <string>

#include "add_reader.hpp"

namespace preflite {
namespace host {
namespace detail {

class ResolverFlow {
 public:
  ResolverFlow(const ScannedSource& source, const TflmMethods& methods, ResolverHolders& holders)
      : source_(source), methods_(methods), adds_(source, methods), holders_(holders) {}

  // Where a resolver is named without a call on it: `other = &ops`, `return ops` or `add_all(ops)`.
  void note(size_t name, const CodeScopes& scopes) {
    if (!holders_.has_name(source_[name].text) || !is_whole_operand(source_, name)) return;
    const Scope scope = scopes.current();
    const size_t holder = holders_.find(name, scope);
    const bool is_its_declaration = holder != kNowhere && holders_[holder].at == name;
    if (holder == kNowhere || is_its_declaration) return;
    const size_t before = before_operand(source_, name);
    const bool is_in_function = scope.function != 0;
    if (source_[before].is("=")) {
      pass_on(holder, name, holders_.find(before - 1, scope), scopes);
    } else if (source_[before].is("return") && is_in_function) {
      // A function that returns a resolver is a holder, under its own name.
      pass_on(holder, name, holders_.find(scope.function - 1, scope), scopes);
    } else if (among(source_[before].text, "( ,") && is_in_function && !scope.in_parameters) {
      note_argument(holder, name, scopes);
    }
  }

 private:
  void pass_on(size_t holder, size_t at, size_t next, const CodeScopes& scopes) {
    if (next != kNowhere && next != holder)
      holders_.add_use(holder, ResolverUse::passing_on(at, next), scopes);
  }

  void note_argument(size_t holder, size_t at, const CodeScopes& scopes) {
    const size_t open = enclosing_bracket(source_, at);
    const size_t callee = callee_of(source_, open);
    if (lower(source_[callee].text) == "register_ops") {
      const size_t template_argument = open - 2;
      return note_op_set(holder, template_argument, scopes);
    }
    bool is_in_sources = false;
    for (size_t other = 0; other < holders_.size(); ++other) {
      if (!receives(holders_[other], holders_[holder], callee, open, at)) continue;
      pass_on(holder, at, other, scopes);
      is_in_sources = true;
    }
    if (is_in_sources || !may_add_ops(callee, open)) return;
    const std::string doubt =
        fill(catalogue::kPassedOutOfSight,
             {{"function", source_[callee].text}, {"place", source_.place(at)}});
    holders_.add_use(holder, ResolverUse::adding_anything(at, doubt), scopes);
  }

  // Whether `parameter` is the one that the argument at `at` goes to. Sizes tell overloads apart.
  bool receives(const ResolverHolder& parameter, const ResolverHolder& argument, size_t callee,
                size_t open, size_t at) const {
    const size_t function_name = parameter.function - 1;
    if (!parameter.resolver.is_parameter || !source_[function_name].is(source_[callee].text))
      return false;
    const std::optional<int64_t> given = argument.resolver.size;
    const std::optional<int64_t> taken = parameter.resolver.size;
    return (!given || !taken || given == taken) &&
           argument_position(source_, parameter.function, parameter.at) ==
               argument_position(source_, open, at);
  }

  // A guess at a function that is not in the sources, from its name and its arguments.
  bool may_add_ops(size_t callee, size_t open) const {
    const std::string name = lower(source_[callee].text);
    const bool only_reads =
        has(name, "interpreter") || among(name, "check_ops if while sizeof move");
    const bool sounds_like_it =
        has(name, "regist") || has(name, "add") || has(name, "resolver") || has(name, "ops");
    return source_[callee].is_name() && !only_reads &&
           (sounds_like_it || has_one_argument(source_, open));
  }

  // `register_ops<NAME>(ops)` adds only what TFLM ships and the resolver lacks.
  void note_op_set(size_t holder, size_t name, const CodeScopes& scopes) {
    const WrittenOpSet set = adds_.read_op_set(name);
    for (const std::string& op : set.ops) {
      const std::vector<ResolverUse>& uses = holders_[holder].uses;
      const auto adds_it = [&](const ResolverUse& use) { return use.call.op == op; };
      if (methods_.count(op) != 0 && std::none_of(uses.begin(), uses.end(), adds_it))
        holders_.add_use(holder, ResolverUse::adding(name, op), scopes);
    }
    if (set.is_whole) return;
    const std::string doubt = fill(catalogue::kOpSetComputed,
                                   {{"name", source_[name].text}, {"place", source_.place(name)}});
    holders_.add_use(holder, ResolverUse::adding_anything(name, doubt), scopes);
  }

  const ScannedSource& source_;
  const TflmMethods& methods_;
  AddReader adds_;
  ResolverHolders& holders_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_FLOW_HPP_
