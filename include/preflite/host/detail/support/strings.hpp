// Joining, splitting and comparing text. All of it is ASCII-only and ignores the locale.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_STRINGS_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_STRINGS_HPP_

#include "needs_cxx17.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace preflite {
namespace host {
namespace detail {

inline void append(std::string& out, std::string_view text) { out += text; }

// Floats take the fewest digits that read back as the same value.
template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
void append(std::string& out, Number number) {
  static_assert(!std::is_same_v<Number, char>, "pass a string");
  char digits[32];
  out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

// Strings and numbers, run together.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

template <class Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::string out;
  bool first = true;
  for (const auto& item : items) {
    if (!first) out += separator;
    first = false;
    append(out, item);
  }
  return out;
}

inline std::string counted(uint64_t count, std::string_view noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

inline std::string lower(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = lower(c);
  return out;
}

// Lower-case letters and digits only, so that "Zero Point" and "zero_point" are one key.
inline std::string folded(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c)) out += lower(c);
  }
  return out;
}

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `word` is one of the space-separated `words`.
inline bool among(std::string_view word, std::string_view words) {
  for (size_t start = 0, end = 0; start < words.size() && !word.empty(); start = ++end) {
    while (end < words.size() && words[end] != ' ') ++end;
    if (end - start == word.size() && words[start] == word[0] &&
        words.substr(start, word.size()) == word)
      return true;
  }
  return false;
}

// The UTF-8 no-break space, which pasted text is full of.
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

inline std::string_view trim(std::string_view text) {
  for (;;) {
    if (!text.empty() && is_space(text.front())) {
      text.remove_prefix(1);
    } else if (!text.empty() && is_space(text.back())) {
      text.remove_suffix(1);
    } else if (starts_with(text, kNoBreakSpace)) {
      text.remove_prefix(2);
    } else if (ends_with(text, kNoBreakSpace)) {
      text.remove_suffix(2);
    } else {
      return text;
    }
  }
}

inline std::string_view without_quotes(std::string_view text) {
  text = trim(text);
  const bool is_quoted =
      text.size() > 1 && text.front() == text.back() && has("\"'", text.substr(0, 1));
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// The non-empty pieces between any of `separators`.
inline std::vector<std::string_view> split(std::string_view text,
                                           std::string_view separators = " ") {
  std::vector<std::string_view> pieces;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, at), text.size());
    const std::string_view piece = trim(text.substr(at, end - at));
    if (!piece.empty()) pieces.push_back(piece);
    at = end + 1;
  }
  return pieces;
}

// Removes the first line from `text` and returns it, whether it ends in LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
  size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  return line;
}

// Every line, empty ones too.
inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

inline std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size())) {
    out.append(text.substr(0, at)).append(to);
  }
  return out.append(text);
}

// The whole of `text` as a number.
template <class Number>
std::optional<Number> parse(std::string_view text) {
  if (starts_with(text, "+")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_STRINGS_HPP_
