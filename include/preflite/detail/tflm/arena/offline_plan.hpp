// The offsets that a tool has chosen for tensors, and which tensors lie in the head:
// ../micro_allocation_info.cc.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../graph_view.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Its words: a version, a subgraph, a count, and then an offset for each tensor of all subgraphs.
class OfflinePlan {
 public:
  PREFLITE_NOINLINE constexpr explicit OfflinePlan(const GraphView& graph) {
    const uint32_t tensors = total_tensors(graph);
    for (uint32_t at = 0; graph.find_metadata("OfflineMemoryAllocation", at, plan_);) {
      if (plan_.size() / 4 < kHeadWords + tensors || load32(plan_.data() + 8) != tensors)
        is_bad_ = true;
    }
  }

  constexpr bool is_bad() const { return is_bad_; }

  // Negative if the planner is to choose. `number` counts the tensors of all subgraphs.
  PREFLITE_NOINLINE constexpr int32_t offset_of(size_t number) const {
    return is_bad_ || plan_.empty() ? -1 : Vector<int32_t>(plan_)[kHeadWords + number];
  }

  constexpr bool is_in_head(const GraphView& graph, TensorView tensor, size_t number) const {
    if (tensor.is_variable()) return offset_of(number) >= 0;
    return graph.data_size(tensor) == 0 || graph.is_appended(tensor.buffer());
  }

  // AllocateVariables looks among the first subgraph's offsets, whichever it is given.
  constexpr bool is_in_tail(TensorView tensor, size_t index_in_subgraph) const {
    return tensor.is_variable() && offset_of(index_in_subgraph) < 0;
  }

 private:
  static constexpr size_t kHeadWords = 3;

  Bytes plan_;
  bool is_bad_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_
