// The sizes of the structs that TFLM keeps in its arena. Every number here and in the entries comes
// from examples/probe/, whose output is in testdata/tflm/probes.txt.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_LAYOUT_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_LAYOUT_HPP_

#include <stdint.h>

#include "../../../target.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr bool is_cortex_m(Cpu cpu) {
  return cpu == Cpu::kCortexM3 || cpu == Cpu::kCortexM4 || cpu == Cpu::kCortexM55;
}

// Only for Cortex-M does GCC give an enum the fewest bytes that hold it, unless told otherwise.
constexpr bool has_short_enums(const Target& target) {
  if (target.cpu == Cpu::kHost64) return false;
  if (target.short_enums != BuildFlag::kUnstated) return target.short_enums == BuildFlag::kOn;
  return is_cortex_m(target.cpu) && target.arm_compiler != BuildFlag::kOn;
}

// A node's parsed options: a struct of ../../core/c/builtin_op_data.h. The default is none.
class Options {
 public:
  constexpr Options() = default;
  constexpr explicit Options(uint8_t bytes) : Options(bytes, bytes) {}
  constexpr Options(uint8_t with_short_enums, uint8_t with_int_enums)
      : short_(with_short_enums), int_(with_int_enums) {}
  static constexpr Options of_pointers(uint8_t count) {
    Options options;
    options.pointers_ = count;
    return options;
  }

  constexpr uint32_t bytes(const Target& target) const {
    return (has_short_enums(target) ? short_ : int_) + pointers_ * target.pointer_bytes();
  }
  // Each has an int, or else only members of one byte.
  constexpr uint32_t alignment(const Target& target, uint32_t size) const {
    return pointers_ != 0 ? target.pointer_bytes() : size % 4 == 0 ? 4 : 1;
  }

 private:
  uint8_t short_ = 0;
  uint8_t int_ = 0;
  uint8_t pointers_ = 0;
};

// The struct that a kernel keeps for a node, which its Init makes. The default is none.
class State {
 public:
  constexpr State() = default;
  constexpr explicit State(uint16_t bytes) : State(bytes, bytes) {}
  constexpr State(uint16_t on_32_bits, uint16_t on_64_bits)
      : narrow_(on_32_bits), wide_(on_64_bits) {}

  // USE_TFLM_COMPRESSION adds the index of a scratch buffer for each input that may be compressed.
  constexpr State decompressing(uint8_t inputs) const {
    State more = *this;
    more.indices_ = inputs;
    return more;
  }
  // Its Prepare makes it, by NodeMemory::makes_state().
  constexpr State made_late() const {
    State late = *this;
    late.is_late_ = true;
    return late;
  }
  // KERNELS_OPTIMIZED_FOR_SIZE adds this much.
  constexpr State for_size(uint8_t bytes) const {
    State more = *this;
    more.for_size_ = bytes;
    return more;
  }

  constexpr bool is_late() const { return is_late_; }
  constexpr uint32_t bytes(const Target& target) const {
    return (target.pointer_bytes() == 8 ? wide_ : narrow_) +
           (target.compression == BuildFlag::kOn ? 4U * indices_ : 0) +
           (target.kernels_for_size == BuildFlag::kOn ? for_size_ : 0U);
  }

 private:
  uint16_t narrow_ = 0;
  uint16_t wide_ = 0;
  uint8_t indices_ = 0;
  uint8_t for_size_ = 0;
  bool is_late_ = false;
};

// The others, named as TFLM names them.
enum class Struct : uint8_t {
  kPointer,
  kSingleArenaBufferAllocator,
  kGreedyMemoryPlanner,
  kMicroAllocator,
  kMicroBuiltinDataAllocator,
  kSubgraphAllocations,
  kTfLiteEvalTensor,
  kNodeAndRegistration,
  kTfLiteTensor,
  kTfLiteAffineQuantization,
  kScratchBufferRequest,
  kScratchBufferHandle,
  kAllocationInfo,
  kPlannedBuffer,  // GreedyMemoryPlanner::per_buffer_size().
  kMicroResourceVariables,
  kMicroResourceVariable,
  kQuantizationOpDataBatchMatmul,
  kDecodeStateLut,
  kDecodeStateHuffman,
  kDecodeStatePrune,
  kCircularBuffer,
  kKissFftrState,  // With the state of the complex transform, but for its twiddles.
  kCompressionTensorData,
  kLookupTableData,
};
constexpr unsigned kStructs = static_cast<unsigned>(Struct::kLookupTableData) + 1;

class Layout {
 public:
  constexpr explicit Layout(const Target& target) {
    // With pointers of 32 bits, and of 64.
    constexpr uint16_t kBytes[kStructs][2] = {
        {4, 8},      // kPointer
        {36, 72},    // kSingleArenaBufferAllocator
        {44, 72},    // kGreedyMemoryPlanner
        {36, 72},    // kMicroAllocator
        {8, 16},     // kMicroBuiltinDataAllocator
        {8, 16},     // kSubgraphAllocations
        {12, 24},    // kTfLiteEvalTensor
        {32, 64},    // kNodeAndRegistration
        {40, 64},    // kTfLiteTensor
        {12, 24},    // kTfLiteAffineQuantization
        {12, 16},    // kScratchBufferRequest
        {4, 8},      // kScratchBufferHandle
        {24, 32},    // kAllocationInfo
        {40, 40},    // kPlannedBuffer
        {12, 16},    // kMicroResourceVariables
        {20, 40},    // kMicroResourceVariable
        {28, 28},    // kQuantizationOpDataBatchMatmul
        {36, 72},    // kDecodeStateLut
        {28, 56},    // kDecodeStateHuffman
        {40, 80},    // kDecodeStatePrune
        {24, 40},    // kCircularBuffer
        {276, 288},  // kKissFftrState
        {8, 16},     // kCompressionTensorData
        {8, 16},     // kLookupTableData
    };
    const bool is_wide = target.pointer_bytes() == 8;
    for (unsigned at = 0; at < kStructs; ++at) bytes_[at] = kBytes[at][is_wide ? 1 : 0];
    if (target.compression == BuildFlag::kOn) set(Struct::kSubgraphAllocations, is_wide ? 24 : 12);
    if (target.static_memory == BuildFlag::kOff) {
      set(Struct::kNodeAndRegistration, is_wide ? 88 : 44);
      set(Struct::kTfLiteTensor, is_wide ? 112 : 64);
    } else if (has_short_enums(target)) {
      set(Struct::kTfLiteTensor, 32);
    }
  }

  constexpr uint32_t operator[](Struct which) const { return bytes_[static_cast<unsigned>(which)]; }
  constexpr void set(Struct which, uint16_t bytes) { bytes_[static_cast<unsigned>(which)] = bytes; }

 private:
  uint16_t bytes_[kStructs] = {};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_LAYOUT_HPP_
