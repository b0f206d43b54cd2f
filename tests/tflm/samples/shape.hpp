// Ops that move or pick values, and ops that make shapes.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_SHAPE_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_SHAPE_HPP_

#include "../sample.hpp"

namespace test::tflm {

inline void add_reshaping(Samples& samples) {
  samples.of(Op::kReshape).in(kData, {2, 3}).constant(kI32, {1}, {6}).out(kData, {6});
  samples.of(Op::kSqueeze).in(kData, {1, 3}).out(kData, {3}).with("SqueezeOptions");
  samples.of(Op::kExpandDims).in(kData, {3}).constant(kIndex, {1}, {0}).out(kData, {1, 3});
  samples.of(Op::kTranspose).in(kData, {2, 3}).constant(kI32, {2}, {1, 0}).out(kData, {3, 2});
  samples.of(Op::kReverseV2).in(kData, {2, 3}).constant(kIndex, {1}, {1}).out(kData, {2, 3});
  samples.of(Op::kShape)
      .in(kF32, {2, 3})
      .out(kResult, {2})
      .with("ShapeOptions", {{"out_type", "INT32"}})
      .typed({{kResult, kI32}})
      .unscaled();
  samples.of(Op::kBroadcastArgs).in(kIndex, {2}, {1, 3}).in(kIndex, {2}, {2, 1}).out(kIndex, {2});
  samples.of(Op::kBroadcastTo).in(kData, {3}).constant(kIndex, {2}, {2, 3}).out(kData, {2, 3});
  samples.of(Op::kFill).constant(kI32, {1}, {3}).in(kData, {}).out(kData, {3});
  samples.of(Op::kZerosLike).in(kData, {3}).out(kData, {3});
}

inline void add_slicing(Samples& samples) {
  samples.of(Op::kConcatenation)
      .in(kData, {2})
      .in(kData, {3})
      .out(kData, {5})
      .with("ConcatenationOptions");
  samples.of(Op::kPack)
      .in(kData, {3})
      .in(kData, {3})
      .out(kData, {2, 3})
      .with("PackOptions", {{"values_count", 2}});
  samples.of(Op::kUnpack)
      .in(kData, {2, 3})
      .out(kData, {3})
      .out(kData, {3})
      .with("UnpackOptions", {{"num", 2}});
  samples.of(Op::kSplit)
      .constant(kI32, {1}, {0})
      .in(kData, {4})
      .out(kData, {2})
      .out(kData, {2})
      .with("SplitOptions", {{"num_splits", 2}});
  samples.of(Op::kSplitV)
      .in(kData, {4})
      .constant(kI32, {2}, {3, 1})
      .constant(kI32, {1}, {0})
      .out(kData, {3})
      .out(kData, {1})
      .with("SplitVOptions", {{"num_splits", 2}});
  samples.of(Op::kSlice)
      .in(kData, {4})
      .constant(kIndex, {1}, {1})
      .constant(kIndex, {1}, {2})
      .out(kData, {2});
  samples.of(Op::kStridedSlice)
      .in(kData, {4})
      .constant(kI32, {1}, {1})
      .constant(kI32, {1}, {3})
      .constant(kI32, {1}, {1})
      .out(kData, {2})
      .with("StridedSliceOptions");
  samples.of(Op::kDynamicUpdateSlice)
      .in(kData, {4})
      .in(kData, {2}, {7})
      .constant(kIndex, {1}, {1})
      .out(kData, {4});
  samples.of(Op::kGather)
      .in(kData, {3})
      .in(kIndex, {2}, {2, 1})
      .out(kData, {2})
      .with("GatherOptions");
  samples.of(Op::kGatherNd).in(kData, {3}).in(kIndex, {2, 1}, {2, 1}).out(kData, {2});
  samples.of(Op::kEmbeddingLookup)
      .in(kIndex, {2}, {2, 1})
      .constant(kData, {3, 3})
      .out(kResult, {2, 3})
      .also_typed({{kData, kI8}, {kResult, kI8}});
}

inline void add_spatial(Samples& samples) {
  const auto padded = [&](Op op) -> Sample& {
    return samples.of(op)
        .in(kData, {2, 3})
        .constant(op == Op::kMirrorPad ? Kind(kIndex) : kI32, {2, 2}, {0, 0, 1, 1});
  };
  padded(Op::kPad).out(kData, {2, 5});
  padded(Op::kPadV2).constant(kData, {1}).out(kData, {2, 5});
  padded(Op::kMirrorPad).out(kData, {2, 5}).with("MirrorPadOptions");
  const auto resized = [&](Op op) -> Sample& {
    return samples.of(op)
        .in(kData, {1, 2, 2, 1})
        .constant(kIndex, {2}, {4})
        .out(kData, {1, 4, 4, 1});
  };
  resized(Op::kResizeBilinear).with("ResizeBilinearOptions");
  resized(Op::kResizeNearestNeighbor).with("ResizeNearestNeighborOptions");
  const Ints space = {1, 2, 2, 1};
  samples.of(Op::kSpaceToDepth)
      .in(kData, space)
      .out(kData, {1, 1, 1, 4})
      .with("SpaceToDepthOptions", {{"block_size", 2}});
  samples.of(Op::kDepthToSpace)
      .in(kData, {1, 1, 1, 4})
      .out(kData, space)
      .with("DepthToSpaceOptions", {{"block_size", 2}});
  samples.of(Op::kSpaceToBatchNd)
      .in(kData, space)
      .constant(kI32, {2}, {2})
      .constant(kI32, {2, 2}, {0})
      .out(kData, {4, 1, 1, 1});
  samples.of(Op::kBatchToSpaceNd)
      .in(kData, {4, 1, 1, 1})
      .constant(kI32, {2}, {2})
      .constant(kI32, {2, 2}, {0})
      .out(kData, space);
}

inline void add_shape_ops(Samples& samples) {
  add_reshaping(samples);
  add_slicing(samples);
  add_spatial(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_SHAPE_HPP_
