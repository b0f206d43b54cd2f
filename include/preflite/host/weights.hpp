/// @file
/// A constant tensor's values: one by one, as statistics, or as a NumPy file.
#ifndef PREFLITE_HOST_WEIGHTS_HPP_
#define PREFLITE_HOST_WEIGHTS_HPP_

#include <cmath>
#include <cstring>
#include <memory>
#include <ostream>
#include <string>

#include "quant.hpp"

namespace preflite {
namespace host {

/// The tensor that `wanted` names: a name, an index in subgraph 0 ("7" or "#7"), or
/// "subgraph:index". Throws InputError if there is none, or several constants share the name.
inline const TensorInfo& find_tensor(const Graph& graph PREFLITE_BORROWED, std::string_view wanted);

/// What a tensor's values come to. NaNs count toward none but the mean.
struct WeightStats {
  uint64_t count = 0;     ///< How many values there are.
  double minimum = 0;     ///< The lowest.
  double maximum = 0;     ///< The highest.
  double mean = 0;        ///< Their mean.
  double zero_share = 0;  ///< The share that is zero, from 0 to 1.
};

/// The values of a constant tensor, dense and in row-major order, however they are stored. It
/// points into its Graph.
class Weights {
 public:
  /// The most that a sparse tensor may take once it is dense.
  static constexpr uint64_t kMaxDensifiedBytes = uint64_t{1} << 30;

  /// With `dequantize`, values are scale * (stored - zero point). Throws InputError if the tensor
  /// has no data here, is not numeric, or does not fit its shape or its scales.
  inline Weights(const Graph& graph PREFLITE_BORROWED, const TensorInfo& tensor PREFLITE_BORROWED,
                 bool dequantize);

  /// The number of values.
  uint64_t size() const { return tensor_.elements; }

  /// Value number `index`, which must be below size(). For complex types, the real part.
  inline double operator[](uint64_t index) const;

  /// Their statistics. Throws InputError for complex types, which have no order.
  inline WeightStats stats() const;

  /// Writes a `.npy` file. Packed integers widen to a byte; dequantized values, and floats that
  /// NumPy lacks, become float32.
  inline void write_npy(std::ostream& out) const;

 private:
  inline void require(bool holds, const std::string& fault) const;

  Bytes data() const { return dense_.empty() ? tensor_.data : Bytes(dense_.data(), dense_.size()); }

  inline uint64_t raw(Bytes from, uint64_t index) const;

  inline double number(uint64_t index) const;

  inline void densify(uint64_t stored);

  inline void find_scales(const Graph& graph);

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

#include "detail/weights/decoding.hpp"
#include "detail/weights/find_tensor.hpp"
#include "detail/weights/npy.hpp"

#endif  // PREFLITE_HOST_WEIGHTS_HPP_
