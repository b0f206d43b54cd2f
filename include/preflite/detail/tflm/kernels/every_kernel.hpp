// What holds for every kernel of TFLM, even for one of another release that has no entry here.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

template <class Kernel>
constexpr void describe_every_kernel(Kernel& kernel) {
  // "Hybrid models are not supported on TFLite Micro", in conv_common.cc and its like.
  kernel.refuses_hybrid();
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_
