// Works out what the arena's head holds and when, as micro_allocation_info.cc does.
#ifndef PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../../../detail/tflm/arena/lifetimes.hpp"
#include "../../../detail/tflm/arena/offline_plan.hpp"
#include "../../arena_plan.hpp"
#include "coverage.hpp"
#include "model_needs.hpp"
#include "placement.hpp"

namespace preflite {
namespace host {

namespace detail {

// The tensors' lives are the same on every build, and only the kernels' scratch differs.
class ArenaPlanner {
 public:
  explicit ArenaPlanner(const ModelNeeds& needs)
      : needs_(needs), graph_(needs.graph()), callers_(graph_.subgraphs().size()) {
    list_tensors();
    mark_lifetimes();
    std::vector<ArenaBlock>& blocks = plan_.blocks;
    blocks.erase(std::remove_if(blocks.begin(), blocks.end(),
                                [](const ArenaBlock& block) { return block.bytes == 0; }),
                 blocks.end());
  }

  size_t tensors_in_head() const { return plan_.blocks.size(); }
  const Operands& variables_in_tail() const { return variables_in_tail_; }
  // Whether the main subgraph leads to the node.
  bool reaches(const Node& node) const { return lives_[node.subgraph][node.index].first >= 0; }

  ArenaPlan plan_with(const std::vector<Request>& scratch) const {
    ArenaPlan plan = plan_;
    for (const Request& request : scratch) {
      const Life life = lives_[request.node->subgraph][request.node->index];
      if (request.amount != 0)
        plan.blocks.push_back(
            {nullptr, request.node, tflm::aligned(request.amount), life.first, life.last});
    }
    const uint64_t most_alive = find_peak(plan);
    plan.is_placed = place_blocks(plan.blocks);
    if (!plan.is_placed) plan.head_bytes = most_alive;
    for (const ArenaBlock& block : plan.blocks)
      plan.head_bytes = std::max(plan.head_bytes, plus(block.offset, block.bytes));
    return plan;
  }

 private:
  friend class tflm::LifetimeWalk<ArenaPlanner>;

  static constexpr bool kFollowsCalls = true;

  // The steps from a node's first start to its last end.
  struct Life {
    int64_t first = -1;
    int64_t last = -1;
  };

  void list_tensors() {
    tflm::GraphView view(graph_.model());
    const tflm::OfflinePlan offline(view);
    plan_.has_bad_offline_plan = offline.is_bad();
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      view.enter(static_cast<uint32_t>(first_tensor_.size()));
      first_tensor_.push_back(plan_.blocks.size());
      lives_.emplace_back(subgraph.nodes.size());
      for (const TensorInfo& tensor : subgraph.tensors) {
        const tflm::TensorView stored = view.tensor(static_cast<int32_t>(tensor.index));
        const int32_t pinned = offline.offset_of(plan_.blocks.size());
        const bool in_head = offline.is_in_head(view, stored, plan_.blocks.size());
        plan_.blocks.push_back({&tensor, nullptr,
                                in_head ? tflm::aligned(needs_.bytes_of(tensor)) : 0, -1, -1,
                                static_cast<uint64_t>(std::max(pinned, 0)), pinned >= 0});
        if (offline.is_in_tail(stored, tensor.index)) variables_in_tail_.push_back(&tensor);
      }
    }
    for (const Node* node : graph_.nodes()) {
      const int32_t handle = tflm::handle_made_by(node->view);
      if (handle != kNoTensor) block_of(node->subgraph, handle).bytes = 0;
    }
  }

  ArenaBlock& block_of(uint32_t subgraph, int32_t tensor) {
    return plan_.blocks[first_tensor_[subgraph] + static_cast<size_t>(tensor)];
  }

  void mark_lifetimes() {
    tflm::GraphView view(graph_.model());
    const tflm::WalkEnd end = tflm::LifetimeWalk<ArenaPlanner>(view, *this).run();
    if (end == tflm::WalkEnd::kTooOften)
      throw InputError(graph_.name() + ": its subgraphs call each other too often to plan");
    if (end == tflm::WalkEnd::kTooDeep)
      throw InputError(
          cat(graph_.name(), ": its subgraphs nest more than ", tflm::kMostCallDepth, " deep"));
  }

  int64_t now() const { return static_cast<int64_t>(plan_.steps.size()) - 1; }

  // The Marks of tflm::LifetimeWalk.
  void start_step(uint32_t subgraph, uint32_t node) {
    plan_.steps.push_back(node != kNoNode ? &graph_.subgraphs()[subgraph].nodes[node] : nullptr);
    if (node != kNoNode && lives_[subgraph][node].first < 0) lives_[subgraph][node].first = now();
  }
  void end_node(uint32_t subgraph, uint32_t node) { lives_[subgraph][node].last = now(); }
  void touch(uint32_t subgraph, int32_t tensor, bool writes) {
    ArenaBlock& block = block_of(subgraph, tensor);
    if (writes && block.first < 0) block.first = now();
    block.last = now();
  }
  tflm::Caller caller_of(uint32_t subgraph) const { return callers_[subgraph]; }
  void set_caller(uint32_t subgraph, tflm::Caller caller) { callers_[subgraph] = caller; }
  void note_recursion() { plan_.is_recursive = true; }

  // Returns the most that is alive at any step and not pinned.
  static uint64_t find_peak(ArenaPlan& plan) {
    // Entry 0 is step -1, where TFLM leaves the tensors of subgraphs that nothing calls.
    std::vector<uint64_t> changes(plan.steps.size() + 2);
    for (const ArenaBlock& block : plan.blocks) {
      const uint64_t bytes =
          block.is_pinned ? 0 : std::min(block.bytes, kHuge / plan.blocks.size());
      changes[static_cast<size_t>(block.first + 1)] += bytes;
      changes[static_cast<size_t>(block.last + 2)] -= bytes;
    }
    const std::vector<uint64_t> pinned = pinned_bytes(plan.blocks, plan.steps.size());
    uint64_t unpinned = changes[0];
    uint64_t most = unpinned;
    for (size_t step = 0; step < plan.steps.size(); ++step) {
      unpinned += changes[step + 1];
      most = std::max(most, unpinned);
      const uint64_t alive = plan.step_bytes.emplace_back(unpinned + pinned[step + 1]);
      if (plan.steps[step] == nullptr || (plan.peak_node != nullptr && alive <= plan.peak_bytes))
        continue;
      plan.peak_node = plan.steps[step];
      plan.peak_step = static_cast<int64_t>(step);
      plan.peak_bytes = alive;
    }
    return most;
  }

  const ModelNeeds& needs_;
  const Graph& graph_;
  ArenaPlan plan_;  // Of the tensors alone, and not placed.
  Operands variables_in_tail_;
  std::vector<size_t> first_tensor_;
  std::vector<std::vector<Life>> lives_;
  std::vector<tflm::Caller> callers_;
};

}  // namespace detail

inline ArenaPlan plan_arena(const Graph& graph, const Target& target) {
  detail::ModelNeeds needs(graph);
  const detail::ArenaPlanner planner(needs);
  Target named = target;
  if (named.library == KernelLibrary::kUnstated) named.library = KernelLibrary::kReference;
  if (named.library == KernelLibrary::kReference && named.cpu == Cpu::kUnstated)
    named.cpu = Cpu::kCortexM4;
  ArenaPlan largest;
  for (const Target& build : detail::builds_for({&graph}, named)) {
    ArenaPlan plan = planner.plan_with(needs.requests_on(detail::Build(build)).scratch());
    if (plan.head_bytes >= largest.head_bytes) largest = std::move(plan);
  }
  return largest;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_
