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

/// One scale of one tensor.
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
inline const Node* layer_of(const Graph& graph, const TensorInfo& tensor) {
  const int64_t at = tensor.producer >= 0 ? tensor.producer : tensor.consumer;
  return at < 0 ? nullptr : &graph.subgraphs()[tensor.subgraph].nodes[static_cast<size_t>(at)];
}

/// Every scale, in the order of the tensors. Blockwise scales are tensors of their own.
inline std::vector<QuantRow> quant_rows(const Graph& graph) {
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
inline double relative_difference(double value, double reference) {
  if (value == reference || (std::isnan(value) && std::isnan(reference))) return 0;
  const double share = std::abs(value - reference) / std::min(std::abs(value), std::abs(reference));
  return std::isnan(share) ? HUGE_VAL : share;
}

namespace detail {

inline bool is_unsigned(TensorType type) { return starts_with(name_of(type), "UINT"); }

inline bool fits_type(int64_t value, TensorType type) {
  const uint32_t bits = bits_of(type);
  if (!has(name_of(type), "INT") || bits == 64) return !is_unsigned(type) || value >= 0;
  const int64_t lowest = is_unsigned(type) ? 0 : -(int64_t{1} << (bits - 1));
  return value >= lowest && value < lowest + (int64_t{1} << bits);
}

// "0.05%" or "a factor of 10".
inline std::string difference_text(double share) {
  if (!std::isfinite(share) || share > 1e15) return "any factor";
  const double shown = share >= 1 ? share + 1 : 100 * share;
  char digits[32];
  const std::string text(
      digits,
      std::to_chars(digits, digits + sizeof digits, shown, std::chars_format::general, 3).ptr);
  return share >= 1 ? "a factor of " + text : text + "%";
}

}  // namespace detail

/// A `bad-scale` warning for each tensor with a scale that is zero, negative or not finite, and
/// `bad-zero-point` for one outside its type.
inline Findings check_quantization(const Graph& graph) {
  using detail::cat;
  detail::Report report(graph.name());
  const TensorInfo* last[2] = {};
  for (const QuantRow& row : quant_rows(graph)) {
    const auto warn = [&](const TensorInfo*& warned, const char* code, const std::string& fault) {
      if (std::exchange(warned, row.tensor) == row.tensor) return;
      Finding& finding = report.add(
          Severity::kWarning, code, row.layer != nullptr ? row.layer->op : "",
          cat("\"", row.tensor->label(), "\"", row.channel ? cat(" channel ", *row.channel) : "",
              " has the ", fault),
          "check that the calibration data is finite and reaches this layer, and convert again");
      if (row.layer != nullptr) finding.at(*row.layer);
    };
    if (!std::isfinite(row.scale) || row.scale <= 0)
      warn(last[0], "bad-scale", cat("scale ", row.scale));
    if (!detail::fits_type(row.zero_point, row.tensor->type)) {
      warn(last[1], "bad-zero-point",
           cat("zero point ", row.zero_point, ", outside ", type_name(row.tensor->type)));
    }
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_QUANT_HPP_
