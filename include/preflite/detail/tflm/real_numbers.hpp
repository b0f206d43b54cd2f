// Arithmetic on scales. A model may hold any float, and a constant expression may neither divide
// by zero nor overflow, so results stop at kHugeReal.
#ifndef PREFLITE_DETAIL_TFLM_REAL_NUMBERS_HPP_
#define PREFLITE_DETAIL_TFLM_REAL_NUMBERS_HPP_

#include <stdint.h>

#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Above every finite float, and far enough below the largest double that products of it fit.
constexpr double kHugeReal = 1e39;

struct RealRange {
  // Not a number is taken for the low end.
  constexpr double nearest(double value) const {
    return value > high ? high : value >= low ? value : low;
  }

  double low;
  double high;
};

constexpr RealRange kAnyReal = {-kHugeReal, kHugeReal};

constexpr double real_of(Int number) { return number.value; }
constexpr double magnitude(double value) { return value < 0 ? -value : value; }
constexpr double larger_real(double a, double b) { return a < b ? b : a; }

PREFLITE_NOINLINE constexpr double bounded(double value) {
  return RealRange{-kHugeReal, kHugeReal}.nearest(value);
}

constexpr double real_product(double a, double b) { return bounded(bounded(a) * bounded(b)); }

constexpr double ratio(double a, double b) {
  return b == 0 ? kHugeReal : bounded(bounded(a) / bounded(b));
}

PREFLITE_NOINLINE constexpr bool is_within(double value, double wanted, double gap) {
  return magnitude(bounded(value) - bounded(wanted)) <= gap;
}

// By its logarithm; 1 for a number that has none.
constexpr double nearest_power_of_two(double value) {
  constexpr double kRootOfTwo = 1.4142135623730951;
  double power = 1;
  if (!(value > 0 && value < kHugeReal)) return power;
  while (power * kRootOfTwo < value) power *= 2;
  while (power / kRootOfTwo > value) power /= 2;
  return power;
}

constexpr Range kInt8Range = {INT8_MIN, INT8_MAX};

constexpr Range stored_range(TensorType type) {
  return type == TensorType::kInt8    ? kInt8Range
         : type == TensorType::kUInt8 ? Range(0, UINT8_MAX)
         : type == TensorType::kInt16 ? Range(INT16_MIN, INT16_MAX)
                                      : Range(INT32_MIN, INT32_MAX);
}

// The real numbers that these integers stand for.
constexpr RealRange reals_of(Range stored, double scale, Int zero_point) {
  return {real_product(real_of(stored.low()) - real_of(zero_point), scale),
          real_product(real_of(stored.high()) - real_of(zero_point), scale)};
}

// How far apart two integers of the type can lie.
constexpr double span_of(TensorType type) {
  return real_of(stored_range(type).high()) - real_of(stored_range(type).low());
}

// By how many steps a right number may differ from LiteRT's: kernels round in different ways.
constexpr double slack_of(TensorType type) { return type == TensorType::kInt16 ? 256 : 3; }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_REAL_NUMBERS_HPP_
