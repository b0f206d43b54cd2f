// Words the faults that the kernels' entries find.
#ifndef PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_

#include <string>
#include <vector>

#include "../../finding.hpp"
#include "../../tflm_target.hpp"
#include "node_facts.hpp"

namespace preflite {
namespace host {
namespace detail {

// The converter's setting that most likely brought these types in.
inline std::string advice_for_types(TypeSet types) {
  if (types.has(TensorType::kFloat16)) return fill(catalogue::kAvoidFloat16);
  if (types.has(TensorType::kUInt8)) return fill(catalogue::kAvoidUint8);
  if (types.has(TensorType::kInt64) || types.has(TensorType::kUInt64))
    return fill(catalogue::kAvoidInt64);
  if (types.has(TensorType::kString)) return fill(catalogue::kAvoidStrings);
  if (types.has(TensorType::kInt16)) return fill(catalogue::kAvoid16x8);
  return fill(catalogue::kAvoidTheseTypes);
}

// "INT8|INT16"
inline std::string types_text(TypeSet types) {
  std::vector<std::string> names;
  for (size_t i = 0; i < tflm::kAllocatableTypes; ++i) {
    if (types.has(tflm::allocatable_type(i))) names.push_back(type_name(tflm::allocatable_type(i)));
  }
  return join(names, "|");
}

inline std::string operand_name(tflm::Operand operand) {
  if (operand.side == tflm::Operand::kInput) return cat("input ", operand.index);
  return operand.index == 0 ? "output" : cat("output ", operand.index);
}

// "(FLOAT32, FLOAT32) or (INT8, INT8|INT16)"
inline std::string accepted_text(const tflm::TypeRule& rule) {
  std::vector<std::string> combinations;
  for (const auto& accepted : rule.accepted) {
    std::vector<std::string> operands;
    for (size_t at = 0; at < rule.size() && !accepted[at].empty(); ++at)
      operands.push_back(types_text(accepted[at]));
    if (!operands.empty()) combinations.push_back("(" + join(operands) + ")");
  }
  return join(combinations, " or ");
}

inline Finding wrong_types_finding(const Node& node, const tflm::TypeRule& rule,
                                   const TflmTarget& target) {
  std::vector<std::string> found;
  TypeSet types;
  for (size_t at = 0; at < rule.size(); ++at) {
    const tflm::Operand operand = rule.operands[at];
    const TensorInfo* tensor = operand.side == tflm::Operand::kInput ? node.input(operand.index)
                                                                     : node.output(operand.index);
    found.push_back(
        cat(operand_name(operand), " ", tensor != nullptr ? type_name(tensor->type) : "none"));
    if (tensor != nullptr) types = types | tensor->type;
  }
  const bool may_run = target.is_legacy && types.has(TensorType::kUInt8);
  return say(may_run ? catalogue::kWrongTypesUnlessOld : catalogue::kWrongTypes, node.op,
             {{"found", join(found)},
              {"accepted", accepted_text(rule)},
              {"but", may_run ? catalogue::kOldTflmTookUint8 : ""},
              {"advice", advice_for_types(types)}});
}

inline Finding fault_finding(const tflm::Fault& fault, const Node& node, const NodeFacts& facts,
                             const TflmTarget& target) {
  switch (fault.rule) {
    case tflm::Rule::kConstant:
      return say(catalogue::kNotConstant, node.op, {{"operand", operand_name(fault.operand)}});
    case tflm::Rule::kHybrid:
      return say(catalogue::kHybrid, node.op, {{"type", type_name(fault.found)}});
    case tflm::Rule::kTypes:
      break;
    case tflm::Rule::kScale:
      return say(catalogue::kMissingScale, node.op);
    // One op stands for the three, so that their nodes share a finding.
    case tflm::Rule::kNeedsResourceVariables:
      return say(catalogue::kResourceVariables, op_name(Op::kVarHandle));
    case tflm::Rule::kNeedsEthosU:
      return say(catalogue::kEthosU, node.op);
    case tflm::Rule::kNeedsPerChannelKernel:
      return say(catalogue::kPerChannelWeights, node.op);
  }
  return wrong_types_finding(node, facts.broken_type_rule, target);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_
