// Nodes to put in a row before a sample's own, each with any stored shape for its output.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_CHAIN_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_CHAIN_HPP_

#include "../sample.hpp"
#include "computed.hpp"

namespace test::tflm {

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
  int64_t list(const Ints& values) { return SizeMaker{builder}.list(values); }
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
  chain.then(Op::kTranspose, {chain.list({0, 3, 1, 2})}, stored);
}

// Adds a column before the image, and this many after it.
inline Link mirrored_columns(int64_t after) {
  return [=](Chain& chain, const Ints& stored) {
    const int64_t margins =
        chain.builder.tensor(kI32, {4, 2}, {}, packed({0, 0, 0, 0, 1, after, 0, 0}));
    chain.then(Op::kMirrorPad, {margins}, stored, options("MirrorPadOptions"));
  };
}

inline Link pooling(Op op, const char* padding) {
  return [=](Chain& chain, const Ints& stored) {
    chain.then(op, {}, stored,
               options("Pool2DOptions", {{"padding", padding},
                                         {"stride_w", 1},
                                         {"stride_h", 1},
                                         {"filter_width", 2},
                                         {"filter_height", 2}}));
  };
}

// Takes this many columns from the second on, or with -1 the rest.
inline Link sliced_columns(int64_t count) {
  return [=](Chain& chain, const Ints& stored) {
    chain.then(Op::kSlice, {chain.list({0, 0, 1, 0}), chain.list({-1, -1, count, -1})}, stored);
  };
}

inline Link strided_columns(int64_t begin, int64_t end) {
  return [=](Chain& chain, const Ints& stored) {
    const Ints bounds = {chain.list({0, 0, begin, 0}), chain.list({1, 3, end, 2}),
                         chain.list({1, 1, 1, 1})};
    chain.then(Op::kStridedSlice, bounds, stored, options("StridedSliceOptions"));
  };
}

inline void doubling(Chain& chain, const Ints& stored) {
  chain.then(Op::kAddN, {chain.last}, stored);
}

inline void dense_layer(Chain& chain, const Ints& stored) {
  chain.then(Op::kFullyConnected, {chain.quarters({1, 2})}, stored,
             options("FullyConnectedOptions"));
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_CHAIN_HPP_
