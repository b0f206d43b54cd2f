// Works out what the arena's head holds and when, as micro_allocation_info.cc does.
#ifndef PREFLITE_HOST_DETAIL_TFLM_ARENA_PLANNER_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_ARENA_PLANNER_HPP_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../../arena_plan.hpp"
#include "arena_placement.hpp"
#include "node_facts.hpp"

namespace preflite {
namespace host {

namespace detail {

class ArenaPlanner {
 public:
  ArenaPlanner(const Graph& graph, const Target& target)
      : graph_(graph),
        target_(target),
        is_running_(graph.subgraphs().size()),
        budget_(kTouchesPerByte * graph.model().bytes().size() + kSpareTouches) {}

  ArenaPlan run() {
    list_blocks();
    mark_lifetimes(0, 0);
    std::vector<ArenaBlock>& blocks = plan_.blocks;
    blocks.erase(std::remove_if(blocks.begin(), blocks.end(),
                                [](const ArenaBlock& block) { return block.bytes == 0; }),
                 blocks.end());
    const uint64_t most_alive = find_peak();
    plan_.is_placed = place_blocks(blocks);
    if (!plan_.is_placed) plan_.head_bytes = most_alive;
    for (const ArenaBlock& block : blocks)
      plan_.head_bytes = std::max(plan_.head_bytes, plus(block.offset, block.bytes));
    return std::move(plan_);
  }

 private:
  // A subgraph is walked again at each call, so a small file can describe a vast plan. An operand
  // takes four bytes of the file, so this lets every subgraph be called 64 times, and a small one
  // more.
  static constexpr uint64_t kTouchesPerByte = 16;
  static constexpr uint64_t kSpareTouches = 1 << 16;
  // The walk recurses, and each step is kept: these hold it to a small stack, and to some 400 MB.
  static constexpr int kMaxCallDepth = 200;
  static constexpr size_t kMaxSteps = size_t{1} << 24;

  // What a node's entry states: the subgraphs that it runs, and where its scratch starts in
  // `blocks`.
  struct NodeNeeds {
    size_t first_scratch;
    std::vector<uint32_t> callees;
  };

  // MicroArenaBufferAlignment(), in micro_arena_constants.h.
  static uint64_t rounded(uint64_t bytes) {
    constexpr uint64_t kAlignment = 16;
    return plus(bytes, kAlignment - 1) / kAlignment * kAlignment;
  }

  // Words: version, subgraph, count, then an offset for each tensor of all subgraphs.
  Vector<int32_t> offline_plan() {
    Vector<int32_t> words;
    for (const Metadata entry : graph_.model().metadata()) {
      if (entry.name() != "OfflineMemoryAllocation") continue;
      words = Vector<int32_t>(entry.data());
      const size_t count = graph_.tensors().size();
      if (words.size() < 3 + count || static_cast<size_t>(words[2]) != count)
        plan_.has_bad_offline_plan = true;
    }
    return plan_.has_bad_offline_plan ? Vector<int32_t>() : words;
  }

  void list_blocks() {
    const Vector<int32_t> offline = offline_plan();
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      first_tensor_.push_back(plan_.blocks.size());
      for (const TensorInfo& tensor : subgraph.tensors) {
        const int32_t pinned = offline.empty() ? -1 : offline[3 + plan_.blocks.size()];
        const bool has_data = !tensor.data.empty() && !tensor.view.buffer().is_appended();
        const bool in_head = tensor.view.is_variable() ? pinned >= 0 : !has_data;
        const uint64_t bytes =
            in_head ? times(tensor.elements, tflm::element_bytes(tensor.type)) : 0;
        plan_.blocks.push_back({&tensor, nullptr, rounded(bytes), -1, -1,
                                static_cast<uint64_t>(std::max(pinned, 0)), pinned >= 0});
      }
    }
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) prepare_kernels(subgraph);
  }

  // TFLM plans after each kernel has requested its scratch, and some have rewritten a shape.
  void prepare_kernels(const SubgraphInfo& subgraph) {
    std::vector<tflm::KnownTensor> known(subgraph.tensors.size());
    tflm::Workings workings{known.data(), known.size()};
    needs_.emplace_back();
    for (const Node& node : subgraph.nodes) {
      NodeFacts facts;
      check_on_reference(graph_, node, target_, workings, facts);
      needs_.back().push_back({plan_.blocks.size(), std::move(facts.callees)});
      for (const uint64_t bytes : facts.scratch_bytes)
        plan_.blocks.push_back({nullptr, &node, rounded(bytes)});
      // A variable's handle points into its kernel's state.
      if (node.code == Op::kVarHandle && node.output(0) != nullptr)
        block_of(*node.output(0)).bytes = 0;
    }
    for (const TensorInfo& tensor : subgraph.tensors) {
      const tflm::KnownTensor& more = known[tensor.index];
      if (more.source != tflm::KnownTensor::kRewritten || tensor.is_constant()) continue;
      block_of(tensor).bytes = rounded(
          times(static_cast<uint64_t>(more.shape.elements()), tflm::element_bytes(tensor.type)));
    }
  }

  ArenaBlock& block_of(const TensorInfo& tensor) {
    return plan_.blocks[first_tensor_[tensor.subgraph] + tensor.index];
  }

  int64_t now() const { return static_cast<int64_t>(plan_.steps.size()) - 1; }

  void touch(const Operands& tensors, bool writes) {
    if (tensors.size() >= budget_ || plan_.steps.size() > kMaxSteps)
      throw InputError(graph_.name() + ": its subgraphs call each other too often to plan");
    budget_ -= tensors.size() + 1;
    for (const TensorInfo* tensor : tensors) {
      if (tensor == nullptr) continue;
      ArenaBlock& block = block_of(*tensor);
      if (writes && block.first < 0) block.first = now();
      block.last = now();
    }
  }

  void mark_lifetimes(size_t index, int depth) {
    if (is_running_[index]) {
      plan_.is_recursive = true;
      return;
    }
    if (depth > kMaxCallDepth)
      throw InputError(
          cat(graph_.name(), ": its subgraphs nest more than ", kMaxCallDepth, " deep"));
    is_running_[index] = true;
    const SubgraphInfo& subgraph = graph_.subgraphs()[index];
    plan_.steps.push_back(nullptr);
    touch(subgraph.inputs, true);
    for (const Node& node : subgraph.nodes) {
      plan_.steps.push_back(&node);
      const int64_t start = now();
      touch(node.outputs, true);
      const NodeNeeds& needs = needs_[index][node.index];
      for (const uint32_t callee : needs.callees) mark_lifetimes(callee, depth + 1);
      touch(node.inputs, false);
      touch(node.outputs, false);
      for (size_t at = needs.first_scratch;
           at < plan_.blocks.size() && plan_.blocks[at].node == &node; ++at) {
        if (plan_.blocks[at].first < 0) plan_.blocks[at].first = start;
        plan_.blocks[at].last = now();
      }
    }
    touch(subgraph.outputs, true);
    is_running_[index] = false;
  }

  // Returns the most that is alive at any step and not pinned: pinned blocks may overlap.
  uint64_t find_peak() {
    struct Change {
      uint64_t all = 0;
      uint64_t unpinned = 0;
    };
    // Entry 0 is step -1, where TFLM leaves the tensors of subgraphs that nothing calls.
    std::vector<Change> changes(plan_.steps.size() + 2);
    for (const ArenaBlock& block : plan_.blocks) {
      const uint64_t bytes = std::min(block.bytes, kHuge / plan_.blocks.size());
      Change& start = changes[static_cast<size_t>(block.first + 1)];
      Change& end = changes[static_cast<size_t>(block.last + 2)];
      start = {start.all + bytes, start.unpinned + (block.is_pinned ? 0 : bytes)};
      end = {end.all - bytes, end.unpinned - (block.is_pinned ? 0 : bytes)};
    }
    Change alive = changes[0];
    uint64_t most = alive.unpinned;
    for (size_t step = 0; step < plan_.steps.size(); ++step) {
      alive = {alive.all + changes[step + 1].all, alive.unpinned + changes[step + 1].unpinned};
      most = std::max(most, alive.unpinned);
      if (plan_.steps[step] == nullptr ||
          (plan_.peak_node != nullptr && alive.all <= plan_.peak_bytes))
        continue;
      plan_.peak_node = plan_.steps[step];
      plan_.peak_step = static_cast<int64_t>(step);
      plan_.peak_bytes = alive.all;
    }
    return most;
  }

  const Graph& graph_;
  Target target_;
  ArenaPlan plan_;
  std::vector<size_t> first_tensor_;
  std::vector<std::vector<NodeNeeds>> needs_;
  std::vector<bool> is_running_;
  uint64_t budget_;
};

}  // namespace detail

inline ArenaPlan plan_arena(const Graph& graph, const Target& target) {
  return detail::ArenaPlanner(graph, target).run();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_ARENA_PLANNER_HPP_
