// Where ESP-NN differs from the reference. The files are in esp-tflite-micro's kernels/esp_nn/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_HPP_

#include "esp_nn_scratch.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// ESP-NN takes int8 with int8 weights, undilated.
template <class Kernel>
constexpr bool is_for_esp_nn(const Kernel& kernel, const Window& window) {
  return kernel.is(input(0), kI8) && kernel.is(input(1), kI8) && !window.is_dilated();
}

template <class Kernel>
constexpr void slides_in_esp_nn(Kernel& kernel) {
  // Its portable C loops as the reference does.
  if (kernel.target().cpu != Cpu::kEsp32) trusts_both_shapes(kernel);
  narrows_sizes(kernel, input(0), -3);
}

template <class Kernel>
constexpr void convolves_in_esp_nn(Kernel& kernel, const Window& window) {
  is_fast_if(kernel, is_for_esp_nn(kernel, window));
  if (!is_for_esp_nn(kernel, window)) return;
  kernel.needs_present(input(2));
  slides_in_esp_nn(kernel);
}

PREFLITE_LIBRARY_KERNEL(kEspNn, kConv2D) {  // conv.cc
  const Window window = window_of_conv(kernel);
  convolves_in_esp_nn(kernel, window);
  if (!is_for_esp_nn(kernel, window)) return;
  kernel.needs(groups_of_conv(kernel) == 1, Rule::kGrouped, input(1));
  // Its kernel for a filter of 1x1 never looks where the image ends.
  if (window.is_one_tap()) kernel.needs_no_surplus(output(0));
}
PREFLITE_LIBRARY_MEMORY(kEspNn, kConv2D, State(60, 80).decompressing(2)) {
  prepares_convolution(memory, 0);
  // It asks even for a layer that it will leave to the reference kernel.
  if (!memory.is(input(0), kI8)) return;
  const EspLayer layer(memory, window_of_conv(memory));
  if (memory.target().cpu == Cpu::kEsp32S3) memory.scratch(s3_convolution_bytes(layer));
  if (memory.target().cpu == Cpu::kEsp32P4) memory.scratch(p4_convolution_bytes(layer));
}

PREFLITE_LIBRARY_KERNEL(kEspNn, kDepthwiseConv2D) {  // depthwise_conv.cc
  const Window window = window_of_depthwise(kernel);
  convolves_in_esp_nn(kernel, window);
  if (is_for_esp_nn(kernel, window)) trusts_depth_multiplier(kernel);
  kernel.needs_size(input(1), 0, 1);
  kernel.needs_option(PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_h_factor), at_least(1));
  kernel.needs_option(PREFLITE_OPTION(DepthwiseConv2DOptions, dilation_w_factor), at_least(1));
}
PREFLITE_LIBRARY_MEMORY(kEspNn, kDepthwiseConv2D, State(60, 80).decompressing(2)) {
  prepares_convolution(memory, 3);
  if (memory.is(input(0), kI8) && memory.target().cpu == Cpu::kEsp32S3)
    memory.scratch(s3_depthwise_bytes({memory, window_of_depthwise(memory)}));
}

PREFLITE_LIBRARY_KERNEL(kEspNn, kFullyConnected) {  // fully_connected.cc
  const bool is_int8 = kernel.is(input(0), kI8) && kernel.is(input(1), kI8);
  is_fast_if(kernel, is_int8);
  if (is_int8) narrows_sizes(kernel, input(1), -2);
  if (!kernel.is(input(0), kI16)) return;
  // Its copy of the reference kernel is older than these two.
  kernel.needs(kernel.scale_count(input(1)) <= 1, Rule::kPerChannel, input(1), kWrongNumbers);
  kernel.takes(input(2), kI64, kWrongNumbers);
}
PREFLITE_LIBRARY_MEMORY(kEspNn, kFullyConnected, State(48, 64).decompressing(2)) {
  prepares_dense(memory);
  unpacks_int4(memory);
}

// pooling.cc
template <class Kernel>
constexpr void pools_in_esp_nn(Kernel& kernel) {
  if (kernel.is(input(0), kI8)) slides_in_esp_nn(kernel);
}

PREFLITE_LIBRARY_KERNEL(kEspNn, kAveragePool2D) { pools_in_esp_nn(kernel); }
PREFLITE_LIBRARY_KERNEL(kEspNn, kMaxPool2D) { pools_in_esp_nn(kernel); }

PREFLITE_LIBRARY_KERNEL(kEspNn, kSoftmax) {  // softmax.cc
  if (!kernel.is(input(0), kI8) || !kernel.is(output(0), kI8)) return;
  // It keeps an int32 for each place along the last axis, but requests them by axis 1, even if
  // there is none. The planner rounds a buffer up to four of them.
  const Int room = quotient_rounded_up(kernel.size(input(0), 1), 4) * 4;
  kernel.needs(kernel.rank(input(0)) > 1 && kernel.size(input(0), -1) <= room, Rule::kShortScratch,
               input(0), kDoubtful);
}
PREFLITE_LIBRARY_MEMORY(kEspNn, kSoftmax, State(64, 88)) {
  prepares_softmax(memory);
  if (!memory.is(input(0), kI8) || !memory.is(output(0), kI8)) return;
  const bool has_axis = memory.rank(input(0)) > 1;
  if (!has_axis) memory.doubts(Doubt::kMissingAxis);
  memory.scratch_if_any(memory.size(input(0), has_axis ? 1 : 0) * kIntBytes);
}

// It has no kernels for these.
PREFLITE_LIBRARY_KERNEL(kEspNn, kBatchMatmul) { is_fast_if(kernel, false); }
PREFLITE_LIBRARY_KERNEL(kEspNn, kSvdf) { is_fast_if(kernel, false); }
PREFLITE_LIBRARY_KERNEL(kEspNn, kTransposeConv) { is_fast_if(kernel, false); }
PREFLITE_LIBRARY_KERNEL(kEspNn, kUnidirectionalSequenceLstm) { is_fast_if(kernel, false); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_HPP_
