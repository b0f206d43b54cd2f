// Sizes come from the model, so their sums and products stop at kHuge and never wrap.
#ifndef PREFLITE_DETAIL_SATURATING_HPP_
#define PREFLITE_DETAIL_SATURATING_HPP_

#include <stdint.h>

namespace preflite {
namespace detail {

// Low enough that two such sizes can be added, or one rounded up, without overflow.
constexpr uint64_t kHuge = uint64_t{1} << 62;

constexpr uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
constexpr uint64_t larger(uint64_t a, uint64_t b) { return a < b ? b : a; }

constexpr uint64_t plus(uint64_t a, uint64_t b) {
  return smaller(smaller(a, kHuge) + smaller(b, kHuge), kHuge);
}

constexpr uint64_t times(uint64_t a, uint64_t b) { return b != 0 && a > kHuge / b ? kHuge : a * b; }

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SATURATING_HPP_
