/// @file
/// The head of TFLM's arena, planned as TFLM plans it.
#ifndef PREFLITE_HOST_ARENA_PLAN_HPP_
#define PREFLITE_HOST_ARENA_PLAN_HPP_

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "../target.hpp"
#include "arena_block.hpp"
#include "flexbuffer.hpp"

namespace preflite {
namespace host {

/// The head of the arena, the buffer that firmware gives TFLM: where it puts the tensors between
/// layers, and the kernels' scratch. The arena's tail, which holds state for each tensor and
/// kernel, comes on top. The plan points into its Graph.
struct ArenaPlan {
  uint64_t head_bytes = 0;             ///< The size of the head.
  std::vector<ArenaBlock> blocks;      ///< What is in it.
  std::vector<const Node*> steps;      ///< What runs at each step; null where a subgraph starts.
  const Node* peak_node = nullptr;     ///< The node during which most is alive; null if none runs.
  int64_t peak_step = 0;               ///< Its step.
  uint64_t peak_bytes = 0;             ///< What is alive then, without the gaps. Memory that
                                       ///< tensors share counts once.
  bool is_placed = true;               ///< False if too much is alive at once to place it in time;
                                       ///< `head_bytes` is then a lower bound.
  bool is_recursive = false;           ///< Whether a subgraph calls itself, which TFLM cannot plan.
  bool has_bad_offline_plan = false;   ///< Whether an offline plan was ignored as malformed.
  std::vector<uint64_t> step_bytes{};  ///< What is alive at each step, without the gaps.

  /// The blocks that are alive at the peak, largest first.
  std::vector<ArenaBlock> alive_at_peak() const {
    std::vector<ArenaBlock> alive;
    std::copy_if(blocks.begin(), blocks.end(), std::back_inserter(alive),
                 [&](const ArenaBlock& block) {
                   return block.first <= peak_step && peak_step <= block.last;
                 });
    std::stable_sort(alive.begin(), alive.end(),
                     [](const ArenaBlock& a, const ArenaBlock& b) { return a.bytes > b.bytes; });
    return alive;
  }
};

/// Plans the head for the kernels that `target` names, or else the reference kernels, with called
/// subgraphs and any offline plan. The plan points into `graph`. size_arena() gives the whole
/// arena. Cost: n log n in the tensors when few are alive at once.
inline ArenaPlan plan_arena(const Graph& graph PREFLITE_BORROWED, const Target& target = {});

/// @cond
PREFLITE_DANGLES inline ArenaPlan plan_arena(const Graph&& graph, const Target& target = {}) {
  return plan_arena(graph, target);
}
/// @endcond

}  // namespace host
}  // namespace preflite

#include "detail/arena/planner.hpp"

#endif  // PREFLITE_HOST_ARENA_PLAN_HPP_
