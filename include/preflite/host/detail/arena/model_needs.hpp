// What a model asks of the arena. All that is the same for every build is worked out once.
#ifndef PREFLITE_HOST_DETAIL_ARENA_MODEL_NEEDS_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_MODEL_NEEDS_HPP_

#include <cstdint>
#include <set>
#include <vector>

#include "../../../detail/tflm/arena/compression.hpp"
#include "../tflm/resource_variables.hpp"
#include "requests.hpp"

namespace preflite {
namespace host {
namespace detail {

inline bool is_compressed(const Graph& graph) {
  return !tflm::compression_metadata(graph.model()).empty();
}

// A compressed model runs with this flag only.
inline Target fit_for(const Graphs& graphs, Target target) {
  for (const Graph* graph : graphs) {
    if (target.compression == BuildFlag::kUnstated && is_compressed(*graph))
      target.compression = BuildFlag::kOn;
  }
  return target;
}

class ModelNeeds {
 public:
  explicit ModelNeeds(const Graph& graph)
      : graph_(graph), variables_(graph), compressed_(graph.subgraphs().size()) {
    for (const SubgraphInfo& subgraph : graph.subgraphs()) follow_kernels(subgraph);
    tflm::for_each_compressed(
        tflm::compression_metadata(graph.model()), [&](uint32_t subgraph, uint32_t tensor) {
          if (subgraph < compressed_.size() && tensor < graph.subgraphs()[subgraph].tensors.size())
            compressed_[subgraph].insert(static_cast<int32_t>(tensor));
        });
  }

  const Graph& graph() const { return graph_; }
  const ResourceVariables& variables() const { return variables_; }
  const std::set<int32_t>& compressed_in(size_t subgraph) const { return compressed_[subgraph]; }
  const std::vector<uint32_t>& callees_of(const Node& node) const {
    return callees_[node.subgraph][node.index];
  }

  // TFLM plans after some kernels have rewritten their output's shape.
  uint64_t bytes_of(const TensorInfo& tensor) const {
    const tflm::KnownTensor& known = shapes_[tensor.subgraph][tensor.index];
    const bool is_rewritten = known.source == tflm::KnownTensor::kRewritten;
    return times(is_rewritten ? static_cast<uint64_t>(known.shape.elements()) : tensor.elements,
                 tflm::element_bytes(tensor.type));
  }

  Requests requests_on(const Build& build) {
    Requests requests;
    const bool decompresses = build.target().compression == BuildFlag::kOn;
    for (const Node* node : graph_.nodes()) {
      const ResourceVariables::Variable* variable =
          node->code == Op::kAssignVariable ? variables_.used_by(*node) : nullptr;
      tflm::Workings shapes{shapes_[node->subgraph].data(), shapes_[node->subgraph].size()};
      build.add_requests(
          graph_, shapes,
          {requests, *node, variable != nullptr && variable->first_assignment == node,
           decompresses ? &compressed_[node->subgraph] : nullptr});
    }
    return requests;
  }

 private:
  void follow_kernels(const SubgraphInfo& subgraph) {
    std::vector<tflm::KnownTensor>& known = shapes_.emplace_back(subgraph.tensors.size());
    tflm::Workings workings{known.data(), known.size()};
    callees_.emplace_back();
    for (const Node& node : subgraph.nodes) {
      NodeFacts facts;
      check_on_reference(graph_, node, {}, workings, facts);
      callees_.back().push_back(std::move(facts.callees));
    }
    // The rules also note the shapes that a tensor should have had, which TFLM never sees.
    for (tflm::KnownTensor& tensor : known) {
      if (tensor.source != tflm::KnownTensor::kRewritten) tensor = {};
    }
  }

  const Graph& graph_;
  ResourceVariables variables_;
  // These go by subgraph.
  std::vector<std::set<int32_t>> compressed_;
  std::vector<std::vector<tflm::KnownTensor>> shapes_;
  std::vector<std::vector<std::vector<uint32_t>>> callees_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_MODEL_NEEDS_HPP_
