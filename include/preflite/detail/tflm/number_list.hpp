// The numbers from 0 on, as a pack of template arguments.
#ifndef PREFLITE_DETAIL_TFLM_NUMBER_LIST_HPP_
#define PREFLITE_DETAIL_TFLM_NUMBER_LIST_HPP_

#include <stdint.h>

namespace preflite {
namespace detail {
namespace tflm {

template <uint32_t... kNumbers>
struct NumberList {};

// Doubles at each step, so that it nests a few levels deep and not hundreds.
template <class List, bool kIsOdd>
struct Doubled;
template <uint32_t... kNumbers>
struct Doubled<NumberList<kNumbers...>, false> {
  using Type = NumberList<kNumbers..., sizeof...(kNumbers) + kNumbers...>;
};
template <uint32_t... kNumbers>
struct Doubled<NumberList<kNumbers...>, true> {
  using Type = NumberList<kNumbers..., sizeof...(kNumbers) + kNumbers..., 2 * sizeof...(kNumbers)>;
};

template <uint32_t kCount>
struct NumbersBelow : Doubled<typename NumbersBelow<kCount / 2>::Type, kCount % 2 != 0> {};
template <>
struct NumbersBelow<0> {
  using Type = NumberList<>;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NUMBER_LIST_HPP_
