// The names that are most like a misspelt one.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_NEAREST_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_NEAREST_HPP_

#include <algorithm>
#include <string>
#include <vector>

#include "../../text.hpp"

namespace preflite {
namespace host {

namespace detail {

inline size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  for (size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (const char c : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == to[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

// Up to `count` of `names`, the most like `word` first.
template <class Range>
std::string nearest(std::string_view word, const Range& names, size_t count = 1) {
  const std::string wanted = folded(word.substr(0, 64));
  std::vector<std::pair<size_t, std::string>> ranked;
  for (const auto& name : names) {
    const std::string key = folded(std::string_view(name).substr(0, 64));
    // Doubled, so that a name that contains the word ranks between one edit and two.
    const size_t distance = 2 * edit_distance(wanted, key);
    ranked.emplace_back(
        wanted.size() > 2 && has(key, wanted) ? std::min<size_t>(distance, 3) : distance, name);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> best;
  for (size_t i = 0; i < count && i < ranked.size(); ++i) best.push_back(ranked[i].second);
  return join(best);
}

}  // namespace detail

inline std::string nearest_name(std::string_view word, const std::vector<std::string>& names) {
  return detail::nearest(word, names);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_NEAREST_HPP_
