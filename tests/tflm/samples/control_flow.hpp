// Ops that call subgraphs, and resource variables.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_

#include "../sample.hpp"

namespace test::tflm {

// A subgraph that negates four floats. It also fills `spare` more, which show in the arena.
inline void add_negation(ModelBuilder& builder, int64_t spare) {
  const int64_t input = builder.floats();
  const int64_t output = builder.floats();
  const int64_t unused = builder.floats({spare});
  builder.node(Op::kNeg, {input}, {output});
  builder.node(
      Op::kFill,
      {builder.tensor(kI32, {1}, {}, packed({spare})), builder.tensor(kF32, {}, {}, File(4))},
      {unused});
  builder.subgraph({input}, {output});
}

inline void add_calls(Samples& samples) {
  samples.of(Op::kIf)
      .in(kFlag, {1}, {1})
      .in(kF32, {4})
      .out(kF32, {4})
      .with("IfOptions", {{"then_subgraph_index", 1}, {"else_subgraph_index", 2}})
      .after = [](ModelBuilder& builder) {
    add_negation(builder, 20);
    add_negation(builder, 40);
  };
  samples.of(Op::kWhile)
      .in(kF32, {4})
      .out(kF32, {4})
      .with("WhileOptions", {{"cond_subgraph_index", 1}, {"body_subgraph_index", 2}})
      .after = [](ModelBuilder& builder) {
    const int64_t input = builder.floats();
    const int64_t goes_on = builder.tensor(kBool, {1});
    builder.node(Op::kLogicalNot, {builder.tensor(kBool, {1}, {}, {1})}, {goes_on});
    builder.subgraph({input}, {goes_on});
    add_negation(builder, 40);
  };
  samples.of(Op::kCallOnce).with("CallOnceOptions", {{"init_subgraph_index", 1}}).after =
      [](ModelBuilder& builder) {
        const int64_t first = builder.floats({20});
        builder.node(Op::kNeg, {builder.tensor(kF32, {20}, {}, File(80))}, {first});
        const int64_t second = builder.floats({40});
        builder.node(Op::kNeg, {builder.tensor(kF32, {40}, {}, File(160))}, {second});
        builder.subgraph();
      };
}

inline void add_variables(Samples& samples) {
  const Typing by_resource = {{kIndex, TensorType::kResource}};
  samples.of(Op::kVarHandle)
      .out(TensorType::kResource, {})
      .with("VarHandleOptions", {{"shared_name", "v"}})
      .needs = "resource-variables";
  samples.of(Op::kAssignVariable).handle(kIndex).in(kF32, {4}).typed(by_resource).needs =
      "resource-variables";
  Sample& read = samples.of(Op::kReadVariable).handle(kIndex).out(kF32, {4}).typed(by_resource);
  read.needs = "resource-variables";
  read.before = [](ModelBuilder& builder, const Ints& inputs) {
    builder.node(Op::kAssignVariable, {inputs[0], builder.tensor(kF32, {4}, {}, File(16))});
  };
}

inline void add_control_flow(Samples& samples) {
  add_calls(samples);
  add_variables(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_
