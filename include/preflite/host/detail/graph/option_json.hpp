// Turns a layer's options into JSON.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_OPTION_JSON_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_OPTION_JSON_HPP_

#include <optional>
#include <string>

#include "../../dump.hpp"
#include "../support/digest.hpp"

namespace preflite {
namespace host {

namespace detail {

inline constexpr std::string_view kDecodedAttributes = "decoded_attributes";

inline Json builtin_options_json(const Node& node) {
  Json json = to_json(node.view.options());
  std::optional<Json> attributes = decode_flexbuffer(json["composite_attributes"].bytes());
  if (attributes && !attributes->keys().empty())
    json.set(kDecodedAttributes, std::move(*attributes));
  return json;
}

inline Json in_brief(const Json& value) {
  constexpr size_t kLongest = 120;
  if (!value.bytes().empty()) return size_and_hash(view_of(value.bytes()));
  if (value.is_string()) {
    const std::string& text = value.text();
    return text.size() <= kLongest && printable(text) == text ? value : Json(size_and_hash(text));
  }
  const std::string text = value.compact();
  if (text.size() <= kLongest) return value;
  return cat(counted(value.items().size(), "value"), ", hash ", hash_text(hash_of(text)).substr(8));
}

inline void add_in_brief(const Json& object, const std::string& prefix, Json& brief) {
  for (size_t i = 0; i < object.keys().size(); ++i) {
    const Json& value = object.items()[i];
    const std::string name = prefix + in_brief(object.keys()[i]).text();
    if (value.keys().empty()) {
      brief.set(name, in_brief(value));
    } else {
      add_in_brief(value, name + ".", brief);
    }
  }
}

}  // namespace detail

inline Json options_of(const Node& node) {
  const Bytes custom = node.view.custom_options();
  if (custom.empty()) return detail::builtin_options_json(node);
  const std::optional<Json> decoded = decode_flexbuffer(custom);
  // A Flex op's second item is a protobuf, not text.
  if (decoded && is_flex(node.op) && !decoded->items().empty())
    return Json::object({{"tensorflow_op", decoded->items()[0]}});
  if (decoded && !decoded->keys().empty()) return *decoded;
  if (decoded && !decoded->items().empty()) return Json::object({{"values", *decoded}});
  return Json::object({{"custom_options_bytes", custom.size()}});
}

inline Json brief_options_of(const Node& node) {
  const Json options = options_of(node);
  const bool is_composite =
      node.view.custom_options().empty() && !options[detail::kDecodedAttributes].is_null();
  Json shown = Json::object();
  for (size_t i = 0; is_composite && i < options.keys().size(); ++i) {
    const std::string& key = options.keys()[i];
    if (!detail::starts_with(key, "composite_attributes"))
      shown.set(key == detail::kDecodedAttributes ? "attributes" : key, options.items()[i]);
  }
  Json brief = Json::object();
  detail::add_in_brief(is_composite ? shown : options, "", brief);
  return brief;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_OPTION_JSON_HPP_
