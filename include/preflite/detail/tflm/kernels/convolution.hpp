// Layers that apply weights to each window or row of their data.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Int4 weights are unpacked to a byte each before every run.
template <class Kernel>
constexpr void unpacks_int4_weights(Kernel& kernel) {
  if (kernel.is(input(1), kI4)) kernel.scratch(kernel.elements(input(1)));
}

PREFLITE_KERNEL(kConv2D, AddConv2D) {  // conv.cc, conv_common.cc
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8 | kI4, kI8}, {kI16, kI8, kI16}});
  kernel.needs_scales(kI8 | kI16);
  unpacks_int4_weights(kernel);
}

// depthwise_conv.cc, depthwise_conv_common.cc
PREFLITE_KERNEL(kDepthwiseConv2D, AddDepthwiseConv2D) {
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8 | kI4, kI8}, {kI16, kI8, kI16}});
  kernel.needs_scales(kI8 | kI16);
  unpacks_int4_weights(kernel);
}

// fully_connected.cc, fully_connected_common.cc
PREFLITE_KERNEL(kFullyConnected, AddFullyConnected) {
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8 | kI4, kI8}, {kI16, kI8, kI16}});
  kernel.needs_scales(kI8 | kI16);
  // Older releases take the first channel's scale for all, and say nothing.
  if (!kernel.is_hybrid() && kernel.tensor(input(1)).quantization().is_per_channel())
    kernel.advises(Rule::kNeedsPerChannelKernel);
  unpacks_int4_weights(kernel);
}

PREFLITE_KERNEL(kTransposeConv, AddTransposeConv) {  // transpose_conv.cc
  kernel.takes_one_of({input(2), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8, kI8}, {kI16, kI8, kI16}});
  kernel.needs_scales(kI8 | kI16);
  if (!kernel.is(input(2), kI8 | kI16)) return;
  // An int16 bias is widened to int64 first.
  if (kernel.is(input(3), kI16)) kernel.scratch(times(kernel.elements(input(3)), kInt64Bytes));
  // A running sum for each output.
  const uint64_t sum_bytes = kernel.is(input(2), kI8) ? kIntBytes : kInt64Bytes;
  kernel.scratch(times(kernel.elements(output(0)), sum_bytes));
}

PREFLITE_KERNEL(kBatchMatmul, AddBatchMatMul) {  // batch_matmul.cc, batch_matmul_common.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_
