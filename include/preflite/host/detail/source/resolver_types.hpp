// The names of resolver types: TFLM's own, and the aliases and subclasses that sources give them.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_TYPES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_TYPES_HPP_

#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "../../registration.hpp"
#include "cpp_shapes.hpp"

namespace preflite {
namespace host {
namespace detail {

struct ResolverType {
  Resolver resolver;  // What the type alone tells of one.
  size_t end = 0;     // The token after it; for an alias, where that is defined.
};

class ResolverTypes {
 public:
  explicit ResolverTypes(const ScannedSource& source) : source_(source) {}

  // The type that the token names, if it is a resolver's.
  std::optional<ResolverType> at(size_t name) const {
    if (is_class_head(source_, name)) return std::nullopt;
    return aliases_.count(source_[name].text) != 0 ? alias_at(name) : tflm_type_at(name);
  }

  // Notes that the token `name` defines another name for `type`. False if that was known.
  bool add_alias(size_t name, const ResolverType& type) {
    if (!alias_places_.insert(name).second) return false;
    aliases_.emplace(source_[name].text, ResolverType{type.resolver, name});
    return true;
  }

  bool defines_alias(size_t name) const { return alias_places_.count(name) != 0; }
  size_t alias_count() const { return aliases_.size(); }

 private:
  // The last definition before it in its file; failing that, the first anywhere.
  ResolverType alias_at(size_t name) const {
    const auto [first, last] = aliases_.equal_range(source_[name].text);
    const ResolverType* best = &first->second;
    for (auto alias = first; alias != last; ++alias) {
      const size_t place = alias->second.end;
      if (place < name && source_.file_index(place) == source_.file_index(name))
        best = &alias->second;
    }
    const bool is_only_one = std::next(first) == last;
    if (is_only_one || implies(source_.assumptions(name), source_.assumptions(best->end)))
      return {best->resolver, name + 1};
    Resolver unknown;
    unknown.size_doubt = fill(catalogue::kAliasDependsOnIf, {{"name", source_[name].text}});
    return {unknown, name + 1};
  }

  // In 2019 MicroMutableOpResolver had no size, and AllOpsResolver was in tflite::ops::micro. Then
  // for a while the sized one was MicroOpResolver<N>; without <N>, that is today's interface.
  std::optional<ResolverType> tflm_type_at(size_t name) const {
    const bool is_all_ops = source_[name].is("AllOpsResolver");
    const bool is_mutable = source_[name].is("MicroMutableOpResolver");
    const bool has_brackets = source_[name + 1].is("<");
    const bool is_early_sized = source_[name].is("MicroOpResolver") && has_brackets;
    if (!is_all_ops && !is_mutable && !is_early_sized) return std::nullopt;
    ResolverType type{{}, name + 1};
    type.resolver.has_all_ops = is_all_ops;
    type.resolver.is_legacy = (is_mutable && !has_brackets) || is_early_sized ||
                              ends_in_member_of(source_, name + 1, "micro");
    if (!is_all_ops && has_brackets) read_size(name + 1, type);
    return type;
  }

  void read_size(size_t open, ResolverType& type) const {
    const size_t close = closing_angle(source_, open);
    type.end = close + 1;
    type.resolver.size = source_.integer(open + 1, close);
    // `<kOps.size()>` follows its op set, so it cannot be too small.
    if (!type.resolver.size && !ends_in_call_of(source_, close, "size")) {
      type.resolver.size_doubt =
          fill(catalogue::kSizeValueUnknown, {{"name", source_[open + 1].text}});
    }
  }

  const ScannedSource& source_;
  std::multimap<std::string_view, ResolverType> aliases_;
  std::set<size_t> alias_places_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_TYPES_HPP_
