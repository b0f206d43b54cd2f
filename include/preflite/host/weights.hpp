/// @file
/// A constant tensor's values: one by one, as statistics, or as a NumPy file.
#ifndef PREFLITE_HOST_WEIGHTS_HPP_
#define PREFLITE_HOST_WEIGHTS_HPP_

#include <cmath>
#include <cstring>
#include <memory>
#include <ostream>
#include <string>

#include "detail/weights/densify.hpp"
#include "quant.hpp"

namespace preflite {
namespace host {

/// The tensor that `wanted` names: a name, an index in subgraph 0 ("7" or "#7"), or
/// "subgraph:index". Throws InputError if there is none, or several constants share the name.
inline const TensorInfo& find_tensor(const Graph& graph, std::string_view wanted) {
  Operands named;
  std::vector<std::string_view> constants;
  for (const TensorInfo* tensor : graph.tensors()) {
    if (tensor->name == wanted) named.push_back(tensor);
    if (tensor->is_constant() && !tensor->name.empty()) constants.push_back(tensor->name);
  }
  if (named.size() == 1) return *named[0];
  std::vector<std::string> places;
  for (const TensorInfo* tensor : graph.tensors()) {
    const std::string place = detail::cat(tensor->subgraph, ":", tensor->index);
    if (tensor->name == wanted && places.size() < 8) places.push_back(place);
    if (wanted == place ||
        (tensor->subgraph == 0 && (wanted == place.substr(2) || wanted == "#" + place.substr(2))))
      return *tensor;
  }
  if (!named.empty())
    throw InputError(detail::cat(named.size(), " tensors are called \"", wanted,
                                 "\"; pick one as subgraph:index: ", detail::join(places)));
  throw InputError(detail::cat(
      "no tensor \"", wanted, "\"",
      constants.empty() ? ""
                        : "; the nearest constants are " + detail::nearest(wanted, constants, 3),
      "; indices run below ", graph.main().tensors.size()));
}

/// What a tensor's values come to. NaNs count toward none but the mean.
struct WeightStats {
  uint64_t count = 0;     ///< How many values there are.
  double minimum = 0;     ///< The lowest.
  double maximum = 0;     ///< The highest.
  double mean = 0;        ///< Their mean.
  double zero_share = 0;  ///< The share that is zero, from 0 to 1.
};

/// The values of a constant tensor, dense and in row-major order, however they are stored.
class Weights {
 public:
  /// The most that a sparse tensor may take once it is dense.
  static constexpr uint64_t kMaxDensifiedBytes = uint64_t{1} << 30;

  /// With `dequantize`, values are scale * (stored - zero point). Throws InputError if the tensor
  /// has no data here, is not numeric, or does not fit its shape or its scales.
  Weights(const Graph& graph, const TensorInfo& tensor, bool dequantize)
      : tensor_(tensor),
        quantization_(dequantize ? tensor.view.quantization() : Quantization()),
        bits_(bits_of(tensor.type)),
        is_unsigned_(detail::is_unsigned(tensor.type) || tensor.type == TensorType::kBool),
        is_float_(detail::has(name_of(tensor.type), "FLOAT")),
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

  /// The number of values.
  uint64_t size() const { return tensor_.elements; }

  /// Value number `index`, which must be below size(). For complex types, the real part.
  double operator[](uint64_t index) const {
    const double stored = number(index);
    if (!quantization_) return stored;
    if (block_scales_) {
      const uint64_t block = index / channel_stride_;
      return static_cast<float>((*block_scales_)[block] *
                                (stored - (block_zero_points_ ? (*block_zero_points_)[block] : 0)));
    }
    const auto channel =
        static_cast<size_t>(index / channel_stride_ % quantization_.scales().size());
    return static_cast<float>(
        quantization_.scales()[channel] *
        (stored - static_cast<double>(zero_point_at(quantization_, channel))));
  }

  /// Their statistics. Throws InputError for complex types, which have no order.
  WeightStats stats() const {
    require(!detail::has(name_of(tensor_.type), "COMPLEX"), "is complex; write it as .npy");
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

  /// Writes a `.npy` file. Packed integers widen to a byte; dequantized values, and floats that
  /// NumPy lacks, become float32.
  void write_npy(std::ostream& out) const {
    const bool as_float =
        as_float_ || tensor_.type == TensorType::kBFloat16 || (is_float_ && bits_ == 8);
    const uint32_t width = as_float ? 4 : (bits_ + 7) / 8;
    const char* kind = as_float || is_float_                           ? "f"
                       : tensor_.type == TensorType::kBool             ? "b"
                       : is_unsigned_                                  ? "u"
                       : detail::has(name_of(tensor_.type), "COMPLEX") ? "c"
                                                                       : "i";
    std::string header = detail::cat("{'descr': '", width == 1 ? "|" : "<", kind, width,
                                     "', 'fortran_order': False, 'shape': (");
    require(tensor_.shape.size() <= 32, "has more dimensions than NumPy allows");
    for (size_t axis = 0; axis < tensor_.shape.size(); ++axis)
      header += detail::cat(tensor_.dimension(static_cast<int>(axis)), ", ");
    header += "), }";
    header += std::string(63 - (header.size() + 10) % 64, ' ') + "\n";
    out << "\x93NUMPY\1" << '\0' << static_cast<char>(header.size() & 255)
        << static_cast<char>(header.size() >> 8) << header;
    if (!as_float && bits_ >= 8) {
      out << view_of(data()).substr(0, static_cast<size_t>(size() * width));
      return;
    }
    for (uint64_t i = 0; i < size(); ++i) {
      const auto value = static_cast<float>((*this)[i]);
      uint32_t word = as_float ? 0 : static_cast<uint8_t>(static_cast<int>(value));
      if (as_float) std::memcpy(&word, &value, 4);
      for (uint32_t byte = 0; byte < width; ++byte) out.put(static_cast<char>(word >> (8 * byte)));
    }
  }

 private:
  void require(bool holds, const std::string& fault) const {
    if (!holds) throw InputError("\"" + tensor_.label() + "\" " + fault);
  }

  Bytes data() const { return dense_.empty() ? tensor_.data : Bytes(dense_.data(), dense_.size()); }

  // Packed values fill a byte from its low bits.
  uint64_t raw(Bytes from, uint64_t index) const {
    const uint8_t* at = from.data() + index * bits_ / 8;
    if (bits_ < 8) return uint64_t{*at} >> (index * bits_ % 8) & ((1U << bits_) - 1);
    uint64_t value = 0;
    for (uint32_t byte = std::min(bits_, 64U) / 8; byte-- > 0;) value = value << 8 | at[byte];
    return value;
  }

  double number(uint64_t index) const {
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

  void densify(uint64_t stored) {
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

  void find_scales(const Graph& graph) {
    if (const BlockwiseQuantization blocks = quantization_.blockwise()) {
      const std::vector<TensorInfo>& tensors = graph.subgraphs()[tensor_.subgraph].tensors;
      require(blocks.block_size() > 0 &&
                  tensor_.dimension(-1) % static_cast<uint64_t>(blocks.block_size()) == 0,
              "has blocks that do not divide its rows");
      channel_stride_ = static_cast<uint64_t>(blocks.block_size());
      const auto per_block = [&](int32_t index) {
        auto values = std::make_unique<Weights>(graph, tensors[static_cast<size_t>(index)], false);
        require(values->size() == size() / channel_stride_,
                "does not have one scale for each block");
        return values;
      };
      block_scales_ = per_block(blocks.scales());
      if (blocks.zero_points() != kNoTensor) block_zero_points_ = per_block(blocks.zero_points());
      return;
    }
    require(!quantization_.scales().empty(),
            "has a kind of quantization that preflite cannot undo");
    if (!quantization_.is_per_channel()) return;
    // Real models give a rank-1 bias the dimension of its filter.
    const int32_t axis = tensor_.shape.size() == 1 ? 0 : quantization_.quantized_dimension();
    require(axis >= 0 && tensor_.dimension(axis) == quantization_.scales().size(),
            "does not have one scale for each channel");
    for (auto inner = static_cast<size_t>(axis) + 1; inner < tensor_.shape.size(); ++inner)
      channel_stride_ = detail::times(channel_stride_, tensor_.dimension(static_cast<int>(inner)));
  }

  const TensorInfo& tensor_;
  Quantization quantization_;
  uint32_t bits_;
  bool is_unsigned_;
  bool is_float_;
  bool as_float_;
  std::vector<uint8_t> dense_;
  uint64_t channel_stride_ = 1;
  std::unique_ptr<Weights> block_scales_;
  std::unique_ptr<Weights> block_zero_points_;
};

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_WEIGHTS_HPP_
