// Checks each node in turn, and follows the shapes that the graph computes into the subgraphs of
// IF and WHILE, and out again.
#ifndef PREFLITE_HOST_DETAIL_TFLM_NODE_WALK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_NODE_WALK_HPP_

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "node_facts.hpp"

namespace preflite {
namespace host {
namespace detail {

class NodeWalk {
 public:
  // Gets each node once, with its check on the reference kernel. It returns how many scratch
  // buffers the node requests on CMSIS-NN.
  using Visit = std::function<tflm::Range(const Node&, const HostCheck&)>;

  NodeWalk(const Graph& graph, const Target& target, Visit visit)
      : graph_(graph),
        target_(target),
        visit_(std::move(visit)),
        budget_(times(graph.model().bytes().size(), kReadsPerByte)),
        known_(graph.subgraphs().size()),
        calls_(graph.subgraphs().size()),
        is_walked_(graph.subgraphs().size()) {}

  void run() {
    for (const SubgraphInfo& subgraph : graph_.subgraphs())
      known_[static_cast<size_t>(&subgraph - graph_.subgraphs().data())].resize(
          subgraph.tensors.size());
    for (const Node* node : graph_.nodes()) {
      if (node->code != Op::kIf && node->code != Op::kWhile) continue;
      for (const uint32_t callee : facts_of(graph_, *node, target_).callees) ++calls_[callee];
    }
    for (uint32_t index = 0; index < known_.size(); ++index) {
      if (!is_walked_[index]) walk(index, 0);
    }
  }

 private:
  static constexpr uint64_t kReadsPerByte = 4;
  // Deeper subgraphs are walked later, without their callers' values.
  static constexpr int kMostDepth = 16;

  tflm::Ints& values_of(const TensorInfo& tensor) {
    return known_[tensor.subgraph][tensor.index].values;
  }

  void walk(uint32_t index, int depth) {
    is_walked_[index] = true;
    tflm::Workings workings{known_[index].data(), known_[index].size()};
    // TFLM prepares the subgraphs in their order, so only the first one's count is plain.
    if (index == 0) workings.earlier_requests = 0;
    for (const Node& node : graph_.subgraphs()[index].nodes) {
      NodeFacts facts;
      workings.budget = budget_;
      const HostCheck check = check_on_reference(graph_, node, target_, workings, facts);
      const tflm::Range requests = visit_(node, check);
      budget_ = workings.budget;
      workings.earlier_requests.low += requests.low;
      if (index == 0) workings.earlier_requests.high += requests.high;
      // An error may mean that the operands do not pair up.
      if (check.has_error() || facts.callees.size() != 2 || depth == kMostDepth) continue;
      if (node.code == Op::kIf) follow_branches(node, check, facts.callees, depth);
      if (node.code == Op::kWhile) follow_loop(node, check, facts.callees, depth);
    }
  }

  // Values hold inside a subgraph only if no other node calls it with other ones.
  bool can_enter(uint32_t callee) const { return calls_[callee] == 1 && !is_walked_[callee]; }

  static tflm::Ints integers_of(const HostCheck& check, size_t place) {
    const tflm::Operand operand = tflm::input(static_cast<int64_t>(place));
    const tflm::Ints values = check.values(operand);
    return check.is(operand, tflm::kI32 | tflm::kI64) && values.is_whole() ? values : tflm::Ints();
  }

  void follow_branches(const Node& node, const HostCheck& check,
                       const std::vector<uint32_t>& branches, int depth) {
    for (const uint32_t branch : branches) {
      if (!can_enter(branch)) return;
      const Operands& inputs = graph_.subgraphs()[branch].inputs;
      for (size_t at = 0; at < inputs.size(); ++at)
        values_of(*inputs[at]) = integers_of(check, at + 1);
      walk(branch, depth + 1);
    }
    for (size_t at = 0; at < node.outputs.size(); ++at) {
      const tflm::Ints first = values_of(*graph_.subgraphs()[branches[0]].outputs[at]);
      const tflm::Ints second = values_of(*graph_.subgraphs()[branches[1]].outputs[at]);
      if (first == second) values_of(*node.outputs[at]) = first;
    }
  }

  // What the body hands on untouched is the same in every round, and after the last.
  void follow_loop(const Node& node, const HostCheck& check, const std::vector<uint32_t>& callees,
                   int depth) {
    const SubgraphInfo& body = graph_.subgraphs()[callees[1]];
    for (size_t at = 0; at < node.inputs.size(); ++at) {
      if (body.outputs[at] != body.inputs[at]) continue;
      const tflm::Ints values = values_of(*node.outputs[at]) = integers_of(check, at);
      for (const uint32_t callee : callees) {
        if (can_enter(callee)) values_of(*graph_.subgraphs()[callee].inputs[at]) = values;
      }
    }
    for (const uint32_t callee : callees) {
      if (can_enter(callee)) walk(callee, depth + 1);
    }
  }

  const Graph& graph_;
  Target target_;
  Visit visit_;
  uint64_t budget_;
  std::vector<std::vector<tflm::KnownTensor>> known_;
  std::vector<size_t> calls_;
  std::vector<bool> is_walked_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_NODE_WALK_HPP_
