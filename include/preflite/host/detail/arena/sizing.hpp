// Sizes the arena on each build that a target may be, and keeps the largest.
#ifndef PREFLITE_HOST_DETAIL_ARENA_SIZING_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_SIZING_HPP_

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "../../arena_size.hpp"
#include "caveats.hpp"
#include "replay.hpp"

namespace preflite {
namespace host {

namespace detail {

class ModelSizer {
 public:
  explicit ModelSizer(const Graph& graph) : needs_(graph), planner_(needs_) {}
  // The planner points to the needs.
  ModelSizer(const ModelSizer&) = delete;
  ModelSizer& operator=(const ModelSizer&) = delete;

  // Sizes the model alone, and then after those that `shared` holds, if it holds any. Returns the
  // arena that it needs there.
  uint64_t add_build(const Build& build, std::optional<Allocation>& shared) {
    Requests requests = needs_.requests_on(build);
    const uint64_t head_bytes = head_with(requests.scratch());
    const auto replay = [&](Allocation& allocation) {
      return Replay(needs_, planner_, build, allocation).run(requests, head_bytes);
    };
    Allocation alone(build.layout());
    ArenaSize size = replay(alone);
    const uint64_t when_shared = shared ? replay(*shared).arena_bytes : size.arena_bytes;
    if (!shared) shared.emplace(alone);
    builds_.push_back({size.build, size.arena_bytes});
    if (size.arena_bytes > largest_.arena_bytes) {
      largest_ = std::move(size);
      its_requests_ = std::move(requests);
    }
    return when_shared;
  }

  ArenaSize take(const TflmTarget& target) {
    const std::vector<Request> scratch = its_requests_.scratch();
    largest_.builds = std::move(builds_);
    largest_.head =
        scratch == heads_.back().first ? std::move(last_plan_) : planner_.plan_with(scratch);
    list_layers();
    Caveats caveats(needs_.graph());
    caveats.note_kernels(target);
    caveats.note_version(target.build);
    caveats.note_doubts(its_requests_);
    caveats.finish(largest_);
    return std::move(largest_);
  }

 private:
  // Placing is the costly step, and many builds ask for the same scratch.
  uint64_t head_with(std::vector<Request> scratch) {
    for (const auto& [earlier, bytes] : heads_) {
      if (earlier == scratch) return bytes;
    }
    last_plan_ = planner_.plan_with(scratch);
    return heads_.emplace_back(std::move(scratch), last_plan_.head_bytes).second;
  }

  void list_layers() {
    const Graph& graph = needs_.graph();
    std::vector<size_t> first_nodes;
    for (const SubgraphInfo& subgraph : graph.subgraphs()) {
      first_nodes.push_back(largest_.layers.size());
      for (const Node& node : subgraph.nodes) largest_.layers.push_back({&node});
    }
    const auto layer_of = [&](const Node& node) -> LayerMemory& {
      return largest_.layers[first_nodes[node.subgraph] + node.index];
    };
    for (const std::vector<Request>* phase :
         {&its_requests_.options, &its_requests_.inits, &its_requests_.prepares}) {
      for (const Request& request : *phase) {
        LayerMemory& layer = layer_of(*request.node);
        if (request.kind == Request::kKeep)
          layer.tail_bytes = plus(layer.tail_bytes, request.amount);
        if (request.kind == Request::kScratch)
          layer.scratch_bytes = plus(layer.scratch_bytes, tflm::aligned(request.amount));
      }
    }
    const ArenaPlan& head = largest_.head;
    for (size_t step = 0; step < head.steps.size(); ++step) {
      if (head.steps[step] == nullptr) continue;
      uint64_t& alive = layer_of(*head.steps[step]).alive_bytes;
      alive = std::max(alive, head.step_bytes[step]);
    }
  }

  ModelNeeds needs_;
  ArenaPlanner planner_;
  std::vector<std::pair<std::vector<Request>, uint64_t>> heads_;  // By their scratch.
  ArenaPlan last_plan_;                                           // The last of those.
  std::vector<BuildArena> builds_;
  ArenaSize largest_;
  Requests its_requests_;
};

}  // namespace detail

inline const char* peak_name(ArenaPeak peak) {
  constexpr const char* kNames[] = {"final", "planning", "prepare"};
  return kNames[static_cast<size_t>(peak)];
}

inline const char* accuracy_name(Accuracy accuracy) {
  constexpr const char* kNames[] = {"exact", "upper-bound", "lower-bound", "estimate"};
  return kNames[static_cast<size_t>(accuracy)];
}

inline uint64_t ArenaSize::least_bytes() const {
  uint64_t least = arena_bytes;
  for (const BuildArena& one : builds) least = std::min(least, one.arena_bytes);
  return least;
}

inline std::vector<LayerMemory> ArenaSize::costliest_layers(size_t count) const {
  std::vector<LayerMemory> sorted = layers;
  std::stable_sort(sorted.begin(), sorted.end(), [](const LayerMemory& a, const LayerMemory& b) {
    return a.alive_bytes + a.tail_bytes > b.alive_bytes + b.tail_bytes;
  });
  sorted.resize(std::min(count, sorted.size()));
  return sorted;
}

inline ArenaSizes size_arenas(const Graphs& graphs, const TflmTarget& target) {
  const bool is_one_library =
      target.build.cpu != Cpu::kUnstated && (target.build.library != KernelLibrary::kUnstated ||
                                             detail::optimized_libraries_of(target.build).empty());
  if (!target.probed.empty() && !is_one_library)
    throw InputError("a probe is of one build, so the target must name its processor and library");
  std::deque<detail::ModelSizer> sizers;
  for (const Graph* graph : graphs) sizers.emplace_back(*graph);
  ArenaSizes sizes;
  for (const Target& one : detail::builds_for(graphs, target.build)) {
    const detail::Build build(one, &target.probed);
    std::optional<detail::Allocation> shared;
    for (detail::ModelSizer& sizer : sizers)
      sizes.shared_bytes = std::max(sizes.shared_bytes, sizer.add_build(build, shared));
  }
  for (detail::ModelSizer& sizer : sizers) {
    const ArenaSize& size = sizes.models.emplace_back(sizer.take(target));
    sizes.in_turn_bytes = std::max(sizes.in_turn_bytes, size.arena_bytes);
    sizes.variable_count = std::max(sizes.variable_count, size.variable_count);
    sizes.variable_arena_bytes = std::max(sizes.variable_arena_bytes, size.variable_arena_bytes);
  }
  return sizes;
}

inline ArenaSize size_arena(const Graph& graph, const TflmTarget& target) {
  return std::move(size_arenas({&graph}, target).models[0]);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_SIZING_HPP_
