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

inline bool only_unpacks(const Node& node) {
  return node.code == Op::kDequantize || node.code == Op::kDensify;
}

// The first node that reads what this one only unpacks; null if it does more, or none reads it.
inline const Node* reader_of_unpacked(const Graph& graph, const Node& node) {
  const TensorInfo* unpacked = only_unpacks(node) ? node.output(0) : nullptr;
  if (unpacked == nullptr || unpacked->consumer < 0) return nullptr;
  return &graph.subgraphs()[unpacked->subgraph].nodes[static_cast<size_t>(unpacked->consumer)];
}

// Float16 and sparse weights reach their layer through a node that only unpacks them; weights that
// are both, through two.
inline const TensorInfo* stored_form(const Graph& graph, const TensorInfo* tensor) {
  for (int hops = 0; hops < 2 && tensor != nullptr && tensor->producer >= 0; ++hops) {
    const Node& producer =
        graph.subgraphs()[tensor->subgraph].nodes[static_cast<size_t>(tensor->producer)];
    if (!only_unpacks(producer)) break;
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

// The elements of the matrices among inputs 1 to `last`.
inline uint64_t matrix_elements(const Node& node, size_t last) {
  uint64_t count = 0;
  for (size_t i = 1; i <= last; ++i) {
    if (node.input(i) != nullptr && node.input(i)->shape.size() == 2)
      count = plus(count, node.input(i)->elements);
  }
  return count;
}

}  // namespace detail

inline uint64_t parameters_of(const Graph& graph, const Node& node) {
  std::set<std::pair<uint32_t, uint32_t>> seen;
  return detail::only_unpacks(node) ? 0 : detail::count_parameters(graph, node, seen);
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
  const TensorInfo* input = node.data_input();
  const TensorInfo* output = node.output(0);
  if (weights == nullptr || input == nullptr || output == nullptr) return 0;
  const auto per = [](const TensorInfo* tensor, int axis) {
    return tensor->elements / std::max<uint64_t>(tensor->dimension(axis), 1);
  };
  switch (detail::roles_of(node.code).arithmetic) {
    case detail::Arithmetic::kFilterPerOutput:
      return times(output->elements, per(weights, 0));
    case detail::Arithmetic::kLastAxisFilterPerOutput:
      return times(output->elements, per(weights, -1));
    case detail::Arithmetic::kFilterPerInput:
      return times(input->elements, per(weights, -1));
    case detail::Arithmetic::kMatrixProduct: {
      const bool is_transposed =
          node.view.option(PREFLITE_KEY(BatchMatMulOptions, adj_x)).value_or(false);
      return times(output->elements, input->dimension(is_transposed ? -2 : -1));
    }
    case detail::Arithmetic::kFeatureAndTimeMatrices:
      return times(per(input, -1), detail::matrix_elements(node, 2));
    case detail::Arithmetic::kGateMatrices:
      return times(per(input, -1), detail::matrix_elements(node, 16));
    case detail::Arithmetic::kNone:
      break;
  }
  return 0;
}

inline uint64_t macs_of(const std::vector<const Node*>& nodes) {
  uint64_t total = 0;
  for (const Node* node : nodes) total = detail::plus(total, macs_of(*node));
  return total;
}

inline uint64_t macs_of(const Graph& graph) { return macs_of(graph.nodes()); }

inline bool has_only_dynamic_batch(const TensorInfo& tensor) {
  for (size_t axis = 1; axis < tensor.shape.size(); ++axis) {
    if (tensor.is_dynamic(axis)) return false;
  }
  return tensor.shape.size() > 1 && tensor.is_dynamic(0) && tensor.shape[0] == 1;
}

inline const TensorInfo* dynamic_input(const Graph& graph) {
  std::set<uint32_t> entries = {0};
  for (const Signature signature : graph.model().signatures())
    entries.insert(signature.subgraph_index());
  const TensorInfo* found = nullptr;
  for (const uint32_t subgraph : entries) {
    for (const TensorInfo* input : graph.subgraphs()[subgraph].inputs) {
      if (input->is_dynamic() && !has_only_dynamic_batch(*input)) return input;
      if (input->is_dynamic() && found == nullptr) found = input;
    }
  }
  return found;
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
