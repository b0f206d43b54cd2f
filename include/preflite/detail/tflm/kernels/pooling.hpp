// Pooling.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_

#include "window.hpp"

namespace preflite {
namespace detail {
namespace tflm {

template <class Kernel>
constexpr Window window_of_pool(const Kernel& kernel) {
  return {kernel.option(PREFLITE_OPTION(Pool2DOptions, padding)),
          {kernel.option(PREFLITE_OPTION(Pool2DOptions, filter_height)),
           kernel.option(PREFLITE_OPTION(Pool2DOptions, stride_h)), 1},
          {kernel.option(PREFLITE_OPTION(Pool2DOptions, filter_width)),
           kernel.option(PREFLITE_OPTION(Pool2DOptions, stride_w)), 1}};
}

// In a larger stored output, some windows may lie wholly outside the image.
enum class EmptyWindow : uint8_t { kEndsTheLoop, kIsPassedOver };

template <class Kernel>
constexpr void pools(Kernel& kernel, Stored use, EmptyWindow empty = EmptyWindow::kEndsTheLoop) {
  const Window window = window_of_pool(kernel);
  // A kernel that works its output's size out makes it 0 for any unsound option.
  const Effect astray = use == Stored::kRewritten
                            ? kWrongNumbers
                            : effect_of_options(kernel, window, input(0), output(0));
  slides(kernel, astray, PREFLITE_OPTION(Pool2DOptions, padding),
         PREFLITE_OPTION(Pool2DOptions, stride_h), PREFLITE_OPTION(Pool2DOptions, stride_w));
  kernel.needs_option(PREFLITE_OPTION(Pool2DOptions, filter_height), at_least(1), astray);
  kernel.needs_option(PREFLITE_OPTION(Pool2DOptions, filter_width), at_least(1), astray);
  // PaddingValues, in types.h, keeps half the filter in an int16_t.
  if (window.is_padded()) {
    kernel.needs_option(PREFLITE_OPTION(Pool2DOptions, filter_height), {1, int32_t{1} << 16},
                        kWrongNumbers);
    kernel.needs_option(PREFLITE_OPTION(Pool2DOptions, filter_width), {1, int32_t{1} << 16},
                        kWrongNumbers);
  }
  makes_slid_image(kernel, window, kernel.size(input(0), 3), use,
                   empty == EmptyWindow::kIsPassedOver);
  if (use == Stored::kImage) passes_over_surplus(kernel, window);
  kernel.needs_option(PREFLITE_OPTION(Pool2DOptions, fused_activation_function),
                      {kNoActivation, kRelu6}, kDoubtful);
}

// pooling.cc, pooling_common.cc, pooling.h
template <class Kernel>
constexpr void pools_any_numbers(Kernel& kernel, EmptyWindow empty) {
  kernel.reads_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  pools(kernel, Stored::kImage, empty);
  kernel.needs_quantization_of(output(0), input(0), 1e-6);
  // Only an activation's bounds need the scale.
  if (Range(kRelu, kRelu6)
          .has(kernel.option(PREFLITE_OPTION(Pool2DOptions, fused_activation_function))))
    kernel.needs_scale(output(0));
}

PREFLITE_KERNEL(kAveragePool2D, AddAveragePool2D) {
  pools_any_numbers(kernel, EmptyWindow::kEndsTheLoop);
}
PREFLITE_MEMORY(kAveragePool2D, Options(40), State(32)) { memory.opens(input(0), output(0)); }

PREFLITE_KERNEL(kMaxPool2D, AddMaxPool2D) { pools_any_numbers(kernel, EmptyWindow::kIsPassedOver); }
PREFLITE_MEMORY(kMaxPool2D, Options(40), State(32)) { memory.opens(input(0), output(0)); }

PREFLITE_KERNEL(kL2Pool2D, AddL2Pool2D) {  // l2_pool_2d.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32);
  kernel.needs_rank(output(0), 4);
  pools(kernel, Stored::kRewritten);
}
PREFLITE_MEMORY(kL2Pool2D, Options(40), State()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_POOLING_HPP_
