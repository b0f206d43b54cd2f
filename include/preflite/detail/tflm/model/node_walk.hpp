// Checks each node in turn, and follows the values that the graph computes into the subgraphs of IF
// and WHILE, and out again.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../kernels/control_flow.hpp"
#include "../node_view.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A `Visitor` has:
//   bool visit(uint32_t subgraph, uint32_t node)   checks a node, and tells whether the reference
//                                                  kernel takes it
//   bool is_walked(uint32_t subgraph)
//   void mark_walked(uint32_t subgraph)
//   bool has_one_caller(uint32_t subgraph)         whether IF and WHILE name it once in all
//   kFollowsCalls                                  false if it meets neither op
template <class Visitor>
class NodeWalk {
 public:
  constexpr NodeWalk(Model model, Workings& workings, Visitor& visitor)
      : workings_(workings), visitor_(visitor) {
    constexpr uint32_t kReadsPerByte = 4;
    workings.budget = work_for(model.bytes().size(), kReadsPerByte);
  }

  constexpr void run() {
    // TFLM prepares the subgraphs in their order, so only the first one's count is plain.
    workings_.earlier_requests = 0;
    for (uint32_t index = 0; index < workings_.subgraphs.size(); ++index) {
      if (visitor_.is_walked(index)) continue;
      walk(index, 0);
      if (Visitor::kFollowsCalls) workings_.notes.forget(index);
    }
  }

 private:
  // This bounds the recursion. Deeper subgraphs are walked later, without their callers' values.
  static constexpr int kMostDepth = 16;

  constexpr void walk(uint32_t index, int depth) {
    visitor_.mark_walked(index);
    const Range of_caller = workings_.earlier_requests;
    if (index != 0) workings_.earlier_requests = at_least(0);
    for (uint32_t node = 0; node < workings_.subgraphs[index].operators().size(); ++node) {
      // An error may mean that the operands do not pair up.
      if (visitor_.visit(index, node) && Visitor::kFollowsCalls && depth != kMostDepth)
        follow(index, node, depth);
    }
    workings_.earlier_requests = of_caller;
  }

  constexpr void follow(uint32_t index, uint32_t node, int depth) {
    const Operator caller = workings_.subgraphs[index].operators()[node];
    const Callees callees = callees_of(caller);
    if (callees.count != 2) return;
    const bool is_loop = caller.op() == Op::kWhile;
    if (is_loop) pass_through_loop(index, node, callees);
    Callees entered;
    for (const uint32_t callee : callees) {
      if (!can_enter(callee)) continue;
      if (!is_loop) pass_to_branch(index, node, callee);
      walk(callee, depth + 1);
      entered.indices[entered.count++] = callee;
    }
    if (!is_loop && entered.count == 2) join_branches(index, caller.outputs(), callees);
    for (const uint32_t callee : entered) workings_.notes.forget(callee);
  }

  // Values hold inside a subgraph only if no other node calls it with other ones.
  constexpr bool can_enter(uint32_t callee) {
    return !visitor_.is_walked(callee) && visitor_.has_one_caller(callee);
  }

  static constexpr Ints integers_of(const NodeView& caller, size_t place) {
    const Operand operand = input(static_cast<int32_t>(place));
    const Ints values = caller.values(operand);
    return caller.is(operand, kI32 | kI64) && values.is_whole() ? values : Ints();
  }

  PREFLITE_NOINLINE constexpr void pass_to_branch(uint32_t index, uint32_t node, uint32_t branch) {
    const NodeView caller(workings_, index, node);
    const Vector<int32_t> inputs = workings_.subgraphs[branch].inputs();
    for (size_t at = 0; at < inputs.size(); ++at)
      workings_.notes.put({branch, inputs[at]}, Note::kValues, integers_of(caller, at + 1));
  }

  constexpr Ints result_of(uint32_t branch, size_t place) const {
    const Note* note =
        workings_.notes.values_of({branch, workings_.subgraphs[branch].outputs()[place]});
    return note != nullptr ? note->numbers : Ints();
  }

  PREFLITE_NOINLINE constexpr void join_branches(uint32_t index, Vector<int32_t> outputs,
                                                 const Callees& branches) {
    for (size_t at = 0; at < outputs.size(); ++at) {
      const Ints first = result_of(branches.indices[0], at);
      if (first == result_of(branches.indices[1], at))
        workings_.notes.put({index, outputs[at]}, Note::kValues, first);
    }
  }

  // What the body hands on untouched is the same in every round, and after the last.
  PREFLITE_NOINLINE constexpr void pass_through_loop(uint32_t index, uint32_t node,
                                                     const Callees& callees) {
    const NodeView caller(workings_, index, node);
    const Vector<int32_t> results = workings_.subgraphs[index].operators()[node].outputs();
    const SubGraph body = workings_.subgraphs[callees.indices[1]];
    const bool is_entered[] = {can_enter(callees.indices[0]), can_enter(callees.indices[1])};
    for (size_t at = 0; at < results.size(); ++at) {
      if (body.outputs()[at] != body.inputs()[at]) continue;
      const Ints values = integers_of(caller, at);
      workings_.notes.put({index, results[at]}, Note::kValues, values);
      for (size_t which = 0; which < 2; ++which) {
        const uint32_t callee = callees.indices[which];
        if (is_entered[which])
          workings_.notes.put({callee, workings_.subgraphs[callee].inputs()[at]}, Note::kValues,
                              values);
      }
    }
  }

  Workings& workings_;
  Visitor& visitor_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_NODE_WALK_HPP_
