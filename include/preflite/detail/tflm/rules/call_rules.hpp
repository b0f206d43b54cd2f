// Statements about the tensors that a node hands to a subgraph, and gets back. TFLM copies their
// bytes, in kernel_util.cc, and resizes nothing.
#ifndef PREFLITE_DETAIL_TFLM_RULES_CALL_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_CALL_RULES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "scale_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class CallRules : public ScaleRules {
 public:
  using ScaleRules::ScaleRules;

  // The operands from `first` on, on its side, are the subgraph's inputs.
  constexpr void passes(Operand first, Int callee) {
    pairs(first, callee, subgraph_at(callee).inputs());
  }

  // The node's outputs are the subgraph's.
  constexpr void receives(Int callee) { pairs(output(0), callee, subgraph_at(callee).outputs()); }

  constexpr void needs_condition(Int callee) {
    const SubGraph graph = subgraph_at(callee);
    const Tensor result = graph.outputs().empty() ? Tensor() : tensor_in(graph, graph.outputs()[0]);
    if (result.type() != TensorType::kBool) report(Rule::kCondition, kFails, {}, 0, 0, callee);
  }

 private:
  // The verifier has held a subgraph's index below their number.
  constexpr SubGraph subgraph_at(Int callee) const { return subgraphs()[callee.value]; }

  static constexpr Tensor tensor_in(SubGraph graph, int32_t index) {
    return index < 0 ? Tensor() : graph.tensors()[index];
  }

  constexpr void pairs(Operand first, Int callee, Vector<int32_t> theirs) {
    const Int count = (first.side == Operand::kInput ? input_count() : output_count()) -
                      static_cast<int32_t>(first.index);
    const auto their_count = static_cast<int32_t>(theirs.size());
    if (their_count != count) {
      report(Rule::kCalleeCount, kFails, first, their_count, count, callee);
      return;
    }
    const bool are_shapes_sure = !reads_corrected_shape();
    for (size_t at = 0; at < theirs.size(); ++at) {
      const Operand ours(first.side, first.index + static_cast<uint32_t>(at));
      const Tensor counterpart = tensor_in(subgraph_at(callee), theirs[at]);
      needs_present(ours);
      // Many nodes may call one subgraph, so a long shape is not read.
      const bool is_short = counterpart.shape().size() <= Ints::kCapacity;
      needs(is_short, Rule::kUnjudged, ours, kDoubtful);
      const Ints their_shape =
          is_short && are_shapes_sure ? stored_shape(counterpart) : shape(ours);
      const bool is_copied =
          counterpart.type() == type(ours) && their_shape.elements() == shape(ours).elements();
      if (is_copied && their_shape.has_layout_of(shape(ours))) continue;
      report(Rule::kCalleeTensor, is_copied ? kDoubtful : kFails, ours, theirs[at], 0, callee);
    }
  }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_CALL_RULES_HPP_
