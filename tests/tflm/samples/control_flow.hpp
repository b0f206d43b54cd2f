// Ops that call subgraphs, and resource variables.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_

#include "../sample.hpp"

namespace test::tflm {

// Fills `count` floats that nothing reads, so that their subgraph shows in the arena.
inline void add_spare(ModelBuilder& builder, int64_t count) {
  const int64_t unused = builder.floats({count});
  builder.node(
      Op::kFill,
      {builder.tensor(kI32, {1}, {}, packed({count})), builder.tensor(kF32, {}, {}, File(4))},
      {unused});
}

// A subgraph that negates four floats.
inline void add_negation(ModelBuilder& builder, int64_t spare) {
  const int64_t input = builder.floats();
  const int64_t output = builder.floats();
  builder.node(Op::kNeg, {input}, {output});
  add_spare(builder, spare);
  builder.subgraph({input}, {output});
}

// A loop's condition that never holds.
inline void add_condition(ModelBuilder& builder, int64_t spare) {
  const int64_t input = builder.floats();
  const int64_t goes_on = builder.tensor(kBool, {1});
  builder.node(Op::kLogicalNot, {builder.tensor(kBool, {1}, {}, {1})}, {goes_on});
  add_spare(builder, spare);
  builder.subgraph({input}, {goes_on});
}

// A node's two subgraphs share space, so only the larger one shows in the head.
inline void add_calls(Samples& samples, const std::string& label, int64_t first_spare,
                      int64_t second_spare) {
  samples.of(Op::kIf, label)
      .in(kFlag, {1}, {1})
      .in(kF32, {4})
      .out(kF32, {4})
      .with("IfOptions", {{"then_subgraph_index", 1}, {"else_subgraph_index", 2}})
      .after = [=](ModelBuilder& builder) {
    add_negation(builder, first_spare);
    add_negation(builder, second_spare);
  };
  samples.of(Op::kWhile, label)
      .in(kF32, {4})
      .out(kF32, {4})
      .with("WhileOptions", {{"cond_subgraph_index", 1}, {"body_subgraph_index", 2}})
      .after = [=](ModelBuilder& builder) {
    add_condition(builder, first_spare);
    add_negation(builder, second_spare);
  };
}

inline void add_call_once(Samples& samples) {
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
    builder.node(Op::kAssignVariable, {inputs.at(0), builder.tensor(kF32, {4}, {}, File(16))});
  };
}

inline void add_control_flow(Samples& samples) {
  add_calls(samples, "larger-first", 40, 20);
  add_calls(samples, "larger-second", 20, 40);
  add_call_once(samples);
  add_variables(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_
