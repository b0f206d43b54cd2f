// Ops that give values another shape, or make tensors from shapes.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kBroadcastArgs, AddBroadcastArgs) {  // broadcast_args.cc
  kernel.takes(input(0), kI32 | kI64);
}

PREFLITE_KERNEL(kBroadcastTo, AddBroadcastTo) {  // broadcast_to.cc
  kernel.needs_constant(input(1));
  kernel.takes(input(1), kI32 | kI64);
}

PREFLITE_KERNEL(kExpandDims, AddExpandDims) {  // expand_dims.cc
  kernel.needs_constant(input(1));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kFill, AddFill) {  // fill.cc
  kernel.needs_constant(input(0));
  kernel.takes(input(1), kF32 | kI8 | kI32);
}

PREFLITE_KERNEL(kReshape, AddReshape) {  // reshape.cc, reshape_common.cc
  kernel.takes_any_type();
}

PREFLITE_KERNEL(kReverseV2, AddReverseV2) {  // reverse.cc
  kernel.takes(input(0), kF32 | kI8 | kU8 | kI16 | kI32 | kI64 | kBool);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kShape, AddShape) {  // shape.cc
  kernel.takes(output(0), kI32);
}

PREFLITE_KERNEL(kSqueeze, AddSqueeze) {  // squeeze.cc
  kernel.takes_any_type();
}

PREFLITE_KERNEL(kTranspose, AddTranspose) {  // transpose.cc, transpose_common.cc
  kernel.needs_constant(input(1));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
}

PREFLITE_KERNEL(kZerosLike, AddZerosLike) {  // zeros_like.cc
  kernel.takes(input(0), kF32 | kI8 | kI32 | kI64);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_
