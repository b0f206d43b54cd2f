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

  // Whether a stride or a dilation that is not positive is ever used.
  constexpr bool goes_astray(Int outputs) const {
    return filter < 1 || (stride < 1 && outputs > 1) || (dilation < 1 && filter > 1);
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

  constexpr Ints output_shape(const Ints& image, Int depth) const {
    return ints(image[0], down.output_size(image[1], is_padded()),
                across.output_size(image[2], is_padded()), depth);
  }

  // Whether it takes the same taps from an image that is stored with a larger shape.
  constexpr bool keeps_to(const Ints& image, const Ints& stored) const {
    return stored[0] == image[0] && stored[3] == image[3] &&
           down.keeps_to(image[1], stored[1], is_padded()) &&
           across.keeps_to(image[2], stored[2], is_padded());
  }

  // What an unsound option does, given the stored shapes.
  constexpr Effect effect_of_options(const Ints& image, const Ints& result) const {
    const bool has_room = (result[1] - 1) * greater(down.stride, 1) + down.reach() <= image[1] &&
                          (result[2] - 1) * greater(across.stride, 1) + across.reach() <= image[2];
    const bool is_astray = down.goes_astray(result[1]) || across.goes_astray(result[2]);
    return has_room && !is_astray ? kDoubtful : kWrongNumbers;
  }

  Int padding;
  Slide down;
  Slide across;
};

// The options that every windowed op has. The kernel slides over `image`, once for each place of
// `result`.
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
