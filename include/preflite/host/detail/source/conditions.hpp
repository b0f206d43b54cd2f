// The things that a scan cannot know, such as a macro's value, on which some code depends.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "assumptions.hpp"

namespace preflite {
namespace host {
namespace detail {

// Some assumptions that all hold: an index into Conditions.
using Condition = uint32_t;
inline constexpr Condition kAlways = 0;
inline constexpr Condition kNever = 1;

// Conditions as a tree, each made once, so that a token or a value needs only an index. Past its
// limits it knows less, and never fails.
class Conditions {
 public:
  // An assumption's number.
  enum class Premise : uint32_t {};

  Premise premise(const Assumption& one) {
    const uint32_t test = tests_.emplace(one.test, tests_.size()).first->second;
    const auto [place, is_new] =
        premises_by_key_.emplace(std::tuple(test, one.holds, one.kind, one.branch, one.label),
                                 static_cast<Premise>(premises_.size()));
    if (is_new) premises_.push_back({test, one});
    return place->second;
  }

  const Assumption& assumption(Premise one) const { return entry(one).assumption; }

  Premise opposite(Premise one) {
    if (const std::optional<Premise> known = entry(one).opposite) return *known;
    Assumption other = entry(one).assumption;
    other.holds = !other.holds;
    const Premise made = premise(other);
    premises_[static_cast<size_t>(one)].opposite = made;
    return made;
  }

  Condition narrow(Condition parent, const Assumption& one) { return narrow(parent, premise(one)); }

  Condition narrow(Condition parent, Premise one) {
    const Relation relation = parent == kNever ? kExcludes : relation_to(parent, one);
    if (relation != kOpen) return relation == kImplies ? parent : kNever;
    if (nodes_.size() == kMostEntries) return kNever + 1;
    const auto [child, is_new] = children_.emplace(pair_key(parent, static_cast<uint32_t>(one)),
                                                   static_cast<Condition>(nodes_.size()));
    if (is_new) {
      // One that nothing else is known of takes the place of the innermost two.
      const Branch& outer = nodes_[parent];
      nodes_.push_back(outer.depth < kDeepest ? Branch{parent, outer.depth + 1, one}
                                              : Branch{outer.parent, kDeepest, unknowable()});
    }
    return child->second;
  }

  Condition both(Condition a, Condition b) {
    if (implies(a, b)) return a;
    if (implies(b, a)) return b;
    for (const Premise one : premises_of(b)) a = narrow(a, one);
    return a;
  }

  bool implies(Condition a, Condition b) { return relation_of(a, b) == kImplies; }
  bool exclude(Condition a, Condition b) { return a == kNever || relation_of(a, b) == kExcludes; }

  // Those of `condition` that `given` does not hold already, outermost first.
  std::vector<Premise> premises_of(Condition condition, Condition given = kAlways) const {
    std::vector<Premise> all;
    for (; condition > kNever; condition = nodes_[condition].parent) {
      const Premise one = nodes_[condition].premise;
      if (relation_to(given, one) != kImplies) all.push_back(one);
    }
    std::reverse(all.begin(), all.end());
    return all;
  }

  Assumptions list(Condition condition, Condition given = kAlways) const {
    Assumptions all;
    for (const Premise one : premises_of(condition, given)) all.push_back(entry(one).assumption);
    return all;
  }

  // Whether, with `given`, one of the cases always holds.
  bool cover(const std::vector<Condition>& cases, Condition given) {
    const auto is_implied = [&](Condition one) { return implies(given, one); };
    if (std::any_of(cases.begin(), cases.end(), is_implied)) return true;
    if (cases.size() < 2) return false;
    std::vector<std::vector<Premise>> open;
    for (const Condition one : cases) {
      if (!exclude(given, one)) open.push_back(premises_of(one, given));
    }
    return cover_everything(open, [this](Premise one) {
      return std::pair(entry(one).test, entry(one).assumption.holds);
    });
  }

 private:
  static constexpr uint32_t kDeepest = 48;
  static constexpr size_t kMostEntries = 500'000;

  enum Relation : uint8_t { kOpen, kImplies, kExcludes };

  struct Entry {
    uint32_t test;
    Assumption assumption;
    std::optional<Premise> opposite{};
  };

  struct Branch {
    Condition parent = kAlways;
    uint32_t depth = 0;
    Premise premise{};
  };

  static uint64_t pair_key(uint32_t a, uint32_t b) { return uint64_t{a} << 32 | b; }

  const Entry& entry(Premise one) const { return premises_[static_cast<size_t>(one)]; }

  Premise unknowable() {
    return premise({fill(catalogue::kManyTests, {{"number", ++unknowable_count_}})});
  }

  Relation relation_to(Condition condition, Premise one) const {
    const Entry& wanted = entry(one);
    for (; condition > kNever; condition = nodes_[condition].parent) {
      const Entry& held = entry(nodes_[condition].premise);
      if (held.test != wanted.test) continue;
      const bool is_same = held.assumption.holds == wanted.assumption.holds &&
                           held.assumption.branch == wanted.assumption.branch;
      return is_same ? kImplies : kExcludes;
    }
    return kOpen;
  }

  Relation relation_of(Condition a, Condition b) {
    if (a == b || b == kAlways || a == kNever) return kImplies;
    if (b == kNever) return kExcludes;
    if (const auto known = relations_.find(pair_key(a, b)); known != relations_.end())
      return known->second;
    if (a == kAlways || relations_.size() == kMostEntries) return kOpen;
    Relation relation = kImplies;
    for (Condition rest = b; rest != kAlways && relation != kExcludes; rest = nodes_[rest].parent) {
      const Relation one = relation_to(a, nodes_[rest].premise);
      if (one != kImplies) relation = one;
    }
    return relations_[pair_key(a, b)] = relation;
  }

  std::unordered_map<std::string, uint32_t> tests_;
  std::map<std::tuple<uint32_t, bool, Assumption::Kind, size_t, std::string>, Premise>
      premises_by_key_;
  std::vector<Entry> premises_;
  size_t unknowable_count_ = 0;
  // The third is what all conditions become once there are too many.
  std::vector<Branch> nodes_{{}, {}, {kAlways, 1, unknowable()}};
  std::unordered_map<uint64_t, Condition> children_;
  std::unordered_map<uint64_t, Relation> relations_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_
