/// @file
/// Whether a model's numbers are sound: its weights, its scales, and where it computes in floats.
#ifndef PREFLITE_HOST_HEALTH_HPP_
#define PREFLITE_HOST_HEALTH_HPP_

#include <cstdint>
#include <vector>

#include "finding.hpp"
#include "weights.hpp"

namespace preflite {
namespace host {

/// One trained tensor. It points into its Graph.
struct WeightHealth {
  const TensorInfo* tensor = nullptr;  ///< The tensor, as it is stored.
  const Node* layer = nullptr;         ///< The first layer that uses it.
  bool was_read = false;               ///< If not, an `unchecked` finding says why.
  WeightStats stats{};                 ///< Of its finite values, dequantized.
  uint64_t nan_count = 0;              ///< The values that are NaN.
  uint64_t infinite_count = 0;         ///< Those that are infinite.
  uint64_t channel_count = 0;          ///< The layer's output channels, if these are its filters.
  /// Those whose largest weight is at most 1/100,000 of the layer's.
  uint64_t dead_channel_count = 0;
};

/// What check_health() finds.
struct ModelHealth {
  std::vector<WeightHealth> weights;  ///< Each trained tensor, in the order of the layers.
  Findings findings;                  ///< What is wrong, errors first.
};

/// The `non-finite` and `saturated-bias` findings: values that give wrong numbers on any runtime.
/// Cost: it reads every float constant and every bias, which check_tflm() and check_litert() do
/// not.
inline Findings check_values(const Graph& graph);

/// Those, check_quantization()'s, and what runs but is seldom meant: `dead-layer`, `dead-channels`,
/// `collapsed-scale` and `float-island`. Cost: it decodes every weight once.
inline ModelHealth check_health(const Graph& graph PREFLITE_BORROWED);

/// The layers that read or write floats, but for those that only convert the model's own inputs
/// and outputs.
inline std::vector<const Node*> float_layers(const Graph& graph PREFLITE_BORROWED);

}  // namespace host
}  // namespace preflite

#include "detail/weights/float_layers.hpp"
#include "detail/weights/health_check.hpp"
#include "detail/weights/value_check.hpp"

#endif  // PREFLITE_HOST_HEALTH_HPP_
