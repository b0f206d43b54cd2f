// Steps through the nodes of all subgraphs, in the order in which TFLM does.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_ALL_NODES_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_ALL_NODES_HPP_

#include <stdint.h>

#include "../../../model_rule.hpp"
#include "../../../subgraph.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct NodeRef {
  constexpr bool exists() const { return index != kNoNode; }
  constexpr bool operator==(NodeRef other) const {
    return subgraph == other.subgraph && index == other.index;
  }

  uint32_t subgraph;
  uint32_t index;
};

// Of a node's inputs or outputs; kNoTensor if it has none there.
constexpr int32_t tensor_at(Vector<int32_t> side, size_t place) {
  return place < side.size() ? side[place] : kNoTensor;
}

class AllNodes {
 public:
  constexpr explicit AllNodes(List<SubGraph> subgraphs) : subgraphs_(subgraphs) {}

  // Moves to the first node, or the next. False at the end.
  PREFLITE_NOINLINE constexpr bool next() {
    for (++at_.index; at_.subgraph < subgraphs_.size(); ++at_.subgraph, at_.index = 0) {
      if (at_.index < graph().operators().size()) return true;
    }
    return false;
  }

  constexpr NodeRef ref() const { return at_; }
  constexpr SubGraph graph() const { return subgraphs_[at_.subgraph]; }
  constexpr Operator node() const { return graph().operators()[at_.index]; }

 private:
  List<SubGraph> subgraphs_;
  NodeRef at_ = {0, kNoNode};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_ALL_NODES_HPP_
