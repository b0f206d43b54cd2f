// Pooling.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kAveragePool2D, AddAveragePool2D) {  // pooling.cc, pooling_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
}

PREFLITE_KERNEL(kL2Pool2D, AddL2Pool2D) {  // l2_pool_2d.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kMaxPool2D, AddMaxPool2D) {  // pooling.cc, pooling_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_
