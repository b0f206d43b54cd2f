// The things that a scan cannot know, such as a macro's value, on which some code depends.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "../../assumption.hpp"
#include "../../finding.hpp"

namespace preflite {
namespace host {
namespace detail {

// Nested conditions as a tree, so that a token needs only an index. Index 0 is "always".
class Conditions {
 public:
  static constexpr size_t kMaxDepth = 256;

  uint32_t narrow(uint32_t parent, Assumption assumption) {
    const size_t depth = nodes_[parent].depth + 1;
    if (depth > kMaxDepth)
      throw InputError(cat("conditions are nested more than ", kMaxDepth, " deep"));
    nodes_.push_back({parent, depth, std::move(assumption)});
    return static_cast<uint32_t>(nodes_.size() - 1);
  }

  Assumptions list(uint32_t index) const {
    Assumptions all;
    for (; index != 0; index = nodes_[index].parent) all.push_back(nodes_[index].assumption);
    std::reverse(all.begin(), all.end());
    return all;
  }

 private:
  struct Branch {
    uint32_t parent = 0;
    size_t depth = 0;
    Assumption assumption;
  };
  std::vector<Branch> nodes_{1};
};

inline bool is_assumed(const Assumption& one, const Assumptions& all) {
  return std::find(all.begin(), all.end(), one) != all.end();
}

inline bool exclude_each_other(const Assumptions& a, const Assumptions& b) {
  return std::any_of(a.begin(), a.end(), [&](const Assumption& one) {
    return std::any_of(b.begin(), b.end(),
                       [&](const Assumption& other) { return one.excludes(other); });
  });
}

inline bool implies(const Assumptions& a, const Assumptions& b) {
  return std::all_of(b.begin(), b.end(), [&](const Assumption& one) { return is_assumed(one, a); });
}

// Whether one of the cases always holds, as the two sides of an #if do.
inline bool cover_everything(const std::vector<const Assumptions*>& cases, size_t depth = 0) {
  std::map<std::string_view, std::array<std::vector<const Assumptions*>, 2>> sides;
  for (const Assumptions* one : cases) {
    if (one->size() == depth) return true;
    sides[(*one)[depth].test][(*one)[depth].holds ? 1 : 0].push_back(one);
  }
  return std::any_of(sides.begin(), sides.end(), [&](const auto& test) {
    return cover_everything(test.second[0], depth + 1) &&
           cover_everything(test.second[1], depth + 1);
  });
}

inline std::string wording_of(const Assumptions& all) {
  std::vector<std::string> parts;
  for (const Assumption& one : all) {
    const Phrase outcome = one.holds ? catalogue::kTestIsTrue : catalogue::kTestIsFalse;
    parts.push_back(fill(one.label.empty() ? outcome : catalogue::kSwitchReaches,
                         {{"test", one.test}, {"label", one.label}}));
  }
  return join(parts, " and ");
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CONDITIONS_HPP_
