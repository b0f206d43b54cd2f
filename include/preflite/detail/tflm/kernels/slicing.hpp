// Ops that join tensors, split them, or pick from them.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kConcatenation, AddConcatenation) {  // concatenation.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64 | kBool);
}

PREFLITE_KERNEL(kDynamicUpdateSlice, AddDynamicUpdateSlice) {  // dynamic_update_slice.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
  kernel.takes(input(2), kI32 | kI64);
}

PREFLITE_KERNEL(kEmbeddingLookup, AddEmbeddingLookup) {  // embedding_lookup.cc
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kI32, kF32, kF32}, {kI32, kI8, kF32 | kI8}});
}

PREFLITE_KERNEL(kGather, AddGather) {  // gather.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kGatherNd, AddGatherNd) {  // gather_nd.cc
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
}

PREFLITE_KERNEL(kPack, AddPack) {  // pack.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64);
}

PREFLITE_KERNEL(kSlice, AddSlice) {  // slice.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kBool);
  kernel.takes(input(1), kI32 | kI64);
}

PREFLITE_KERNEL(kSplit, AddSplit) {  // split.cc
  kernel.needs_constant(input(0));
  kernel.takes(input(1), kF32 | kI8 | kI16 | kI32);
}

PREFLITE_KERNEL(kSplitV, AddSplitV) {  // split_v.cc
  kernel.needs_constant(input(2));
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
}

PREFLITE_KERNEL(kStridedSlice, AddStridedSlice) {  // strided_slice.cc, strided_slice_common.cc
  kernel.needs_constant(input(1));
  kernel.needs_constant(input(2));
  kernel.needs_constant(input(3));
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kBool);
}

PREFLITE_KERNEL(kUnpack, AddUnpack) {  // unpack.cc
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_
