// Picks the fix that works for a fault, from its op and from the Keras layer that it likely comes
// of.
#ifndef PREFLITE_HOST_DETAIL_TFLM_CURES_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_CURES_HPP_

#include <string>

#include "../../finding.hpp"
#include "../findings/kernel_catalogue.hpp"
#include "host_check.hpp"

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

inline std::string cure_by_float(const Node& node, const HostCheck& check) {
  const std::string cure = fill(catalogue::kCureByFloat, Terms(), node.op);
  return check.is(check.data(), tflm::kI16) ? fill(catalogue::kCureOf16x8ByFloat, {{"cure", cure}})
                                            : cure;
}

inline bool takes_type(const tflm::TypeRule& rule, TensorType type) {
  for (const auto& accepted : rule.accepted) {
    for (const TypeSet types : accepted) {
      if (types.has(type)) return true;
    }
  }
  return false;
}

// `types` are those of the rule's operands.
inline std::string cure_of_types(const tflm::TypeRule& rule, const Node& node,
                                 const HostCheck& check, TypeSet types) {
  const bool finds_index = node.code == Op::kArgMax || node.code == Op::kArgMin;
  if (finds_index && check.is(tflm::output(0), tflm::kI64)) return fill(catalogue::kCureOfArgMax);
  if (check.is(check.data(), tflm::kI16) && check.has(check.weights()) &&
      types.has(TensorType::kInt32))
    return fill(catalogue::kCureOfInt32Bias);
  const bool is_quantized =
      check.is(check.data(), tflm::kI8 | tflm::kI16) && check.scale_count(check.data()) != 0;
  const bool converts = node.code == Op::kQuantize || node.code == Op::kDequantize;
  const bool int8_serves =
      check.is(check.data(), tflm::kI16) && takes_type(rule, TensorType::kInt8);
  if (is_quantized && !converts && !int8_serves && types.has(check.type(check.data())) &&
      takes_type(rule, TensorType::kFloat32))
    return cure_by_float(node, check);
  return advice_for_types(types);
}

// The rule's own cure, unless the node has a better one.
inline Phrase cure_of(const tflm::Fault& fault, const Node& node, const HostCheck& check,
                      Phrase of_rule) {
  using tflm::Rule;
  const bool is_above = fault.found > fault.high;
  if (node.code == Op::kUnidirectionalSequenceLstm && fault.rule == Rule::kSameQuantization)
    return catalogue::kCureOfLstm;
  if (fault.rule == Rule::kInputCount && node.code == Op::kConcatenation && is_above)
    return catalogue::kCureOfManyInputs;
  if (fault.rule == Rule::kMissing && check.has(check.weights()) && check.has(check.data()))
    return catalogue::kCureOfNoBias;
  if (fault.rule == Rule::kRank && is_above && fault.low < fault.high)
    return catalogue::kCureByLowerRank;
  if (fault.rule == Rule::kElements && node.code == Op::kMean) return catalogue::kCureByLowerRank;
  if (fault.rule == Rule::kLongSum && node.code == Op::kSoftmax)
    return catalogue::kCureOfLongSoftmax;
  if (fault.rule == Rule::kOption && node.code == Op::kTransposeConv && fault.high == 0)
    return catalogue::kCureOfFusedActivation;
  const bool looks_up =
      node.code == Op::kGather || node.code == Op::kGatherNd || node.code == Op::kEmbeddingLookup;
  if (fault.rule == Rule::kUnknownValue && looks_up) return catalogue::kCureOfIndices;
  if (fault.rule == Rule::kZeroPoint &&
      (node.code == Op::kAddN || node.code == Op::kCumsum || node.code == Op::kZerosLike))
    return catalogue::kCureByFloat;
  if (node.code != Op::kFullyConnected) return of_rule;
  if (fault.rule == Rule::kPerChannel) return catalogue::kCureOfDensePerChannel;
  const bool has_computed_weights = !check.is_constant(check.weights());
  return fault.rule == Rule::kZeroPoint && has_computed_weights ? catalogue::kCureOfComputedWeights
                                                                : of_rule;
}

// With `flex`, another wording for a Flex op.
inline Finding lacking_kernel_finding(const std::string& op,
                                      const Wording& flex = catalogue::kFlexOnTflm) {
  if (is_flex(op)) return say(flex, op, {{"name", custom_name(op).substr(4)}});
  if (is_custom(op))
    return say(catalogue::kNoCustomKernel, op, {{"literal", cpp_string(custom_name(op))}});
  if (op == name_of(Op::kDensify)) return say(catalogue::kNoDensify, op);
  if (op == name_of(Op::kSelect))
    return say(catalogue::kNoKernel.fixed_by(catalogue::kCureOfSelect), op);
  if (op == name_of(Op::kTile))
    return say(catalogue::kNoKernel.fixed_by(catalogue::kCureOfTile), op);
  return say(op == name_of(Op::kGelu) ? catalogue::kNoGelu : catalogue::kNoKernel, op);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_CURES_HPP_
