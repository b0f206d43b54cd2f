// Sizes a model's arena with no memory but the stack and a caller's words.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_ARENA_SIZER_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_ARENA_SIZER_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../firmware.hpp"
#include "offline_plan.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A builtin kernel requests four scratch buffers at most, or one for each operand if it
// decompresses.
constexpr size_t most_requests_of(Operator node) {
  constexpr size_t kFew = 4;
  const size_t operands = node.inputs().size() + node.outputs().size();
  if (node.op().is_custom() || operands > kMostRequestsOfNode) return kMostRequestsOfNode;
  return operands > kFew ? operands : kFew;
}

constexpr uint64_t words_for(Model model) {
  uint64_t blocks = tensor_count(model);
  uint64_t nodes = 0;
  for (AllNodes all(model.subgraphs()); all.next(); ++nodes) blocks += most_requests_of(all.node());
  return uint64_t{model.subgraphs().size()} * Head::kSubgraphWords + nodes * Head::kNodeWords +
         blocks * Head::kBlockWords;
}

// It takes each of the firmware's builds through the steps of AllocateTensors. It uses fewer bytes
// of the words than TFLM's own records take of the arena.
template <class Needed>
class ArenaSizer {
 public:
  constexpr ArenaSizer(const Firmware& firmware, Model model, uint32_t* words, size_t count)
      : firmware_(firmware), search_(model), head_(words, count) {}

  constexpr Result<uint32_t> run() {
    for (AllNodes all(subgraphs()); all.next();) {
      const OpId op = all.node().op();
      if (firmware_.find(op) == firmware_.kernel_count && !firmware_.is_own(op))
        return Error{ErrorCode::kMissingOp, 0};
      if (!search_.affords_entry(all.ref())) return Error{ErrorCode::kPastLimits, 0};
    }
    uint32_t largest = 0;
    for (size_t at = 0; at < firmware_.build_count; ++at) {
      search_ = ModelSearch(search_.model());
      build_ = firmware_.builds_for(search_) + at;
      head_.lay_out(subgraphs());
      if (!head_.is_full()) largest = larger(largest, size_on_build());
      if (head_.is_full()) return Error{ErrorCode::kWorkspaceTooSmall, 0};
      if (largest >= kLargestArena || search_.is_exhausted())
        return Error{ErrorCode::kPastLimits, 0};
    }
    return largest;
  }

 private:
  struct Marks : Head, Needed {
    using Head::Head;
  };
  enum class Pass : uint8_t { kOptions, kInits, kPrepares };

  constexpr List<SubGraph> subgraphs() const { return search_.model().subgraphs(); }

  constexpr uint32_t size_on_build() {
    if (!mark_tensors()) return kLargestArena;
    Allocation<uint32_t> allocation(build_->layout);
    keep_records(allocation);
    run_kernels(allocation, Pass::kOptions);
    run_kernels(allocation, Pass::kInits);
    const uint32_t prepared = run_kernels(allocation, Pass::kPrepares);
    const uint32_t planned = plan(allocation);
    allocation.reserve_head(head_.place());
    keep_interface(allocation, search_.graph(0).inputs());
    keep_interface(allocation, search_.graph(0).outputs());
    return larger(larger(prepared, planned), allocation.ledger().need());
  }

  PREFLITE_NOINLINE constexpr bool mark_tensors() {
    for (AllTensors all(subgraphs()); all.next();)
      set_elements(all.ref(), stored_elements(all.tensor()));
    return LifetimeWalk<Marks>(search_.model(), head_).run() == WalkEnd::kDone;
  }

  constexpr void set_elements(TensorRef ref, Int elements) {
    const Int bytes = elements * element_bytes(search_.tensor(ref).type());
    head_.set_bytes(ref, static_cast<uint32_t>(bytes.value));
  }

  PREFLITE_NOINLINE constexpr void keep_records(Allocation<uint32_t>& allocation) {
    allocation.start_model(static_cast<uint32_t>(subgraphs().size()));
    uint32_t nodes = 0;
    for (uint32_t index = 0; index < subgraphs().size(); ++index) {
      nodes += static_cast<uint32_t>(search_.graph(index).operators().size());
      const auto tensors = static_cast<int32_t>(search_.graph(index).tensors().size());
      uint32_t compressed = 0;
      for (int32_t at = 0; at < tensors && build_->decompresses(); ++at)
        compressed += search_.is_compressed({index, at}) ? 1U : 0U;
      if (compressed != 0)
        allocation.keep_lookup_tables(compressed, static_cast<uint32_t>(tensors));
    }
    allocation.keep_structs(Struct::kTfLiteEvalTensor, tensor_count(search_.model()));
    allocation.keep_structs(Struct::kNodeAndRegistration, nodes);
  }

  // Returns the smallest arena that gets through it.
  PREFLITE_NOINLINE constexpr uint32_t run_kernels(Allocation<uint32_t>& allocation, Pass pass) {
    Note notes[Needed::kNotes] = {};
    Workings workings{subgraphs(), &build_->target, {notes, Needed::kNotes}};
    workings.notes.keep_only_rewritten();
    uint32_t most = allocation.ledger().need();
    for (AllNodes all(subgraphs()); all.next();) {
      const size_t kernel = firmware_.find(all.node().op());
      if (kernel == firmware_.kernel_count) continue;
      if (run_kernel(allocation, pass, workings, all.ref(), build_->memory[kernel]))
        rewrite_shape(workings, all.ref(), firmware_.kernels[kernel].on_reference);
      if (pass == Pass::kPrepares) most = larger(most, allocation.finish_node());
    }
    return workings.notes.take_loss() ? kLargestArena : most;
  }

  // Returns whether it rewrites its output's shape.
  PREFLITE_NOINLINE constexpr bool run_kernel(Allocation<uint32_t>& allocation, Pass pass,
                                              Workings& workings, NodeRef at,
                                              const KernelMemory<const DeviceRequests>& kernel) {
    const uint32_t options = kernel.options.bytes(build_->target);
    const uint32_t state = kernel.state.bytes(build_->target);
    if (pass == Pass::kOptions && options != 0)
      allocation.keep(options, kernel.options.alignment(build_->target, options));
    if (pass == Pass::kInits && state != 0 && !kernel.state.is_late()) allocation.keep(state);
    const bool is_prepare = pass == Pass::kPrepares;
    if (!is_prepare && (pass != Pass::kInits || !search_.node(at).op().is_custom())) return false;
    const DeviceRequests requests{search_,
                                  at,
                                  build_->decompresses(),
                                  is_prepare ? DeviceRequests::kPrepare : DeviceRequests::kInit,
                                  &allocation,
                                  &head_};
    DeviceMemory memory(workings, at.subgraph, at.index, build_->layout, state, requests);
    kernel.prepare(memory);
    return is_prepare && memory.rewrites_shape();
  }

  PREFLITE_NOINLINE constexpr void rewrite_shape(Workings& workings, NodeRef at,
                                                 Describe describe) {
    workings.notes.make_room(IsStillUsed{search_, at, false});
    ErrorCheck check(workings, at, nullptr);
    describe_on_reference(check, describe);
    const TensorRef result = {at.subgraph, tensor_at(search_.node(at).outputs(), 0)};
    if (const Note* note = workings.notes.shape_of(result))
      set_elements(result, note->numbers.elements());
  }

  // Returns the smallest arena that gets through planning.
  PREFLITE_NOINLINE constexpr uint32_t plan(Allocation<uint32_t>& allocation) {
    allocation.start_planning(static_cast<uint32_t>(subgraphs().size()),
                              tensor_count(search_.model()));
    const OfflinePlan offline(search_.model());
    uint32_t in_head = 0;
    size_t number = 0;
    for (AllTensors all(subgraphs()); all.next(); ++number) {
      const TensorRef ref = all.ref();
      if (offline.is_in_tail(all.tensor(), static_cast<size_t>(ref.index)))
        allocation.keep(head_.bytes_of(ref));
      if (!offline.is_in_head(all.tensor(), number)) head_.set_bytes(ref, 0);
      if (head_.bytes_of(ref) != 0) ++in_head;
      head_.pin(ref, offline.offset_of(number));
    }
    for (AllNodes all(subgraphs()); Needed::kHasVariables && all.next();) {
      const TensorRef handle = {all.ref().subgraph, handle_made_by(all.node())};
      if (handle.index == kNoTensor || head_.bytes_of(handle) == 0) continue;
      head_.set_bytes(handle, 0);
      --in_head;
    }
    return allocation.plan(in_head);
  }

  PREFLITE_NOINLINE constexpr void keep_interface(Allocation<uint32_t>& allocation,
                                                  Vector<int32_t> tensors) {
    allocation.keep_list(static_cast<uint32_t>(tensors.size()));
    for (const int32_t index : tensors)
      allocation.keep_tensor(scales_of(search_.tensor({0, index})));
  }

  const Firmware& firmware_;
  const Build* build_ = nullptr;
  ModelSearch search_;
  Marks head_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_ARENA_SIZER_HPP_
