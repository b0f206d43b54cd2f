// How a filter slides over an image: ../../kernels/padding.h.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_WINDOW_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_WINDOW_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The schema's Padding.
enum Padding : int32_t { kSame, kValid };

// Along one axis.
struct Slide {
  constexpr bool is_sound() const { return filter > 0 && stride > 0 && dilation > 0; }
  constexpr Int reach() const { return (greater(filter, 1) - 1) * greater(dilation, 1) + 1; }

  constexpr Int output_size(Int image, bool is_padded) const {
    return greater(quotient_rounded_up(is_padded ? image : image - reach() + 1, stride), 0);
  }
  // Before the image.
  constexpr Int padding(Int image, bool is_padded) const {
    return greater((output_size(image, is_padded) - 1) * stride + reach() - image, 0) / 2;
  }
  // How far a transposed convolution spreads an image.
  constexpr Int spread(Int image) const { return (image - 1) * stride + greater(filter, stride); }

  // Whether it takes the same taps from an image that is stored as `stored` places long.
  constexpr bool keeps_to(Int image, Int stored, bool is_padded) const {
    const Int end = (output_size(image, is_padded) - 1) * stride + reach();
    return stored == image || (end <= image && padding(stored, is_padded) == 0);
  }

  // Whether the windows keep within the image, and no stride or dilation that is not positive is
  // ever used.
  constexpr bool is_harmless(Int image, Int outputs) const {
    const bool goes_astray =
        filter < 1 || (stride < 1 && outputs > 1) || (dilation < 1 && filter > 1);
    return !goes_astray && (outputs - 1) * greater(stride, 1) + reach() <= image;
  }

  Int filter;
  Int stride;
  Int dilation;
};

struct Window {
  constexpr bool is_sound() const {
    return down.is_sound() && across.is_sound() && (padding == kSame || padding == kValid);
  }
  constexpr bool is_one_tap() const { return down.filter == 1 && across.filter == 1; }
  constexpr bool is_dilated() const { return down.dilation != 1 || across.dilation != 1; }
  // With any unsound option, TFLM pads nothing, and goes on.
  constexpr bool is_padded() const { return padding == kSame && is_sound(); }

  Int padding;
  Slide down;
  Slide across;
};

// The helpers from here on stay out of line, so that their shapes are not all on the stack at once.

// What an unsound option does, given the stored shapes.
template <class Kernel>
PREFLITE_NOINLINE constexpr Effect effect_of_options(const Kernel& kernel, const Window& window,
                                                     Operand image, Operand result) {
  const bool is_harmless = window.down.is_harmless(kernel.size(image, 1), kernel.size(result, 1)) &&
                           window.across.is_harmless(kernel.size(image, 2), kernel.size(result, 2));
  return is_harmless ? kDoubtful : kWrongNumbers;
}

template <class Kernel>
PREFLITE_NOINLINE constexpr void makes_slid_image(Kernel& kernel, const Window& window, Int depth,
                                                  Stored use, bool fills_corner) {
  Ints made;
  made.push(kernel.size(input(0), 0))
      .push(window.down.output_size(kernel.size(input(0), 1), window.is_padded()))
      .push(window.across.output_size(kernel.size(input(0), 2), window.is_padded()))
      .push(depth);
  kernel.makes(output(0), made, use, fills_corner && window.is_sound());
}

// It may take the same taps from an image that is stored with a larger shape.
template <class Kernel>
PREFLITE_NOINLINE constexpr void passes_over_surplus(Kernel& kernel, const Window& window) {
  const Ints stored = kernel.seen_shape(input(0));
  if (stored[0] == kernel.size(input(0), 0) && stored[3] == kernel.size(input(0), 3) &&
      window.down.keeps_to(kernel.size(input(0), 1), stored[1], window.is_padded()) &&
      window.across.keeps_to(kernel.size(input(0), 2), stored[2], window.is_padded()))
    kernel.ignores_surplus(0, Reads::kByStoredSizes);
}

// The options that every windowed op has.
template <class Kernel>
constexpr void slides(Kernel& kernel, Effect effect, OptionKey padding, OptionKey stride_down,
                      OptionKey stride_across) {
  kernel.needs_rank(kernel.data(), 4);
  for (int32_t axis = 1; axis < 3; ++axis)
    kernel.needs_size(kernel.weights(), axis, at_least(1), kWrongNumbers);
  kernel.needs_option(stride_down, at_least(1), effect);
  kernel.needs_option(stride_across, at_least(1), effect);
  kernel.needs_option(padding, {kSame, kValid}, effect);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_WINDOW_HPP_
