/// @file
/// A model's scales and zero points, and what is wrong with them.
#ifndef PREFLITE_HOST_QUANT_HPP_
#define PREFLITE_HOST_QUANT_HPP_

#include <cmath>
#include <string>
#include <vector>

#include "finding.hpp"

namespace preflite {
namespace host {

/// One scale of one tensor. It points into its Graph.
struct QuantRow {
  const TensorInfo* tensor = nullptr;  ///< The tensor.
  const Node* layer = nullptr;    ///< The node that writes it, or else first reads it; or null.
  std::optional<size_t> channel;  ///< The channel, for a per-channel tensor.
  float scale = 0;                ///< The scale.
  int64_t zero_point = 0;         ///< The zero point.
};

/// The zero point that goes with scale number `channel`. One stands for all; none means 0.
inline int64_t zero_point_at(Quantization quantization, size_t channel) {
  const Vector<int64_t> points = quantization.zero_points();
  return points.empty() ? 0 : points[channel < points.size() ? channel : 0];
}

/// The node that a tensor belongs to: the one that writes it, or else first reads it; or null.
inline const Node* layer_of(const Graph& graph PREFLITE_BORROWED, const TensorInfo& tensor) {
  const int64_t at = tensor.producer >= 0 ? tensor.producer : tensor.consumer;
  return at < 0 ? nullptr : &graph.subgraphs()[tensor.subgraph].nodes[static_cast<size_t>(at)];
}

/// Every scale, in the order of the tensors. Blockwise scales are tensors of their own.
inline std::vector<QuantRow> quant_rows(const Graph& graph PREFLITE_BORROWED) {
  std::vector<QuantRow> rows;
  for (const TensorInfo* tensor : graph.tensors()) {
    const Quantization quantization = tensor->view.quantization();
    const Vector<float> scales = quantization.scales();
    for (size_t i = 0; i < scales.size(); ++i) {
      rows.push_back({tensor, layer_of(graph, *tensor),
                      scales.size() > 1 ? std::optional(i) : std::nullopt, scales[i],
                      zero_point_at(quantization, i)});
    }
  }
  return rows;
}

/// "none", "per-tensor", "per-channel" or "blockwise".
inline std::string quantization_kind(const TensorInfo& tensor) {
  const Quantization quantization = tensor.view.quantization();
  if (quantization.scales().empty()) return quantization ? "blockwise" : "none";
  return quantization.is_per_channel() ? "per-channel" : "per-tensor";
}

/// How far `value` is from `reference`, as a share of the smaller; infinite if they cannot compare.
/// Not for new use.
inline double relative_difference(double value, double reference) {
  if (value == reference || (std::isnan(value) && std::isnan(reference))) return 0;
  const double share = std::abs(value - reference) / std::min(std::abs(value), std::abs(reference));
  return std::isnan(share) ? HUGE_VAL : share;
}

/// A `bad-scale` warning for each tensor with a scale that is zero, negative or not finite, and
/// `bad-zero-point` for one outside its type.
inline Findings check_quantization(const Graph& graph);

}  // namespace host
}  // namespace preflite

#include "detail/weights/quant_check.hpp"

#endif  // PREFLITE_HOST_QUANT_HPP_
