// Sizes come from the model, so their sums and products stop at kHuge and never wrap.
#ifndef PREFLITE_DETAIL_SATURATING_HPP_
#define PREFLITE_DETAIL_SATURATING_HPP_

#include <stddef.h>
#include <stdint.h>

namespace preflite {
namespace detail {

// Low enough that two such sizes can be added, or one rounded up, without overflow.
constexpr uint64_t kHuge = uint64_t{1} << 62;

constexpr uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
template <class Size>
constexpr Size larger(Size a, Size b) {
  return a < b ? b : a;
}

constexpr uint64_t plus(uint64_t a, uint64_t b) {
  return smaller(smaller(a, kHuge) + smaller(b, kHuge), kHuge);
}

constexpr uint64_t times(uint64_t a, uint64_t b) { return b != 0 && a > kHuge / b ? kHuge : a * b; }

// A budget of work in proportion to a file's size.
constexpr uint32_t work_for(size_t file_bytes, uint32_t per_byte, uint32_t spare = 0) {
  return file_bytes < (UINT32_MAX - spare) / per_byte
             ? static_cast<uint32_t>(file_bytes) * per_byte + spare
             : UINT32_MAX;
}

// False once the budget is used up, and from then on.
constexpr bool spend(uint32_t& budget, uint32_t work) {
  budget = work < budget ? budget - work : 0;
  return budget != 0;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SATURATING_HPP_
