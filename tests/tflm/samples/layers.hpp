// Layers with weights, and pooling.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_LAYERS_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_LAYERS_HPP_

#include "../sample.hpp"

namespace test::tflm {

inline Sample& also_quantized(Sample& sample) {
  return sample.also_typed({{kData, kI8}, {kWeights, kI8}, {kBias, kI32}})
      .also_typed({{kData, kI16}, {kWeights, kI8}, {kBias, kI64}});
}

inline void add_convolutions(Samples& samples) {
  const Fields window = {{"padding", "VALID"}, {"stride_w", 1}, {"stride_h", 1}};
  const auto layer = [&](Op op, const Ints& input, const Ints& weights,
                         const Ints& output) -> Sample& {
    Sample& sample = samples.of(op).in(kData, input).constant(kWeights, weights);
    return also_quantized(sample.constant(kBias, {output.back()}).out(kData, output))
        .also_typed({{kData, kI8}, {kWeights, kI4}, {kBias, kI32}});
  };
  layer(Op::kConv2D, {1, 3, 3, 1}, {5, 2, 2, 1}, {1, 2, 2, 5}).with("Conv2DOptions", window);
  layer(Op::kDepthwiseConv2D, {1, 3, 3, 5}, {1, 2, 2, 5}, {1, 2, 2, 5})
      .with("DepthwiseConv2DOptions", window + Fields{{"depth_multiplier", 1}});
  layer(Op::kFullyConnected, {1, 4}, {5, 4}, {1, 5}).with("FullyConnectedOptions");
  also_quantized(samples.of(Op::kTransposeConv))
      .constant(kI32, {4}, {1, 3, 3, 3})
      .constant(kWeights, {3, 2, 2, 1})
      .in(kData, {1, 2, 2, 1})
      .constant(kBias, {3})
      .out(kData, {1, 3, 3, 3})
      .with("TransposeConvOptions", window)
      .also_typed({{kData, kI16}, {kWeights, kI8}, {kBias, kI16}});
  for (const Op op : {Op::kAveragePool2D, Op::kL2Pool2D, Op::kMaxPool2D}) {
    samples.of(op)
        .in(kData, {1, 3, 3, 1})
        .out(kData, {1, 2, 2, 1})
        .with("Pool2DOptions", window + Fields{{"filter_width", 2}, {"filter_height", 2}});
  }
}

inline void add_recurrent_layers(Samples& samples) {
  samples.of(Op::kSvdf)
      .in(kData, {3, 2})
      .constant(kWeights, {4, 2}, {1})
      .constant(kState, {4, 2}, {1})
      .constant(kBias, {2})
      .variable(kState, {3, 8})
      .out(kData, {3, 2})
      .with("SVDFOptions", {{"rank", 2}, {"fused_activation_function", "RELU"}})
      .output_scale(kI8, {0.25, -128})
      .also_typed({{kData, kI8}, {kWeights, kI8}, {kState, kI16}, {kBias, kI32}})
      .also_typed({{kData, kI8}, {kWeights, kI8}, {kState, kI8}, {kBias, kI32}})
      .bias_factors = {kState, kState};

  // Four gates' input weights, their recurrent weights, no peepholes, their biases, no projection,
  // the two states, and no layer normalization.
  Sample& lstm = samples.of(Op::kUnidirectionalSequenceLstm).in(kData, {1, 3, 2});
  for (int gate = 0; gate < 4; ++gate) lstm.constant(kWeights, {9, 2}, {0.25, -0.5, 0.5, 0.25, 0});
  for (int gate = 0; gate < 4; ++gate) lstm.constant(kWeights, {9, 9}, {0.25, -0.5, 0, 0.5});
  lstm.omitted(3);
  for (int gate = 0; gate < 4; ++gate) lstm.constant(kBias, {9});
  lstm.omitted(2).variable(kData, {1, 9}).variable(kState, {1, 9}).omitted(4);
  lstm.out(kData, {1, 3, 9})
      .output_scale(kI8, {1.0 / 128})
      .output_scale(kI16, {1.0 / 32768})
      .with("UnidirectionalSequenceLSTMOptions",
            {{"fused_activation_function", "TANH"}, {"cell_clip", 10}})
      .also_typed({{kData, kI8}, {kWeights, kI8}, {kState, kI16}, {kBias, kI32}})
      .also_typed({{kData, kI16}, {kWeights, kI8}, {kState, kI16}, {kBias, kI64}});
}

inline void add_layers(Samples& samples) {
  add_convolutions(samples);
  add_recurrent_layers(samples);
  samples.of(Op::kBatchMatmul)
      .in(kData, {1, 2, 3})
      .constant(kWeights, {1, 3, 2})
      .out(kData, {1, 2, 2})
      .with("BatchMatMulOptions")
      .also_typed({{kData, kI8}, {kWeights, kI8}})
      .also_typed({{kData, kI16}, {kWeights, kI16}});
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_LAYERS_HPP_
