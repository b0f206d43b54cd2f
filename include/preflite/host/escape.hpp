/// @file
/// Keeps text from a model as text, wherever it is written.
#ifndef PREFLITE_HOST_ESCAPE_HPP_
#define PREFLITE_HOST_ESCAPE_HPP_

#include <cstdint>
#include <string>
#include <string_view>

#include "detail/support/code_points.hpp"
#include "text.hpp"

namespace preflite {
namespace host {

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
