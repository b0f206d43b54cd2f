// Words the faults that the kernels' entries find.
#ifndef PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_

#include <string>

#include "../../tflm_target.hpp"
#include "cures.hpp"
#include "fault_terms.hpp"

namespace preflite {
namespace host {
namespace detail {

// Null for a rule that has a whole wording, or that no entry states.
inline const catalogue::RuleWording* wording_of(tflm::Rule rule) {
  using tflm::Rule;
  switch (rule) {
    case Rule::kInputCount:
      return &catalogue::kInputCount;
    case Rule::kOutputCount:
      return &catalogue::kOutputCount;
    case Rule::kMissing:
      return &catalogue::kMissingOperand;
    case Rule::kUnwanted:
      return &catalogue::kUnwantedOperand;
    case Rule::kNotVariable:
      return &catalogue::kNotVariable;
    case Rule::kReadOnly:
      return &catalogue::kReadOnly;
    case Rule::kCustomOptions:
      return &catalogue::kCustomOnBuiltin;
    case Rule::kTypes:
      return &catalogue::kMisreadTypes;
    case Rule::kSameType:
      return &catalogue::kOtherType;
    case Rule::kCalleeCount:
      return &catalogue::kCalleeCount;
    case Rule::kCalleeTensor:
      return &catalogue::kCalleeTensor;
    case Rule::kCondition:
      return &catalogue::kNoCondition;
    case Rule::kNegativeSize:
      return &catalogue::kNegativeSize;
    case Rule::kEmpty:
      return &catalogue::kEmptyOutput;
    case Rule::kTooLarge:
      return &catalogue::kHugeTensor;
    case Rule::kRank:
      return &catalogue::kWrongRank;
    case Rule::kSize:
      return &catalogue::kWrongSize;
    case Rule::kElements:
      return &catalogue::kWrongElements;
    case Rule::kValue:
      return &catalogue::kWrongValue;
    case Rule::kOption:
    case Rule::kCustomOption:
      return &catalogue::kWrongOption;
    case Rule::kLongOption:
      return &catalogue::kLongOption;
    case Rule::kNoOptions:
      return &catalogue::kNoOptions;
    case Rule::kDamagedOptions:
      return &catalogue::kDamagedOptions;
    case Rule::kMultiple:
      return &catalogue::kNoMultiple;
    case Rule::kShape:
      return &catalogue::kUnfitShape;
    case Rule::kBroadcast:
      return &catalogue::kNoBroadcast;
    case Rule::kStoredShape:
      return &catalogue::kStaleShape;
    case Rule::kSurplus:
      return &catalogue::kSurplus;
    case Rule::kStaleBytes:
      return &catalogue::kStaleBytes;
    case Rule::kUnknownShape:
      return &catalogue::kUnknownShape;
    case Rule::kUnknownValue:
      return &catalogue::kUnknownValue;
    case Rule::kAxes:
      return &catalogue::kBadAxes;
    case Rule::kZeroDivisor:
      return &catalogue::kZeroDivisor;
    case Rule::kNegativeRoot:
      return &catalogue::kNegativeRoot;
    case Rule::kLongSum:
      return &catalogue::kLongSum;
    case Rule::kGrouped:
      return &catalogue::kGrouped;
    case Rule::kUnevenPadding:
      return &catalogue::kUnevenPadding;
    case Rule::kSplitRow:
      return &catalogue::kSplitRow;
    case Rule::kOddLength:
      return &catalogue::kOddLength;
    case Rule::kEarlyScratch:
      return &catalogue::kEarlyScratch;
    case Rule::kNoScratch:
      return &catalogue::kNoScratch;
    case Rule::kShortScratch:
      return &catalogue::kShortScratch;
    case Rule::kUnjudged:
      return &catalogue::kPastLimits;
    case Rule::kLoneScale:
      return &catalogue::kLoneScale;
    case Rule::kNoRatio:
      return &catalogue::kNoRatio;
    case Rule::kUnwantedScale:
      return &catalogue::kUnwantedScale;
    case Rule::kBadScale:
      return &catalogue::kUnsoundScale;
    case Rule::kScaleCount:
      return &catalogue::kScaleCount;
    case Rule::kScaleAxis:
      return &catalogue::kScaleAxis;
    case Rule::kPerChannel:
      return &catalogue::kPerChannel;
    case Rule::kZeroPoint:
      return &catalogue::kUnfitZeroPoint;
    case Rule::kFixedScale:
      return &catalogue::kUnfitScale;
    case Rule::kSameQuantization:
      return &catalogue::kOtherQuantization;
    case Rule::kBiasScale:
      return &catalogue::kWrongBiasScale;
    case Rule::kRescale:
      return &catalogue::kWrongFactor;
    case Rule::kPadValue:
      return &catalogue::kUnsetPadValue;
    default:
      return nullptr;
  }
}

// A fault, with all that wording it takes.
struct NodeFault {
  const tflm::Fault& fault;
  const Graph& graph;
  const Node& node;
  const HostCheck& check;
  std::string_view library{};  // It has the fault, and the reference does not; or it is "".

  TypeSet found_types() const {
    TypeSet types;
    for (const tflm::Operand operand : fault.types.operands) {
      if (check.has(operand)) types = types | check.type(operand);
    }
    return types;
  }

  // What is wrong, without what comes of it.
  std::string phrase() const {
    const catalogue::RuleWording* wording = wording_of(fault.rule);
    return wording != nullptr ? fill_fault(wording->fault, fault, graph, node, check)
                              : whole().message;
  }

  std::string cure() const {
    const catalogue::RuleWording* wording = wording_of(fault.rule);
    if (wording == nullptr) return whole().fix;
    if (fault.rule == tflm::Rule::kTypes)
      return cure_of_types(fault.types, node, check, found_types());
    // What the reference kernel runs is not damaged.
    const bool is_sound = !library.empty() && wording->cure == catalogue::kCureOfDamage;
    const Phrase of_rule = is_sound ? catalogue::kCureByReference : wording->cure;
    const Phrase chosen = cure_of(fault, node, check, of_rule);
    return chosen == catalogue::kCureByFloat ? cure_by_float(node, check)
                                             : fill(chosen, Terms(), node.op);
  }

  Finding finding(const TflmTarget& target) const {
    const catalogue::RuleWording* wording = wording_of(fault.rule);
    Finding found =
        wording == nullptr ? whole()
        : fault.rule == tflm::Rule::kTypes && fault.effect == tflm::kFails
            ? refused_types(target)
            : say(with_effect(wording->kind), node.op, {{"fault", phrase()}, {"cure", cure()}});
    if (!library.empty())
      found.message =
          fill(catalogue::kWithLibrary, {{"library", library}, {"fault", found.message}});
    return found;
  }

 private:
  Wording with_effect(const Wording& kind) const {
    if (fault.effect == tflm::kWrongNumbers) return catalogue::kWrongNumbers;
    if (fault.effect == tflm::kDependsOnInput) return catalogue::kInputDependent;
    const bool is_doubtful = fault.effect == tflm::kDoubtful && kind.severity == Severity::kError;
    return is_doubtful ? kind.as(Severity::kWarning).saying(catalogue::kThenIsDoubtful) : kind;
  }

  Finding refused_types(const TflmTarget& target) const {
    const bool may_run = target.is_legacy && found_types().has(TensorType::kUInt8);
    return say(may_run ? catalogue::kWrongTypesUnlessOld : catalogue::kWrongTypes, node.op,
               {{"found", found_types_text(fault.types, check)},
                {"accepted", accepted_text(fault.types)},
                {"but", may_run ? catalogue::kOldTflmTookUint8 : ""},
                {"advice", cure()}});
  }

  Finding whole() const {
    using tflm::Rule;
    if (fault.rule == Rule::kConstant)
      return say(
          catalogue::kNotConstant.as(fault.is_error() ? Severity::kError : Severity::kWarning),
          node.op, {{"operand", operand_name(fault.operand)}});
    if (fault.rule == Rule::kHybrid)
      return say(catalogue::kHybrid, node.op, {{"type", type_name(check.type(fault.operand))}});
    if (fault.rule == Rule::kScale) return say(catalogue::kMissingScale, node.op);
    if (fault.rule == Rule::kNeedsPerChannelKernel)
      return say(catalogue::kPerChannelWeights, node.op);
    // One op stands for the three, so that their nodes share a finding.
    return say(catalogue::kResourceVariables, op_name(Op::kVarHandle));
  }
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_FAULT_FINDINGS_HPP_
