// What an entry can state about its kernel, and how each statement is held against a node.
#ifndef PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_

#include <stddef.h>
#include <stdint.h>

#include "node_view.hpp"
#include "tensor_sizes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A `Sink` hears the outcome through these:
//   fault(const Fault&)
//   wrong_types(const Fault&, const TypeRule&)   for Rule::kTypes, with all that the kernel takes
//   scratch(uint64_t bytes)                      in the order of the kernel's requests
//   runs_subgraph(uint32_t index)                in the order in which the planner visits them
//
// One cause gets one fault: only the first computed operand is told, and wrong types hide what
// would follow from them.
template <class Sink>
class NodeCheck : public NodeView {
 public:
  constexpr NodeCheck(const NodeView& view, uint32_t subgraph, uint32_t node, Sink& sink)
      : NodeView(view), subgraph_(subgraph), node_(node), sink_(sink) {}

  // An empty tensor has no values to compute, so it serves as well.
  constexpr void needs_constant(Operand operand) {
    const bool is_constant =
        !tensor(operand).data().empty() || tensor(operand).external_buffer() != 0;
    if (lacks_constant_ || is_constant || elements(operand) == 0) return;
    lacks_constant_ = true;
    sink_.fault(fault(Rule::kConstant, operand));
  }

  constexpr void refuses_hybrid() {
    if (!is_hybrid()) return;
    is_mistyped_ = true;
    sink_.fault(fault(Rule::kHybrid, weights()));
  }

  // For a kernel that moves bytes, or leaves the types to others.
  constexpr void takes_any_type() const {}

  constexpr void takes(Operand operand, TypeSet types) { takes_one_of({operand}, {{types}}); }

  // The operands have one type, which is among `types`.
  constexpr void takes_alike(const Operand (&operands)[TypeRule::kOperands], TypeSet types) {
    TypeSet accepted[TypeRule::kCombinations][TypeRule::kOperands] = {};
    size_t count = 0;
    for (size_t i = 0; i < kAllocatableTypes; ++i) {
      const TensorType type = allocatable_type(i);
      if (!types.has(type)) continue;
      expect(count < TypeRule::kCombinations);
      for (TypeSet& place : accepted[count++]) place = type;
    }
    takes_one_of(operands, accepted);
  }

  // Each combination gives the types of the operands, in their order. An omitted operand fits any.
  constexpr void takes_one_of(
      const Operand (&operands)[TypeRule::kOperands],
      const TypeSet (&accepted)[TypeRule::kCombinations][TypeRule::kOperands]) {
    if (is_mistyped_) return;
    bool is_ruled_out[TypeRule::kCombinations] = {};
    for (size_t at = 0; at < TypeRule::kOperands; ++at) {
      if (!has(operands[at])) continue;
      const TensorType found = type(operands[at]);
      TypeSet wanted;
      for (size_t row = 0; row < TypeRule::kCombinations; ++row) {
        if (!is_ruled_out[row]) wanted = wanted | accepted[row][at];
        if (!accepted[row][at].has(found)) is_ruled_out[row] = true;
      }
      if (wanted.has(found)) continue;
      is_mistyped_ = true;
      return sink_.wrong_types(fault(Rule::kTypes, operands[at], wanted),
                               rule_of(operands, accepted));
    }
  }

  // The kernel divides by the scales of its data, its second input and its result, where those
  // have one of `types`.
  constexpr void needs_scales(TypeSet types) {
    const Operand scaled[] = {data(), input(1), output(0)};
    for (const Operand operand : scaled) {
      if (!is_mistyped_ && is(operand, types) && tensor(operand).quantization().scales().empty())
        return sink_.fault(fault(Rule::kScale, operand));
    }
  }

  constexpr void advises(Rule need) { sink_.fault(fault(need, {})); }

  constexpr void scratch(uint64_t bytes) { sink_.scratch(bytes); }

  // The verifier has held the option, if the node has it, below the number of subgraphs.
  template <size_t kRow>
  constexpr void runs_subgraph(FieldKey<kRow> key) {
    static_assert(row_at(kRow).role == Role::kSubgraph, "the option must be a subgraph's index");
    if (option(key).ok()) sink_.runs_subgraph(static_cast<uint32_t>(option(key).value()));
  }

 private:
  constexpr Fault fault(Rule rule, Operand operand, TypeSet wanted = {}) const {
    return {rule, subgraph_, node_, operand, type(operand), wanted};
  }

  static constexpr TypeRule rule_of(
      const Operand (&operands)[TypeRule::kOperands],
      const TypeSet (&accepted)[TypeRule::kCombinations][TypeRule::kOperands]) {
    TypeRule rule;
    for (size_t at = 0; at < TypeRule::kOperands; ++at) {
      rule.operands[at] = operands[at];
      for (size_t row = 0; row < TypeRule::kCombinations; ++row)
        rule.accepted[row][at] = accepted[row][at];
    }
    return rule;
  }

  uint32_t subgraph_;
  uint32_t node_;
  Sink& sink_;
  bool lacks_constant_ = false;
  bool is_mistyped_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
