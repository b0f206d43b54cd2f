// From a tensor's stored bytes to its values.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_DECODING_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_DECODING_HPP_

#include <algorithm>
#include <cmath>
#include <memory>

#include "../../weights.hpp"
#include "densify.hpp"

namespace preflite {
namespace host {

inline Weights::Weights(const Graph& graph, const TensorInfo& tensor, bool dequantize)
    : tensor_(tensor),
      quantization_(dequantize ? tensor.view.quantization() : Quantization()),
      bits_(bits_of(tensor.type)),
      is_unsigned_(detail::is_unsigned_integer(tensor.type) || tensor.type == TensorType::kBool),
      is_float_(detail::is_float(tensor.type)),
      as_float_(dequantize && (quantization_ || (is_float_ && bits_ < 32))) {
  require(tensor.view.external_buffer() == 0, "keeps its data in another file");
  require(!tensor.data.empty() || tensor.elements == 0 || tensor.view.sparsity(),
          "is not a constant: it has no data");
  require(bits_ != 0, "holds " + type_name(tensor.type) + ", not numbers");
  const uint64_t stored = uint64_t{tensor.data.size()} * 8 / bits_;
  if (tensor.view.sparsity()) {
    densify(stored);
  } else {
    require(stored >= tensor.elements,
            detail::cat("has ", stored, " values, too few for its shape"));
  }
  if (quantization_) find_scales(graph);
}

inline double Weights::operator[](uint64_t index) const {
  const double stored = number(index);
  if (!quantization_) return stored;
  if (block_scales_) {
    const uint64_t block = index / channel_stride_;
    return static_cast<float>((*block_scales_)[block] *
                              (stored - (block_zero_points_ ? (*block_zero_points_)[block] : 0)));
  }
  const auto channel = static_cast<size_t>(index / channel_stride_ % quantization_.scales().size());
  return static_cast<float>(quantization_.scales()[channel] *
                            (stored - static_cast<double>(zero_point_at(quantization_, channel))));
}

inline WeightStats Weights::stats() const {
  require(!detail::is_complex(tensor_.type), "is complex; write it as .npy");
  if (size() == 0) return {};
  WeightStats stats{size(), HUGE_VAL, -HUGE_VAL};
  for (uint64_t i = 0; i < size(); ++i) {
    const double value = (*this)[i];
    stats = {size(), std::fmin(stats.minimum, value), std::fmax(stats.maximum, value),
             stats.mean + value, stats.zero_share + (value == 0 ? 1 : 0)};
  }
  stats.mean /= static_cast<double>(size());
  stats.zero_share /= static_cast<double>(size());
  return stats;
}

inline void Weights::require(bool holds, const std::string& fault) const {
  if (!holds) throw InputError("\"" + tensor_.label() + "\" " + fault);
}

// Packed values fill a byte from its low bits.
inline uint64_t Weights::raw(Bytes from, uint64_t index) const {
  const uint8_t* at = from.data() + index * bits_ / 8;
  if (bits_ < 8) return uint64_t{*at} >> (index * bits_ % 8) & ((1U << bits_) - 1);
  uint64_t value = 0;
  for (uint32_t byte = std::min(bits_, 64U) / 8; byte-- > 0;) value = value << 8 | at[byte];
  return value;
}

inline double Weights::number(uint64_t index) const {
  using preflite::detail::decode_real;
  const uint64_t value = raw(data(), index);
  switch (tensor_.type) {
    case TensorType::kFloat32:
      return Vector<float>(data())[static_cast<size_t>(index)];
    case TensorType::kComplex64:
      return Vector<float>(data())[static_cast<size_t>(2 * index)];
    case TensorType::kFloat64:
    case TensorType::kComplex128:
      return decode_real<double>(value, 52, 11);
    case TensorType::kFloat16:
      return decode_real<double>(value, 10, 5);
    case TensorType::kBFloat16:
      return decode_real<double>(value, 7, 8);
    case TensorType::kFloat8E5M2:
      return decode_real<double>(value, 2, 5);
    case TensorType::kFloat8E4M3FN:
      // It has no infinities: the top exponent holds numbers, but for one NaN.
      if ((value & 0x78) == 0x78 && (value & 7) != 7)
        return 2 * decode_real<double>(value - 8, 3, 4);
      return decode_real<double>(value, 3, 4);
    default:
      break;
  }
  const uint64_t sign = uint64_t{1} << (bits_ - 1);
  return is_unsigned_ ? static_cast<double>(value)
                      : static_cast<double>(static_cast<int64_t>((value ^ sign) - sign));
}

inline void Weights::densify(uint64_t stored) {
  require(detail::times(tensor_.elements, bits_) / 8 <= kMaxDensifiedBytes,
          "would take more than 1 GiB when dense");
  detail::SparseWalk walk(tensor_);
  dense_.resize(static_cast<size_t>((tensor_.elements * bits_ + 7) / 8));
  walk.run(stored, [&](uint64_t from, uint64_t to) {
    uint8_t* target = &dense_[static_cast<size_t>(to * bits_ / 8)];
    if (bits_ < 8)
      *target = static_cast<uint8_t>(*target | raw(tensor_.data, from) << (to * bits_ % 8));
    std::copy_n(tensor_.data.data() + from * bits_ / 8, bits_ / 8, target);
  });
}

inline void Weights::find_scales(const Graph& graph) {
  if (const BlockwiseQuantization blocks = quantization_.blockwise()) {
    const std::vector<TensorInfo>& tensors = graph.subgraphs()[tensor_.subgraph].tensors;
    require(blocks.block_size() > 0 &&
                tensor_.dimension(-1) % static_cast<uint64_t>(blocks.block_size()) == 0,
            "has blocks that do not divide its rows");
    channel_stride_ = static_cast<uint64_t>(blocks.block_size());
    const auto per_block = [&](int32_t index) {
      const TensorInfo& holder = tensors[static_cast<size_t>(index)];
      require(holder.elements == size() / channel_stride_,
              "does not have one scale for each block");
      return std::make_unique<Weights>(graph, holder, false);
    };
    block_scales_ = per_block(blocks.scales());
    if (blocks.zero_points() != kNoTensor) block_zero_points_ = per_block(blocks.zero_points());
    return;
  }
  require(!quantization_.scales().empty(), "has a kind of quantization that preflite cannot undo");
  if (!quantization_.is_per_channel()) return;
  // Real models give a rank-1 bias the dimension of its filter.
  const int32_t axis = tensor_.shape.size() == 1 ? 0 : quantization_.quantized_dimension();
  require(axis >= 0 && tensor_.dimension(axis) == quantization_.scales().size(),
          "does not have one scale for each channel");
  for (auto inner = static_cast<size_t>(axis) + 1; inner < tensor_.shape.size(); ++inner)
    channel_stride_ = detail::times(channel_stride_, tensor_.dimension(static_cast<int>(inner)));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_DECODING_HPP_
