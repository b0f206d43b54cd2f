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
constexpr uint32_t most_requests_of(const GraphView& graph, uint32_t node) {
  const Int operands = graph.node(node).inputs().size() + graph.node(node).outputs().size();
  if (graph.code_of(node) == Op::kCustom) return kMostRequestsOfNode;
  return static_cast<uint32_t>(clamped(operands, 4, kMostRequestsOfNode).value);
}

// It stops at kLargestArena.
constexpr uint32_t words_for(Model model) {
  GraphView graph(model);
  uint32_t words = multiple_of(total_tensors(graph), Head::kBlockWords);
  for (uint32_t at = 0; graph.enter(at); ++at) {
    words = sum_of<uint32_t>(words, Head::kSubgraphWords);
    for (uint32_t node = 0; node < graph.node_count(); ++node)
      words = sum_of(words, Head::kNodeWords + most_requests_of(graph, node) * Head::kBlockWords);
  }
  return words;
}

// It takes each of the firmware's builds through the steps of AllocateTensors. It uses fewer bytes
// of the words than TFLM's own records take of the arena.
template <class Needed>
class ArenaSizer : private ModelSearch {
 public:
  constexpr ArenaSizer(const Firmware& firmware, Model model, uint32_t* words, size_t count)
      : ModelSearch(model, firmware.target), firmware_(firmware), head_(words, count) {}

  constexpr Result<uint32_t> run() {
    uint32_t largest = 0;
    for (size_t at = 0; at < firmware_.build_count && error_ == ErrorCode::kNone; ++at) {
      build_ = firmware_.builds_for(*this) + at;
      target = &build_->target;
      refill();
      largest = larger(largest, size_on_build());
      if (head_.is_full()) fail(ErrorCode::kWorkspaceTooSmall);
      if (largest >= kLargestArena || is_exhausted()) fail(ErrorCode::kPastLimits);
    }
    if (error_ != ErrorCode::kNone) return Error{error_, 0};
    return largest;
  }

 private:
  struct Marks : Head, Needed {
    using Head::Head;
  };
  using Steps = Allocation<uint32_t>;
  enum class Pass : uint8_t { kOptions, kInits, kPrepares };

  constexpr void fail(ErrorCode code) {
    if (error_ == ErrorCode::kNone) error_ = code;
  }

  constexpr uint32_t size_on_build() {
    head_.lay_out(*this);
    if (head_.is_full()) return 0;
    Steps allocation(build_->layout);
    keep_records(allocation);
    run_kernels(allocation, Pass::kOptions);
    run_kernels(allocation, Pass::kInits);
    const uint32_t prepared = run_kernels(allocation, Pass::kPrepares);
    const uint32_t planned = plan(allocation);
    allocation.reserve_head(head_.place());
    enter(0);
    keep_interface(allocation, inputs());
    keep_interface(allocation, outputs());
    return larger(larger(prepared, planned), allocation.ledger().need());
  }

  constexpr void set_elements(int32_t index, Int elements) {
    const Int bytes = elements * element_bytes(tensor(index).type());
    head_.block_of(subgraph(), index)[Head::kBytes] = static_cast<uint32_t>(bytes.value);
  }

  PREFLITE_NOINLINE constexpr void keep_records(Steps& allocation) {
    if (LifetimeWalk<Marks>(*this, head_).run() != WalkEnd::kDone) fail(ErrorCode::kPastLimits);
    allocation.start_model(subgraph_count());
    uint32_t nodes = 0;
    for (uint32_t at = 0; enter(at); ++at) {
      nodes += node_count();
      uint32_t compressed = 0;
      for (int32_t index = 0; index < tensor_count(); ++index) {
        set_elements(index, stored_elements(tensor(index)));
        if (build_->decompresses() && is_compressed(index)) ++compressed;
      }
      if (compressed != 0)
        allocation.keep_lookup_tables(compressed, static_cast<uint32_t>(tensor_count()));
    }
    allocation.keep_structs(Struct::kTfLiteEvalTensor, total_tensors(*this));
    allocation.keep_structs(Struct::kNodeAndRegistration, nodes);
  }

  // Returns the smallest arena that gets through it.
  PREFLITE_NOINLINE constexpr uint32_t run_kernels(Steps& allocation, Pass pass) {
    notes = Notes(room_, Needed::kNotes);
    notes.keep_only_rewritten();
    uint32_t most = allocation.ledger().need();
    for (uint32_t index = 0; enter(index); ++index) {
      for (uint32_t at = 0; at < node_count(); ++at) {
        const size_t kernel = firmware_.find(*this, at);
        if (kernel == firmware_.kernel_count) {
          if (!firmware_.has_own_kernel(*this, at)) fail(ErrorCode::kMissingOp);
          continue;
        }
        if (run_kernel(allocation, pass, at, build_->memory[kernel]))
          rewrite_shape(at, firmware_.kernels[kernel].on_reference);
        if (pass == Pass::kPrepares) most = larger(most, allocation.finish_node());
      }
    }
    return notes.has_lost_one() ? kLargestArena : most;
  }

  // Returns whether it rewrites its output's shape.
  PREFLITE_NOINLINE constexpr bool run_kernel(Steps& allocation, Pass pass, uint32_t at,
                                              const KernelMemory<const DeviceRequests>& kernel) {
    if (pass == Pass::kOptions) {
      const uint32_t options = kernel.options.bytes(*target);
      if (options != 0) allocation.keep(options, kernel.options.alignment(*target, options));
      return false;
    }
    const bool is_init = pass == Pass::kInits;
    const uint32_t state = kernel.state.bytes(*target);
    if (is_init && state != 0 && !kernel.state.is_late()) allocation.keep(state);
    if ((is_init && code_of(at) != Op::kCustom) || !affords_entry(at)) return false;
    const DeviceRequests requests{*this,
                                  at,
                                  build_->decompresses(),
                                  is_init ? DeviceRequests::kInit : DeviceRequests::kPrepare,
                                  &allocation,
                                  &head_};
    DeviceMemory memory(*this, at, build_->layout, state, requests);
    kernel.prepare(memory);
    return !is_init && memory.rewrites_shape();
  }

  PREFLITE_NOINLINE constexpr void rewrite_shape(uint32_t at, Describe describe) {
    make_room_for_notes(at, false);
    ErrorCheck rules(*this, at);
    describe_on_reference(rules, describe);
    const int32_t result = node(at).outputs().at_or(0, kNoTensor);
    if (shape_note(result).kind == Note::kRewritten)
      set_elements(result, rules.elements(output(0)));
  }

  // Returns the smallest arena that gets through planning.
  PREFLITE_NOINLINE constexpr uint32_t plan(Steps& allocation) {
    allocation.start_planning(subgraph_count(), total_tensors(*this));
    const OfflinePlan offline(*this);
    uint32_t in_head = 0;
    size_t number = 0;
    for (uint32_t at = 0; enter(at); ++at) {
      for (int32_t index = 0; index < tensor_count(); ++index, ++number) {
        uint32_t* block = head_.block_of(at, index);
        if (offline.is_in_tail(tensor(index), static_cast<size_t>(index)))
          allocation.keep(block[Head::kBytes]);
        if (!offline.is_in_head(*this, tensor(index), number)) block[Head::kBytes] = 0;
        if (block[Head::kBytes] != 0) ++in_head;
        block[Head::kOffset] = static_cast<uint32_t>(offline.offset_of(number));
      }
      if (Needed::kHasVariables) in_head -= leave_out_handles();
    }
    return allocation.plan(in_head);
  }

  // Returns how many blocks that empties.
  constexpr uint32_t leave_out_handles() {
    uint32_t count = 0;
    for (uint32_t at = 0; at < node_count(); ++at) {
      const int32_t handle = handle_made_by(whole_node(at));
      if (handle == kNoTensor) continue;
      uint32_t& bytes = head_.block_of(subgraph(), handle)[Head::kBytes];
      if (bytes != 0) ++count;
      bytes = 0;
    }
    return count;
  }

  PREFLITE_NOINLINE constexpr void keep_interface(Steps& allocation, Words tensors) {
    allocation.keep_list(static_cast<uint32_t>(tensors.size()));
    for (const int32_t index : tensors) allocation.keep_tensor(scales_of(tensor(index)).size());
  }

  const Firmware& firmware_;
  const Build* build_ = nullptr;
  ErrorCode error_ = ErrorCode::kNone;
  Marks head_;
  Note room_[Needed::kNotes] = {};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_ARENA_SIZER_HPP_
