// The variables, parameters and subclasses that stand for resolvers, and what is done with each.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_HOLDERS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_HOLDERS_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../registration.hpp"
#include "code_scopes.hpp"
#include "cpp_shapes.hpp"

namespace preflite {
namespace host {
namespace detail {

// An Add call, a doubt, or the resolver's being passed on to the holder `next`.
struct ResolverUse {
  size_t at = 0;
  AddCall call{};
  size_t next = kNowhere;
  std::string builtin_doubt{};
  std::string custom_doubt{};

  static ResolverUse adding(size_t at, const std::string& op) { return {at, {op, ""}}; }
  static ResolverUse passing_on(size_t at, size_t next) { return {at, {}, next}; }
  static ResolverUse adding_anything(size_t at, const std::string& doubt) {
    return {at, {}, kNowhere, doubt, doubt};
  }
};

struct ResolverHolder {
  Resolver resolver;
  size_t at = 0;        // Its name.
  size_t function = 0;  // As in Scope.
  size_t visible_until = 0;
  bool is_typed = true;     // Whether its type is known to be a resolver's.
  bool is_reached = false;  // Whether another holder is passed on to it.
  std::vector<ResolverUse> uses{};
};

class ResolverHolders {
 public:
  // Far more than firmware has. They bound the searches below, which compare each with each.
  static constexpr size_t kMaxHolders = 1000;
  static constexpr size_t kMaxUses = 10000;

  explicit ResolverHolders(const ScannedSource& source) : source_(source) {}

  size_t size() const { return holders_.size(); }
  const ResolverHolder& operator[](size_t holder) const { return holders_[holder]; }
  bool has_name(std::string_view name) const { return by_name_.count(name) != 0; }

  [[noreturn]] void refuse_as_too_many(size_t at) const {
    throw InputError(source_.file_name(at), source_[at].line,
                     cat("more than ", kMaxHolders, " resolvers or ", kMaxUses, " uses of them"));
  }

  size_t add(Resolver resolver, size_t name, const Scope& scope, size_t visible_until,
             bool is_typed = true) {
    if (holders_.size() == kMaxHolders) refuse_as_too_many(name);
    resolver.name = source_[name].text;
    resolver.file = source_.file_name(name);
    resolver.line = source_[name].line;
    resolver.only_if = source_.assumptions(name);
    resolver.is_parameter = scope.in_parameters;
    holders_.push_back({std::move(resolver), name, scope.function, visible_until, is_typed});
    by_name_.emplace(source_[name].text, holders_.size() - 1);
    return holders_.size() - 1;
  }

  // `scopes` is the walk, which stands at the use.
  void add_use(size_t holder, ResolverUse use, const CodeScopes& scopes) {
    if (++use_count_ > kMaxUses) refuse_as_too_many(use.at);
    use.call = {use.call.op, source_.file_name(use.at), source_[use.at].line,
                scopes.current().function, conditions_at(use.at, scopes)};
    if (use.next != kNowhere) holders_[use.next].is_reached = true;
    std::vector<ResolverUse>& uses = holders_[holder].uses;
    const auto is_earlier = [](const ResolverUse& a, const ResolverUse& b) { return a.at < b.at; };
    uses.insert(std::upper_bound(uses.begin(), uses.end(), use, is_earlier), use);
  }

  // The innermost holder of that name which is in scope there; kNowhere if there is none.
  size_t find_in_scope(size_t name, const Scope& scope) {
    size_t innermost = kNowhere;
    for (const size_t candidate : named_like(name)) {
      const ResolverHolder& holder = holders_[candidate];
      const bool is_visible = holder.at <= name && name <= holder.visible_until &&
                              (holder.function == 0 || holder.function == scope.function);
      if (is_visible && (innermost == kNowhere || holders_[innermost].at < holder.at))
        innermost = candidate;
    }
    return innermost;
  }

  // Failing that, a global or a member from any file, though best from the same one.
  size_t find(size_t name, const Scope& scope) {
    size_t found = find_in_scope(name, scope);
    if (found != kNowhere) return found;
    for (const size_t candidate : named_like(name)) {
      const ResolverHolder& holder = holders_[candidate];
      const bool is_in_same_file = source_.file_index(holder.at) == source_.file_index(name);
      if (holder.function == 0 && (found == kNowhere || is_in_same_file)) found = candidate;
    }
    return found;
  }

  // Its resolver, with the calls and doubts of all the holders that it is passed on to.
  Resolver gathered(size_t holder) {
    Resolver resolver = holders_[holder].resolver;
    gather(holder, {}, resolver, 0);
    return resolver;
  }

 private:
  Assumptions conditions_at(size_t at, const CodeScopes& scopes) const {
    Assumptions conditions = source_.assumptions(at);
    for (const Assumption& branch : scopes.branches()) conditions.push_back(branch);
    if (follows_failure(source_, at)) {
      conditions.push_back({fill(catalogue::kFailureTest, {{"place", source_.place(at)}}), true,
                            Assumption::Kind::kEarlierFailure});
    }
    return conditions;
  }

  // Those that an #if does not keep apart from the token `name`.
  std::vector<size_t> named_like(size_t name) {
    std::vector<size_t> found;
    const Assumptions here = source_.assumptions(name);
    const auto [first, last] = by_name_.equal_range(source_[name].text);
    for (auto entry = first; entry != last; ++entry) {
      const Assumptions& there = holders_[entry->second].resolver.only_if;
      // A name is searched for twice at most: in scope, and then anywhere.
      comparisons_ += 1 + here.size() * there.size();
      if (comparisons_ > 2 * kMaxHolders * kMaxUses) refuse_as_too_many(name);
      if (!exclude_each_other(there, here)) found.push_back(entry->second);
    }
    return found;
  }

  void gather(size_t holder, const Assumptions& outer, Resolver& into, int depth) {
    // Functions may pass a resolver round in a circle.
    constexpr int kDeepest = 16;
    // A helper's uses count again for each call of it.
    constexpr size_t kMostGathered = 4 * kMaxUses;
    if (depth > kDeepest) return;
    for (const ResolverUse& use : holders_[holder].uses) {
      if (++gathered_count_ > kMostGathered) refuse_as_too_many(use.at);
      AddCall call = use.call;
      call.only_if = outer;
      for (const Assumption& one : use.call.only_if) {
        if (!is_assumed(one, call.only_if)) call.only_if.push_back(one);
      }
      if (use.next != kNowhere) gather(use.next, call.only_if, into, depth + 1);
      if (!call.op.empty()) into.calls.push_back(call);
      if (!use.builtin_doubt.empty()) into.builtin_doubt = use.builtin_doubt;
      if (!use.custom_doubt.empty()) into.custom_doubt = use.custom_doubt;
    }
  }

  const ScannedSource& source_;
  std::vector<ResolverHolder> holders_;
  std::multimap<std::string_view, size_t> by_name_;
  size_t use_count_ = 0;
  size_t gathered_count_ = 0;
  size_t comparisons_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_HOLDERS_HPP_
