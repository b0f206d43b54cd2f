/// @file
/// A JSON value that can be built and written.
#ifndef PREFLITE_HOST_JSON_HPP_
#define PREFLITE_HOST_JSON_HPP_

#include <cmath>
#include <initializer_list>
#include <ostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "escape.hpp"

namespace preflite {
namespace host {

/// A JSON value. Objects keep their keys in the order given.
class Json {
 public:
  /// `null`.
  Json() = default;
  /// A string.
  Json(std::string_view text) : kind_(Kind::kString), text_(text) {}
  /// A string.
  Json(std::string text) : kind_(Kind::kString), text_(std::move(text)) {}
  /// A string.
  Json(const char* text) : kind_(Kind::kString), text_(text) {}

  /// A bool or a number. Floats round-trip; those that JSON lacks become "nan", "inf" and "-inf".
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Json(Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
      text_ = number ? "true" : "false";
    } else if constexpr (std::is_floating_point_v<Number>) {
      text_ = std::isnan(number) ? "nan" : detail::cat(number);
      if (!std::isfinite(number)) kind_ = Kind::kString;
      if (text_.find_first_of(".en") == std::string::npos) text_ += ".0";
    } else {
      text_ = detail::cat(number);
    }
  }

  /// The value, or `null`.
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  /// An empty array.
  static Json array() { return Json(Kind::kArray); }

  /// An array of what `convert` makes of each item.
  template <class Range, class Convert>
  static Json array(const Range& items, Convert convert) {
    Json json = array();
    for (const auto& item : items) json.push(convert(item));
    return json;
  }

  /// An array of the items.
  template <class Range>
  static Json array(const Range& items) {
    return array(items, [](const auto& item) { return Json(item); });
  }

  /// An array of byte values. It borrows them, so that weights are not copied.
  static Json byte_array(Bytes bytes) {
    Json json(Kind::kBytes);
    json.bytes_ = bytes;
    return json;
  }

  /// An object. Its members are copied: use set() for large ones.
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

  /// Appends to an array.
  void push(Json item) { items_.push_back(std::move(item)); }

  /// Appends a member to an object.
  Json& set(std::string_view key, Json value) {
    keys_.emplace_back(key);
    push(std::move(value));
    return *this;
  }

  /// Whether it is `null`.
  bool is_null() const { return kind_ == Kind::kLiteral && text_ == "null"; }
  /// Whether it is a string.
  bool is_string() const { return kind_ == Kind::kString; }
  /// What a byte_array() holds; empty for any other value.
  Bytes bytes() const { return bytes_; }
  /// A string's text, or the spelling of a number, a bool or `null`.
  const std::string& text() const PREFLITE_BORROWED { return text_; }
  /// An array's items, or an object's values.
  const std::vector<Json>& items() const PREFLITE_BORROWED { return items_; }
  /// An object's keys.
  const std::vector<std::string>& keys() const PREFLITE_BORROWED { return keys_; }

  /// An object's member; `null` if it has none of that name.
  const Json& operator[](std::string_view key) const PREFLITE_BORROWED {
    static const Json kNull;
    const auto found = std::find(keys_.begin(), keys_.end(), key);
    return found == keys_.end() ? kNull : items_[static_cast<size_t>(found - keys_.begin())];
  }

  /// Writes it indented from `depth`, or on one line if that is negative.
  void write(std::ostream& out, int depth = 0) const {
    if (kind_ == Kind::kLiteral || kind_ == Kind::kString) {
      out << (kind_ == Kind::kString ? json_string(text_) : text_);
    } else if (kind_ == Kind::kBytes) {
      write_bytes(out);
    } else {
      write_items(out, depth);
    }
  }

  /// It on one line.
  std::string compact() const {
    std::ostringstream out;
    write(out, -1);
    return out.str();
  }

 private:
  enum class Kind : uint8_t { kLiteral, kString, kArray, kObject, kBytes };

  explicit Json(Kind kind) : kind_(kind) {}

  void write_bytes(std::ostream& out) const {
    std::string chunk = "[";
    for (size_t i = 0; i < bytes_.size(); ++i) {
      if (i != 0) chunk += ", ";
      detail::append(chunk, bytes_.data()[i]);
      if (chunk.size() > 65536) out << std::exchange(chunk, "");
    }
    out << chunk << ']';
  }

  void write_items(std::ostream& out, int depth) const {
    const bool is_object = kind_ == Kind::kObject;
    const bool nested = !items_.empty() && (is_object || items_[0].kind_ >= Kind::kArray);
    const bool indent = depth >= 0 && nested;
    const std::string margin =
        indent ? "\n" + std::string(2 * static_cast<size_t>(depth), ' ') : "";
    out << (is_object ? '{' : '[');
    for (size_t i = 0; i < items_.size(); ++i) {
      if (i != 0) out << (indent ? "," : ", ");
      if (indent) out << margin << "  ";
      if (is_object) out << json_string(keys_[i]) << ": ";
      items_[i].write(out, indent ? depth + 1 : -1);
    }
    out << margin << (is_object ? '}' : ']');
  }

  Kind kind_ = Kind::kLiteral;
  std::string text_ = "null";
  std::vector<Json> items_;
  std::vector<std::string> keys_;
  Bytes bytes_;
};

inline Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json(Kind::kObject);
  for (const auto& [key, value] : members) json.set(key, value);
  return json;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_JSON_HPP_
