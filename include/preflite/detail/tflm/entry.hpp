// How a kernel's entry is written. An entry is all that preflite knows of one op in TFLM:
//
//   PREFLITE_KERNEL(kPad, AddPad) {  // pad_common.cc
//     kernel.needs_operands({2, 3});
//     kernel.needs_constant(input(1));
//     kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
//   }
//   PREFLITE_MEMORY(kPad, Options(), State(56)) { memory.opens_operands(); }
//
// `kernel` is a NodeCheck: node_view.hpp has its questions, and rules/ its statements. A broken
// statement makes TFLM fail, unless it names another Effect. The second part is what the kernel
// takes of the arena: its structs, and then what its Prepare asks of `memory`, a NodeMemory. It is
// a function of its own so that firmware which wants only one of the two links only that.
//
// The comment names the upstream files: a .cc is in tensorflow/lite/micro/kernels/, and a .h in
// tensorflow/lite/kernels/internal/, or its reference/. It takes a macro because a method's name
// can be neither computed nor passed to a template.
#ifndef PREFLITE_DETAIL_TFLM_ENTRY_HPP_
#define PREFLITE_DETAIL_TFLM_ENTRY_HPP_

#include <stdint.h>

#include "../../field_key.hpp"
#include "../../op.hpp"
#include "arena/layout.hpp"
#include "fault.hpp"
#include "ints.hpp"
#include "option_key.hpp"
#include "real_numbers.hpp"
#include "tensor_sizes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A builtin's entry has its op code for a number. The custom ops follow, numbered from 0 in any
// order; using a number twice does not compile.
constexpr uint32_t kFirstCustom = sizeof EnumNames<>::kBuiltinOperator / sizeof(const char*);
constexpr uint32_t kEntryNumbers = kFirstCustom + 32;

// Both are null where there is no entry.
struct EntryNames {
  const char* op;  // A builtin's enumerator, or a custom op's name.
  const char* method;
};

// A method is named only in a template of its own, so a TFLM that lacks the unused ones builds.
template <uint32_t kNumber>
struct Entry {
  static constexpr bool kExists = false;
  static constexpr EntryNames names() { return {nullptr, nullptr}; }
};

// PREFLITE_KEY for a template that has a `kernel`. It depends on that, so that a file looks up only
// the keys of the entries that it uses.
#define PREFLITE_OPTION(table, field) (FieldKey<field_row(#table, #field) + 0 * sizeof(kernel)>{})

#define PREFLITE_KERNEL(op, method) \
  PREFLITE_KERNEL_ENTRY(static_cast<uint32_t>(Op::op), #op, method)

#define PREFLITE_CUSTOM_KERNEL(number, name, method) \
  PREFLITE_KERNEL_ENTRY(kFirstCustom + (number), name, method)

#define PREFLITE_KERNEL_ENTRY(number, spelling, method)                 \
  template <>                                                           \
  struct Entry<number> {                                                \
    static_assert((number) < kEntryNumbers, "raise kEntryNumbers");     \
    static constexpr bool kExists = true;                               \
    static constexpr EntryNames names() { return {spelling, #method}; } \
    template <class Resolver>                                           \
    PREFLITE_INLINE static constexpr int add(Resolver& resolver) {      \
      return static_cast<int>(resolver.method());                       \
    }                                                                   \
    template <class Kernel>                                             \
    static constexpr void describe(Kernel& kernel);                     \
  };                                                                    \
  template <class Kernel>                                               \
  constexpr void Entry<number>::describe(Kernel& kernel)

// Each kernel has one for the reference, and may have one for an optimized library.
template <KernelLibrary kLibrary, uint32_t kNumber>
struct MemoryEntry {
  static constexpr bool kExists = false;
};

#define PREFLITE_MEMORY(op, options, state) \
  PREFLITE_MEMORY_ENTRY(kReference, static_cast<uint32_t>(Op::op), options, state)

#define PREFLITE_CUSTOM_MEMORY(number, state) \
  PREFLITE_MEMORY_ENTRY(kReference, kFirstCustom + (number), Options(), state)

#define PREFLITE_MEMORY_ENTRY(library, number, its_options, its_state) \
  template <>                                                          \
  struct MemoryEntry<KernelLibrary::library, number> {                 \
    static constexpr bool kExists = true;                              \
    static constexpr Options options() { return its_options; }         \
    static constexpr State state() { return its_state; }               \
    template <class Memory>                                            \
    static constexpr void prepare(Memory& memory);                     \
  };                                                                   \
  template <class Memory>                                              \
  constexpr void MemoryEntry<KernelLibrary::library, number>::prepare(Memory& memory)

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ENTRY_HPP_
