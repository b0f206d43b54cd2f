// UTF-8, and the escapes that stand for what must not be shown.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_CODE_POINTS_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_CODE_POINTS_HPP_

#include "needs_cxx17.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace preflite {
namespace host {
namespace detail {

struct CodePoint {
  uint32_t value;
  size_t length;  // 0 for a byte that is not UTF-8.
};

inline CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return {lead, 0};
  uint32_t value = lead & (0x7fU >> length);
  for (size_t i = 1; i < length; ++i) {
    const auto next = static_cast<uint8_t>(text[i]);
    if (next >> 6 != 2) return {lead, 0};
    value = value << 6 | (next & 0x3fU);
  }
  const bool overlong = value < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  if (overlong || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return {lead, 0};
  return {value, length};
}

// Control characters, those that reorder or break lines, and those that XML forbids.
inline bool steers_display(uint32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

inline std::string hex(uint32_t value, int digits) {
  std::string out;
  while (digits-- > 0) out += "0123456789abcdef"[value >> (4 * digits) & 15];
  return out;
}

inline void append_octal(std::string& out, uint8_t byte) {
  out += '\\';
  for (const int shift : {6, 3, 0}) out += static_cast<char>('0' + (byte >> shift & 7));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_CODE_POINTS_HPP_
