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
    // Every writer aligns them, and a Cortex-M0 that runs FlexBuffers' own reader needs that.
    require((width == 1 || width == 2 || width == 4 || width == 8) && (at & (width - 1)) == 0);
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

// As strcmp orders a key and a name. A key that does not end in time fails the cursor.
constexpr int order_of(FlexCursor& cursor, Bytes key, const char* name) {
  for (const uint8_t letter : key) {
    if (letter != static_cast<uint8_t>(*name)) return letter - static_cast<uint8_t>(*name);
    if (*name++ == '\0') return 0;
  }
  cursor.require(false);
  return 0;
}

// The value that the FlexBuffer, a map, holds under `name`: a number or a bool, or flex::kNull if
// the map lacks it. An indirect number is followed to where it lies. Any other value fails the
// cursor, and so do keys whose order could mislead a binary search. Cost: linear in the map.
constexpr FlexSlot flex_map_value(FlexCursor& cursor, const char* name) {
  const FlexSlot root = cursor.root();
  cursor.require(root.type() == flex::kMap);
  const FlexItems map = cursor.items(root);
  const FlexItems keys = cursor.keys(map);
  FlexSlot slot;
  int previous = -1;
  for (uint64_t i = 0; i < map.count && cursor.ok(); ++i) {
    const int order = order_of(cursor, cursor.key(keys, i), name);
    cursor.require(previous < 0 || order > 0);
    if (order == 0) slot = cursor.item(map, i);
    previous = order;
  }
  if (slot.type() >= flex::kIndirectInt && slot.type() <= flex::kIndirectFloat) {
    const uint64_t direct_type = slot.type() - flex::kIndirectInt + flex::kInt;
    return {cursor.follow(slot.at, slot.slot_width), slot.width(), direct_type << 2};
  }
  cursor.require(slot.type() <= flex::kFloat || slot.type() == flex::kBool);
  return slot;
}

// The value in this place of the FlexBuffer, a map or a vector, taken for a signed integer.
constexpr FlexSlot flex_integer_at(FlexCursor& cursor, uint32_t place) {
  const FlexSlot root = cursor.root();
  const FlexItems values = cursor.items(root);
  cursor.require((root.type() == flex::kMap || root.type() == flex::kVector) &&
                 place < values.count);
  return {values.start + place * values.width, values.width, flex::kInt << 2};
}

// A slot that one of those gave, as the number that it holds. Of an integer, the low 32 bits count.
constexpr double flex_real(FlexCursor& cursor, FlexSlot slot) {
  if (slot.type() == flex::kNull) return 0;
  const uint64_t bits = cursor.number(slot.at, slot.slot_width);
  if (!cursor.ok()) return 0;
  const uint8_t* field = cursor.slice(slot.at, slot.slot_width).data();
  if (slot.type() == flex::kFloat && slot.slot_width == 8) return load<double>(field);
  if (slot.type() == flex::kFloat && slot.slot_width == 4)
    return static_cast<double>(load<float>(field));
  if (slot.type() == flex::kUInt) return static_cast<int32_t>(bits);
  return static_cast<int32_t>(cursor.signed_number(slot.at, slot.slot_width));
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_FLEX_CURSOR_HPP_
