// Tensors that store a larger shape than their op makes, and the ops that read them.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_

#include "../sample.hpp"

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

// Adds nodes in a row, in float or int8.
struct Chain {
  int64_t tensor(const Ints& shape, const File& data = {}) {
    return builder.tensor(type, shape, type == kI8 ? scaled({0.25F}) : Fields{}, data);
  }
  int64_t quarters(const Ints& shape) {
    constexpr int64_t kBitsOfQuarter = 0x3E800000;
    size_t count = 1;
    for (const int64_t size : shape) count *= static_cast<size_t>(size);
    return tensor(shape, type == kI8 ? File(count, 1) : packed(Ints(count, kBitsOfQuarter)));
  }
  void then(Op op, Ints operands, const Ints& stored, const Fields& fields = {}) {
    operands.insert(operands.begin(), last);
    last = tensor(stored);
    builder.node(op, operands, {last}, fields);
  }

  ModelBuilder& builder;
  TensorType type;
  int64_t last;
};

// Adds a node, whose output stores this shape.
using Link = std::function<void(Chain&, const Ints& stored)>;

inline Link broadcast_with(Op op, const Ints& other, const std::string& table = "") {
  return [=](Chain& chain, const Ints& stored) {
    chain.then(op, {chain.quarters(other)}, stored, table.empty() ? Fields{} : options(table));
  };
}

inline Link convolution(Op op, const Ints& filter, const char* padding) {
  return [=](Chain& chain, const Ints& stored) {
    const bool is_plain = op == Op::kConv2D;
    const Fields window = {{"padding", padding}, {"stride_w", 1}, {"stride_h", 1}};
    const int64_t weights = chain.quarters(filter);
    const int64_t bias = chain.type == kI8
                             ? chain.builder.tensor(kI32, {2}, scaled({0.0625F}), packed({64, 64}))
                             : chain.quarters({2});
    chain.then(op, {weights, bias}, stored,
               is_plain
                   ? options("Conv2DOptions", window)
                   : options("DepthwiseConv2DOptions", window + Fields{{"depth_multiplier", 1}}));
  };
}

inline void transposition(Chain& chain, const Ints& stored) {
  chain.then(Op::kTranspose, {chain.builder.tensor(kI32, {4}, {}, packed({0, 3, 1, 2}))}, stored);
}

inline void dense_layer(Chain& chain, const Ints& stored) {
  chain.then(Op::kFullyConnected, {chain.quarters({1, 2})}, stored,
             options("FullyConnectedOptions"));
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
  const Link of_other_rank = broadcast_with(Op::kAdd, {3, 1, 2}, "AddOptions");
  const Pair by_rank = {
      "of-batched-sum-by-rank", column, of_other_rank, batches, dense_layer, {3, 1}};
  add_pair(samples, kF32, by_rank);
  add_pair(samples, kI8, by_rank).refused_as = "stored-shape";
}

inline void add_surpluses(Samples& samples) {
  add_surplus_readers(samples);
  add_convolved_corners(samples);
  add_broadcast_corners(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_SURPLUS_HPP_
