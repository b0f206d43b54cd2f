/// @file
/// How a tensor's integers stand for real numbers: real = scale * (integer - zero point).
#ifndef PREFLITE_QUANTIZATION_HPP_
#define PREFLITE_QUANTIZATION_HPP_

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
  constexpr int32_t scales() const { return table().number<int32_t>(0); }
  /// The index of the tensor that holds the zero points, or -1 if all are 0.
  constexpr int32_t zero_points() const { return table().number<int32_t>(1); }
  /// How many values share a scale.
  constexpr int32_t block_size() const { return table().number<int32_t>(2); }
};

/// A tensor's quantization. Converters also write an empty one for float tensors.
class Quantization : private detail::View {
 public:
  using View::View;

  /// Whether there are scales, of any kind.
  constexpr explicit operator bool() const { return !scales().empty() || table().field(5) != 0; }
  /// Whether each channel has a scale of its own.
  constexpr bool is_per_channel() const { return scales().size() > 1; }
  /// The lowest values seen in calibration, if recorded.
  constexpr Vector<float> minimums() const { return detail::numbers_in<float>(table(), 0); }
  /// The highest values seen in calibration, if recorded.
  constexpr Vector<float> maximums() const { return detail::numbers_in<float>(table(), 1); }
  /// One scale, or one for each channel.
  constexpr Vector<float> scales() const { return detail::numbers_in<float>(table(), 2); }
  /// The zero points. Nothing makes them as many as the scales.
  constexpr Vector<int64_t> zero_points() const { return detail::numbers_in<int64_t>(table(), 3); }
  /// The dimension that the channels run along. Real models set it beyond the tensor's rank.
  constexpr int32_t quantized_dimension() const { return table().number<int32_t>(6); }
  /// The blockwise scheme, if that is what the tensor uses.
  constexpr BlockwiseQuantization blockwise() const {
    return BlockwiseQuantization(table().member(5, 2));
  }
  /// Any scheme other than plain scales, by field name.
  constexpr Object details() const {
    return detail::union_member(table(), 5, detail::UnionId::kQuantizationDetails);
  }
};

}  // namespace preflite

#endif  // PREFLITE_QUANTIZATION_HPP_
