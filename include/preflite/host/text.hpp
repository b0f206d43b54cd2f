/// @file
/// The error that the host headers throw, and the text helpers that they share.
#ifndef PREFLITE_HOST_TEXT_HPP_
#define PREFLITE_HOST_TEXT_HPP_

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../vector.hpp"

namespace preflite {
namespace host {

/// Input that cannot be used. The message names the cause and, where there is one, the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// An error at a line of a text file.
  InputError(const std::string& file, size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// A text file's name, for messages, and its contents.
struct TextFile {
  std::string name;       ///< The name.
  std::string_view text;  ///< The contents, borrowed: UTF-8 with any line ends.
};

/// Bytes as text.
inline std::string_view view_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A model's string as text.
inline std::string_view view_of(String string) { return view_of(string.bytes()); }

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

// Every line, empty ones too, whether they end in LF, CRLF or CR.
inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    lines.push_back(text.substr(at, end - at));
    at = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
  }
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

// A file's text without its BOM. Refuses what is too large, or is not UTF-8 text.
inline std::string_view body_of(const TextFile& file, size_t limit_mib) {
  if (file.text.size() > limit_mib << 20) {
    throw InputError(cat(file.name, ": larger than the limit of ", limit_mib, " MiB"));
  }
  if (file.text.substr(0, 512).find('\0') != std::string_view::npos) {
    throw InputError(file.name + ": not UTF-8 text (it is binary or UTF-16); save it as UTF-8");
  }
  return file.text.substr(starts_with(file.text, "\xef\xbb\xbf") ? 3 : 0);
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

/// A count of bytes as people type it: "65536", "0x10000", "64K", "64 KiB", "1.5MB" or "64*1024".
/// K, M and G are powers of 1024.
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

#endif  // PREFLITE_HOST_TEXT_HPP_
