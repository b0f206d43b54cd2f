// The offsets that a tool has chosen for tensors, and which tensors lie in the head:
// ../micro_allocation_info.cc.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr uint32_t tensor_count(Model model) {
  uint32_t count = 0;
  for (const SubGraph graph : model.subgraphs())
    count += static_cast<uint32_t>(graph.tensors().size());
  return count;
}

// Its words: a version, a subgraph, a count, and then an offset for each tensor of all subgraphs.
class OfflinePlan {
 public:
  PREFLITE_NOINLINE constexpr explicit OfflinePlan(Model model) {
    const uint32_t tensors = tensor_count(model);
    for (const Metadata entry : model.metadata()) {
      if (entry.name() != "OfflineMemoryAllocation") continue;
      words_ = Vector<int32_t>(entry.data());
      if (words_.size() < kHeadWords + tensors || static_cast<uint32_t>(words_[2]) != tensors)
        is_bad_ = true;
    }
  }

  constexpr bool is_bad() const { return is_bad_; }

  // Negative if the planner is to choose. `number` counts the tensors of all subgraphs.
  constexpr int32_t offset_of(size_t number) const {
    return is_bad_ || words_.empty() ? -1 : words_[kHeadWords + number];
  }

  constexpr bool is_in_head(Tensor tensor, size_t number) const {
    if (tensor.is_variable()) return offset_of(number) >= 0;
    return tensor.data().empty() || tensor.buffer().is_appended();
  }

  // AllocateVariables looks among the first subgraph's offsets, whichever it is given.
  constexpr bool is_in_tail(Tensor tensor, size_t index_in_subgraph) const {
    return tensor.is_variable() && offset_of(index_in_subgraph) < 0;
  }

 private:
  static constexpr size_t kHeadWords = 3;

  Vector<int32_t> words_;
  bool is_bad_ = false;
};

// A variable's handle points into its kernel's state, so this tensor is not planned either.
constexpr int32_t handle_made_by(Operator node) {
  return node.op() == Op::kVarHandle && !node.outputs().empty() ? node.outputs()[0] : kNoTensor;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_OFFLINE_PLAN_HPP_
