// An option of a custom op, read as its kernel reads it. No kernel checks those bytes first.
#ifndef PREFLITE_DETAIL_TFLM_CUSTOM_KEY_HPP_
#define PREFLITE_DETAIL_TFLM_CUSTOM_KEY_HPP_

#include <stdint.h>

#include "../wire/flex_cursor.hpp"
#include "int.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct CustomValue {
  // NaN, and what no int32 holds, is no count.
  constexpr Int whole() const {
    return real > INT32_MIN && real <= INT32_MAX ? static_cast<int32_t>(real) : -INT32_MAX;
  }

  bool is_sound;  // The kernel keeps within the options, and finds a number or nothing.
  bool is_present;
  double real;  // 0 unless both hold.
};

struct CustomKey {
  static constexpr uint32_t kByName = UINT32_MAX;

  // Most kernels never look at the names. They count on the map's order, which is alphabetical:
  // FlexbufferWrapper, in ../flatbuffer_utils.cc.
  constexpr CustomKey(const char* its_name, uint32_t its_place = kByName)
      : name(its_name), place(its_place) {}

  constexpr CustomValue value_in(Bytes options) const {
    FlexCursor cursor(options);
    const FlexSlot slot =
        place == kByName ? flex_map_value(cursor, name) : flex_integer_at(cursor, place);
    const double real = flex_real(cursor, slot);
    return {cursor.ok(), slot.type() != flex::kNull, real};
  }

  const char* name;
  uint32_t place;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_CUSTOM_KEY_HPP_
