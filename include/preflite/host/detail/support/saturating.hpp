// Sizes come from the model, so sums and products stop here and never wrap.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_SATURATING_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_SATURATING_HPP_

#include <algorithm>
#include <cstdint>

namespace preflite {
namespace host {
namespace detail {

constexpr uint64_t kHuge = uint64_t{1} << 62;
inline uint64_t plus(uint64_t a, uint64_t b) {
  return std::min(std::min(a, kHuge) + std::min(b, kHuge), kHuge);
}
inline uint64_t times(uint64_t a, uint64_t b) { return b != 0 && a > kHuge / b ? kHuge : a * b; }

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_SATURATING_HPP_
