// Activation functions and normalizations.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_ACTIVATION_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_ACTIVATION_HPP_

#include "../sample.hpp"

namespace test::tflm {

inline void add_activations(Samples& samples) {
  const auto unary = [&](Op op) -> Sample& {
    return samples.of(op).in(kData, {1, 4}).out(kData, {1, 4});
  };
  for (const Op op : {Op::kElu, Op::kHardSwish, Op::kRelu, Op::kRelu6}) unary(op);
  unary(Op::kLeakyRelu).with("LeakyReluOptions", {{"alpha", 0.5}});
  unary(Op::kLogistic).output_scale(kI8, {1.0 / 256, -128}).output_scale(kI16, {1.0 / 32768});
  unary(Op::kTanh).output_scale(kI8, {1.0 / 128}).output_scale(kI16, {1.0 / 32768});
  unary(Op::kLogSoftmax).output_scale(kI8, {16.0 / 256, 127});
  unary(Op::kL2Normalization).with("L2NormOptions").output_scale(kI8, {1.0 / 128});
  samples.of(Op::kPrelu).in(kData, {1, 4}).constant(kData, {1, 4}).out(kData, {1, 4});
  unary(Op::kSoftmax)
      .with("SoftmaxOptions", {{"beta", 1}})
      .output_scale(kI8, {1.0 / 256, -128})
      .output_scale(kI16, {1.0 / 32768});
  samples.of(Op::kSoftmax, "widening")
      .in(kData, {1, 4})
      .out(kResult, {1, 4})
      .with("SoftmaxOptions", {{"beta", 1}})
      .typed({{kData, kI8}, {kResult, kI16}})
      .output_scale(kI8, {1.0 / 256, -128})
      .output_scale(kI16, {1.0 / 65536, -32768});
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_ACTIVATION_HPP_
