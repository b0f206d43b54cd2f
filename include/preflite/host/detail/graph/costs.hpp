// Counts parameters, multiply-accumulates and bytes.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_COSTS_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_COSTS_HPP_

#include <algorithm>
#include <set>
#include <utility>

#include "../../summary.hpp"

namespace preflite {
namespace host {

namespace detail {

// Shapes, axes and paddings are constants too, but nobody trained them.
inline bool is_parameter(const Node& node, const TensorInfo* tensor) {
  if (tensor == nullptr || !tensor->is_constant() || tensor->type == TensorType::kBool)
    return false;
  const bool is_index_type =
      tensor->type == TensorType::kInt32 || tensor->type == TensorType::kInt64;
  const bool is_bias = node.weights() != nullptr && tensor != node.input(0);
  return !is_index_type || is_bias || static_cast<bool>(tensor->view.quantization());
}

// Float16 and sparse weights reach their layer through a node that only unpacks them.
inline const TensorInfo* stored_form(const Graph& graph, const TensorInfo* tensor) {
  for (int hops = 0; hops < 2 && tensor != nullptr && tensor->producer >= 0; ++hops) {
    const Node& producer =
        graph.subgraphs()[tensor->subgraph].nodes[static_cast<size_t>(tensor->producer)];
    if (!among(producer.op, "DEQUANTIZE DENSIFY")) break;
    tensor = producer.input(0);
  }
  return tensor;
}

// Adds the node's parameters that are not in `seen`. Tensors that share a buffer count once.
inline uint64_t count_parameters(const Graph& graph, const Node& node,
                                 std::set<std::pair<uint32_t, uint32_t>>& seen) {
  uint64_t count = 0;
  for (const TensorInfo* input : node.inputs) {
    const TensorInfo* tensor = stored_form(graph, input);
    if (is_parameter(node, tensor) &&
        seen.emplace(tensor->view.buffer_index(), tensor->view.external_buffer()).second)
      count = plus(count, tensor->elements);
  }
  return count;
}

}  // namespace detail

inline uint64_t parameters_of(const Graph& graph, const Node& node) {
  std::set<std::pair<uint32_t, uint32_t>> seen;
  return detail::among(node.op, "DEQUANTIZE DENSIFY") ? 0
                                                      : detail::count_parameters(graph, node, seen);
}

inline uint64_t parameters_of(const Graph& graph) {
  std::set<std::pair<uint32_t, uint32_t>> seen;
  uint64_t count = 0;
  for (const Node* node : graph.nodes())
    count = detail::plus(count, detail::count_parameters(graph, *node, seen));
  return count;
}

inline uint64_t macs_of(const Node& node) {
  using detail::times;
  const TensorInfo* weights = node.weights();
  const TensorInfo* input = node.activation();
  const TensorInfo* output = node.output(0);
  if (weights == nullptr || input == nullptr || output == nullptr) return 0;
  const auto per = [](const TensorInfo* tensor, int axis) {
    return tensor->elements / std::max<uint64_t>(tensor->dimension(axis), 1);
  };
  if (node.op == "CONV_2D" || node.op == "FULLY_CONNECTED")
    return times(output->elements, per(weights, 0));
  if (node.op == "DEPTHWISE_CONV_2D" || node.op == "CONV_3D")
    return times(output->elements, per(weights, -1));
  if (node.op == "TRANSPOSE_CONV" || node.op == "CONV_3D_TRANSPOSE")
    return times(input->elements, per(weights, -1));
  if (node.op == "BATCH_MATMUL")
    return times(output->elements, input->dimension(node.option("adj_x", 0) != 0 ? -2 : -1));
  // SVDF and the LSTMs apply each of their matrices once for each row of the input.
  uint64_t matrices = 0;
  for (size_t i = 1; i < (node.op == "SVDF" ? 3 : 17); ++i) {
    if (node.input(i) != nullptr && node.input(i)->shape.size() == 2)
      matrices = detail::plus(matrices, node.input(i)->elements);
  }
  return times(per(input, -1), matrices);
}

inline uint64_t macs_of(const Graph& graph) {
  uint64_t total = 0;
  for (const Node* node : graph.nodes()) total = detail::plus(total, macs_of(*node));
  return total;
}

inline FlashSplit flash_split(const Graph& graph) {
  std::set<const uint8_t*> seen;
  FlashSplit split{graph.model().bytes().size()};
  for (const TensorInfo* tensor : graph.tensors()) {
    if (!tensor->data.empty() && seen.insert(tensor->data.data()).second)
      split.weights = std::min(split.total, split.weights + tensor->data.size());
  }
  split.structure = split.total - split.weights;
  return split;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_COSTS_HPP_
