// Reads a count of bytes.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_SIZES_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_SIZES_HPP_

#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "../../text.hpp"

namespace preflite {
namespace host {

inline std::optional<uint64_t> parse_size(std::string_view text) {
  std::string size = detail::replace_all(detail::lower(text), " ", "");
  double total = 1;
  const size_t unit = size.find_first_of("kmg");
  if (unit != std::string::npos) {
    if (unit + 1 < size.size() && !detail::among(size.substr(unit + 1), "b ib"))
      return std::nullopt;
    total = size[unit] == 'k' ? 0x1p10 : size[unit] == 'm' ? 0x1p20 : 0x1p30;
    size.resize(unit);
  }
  const std::vector<std::string_view> factors = detail::split(size, "*");
  for (const std::string_view factor : factors) {
    uint64_t hex = 0;
    const char* end = factor.data() + factor.size();
    const std::optional<double> number = detail::parse<double>(factor);
    if (factor.size() > 2 && factor.size() < 16 && detail::starts_with(factor, "0x") &&
        std::from_chars(factor.data() + 2, end, hex, 16).ptr == end) {
      total *= static_cast<double>(hex);
    } else if (number && *number >= 0 && (unit != std::string::npos || !detail::has(factor, "."))) {
      total *= *number;
    } else {
      return std::nullopt;
    }
  }
  if (factors.empty() || !(total < 0x1p62)) return std::nullopt;
  return static_cast<uint64_t>(total);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_SIZES_HPP_
