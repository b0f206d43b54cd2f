// Gives equal things equal numbers, across two models. Contents are compared in full, so that no
// verdict rests on a hash.
#ifndef PREFLITE_HOST_DETAIL_DIFF_NUMBERING_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_NUMBERING_HPP_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

using Number = uint32_t;

// Numbers in a row, as a key.
class Recipe {
 public:
  Recipe& operator<<(uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
    return *this;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

class Numbering {
 public:
  Numbering(const Graph& before, const Graph& after)
      : name_(after.name()),
        bytes_left_(128 * (uint64_t{before.model().bytes().size()} + after.model().bytes().size()) +
                    (1 << 26)) {}

  Number of(const std::string& text) { return texts_.try_emplace(text, next()).first->second; }
  Number of(const Recipe& recipe) { return of(recipe.bytes()); }

  // Of bytes in either model. Many tensors may share them, so they are read only once.
  Number of(Bytes bytes) {
    if (bytes.empty()) return 0;
    constexpr size_t kWorthRemembering = 64;
    if (bytes.size() < kWorthRemembering) return by_content(bytes);
    const auto [place, is_new] = places_.try_emplace({bytes.data(), bytes.size()});
    if (is_new) place->second = by_content(bytes);
    return place->second;
  }

 private:
  Number next() const { return static_cast<Number>(1 + texts_.size() + contents_.size()); }

  Number by_content(Bytes bytes) {
    if (bytes.size() > bytes_left_)
      throw InputError(name_ + ": damaged: too many of its parts overlap to compare them");
    bytes_left_ -= bytes.size();
    return contents_.try_emplace(view_of(bytes), next()).first->second;
  }

  std::string name_;
  uint64_t bytes_left_;
  std::unordered_map<std::string, Number> texts_;
  std::unordered_map<std::string_view, Number> contents_;
  std::map<std::pair<const uint8_t*, size_t>, Number> places_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_NUMBERING_HPP_
