// Goes through a model as TFLM's planner does to find when each tensor is alive:
// MarkAllocationLifetimes, in ../micro_allocation_info.cc.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model_rule.hpp"
#include "../graph_view.hpp"
#include "../model/references.hpp"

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
//   void start_step(uint32_t subgraph, uint32_t node)   kNoNode where a subgraph starts
//   void end_node(uint32_t subgraph, uint32_t node)
//   void touch(uint32_t subgraph, int32_t tensor, bool writes)   in the present step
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
  constexpr LifetimeWalk(GraphView& graph, Marks& marks)
      : graph_(graph),
        marks_(marks),
        budget_(work_for(graph.model().bytes().size(), 16, uint32_t{1} << 16)) {}

  constexpr WalkEnd run() {
    start_subgraph(0);
    while (budget_ != 0 && steps_ <= kMostSteps) {
      if (depth_ > kMostCallDepth) return WalkEnd::kTooDeep;
      if (node_ < graph_.node_count()) {
        go_on_with_node();
        continue;
      }
      touch(graph_.outputs(), true);
      if (!Marks::kFollowsCalls || depth_ == 0)
        return budget_ != 0 ? WalkEnd::kDone : WalkEnd::kTooOften;
      end_subgraph();
    }
    return WalkEnd::kTooOften;
  }

 private:
  constexpr void start_step(uint32_t node) {
    ++steps_;
    marks_.start_step(graph_.subgraph(), node);
  }

  constexpr void start_subgraph(uint32_t index) {
    graph_.enter(index);
    node_ = 0;
    calls_ = 0;
    start_step(kNoNode);
    touch(graph_.inputs(), true);
  }

  constexpr void end_subgraph() {
    const Caller caller = marks_.caller_of(graph_.subgraph());
    marks_.set_caller(graph_.subgraph(), {0, 0, 0});
    graph_.enter(caller.subgraph);
    node_ = caller.node;
    calls_ = caller.calls;
    --depth_;
  }

  constexpr void go_on_with_node() {
    const OperatorView node = graph_.node(node_);
    if (calls_ == 0) {
      start_step(node_);
      touch(node.outputs(), true);
    }
    if (Marks::kFollowsCalls) {
      const Callees callees = callees_of(graph_.whole_node(node_));
      if (calls_ < callees.count) return call(callees.indices[calls_++]);
    }
    touch(node.inputs(), false);
    touch(node.outputs(), false);
    marks_.end_node(graph_.subgraph(), node_++);
    calls_ = 0;
  }

  constexpr void call(uint32_t callee) {
    if (callee == 0 || marks_.caller_of(callee).calls != 0) return marks_.note_recursion();
    marks_.set_caller(callee, {graph_.subgraph(), node_, calls_});
    ++depth_;
    start_subgraph(callee);
  }

  PREFLITE_NOINLINE constexpr void touch(Words tensors, bool writes) {
    if (!spend(budget_, static_cast<uint32_t>(tensors.size()) + 1)) return;
    for (const int32_t index : tensors) {
      if (index != kNoTensor) marks_.touch(graph_.subgraph(), index, writes);
    }
  }

  GraphView& graph_;
  Marks& marks_;
  uint32_t node_ = 0;
  uint32_t calls_ = 0;  // How many of its subgraphs the node has started.
  uint32_t depth_ = 0;
  uint32_t steps_ = 0;
  uint32_t budget_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_LIFETIMES_HPP_
