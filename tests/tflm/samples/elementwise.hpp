// Arithmetic, comparisons, logic, conversions and reductions.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_ELEMENTWISE_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_ELEMENTWISE_HPP_

#include "../sample.hpp"

namespace test::tflm {

inline void add_arithmetic(Samples& samples) {
  for (const Op op : {Op::kAbs, Op::kCeil, Op::kCos, Op::kExp, Op::kFloor, Op::kNeg, Op::kRound,
                      Op::kSin, Op::kSquare})
    samples.of(op).in(kData, {4}).out(kData, {4});
  for (const Op op : {Op::kLog, Op::kRsqrt, Op::kSqrt})
    samples.of(op).in(kData, {4}, {1, 2, 3}).out(kData, {4});
  const auto binary = [&](Op op) -> Sample& {
    return samples.of(op).in(kData, {4}).in(kData, {4}).out(kData, {4});
  };
  for (const Op op : {Op::kAddN, Op::kFloorDiv, Op::kFloorMod, Op::kMaximum, Op::kMinimum,
                      Op::kSquaredDifference})
    binary(op);
  binary(Op::kAdd).with("AddOptions");
  binary(Op::kDiv).with("DivOptions");
  binary(Op::kMul).with("MulOptions");
  binary(Op::kSub).with("SubOptions", {{"pot_scale_int16", false}});
  // Enough inputs that the array of pointers to them shows the width of a pointer.
  samples.of(Op::kAddN, "three").in(kF32, {4}).in(kF32, {4}).in(kF32, {4}).out(kF32, {4});
}

inline void add_logic(Samples& samples) {
  const Reals left = {0, 1, 1, 0};
  const Reals right = {1, 1, 0, 0};
  for (const Op op :
       {Op::kEqual, Op::kGreater, Op::kGreaterEqual, Op::kLess, Op::kLessEqual, Op::kNotEqual})
    samples.of(op).in(kData, {4}, left).in(kData, {4}, right).out(kBool, {4});
  for (const Op op : {Op::kLogicalAnd, Op::kLogicalOr})
    samples.of(op).in(kFlag, {4}, left).in(kFlag, {4}, right).out(kBool, {4});
  samples.of(Op::kLogicalNot).in(kFlag, {4}, left).out(kFlag, {4});
  samples.of(Op::kSelectV2).in(kFlag, {4}, left).in(kData, {4}).in(kData, {4}).out(kData, {4});
}

inline void add_conversions(Samples& samples) {
  const auto conversion = [&](Op op) -> Sample& {
    return samples.of(op).in(kData, {4}, {0, 1, 1, 0}).out(kResult, {4});
  };
  conversion(Op::kCast).unscaled();
  conversion(Op::kDequantize).typed({{kData, kI8}}).also_typed({{kData, kI16}});
  conversion(Op::kQuantize)
      .typed({{kResult, kI8}})
      .also_typed({{kData, kI8}, {kResult, kI16}})
      .also_typed({{kData, kI16}, {kResult, kI16}});
}

inline void add_reductions(Samples& samples) {
  for (const Op op : {Op::kMean, Op::kReduceMax, Op::kReduceMin, Op::kSum}) {
    samples.of(op)
        .in(kData, {5, 4})
        .constant(kIndex, {1}, {1})
        .out(kData, {5})
        .with("ReducerOptions");
  }
  samples.of(Op::kReduceAll)
      .in(kFlag, {2, 2}, {1, 1, 0, 1})
      .constant(kIndex, {1}, {1})
      .out(kFlag, {2})
      .with("ReducerOptions");
  for (const Op op : {Op::kArgMax, Op::kArgMin}) {
    samples.of(op)
        .in(kData, {2, 3}, {1, 3, 2, 5, 4, 6})
        .constant(kIndex, {1}, {1})
        .out(kResult, {2})
        .with(op == Op::kArgMax ? "ArgMaxOptions" : "ArgMinOptions", {{"output_type", "INT32"}})
        .typed({{kResult, kI32}})
        .unscaled();
  }
  samples.of(Op::kCumsum)
      .in(kData, {2, 3})
      .constant(kIndex, {1}, {1})
      .out(kData, {2, 3})
      .with("CumsumOptions");
}

inline void add_elementwise(Samples& samples) {
  add_arithmetic(samples);
  add_logic(samples);
  add_conversions(samples);
  add_reductions(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_ELEMENTWISE_HPP_
