// Layers that apply weights to each window of an image.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_

#include "../../../target.hpp"
#include "weighted.hpp"
#include "window.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The integer_ops/ of convolutions never read the weights' zero point, nor those of 16x8.
template <class Kernel>
constexpr void convolves_integers(Kernel& kernel, Int axis, Operand bias) {
  rescales_sums(kernel, axis, bias);
  kernel.needs_zero_point(input(1), 0, kDoubtful);
  kernel.needs_zero_points(kI16, 0, kWrongNumbers);
}

// ConvParams, in types.h, keeps a dilation in an int16_t, in LiteRT too.
template <class Kernel>
constexpr void dilates(Kernel& kernel, Effect of_none, OptionKey dilation) {
  kernel.needs_option(dilation, at_least(1), of_none);
  kernel.needs_option(dilation, {1, INT16_MAX}, kDoubtful);
}

// The reference loops over the stored output, and passes over each tap outside the stored image.
template <class Kernel>
constexpr void makes_image(Kernel& kernel, const Window& window, Int filters) {
  makes_slid_image(kernel, window, filters, Stored::kImage, true);
  passes_over_surplus(kernel, window);
}

template <class Kernel>
constexpr Window window_of_conv(const Kernel& kernel) {
  return {kernel.option(PREFLITE_OPTION(Conv2DOptions, padding)),
          {kernel.size(input(1), 1), kernel.option(PREFLITE_OPTION(Conv2DOptions, stride_h)),
           kernel.option(PREFLITE_OPTION(Conv2DOptions, dilation_h_factor))},
          {kernel.size(input(1), 2), kernel.option(PREFLITE_OPTION(Conv2DOptions, stride_w)),
           kernel.option(PREFLITE_OPTION(Conv2DOptions, dilation_w_factor))}};
}

// Each group of filters sees as many of the image's channels as the filters are deep.
template <class Kernel>
constexpr Int groups_of_conv(const Kernel& kernel) {
  return kernel.size(input(0), 3) / kernel.size(input(1), 3);
}

PREFLITE_KERNEL(kConv2D, AddConv2D) {  // conv.cc, conv_common.cc, conv.h
  kernel.needs_operands({2, 3});
  takes_weights(kernel);
  takes_bias(kernel, input(2), kI32 | kI64);
  const Window window = window_of_conv(kernel);
  const Effect astray = effect_of_options(kernel, window, input(0), output(0));
  kernel.needs_rank(input(1), 4);
  slides(kernel, astray, PREFLITE_OPTION(Conv2DOptions, padding),
         PREFLITE_OPTION(Conv2DOptions, stride_h), PREFLITE_OPTION(Conv2DOptions, stride_w));
  dilates(kernel, astray, PREFLITE_OPTION(Conv2DOptions, dilation_h_factor));
  dilates(kernel, astray, PREFLITE_OPTION(Conv2DOptions, dilation_w_factor));
  parses_type(kernel, PREFLITE_OPTION(Conv2DOptions, quantized_bias_type));
  const Int filters = kernel.size(input(1), 0);
  kernel.needs_multiple(input(0), 3, kernel.size(input(1), 3));
  kernel.needs_multiple(input(1), 0, groups_of_conv(kernel));
  kernel.needs_elements(input(2), filters);
  makes_image(kernel, window, filters);
  convolves_integers(kernel, 0, input(2));
  clamps_by_activation(kernel, PREFLITE_OPTION(Conv2DOptions, fused_activation_function));
}

// `axis` counts the weights' output channels. Even floats get factors.
template <class Memory>
constexpr void prepares_convolution(Memory& memory, Int axis) {
  memory.opens(output(0), input(0), input(1));
  keeps_factors(memory, memory.size(input(1), axis));
  memory.opens_operands();
  unpacks_int4(memory);
}

PREFLITE_MEMORY(kConv2D, Options(28), State(56, 72).decompressing(2)) {
  prepares_convolution(memory, 0);
  decompresses_weights(memory, input(2));
}

template <class Kernel>
constexpr Window window_of_depthwise(const Kernel& kernel) {
  return {
      kernel.option(PREFLITE_OPTION(DepthwiseConv2DOptions, padding)),
      {kernel.size(input(1), 1), kernel.option(PREFLITE_OPTION(DepthwiseConv2DOptions, stride_h)),
       kernel.option(PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_h_factor))},
      {kernel.size(input(1), 2), kernel.option(PREFLITE_OPTION(DepthwiseConv2DOptions, stride_w)),
       kernel.option(PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_w_factor))}};
}

// By the shapes, which is how LiteRT works it out.
template <class Kernel>
constexpr Int depth_multiplier_of(const Kernel& kernel) {
  return kernel.size(input(1), 3) / kernel.size(input(0), 3);
}

// depthwise_conv.cc, depthwise_conv_common.cc, depthwiseconv_float.h, integer_ops/depthwise_conv.h
PREFLITE_KERNEL(kDepthwiseConv2D, AddDepthwiseConv2D) {
  kernel.needs_operands({2, 3});
  takes_weights(kernel);
  takes_bias(kernel, input(2), kI64);
  const Int filters = kernel.size(input(1), 3);
  // It frees a bias that is listed but omitted. One that is not listed counts as one element, and
  // only CMSIS-NN's own loops do not assert on that.
  const bool is_arm =
      kernel.target().library == KernelLibrary::kCmsisNn && kernel.is(input(0), kQuantized);
  if (kernel.input_count() == 3 || (!is_arm && filters != 1)) kernel.needs_present(input(2));
  const Window window = window_of_depthwise(kernel);
  const Effect astray = effect_of_options(kernel, window, input(0), output(0));
  kernel.needs_rank(input(1), 4);
  slides(kernel, astray, PREFLITE_OPTION(DepthwiseConv2DOptions, padding),
         PREFLITE_OPTION(DepthwiseConv2DOptions, stride_h),
         PREFLITE_OPTION(DepthwiseConv2DOptions, stride_w));
  dilates(kernel, astray, PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_h_factor));
  dilates(kernel, astray, PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_w_factor));
  // It reads the first of the weights' batches.
  kernel.needs_size(input(1), 0, 1, kernel.size(input(1), 0) < 1 ? kFails : kDoubtful);
  kernel.needs_multiple(input(1), 3, kernel.size(input(0), 3));
  // The reference keeps the option's low 16 bits.
  constexpr auto kMultiplier = PREFLITE_OPTION(DepthwiseConv2DOptions, depth_multiplier);
  const Int multiplier = depth_multiplier_of(kernel);
  const bool wraps_to_it = ((kernel.option(kMultiplier).value ^ multiplier.value) & 0xffff) == 0;
  kernel.needs_option(kMultiplier, multiplier, wraps_to_it ? kDoubtful : kFails);
  kernel.needs_elements(input(2), filters);
  makes_image(kernel, window, filters);
  convolves_integers(kernel, 3, input(2));
  clamps_by_activation(kernel, PREFLITE_OPTION(DepthwiseConv2DOptions, fused_activation_function));
}
PREFLITE_MEMORY(kDepthwiseConv2D, Options(28), State(56, 72).decompressing(2)) {
  prepares_convolution(memory, 3);
  decompresses_weights(memory, input(2));
}

// The window of the convolution that this one undoes: it slides over the output.
template <class Kernel>
constexpr Window window_of_transposed(const Kernel& kernel) {
  return {
      kernel.option(PREFLITE_OPTION(TransposeConvOptions, padding)),
      {kernel.size(input(1), 1), kernel.option(PREFLITE_OPTION(TransposeConvOptions, stride_h)), 1},
      {kernel.size(input(1), 2), kernel.option(PREFLITE_OPTION(TransposeConvOptions, stride_w)),
       1}};
}

PREFLITE_KERNEL(kTransposeConv, AddTransposeConv) {  // transpose_conv.cc, transpose_conv.h
  kernel.needs_operands({3, 4});
  kernel.takes_one_of({input(2), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8, kI8}, {kI16, kI8, kI16}});
  takes_bias(kernel, input(3), kI16 | kI64);
  const Window window = window_of_transposed(kernel);
  const Effect astray = effect_of_options(kernel, window, output(0), input(2));
  kernel.needs_rank(input(1), 4);
  slides(kernel, astray, PREFLITE_OPTION(TransposeConvOptions, padding),
         PREFLITE_OPTION(TransposeConvOptions, stride_h),
         PREFLITE_OPTION(TransposeConvOptions, stride_w));
  parses_type(kernel, PREFLITE_OPTION(TransposeConvOptions, quantized_bias_type));
  const Int filters = kernel.size(input(1), 0);
  kernel.needs_size(input(2), 3, kernel.size(input(1), 3));
  kernel.needs_elements(input(3), filters);
  // It never reads the shape in input 0, which is where LiteRT takes the height and width from.
  kernel.ignores_surplus(0, Reads::kWhereTheyLie);
  const Ints asked = kernel.values(input(0));
  const Ints sized = asked.size() == 4 ? asked : kernel.shape(output(0));
  const Ints made = ints(kernel.size(input(2), 0), sized[1], sized[2], filters);
  kernel.makes(output(0), made, Stored::kImage);
  kernel.needs_elements(input(0), 4, kDoubtful);
  if (kernel.knows(input(0))) kernel.needs_value(input(0), 3, filters, kDoubtful);
  convolves_integers(kernel, 0, input(3));
  clamps_by_activation(kernel, PREFLITE_OPTION(TransposeConvOptions, fused_activation_function));
}

template <class Memory>
constexpr void prepares_transposed(Memory& memory) {
  memory.opens(output(0), input(2), input(1));
  keeps_factors(memory, memory.size(input(1), 0));
  if (!memory.is(input(2), kF32)) memory.opens(input(2), input(1), input(3), output(0));
  if (!memory.is(input(2), kI16)) return;
  // A running sum for each output. An int16 bias is widened to match.
  memory.scratch(memory.elements(output(0)), kInt64Bytes);
  if (memory.is(input(3), kI16)) memory.scratch(memory.elements(input(3)), kInt64Bytes);
}

PREFLITE_MEMORY(kTransposeConv, Options(16, 20), State(72, 80).decompressing(2)) {
  prepares_transposed(memory);
  if (memory.is(input(2), kI8)) memory.scratch(memory.elements(output(0)), kIntBytes);
  decompresses_weights(memory, input(3));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONVOLUTION_HPP_
