// The scratch of ESP-NN's convolutions on the chips that have vector instructions: the
// get_scratch_size functions of its src/convolution/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_SCRATCH_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_SCRATCH_HPP_

#include "library.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The releases in which any of these changed. The first stands for 1.1.0 and 1.1.1 too.
constexpr LibraryVersion kEspNn112 = {{1, 1, 2}};
constexpr LibraryVersion kEspNn120 = {{1, 2, 0}};
constexpr LibraryVersion kEspNn121 = {{1, 2, 1}};
constexpr LibraryVersion kEspNn123 = {{1, 2, 3}};

constexpr bool is_before(LibraryVersion version, LibraryVersion other) {
  for (int at = 0; at < 3; ++at) {
    if (version.parts[at] != other.parts[at]) return version.parts[at] < other.parts[at];
  }
  return false;
}

constexpr Int low_half(Int number) { return number.value & 0xffff; }

// A layer as those functions see it: each number in 16 bits, and no dilation.
struct EspLayer {
  struct Axis {
    constexpr Axis(Int image_size, Int result_size, const Slide& slide, bool is_padded)
        : image(low_half(image_size)),
          result(low_half(result_size)),
          filter(low_half(slide.filter)),
          stride(low_half(slide.stride)),
          padding(low_half(slide.padding(image_size, is_padded))) {}

    constexpr Int padded() const { return image + 2 * padding; }
    // What it expects to pad at the far end, which is a stride more than the windows need.
    constexpr Int overhang() const { return greater(result * stride + filter - 1 - image, 0); }

    Int image;
    Int result;
    Int filter;
    Int stride;
    Int padding;
  };

  template <class Memory>
  constexpr EspLayer(const Memory& memory, const Window& window)
      : down(memory.size(input(0), 1), memory.size(output(0), 1), window.down, window.is_padded()),
        across(memory.size(input(0), 2), memory.size(output(0), 2), window.across,
               window.is_padded()),
        depth(low_half(memory.size(input(0), 3))),
        filters(low_half(memory.size(output(0), 3))),
        version(memory.target().version) {}

  constexpr bool is_padded() const { return down.padding != 0 || across.padding != 0; }
  constexpr bool overhangs() const { return down.overhang() != 0 || across.overhang() != 0; }
  constexpr bool is_pointwise() const {
    return taps() == 1 && down.stride == 1 && across.stride == 1;
  }
  constexpr Int taps() const { return down.filter * across.filter; }
  constexpr Int places() const { return down.image * across.image; }
  constexpr Int results() const { return down.result * across.result; }
  constexpr Int window_bytes() const { return taps() * depth; }
  constexpr Int window_row_bytes() const { return across.filter * depth; }
  constexpr Int padded_image_bytes() const { return volume(down.padded(), across.padded(), depth); }
  // The weights of a convolution, with each tap's channels filling whole vectors.
  constexpr Int aligned_weight_bytes() const {
    return volume(taps(), rounded_up(depth, 16), filters);
  }
  constexpr Int filter_sum_bytes() const { return filters * kIntBytes; }

  Axis down;
  Axis across;
  Int depth;
  Int filters;
  LibraryVersion version;
};

// Each convolution adds room to align its buffers.
constexpr int32_t kEspSpareBytes = 32;

// The weights and, if need be, the image in multiples of 8 channels; and 8 places transposed.
constexpr Int esp_pointwise_bytes(const EspLayer& layer) {
  const Int depth = rounded_up(layer.depth, 8);
  return depth * layer.filters + (depth != layer.depth ? layer.places() * depth : 0) +
         (layer.places() >= 8 ? 8 * depth * kInt16Bytes : 0);
}

// Both chips' until 1.2.1 and 1.2.3.
constexpr Int first_convolution_bytes(const EspLayer& layer) {
  if (layer.is_pointwise()) return esp_pointwise_bytes(layer);
  return (layer.is_padded() ? layer.padded_image_bytes() : 0) + layer.aligned_weight_bytes() +
         layer.filter_sum_bytes();
}

// esp_nn_conv_esp32s3.c
constexpr Int s3_convolution_bytes(const EspLayer& layer) {
  const Int spare = (is_before(layer.version, kEspNn123) ? 1 : 2) * kEspSpareBytes;
  if (layer.is_pointwise() || is_before(layer.version, kEspNn121))
    return first_convolution_bytes(layer) + spare;
  // A window whose rows are shorter than a vector is unrolled, and so is each filter.
  if (layer.window_row_bytes() < 16 && layer.window_bytes() >= 16)
    return layer.filter_sum_bytes() +
           volume(layer.filters + 1, rounded_up(layer.window_bytes(), 16)) + 32 + spare;
  const Int aligned_rows =
      volume(rounded_up(layer.window_row_bytes(), 16), layer.down.filter, layer.filters);
  const Int extended_image = volume(layer.down.image + layer.down.overhang(),
                                    layer.across.image + layer.across.overhang(), layer.depth);
  return first_convolution_bytes(layer) + aligned_rows + (layer.overhangs() ? extended_image : 0) +
         spare;
}

// esp_nn_conv_esp32p4.c, for a window of under 16 bytes. It gives each tap a whole vector, and
// works through a padded image that outgrows the cache in strips.
constexpr Int p4_small_window_bytes(const EspLayer& layer) {
  constexpr int32_t kCacheBytes = 32768;
  const Int weights = layer.aligned_weight_bytes();
  if (!layer.is_padded()) return weights + layer.places() * 16;
  if (layer.padded_image_bytes() + layer.filter_sum_bytes() <= kCacheBytes)
    return weights + layer.padded_image_bytes();
  const Int row = layer.across.padded() * 16;
  const Int room = kCacheBytes - layer.filter_sum_bytes() - weights - layer.down.filter * row;
  const Int more_results = clamped(room / (layer.down.stride * row), 0, layer.down.result - 1);
  return weights +
         (more_results * layer.down.stride + layer.down.filter + 2 * layer.down.padding) * row;
}

constexpr Int p4_convolution_bytes(const EspLayer& layer) {
  if (is_before(layer.version, kEspNn123)) return first_convolution_bytes(layer) + kEspSpareBytes;
  const Int always = layer.filter_sum_bytes() + kEspSpareBytes;
  // A vector for each filter, and two for the image.
  if (layer.is_pointwise() && layer.depth < 16) return always + (layer.filters + 2) * 16;
  if (layer.is_pointwise() || (!layer.is_padded() && layer.window_row_bytes() >= 16))
    return first_convolution_bytes(layer) + kEspSpareBytes;
  return always +
         (layer.window_bytes() >= 16 ? layer.window_bytes() : p4_small_window_bytes(layer));
}

// esp_nn_depthwise_conv_s8_esp32s3.c. Its general kernels widen the weights and so many rows.
constexpr Int s3_widened_bytes(const EspLayer& layer, Int rows) {
  return kInt16Bytes *
         (volume(layer.taps(), layer.filters) + volume(rows, layer.across.image, layer.depth));
}

// For a filter of 3x3 on whole vectors of channels: the weights, and a padded copy of the image.
constexpr Int s3_padded_3x3_bytes(const EspLayer& layer) {
  constexpr int32_t kLargestCopy = 40 * int32_t{1024};
  const EspLayer::Axis& down = layer.down;
  const EspLayer::Axis& across = layer.across;
  const Int rows = layer.is_padded() ? down.padded() : down.image + down.overhang();
  const Int columns = layer.is_padded() ? across.padded() : across.image + across.overhang();
  const Int whole = layer.is_padded() || layer.overhangs() ? volume(rows, columns, layer.depth) : 0;
  const bool is_in_strips = whole > kLargestCopy && !is_before(layer.version, kEspNn121);
  return 9 * layer.depth + (is_in_strips ? 3 * columns * layer.depth : whole) + 16;
}

// From 1.2.1 on it has more kernels for a multiplier of 1 and over three channels.
constexpr Int s3_single_filter_bytes(const EspLayer& layer, bool is_3x3) {
  constexpr int32_t kLargestWidened = 48 * int32_t{1024};
  if (layer.depth % 8 != 0) {
    // Widened weights and image, the results, and a bias, a shift and a multiplier for each
    // channel.
    const Int depth = rounded_up(layer.depth, 8);
    const Int tensors = depth * (kInt16Bytes * (layer.taps() + layer.places()) + layer.results());
    return rounded_up(tensors, 16) + 3 * kIntBytes * depth + 16;
  }
  if (is_3x3 && layer.depth > 8) {
    const Int image = volume(layer.down.padded() + layer.down.overhang(),
                             layer.across.padded() + layer.across.overhang());
    return volume(9 + image + layer.results(), rounded_up(layer.depth, 16)) + 64;
  }
  const Int whole = s3_widened_bytes(layer, layer.down.image);
  return (is_3x3 || whole <= kLargestWidened ? whole : s3_widened_bytes(layer, layer.down.filter)) +
         kEspSpareBytes;
}

constexpr Int s3_depthwise_bytes(const EspLayer& layer) {
  const Int multiplier = layer.filters / layer.depth;
  const bool is_3x3 = layer.down.filter == 3 && layer.across.filter == 3;
  if (multiplier == 1 && is_3x3 && layer.depth % 16 == 0) return s3_padded_3x3_bytes(layer);
  if (multiplier == 1 && layer.depth > 3 && !is_before(layer.version, kEspNn121))
    return s3_single_filter_bytes(layer, is_3x3);
  const bool widens = multiplier % 4 == 0 || (multiplier == 1 && is_3x3 && layer.depth % 8 == 0);
  if (!widens) return kEspSpareBytes;
  return s3_widened_bytes(layer, layer.down.image) +
         (is_before(layer.version, kEspNn120) ? 16 : kEspSpareBytes);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_ESP_NN_SCRATCH_HPP_
