// Real numbers to a tensor's bytes.
#ifndef PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_
#define PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_

#include <algorithm>
#include <cmath>

#include "sample.hpp"

namespace test::tflm {

inline size_t width_of(TensorType type) {
  if (type == kI8 || type == kU8 || type == kBool) return 1;
  return type == kI16 || type == kF16 ? 2 : type == kI64 || type == kU64 ? 8 : 4;
}

// What an integer type holds of a number; the nearest, if that is out of its range.
inline int64_t integer_of(double value, TensorType type, Scale scale) {
  // A double holds 53 bits exactly.
  const int bits = type == kI4 ? 4 : std::min(8 * static_cast<int>(width_of(type)), 53);
  const bool is_signed = type != kU8 && type != kU32 && type != kU64;
  const double top = std::ldexp(1, is_signed ? bits - 1 : bits);
  const double steps = std::round(value / scale.scale) + static_cast<double>(scale.zero_point);
  return std::isnan(steps) ? 0
                           : static_cast<int64_t>(std::clamp(steps, is_signed ? -top : 0, top - 1));
}

inline double held(double value, TensorType type, Scale scale) {
  if (type == kF32 || type == kF16) return value;
  if (type == kBool) return value != 0 ? 1 : 0;
  return static_cast<double>(integer_of(value, type, scale) - scale.zero_point) * scale.scale;
}

inline int64_t bits_of(double value, TensorType type, Scale scale) {
  if (type == kBool) return value != 0 ? 1 : 0;
  if (type != kF32 && type != kF16) return integer_of(value, type, scale);
  const File single = real(static_cast<float>(value)).inline_bytes;
  const int64_t bits = preflite::Vector<uint32_t>(bytes_of(single))[0];
  if (type == kF32 || value == 0) return bits;
  // A half float has the top ten of a float's 23 fraction bits, and an exponent bias of 15, not
  // 127. That is enough for the small numbers that the samples use.
  constexpr int64_t kHalfBiasGap = (127 - 15) << 10;
  return bits >> 31 << 15 | (((bits & INT32_MAX) >> 13) - kHalfBiasGap);
}

inline File packed_as(const Ints& stored, TensorType type) {
  if (type != kI4) return packed(stored, width_of(type));
  File nibbles((stored.size() + 1) / 2);
  for (size_t i = 0; i < stored.size(); ++i)
    nibbles[i / 2] |= static_cast<uint8_t>((stored[i] & 15) << (i % 2 * 4));
  return nibbles;
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_
