// Where CMSIS-NN differs from the reference. The files are in kernels/cmsis_nn/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_

#include "library.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr bool may_have_helium(Cpu cpu) { return cpu == Cpu::kCortexM55 || cpu == Cpu::kUnstated; }

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kAdd) { kernel.needs_zero_points(kI16, 0); }  // add.cc

// arm_convolve_wrapper_s8.c has kernels for a filter of 1x1 and, with Helium, for one of one row.
template <class Kernel>
constexpr void picks_convolution(Kernel& kernel, const Window& window) {
  const bool is_for_helium = may_have_helium(kernel.target().cpu) && window.down.filter == 1;
  if (window.is_one_tap() || is_for_helium) trusts_both_shapes(kernel);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kConv2D) {  // conv.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.requests_instead(kernel.is(input(0), kQuantized) ? up_to(1) : 0);
  if (kernel.is(input(0), kI8)) {
    const Window window = window_of_conv(kernel);
    picks_convolution(kernel, window);
    if (!window.is_one_tap()) narrows_sizes(kernel, input(0), -3);  // arm_convolve_s8.c
  }
  // Only its int8 kernel knows of groups.
  if (kernel.is(input(0), kI16) || kernel.is(input(1), kI4))
    kernel.needs(groups_of_conv(kernel) == 1, Rule::kGrouped, input(1), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kDepthwiseConv2D) {  // depthwise_conv.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.requests_instead(kernel.is(input(0), kI8) ? up_to(1) : 0);
  const Window window = window_of_depthwise(kernel);
  const int64_t multiplier = depth_multiplier_of(kernel);
  if (kernel.is(input(0), kI8)) {
    // With Helium, a layer on one channel becomes a plain convolution.
    if (may_have_helium(kernel.target().cpu) && kernel.size(input(0), 3) == 1)
      picks_convolution(kernel, window);
    // arm_depthwise_conv_3x3_s8.c expects each window to start within the image's width.
    const bool is_wider = kernel.seen_shape(output(0))[2] != kernel.size(output(0), 2);
    if (is_wider && window.down.filter == 3 && window.across.filter == 3)
      kernel.needs_no_surplus(output(0));
  }
  if (kernel.is(input(1), kI8)) {
    // Its most general kernels narrow sizes. Some processors have others for these multipliers.
    const bool may_escape = multiplier == 1 || multiplier % 4 == 0;
    narrows_sizes(kernel, input(0), -3, may_escape ? kDoubtful : kWrongNumbers);
  }
  if (!kernel.is(input(1), kI4)) return;
  trusts_depth_multiplier(kernel);
  // arm_depthwise_conv_s4.c finds the weights of two channels in one byte. With an odd number it
  // loses its place, unless it reads them all in a row. The commonest layers have another kernel.
  const bool is_plain = multiplier == 1 && window.down.dilation == 1 && window.across.dilation == 1;
  const bool is_common = is_plain && kernel.size(input(0), 0) == 1;
  if (!is_common && !window.is_one_tap() && (!is_plain || window.is_padded()))
    kernel.needs_multiple(input(0), 3, 2, kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kFullyConnected) {  // fully_connected.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.needs_rank(output(0), {2, 4});
  const bool is_per_channel = kernel.scale_count(input(1)) > 1;
  if (kernel.is(input(0), kI16)) {
    kernel.needs(!is_per_channel, Rule::kPerChannel, input(1));
    kernel.takes(input(2), kI64, kWrongNumbers);
    kernel.needs_zero_points(kI16, 0);
  }
  const bool is_int8 = kernel.is(input(0), kI8) && kernel.is(input(1), kI8);
  const bool is_convolved =
      is_int8 && kernel.rank(output(0)) > 2 && kernel.size(input(1), -1) % 4 == 0;
  // Helium keeps sums of the weights.
  const bool may_keep_sums = is_int8 && may_have_helium(kernel.target().cpu);
  kernel.requests_instead(is_convolved ? Range(is_per_channel ? 0 : 1)
                                       : up_to(may_keep_sums ? 1 : 0));
  // It means to assert that it has the buffer, but compares the buffer's index with 4.
  const Range earlier = kernel.earlier_requests();
  if (is_convolved && !is_per_channel)
    kernel.needs(earlier.low >= 4, Rule::kEarlyScratch, {}, earlier.high < 4 ? kFails : kDoubtful);
}

// arm_transpose_conv_s8.c spreads each input row over a ring of rows, and writes them out a whole
// stride at a time.
template <class Kernel>
constexpr void spreads_rows(Kernel& kernel, const Window& window) {
  const Ints image = kernel.shape(input(2));
  const Ints result = kernel.shape(output(0));
  const int64_t top = window.down.padding(result[1], window.is_padded());
  const int64_t left = window.across.padding(result[2], window.is_padded());
  kernel.needs(top % window.down.stride == 0, Rule::kUnevenPadding, {}, kWrongNumbers);
  kernel.needs_size(output(0), 1,
                    {image[1] * window.down.stride - top, window.down.spread(image[1]) - top},
                    kWrongNumbers);
  kernel.needs_size(output(0), 2, up_to(window.across.spread(image[2]) - left), kWrongNumbers);
  // arm_transpose_conv_get_buffer_sizes_s8.c takes the wrong stride for the ring's width.
  kernel.needs_option(PREFLITE_KEY(TransposeConvOptions, stride_w),
                      up_to(greater(window.across.filter, window.down.stride)), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kTransposeConv) {  // transpose_conv.cc
  is_fast_if(kernel, kernel.is(input(2), kI8));
  if (!kernel.is(input(2), kQuantized)) return;
  if (kernel.is(input(2), kI16)) kernel.needs_present(input(3));
  never_clamps(kernel, PREFLITE_KEY(TransposeConvOptions, fused_activation_function),
               kWrongNumbers);
  if (!kernel.is(input(2), kI8)) return;
  kernel.requests_instead(2);
  // arm_transpose_conv_wrapper_s8.c makes a plain convolution of this one where that pays.
  const Window window = window_of_transposed(kernel);
  const bool is_reversed =
      window.down.stride <= 2 && window.across.stride <= 2 && kernel.size(input(2), 3) > 16;
  if (!is_reversed && window.is_sound()) spreads_rows(kernel, window);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSoftmax) {  // softmax.cc
  // arm_softmax_s16.c does not saturate, and a lone class comes to just above 1.
  if (kernel.is(input(0), kI16)) kernel.needs_size(input(0), -1, at_least(2), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kBatchMatmul) {  // batch_matmul.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.requests_instead(kernel.is(input(0), kI8) ? up_to(1) : 0);
  for (int64_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), {2, 4});
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kAveragePool2D) {  // pooling.cc
  kernel.requests_instead(kernel.is(input(0), kQuantized) ? up_to(1) : 0);
}

// maximum_minimum.cc extends every shape to rank 4, whatever the type.
template <class Kernel>
constexpr void extends_to_rank_4(Kernel& kernel) {
  for (int64_t at = 0; at < kernel.operand_count(); ++at) {
    kernel.needs_rank(kernel.operand_at(at), up_to(4));
    if (kernel.is(input(0), kI8)) kernel.needs_no_surplus(kernel.operand_at(at));
  }
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kMaximum) { extends_to_rank_4(kernel); }
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kMinimum) { extends_to_rank_4(kernel); }

// pad.cc sees the last four axes only.
template <class Kernel>
constexpr void pads_rank_4(Kernel& kernel) {
  if (kernel.is(input(0), kI8) && kernel.size(output(0), -5) != 1)
    kernel.needs_rank(input(0), up_to(4), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kPad) { pads_rank_4(kernel); }
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kPadV2) { pads_rank_4(kernel); }

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kTranspose) {  // transpose.cc
  if (!kernel.is(input(0), kI8)) return;
  kernel.needs_no_surplus(input(0));
  // Its Eval drops the error of its int8 helper, and leaves the output as it was.
  kernel.needs_rank(input(0), up_to(4), kWrongNumbers);
  // arm_transpose_s8.c swaps two axes, whatever their order.
  if (kernel.shape(input(0)).without_ones().size() == 2 && kernel.rank(input(0)) == 2)
    kernel.needs_value(input(1), 0, 1, kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSvdf) {  // svdf.cc
  is_fast_if(kernel, kernel.is(input(0), kI8));
  if (kernel.is(input(4), kI8)) kernel.needs_zero_point(input(4), 0, kWrongNumbers);
}

// unidirectional_sequence_lstm.cc
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kUnidirectionalSequenceLstm) {
  using In = LstmInputs;
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  for (int64_t at = In::kWeights; at < In::kProjection; ++at) kernel.needs_constant(input(at));
  if (!kernel.is(input(0), kQuantized)) return;
  kernel.requests_instead(3);
  kernel.advises(Rule::kLosesState);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
