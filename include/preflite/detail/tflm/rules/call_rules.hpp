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
    const GraphView graph = graph_at(callee);
    pairs(first, graph, graph.inputs());
  }

  // The node's outputs are the subgraph's.
  constexpr void receives(Int callee) {
    const GraphView graph = graph_at(callee);
    pairs(output(0), graph, graph.outputs());
  }

  constexpr void needs_condition(Int callee) {
    const GraphView graph = graph_at(callee);
    if (graph.tensor(graph.outputs().at_or(0, kNoTensor)).type() != TensorType::kBool)
      report(Rule::kCondition, kFails, {}, 0, 0, callee);
  }

 private:
  // The verifier has held a subgraph's index below their number.
  constexpr GraphView graph_at(Int callee) const {
    return GraphView(workings().model(), static_cast<uint32_t>(callee.value));
  }

  constexpr void pairs(Operand first, const GraphView& graph, Words theirs) {
    const auto callee = static_cast<int32_t>(graph.subgraph());
    const Int count = (first.side == Operand::kInput ? input_count() : output_count()) -
                      static_cast<int32_t>(first.index);
    const auto their_count = theirs.size();
    if (their_count != count) {
      report(Rule::kCalleeCount, kFails, first, their_count, count, callee);
      return;
    }
    const bool are_shapes_sure = !reads_corrected_shape();
    uint32_t place = first.index;
    for (const int32_t index : theirs) {
      const Operand ours(first.side, place++);
      const TensorView counterpart = graph.tensor(index);
      needs_present(ours);
      // Many nodes may call one subgraph, so a long shape is not read.
      const bool is_short = counterpart.shape().size() <= Ints::kCapacity;
      needs(is_short, Rule::kUnjudged, ours, kDoubtful);
      const Ints their_shape =
          is_short && are_shapes_sure ? stored_shape(counterpart) : shape(ours);
      const bool is_copied =
          counterpart.type() == type(ours) && their_shape.elements() == shape(ours).elements();
      if (is_copied && their_shape.has_layout_of(shape(ours))) continue;
      report(Rule::kCalleeTensor, is_copied ? kDoubtful : kFails, ours, index, 0, callee);
    }
  }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_CALL_RULES_HPP_
