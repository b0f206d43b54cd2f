// Checked reads from a FlexBuffer, in which a custom op keeps its options.
#ifndef PREFLITE_DETAIL_WIRE_FLEX_CURSOR_HPP_
#define PREFLITE_DETAIL_WIRE_FLEX_CURSOR_HPP_

#include <stddef.h>
#include <stdint.h>

#include "number.hpp"
#include "wire.hpp"

namespace preflite {
namespace detail {

// A value's type is the top six bits of its type byte; the others are the logarithm of a width.
namespace flex {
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
}  // namespace flex

// Where a value lies: in a slot of its parent, which holds either it or the distance back to it.
struct FlexSlot {
  uint64_t at = 0;
  uint64_t slot_width = 0;
  uint64_t type_byte = 0;

  constexpr uint64_t type() const { return type_byte >> 2; }
  // The width of what the slot refers to.
  constexpr uint64_t width() const { return uint64_t{1} << (type_byte & 3); }
};

// A map's or a vector's values. A type byte for each follows them.
struct FlexItems {
  uint64_t start = 0;
  uint64_t width = 0;
  uint64_t count = 0;
};

// A FlexBuffer is read from its end, and its references lead backwards. As with Cursor, the first
// error sticks, and a failed read gives 0.
class FlexCursor {
 public:
  constexpr explicit FlexCursor(Bytes bytes) : bytes_(bytes) {}

  constexpr bool ok() const { return ok_; }

  // Returns whether nothing has failed so far.
  constexpr bool require(bool holds) { return ok_ = ok_ && holds; }

  constexpr Bytes slice(uint64_t at, uint64_t length) {
    if (!require(range_fits(at, length, bytes_.size()))) return {};
    return {bytes_.data() + static_cast<size_t>(at), length};
  }

  constexpr uint64_t number(uint64_t at, uint64_t width) {
    require(width == 1 || width == 2 || width == 4 || width == 8);
    const Bytes field = slice(at, width);
    uint64_t value = 0;
    for (size_t i = field.size(); i-- > 0;) value = value << 8 | field.data()[i];
    return value;
  }

  constexpr int64_t signed_number(uint64_t at, uint64_t width) {
    const uint64_t raw = number(at, width);
    const uint64_t sign = ok_ ? uint64_t{1} << (8 * width - 1) : 0;
    return static_cast<int64_t>((raw ^ sign) - sign);
  }

  constexpr uint64_t follow(uint64_t at, uint64_t width) { return before(at, number(at, width)); }

  // The last byte is the root's width, and the one before it the root's type.
  constexpr FlexSlot root() {
    const uint64_t type_at = before(bytes_.size(), 2);
    const uint64_t width = number(type_at + 1, 1);
    return {before(type_at, width), width, number(type_at, 1)};
  }

  // Of a map, a vector, a string or a blob. Each has its count just before it.
  constexpr FlexItems items(FlexSlot slot) {
    const uint64_t start = follow(slot.at, slot.slot_width);
    const uint64_t count = number(before(start, slot.width()), slot.width());
    return {start, slot.width(), slice(start, count).size()};
  }

  constexpr FlexSlot item(FlexItems items, uint64_t index) {
    const uint64_t types = items.start + items.count * items.width;
    return {items.start + index * items.width, items.width, number(types + index, 1)};
  }

  // Before its count, a map has a reference to its keys, and their width.
  constexpr FlexItems keys(FlexItems map) {
    const uint64_t width = number(before(map.start, 2 * map.width), map.width);
    const uint64_t start = follow(before(map.start, 3 * map.width), map.width);
    require(number(before(start, width), width) == map.count);
    return {start, width, map.count};
  }

  constexpr Bytes rest(uint64_t start) { return slice(start, bytes_.size() - start); }

  // The bytes from a key's start to the end of the buffer. Its NUL has not been looked for.
  constexpr Bytes key(FlexItems keys, uint64_t index) {
    return rest(follow(keys.start + index * keys.width, keys.width));
  }

 private:
  constexpr uint64_t before(uint64_t at, uint64_t distance) {
    return require(distance <= at) ? at - distance : 0;
  }

  Bytes bytes_;
  bool ok_ = true;
};

constexpr bool starts_with_name(Bytes text, const char* name) {
  for (const uint8_t letter : text) {
    if (letter != static_cast<uint8_t>(*name)) return false;
    if (*name++ == '\0') return true;
  }
  return false;
}

// The value that the FlexBuffer, a map, holds under `name`. Its type is flex::kNull if the map is
// damaged or lacks it. An indirect number is followed to where it lies. Cost: linear in the map.
constexpr FlexSlot flex_map_value(FlexCursor& cursor, const char* name) {
  const FlexSlot root = cursor.root();
  cursor.require(root.type() == flex::kMap);
  const FlexItems map = cursor.items(root);
  const FlexItems keys = cursor.keys(map);
  for (uint64_t i = 0; i < map.count && cursor.ok(); ++i) {
    if (!starts_with_name(cursor.key(keys, i), name)) continue;
    const FlexSlot slot = cursor.item(map, i);
    if (slot.type() < flex::kIndirectInt || slot.type() > flex::kIndirectFloat) return slot;
    const uint64_t direct_type = slot.type() - flex::kIndirectInt + flex::kInt;
    return {cursor.follow(slot.at, slot.slot_width), slot.width(), direct_type << 2};
  }
  return {};
}

// The count under `name`; 0 unless that is an integer from 0 to UINT32_MAX.
constexpr uint32_t flex_map_count(Bytes bytes, const char* name) {
  FlexCursor cursor(bytes);
  const FlexSlot slot = flex_map_value(cursor, name);
  if (slot.type() != flex::kInt && slot.type() != flex::kUInt) return 0;
  const uint64_t value = slot.type() == flex::kInt
                             ? static_cast<uint64_t>(cursor.signed_number(slot.at, slot.slot_width))
                             : cursor.number(slot.at, slot.slot_width);
  return value <= UINT32_MAX ? static_cast<uint32_t>(value) : 0;
}

// The float under `name`, or else the count.
constexpr double flex_map_real(Bytes bytes, const char* name) {
  FlexCursor cursor(bytes);
  const FlexSlot slot = flex_map_value(cursor, name);
  if (slot.type() != flex::kFloat) return flex_map_count(bytes, name);
  const Bytes field = cursor.slice(slot.at, slot.slot_width);
  if (field.size() == 4) return static_cast<double>(load<float>(field.data()));
  return field.size() == 8 ? load<double>(field.data()) : 0;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_FLEX_CURSOR_HPP_
