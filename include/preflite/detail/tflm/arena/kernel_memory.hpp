// A kernel's PREFLITE_MEMORY as a value, for a table of them.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_KERNEL_MEMORY_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_KERNEL_MEMORY_HPP_

#include <stdint.h>

#include "../libraries.hpp"
#include "node_memory.hpp"

namespace preflite {
namespace detail {
namespace tflm {

template <class Sink>
struct KernelMemory {
  Options options;
  State state;
  void (*prepare)(NodeMemory<Sink>&);  // Null if the op has no entry.
};

template <class Sink, KernelLibrary kLibrary, uint32_t kNumber,
          bool kExists = MemoryEntry<kLibrary, kNumber>::kExists>
struct MemoryOn {
  static constexpr KernelMemory<Sink> value() {
    using Memory = MemoryEntry<kLibrary, kNumber>;
    return {Memory::options(), Memory::state(), &Memory::template prepare<NodeMemory<Sink>>};
  }
};

// The library leaves the op to the reference kernel.
template <class Sink, KernelLibrary kLibrary, uint32_t kNumber>
struct MemoryOn<Sink, kLibrary, kNumber, false>
    : MemoryOn<Sink, KernelLibrary::kReference, kNumber> {};

template <class Sink, uint32_t kNumber>
struct MemoryOn<Sink, KernelLibrary::kReference, kNumber, false> {
  static_assert(!Entry<kNumber>::kExists, "a kernel lacks its PREFLITE_MEMORY");
  static constexpr KernelMemory<Sink> value() { return {Options(), State(), nullptr}; }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_KERNEL_MEMORY_HPP_
