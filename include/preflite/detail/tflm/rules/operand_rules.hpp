// Statements about which operands a node has, and their types.
#ifndef PREFLITE_DETAIL_TFLM_RULES_OPERAND_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_OPERAND_RULES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../tensor_sizes.hpp"
#include "fault_log.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class OperandRules : public FaultLog {
 public:
  using FaultLog::FaultLog;

  constexpr void needs_input_count(Range inputs) {
    if (!inputs.has(input_count())) report(Rule::kInputCount, kFails, {}, input_count(), inputs);
  }

  // Inputs past the least number may be omitted; outputs never.
  constexpr void needs_operands(Range inputs, Range outputs = 1) {
    needs_input_count(inputs);
    if (!outputs.has(output_count()))
      report(Rule::kOutputCount, kFails, {}, output_count(), outputs);
    for (int32_t at = 0; at < lesser(inputs.low(), input_count()); ++at) needs_present(input(at));
    for (int32_t at = 0; at < output_count(); ++at) needs_present(output(at));
  }

  // For a kernel that does not count: it reads so many inputs, and writes one output.
  constexpr void reads_operands(Int inputs) {
    needs_operands(at_least(inputs), at_least(1));
    if (output_count() > 1) report(Rule::kOutputCount, kWrongNumbers, {}, output_count(), 1);
  }

  constexpr void needs_present(Operand operand, Effect effect = kFails) {
    needs(has(operand), Rule::kMissing, operand, effect);
  }
  constexpr void needs_omitted(Operand operand) { needs(!has(operand), Rule::kUnwanted, operand); }
  constexpr void needs_variable(Operand operand) {
    needs(!has(operand) || tensor(operand).is_variable(), Rule::kNotVariable, operand);
  }

  // IsConstantTensor asks for data, so even an empty tensor without any is refused.
  constexpr void needs_constant(Operand operand) {
    needs(!has(operand) || is_constant(operand), Rule::kConstant, operand);
  }

  // Constant data lies in flash.
  constexpr void needs_writable_operands() {
    for (int32_t at = 0; at < operand_count(); ++at) {
      const Operand operand = operand_at(at);
      needs(
          operand.side == Operand::kInput || tensor(operand).is_variable() || !is_constant(operand),
          Rule::kReadOnly, operand);
    }
  }

  // Even an empty list of them is refused.
  constexpr void refuses_custom_options_on_builtins() {
    needs(!node().has_custom_options() || workings().code_of(node_index()) == Op::kCustom,
          Rule::kCustomOptions);
  }

  constexpr void refuses_hybrid() { needs(!is_hybrid(), Rule::kHybrid, weights()); }

  constexpr void takes(Operand operand, TypeSet types, Effect effect = kFails) {
    takes_one_of({operand}, {{types}}, effect);
  }

  // The operands have one type, which is among `types`.
  PREFLITE_NOINLINE constexpr void takes_alike(const Operand (&operands)[TypeRule::kOperands],
                                               TypeSet types) {
    TypeSet accepted[TypeRule::kCombinations][TypeRule::kOperands] = {};
    size_t count = 0;
    for (size_t i = 0; i < kAllocatableTypes; ++i) {
      const TensorType one = allocatable_type(i);
      if (!types.has(one)) continue;
      expect(count < TypeRule::kCombinations);
      for (TypeSet& place : accepted[count++]) place = one;
    }
    takes_one_of(operands, accepted);
  }

  // Each combination gives the types of the operands, in their order. An omitted operand fits any.
  constexpr void takes_one_of(
      const Operand (&operands)[TypeRule::kOperands],
      const TypeSet (&accepted)[TypeRule::kCombinations][TypeRule::kOperands],
      Effect effect = kFails) {
    bool is_ruled_out[TypeRule::kCombinations] = {};
    for (size_t at = 0; at < TypeRule::kOperands; ++at) {
      if (!has(operands[at])) continue;
      const TensorType found = type(operands[at]);
      bool fits = false;
      for (size_t row = 0; row < TypeRule::kCombinations; ++row) {
        if (!accepted[row][at].has(found)) is_ruled_out[row] = true;
        fits = fits || !is_ruled_out[row];
      }
      if (fits) continue;
      if (Fault* fault = report(Rule::kTypes, effect, operands[at]))
        keep(operands, accepted, fault->types);
      return;
    }
  }

  constexpr void needs_type_of(Operand operand, Operand other, Effect effect = kFails) {
    if (has(operand) && has(other) && type(operand) != type(other))
      tell_other(report(Rule::kSameType, effect, operand), other);
  }

 private:
  static constexpr void keep(
      const Operand (&operands)[TypeRule::kOperands],
      const TypeSet (&accepted)[TypeRule::kCombinations][TypeRule::kOperands], TypeRule& rule) {
    for (size_t at = 0; at < TypeRule::kOperands; ++at) {
      rule.operands[at] = operands[at];
      for (size_t row = 0; row < TypeRule::kCombinations; ++row)
        rule.accepted[row][at] = accepted[row][at];
    }
  }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_OPERAND_RULES_HPP_
