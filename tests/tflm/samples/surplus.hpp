// Tensors that store a larger shape than their op makes, and the ops that read them.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_

#include "../sample.hpp"
#include "chain.hpp"
#include "computed.hpp"

namespace test::tflm {

// The sample's input `at` goes through an ABS, whose output stores a larger shape than it writes.
inline void add_after_surplus(Sample& sample, size_t at, const Ints& stored) {
  sample.before = [at, stored](ModelBuilder& builder, Ints& inputs) {
    const int64_t larger = builder.floats(stored);
    builder.node(Op::kAbs, {inputs.at(at)}, {larger});
    inputs[at] = larger;
  };
}

inline void add_surplus_readers(Samples& samples) {
  const auto reader = [&](Op op, const char* label, const Ints& stored, size_t at = 0) -> Sample& {
    Sample& sample = samples.of(op, label).in(kF32, {1, 2, 4});
    add_after_surplus(sample, at, stored);
    return sample;
  };
  const Ints rows = {3, 2, 4};
  const Ints columns = {1, 2, 6};
  reader(Op::kFullyConnected, "after-columns", columns).constant(kF32, {3, 4}).out(kF32, {2, 3});
  reader(Op::kFullyConnected, "after-negative-size", {-2, 2, 6})
      .constant(kF32, {3, 4})
      .out(kF32, {2, 3});
  for (const Op op : {Op::kAdd, Op::kSub, Op::kMul}) {
    reader(op, "after-columns", columns).in(kF32, {1, 2, 4}).out(kF32, {1, 2, 4});
    reader(op, "scalar-after-columns", columns).in(kF32, {}).out(kF32, {1, 2, 4});
    reader(op, "stretching-after-rows", rows).in(kF32, {4}).out(kF32, {1, 2, 4});
    reader(op, "stretching-after-columns", columns).in(kF32, {4}).out(kF32, {1, 2, 4});
  }
  reader(Op::kSum, "after-rows", rows)
      .constant(kI32, {1}, {0})
      .out(kF32, {2, 4})
      .with("ReducerOptions");
  for (const size_t at : {0U, 1U}) {
    reader(Op::kPack, at == 0 ? "first-after-columns" : "second-after-columns", columns, at)
        .in(kF32, {1, 2, 4})
        .out(kF32, {2, 1, 2, 4})
        .with("PackOptions", {{"values_count", 2}});
  }
}

struct Pair {
  const char* label;
  Ints fed;
  Link writer;
  Ints stored;
  Link reader;
  Ints result;
};

// The sample's own op only hands on what the pair made.
inline Sample& add_pair(Samples& samples, TensorType type, const Pair& pair) {
  Sample& sample = samples.of(Op::kNeg, std::string(pair.label) + (type == kI8 ? "-in-int8" : ""));
  sample.before = [type, pair](ModelBuilder& builder, Ints& inputs) {
    Chain chain{builder, type, inputs.at(0)};
    if (type == kI8) chain.then(Op::kQuantize, {}, pair.fed);
    pair.writer(chain, pair.stored);
    pair.reader(chain, pair.result);
    chain.type = kF32;
    if (type == kI8) chain.then(Op::kDequantize, {}, pair.result);
    inputs[0] = chain.last;
  };
  return sample.in(kF32, pair.fed).out(kF32, pair.result);
}

inline void add_convolved_corners(Samples& samples) {
  const Ints image = {1, 3, 3, 2};
  const Ints taller = {1, 5, 3, 2};
  const Ints wider = {1, 3, 5, 2};
  const Link one_tap = convolution(Op::kConv2D, {2, 1, 1, 2}, "VALID");
  const Link padded = convolution(Op::kConv2D, {2, 3, 3, 2}, "SAME");
  const Link depthwise = convolution(Op::kDepthwiseConv2D, {1, 3, 3, 2}, "SAME");
  const Link product = broadcast_with(Op::kMul, {3, 1, 2}, "MulOptions");
  const Pair pairs[] = {
      {"of-wider-conv-transposed", image, one_tap, wider, transposition, {1, 2, 3, 3}},
      {"of-wider-conv-padded", image, one_tap, wider, padded, image},
      {"of-taller-conv-padded", image, one_tap, taller, depthwise, image},
      {"of-wider-window-multiplied", image, padded, wider, product, image},
      {"of-wider-depthwise-convolved", image, depthwise, wider, one_tap, image},
      {"of-wider-depthwise-multiplied", image, depthwise, wider, product, image},
      {"of-taller-depthwise-multiplied", image, depthwise, taller, product, image}};
  for (const Pair& pair : pairs) {
    for (const TensorType type : {kF32, kI8}) add_pair(samples, type, pair);
  }
  const Link along_row = convolution(Op::kConv2D, {2, 1, 3, 4}, "SAME");
  add_pair(samples, kI8,
           {"of-wider-row",
            {1, 1, 3, 4},
            along_row,
            {1, 1, 5, 2},
            broadcast_with(Op::kMul, {2}, "MulOptions"),
            {1, 1, 3, 2}});
  add_pair(samples, kF32, {"of-wider-conv-dense", image, one_tap, wider, dense_layer, {9, 1}});
  add_pair(samples, kF32, {"of-taller-conv-dense", image, one_tap, taller, dense_layer, {9, 1}});
}

inline void add_broadcast_corners(Samples& samples) {
  const Ints column = {1, 3, 1, 2};
  const Ints wider = {1, 3, 4, 2};
  const Ints batches = {4, 3, 1, 2};
  const Link sum = broadcast_with(Op::kAdd, {1}, "AddOptions");
  const Link maximum = broadcast_with(Op::kMaximum, {1});
  const Pair pairs[] = {
      {"of-wider-sum-transposed", column, sum, wider, transposition, {1, 2, 3, 1}},
      {"of-wider-sum-convolved", column, sum, wider,
       convolution(Op::kConv2D, {2, 1, 1, 2}, "VALID"), column},
      {"of-wider-sum-stretching", column, sum, wider, broadcast_with(Op::kMul, {2}, "MulOptions"),
       column},
      {"of-wider-sum-in-a-row", column, sum, wider, maximum, column},
      {"of-batched-sum-in-a-row", column, sum, batches, maximum, column},
      {"of-taller-sum", column, sum, {1, 4, 1, 2}, maximum, column},
      {"of-deeper-numbers", {1, 3, 1, 1}, sum, {1, 3, 1, 2}, transposition, {1, 1, 3, 1}}};
  for (const Pair& pair : pairs) {
    for (const TensorType type : {kF32, kI8}) add_pair(samples, type, pair);
  }
  add_pair(samples, kF32, {"of-batched-doubling", column, doubling, batches, dense_layer, {3, 1}});
  const Link of_other_rank = broadcast_with(Op::kAdd, {3, 1, 2}, "AddOptions");
  const Pair by_rank = {
      "of-batched-sum-by-rank", column, of_other_rank, batches, dense_layer, {3, 1}};
  add_pair(samples, kF32, by_rank);
  add_pair(samples, kI8, by_rank).refused_as = "stored-shape";
}

inline void add_moved_corners(Samples& samples) {
  const Ints image = {1, 3, 3, 2};
  const Ints wider = {1, 3, 5, 2};
  const Ints pooled = {1, 2, 2, 2};
  const Ints two_columns = {1, 3, 2, 2};
  const Link one_tap = convolution(Op::kConv2D, {2, 1, 1, 2}, "VALID");
  const Link mirror = mirrored_columns(0);
  const Link slope = broadcast_with(Op::kPrelu, {3, 1, 2});
  const Link maximum = pooling(Op::kMaxPool2D, "VALID");
  const Link mean = pooling(Op::kAveragePool2D, "VALID");
  const Link padded_maximum = pooling(Op::kMaxPool2D, "SAME");
  const Pair pairs[] = {
      {"of-wider-mirror-mirrored", two_columns, mirror, wider, mirror, {1, 3, 4, 2}},
      {"of-wider-conv-mirrored", image, one_tap, wider, mirrored_columns(1), wider},
      {"of-wider-mirror-pooled", two_columns, mirror, wider, maximum, pooled},
      {"of-wider-mirror-sloped", two_columns, mirror, wider, slope, image},
      {"of-wider-mirror-each-sloped", two_columns, mirror, wider,
       broadcast_with(Op::kPrelu, {3, 3, 2}), image},
      {"of-wider-maximum-averaged", image, padded_maximum, wider, mean, pooled},
      {"of-wider-conv-pooled", image, one_tap, wider, pooling(Op::kAveragePool2D, "SAME"), image},
      {"of-wider-mean-pooled", image, pooling(Op::kAveragePool2D, "SAME"), wider, maximum, pooled},
      {"of-wider-mirror-sliced", two_columns, mirror, wider, sliced_columns(2), two_columns},
      {"of-wider-mirror-rest", two_columns, mirror, wider, sliced_columns(-1), two_columns},
      {"of-wider-mirror-strided", two_columns, mirror, wider, strided_columns(1, 3), two_columns},
      {"of-wider-conv-from-end", image, one_tap, wider, strided_columns(-3, -1), two_columns}};
  for (const Pair& pair : pairs) {
    for (const TensorType type : {kF32, kI8}) add_pair(samples, type, pair);
  }
}

// The sample's input `at` is a list of sizes, from a PACK that stores room for one more.
inline void add_after_long_list(Sample& sample, size_t at, const Ints& sizes) {
  sample.before = [at, sizes](ModelBuilder& builder, Ints& inputs) {
    const auto count = static_cast<int64_t>(sizes.size());
    Ints scalars;
    for (const int64_t size : sizes)
      scalars.push_back(builder.tensor(kI32, {}, {}, packed({size})));
    inputs.at(at) = SizeMaker{builder}.node(
        Op::kPack, scalars, options("PackOptions", {{"values_count", count}}), {count + 1});
  };
}

inline void add_long_lists(Samples& samples) {
  const char* const label = "after-long-list";
  add_after_long_list(samples.of(Op::kReshape, label).in(kF32, {6}).omitted(1).out(kF32, {2, 3}), 1,
                      {2, 3});
  const Fields window = {{"padding", "VALID"}, {"stride_w", 1}, {"stride_h", 1}};
  add_after_long_list(samples.of(Op::kTransposeConv, label)
                          .omitted(1)
                          .constant(kF32, {2, 2, 2, 2})
                          .in(kF32, {1, 2, 2, 2})
                          .out(kF32, {1, 3, 3, 2})
                          .with("TransposeConvOptions", window),
                      0, {1, 3, 3, 2});
  // The first size of a shape is found however long it is stored, and the last is not.
  for (const double place : {0, -1}) {
    Sample& sample =
        samples.of(Op::kStridedSlice, place == 0 ? "first-of-long-shape" : "last-of-long-shape")
            .in(kI32, {2, 3})
            .constant(kI32, {1}, {place})
            .constant(kI32, {1}, {place + 1})
            .constant(kI32, {1}, {1})
            .out(kI32, {})
            .with("StridedSliceOptions", {{"shrink_axis_mask", 1}});
    sample.before = [](ModelBuilder& builder, Ints& inputs) {
      inputs[0] = SizeMaker{builder}.node(Op::kShape, {inputs.at(0)},
                                          options("ShapeOptions", {{"out_type", "INT32"}}), {3});
    };
  }
}

// GATHER and RESHAPE put the right shape in place of the stored one, which some readers still see.
inline void add_rewritten_shapes(Samples& samples) {
  const auto add = [&](Op op, const char* label, const Link& writer, const Ints& stored) {
    Sample& sample = samples.of(op, label).in(kF32, {1, 4}).out(kF32, {1, 4});
    sample.refused_as = "stored-shape";
    sample.before = [=](ModelBuilder& builder, Ints& inputs) {
      Chain chain{builder, kF32, inputs.at(0)};
      writer(chain, stored);
      inputs[0] = chain.last;
    };
  };
  const Link gather = [](Chain& chain, const Ints& stored) {
    chain.then(Op::kGather, {chain.list({0})}, stored, options("GatherOptions"));
  };
  const Link reshape = [](Chain& chain, const Ints& stored) {
    chain.then(Op::kReshape, {}, stored);
  };
  for (const Op op : {Op::kCeil, Op::kExp, Op::kFloor, Op::kRound})
    add(op, "after-rewritten-shape", gather, {3, 4});
  add(Op::kExp, "after-rewritten-order", gather, {4, 1});
  add(Op::kExp, "after-stretched-shape", reshape, {-1, 4});
}

inline void add_surpluses(Samples& samples) {
  add_rewritten_shapes(samples);
  add_moved_corners(samples);
  add_long_lists(samples);
  add_surplus_readers(samples);
  add_convolved_corners(samples);
  add_broadcast_corners(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_
