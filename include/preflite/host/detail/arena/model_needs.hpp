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
  return !tflm::compression_metadata(tflm::GraphView(graph.model())).empty();
}

inline tflm::Builds builds_for(const Graphs& graphs, const Target& target) {
  for (const Graph* graph : graphs) {
    if (is_compressed(*graph)) return tflm::Builds(tflm::fit_for_compression(target));
  }
  return tflm::Builds(target);
}

class ModelNeeds {
 public:
  explicit ModelNeeds(const Graph& graph)
      : graph_(graph),
        variables_(graph),
        compressed_(graph.subgraphs().size()),
        shapes_(graph, kAnyBuild) {
    shapes_.notes.keep_only_rewritten();
    const Build any(kAnyBuild);
    for (const Node* node : graph.nodes()) {
      Requests unused;
      if (any.add_requests(graph, shapes_.notes, {unused, *node}))
        check_on_reference(shapes_, *node);
    }
    tflm::for_each_compressed(
        tflm::compression_metadata(tflm::GraphView(graph.model())),
        [&](uint32_t subgraph, uint32_t tensor) {
          if (subgraph < compressed_.size() && tensor < graph.subgraphs()[subgraph].tensors.size())
            compressed_[subgraph].insert(static_cast<int32_t>(tensor));
        });
  }

  const Graph& graph() const { return graph_; }
  const ResourceVariables& variables() const { return variables_; }
  const std::set<int32_t>& compressed_in(size_t subgraph) const { return compressed_[subgraph]; }

  // TFLM plans after some kernels have rewritten their output's shape.
  uint64_t bytes_of(const TensorInfo& tensor) const {
    const tflm::Note& note =
        shapes_.notes.shape_of(tensor.subgraph, static_cast<int32_t>(tensor.index));
    return times(note.kind == tflm::Note::kRewritten
                     ? static_cast<uint64_t>(note.numbers.elements().value)
                     : tensor.elements,
                 tflm::element_bytes(tensor.type));
  }

  Requests requests_on(const Build& build) {
    Requests requests;
    const bool decompresses = build.target().compression == BuildFlag::kOn;
    for (const Node* node : graph_.nodes()) {
      const ResourceVariables::Variable* variable =
          node->code == Op::kAssignVariable ? variables_.used_by(*node) : nullptr;
      build.add_requests(
          graph_, shapes_.notes,
          {requests, *node, variable != nullptr && variable->first_assignment == node,
           decompresses ? &compressed_[node->subgraph] : nullptr});
    }
    return requests;
  }

 private:
  static constexpr Target kAnyBuild{};

  const Graph& graph_;
  ResourceVariables variables_;
  std::vector<std::set<int32_t>> compressed_;  // By subgraph.
  HostWorkings shapes_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_MODEL_NEEDS_HPP_
