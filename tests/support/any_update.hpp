// check_update() with every op, for firmware that expects the inputs and outputs of some model.
#ifndef PREFLITE_TESTS_SUPPORT_ANY_UPDATE_HPP_
#define PREFLITE_TESTS_SUPPORT_ANY_UPDATE_HPP_

#include <vector>

#include "every_op.hpp"

namespace test {

// It asks for as little as firmware can: the tensors' number, types and ranks.
class AnyUpdate {
 public:
  explicit AnyUpdate(preflite::Model model) {
    const preflite::SubGraph graph = model.subgraphs()[0];
    for (const int32_t index : graph.inputs()) inputs_.push_back(spec_of(graph.tensors()[index]));
    for (const int32_t index : graph.outputs()) outputs_.push_back(spec_of(graph.tensors()[index]));
  }

  // The call takes arrays, so their lengths must be among those that are compiled here.
  bool is_supported() const { return inputs_.size() - 1 < 2 && outputs_.size() - 1 < 4; }

  template <const preflite::Target& kTarget>
  preflite::UpdateResult check(preflite::Bytes model, std::vector<uint8_t>& arena) const {
    const auto with_inputs = [&](const auto& inputs) {
      const auto with_outputs = [&](const auto& outputs) {
        return preflite::check_update<kEveryOp, kTarget>(model, kEveryOp, inputs, outputs,
                                                         arena.data(), arena.size());
      };
      return as_array(outputs_, with_outputs);
    };
    return as_array(inputs_, with_inputs);
  }

 private:
  using Specs = std::vector<preflite::TensorSpec>;

  template <class Use>
  static preflite::UpdateResult as_array(const Specs& specs, const Use& use) {
    const auto pass = [&](auto... places) {
      const preflite::TensorSpec array[] = {specs.at(places)...};
      return use(array);
    };
    return specs.size() == 1   ? pass(0U)
           : specs.size() == 2 ? pass(0U, 1U)
           : specs.size() == 3 ? pass(0U, 1U, 2U)
                               : pass(0U, 1U, 2U, 3U);
  }

  template <class... Sizes>
  static preflite::TensorSpec spec_of(preflite::Tensor tensor, Sizes... sizes) {
    if constexpr (sizeof...(sizes) < preflite::TensorSpec::kMaxRank) {
      if (sizeof...(sizes) < tensor.shape().size())
        return spec_of(tensor, sizes..., preflite::kAnySize);
    }
    return {tensor.type(), sizes...};
  }

  Specs inputs_;
  Specs outputs_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_ANY_UPDATE_HPP_
