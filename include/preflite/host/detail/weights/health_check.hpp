// Goes through all the weights and scales of a model once.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_HEALTH_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_HEALTH_CHECK_HPP_

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "../../health.hpp"
#include "float_layers.hpp"
#include "value_check.hpp"

namespace preflite {
namespace host {

namespace detail {

// The axis of a layer's weights along which its output channels lie; nothing if there is no one.
inline std::optional<int> channel_axis_of(const Node& layer) {
  const Arithmetic arithmetic = roles_of(layer.code).arithmetic;
  if (arithmetic == Arithmetic::kFilterPerOutput || layer.code == Op::kTransposeConv) return 0;
  if (arithmetic == Arithmetic::kLastAxisFilterPerOutput) return -1;
  return std::nullopt;
}

class HealthCheck {
 public:
  explicit HealthCheck(const Graph& graph)
      : graph_(graph),
        tables_(lookup_tables(graph)),
        report_(graph.name()),
        // Packed values take two bits, and sparse ones less.
        values_left_(plus(times(graph.model().bytes().size(), 16), uint64_t{1} << 22)) {}

  // All but the table and what only it shows. It is far cheaper.
  Findings of_scales_and_types() {
    for (const TensorInfo* tensor : graph_.tensors()) judge_range(*tensor);
    find_islands();
    Findings findings = check_values(graph_);
    extend(findings, check_quantization(graph_));
    extend(findings, report_.take());
    sort_findings(findings);
    return findings;
  }

  ModelHealth run() {
    ModelHealth health;
    std::set<const TensorInfo*> seen;
    for_each_constant(graph_, [&](const Node& layer, const TensorInfo& tensor) {
      if (is_parameter(layer, &tensor) && bits_of(tensor.type) != 0 && !is_complex(tensor.type) &&
          seen.insert(&tensor).second)
        health.weights.push_back(judge_weights(layer, tensor));
    });
    health.findings = of_scales_and_types();
    return health;
  }

 private:
  static constexpr double kDeadShare = 1e-5;
  // The converter widens a range that has none to 1e-6 on either side, in weights too.
  static constexpr double kCollapsedSpan = 2.1e-6;

  WeightHealth judge_weights(const Node& layer, const TensorInfo& tensor) {
    WeightHealth row{&tensor, &layer};
    const bool are_filters = &tensor == stored_form(graph_, layer.weights());
    std::vector<double> largest;
    try {
      largest = read_values(row, are_filters ? channel_axis_of(layer) : std::nullopt);
    } catch (const InputError& cause) {
      report_.add(catalogue::kWeightsUnread, "", {{"cause", cause.what()}}).at(layer);
      return row;
    }
    if (!are_filters || row.stats.count == 0 || row.stats.count != tensor.elements) return row;
    const double overall = std::max(-row.stats.minimum, row.stats.maximum);
    const bool is_dead = overall <= (tensor.view.quantization() ? kCollapsedSpan / 2 : 0);
    row.channel_count = largest.size();
    for (const double value : largest) {
      if (is_dead || value <= kDeadShare * overall) ++row.dead_channel_count;
    }
    if (is_dead) {
      report_.add(catalogue::kDeadLayer, layer.op).at(layer);
    } else if (row.dead_channel_count != 0) {
      const bool are_most = 2 * row.dead_channel_count > row.channel_count;
      report_
          .add(are_most ? catalogue::kMostChannelsDead : catalogue::kDeadChannels, layer.op,
               {{"dead", row.dead_channel_count}, {"count", row.channel_count}})
          .at(layer);
    }
    return row;
  }

  // Returns the largest magnitude in each channel, if there is an axis. Throws InputError.
  std::vector<double> read_values(WeightHealth& row, std::optional<int> axis) {
    const TensorInfo& tensor = *row.tensor;
    if (tables_.of_tensor.count(&tensor) != 0)
      throw InputError(fill(catalogue::kIsCompressed, {{"tensor", tensor.label()}}));
    // Data that is too short for its shape costs nothing, since it is refused.
    const bool is_sparse = static_cast<bool>(tensor.view.sparsity());
    const uint64_t cost = is_sparse
                              ? tensor.elements
                              : std::min<uint64_t>(tensor.elements, times(tensor.data.size(), 4));
    if (cost > values_left_) throw InputError(cat(catalogue::kTooManyValues));
    values_left_ -= cost;
    const Weights weights(graph_, tensor, true);
    row.was_read = true;
    if (weights.size() == 0) return {};
    std::vector<double> largest(static_cast<size_t>(axis ? tensor.dimension(*axis) : 1));
    const uint64_t stride = axis == 0 ? weights.size() / largest.size() : 1;
    WeightStats stats{0, HUGE_VAL, -HUGE_VAL};
    for (uint64_t i = 0; i < weights.size(); ++i) {
      const double value = weights[i];
      if (!std::isfinite(value)) {
        ++(std::isnan(value) ? row.nan_count : row.infinite_count);
        continue;
      }
      stats = {stats.count + 1, std::min(stats.minimum, value), std::max(stats.maximum, value),
               stats.mean + value, stats.zero_share + (value == 0 ? 1 : 0)};
      double& of_channel = largest[static_cast<size_t>(i / stride % largest.size())];
      of_channel = std::max(of_channel, std::abs(value));
    }
    if (stats.count != 0) {
      stats.mean /= static_cast<double>(stats.count);
      stats.zero_share /= static_cast<double>(stats.count);
      row.stats = stats;
    }
    return axis ? largest : std::vector<double>();
  }

  // The width of the range that an activation's integers stand for; 0 if it is not quantized.
  static double span_of(const TensorInfo& tensor) {
    const Vector<float> scales = tensor.view.quantization().scales();
    if (tensor.is_constant() || scales.size() != 1 || !is_integer(tensor.type)) return 0;
    return scales[0] * (std::ldexp(1.0, static_cast<int>(bits_of(tensor.type))) - 1);
  }

  static bool is_collapsed(const TensorInfo* tensor) {
    return tensor != nullptr && span_of(*tensor) > 0 && span_of(*tensor) <= kCollapsedSpan;
  }

  void judge_range(const TensorInfo& tensor) {
    const Node* layer = layer_of(graph_, tensor);
    if (layer == nullptr || !is_collapsed(&tensor)) return;
    if (tensor.producer >= 0 && layer->weights() != nullptr && !is_collapsed(layer->data_input()))
      report_.add(catalogue::kNeverVaried, layer->op).at(*layer);
    report_
        .add(catalogue::kCollapsedScale, layer->op,
             {{"subject", cat(layer->op, tensor.producer >= 0 ? "'s output" : "'s input")},
              {"scale", tensor.view.quantization().scales()[0]},
              {"span", rounded(span_of(tensor))}})
        .at(*layer);
  }

  // A model of integers has a layer that works on quantized data. Weights alone do not make one.
  void find_islands() {
    const auto is_integer_layer = [](const Node* node) {
      const TensorInfo* output = node->output(0);
      return !only_converts(*node) && output != nullptr && is_integer(output->type) &&
             output->view.quantization();
    };
    if (std::none_of(graph_.nodes().begin(), graph_.nodes().end(), is_integer_layer)) return;
    for (const Node* node : float_layers(graph_)) {
      // A custom op, such as the detection post-processing, has no other form to be converted to.
      if (!only_converts(*node) && (!is_custom(node->op) || is_flex(node->op)))
        report_.add(catalogue::kFloatIsland, node->op).at(*node);
    }
  }

  const Graph& graph_;
  LookupTables tables_;
  Report report_;
  uint64_t values_left_;
};

}  // namespace detail

inline ModelHealth check_health(const Graph& graph) { return detail::HealthCheck(graph).run(); }

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_HEALTH_CHECK_HPP_
