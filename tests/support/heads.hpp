// A model with two inputs and two heads of one shape, in the variants that its owner might export.
#ifndef PREFLITE_TESTS_SUPPORT_HEADS_HPP_
#define PREFLITE_TESTS_SUPPORT_HEADS_HPP_

#include <string>
#include <vector>

#include "model_builder.hpp"

namespace test {

// Each head is SOFTMAX(FULLY_CONNECTED((a - b) * factor)).
struct Heads {
  float training = 0;  // Every weight moves by this.
  float factor = 1.0F / 255;
  Op join = Op::kSub;
  Ints joined = {0, 1};
  Ints outputs = {6, 9};  // Their logits are 5 and 8.
  Ints input_signature = {1, 2};
  std::string signature{};  // "" for none.
  ModelBuilder::Keys input_keys = {{"a", 0}, {"b", 1}};
  ModelBuilder::Keys output_keys = {{"age", 6}, {"mood", 9}};
  bool names_heads = false;

  ModelBuilder builder() const {
    ModelBuilder model;
    model.tensor(TensorType::kFloat32, {1, 2}, {{"shape_signature", input_signature}});
    model.floats({1, 2});
    model.node(join, joined, {model.floats({1, 2})});
    model.floats({1, 2});
    for (const float first : {1.0F, 5.0F}) {
      const std::vector<float> values = {first + training, 2, 3 - training, 4};
      model.tensor(TensorType::kFloat32, {2, 2}, {}, packed_reals(values));
      model.floats({1, 2});
      model.tensor(TensorType::kFloat32, {1, 2},
                   named(!names_heads ? ""
                         : first == 1 ? "age"
                                      : "mood"));
    }
    add_layers(model);
    if (!signature.empty()) model.signature(signature, input_keys, output_keys);
    return model;
  }

  File file() const { return builder().build({0, 1}, outputs); }

 private:
  void add_layers(ModelBuilder& model) const {
    const int64_t factor_index = model.tensor(TensorType::kFloat32, {}, {}, packed_reals({factor}));
    model.node(Op::kMul, {2, factor_index}, {3});
    for (const int64_t weights : {4, 7}) {
      model.node(Op::kFullyConnected, {3, weights, -1}, {weights + 1},
                 options("FullyConnectedOptions"));
      model.node(Op::kSoftmax, {weights + 1}, {weights + 2},
                 options("SoftmaxOptions", {{"beta", 1}}));
    }
  }
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_HEADS_HPP_
