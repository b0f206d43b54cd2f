// Shapes that the graph computes. Each sample slices as many values as some ops make of its data's
// shape, so its stored shape is right only if preflite follows those ops.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_COMPUTED_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_COMPUTED_HPP_

#include "../sample.hpp"

namespace test::tflm {

// Adds nodes on small int32 tensors.
struct SizeMaker {
  int64_t list(const Ints& values) {
    return builder.tensor(kI32, {static_cast<int64_t>(values.size())}, {}, packed(values));
  }
  int64_t node(Op op, const Ints& inputs, const Fields& fields = {}, const Ints& shape = {1}) {
    const int64_t result = builder.tensor(kI32, shape);
    builder.node(op, inputs, {result}, fields);
    return result;
  }

  ModelBuilder& builder;
};

// `make` gets the data's shape, which is [6], and returns a tensor that holds [3].
inline Sample& add_sliced(Samples& samples, const std::string& label,
                          const std::function<int64_t(SizeMaker, int64_t six)>& make) {
  Sample& sample = samples.of(Op::kSlice, label)
                       .in(kF32, {6})
                       .constant(kI32, {1}, {1})
                       .omitted(1)
                       .out(kF32, {3});
  sample.is_foreseen = true;
  sample.before = [=](ModelBuilder& builder, Ints& inputs) {
    SizeMaker maker{builder};
    inputs.at(2) = make(maker, maker.node(Op::kShape, {inputs[0]},
                                          options("ShapeOptions", {{"out_type", "INT32"}})));
  };
  return sample;
}

inline int64_t half_of(SizeMaker maker, int64_t six) {
  return maker.node(Op::kDiv, {six, maker.list({2})}, options("DivOptions"));
}

inline void add_computed_numbers(Samples& samples) {
  add_sliced(samples, "by-div", half_of);
  add_sliced(samples, "by-add", [](SizeMaker maker, int64_t six) {
    return maker.node(Op::kAdd, {six, maker.list({-3})}, options("AddOptions"));
  });
  add_sliced(samples, "by-mul-and-sub", [](SizeMaker maker, int64_t six) {
    const int64_t twelve = maker.node(Op::kMul, {six, maker.list({2})}, options("MulOptions"));
    return maker.node(Op::kSub, {twelve, maker.list({9})}, options("SubOptions"));
  });
  add_sliced(samples, "by-extremes", [](SizeMaker maker, int64_t six) {
    return maker.node(Op::kMaximum,
                      {maker.node(Op::kMinimum, {six, maker.list({3})}), maker.list({2})});
  });
  add_sliced(samples, "by-cast", [](SizeMaker maker, int64_t six) {
    return maker.node(Op::kCast, {half_of(maker, six)});
  });
}

inline void add_computed_lists(Samples& samples) {
  add_sliced(samples, "by-concatenation-and-slice", [](SizeMaker maker, int64_t six) {
    const int64_t both = maker.node(Op::kConcatenation, {six, maker.list({3})},
                                    options("ConcatenationOptions"), {2});
    return maker.node(Op::kSlice, {both, maker.list({1}), maker.list({1})});
  });
  add_sliced(samples, "by-strided-slice-and-pack", [](SizeMaker maker, int64_t six) {
    const int64_t scalar = maker.node(
        Op::kStridedSlice, {half_of(maker, six), maker.list({0}), maker.list({1}), maker.list({1})},
        options("StridedSliceOptions", {{"shrink_axis_mask", 1}}), {});
    return maker.node(Op::kPack, {scalar}, options("PackOptions", {{"values_count", 1}}));
  });
  add_sliced(samples, "by-unpack-and-reshape", [](SizeMaker maker, int64_t six) {
    const int64_t scalar =
        maker.node(Op::kUnpack, {half_of(maker, six)}, options("UnpackOptions", {{"num", 1}}), {});
    return maker.node(Op::kReshape, {scalar, maker.list({1})});
  });
  add_sliced(samples, "by-broadcast-args", [](SizeMaker maker, int64_t six) {
    return maker.node(Op::kBroadcastArgs, {half_of(maker, six), maker.list({1})});
  });
}

inline void add_computed_calls(Samples& samples) {
  add_sliced(samples, "by-if", [](SizeMaker maker, int64_t six) {
    return maker.node(
        Op::kIf, {maker.builder.tensor(kBool, {1}, {}, {1}), six},
        options("IfOptions", {{"then_subgraph_index", 1}, {"else_subgraph_index", 2}}));
  }).after = [](ModelBuilder& builder) {
    for (int branch = 0; branch < 2; ++branch) {
      const int64_t six = builder.tensor(kI32, {1});
      builder.subgraph({six}, {half_of({builder}, six)});
    }
  };
  // The loop counts down from 6, and hands the 3 on as it is.
  add_sliced(samples, "by-while", [](SizeMaker maker, int64_t six) {
    const int64_t three = half_of(maker, six);
    const Ints results = {maker.builder.tensor(kI32, {1}), maker.builder.tensor(kI32, {1})};
    maker.builder.node(
        Op::kWhile, {six, three}, results,
        options("WhileOptions", {{"cond_subgraph_index", 1}, {"body_subgraph_index", 2}}));
    return results[1];
  }).after = [](ModelBuilder& builder) {
    SizeMaker maker{builder};
    const Ints tested = {builder.tensor(kI32, {1}), builder.tensor(kI32, {1})};
    const int64_t goes_on = builder.tensor(kBool, {1});
    builder.node(Op::kGreater, tested, {goes_on}).subgraph(tested, {goes_on});
    const Ints carried = {builder.tensor(kI32, {1}), builder.tensor(kI32, {1})};
    builder.subgraph(
        carried,
        {maker.node(Op::kSub, {carried[0], maker.list({1})}, options("SubOptions")), carried[1]});
  };
}

inline void add_computed_shapes(Samples& samples) {
  add_computed_numbers(samples);
  add_computed_lists(samples);
  add_computed_calls(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_COMPUTED_HPP_
