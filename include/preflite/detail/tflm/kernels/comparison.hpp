// Comparisons and logic.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_

#include "broadcast.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// comparisons.cc
template <class Kernel>
constexpr void compares(Kernel& kernel, TypeSet types) {
  kernel.reads_operands(2);
  kernel.takes_one_of({input(0), output(0)}, {{types, kBool}});
  kernel.needs_type_of(input(1), input(0));
  broadcasts(kernel, Stored::kAsserted);
  if (!kernel.is(input(0), kI8)) return;
  // It multiplies each side by its scale, with 8 bits of fraction.
  for (int32_t at = 0; at < 2; ++at) {
    kernel.needs_scale(input(at));
    kernel.needs_factor(kernel.scale(input(at)), {0, 1});
  }
}

constexpr TypeSet kOrdered = kF32 | kI8 | kI32 | kI64;

PREFLITE_KERNEL(kEqual, AddEqual) { compares(kernel, kOrdered | kBool); }
PREFLITE_MEMORY(kEqual, Options(), State(32)) { memory.opens(input(0), input(1)); }

PREFLITE_KERNEL(kNotEqual, AddNotEqual) { compares(kernel, kOrdered | kBool); }
PREFLITE_MEMORY(kNotEqual, Options(), State(32)) { memory.opens(input(0), input(1)); }

PREFLITE_KERNEL(kGreaterEqual, AddGreaterEqual) { compares(kernel, kOrdered); }
PREFLITE_MEMORY(kGreaterEqual, Options(), State(32)) { memory.opens(input(0), input(1)); }

PREFLITE_KERNEL(kLess, AddLess) { compares(kernel, kOrdered); }
PREFLITE_MEMORY(kLess, Options(), State(32)) { memory.opens(input(0), input(1)); }

PREFLITE_KERNEL(kLessEqual, AddLessEqual) { compares(kernel, kOrdered); }
PREFLITE_MEMORY(kLessEqual, Options(), State(32)) { memory.opens(input(0), input(1)); }

PREFLITE_KERNEL(kGreater, AddGreater) {
  // Its Eval takes int16, with factors that its Prepare sets for int8 only.
  if (kernel.is(input(0), kI16)) kernel.takes(input(0), kOrdered, kWrongNumbers);
  compares(kernel, kOrdered);
}
PREFLITE_MEMORY(kGreater, Options(), State(32)) { memory.opens(input(0), input(1)); }

// logical.cc, logical_common.cc
template <class Kernel>
constexpr void joins_bools(Kernel& kernel) {
  kernel.reads_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kBool);
  broadcasts(kernel, Stored::kAsserted);
}

PREFLITE_KERNEL(kLogicalAnd, AddLogicalAnd) { joins_bools(kernel); }
PREFLITE_MEMORY(kLogicalAnd, Options(), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kLogicalOr, AddLogicalOr) { joins_bools(kernel); }
PREFLITE_MEMORY(kLogicalOr, Options(), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kSelectV2, AddSelectV2) {  // select.cc
  kernel.needs_operands(3);
  kernel.takes(input(0), kBool);
  moves_elements(kernel, kF32 | kI8 | kI16);
  kernel.needs_type_of(input(2), input(1));
  kernel.copies_integers(output(0), input(2));
  kernel.needs_runtime_shapes();
  Ints made = kernel.shape(input(0));
  for (int32_t at = 1; at < 3; ++at) {
    for (int32_t earlier = 0; earlier < at; ++earlier)
      kernel.needs_broadcast(input(at), input(earlier));
    made = broadcast(made, kernel.shape(input(at)));
  }
  // Single elements may have any ranks.
  kernel.makes(output(0), made, made.elements() == 1 ? Stored::kCounted : Stored::kAsserted);
}
PREFLITE_MEMORY(kSelectV2, Options(), State(1)) { memory.opens_operands(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_
