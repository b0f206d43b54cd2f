// Arithmetic on each element.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kAbs, AddAbs) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kCeil, AddCeil) {  // ceil.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kCos, AddCos) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kExp, AddExp) {  // exp.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kFloor, AddFloor) {  // floor.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kLog, AddLog) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kNeg, AddNeg) {  // neg.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kRound, AddRound) {  // round.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kRsqrt, AddRsqrt) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kSin, AddSin) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kSqrt, AddSqrt) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kSquare, AddSquare) {  // elementwise.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kAdd, AddAdd) {  // add.cc, add_common.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kAddN, AddAddN) {  // add_n.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_scales(kI8 | kI16);
  // An array of pointers to its inputs.
  kernel.scratch(kernel.target().pointer_bytes() * uint64_t{kernel.input_count()});
}

PREFLITE_KERNEL(kDiv, AddDiv) {  // div.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI32);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kFloorDiv, AddFloorDiv) {  // floor_div.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kFloorMod, AddFloorMod) {  // floor_mod.cc
  kernel.takes_alike({input(0), output(0)}, kF32);
}

PREFLITE_KERNEL(kMaximum, AddMaximum) {  // maximum_minimum.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64);
}

PREFLITE_KERNEL(kMinimum, AddMinimum) {  // maximum_minimum.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64);
}

PREFLITE_KERNEL(kMul, AddMul) {  // mul.cc, mul_common.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kSquaredDifference, AddSquaredDifference) {  // squared_difference.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kSub, AddSub) {  // sub.cc, sub_common.cc
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  kernel.needs_scales(kI8 | kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_ELEMENTWISE_HPP_
