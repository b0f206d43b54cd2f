// Where CMSIS-NN's convolutions differ from the reference. The files are in kernels/cmsis_nn/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_CONVOLUTION_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_CONVOLUTION_HPP_

#include "cmsis_nn_processors.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// With Helium, arm_convolve_1_x_n_s8.c and its twin for int4 split a row into the windows that are
// padded on the left, the whole ones, and those that are padded on the right.
template <class Kernel>
constexpr void splits_row(Kernel& kernel, const Window& window) {
  const Slide& slide = window.across;
  const Int width = kernel.size(input(0), 2);
  const Int windows = slide.output_size(width, window.is_padded());
  const Int left = slide.padding(width, window.is_padded());
  // It is negative if the last window ends before the row does.
  const Int right = (windows - 1) * slide.stride + slide.filter - width - left;
  const Int right_windows = right < 0 ? 1 : quotient_rounded_up(right, slide.stride);
  const bool do_parts_overlap = quotient_rounded_up(left, slide.stride) + right_windows > windows;
  const bool is_certain = kernel.target().cpu == Cpu::kCortexM55;
  const Effect failure = is_certain ? kFails : kDoubtful;
  const Effect mistake = is_certain ? kWrongNumbers : kDoubtful;
  kernel.needs(right >= -1, Rule::kSplitRow, {}, failure);
  if (kernel.is(input(1), kI4)) {
    kernel.needs(!do_parts_overlap, Rule::kSplitRow, {}, failure);
    // For a padded window it can find only weights that start a byte.
    const bool has_odd_filters =
        right != 0 && slide.filter % 2 != 0 && kernel.size(input(1), 0) > 1;
    const bool starts_bytes =
        kernel.size(input(0), 3) % 2 == 0 || (left % 2 == 0 && !has_odd_filters);
    kernel.needs(starts_bytes, Rule::kSplitRow, {}, mistake);
  } else if (!do_parts_overlap && right != 0) {
    // It makes the right part of one place less than a filter, and then of so many zeros.
    const Int zeros = right == left ? right : right_windows;
    const bool ends_with_row = (right_windows - 1) * slide.stride + 1 == right;
    kernel.needs(ends_with_row && zeros == right, Rule::kSplitRow, {}, mistake);
  }
}

// arm_convolve_wrapper_s8.c has kernels for a filter of 1x1, and for an image of one row.
template <class Kernel>
constexpr bool is_pointwise(const Kernel& kernel, const Window& window, Int filter_depth) {
  return window.is_one_tap() && !window.is_dilated() && filter_depth == kernel.size(input(0), 3);
}

template <class Kernel>
constexpr bool is_over_one_row(const Kernel& kernel, const Window& window, Int filter_depth) {
  const Ints image = kernel.shape(input(0));
  return image[1] == 1 && window.down.filter == 1 && window.across.dilation == 1 &&
         window.across.stride * image[3] % 4 == 0 && filter_depth == image[3];
}

template <class Kernel>
constexpr void picks_convolution(Kernel& kernel, const Window& window, Int filter_depth) {
  const bool is_row = is_over_one_row(kernel, window, filter_depth);
  if (is_pointwise(kernel, window, filter_depth)) {
    trusts_both_shapes(kernel);
  } else if (is_row && window.is_sound() && may_have_helium(kernel)) {
    splits_row(kernel, window);
    trusts_both_shapes(kernel);
  }
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kConv2D) {  // conv.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  const Window window = window_of_conv(kernel);
  const Int depth = kernel.size(input(1), 3);
  const bool is_int8 = kernel.is(input(0), kI8);
  if (is_int8) picks_convolution(kernel, window, depth);
  if (is_int8 && !window.is_one_tap()) narrows_sizes(kernel, input(0), -3);  // arm_convolve_s8.c
  // Only its int8 kernel knows of groups.
  if (kernel.is(input(0), kI16) || kernel.is(input(1), kI4))
    kernel.needs(groups_of_conv(kernel) == 1, Rule::kGrouped, input(1), kWrongNumbers);
}

// arm_depthwise_conv_wrapper_s8.c and its twin for int4 have faster kernels for the commonest
// layers.
template <class Kernel>
constexpr bool is_common_depthwise(const Kernel& kernel, const Window& window) {
  return depth_multiplier_of(kernel) == 1 && !window.is_dilated() && kernel.size(input(0), 0) == 1;
}

template <class Kernel>
constexpr void picks_int8_depthwise(Kernel& kernel, const Window& window) {
  const bool is_3x3 = window.down.filter == 3 && window.across.filter == 3;
  if (is_common_depthwise(kernel, window)) {
    // arm_depthwise_conv_3x3_s8.c expects each window to start within the image's width.
    const bool is_wider = kernel.seen_shape(output(0))[2] != kernel.size(output(0), 2);
    if (is_3x3 && is_wider) kernel.needs_no_surplus(output(0));
  }
  // With Helium, several filters on one channel become a plain convolution.
  if (kernel.size(input(0), 3) == 1 && depth_multiplier_of(kernel) > 1 && may_have_helium(kernel))
    picks_convolution(kernel, window, 1);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kDepthwiseConv2D) {  // depthwise_conv.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  const Window window = window_of_depthwise(kernel);
  const Int multiplier = depth_multiplier_of(kernel);
  if (kernel.is(input(1), kI8)) {
    if (kernel.is(input(0), kI8)) picks_int8_depthwise(kernel, window);
    // Its most general kernels narrow sizes. Some processors have others for these multipliers.
    const bool may_escape = multiplier == 1 || multiplier % 4 == 0;
    narrows_sizes(kernel, input(0), -3, may_escape ? kDoubtful : kWrongNumbers);
  }
  if (!kernel.is(input(1), kI4)) return;
  trusts_depth_multiplier(kernel);
  // It never unpacks the weights.
  const bool is_common = is_common_depthwise(kernel, window);
  // arm_depthwise_conv_s4.c finds the weights of two channels in one byte. With an odd number it
  // loses its place, unless it reads them all in a row.
  const bool is_plain = multiplier == 1 && !window.is_dilated();
  if (!is_common && !window.is_one_tap() && (!is_plain || window.is_padded()))
    kernel.needs_multiple(input(0), 3, 2, kWrongNumbers);
}

// arm_transpose_conv_s8.c spreads each input row over a ring of rows, and writes them out a whole
// stride at a time.
template <class Kernel>
constexpr void spreads_rows(Kernel& kernel, const Window& window) {
  const Ints image = kernel.shape(input(2));
  const Ints result = kernel.shape(output(0));
  const Int top = window.down.padding(result[1], window.is_padded());
  const Int left = window.across.padding(result[2], window.is_padded());
  kernel.needs(top % window.down.stride == 0, Rule::kUnevenPadding, {}, kWrongNumbers);
  kernel.needs_size(output(0), 1,
                    {image[1] * window.down.stride - top, window.down.spread(image[1]) - top},
                    kWrongNumbers);
  kernel.needs_size(output(0), 2, up_to(window.across.spread(image[2]) - left), kWrongNumbers);
  // arm_transpose_conv_get_buffer_sizes_s8.c takes the wrong stride for the ring's width.
  kernel.needs_option(PREFLITE_OPTION(TransposeConvOptions, stride_w),
                      up_to(greater(window.across.filter, window.down.stride)), kWrongNumbers);
}

// arm_transpose_conv_wrapper_s8.c makes a plain convolution of this one where that pays.
template <class Kernel>
constexpr bool is_reversed(const Kernel& kernel, const Window& window) {
  return window.down.stride <= 2 && window.across.stride <= 2 && kernel.size(input(2), 3) > 16;
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kTransposeConv) {  // transpose_conv.cc
  is_fast_if(kernel, kernel.is(input(2), kI8));
  if (!kernel.is(input(2), kQuantized)) return;
  if (kernel.is(input(2), kI16)) kernel.needs_present(input(3));
  never_clamps(kernel, PREFLITE_OPTION(TransposeConvOptions, fused_activation_function),
               kWrongNumbers);
  if (!kernel.is(input(2), kI8)) return;
  const Window window = window_of_transposed(kernel);
  if (!is_reversed(kernel, window) && window.is_sound()) spreads_rows(kernel, window);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_CONVOLUTION_HPP_
