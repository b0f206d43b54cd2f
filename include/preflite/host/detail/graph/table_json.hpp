// Turns tables and options into JSON.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_

#include <optional>
#include <string_view>

#include "../../dump.hpp"

namespace preflite {
namespace host {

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

inline Json options_of(const Node& node) {
  const Bytes custom = node.view.custom_options();
  if (custom.empty()) return to_json(node.view.options());
  const std::optional<Json> decoded = decode_flexbuffer(custom);
  // A Flex op's second item is a protobuf, not text.
  if (decoded && is_flex(node.op) && !decoded->items().empty())
    return Json::object({{"tensorflow_op", decoded->items()[0]}});
  if (decoded && !decoded->keys().empty()) return *decoded;
  if (decoded && !decoded->items().empty()) return Json::object({{"values", *decoded}});
  return Json::object({{"custom_options_bytes", custom.size()}});
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_TABLE_JSON_HPP_
