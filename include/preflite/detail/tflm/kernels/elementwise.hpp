// Functions of one element.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// GenericPrepare and EvalImpl, in elementwise.cc.
template <class Kernel>
constexpr void applies_function(Kernel& kernel, TypeSet types) {
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, types);
  maps_elements_blindly(kernel);
}

PREFLITE_KERNEL(kCos, AddCos) { applies_function(kernel, kF32); }
PREFLITE_MEMORY(kCos, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kLog, AddLog) { applies_function(kernel, kF32); }
PREFLITE_MEMORY(kLog, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kLogicalNot, AddLogicalNot) { applies_function(kernel, kBool); }
PREFLITE_MEMORY(kLogicalNot, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kSin, AddSin) { applies_function(kernel, kF32); }
PREFLITE_MEMORY(kSin, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kSqrt, AddSqrt) { applies_function(kernel, kF32); }
PREFLITE_MEMORY(kSqrt, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kSquare, AddSquare) { applies_function(kernel, kF32); }
PREFLITE_MEMORY(kSquare, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kAbs, AddAbs) {  // elementwise.cc
  applies_function(kernel, kF32 | kI8 | kI16);
  // Int16 may be plain integers.
  if (kernel.is(input(0), kI16) && kernel.scale_count(input(0)) == 0) return;
  kernel.needs_scales();
  kernel.needs_zero_points(kI16, 0);
  rescales_data(kernel);
}
PREFLITE_MEMORY(kAbs, Options(), State(28)) { memory.opens_operands(); }

PREFLITE_KERNEL(kRsqrt, AddRsqrt) {  // elementwise.cc
  // IsRsqrtSupportedType lacks int16, but Prepare never calls it.
  applies_function(kernel, kF32 | kI8 | kI16);
  kernel.needs_scales();
  kernel.needs_zero_points(kI16, 0);
  if (!kernel.is(input(0), kQuantized)) return;
  const Int lowest = stored_range(kernel.type(input(0))).low();
  kernel.needs(kernel.zero_point(input(0)) <= lowest, Rule::kNegativeRoot, input(0),
               kDependsOnInput);
}
PREFLITE_MEMORY(kRsqrt, Options(), State(28)) { memory.opens_operands(); }

template <class Kernel>
constexpr void maps_each_float(Kernel& kernel) {
  kernel.takes_alike({input(0), output(0)}, kF32);
  maps_each_element(kernel);
}

// ceil.cc, exp.cc, round.cc
template <class Kernel>
constexpr void maps_as_many_bytes(Kernel& kernel) {
  kernel.needs_operands(1);
  maps_each_float(kernel);
  kernel.needs_true_bytes(input(0));
}

PREFLITE_KERNEL(kCeil, AddCeil) { maps_as_many_bytes(kernel); }
PREFLITE_MEMORY(kCeil, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kExp, AddExp) { maps_as_many_bytes(kernel); }
PREFLITE_MEMORY(kExp, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kRound, AddRound) { maps_as_many_bytes(kernel); }
PREFLITE_MEMORY(kRound, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kFloor, AddFloor) {  // floor.cc
  kernel.reads_operands(1);
  maps_each_float(kernel);
}
PREFLITE_MEMORY(kFloor, Options(), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kNeg, AddNeg) {  // neg.cc
  kernel.reads_operands(1);
  maps_each_float(kernel);
}
PREFLITE_MEMORY(kNeg, Options(), State()) { memory.prepares_nothing(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_
