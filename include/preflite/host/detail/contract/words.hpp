// A name or a label as one word of a contract: other bytes become %XX.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_WORDS_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_WORDS_HPP_

#include <charconv>
#include <string>

#include "../../escape.hpp"

namespace preflite {
namespace host {
namespace detail {

// Letters, digits, `_` and the bytes in `plain` stay as they are. A lone % is the empty word.
inline std::string encode_word(std::string_view word, std::string_view plain) {
  std::string out;
  for (const char c : word)
    out += is_word(c) || has(plain, {&c, 1}) ? std::string(1, c)
                                             : "%" + hex(static_cast<uint8_t>(c), 2);
  return word.empty() ? "%" : out;
}

inline std::string encode_op(std::string_view op) { return encode_word(op, ":-./"); }

// A signature's name or key. Dots part it from the rest of a rule's key, and "none" is no name.
inline std::string encode_name(std::string_view name) {
  const std::string word = encode_word(name, "-/");
  return lower(word) == "none" ? "%" + hex(static_cast<uint8_t>(word[0]), 2) + word.substr(1)
                               : word;
}

// Only commas part labels, so most stay legible in any script.
inline std::string encode_label(std::string_view label) {
  std::string plain = " -./:;()!?+*&<>=@";
  for (int byte = 0x80; byte <= 0xff && printable(label) == label; ++byte)
    plain += static_cast<char>(byte);
  return encode_word(label, plain);
}

inline std::string decode_word(std::string_view word) {
  std::string out;
  if (word == "%") return out;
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

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_WORDS_HPP_
