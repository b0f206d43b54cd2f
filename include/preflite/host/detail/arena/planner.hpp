// Works out what the arena's head holds and when, as micro_allocation_info.cc does.
#ifndef PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../../arena_plan.hpp"
#include "model_needs.hpp"
#include "placement.hpp"

namespace preflite {
namespace host {

namespace detail {

// The tensors' lives are the same on every build, and only the kernels' scratch differs.
class ArenaPlanner {
 public:
  explicit ArenaPlanner(const ModelNeeds& needs)
      : needs_(needs),
        graph_(needs.graph()),
        is_running_(graph_.subgraphs().size()),
        budget_(kTouchesPerByte * graph_.model().bytes().size() + kSpareTouches) {
    list_tensors();
    mark_lifetimes(0, 0);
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
  // A subgraph is walked again at each call, so a small file can describe a vast plan. An operand
  // takes four bytes of the file, so this lets every subgraph be called 64 times, and a small one
  // more.
  static constexpr uint64_t kTouchesPerByte = 16;
  static constexpr uint64_t kSpareTouches = 1 << 16;
  // The walk recurses, and each step is kept: these hold it to a small stack, and to some 400 MB.
  static constexpr int kMaxCallDepth = 200;
  static constexpr size_t kMaxSteps = size_t{1} << 24;

  // The steps from a node's first start to its last end.
  struct Life {
    int64_t first = -1;
    int64_t last = -1;
  };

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

  void list_tensors() {
    const Vector<int32_t> offline = offline_plan();
    const auto offset_at = [&](size_t place) { return offline.empty() ? -1 : offline[3 + place]; };
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      first_tensor_.push_back(plan_.blocks.size());
      lives_.emplace_back(subgraph.nodes.size());
      for (const TensorInfo& tensor : subgraph.tensors) {
        const int32_t pinned = offset_at(plan_.blocks.size());
        const bool has_data = !tensor.data.empty() && !tensor.view.buffer().is_appended();
        const bool in_head = tensor.view.is_variable() ? pinned >= 0 : !has_data;
        plan_.blocks.push_back({&tensor, nullptr,
                                in_head ? tflm::aligned(needs_.bytes_of(tensor)) : 0, -1, -1,
                                static_cast<uint64_t>(std::max(pinned, 0)), pinned >= 0});
        // AllocateVariables looks among the first subgraph's offsets, whichever it is given.
        if (tensor.view.is_variable() && offset_at(tensor.index) < 0)
          variables_in_tail_.push_back(&tensor);
      }
    }
    // A variable's handle points into its kernel's state.
    for (const Node* node : graph_.nodes()) {
      if (node->code == Op::kVarHandle && node->output(0) != nullptr)
        block_of(*node->output(0)).bytes = 0;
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
      Life& life = lives_[index][node.index];
      if (life.first < 0) life.first = now();
      touch(node.outputs, true);
      for (const uint32_t callee : tflm::callees_of(node.view)) mark_lifetimes(callee, depth + 1);
      touch(node.inputs, false);
      touch(node.outputs, false);
      life.last = now();
    }
    touch(subgraph.outputs, true);
    is_running_[index] = false;
  }

  // Returns the most that is alive at any step and not pinned: pinned blocks may overlap.
  static uint64_t find_peak(ArenaPlan& plan) {
    struct Change {
      uint64_t all = 0;
      uint64_t unpinned = 0;
    };
    // Entry 0 is step -1, where TFLM leaves the tensors of subgraphs that nothing calls.
    std::vector<Change> changes(plan.steps.size() + 2);
    for (const ArenaBlock& block : plan.blocks) {
      const uint64_t bytes = std::min(block.bytes, kHuge / plan.blocks.size());
      Change& start = changes[static_cast<size_t>(block.first + 1)];
      Change& end = changes[static_cast<size_t>(block.last + 2)];
      start = {start.all + bytes, start.unpinned + (block.is_pinned ? 0 : bytes)};
      end = {end.all - bytes, end.unpinned - (block.is_pinned ? 0 : bytes)};
    }
    Change alive = changes[0];
    uint64_t most = alive.unpinned;
    for (size_t step = 0; step < plan.steps.size(); ++step) {
      alive = {alive.all + changes[step + 1].all, alive.unpinned + changes[step + 1].unpinned};
      most = std::max(most, alive.unpinned);
      plan.step_bytes.push_back(alive.all);
      if (plan.steps[step] == nullptr ||
          (plan.peak_node != nullptr && alive.all <= plan.peak_bytes))
        continue;
      plan.peak_node = plan.steps[step];
      plan.peak_step = static_cast<int64_t>(step);
      plan.peak_bytes = alive.all;
    }
    return most;
  }

  const ModelNeeds& needs_;
  const Graph& graph_;
  ArenaPlan plan_;  // Of the tensors alone, and not placed.
  Operands variables_in_tail_;
  std::vector<size_t> first_tensor_;
  std::vector<std::vector<Life>> lives_;
  std::vector<bool> is_running_;
  uint64_t budget_;
};

}  // namespace detail

inline ArenaPlan plan_arena(const Graph& graph, const Target& target) {
  detail::ModelNeeds needs(graph);
  const detail::ArenaPlanner planner(needs);
  Target named = detail::fit_for({&graph}, target);
  if (named.library == KernelLibrary::kUnstated) named.library = KernelLibrary::kReference;
  if (named.library == KernelLibrary::kReference && named.cpu == Cpu::kUnstated)
    named.cpu = Cpu::kCortexM4;
  ArenaPlan largest;
  for (const Target& build : detail::builds_of(named)) {
    ArenaPlan plan = planner.plan_with(needs.requests_on(detail::Build(build)).scratch());
    if (plan.head_bytes >= largest.head_bytes) largest = std::move(plan);
  }
  return largest;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_PLANNER_HPP_
