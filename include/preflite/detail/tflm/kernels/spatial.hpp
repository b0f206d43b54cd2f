// Ops that pad, resize or rearrange an image.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kBatchToSpaceNd, AddBatchToSpaceNd) {  // batch_to_space_nd.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
}

PREFLITE_KERNEL(kDepthToSpace, AddDepthToSpace) {  // depth_to_space.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
}

PREFLITE_KERNEL(kMirrorPad, AddMirrorPad) {  // mirror_pad.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32 | kI64);
  // The stride of each dimension, in the output and in the input.
  for (int side = 0; side < 2; ++side) kernel.scratch(kernel.rank(input(0)) * kIntBytes);
}

PREFLITE_KERNEL(kPad, AddPad) {  // pad.cc, pad_common.cc
  kernel.needs_constant(input(1));
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
}

PREFLITE_KERNEL(kPadV2, AddPadV2) {  // pad.cc, pad_common.cc
  kernel.needs_constant(input(1));
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
}

PREFLITE_KERNEL(kResizeBilinear, AddResizeBilinear) {  // resize_bilinear.cc
  kernel.needs_constant(input(1));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kResizeNearestNeighbor, AddResizeNearestNeighbor) {  // resize_nearest_neighbor.cc
  kernel.needs_constant(input(1));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kSpaceToBatchNd, AddSpaceToBatchNd) {  // space_to_batch_nd.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
}

PREFLITE_KERNEL(kSpaceToDepth, AddSpaceToDepth) {  // space_to_depth.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_
