// The whole numbers that rules work with. A model may hold any, so their arithmetic stops at the
// limits of an int32, which no size that TFLM can hold reaches. With int64 in its place, the rules
// take a third more flash.
#ifndef PREFLITE_DETAIL_TFLM_INT_HPP_
#define PREFLITE_DETAIL_TFLM_INT_HPP_

#include <stdint.h>

#include "../config.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Stands for a number that only a run can tell. No arithmetic gives it.
constexpr int32_t kUnknown = INT32_MIN;

class Int {
 public:
  PREFLITE_INLINE constexpr Int(int32_t number = 0) : value(number) {}

  static constexpr Int nearest_to(int64_t number) {
    return number > INT32_MAX    ? INT32_MAX
           : number < -INT32_MAX ? -INT32_MAX
                                 : static_cast<int32_t>(number);
  }

  friend constexpr Int operator+(Int a, Int b) { return nearest_to(int64_t{a.value} + b.value); }
  friend constexpr Int operator-(Int a, Int b) { return nearest_to(int64_t{a.value} - b.value); }
  friend constexpr Int operator*(Int a, Int b) { return nearest_to(int64_t{a.value} * b.value); }
  friend constexpr Int operator-(Int a) { return 0 - a; }
  // A rule refuses a divisor that is not positive, so that result is moot.
  friend constexpr Int operator/(Int a, Int b) { return b.value > 0 ? a.value / b.value : a.value; }
  friend constexpr Int operator%(Int a, Int b) { return b.value > 0 ? a.value % b.value : 0; }

  PREFLITE_INLINE friend constexpr bool operator==(Int a, Int b) { return a.value == b.value; }
  PREFLITE_INLINE friend constexpr bool operator!=(Int a, Int b) { return a.value != b.value; }
  PREFLITE_INLINE friend constexpr bool operator<(Int a, Int b) { return a.value < b.value; }
  PREFLITE_INLINE friend constexpr bool operator>(Int a, Int b) { return a.value > b.value; }
  PREFLITE_INLINE friend constexpr bool operator<=(Int a, Int b) { return a.value <= b.value; }
  PREFLITE_INLINE friend constexpr bool operator>=(Int a, Int b) { return a.value >= b.value; }

  int32_t value;
};

constexpr Int lesser(Int a, Int b) { return a.value < b.value ? a : b; }
constexpr Int greater(Int a, Int b) { return a.value < b.value ? b : a; }
constexpr Int clamped(Int number, Int low, Int high) { return greater(low, lesser(number, high)); }

// Of two sizes; a negative one counts as 1.
constexpr Int product(Int a, Int b) {
  return a.value < 0 ? (b.value < 0 ? 1 : b) : b.value < 0 ? a : a * b;
}

constexpr Int quotient_rounded_up(Int a, Int b) {
  return a > 0 && b > 0 ? (a.value - 1) / b.value + 1 : (a + b - 1) / b;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_INT_HPP_
