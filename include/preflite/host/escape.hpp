/// @file
/// Keeps text from a model as text, wherever it is written.
#ifndef PREFLITE_HOST_ESCAPE_HPP_
#define PREFLITE_HOST_ESCAPE_HPP_

#include <cstdint>
#include <string>
#include <string_view>

#include "text.hpp"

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

/// For a terminal: control characters and bytes that are not UTF-8 become `\xNN`.
inline std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const detail::CodePoint point = detail::first_code_point(text);
    const bool plain = point.length != 0 && !detail::steers_display(point.value);
    out += plain ? std::string(text.substr(0, point.length))
                 : "\\x" + detail::hex(static_cast<uint8_t>(text[0]), 2);
    text.remove_prefix(plain ? point.length : 1);
  }
  return out;
}

/// A JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_string(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const detail::CodePoint point = detail::first_code_point(text);
    if (point.length == 0 || detail::steers_display(point.value)) {
      out += "\\u" + detail::hex(point.length == 0 ? 0xfffd : point.value, 4);
    } else {
      if (text[0] == '"' || text[0] == '\\') out += '\\';
      out += text.substr(0, point.length);
    }
    text.remove_prefix(std::max<size_t>(point.length, 1));
  }
  return out + '"';
}

/// For HTML and XML, in text or in a quoted attribute.
inline std::string markup_text(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    out += detail::has("&<>\"'", {&c, 1}) ? detail::cat("&#", int{c}, ";") : std::string(1, c);
  }
  return out;
}

/// For Markdown, tables included: a code span, in which no link, mention or HTML takes effect.
inline std::string markdown_code(std::string_view text) {
  const std::string plain =
      detail::replace_all(detail::replace_all(printable(text), "`", "\\x60"), "|", "\\x7c");
  return plain.empty() ? "" : "`" + detail::replace_all(plain, "<", "\\x3c") + "`";
}

/// A C++ string literal, with its quotes. It is also safe inside a `//` comment.
inline std::string cpp_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?') {
      detail::append_octal(out, static_cast<uint8_t>(c));
    } else {
      out += c;
    }
  }
  return out + '"';
}

/// What a spreadsheet should show for `text`: an apostrophe goes before what it would run.
inline std::string spreadsheet_text(std::string_view text) {
  const std::string out = printable(text);
  const std::string_view start = detail::trim(out).substr(0, 1);
  return !start.empty() && detail::has("=+-@", start) ? "'" + out : out;
}

/// A CSV cell that holds spreadsheet_text().
inline std::string csv_cell(std::string_view text) {
  std::string cell = spreadsheet_text(text);
  if (cell.find_first_of(",;\" ") == std::string::npos) return cell;
  return '"' + detail::replace_all(cell, "\"", "\"\"") + '"';
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_ESCAPE_HPP_
