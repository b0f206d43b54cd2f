// Ops that work along axes.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// PrepareMeanOrSumHelper keeps an int32 sum for each output of quantized data.
template <class Kernel>
constexpr void sums_in_int32(Kernel& kernel) {
  if (kernel.is(input(0), kI8 | kI16)) kernel.scratch(times(kernel.elements(output(0)), kIntBytes));
}

// Every reduction keeps an index into each dimension, and its axes without repeats.
template <class Kernel>
constexpr void walks_axes(Kernel& kernel) {
  kernel.scratch(kernel.rank(input(0)) * kIntBytes);
  kernel.scratch(times(kernel.elements(input(1)), kIntBytes));
}

PREFLITE_KERNEL(kArgMax, AddArgMax) {  // arg_min_max.cc
  kernel.takes_one_of({input(0), input(1), output(0)}, {{kF32 | kI8, kI32, kI32}});
}

PREFLITE_KERNEL(kArgMin, AddArgMin) {  // arg_min_max.cc
  kernel.takes_one_of({input(0), input(1), output(0)}, {{kF32 | kI8, kI32, kI32}});
}

PREFLITE_KERNEL(kCumsum, AddCumSum) {  // cumsum.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kMean, AddMean) {  // reduce.cc, reduce_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
  sums_in_int32(kernel);
  walks_axes(kernel);
}

PREFLITE_KERNEL(kReduceAll, AddReduceAll) {  // reduce.cc, reduce_common.cc
  kernel.takes(input(0), kBool);
  kernel.takes(input(1), kI32);
  walks_axes(kernel);
}

PREFLITE_KERNEL(kReduceMax, AddReduceMax) {  // reduce.cc, reduce_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
  walks_axes(kernel);
}

PREFLITE_KERNEL(kReduceMin, AddReduceMin) {  // reduce.cc, reduce_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
  walks_axes(kernel);
}

PREFLITE_KERNEL(kSum, AddSum) {  // reduce.cc, reduce_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
  sums_in_int32(kernel);
  walks_axes(kernel);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_
