// The steps in which MicroAllocator fills an arena, in their order: ../micro_allocator.cc.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_ALLOCATION_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_ALLOCATION_HPP_

#include <stdint.h>

#include "../tensor_sizes.hpp"
#include "layout.hpp"
#include "ledger.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// kMaxScratchBuffersPerOp.
constexpr uint8_t kMostRequestsOfNode = 12;

// A step that returns a size returns the smallest arena that gets through it. Models that share an
// allocator go through the steps one after the other.
template <class Size>
class Allocation {
 public:
  // MicroAllocator::Create. It borrows the layout.
  constexpr explicit Allocation(const Layout& layout)
      : layout_(layout), ledger_(layout[Struct::kPointer]) {
    keep_structs(Struct::kSingleArenaBufferAllocator);
    keep_structs(Struct::kGreedyMemoryPlanner);
    keep_structs(Struct::kMicroAllocator);
  }

  constexpr const Ledger<Size>& ledger() const { return ledger_; }

  // A node's options, what a kernel keeps, or a variable tensor.
  constexpr void keep(Size bytes, uint32_t alignment = kArenaAlignment) {
    ledger_.keep(bytes, alignment);
  }
  constexpr void keep_structs(Struct which, Size count = 1) {
    keep(multiple_of<Size>(count, layout_[which]), layout_[Struct::kPointer]);
  }

  // The records of the tensors and nodes follow, then the nodes' options, and then their Inits.
  constexpr void start_model(Size subgraphs) {
    keep_structs(Struct::kMicroBuiltinDataAllocator);
    keep_structs(Struct::kSubgraphAllocations, subgraphs);
    requests_ = 0;
    make_room_for_requests();
  }

  // For a subgraph that has `tensors`, of which some are compressed.
  constexpr void keep_lookup_tables(Size compressed, Size tensors) {
    keep_structs(Struct::kCompressionTensorData, compressed);
    keep_structs(Struct::kLookupTableData, compressed);
    keep_structs(Struct::kPointer, tensors);
  }

  // InitializeTfLiteTensorFromFlatbuffer copies a zero point for each scale.
  constexpr void open_tensor(int32_t scales) {
    add_temporaries(Struct::kTfLiteTensor);
    if (scales == 0) return;
    add_temporaries(Struct::kTfLiteAffineQuantization);
    ledger_.add_temporary(static_cast<Size>(int_array_bytes(scales)), kIntBytes);
  }
  constexpr void request_scratch() { ++requests_; }
  constexpr Size finish_node() {
    const Size with_temporaries = ledger_.need();
    make_room_for_requests();
    return larger(with_temporaries, ledger_.need());
  }

  // The variable tensors follow.
  constexpr void start_planning(Size subgraphs, Size tensors) {
    if (requests_ != 0) keep_structs(Struct::kScratchBufferHandle, requests_);
    add_temporaries(Struct::kPointer, subgraphs);
    add_temporaries(Struct::kAllocationInfo, tensors + requests_);
  }
  // The planner gets what lies between the two ends, each rounded to 16.
  constexpr Size plan(Size tensors_in_head) const {
    Ledger<Size> planning = ledger_;
    planning.keep(0);
    planning.add_temporary(
        multiple_of<Size>(tensors_in_head + requests_, layout_[Struct::kPlannedBuffer]),
        kArenaAlignment);
    return planning.need();
  }
  constexpr void reserve_head(Size bytes) {
    head_ = larger(head_, bytes);
    ledger_.resize_head(head_);
  }

  // MicroInterpreter::AllocateTensors ends with a list of the inputs and each of them, and the same
  // for the outputs.
  constexpr void keep_list(Size tensors) {
    keep(multiple_of<Size>(tensors, layout_[Struct::kPointer]));
  }
  constexpr void keep_tensor(int32_t scales) {
    keep_structs(Struct::kTfLiteTensor);
    if (scales == 0) return;
    keep_structs(Struct::kTfLiteAffineQuantization);
    keep(static_cast<Size>(int_array_bytes(scales)), kIntBytes);
  }

  // MicroResourceVariables::Create, which takes an allocator with an arena of its own.
  constexpr Size keep_resource_variables(Size count) {
    keep(layout_[Struct::kMicroResourceVariables]);
    keep(multiple_of<Size>(count, layout_[Struct::kMicroResourceVariable]));
    return ledger_.need();
  }

 private:
  constexpr void add_temporaries(Struct which, Size count = 1) {
    ledger_.add_temporary(multiple_of<Size>(count, layout_[which]), layout_[Struct::kPointer]);
  }

  // Until the plan is made, the head lists the requests so far, and has room for the next node's.
  constexpr void make_room_for_requests() {
    ledger_.resize_head(
        multiple_of<Size>(requests_ + kMostRequestsOfNode, layout_[Struct::kScratchBufferRequest]));
  }

  const Layout& layout_;
  Ledger<Size> ledger_;
  Size requests_ = 0;
  Size head_ = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_ALLOCATION_HPP_
