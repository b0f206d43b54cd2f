// Real numbers to a tensor's bytes, and back.
#ifndef PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_
#define PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_

#include <cmath>

#include "sample.hpp"

namespace test::tflm {

inline size_t width_of(TensorType type) {
  if (type == kI8 || type == kU8 || type == kBool) return 1;
  return type == kI16 || type == kF16 ? 2 : type == kI64 || type == kU64 ? 8 : 4;
}

// A half float has the top ten of a float's 23 fraction bits, and an exponent bias of 15, not 127.
// That is enough for zero and for the small positive numbers that the samples use.
constexpr int64_t kHalfBiasGap = (127 - 15) << 10;

inline File encode(const Reals& values, TensorType type, Scale scale) {
  Ints stored;
  for (const double value : values) {
    const File single = real(static_cast<float>(value)).inline_bytes;
    const int64_t bits = preflite::Vector<uint32_t>(bytes_of(single))[0];
    if (type == kF32 || type == kF16) {
      stored.push_back(type == kF32 || bits == 0 ? bits : (bits >> 13) - kHalfBiasGap);
    } else {
      stored.push_back(type == kBool ? value != 0
                                     : std::llround(value / scale.scale) + scale.zero_point);
    }
  }
  if (type != kI4) return packed(stored, width_of(type));
  File nibbles((stored.size() + 1) / 2);
  for (size_t i = 0; i < stored.size(); ++i)
    nibbles[i / 2] |= static_cast<uint8_t>((stored[i] & 15) << (i % 2 * 4));
  return nibbles;
}

inline Reals decode(const File& bytes, TensorType type, Scale scale) {
  const size_t width = width_of(type);
  const bool is_signed = type == kI8 || type == kI16 || type == kI32;
  Reals values;
  for (size_t at = 0; at + width <= bytes.size(); at += width) {
    uint64_t bits = 0;
    for (size_t i = width; i-- > 0;) bits = bits << 8 | bytes[at + i];
    auto stored = static_cast<int64_t>(bits);
    if (is_signed && bits >> (8 * width - 1) != 0) stored -= int64_t{1} << (8 * width);
    if (type == kF32 || type == kF16) {
      const File single =
          packed({type == kF32 || bits == 0 ? stored : (stored + kHalfBiasGap) << 13});
      values.push_back(preflite::Vector<float>(bytes_of(single))[0]);
    } else {
      values.push_back(static_cast<double>(stored - scale.zero_point) * scale.scale);
    }
  }
  return values;
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_TENSOR_VALUES_HPP_
