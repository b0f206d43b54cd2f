// Finds the layers that compute in floats.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_FLOAT_LAYERS_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_FLOAT_LAYERS_HPP_

#include <algorithm>
#include <set>
#include <vector>

#include "../../health.hpp"

namespace preflite {
namespace host {

namespace detail {

inline bool has_floats(const Operands& tensors) {
  return std::any_of(tensors.begin(), tensors.end(), [](const TensorInfo* tensor) {
    return tensor != nullptr && (is_float(tensor->type) || is_complex(tensor->type));
  });
}

inline bool only_converts(const Node& node) {
  return node.code == Op::kQuantize || node.code == Op::kDequantize || node.code == Op::kDensify;
}

}  // namespace detail

inline std::vector<const Node*> float_layers(const Graph& graph) {
  std::set<const TensorInfo*> ends;
  for (const SubgraphInfo& subgraph : graph.subgraphs()) {
    ends.insert(subgraph.inputs.begin(), subgraph.inputs.end());
    ends.insert(subgraph.outputs.begin(), subgraph.outputs.end());
  }
  std::vector<const Node*> layers;
  for (const Node* node : graph.nodes()) {
    const bool converts_an_end =
        (node->code == Op::kQuantize && ends.count(node->input(0)) != 0) ||
        (node->code == Op::kDequantize && ends.count(node->output(0)) != 0);
    if (!converts_an_end && (detail::has_floats(node->inputs) || detail::has_floats(node->outputs)))
      layers.push_back(node);
  }
  return layers;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_FLOAT_LAYERS_HPP_
