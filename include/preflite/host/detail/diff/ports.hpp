// Decides which input or output of one subgraph is which of another.
#ifndef PREFLITE_HOST_DETAIL_DIFF_PORTS_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_PORTS_HPP_

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "../graph/signatures.hpp"

namespace preflite {
namespace host {
namespace detail {

// One side of two subgraphs. Those with the same key in a signature go together, and the rest in
// their order.
class Ports {
 public:
  static constexpr size_t kGone = SIZE_MAX;

  Ports(const Operands& before, const KeyedTensors& old_keys, const Operands& after,
        const KeyedTensors& new_keys)
      : keys_(keys_at(before, old_keys)),
        new_of_old_(before.size(), kGone),
        old_of_new_(after.size(), kGone) {
    std::multimap<std::string_view, size_t> places;
    for (const std::string_view key : keys_at(after, new_keys)) places.emplace(key, places.size());
    for (size_t at = 0; at < before.size(); ++at) {
      const auto found = places.lower_bound(keys_[at]);
      if (keys_[at].empty() || found == places.end() || found->first != keys_[at]) continue;
      link(at, found->second);
      places.erase(found);
    }
    for (size_t at = 0, next = 0; at < before.size(); ++at) {
      while (next < after.size() && old_of_new_[next] != kGone) ++next;
      if (new_of_old_[at] == kGone && next < after.size()) link(at, next);
    }
  }

  size_t size() const { return new_of_old_.size(); }
  size_t new_of(size_t old) const { return new_of_old_[old]; }
  size_t old_of(size_t now) const { return old_of_new_[now]; }
  std::string_view key_of(size_t old) const { return keys_[old]; }

 private:
  void link(size_t old, size_t now) {
    new_of_old_[old] = now;
    old_of_new_[now] = old;
  }

  std::vector<std::string_view> keys_;
  std::vector<size_t> new_of_old_;
  std::vector<size_t> old_of_new_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_PORTS_HPP_
