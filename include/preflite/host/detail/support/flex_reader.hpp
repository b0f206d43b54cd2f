// Decodes a FlexBuffer.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "../../../detail/wire/flex_cursor.hpp"
#include "../../flexbuffer.hpp"

namespace preflite {
namespace host {

namespace detail {

namespace flex = preflite::detail::flex;
using preflite::detail::FlexItems;
using preflite::detail::FlexSlot;

// As in a model, parts may be shared, so work is paid for from a budget of four times the size.
class FlexReader {
 public:
  explicit FlexReader(Bytes bytes) : cursor_(bytes), budget_(4 * uint64_t{bytes.size()}) {}

  std::optional<Json> root() {
    Json json = value(cursor_.root(), 0);
    return cursor_.ok() ? std::optional(std::move(json)) : std::nullopt;
  }

 private:
  static constexpr int kMaxDepth = 32;

  // Returns whether nothing has failed so far.
  bool spend(uint64_t work) {
    if (cursor_.require(work <= budget_)) budget_ -= work;
    return cursor_.ok();
  }

  Json scalar(uint64_t at, uint64_t width, uint64_t type) {
    if (type == flex::kBool) return cursor_.number(at, width) != 0;
    if (type == flex::kUInt) return cursor_.number(at, width);
    if (type == flex::kInt) return cursor_.signed_number(at, width);
    const Bytes bytes = cursor_.slice(at, width);
    if (!cursor_.require(width == 4 || width == 8)) return {};
    return width == 4 ? Json(Vector<float>(bytes)[0]) : Json(Vector<double>(bytes)[0]);
  }

  std::string_view key(Bytes rest) {
    const size_t length = view_of(rest).find('\0');
    if (!cursor_.require(length != std::string_view::npos)) return {};
    // Writers pool keys, so a sound buffer may use a long one many times.
    spend(length / 16);
    return view_of(rest).substr(0, length);
  }

  Json value(FlexSlot slot, int depth) {
    const uint64_t type = slot.type();
    if (!spend(1) || !cursor_.require(depth <= kMaxDepth) || type == flex::kNull) return {};
    if (type <= flex::kFloat || type == flex::kBool) return scalar(slot.at, slot.slot_width, type);
    const uint64_t start = cursor_.follow(slot.at, slot.slot_width);
    if (type == flex::kKey) return key(cursor_.rest(start));
    if (type >= flex::kIndirectInt && type <= flex::kIndirectFloat)
      return scalar(start, slot.width(), type - flex::kIndirectInt + flex::kInt);
    if (type >= flex::kVectorInt2 && type <= flex::kVectorFloat4) {
      // These go through int, uint and float for each of the lengths 2, 3 and 4.
      const uint64_t place = type - flex::kVectorInt2;
      return typed({start, slot.width(), place / 3 + 2}, place % 3 + flex::kInt, depth);
    }
    const FlexItems items = cursor_.items(slot);
    if (type == flex::kString || type == flex::kBlob) {
      spend(items.count);
      const Bytes bytes = cursor_.slice(start, items.count);
      return type == flex::kString ? Json(view_of(bytes)) : Json::byte_array(bytes);
    }
    if (type == flex::kMap || type == flex::kVector) return mixed(items, type == flex::kMap, depth);
    if (type == flex::kVectorBool) return typed(items, flex::kBool, depth);
    cursor_.require(type <= flex::kVectorString);
    // The retired vector of strings does not record their widths, so they are read as keys.
    return typed(items, std::min<uint64_t>(type - flex::kVectorInt + flex::kInt, flex::kKey),
                 depth);
  }

  Json typed(FlexItems items, uint64_t type, int depth) {
    Json json = Json::array();
    for (uint64_t i = 0; i < items.count && cursor_.ok(); ++i)
      json.push(value({items.start + i * items.width, items.width, type << 2}, depth + 1));
    return json;
  }

  Json mixed(FlexItems items, bool is_map, int depth) {
    Json json = is_map ? Json::object() : Json::array();
    const FlexItems keys = is_map ? cursor_.keys(items) : FlexItems();
    for (uint64_t i = 0; i < items.count && cursor_.ok(); ++i) {
      Json item = value(cursor_.item(items, i), depth + 1);
      if (is_map) {
        json.set(key(cursor_.key(keys, i)), std::move(item));
      } else {
        json.push(std::move(item));
      }
    }
    return json;
  }

  preflite::detail::FlexCursor cursor_;
  uint64_t budget_;
};

}  // namespace detail

inline std::optional<Json> decode_flexbuffer(Bytes bytes) {
  if (bytes.size() > kMaxFlexBufferBytes) return std::nullopt;
  return detail::FlexReader(bytes).root();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_
