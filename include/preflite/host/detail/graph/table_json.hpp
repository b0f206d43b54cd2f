// Turns tables into JSON.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_

#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "../../dump.hpp"

namespace preflite {
namespace host {

namespace detail {

inline bool is_byte_list(const Field& field) {
  return field.is_list() && field.type() == FieldType::kUnsigned &&
         field.bytes().size() == field.size();
}

inline bool is_shown(Object object, const Field& field, bool with_data) {
  const bool has_default = field.as_int().ok() || field.as_float().ok();
  if (!field.is_stored() && (!has_default || field.is_deprecated())) return false;
  if (field.as_object().ok() && !field.as_object().value()) return false;
  return with_data || std::string_view(object.name()) != "Buffer" || !field.is_list();
}

inline Json field_json(const Field& field, bool with_data) {
  if (field.is_list()) {
    if (is_byte_list(field)) return Json::byte_array(field.bytes());
    return Json::array(field, [&](const Field& item) { return field_json(item, with_data); });
  }
  if (field.type() == FieldType::kObject) return to_json(field.as_object().value(), with_data);
  if (field.type() == FieldType::kString) return view_of(field.as_string().value());
  if (field.type() == FieldType::kFloat) return field.as_float().value();
  const int64_t value = field.as_int().value();
  if (*field.enum_name() != '\0') return field.enum_name();
  if (field.type() == FieldType::kBool) return value != 0;
  return field.type() == FieldType::kUnsigned ? Json(static_cast<uint64_t>(value)) : Json(value);
}

// It lays the text out as Json::write() does.
class TableWriter {
 public:
  TableWriter(std::ostream& out, bool with_data) : out_(out), with_data_(with_data) {}

  void write_table(Object object, size_t depth) {
    bool is_empty = true;
    out_ << '{';
    for (const Field field : object) {
      if (!is_shown(object, field, with_data_)) continue;
      out_ << (std::exchange(is_empty, false) ? "" : ",") << margin(depth + 1) << '"'
           << field.name() << "\": ";
      write_field(field, depth + 1);
    }
    out_ << (is_empty ? "" : margin(depth)) << '}';
  }

 private:
  static std::string margin(size_t depth) { return "\n" + std::string(2 * depth, ' '); }

  void write_field(const Field& field, size_t depth) {
    if (field.as_object().ok()) return write_table(field.as_object().value(), depth);
    if (field.as_string().ok()) return write_json_string(out_, view_of(field.as_string().value()));
    if (!field.is_list() || is_byte_list(field)) return field_json(field, with_data_).write(out_);
    const bool has_lines = field.type() == FieldType::kObject && field.size() != 0;
    out_ << '[';
    for (size_t i = 0; i < field.size(); ++i) {
      out_ << (i == 0 ? "" : has_lines ? "," : ", ") << (has_lines ? margin(depth + 1) : "");
      write_field(field[i], depth + 1);
    }
    out_ << (has_lines ? margin(depth) : "") << ']';
  }

  // Escaped, a string may take six times its bytes. No piece ends within a character.
  static void write_json_string(std::ostream& out, std::string_view text) {
    constexpr size_t kPiece = 4096;
    out << '"';
    while (!text.empty()) {
      size_t end = 0;
      while (end < std::min(text.size(), kPiece))
        end += std::max<size_t>(first_code_point(text.substr(end)).length, 1);
      const std::string quoted = json_string(text.substr(0, end));
      out << std::string_view(quoted).substr(1, quoted.size() - 2);
      text.remove_prefix(end);
    }
    out << '"';
  }

  std::ostream& out_;
  bool with_data_;
};

}  // namespace detail

inline Json to_json(Object object, bool with_data) {
  Json json = Json::object();
  for (const Field field : object) {
    if (detail::is_shown(object, field, with_data))
      json.set(field.name(), detail::field_json(field, with_data));
  }
  return json;
}

inline void write_json(std::ostream& out, Object object, bool with_data) {
  detail::TableWriter(out, with_data).write_table(object, 0);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_
