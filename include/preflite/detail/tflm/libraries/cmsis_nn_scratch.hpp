// What CMSIS-NN's convolutions take of the arena: the get_buffer_sizes files of its
// Source/ConvolutionFunctions/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_SCRATCH_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_SCRATCH_HPP_

#include "cmsis_nn_convolution.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// For a filter of 1x1 with a stride of 1, Arm Compiler's kernel widens two columns.
template <class Memory>
constexpr Int pointwise_bytes(const Memory& memory, Int depth) {
  return is_by_arm_compiler(memory) && has_dsp_alone(memory) ? volume(2, depth, kInt16Bytes) : 0;
}

// The general kernel unrolls two windows to int16, or with Helium four as they are.
template <class Memory>
constexpr Int unrolled_bytes(const Memory& memory, const Window& window) {
  const Int taps = volume(window.down.filter, window.across.filter, memory.size(memory.data(), 3));
  const Int element = memory.element_size(memory.data());
  if (has_helium(memory)) return 4 * rounded_up(taps * element, 16);
  return 2 * kInt16Bytes * (element == 1 ? rounded_up(taps, 4) : taps);
}

// Helium's kernel for one row copies the padded windows at one end of it.
template <class Memory>
constexpr Int row_bytes(const Memory& memory, const Window& window) {
  const Slide& slide = window.across;
  const Int width = memory.size(input(0), 2);
  const Int windows = memory.size(output(0), 2);
  const Int left = slide.padding(width, window.is_padded());
  // It is -1 if the last window ends an odd number of places before the row does.
  const Int uneven = ((windows - 1) * slide.stride + slide.filter - width) % 2;
  const Int right_windows =
      left + uneven < 0 ? 1 : quotient_rounded_up(left + uneven, slide.stride);
  if (quotient_rounded_up(left, slide.stride) + right_windows > windows)
    return unrolled_bytes(memory, window);
  const Int right = uneven != 0 ? right_windows : left;
  return volume(slide.filter + greater(left, right - 1), memory.size(input(0), 3));
}

template <class Memory>
constexpr Int int8_convolution_bytes(const Memory& memory, const Window& window) {
  const Int depth = memory.size(input(1), 3);
  if (is_pointwise(memory, window, depth))
    return window.down.stride == 1 && window.across.stride == 1 ? pointwise_bytes(memory, depth)
                                                                : 0;
  const bool is_row = has_helium(memory) && is_over_one_row(memory, window, depth);
  return is_row ? row_bytes(memory, window) : unrolled_bytes(memory, window);
}

// `axis` counts the weights' output channels.
template <class Memory>
constexpr void prepares_arm_convolution(Memory& memory, Int axis) {
  memory.opens(input(0), input(1), output(0));
  if (memory.is(input(0), kQuantized)) keeps_factors(memory, memory.size(input(1), axis));
  memory.opens_operands();
}

PREFLITE_LIBRARY_MEMORY(kCmsisNn, kConv2D, State(60, 80).decompressing(2)) {
  const Window window = window_of_conv(memory);
  prepares_arm_convolution(memory, 0);
  // It asks for int8's size with int4 weights too.
  if (memory.is(input(0), kI8)) memory.scratch_if_any(int8_convolution_bytes(memory, window));
  if (memory.is(input(0), kI16)) memory.scratch_if_any(unrolled_bytes(memory, window));
}

// The plain convolution that several filters on one channel become, and their weights, transposed.
template <class Memory>
constexpr void convolves_one_channel(Memory& memory, const Window& window) {
  const bool is_unrolled = !is_pointwise(memory, window, 1);
  // depthwise_conv.cc asks without setting the stride, so it may get the size for one row.
  if (is_unrolled && memory.size(input(0), 1) == 1 && window.down.filter == 1 &&
      window.across.dilation == 1)
    memory.doubts(Doubt::kUnsetStride);
  memory.scratch((is_unrolled ? unrolled_bytes(memory, window) : 0) +
                 volume(memory.elements(input(1))));
}

template <class Memory>
constexpr Int common_depthwise_bytes(const Memory& memory, const Window& window) {
  // Four windows of CH_IN_BLOCK_MVE channels.
  constexpr int32_t kHeliumBytesPerTap = 4 * 124;
  const Int taps = volume(window.down.filter, window.across.filter);
  if (has_helium(memory)) return kHeliumBytesPerTap * taps;
  // Int8's kernel for 3x3 needs none. It takes a padding of 1 at most, which is all there can be.
  const bool is_3x3 = window.down.filter == 3 && window.across.filter == 3;
  const bool widens_window = memory.is(input(1), kI4) || (has_dsp_alone(memory) && !is_3x3);
  return widens_window ? volume(taps, memory.size(input(0), 3), kInt16Bytes) : 0;
}

PREFLITE_LIBRARY_MEMORY(kCmsisNn, kDepthwiseConv2D, State(60, 80).decompressing(2)) {
  const Window window = window_of_depthwise(memory);
  prepares_arm_convolution(memory, 3);
  if (!memory.is(input(0), kI8)) return;
  const Int most_direct_filters = is_by_arm_compiler(memory) ? 8 : 1;
  if (has_helium(memory) && memory.is(input(1), kI8) && memory.size(input(0), 3) == 1 &&
      memory.size(input(1), 3) > most_direct_filters) {
    convolves_one_channel(memory, window);
  } else if (is_common_depthwise(memory, window)) {
    memory.scratch_if_any(common_depthwise_bytes(memory, window));
  }
}

PREFLITE_LIBRARY_MEMORY(kCmsisNn, kTransposeConv, State(76, 88)) {
  prepares_transposed(memory);
  if (!memory.is(input(2), kI8)) return;
  const Window window = window_of_transposed(memory);
  // The ring of sums goes by the downward stride, across too.
  const Int columns = (memory.size(input(2), 2) - 1) * window.across.stride +
                      greater(window.across.filter, window.down.stride);
  const Int ring = volume(columns, greater(window.down.filter, window.down.stride),
                          memory.size(input(1), 0), kIntBytes);
  const bool reverses = is_reversed(memory, window);
  memory.scratch(reverses ? unrolled_bytes(memory, window) : ring);
  // For the reversed weights. Even an empty buffer has its records.
  memory.scratch(reverses ? memory.elements(input(1)) : 0);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_SCRATCH_HPP_
