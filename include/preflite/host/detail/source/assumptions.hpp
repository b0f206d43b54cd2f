// Compares lists of assumptions, and puts them in words.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ASSUMPTIONS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ASSUMPTIONS_HPP_

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "../../assumption.hpp"
#include "../../finding.hpp"
#include "../findings/source_catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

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

inline Assumptions without(Assumptions all, const Assumptions& given) {
  const auto is_given = [&](const Assumption& one) { return is_assumed(one, given); };
  all.erase(std::remove_if(all.begin(), all.end(), is_given), all.end());
  return all;
}

// Those that the build settles, as opposed to the running program.
inline Assumptions of_the_build(Assumptions all) {
  const auto is_at_run_time = [](const Assumption& one) {
    return one.kind != Assumption::Kind::kPreprocessor;
  };
  all.erase(std::remove_if(all.begin(), all.end(), is_at_run_time), all.end());
  return all;
}

// Each case is a list of tests' outcomes, outermost first. `outcome_of` gives one as the test's key
// and whether it holds.
template <class Case, class OutcomeOf>
bool cover_from(const std::vector<const Case*>& cases, size_t depth, const OutcomeOf& outcome_of) {
  using Key = decltype(outcome_of((*cases[0])[0]).first);
  std::map<Key, std::array<std::vector<const Case*>, 2>> sides;
  for (const Case* one : cases) {
    if (one->size() == depth) return true;
    const auto [test, holds] = outcome_of((*one)[depth]);
    sides[test][holds ? 1 : 0].push_back(one);
  }
  return std::any_of(sides.begin(), sides.end(), [&](const auto& test) {
    return cover_from(test.second[0], depth + 1, outcome_of) &&
           cover_from(test.second[1], depth + 1, outcome_of);
  });
}

// Whether one of the cases always holds, as the two sides of an #if do.
template <class Case, class OutcomeOf>
bool cover_everything(const std::vector<Case>& cases, const OutcomeOf& outcome_of) {
  std::vector<const Case*> all;
  for (const Case& one : cases) all.push_back(&one);
  return cover_from(all, 0, outcome_of);
}

inline bool cover_everything(const std::vector<Assumptions>& cases) {
  return cover_everything(cases, [](const Assumption& one) {
    return std::pair(std::string_view(one.test), one.holds);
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

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ASSUMPTIONS_HPP_
