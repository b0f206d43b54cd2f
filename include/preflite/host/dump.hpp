/// @file
/// Any table as JSON, with the keys and values of `flatc --json --strict-json --defaults-json`.
#ifndef PREFLITE_HOST_DUMP_HPP_
#define PREFLITE_HOST_DUMP_HPP_

#include "../reflection.hpp"
#include "json.hpp"

namespace preflite {
namespace host {

inline Json to_json(Object object, bool with_data = true);

namespace detail {

inline Json field_json(const Field& field, bool with_data) {
  if (field.is_list()) {
    const bool is_bytes =
        field.type() == FieldType::kUnsigned && field.bytes().size() == field.size();
    if (is_bytes) return Json::byte_array(field.bytes());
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

}  // namespace detail

/// The table and all below it; `with_data` false leaves out the buffers' data. Enum values from a
/// newer schema are numbers. The result borrows the model's bytes.
inline Json to_json(Object object, bool with_data) {
  Json json = Json::object();
  for (const Field field : object) {
    const bool has_default = field.as_int().ok() || field.as_float().ok();
    if (!field.is_stored() && (!has_default || field.is_deprecated())) continue;
    if (field.as_object().ok() && !field.as_object().value()) continue;
    if (!with_data && std::string_view(object.name()) == "Buffer" && field.is_list()) continue;
    json.set(field.name(), detail::field_json(field, with_data));
  }
  return json;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DUMP_HPP_
