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

// A loop over four floats, whose subgraphs' tensors do not pair up with its own.
struct UnpairedLoop {
  std::string label;
  std::string refused_as;
  int64_t tested = 4;   // The size of the condition's input.
  int64_t carried = 4;  // That of the body's input.
  std::vector<std::pair<TensorType, int64_t>> results = {{kF32, 4}};
  int64_t more_returned = 0;  // By how much the body's results are longer than the node's.
  TensorType verdict = kBool;
};

inline void add_unpaired(Samples& samples, const UnpairedLoop& loop) {
  Sample& sample =
      samples.of(Op::kWhile, loop.label)
          .in(kF32, {4})
          .with("WhileOptions", {{"cond_subgraph_index", 1}, {"body_subgraph_index", 2}})
          .unscaled();
  for (const auto& [type, size] : loop.results) sample.out(type, {size});
  sample.refused_as = loop.refused_as;
  sample.after = [=](ModelBuilder& builder) {
    // The body runs only where it fails at once, or the loop would never end.
    const File goes_on(1, loop.carried == 4 && loop.more_returned == 0 ? 0 : 1);
    const int64_t verdict = builder.tensor(loop.verdict, {1}, {}, goes_on);
    builder.subgraph({builder.floats({loop.tested})}, {verdict});
    Ints results;
    for (const auto& [type, wanted] : loop.results) {
      const int64_t size = wanted + loop.more_returned;
      results.push_back(builder.tensor(type, {size}, {}, File(static_cast<size_t>(size) * 4)));
    }
    builder.subgraph({builder.floats({loop.carried})}, results);
  };
}

inline void add_unpaired_loops(Samples& samples) {
  add_unpaired(samples, {"paired", ""});
  add_unpaired(samples, {"other-condition", "stored-shape", 3});
  add_unpaired(samples, {"other-body", "stored-shape", 4, 3});
  add_unpaired(samples, {"growing", "stored-shape", 4, 4, {{kF32, 5}}});
  add_unpaired(samples, {"retyping", "unsupported-type", 4, 4, {{kI8, 4}}});
  add_unpaired(samples, {"more-results", "bad-operands", 4, 4, {{kF32, 4}, {kF32, 4}}});
  add_unpaired(samples, {"other-result", "stored-shape", 4, 4, {{kF32, 4}}, 1});
  add_unpaired(samples, {"other-verdict", "unsupported-type", 4, 4, {{kF32, 4}}, 0, kI8});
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
  read.before = [](ModelBuilder& builder, const Ints& /*inputs*/) {
    const int64_t handle = builder.tensor(TensorType::kResource, {});
    builder.node(Op::kVarHandle, {}, {handle}, options("VarHandleOptions", {{"shared_name", "v"}}));
    builder.node(Op::kAssignVariable, {handle, builder.tensor(kF32, {4}, {}, File(16))});
  };
}

inline void add_control_flow(Samples& samples) {
  add_calls(samples, "larger-first", 40, 20);
  add_calls(samples, "larger-second", 20, 40);
  add_unpaired_loops(samples);
  add_call_once(samples);
  add_variables(samples);
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_CONTROL_FLOW_HPP_
