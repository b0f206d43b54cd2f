// A random network for each seed, the same on every machine. Its weights are zeros, since only its
// memory matters. Each draw has a statement or a braced list of its own, which fixes their order.
#ifndef PREFLITE_TESTS_TFLM_ARENA_NETWORK_HPP_
#define PREFLITE_TESTS_TFLM_ARENA_NETWORK_HPP_

#include <functional>
#include <numeric>
#include <random>

#include "../sample.hpp"

namespace test::tflm {

class RandomNetwork {
 public:
  explicit RandomNetwork(uint32_t seed)
      : random_(seed),
        type_(one_of<TensorType>({kI8, kI8, kI8, kI8, kI8, kI16, kF32})),
        is_compressed_(below(6) == 0) {}

  File build() {
    const Ints sides = {1, 2, 3, 5, 8, 9, 12, 20};
    const bool is_row = below(4) == 0;
    last_ = activation({1, is_row ? 1 : one_of(sides), one_of(sides), one_of(kDepths)});
    const int64_t input = last_.index;
    for (int64_t layers = 2 + below(7); layers > 0; --layers) add_layer();
    if (below(2) == 0) add_classifier();
    builder_.subgraph({input}, {last_.index});
    if (below(8) == 0) add_uncalled_subgraph();
    if (!compressed_.empty()) builder_.compress(compressed_);
    if (below(6) == 0) builder_.plan_offline(offline_offsets());
    return builder_.write();
  }

 private:
  struct Activation {
    int64_t index = 0;
    Ints shape;
  };

  // Along one axis.
  struct Slide {
    int64_t filter;
    int64_t stride;
    int64_t dilation;

    int64_t result(int64_t image, bool is_padded) const {
      return ((is_padded ? image : image - (filter - 1) * dilation) + stride - 1) / stride;
    }
  };

  struct Window {
    Slide down;
    Slide across;
    bool is_padded;

    Ints result(const Ints& image, int64_t depth) const {
      return {1, down.result(image[1], is_padded), across.result(image[2], is_padded), depth};
    }
    Fields fields() const {
      return {{"padding", is_padded ? "SAME" : "VALID"},
              {"stride_h", down.stride},
              {"stride_w", across.stride}};
    }
    Fields dilated_fields() const {
      return fields() +
             Fields{{"dilation_h_factor", down.dilation}, {"dilation_w_factor", across.dilation}};
    }
  };

  // On both sides of the multiples of 4, 8 and 16 that the libraries' kernels go by.
  static inline const Ints kDepths = {1, 1, 2, 3, 4, 5, 8, 8, 12, 16, 16, 17, 24, 32, 40};
  // A layer that would multiply more often is left out, since the emulator has to run it.
  static constexpr int64_t kMostProducts = 400'000;
  static constexpr float kWeightScale = 1.0F / 64;

  static int64_t count(const Ints& shape) {
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
  }

  int64_t below(int64_t limit) {
    return static_cast<int64_t>(random_() % static_cast<uint32_t>(limit));
  }
  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[static_cast<size_t>(below(static_cast<int64_t>(items.size())))];
  }
  int64_t one_of(const Ints& items) { return one_of<int64_t>(items); }

  float scale() const { return type_ == kI16 ? 1.0F / 1024 : 0.25F; }

  int64_t tensor(TensorType type, const Ints& shape, const Fields& more = {},
                 const File& data = {}) {
    is_constant_.push_back(!data.empty() || type == TensorType::kResource);
    return builder_.tensor(type, shape, more, data);
  }
  Activation activation(const Ints& shape) {
    return {tensor(type_, shape, type_ == kF32 ? Fields() : scaled({scale()})), shape};
  }
  int64_t integers(const Ints& shape, const Ints& values) {
    return tensor(kI32, shape, {}, packed(values));
  }

  int64_t zeros(TensorType type, const Ints& shape, float step, int64_t scales, int axis) {
    const auto channels = static_cast<size_t>(scales);
    const size_t width = type == kI64 ? 8 : type == kI32 || type == kF32 ? 4 : 1;
    const int64_t index = tensor(
        type, shape,
        type == kF32 ? Fields() : scaled(std::vector<float>(channels, step), Ints(channels), axis),
        File(static_cast<size_t>(count(shape)) * width));
    if (is_compressed_ && type != kI4 && below(2) == 0) compressed_.push_back(index);
    return index;
  }

  // The weights, and a bias for each channel along `axis`.
  Ints parameters(const Ints& shape, int axis, bool is_per_channel, bool is_int4 = false) {
    const int64_t channels = shape[static_cast<size_t>(axis)];
    const int64_t scales = is_per_channel ? channels : 1;
    const TensorType weights = type_ == kF32 ? kF32 : is_int4 ? kI4 : kI8;
    const TensorType bias = type_ == kF32 ? kF32 : type_ == kI8 ? kI32 : kI64;
    return {zeros(weights, shape, kWeightScale, scales, axis),
            zeros(bias, {channels}, kWeightScale * scale(), scales, 0)};
  }

  // The node reads the last layer's output, and then `more`.
  void add(Op op, Ints more, const Ints& result, const Fields& fields = {}) {
    more.insert(more.begin(), last_.index);
    earlier_.push_back(last_);
    last_ = activation(result);
    builder_.node(op, more, {last_.index}, fields);
  }

  Window window(bool may_dilate) {
    const bool is_square = below(3) != 0;
    const int64_t dilation = may_dilate && below(7) == 0 ? 2 : 1;
    const Slide across{one_of({1, 1, 2, 3, 3, 3, 5}), one_of({1, 1, 1, 2, 2, 3, 4}), dilation};
    const Slide down = last_.shape[1] == 1 && below(4) != 0 ? Slide{1, 1, 1}
                       : is_square                          ? across
                                   : Slide{one_of({1, 2, 3, 4}), one_of({1, 2}), dilation};
    const bool fits =
        down.result(last_.shape[1], false) > 0 && across.result(last_.shape[2], false) > 0;
    return {down, across, below(2) == 0 || !fits};
  }

  void add_convolution() {
    const Window slides = window(true);
    const Ints weights = {one_of(kDepths), slides.down.filter, slides.across.filter,
                          last_.shape[3]};
    const Ints result = slides.result(last_.shape, weights[0]);
    const bool is_int4 = type_ == kI8 && below(10) == 0;
    if (result[1] * result[2] * count(weights) > kMostProducts) return;
    add(Op::kConv2D, parameters(weights, 0, true, is_int4), result,
        options("Conv2DOptions", slides.dilated_fields()));
  }

  void add_depthwise() {
    const Window slides = window(true);
    const int64_t multiplier = last_.shape[3] > 8 ? 1 : one_of({1, 1, 1, 2, 4, 12});
    const Ints weights = {1, slides.down.filter, slides.across.filter, last_.shape[3] * multiplier};
    const Ints result = slides.result(last_.shape, weights[3]);
    const bool is_int4 = type_ == kI8 && below(10) == 0;
    if (result[1] * result[2] * count(weights) > kMostProducts) return;
    add(Op::kDepthwiseConv2D, parameters(weights, 3, true, is_int4), result,
        options("DepthwiseConv2DOptions",
                slides.dilated_fields() + Fields{{"depth_multiplier", multiplier}}));
  }

  void add_transposed() {
    const Window slides{{one_of({2, 3, 4}), one_of({1, 2, 2, 3}), 1},
                        {one_of({3, 4}), one_of({1, 2, 2, 3}), 1},
                        true};
    const Ints image = last_.shape;
    const Ints weights = {one_of(kDepths), slides.down.filter, slides.across.filter, image[3]};
    const Ints result = {1, image[1] * slides.down.stride, image[2] * slides.across.stride,
                         weights[0]};
    if (result[1] * result[2] * count(weights) > kMostProducts) return;
    const Ints learnt = parameters(weights, 0, true);
    const Ints inputs = {integers({4}, result), learnt[0], last_.index, learnt[1]};
    last_ = activation(result);
    builder_.node(Op::kTransposeConv, inputs, {last_.index},
                  options("TransposeConvOptions", slides.fields()));
  }

  void add_pool() {
    const Window slides = window(false);
    const Op op = one_of<Op>({Op::kAveragePool2D, Op::kMaxPool2D});
    add(op, {}, slides.result(last_.shape, last_.shape[3]),
        options("Pool2DOptions", slides.fields() + Fields{{"filter_height", slides.down.filter},
                                                          {"filter_width", slides.across.filter}}));
  }

  // With the earliest tensor that fits, which then lives long.
  void add_skip() {
    const auto found = std::find_if(earlier_.begin(), earlier_.end(), [&](const Activation& other) {
      return other.shape == last_.shape;
    });
    const int64_t other = found != earlier_.end() ? found->index : last_.index;
    const Op op = one_of<Op>({Op::kAdd, Op::kMul, Op::kConcatenation});
    Ints result = last_.shape;
    if (op == Op::kConcatenation) result[3] *= 2;
    add(op, {other}, result,
        op == Op::kConcatenation ? options("ConcatenationOptions", {{"axis", 3}}) : Fields());
  }

  void add_padding() {
    const Ints& image = last_.shape;
    const Ints result = {1, image[1], image[2] + 3, image[3]};
    add(Op::kPad, {integers({4, 2}, {0, 0, 0, 0, 1, 2, 0, 0})}, result);
  }

  // Several handles to one resource variable, whose name other containers may have too.
  void add_state() {
    const Fields names = options(
        "VarHandleOptions", {{"container", std::to_string(states_++)}, {"shared_name", "state"}});
    for (int64_t assignments = 1 + below(2); assignments > 0; --assignments) {
      const int64_t handle = tensor(TensorType::kResource, {});
      builder_.node(Op::kVarHandle, {}, {handle}, names)
          .node(Op::kAssignVariable, {handle, last_.index});
      last_ = activation(last_.shape);
      builder_.node(Op::kReadVariable, {handle}, {last_.index});
    }
  }

  void add_layer() {
    const int64_t kind = below(20);
    if (kind < 7) return add_convolution();
    if (kind < 12) return add_depthwise();
    if (kind < 14) return add_pool();
    if (kind < 16) return add_skip();
    if (kind == 16) return add_transposed();
    if (kind == 17) return add_padding();
    if (kind == 18) return add_state();
    add(Op::kRelu, {}, Ints(last_.shape));
  }

  void add_dense(int64_t units) {
    const bool is_per_channel = type_ == kI8 && below(2) == 0;
    const int64_t depth = last_.shape.back();
    Ints result = last_.shape;
    result.back() = units;
    add(Op::kFullyConnected, parameters({units, depth}, 0, is_per_channel), result,
        options("FullyConnectedOptions", {{"keep_num_dims", true}}));
  }

  // Wide layers with a scale for each channel make the peak in Prepare.
  void add_classifier() {
    const int64_t depth = last_.shape[3];
    const bool is_sequence = below(4) == 0 && count(last_.shape) < 2000;
    if (is_sequence) add_dense(one_of(kDepths));
    add(Op::kMean, {integers({2}, {1, 2})}, {1, is_sequence ? last_.shape[3] : depth},
        options("ReducerOptions"));
    if (below(2) == 0) add_dense(one_of({7, 32, 100, 256}));
    add_dense(one_of({2, 10, 12}));
    const Fields of_probabilities = type_ == kI8    ? scaled({1.0F / 256}, {-128})
                                    : type_ == kI16 ? scaled({1.0F / 32768})
                                                    : Fields();
    const int64_t logits = last_.index;
    last_.index = tensor(type_, last_.shape, of_probabilities);
    builder_.node(Op::kSoftmax, {logits}, {last_.index},
                  options("SoftmaxOptions", {{"beta", 1.0}}));
  }

  // TFLM still prepares it, and plans its tensors.
  void add_uncalled_subgraph() {
    const Ints tensors = {tensor(kF32, {50}), tensor(kF32, {50}),
                          tensor(kF32, {30}, {{"is_variable", true}})};
    builder_.node(Op::kRelu, {tensors[0]}, {tensors[1]}).subgraph({tensors[0]}, {tensors[1]});
  }

  // Some tensors may overlap, which zeros do not mind.
  Ints offline_offsets() {
    Ints offsets;
    for (const bool is_constant : is_constant_)
      offsets.push_back(is_constant || below(2) == 0 ? -1 : 16 * below(200));
    return offsets;
  }

  std::mt19937 random_;
  TensorType type_;
  bool is_compressed_;
  ModelBuilder builder_;
  Activation last_;
  std::vector<Activation> earlier_;
  std::vector<bool> is_constant_;  // Of the tensors of all subgraphs.
  Ints compressed_;
  int states_ = 0;
};

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_ARENA_NETWORK_HPP_
