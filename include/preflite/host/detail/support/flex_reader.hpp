// Decodes a FlexBuffer.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_

#include <cstdint>
#include <optional>
#include <string_view>

#include "../../flexbuffer.hpp"

namespace preflite {
namespace host {

namespace detail {

// A FlexBuffer is read from its end, and its references lead backwards. As in a model, parts may
// be shared, so work is paid for from a budget of four times the size.
class FlexReader {
 public:
  struct Damaged {};

  explicit FlexReader(Bytes bytes) : bytes_(bytes), budget_(4 * uint64_t{bytes.size()}) {}

  Json root() {
    if (bytes_.size() < 3) throw Damaged{};
    const uint64_t width = number(bytes_.size() - 1, 1);
    return value(before(bytes_.size() - 2, width), width, number(bytes_.size() - 2, 1), 0);
  }

 private:
  enum Type : uint8_t {
    kNull,
    kInt,
    kUInt,
    kFloat,
    kKey,
    kString,
    kIndirectInt,
    kIndirectUInt,
    kIndirectFloat,
    kMap,
    kVector,
    kVectorInt,
    kVectorString = 15,
    kVectorInt2,
    kVectorFloat4 = 24,
    kBlob,
    kBool,
    kVectorBool = 36,
  };
  static constexpr int kMaxDepth = 32;

  static uint64_t before(uint64_t at, uint64_t distance) {
    if (distance > at) throw Damaged{};
    return at - distance;
  }

  void spend(uint64_t work) { budget_ = before(budget_, work); }

  Bytes slice(uint64_t at, uint64_t length) const {
    if (!preflite::detail::range_fits(at, length, bytes_.size())) throw Damaged{};
    return {bytes_.data() + at, length};
  }

  uint64_t number(uint64_t at, uint64_t width) const {
    if (width != 1 && width != 2 && width != 4 && width != 8) throw Damaged{};
    const Bytes field = slice(at, width);
    uint64_t result = 0;
    for (size_t i = field.size(); i-- > 0;) result = result << 8 | field.data()[i];
    return result;
  }

  uint64_t follow(uint64_t at, uint64_t width) const { return before(at, number(at, width)); }

  Json scalar(uint64_t at, uint64_t width, uint64_t type) const {
    const uint64_t raw = number(at, width);
    if (type == kBool) return raw != 0;
    if (type == kUInt) return raw;
    const uint64_t sign = uint64_t{1} << (8 * width - 1);
    if (type == kInt) return static_cast<int64_t>((raw ^ sign) - sign);
    if (width < 4) throw Damaged{};
    return width == 4 ? Json(Vector<float>(slice(at, 4))[0])
                      : Json(Vector<double>(slice(at, 8))[0]);
  }

  std::string_view key(uint64_t at) {
    const std::string_view rest = view_of(bytes_).substr(static_cast<size_t>(at));
    const size_t length = rest.find('\0');
    if (length == std::string_view::npos) throw Damaged{};
    // Writers pool keys, so a sound buffer may use a long one many times.
    spend(length / 16);
    return rest.substr(0, length);
  }

  Json value(uint64_t at, uint64_t parent_width, uint64_t packed_type, int depth) {
    const uint64_t type = packed_type >> 2;
    const uint64_t width = uint64_t{1} << (packed_type & 3);
    spend(1);
    if (depth > kMaxDepth) throw Damaged{};
    if (type == kNull) return {};
    if (type <= kFloat || type == kBool) return scalar(at, parent_width, type);
    const uint64_t start = follow(at, parent_width);
    if (type == kKey) return key(start);
    if (type >= kIndirectInt && type <= kIndirectFloat)
      return scalar(start, width, type - kIndirectInt + kInt);
    if (type >= kVectorInt2 && type <= kVectorFloat4) {
      return typed(start, width, (type - kVectorInt2) / 3 + 2, (type - kVectorInt2) % 3 + kInt,
                   depth);
    }
    const uint64_t count = number(before(start, width), width);
    const Bytes bytes = slice(start, count);
    if (type == kString || type == kBlob) {
      spend(count);
      return type == kString ? Json(view_of(bytes)) : Json::byte_array(bytes);
    }
    if (type == kMap || type == kVector) return mixed(start, width, count, type == kMap, depth);
    if (type == kVectorBool) return typed(start, width, count, kBool, depth);
    if (type > kVectorString) throw Damaged{};
    // The retired vector of strings does not record their widths, so they are read as keys.
    return typed(start, width, count, std::min<uint64_t>(type - kVectorInt + kInt, kKey), depth);
  }

  Json typed(uint64_t start, uint64_t width, uint64_t count, uint64_t type, int depth) {
    Json items = Json::array();
    for (uint64_t i = 0; i < count; ++i)
      items.push(value(start + i * width, width, type << 2, depth + 1));
    return items;
  }

  Json mixed(uint64_t start, uint64_t width, uint64_t count, bool is_map, int depth) {
    Json items = is_map ? Json::object() : Json::array();
    const uint64_t keys = is_map ? follow(before(start, 3 * width), width) : 0;
    const uint64_t key_width = is_map ? number(start - 2 * width, width) : 0;
    if (is_map && number(before(keys, key_width), key_width) != count) throw Damaged{};
    for (uint64_t i = 0; i < count; ++i) {
      Json item = value(start + i * width, width, number(start + count * width + i, 1), depth + 1);
      if (is_map) {
        items.set(key(follow(keys + i * key_width, key_width)), std::move(item));
      } else {
        items.push(std::move(item));
      }
    }
    return items;
  }

  Bytes bytes_;
  uint64_t budget_;
};

}  // namespace detail

inline std::optional<Json> decode_flexbuffer(Bytes bytes) {
  if (bytes.size() > kMaxFlexBufferBytes) return std::nullopt;
  try {
    return detail::FlexReader(bytes).root();
  } catch (const detail::FlexReader::Damaged&) {
    return std::nullopt;
  }
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_FLEX_READER_HPP_
