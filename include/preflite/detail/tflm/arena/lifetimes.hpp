// Goes through a model as TFLM's planner does to find when each tensor is alive:
// MarkAllocationLifetimes, in ../micro_allocation_info.cc.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../kernels/control_flow.hpp"
#include "../model/all_nodes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Where the walk goes on when a subgraph ends.
struct Caller {
  uint32_t subgraph;
  uint32_t node;
  uint32_t calls;  // How many of its subgraphs the node has started; 0 if this one is not running.
};

enum class WalkEnd : uint8_t { kDone, kTooOften, kTooDeep };

// TFLM recurses, so a deeper model would take more stack than firmware has.
constexpr uint32_t kMostCallDepth = 200;
// The host keeps each step.
constexpr uint32_t kMostSteps = uint32_t{1} << 24;

// `Marks` keeps all that grows with the model, so the walk's own stack is constant. It has:
//   void start_step(NodeRef)             of a node, or of a subgraph that starts
//   void end_node(NodeRef)
//   void touch(TensorRef, bool writes)   in the present step
//   Caller caller_of(uint32_t subgraph)
//   void set_caller(uint32_t subgraph, Caller)
//   void note_recursion()
//   kFollowsCalls
template <class Marks>
class LifetimeWalk {
 public:
  // A subgraph is walked again at each call, so a small file can describe a vast plan. An operand
  // takes four bytes of the file, so this lets every subgraph be called 64 times, and a small one
  // more.
  constexpr LifetimeWalk(Model model, Marks& marks)
      : subgraphs_(model.subgraphs()),
        marks_(marks),
        budget_(work_for(model.bytes().size(), 16, uint32_t{1} << 16)) {}

  constexpr WalkEnd run() {
    start_subgraph();
    while (budget_ != 0 && steps_ <= kMostSteps) {
      if (depth_ > kMostCallDepth) return WalkEnd::kTooDeep;
      if (at_.node < graph().operators().size()) {
        go_on_with_node();
        continue;
      }
      touch(graph().outputs(), true);
      if (!Marks::kFollowsCalls || depth_ == 0)
        return budget_ != 0 ? WalkEnd::kDone : WalkEnd::kTooOften;
      const uint32_t ended = at_.subgraph;
      at_ = marks_.caller_of(ended);
      marks_.set_caller(ended, {0, 0, 0});
      --depth_;
    }
    return WalkEnd::kTooOften;
  }

 private:
  constexpr SubGraph graph() const { return subgraphs_[at_.subgraph]; }

  constexpr void start_step(uint32_t node) {
    ++steps_;
    marks_.start_step({at_.subgraph, node});
  }

  constexpr void start_subgraph() {
    start_step(kNoNode);
    touch(graph().inputs(), true);
  }

  constexpr void go_on_with_node() {
    const Operator node = graph().operators()[at_.node];
    if (at_.calls == 0) {
      start_step(at_.node);
      touch(node.outputs(), true);
    }
    const Callees callees = Marks::kFollowsCalls ? callees_of(node) : Callees();
    if (at_.calls < callees.count) return call(callees.indices[at_.calls++]);
    touch(node.inputs(), false);
    touch(node.outputs(), false);
    marks_.end_node({at_.subgraph, at_.node});
    at_ = {at_.subgraph, at_.node + 1, 0};
  }

  constexpr void call(uint32_t callee) {
    if (callee == 0 || marks_.caller_of(callee).calls != 0) return marks_.note_recursion();
    marks_.set_caller(callee, at_);
    at_ = {callee, 0, 0};
    ++depth_;
    start_subgraph();
  }

  PREFLITE_NOINLINE constexpr void touch(Vector<int32_t> tensors, bool writes) {
    if (!spend(budget_, tensors.size() + 1)) return;
    for (const int32_t index : tensors) {
      if (index != kNoTensor) marks_.touch({at_.subgraph, index}, writes);
    }
  }

  List<SubGraph> subgraphs_;
  Marks& marks_;
  Caller at_ = {0, 0, 0};
  uint32_t depth_ = 0;
  uint32_t steps_ = 0;
  uint32_t budget_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_
