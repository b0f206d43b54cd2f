// What an entry's PREFLITE_MEMORY speaks to: the requests that a kernel's Prepare makes of the
// arena, in their order.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_NODE_MEMORY_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_NODE_MEMORY_HPP_

#include <stdint.h>

#include "../node_view.hpp"
#include "../tensor_sizes.hpp"
#include "layout.hpp"
#include "ledger.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Why a request's size does not follow from the file.
enum class Doubt : uint8_t {
  kUnsetStride,  // It follows from what the stack held, and is at most as large as stated.
  kMissingAxis,  // It follows from the bytes behind a shape.
  kHugeRequest,  // It is more than an Int holds.
};

// A `Sink` hears the requests:
//   keep_from_init(uint32_t bytes)    a block in the tail, from the kernel's Init
//   open(int32_t scales)              a temporary TfLiteTensor
//   keep(uint32_t bytes)              a block in the tail
//   scratch(uint32_t bytes)           a buffer in the head, which lives while the node runs
//   doubt(Doubt)
// and answers:
//   bool gives_variable_memory()      whether this ASSIGN_VARIABLE is its variable's first
//   bool is_compressed(int32_t tensor)
//
// The view's shapes must be those that TFLM sees: the stored ones, or what a kernel put there.
template <class Sink>
class NodeMemory : public NodeView {
 public:
  constexpr NodeMemory(Workings& workings, uint32_t node, const Layout& layout,
                       uint32_t state_bytes, Sink& sink)
      : NodeView(workings, node), layout_(&layout), sink_(&sink), state_bytes_(state_bytes) {}

  constexpr Int size_of(Struct which) const { return static_cast<int32_t>((*layout_)[which]); }
  constexpr Int element_size(Operand operand) const {
    return static_cast<int32_t>(element_bytes(type(operand)));
  }
  constexpr Int data_bytes(Operand operand) const {
    return product(elements(operand), element_size(operand));
  }

  // Nothing is reclaimed until the node's Prepare ends, so an operand counts each time.
  constexpr void opens(Operand first, Operand second = {}, Operand third = {},
                       Operand fourth = {}) {
    const Operand operands[] = {first, second, third, fourth};
    for (const Operand operand : operands) {
      if (has(operand)) sink_->open(scale_count(operand));
    }
  }
  // All the inputs, and then all the outputs.
  constexpr void opens_operands() {
    for (int32_t at = 0; at < operand_count(); ++at) opens(operand_at(at));
  }
  constexpr void prepares_nothing() const {}

  // Only custom ops do.
  constexpr void keeps_from_init(Int count, Int bytes_each = 1) {
    sink_->keep_from_init(total(count, bytes_each));
  }
  constexpr void makes_state() { sink_->keep(state_bytes_); }
  constexpr void keeps(Int count, Int bytes_each = 1) { sink_->keep(total(count, bytes_each)); }
  // So many blocks, each aligned.
  constexpr void keeps_blocks(Int count, Int bytes_each) {
    keeps(count, static_cast<int32_t>(aligned(total(1, bytes_each))));
  }
  // CreateWritableTensorDimsWithCopy, in kernel_util.cc. The kernel's rules tell what it writes
  // there, which only later nodes see.
  constexpr void copies_shape(Operand operand) {
    rewrites_shape_ = true;
    keeps(int_array_bytes(tensor(operand).shape().size()));
  }
  // The memory of a resource variable, which lies in this arena and not in the variables' own.
  constexpr void assigns_variable(Operand value) {
    if (sink_->gives_variable_memory()) keeps(data_bytes(value));
  }

  constexpr void scratch(Int count, Int bytes_each = 1) {
    ++scratch_count_;
    sink_->scratch(total(count, bytes_each));
  }
  // The optimized libraries make no request for nothing.
  constexpr void scratch_if_any(Int bytes) {
    if (bytes > 0) scratch(bytes);
  }
  // AllocateDecompressionScratchBuffer, in ../micro_interpreter_context.cc.
  constexpr void decompresses(Operand operand) {
    if (!has(operand) || !sink_->is_compressed(index_of(operand))) return;
    if (operand.index < kMostDecompressed) decompressed_ |= uint32_t{1} << operand.index;
    scratch(data_bytes(operand));
  }

  constexpr void doubts(Doubt cause) { sink_->doubt(cause); }

  // These hold once the entry has spoken.
  constexpr int32_t scratch_count() const { return scratch_count_; }
  constexpr bool rewrites_shape() const { return rewrites_shape_; }
  constexpr bool takes_indices_for_values() const {
    for (int32_t at = 0; at < input_count(); ++at) {
      const bool is_decompressed = at < kMostDecompressed && (decompressed_ >> at & 1) != 0;
      if (!is_decompressed && has(input(at)) && sink_->is_compressed(index_of(input(at))))
        return true;
    }
    return false;
  }

 private:
  // No kernel that decompresses takes more inputs.
  static constexpr uint8_t kMostDecompressed = 32;

  constexpr uint32_t total(Int count, Int bytes_each) {
    const Int bytes = product(greater(count, 0), bytes_each);
    if (bytes == INT32_MAX) doubts(Doubt::kHugeRequest);
    return static_cast<uint32_t>(bytes.value);
  }

  const Layout* layout_;
  Sink* sink_;
  uint32_t state_bytes_;
  int32_t scratch_count_ = 0;
  uint32_t decompressed_ = 0;  // A bit for each input.
  bool rewrites_shape_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_NODE_MEMORY_HPP_
