// Reads a little-endian number of any type from any address.
#ifndef PREFLITE_DETAIL_WIRE_NUMBER_HPP_
#define PREFLITE_DETAIL_WIRE_NUMBER_HPP_

#include <stdint.h>

#include "wire.hpp"

#if defined(__has_builtin)
#if __has_builtin(__builtin_bit_cast)
#define PREFLITE_HAS_BIT_CAST
#endif
#endif

namespace preflite {
namespace detail {

constexpr float not_finite(bool is_nan) {
#if defined(__GNUC__) || defined(__clang__) || defined(_MSC_VER)
  return is_nan ? __builtin_nanf("") : __builtin_huge_valf();
#else
  // Two, squared seven times, overflows. That is no constant expression, but it needs no header.
  float infinity = 2;
  for (int i = 0; i < 7; ++i) infinity *= infinity;
  return is_nan ? infinity * 0 : infinity;
#endif
}

// Decodes IEEE 754 by arithmetic, which a constant expression can do on any compiler.
template <class Real>
constexpr Real decode_real(uint64_t bits, int fraction_bits, int exponent_bits) {
  const int top = (1 << exponent_bits) - 1;
  const uint64_t one = uint64_t{1} << fraction_bits;
  const uint64_t fraction = bits & (one - 1);
  const auto exponent = static_cast<int>(bits >> fraction_bits & static_cast<uint64_t>(top));
  Real value = 0;
  if (exponent == top) {
    value = static_cast<Real>(not_finite(fraction != 0));
  } else {
    value = static_cast<Real>(exponent != 0 ? fraction | one : fraction);
    int power = (exponent != 0 ? exponent : 1) - top / 2 - fraction_bits;
    for (; power > 0; --power) value *= 2;
    for (; power < 0; ++power) value /= 2;
  }
  return (bits >> (fraction_bits + exponent_bits) & 1) != 0 ? -value : value;
}

template <class T>
constexpr T load(const uint8_t* at) {
  return sizeof(T) == 1   ? static_cast<T>(at[0])
         : sizeof(T) == 2 ? static_cast<T>(load16(at))
         : sizeof(T) == 4 ? static_cast<T>(load32(at))
                          : static_cast<T>(load64(at));
}

template <>
constexpr float load<float>(const uint8_t* at) {
#ifdef PREFLITE_HAS_BIT_CAST
  return __builtin_bit_cast(float, load32(at));
#else
  return decode_real<float>(load32(at), 23, 8);
#endif
}

template <>
constexpr double load<double>(const uint8_t* at) {
#if defined(PREFLITE_HAS_BIT_CAST) && __SIZEOF_DOUBLE__ == 8
  return __builtin_bit_cast(double, load64(at));
#else
  return decode_real<double>(load64(at), 52, 11);
#endif
}

// The bytes that a T takes in a file. Some 8-bit targets have a 32-bit double.
template <class T>
constexpr size_t stored_size() {
  return sizeof(T);
}
template <>
constexpr size_t stored_size<double>() {
  return 8;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_NUMBER_HPP_
