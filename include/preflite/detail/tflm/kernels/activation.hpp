// Activation functions and normalizations.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kElu, AddElu) {  // elu.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kHardSwish, AddHardSwish) {  // hard_swish.cc, hard_swish_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kL2Normalization, AddL2Normalization) {  // l2norm.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
}

PREFLITE_KERNEL(kLeakyRelu, AddLeakyRelu) {  // leaky_relu.cc, leaky_relu_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kLogistic, AddLogistic) {  // logistic.cc, logistic_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kLogSoftmax, AddLogSoftmax) {  // log_softmax.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kPrelu, AddPrelu) {  // prelu.cc, prelu_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kRelu, AddRelu) {  // activations.cc, activations_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
}

PREFLITE_KERNEL(kRelu6, AddRelu6) {  // activations.cc, activations_common.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
}

PREFLITE_KERNEL(kSoftmax, AddSoftmax) {  // softmax.cc, softmax_common.cc
  kernel.takes_one_of({input(0), output(0)}, {{kF32, kF32}, {kI8, kI8 | kI16}, {kI16, kI16}});
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kTanh, AddTanh) {  // tanh.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_
