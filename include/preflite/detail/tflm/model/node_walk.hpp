// Checks each node in turn, and follows the values that the graph computes into the subgraphs of IF
// and WHILE, and out again.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../node_view.hpp"
#include "references.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A `Visitor` has:
//   bool visit(uint32_t node)                checks a node of the workings' subgraph, and tells
//                                            whether the reference kernel takes it
//   bool is_walked(uint32_t subgraph)
//   void mark_walked(uint32_t subgraph)
//   bool has_one_caller(uint32_t subgraph)   whether IF and WHILE name it once in all
//   kFollowsCalls                            false if it meets neither op
template <class Visitor>
class NodeWalk {
 public:
  constexpr NodeWalk(Workings& workings, Visitor& visitor)
      : workings_(workings), visitor_(visitor) {}

  PREFLITE_INLINE constexpr void run() {
    constexpr uint32_t kReadsPerByte = 4;
    workings_.budget = work_for(workings_.model().bytes().size(), kReadsPerByte);
    for (uint32_t index = 0; workings_.enter(index); ++index) {
      if (visitor_.is_walked(index)) continue;
      walk(0);
      if (Visitor::kFollowsCalls) workings_.notes.keep_if(IsNotOf{index});
    }
  }

 private:
  // This bounds the recursion. Deeper subgraphs are walked later, without their callers' values.
  static constexpr int kMostDepth = 16;

  struct IsNotOf {
    constexpr bool operator()(const Note& note) const { return note.subgraph != subgraph; }

    uint32_t subgraph;
  };

  constexpr void walk(int depth) {
    visitor_.mark_walked(workings_.subgraph());
    // TFLM prepares the subgraphs in their order, so only the first one's count is plain.
    workings_.earlier_requests = workings_.subgraph() == 0 ? Range(0) : at_least(0);
    for (uint32_t node = 0; node < workings_.node_count(); ++node) {
      // An error may mean that the operands do not pair up.
      if (visitor_.visit(node) && Visitor::kFollowsCalls && depth != kMostDepth)
        follow(node, depth);
    }
  }

  constexpr void follow(uint32_t node, int depth) {
    const Callees callees = callees_of(workings_.whole_node(node));
    if (callees.count != 2) return;
    const uint32_t caller = workings_.subgraph();
    const Range requests = workings_.earlier_requests;
    const bool is_loop = workings_.code_of(node) == Op::kWhile;
    if (is_loop) pass_through_loop(node, callees);
    Callees entered;
    for (const uint32_t callee : callees) {
      if (!can_enter(callee)) continue;
      if (!is_loop) pass_to_branch(node, callee);
      workings_.enter(callee);
      walk(depth + 1);
      workings_.enter(caller);
      entered.indices[entered.count++] = callee;
    }
    workings_.earlier_requests = requests;
    if (!is_loop && entered.count == 2) join_branches(node, callees);
    for (const uint32_t callee : entered) workings_.notes.keep_if(IsNotOf{callee});
  }

  // Values hold inside a subgraph only if no other node calls it with other ones.
  constexpr bool can_enter(uint32_t callee) const {
    return !visitor_.is_walked(callee) && visitor_.has_one_caller(callee);
  }

  constexpr Words inputs_of(uint32_t subgraph) const {
    return GraphView(workings_.model(), subgraph).inputs();
  }
  constexpr Words outputs_of(uint32_t subgraph) const {
    return GraphView(workings_.model(), subgraph).outputs();
  }

  constexpr void put_values(uint32_t subgraph, Words tensors, int32_t place, const Ints& values) {
    workings_.notes.put(subgraph, tensors.at_or(static_cast<uint32_t>(place), kNoTensor),
                        Note::kValues, values);
  }

  static constexpr Ints integers_of(const NodeView& caller, Operand operand) {
    const Ints values = caller.values(operand);
    return caller.is(operand, kI32 | kI64) && values.is_whole() ? values : Ints();
  }

  // These three stay out of the frames that recurse.
  PREFLITE_NOINLINE constexpr void pass_to_branch(uint32_t node, uint32_t branch) {
    const NodeView caller(workings_, node);
    for (int32_t at = 1; at < caller.input_count(); ++at)
      put_values(branch, inputs_of(branch), at - 1, integers_of(caller, input(at)));
  }

  PREFLITE_NOINLINE constexpr void join_branches(uint32_t node, const Callees& branches) {
    const Words results = workings_.node(node).outputs();
    for (int32_t at = 0; at < results.size(); ++at) {
      const Ints first = result_of(branches.indices[0], at);
      if (first == result_of(branches.indices[1], at))
        put_values(workings_.subgraph(), results, at, first);
    }
  }

  // What the body hands on untouched is the same in every round, and after the last.
  PREFLITE_NOINLINE constexpr void pass_through_loop(uint32_t node, const Callees& callees) {
    const NodeView caller(workings_, node);
    const uint32_t body = callees.indices[1];
    for (int32_t at = 0; at < caller.input_count(); ++at) {
      const auto place = static_cast<uint32_t>(at);
      if (outputs_of(body).at_or(place, 0) != inputs_of(body).at_or(place, 0)) continue;
      const Ints values = integers_of(caller, input(at));
      put_values(workings_.subgraph(), workings_.node(node).outputs(), at, values);
      for (const uint32_t callee : callees) {
        if (can_enter(callee)) put_values(callee, inputs_of(callee), at, values);
      }
    }
  }

  constexpr const Ints& result_of(uint32_t branch, int32_t place) const {
    const int32_t result = outputs_of(branch).at_or(static_cast<uint32_t>(place), kNoTensor);
    return workings_.notes.values_of(branch, result).numbers;
  }

  Workings& workings_;
  Visitor& visitor_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_
