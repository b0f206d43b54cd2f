/// @file
/// How a tensor's integers stand for real numbers: real = scale * (integer - zero point).
#ifndef PREFLITE_QUANTIZATION_HPP_
#define PREFLITE_QUANTIZATION_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "reflection.hpp"
#include "vector.hpp"

namespace preflite {

/// Scales for blocks of values, kept in other tensors of the same subgraph.
class BlockwiseQuantization : private detail::View {
 public:
  using View::View;

  /// Whether the tensor is quantized in this way.
  constexpr explicit operator bool() const { return table().present(); }
  /// The index of the tensor that holds the scales.
  constexpr int32_t scales() const {
    return detail::value_in(table(), PREFLITE_KEY(BlockwiseQuantization, scales));
  }
  /// The index of the tensor that holds the zero points, or -1 if all are 0.
  constexpr int32_t zero_points() const {
    return detail::value_in(table(), PREFLITE_KEY(BlockwiseQuantization, zero_points));
  }
  /// How many values share a scale.
  constexpr int32_t block_size() const {
    return detail::value_in(table(), PREFLITE_KEY(BlockwiseQuantization, block_size));
  }
};

/// A tensor's quantization. Converters also write an empty one for float tensors.
class Quantization : private detail::View {
 public:
  using View::View;

  /// Whether there are scales, of any kind.
  constexpr explicit operator bool() const {
    return !scales().empty() ||
           table().field(detail::slot_of(PREFLITE_KEY(QuantizationParameters, details))) != 0;
  }
  /// Whether each channel has a scale of its own.
  constexpr bool is_per_channel() const { return scales().size() > 1; }
  /// The lowest values seen in calibration, if recorded.
  constexpr Vector<float> minimums() const {
    return detail::value_in(table(), PREFLITE_KEY(QuantizationParameters, min));
  }
  /// The highest values seen in calibration, if recorded.
  constexpr Vector<float> maximums() const {
    return detail::value_in(table(), PREFLITE_KEY(QuantizationParameters, max));
  }
  /// One scale, or one for each channel.
  constexpr Vector<float> scales() const {
    return detail::value_in(table(), PREFLITE_KEY(QuantizationParameters, scale));
  }
  /// The zero points. Nothing makes them as many as the scales.
  constexpr Vector<int64_t> zero_points() const {
    return detail::value_in(table(), PREFLITE_KEY(QuantizationParameters, zero_point));
  }
  /// The dimension that the channels run along. Real models set it beyond the tensor's rank.
  constexpr int32_t quantized_dimension() const {
    return detail::value_in(table(), PREFLITE_KEY(QuantizationParameters, quantized_dimension));
  }
  /// The blockwise scheme, if that is what the tensor uses.
  constexpr BlockwiseQuantization blockwise() const {
    return BlockwiseQuantization(detail::member_with(table(),
                                                     PREFLITE_KEY(QuantizationParameters, details),
                                                     PREFLITE_KEY(BlockwiseQuantization, scales)));
  }
  /// Any scheme other than plain scales, by field name.
  constexpr Object details() const {
    return detail::union_member(table(), PREFLITE_KEY(QuantizationParameters, details));
  }
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_QUANTIZATION_HPP_
