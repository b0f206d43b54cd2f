// An op's name as one word of a contract's list: other bytes become %XX.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_OP_WORDS_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_OP_WORDS_HPP_

#include <charconv>
#include <string>

#include "../../escape.hpp"

namespace preflite {
namespace host {
namespace detail {

inline std::string encode_op(std::string_view op) {
  std::string out;
  for (const char c : op)
    out += is_word(c) || has(":-./", {&c, 1}) ? std::string(1, c)
                                              : "%" + hex(static_cast<uint8_t>(c), 2);
  return out;
}

inline std::string decode_op(std::string_view word) {
  std::string out;
  for (size_t i = 0; i < word.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = word.data() + i + 1;
    const bool is_escape = word[i] == '%' && i + 2 < word.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    out += is_escape ? static_cast<char>(byte) : word[i];
    if (is_escape) i += 2;
  }
  return out;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_OP_WORDS_HPP_
