// Comparisons and logic.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kEqual, AddEqual) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64 | kBool);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kGreater, AddGreater) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kGreaterEqual, AddGreaterEqual) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kLess, AddLess) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kLessEqual, AddLessEqual) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kNotEqual, AddNotEqual) {  // comparisons.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64 | kBool);
  kernel.needs_scales(kI8);
}

PREFLITE_KERNEL(kLogicalAnd, AddLogicalAnd) {  // logical.cc, logical_common.cc
  kernel.takes(input(0), kBool);
}

PREFLITE_KERNEL(kLogicalNot, AddLogicalNot) {  // elementwise.cc
  kernel.takes(input(0), kBool);
}

PREFLITE_KERNEL(kLogicalOr, AddLogicalOr) {  // logical.cc, logical_common.cc
  kernel.takes(input(0), kBool);
}

PREFLITE_KERNEL(kSelectV2, AddSelectV2) {  // select.cc
  kernel.takes_one_of({input(0), input(1)}, {{kBool, kF32 | kI8 | kI16}});
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_COMPARISON_HPP_
