// Pins the type of what a released function returns.
#ifndef PREFLITE_TESTS_SUPPORT_EXACTLY_HPP_
#define PREFLITE_TESTS_SUPPORT_EXACTLY_HPP_

#include <type_traits>

namespace test {

// The value, which must have this very type and not one that converts to it.
template <class Promised, class Found>
constexpr Promised exactly(const Found& value) {
  static_assert(std::is_same<Promised, Found>::value, "a released type has changed");
  return value;
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_EXACTLY_HPP_
