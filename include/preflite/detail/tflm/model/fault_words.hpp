// The device's wording of a fault. The host has a longer one, with names and a fix.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_FAULT_WORDS_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_FAULT_WORDS_HPP_

#include <stdint.h>

#include "../../../describe.hpp"
#include "../../../model_fault.hpp"

namespace preflite {
namespace detail {

// What follows the op's name, or "the model". Its blanks are %o for the operand or the tensor, %w
// for the wanted range, and the first letter of one of a ModelFault's numbers.
constexpr const char* pattern_of(ModelRule rule) {
  switch (rule) {
    case ModelRule::kConstant:
      return "computes %o, and the kernel needs a constant: fix the input shape";
    case ModelRule::kInputCount:
      return "has %f inputs, and the kernel takes %w";
    case ModelRule::kOutputCount:
      return "has %f outputs, and the kernel takes %w";
    case ModelRule::kMissing:
      return "omits %o, which the kernel needs";
    case ModelRule::kUnwanted:
      return "has %o, which the kernel does not know";
    case ModelRule::kNotVariable:
      return "keeps its state in %o, which is no variable";
    case ModelRule::kReadOnly:
      return "writes to %o, which is constant";
    case ModelRule::kCustomOptions:
      return "is a builtin, and has custom options";
    case ModelRule::kHybrid:
      return "has float data and integer weights: quantize it fully";
    case ModelRule::kTypes:
      return "has %o in a type that the kernel does not take";
    case ModelRule::kSameType:
      return "has %o in another type than the rest";
    case ModelRule::kCalleeCount:
      return "has %l tensors where subgraph %p has %f";
    case ModelRule::kCalleeTensor:
      return "has %o unlike subgraph %p has it";
    case ModelRule::kCondition:
      return "gets no BOOL from subgraph %p";
    case ModelRule::kNegativeSize:
      return "has a size of %f in %o: fix the input shape";
    case ModelRule::kEmpty:
      return "has an empty %o";
    case ModelRule::kTooLarge:
    case ModelRule::kUnusedHuge:
      return "has %o with a size that TFLM cannot hold";
    case ModelRule::kRank:
      return "has %o of rank %f, and the kernel takes %w";
    case ModelRule::kSize:
      return "has %f along axis %p of %o, and the kernel takes %w";
    case ModelRule::kElements:
      return "has %f elements in %o, and the kernel takes %w";
    case ModelRule::kValue:
      return "has the value %f in %o, and the kernel takes %w";
    case ModelRule::kOption:
    case ModelRule::kCustomOption:
      return "has %f for an option, and the kernel takes %w";
    case ModelRule::kLongOption:
      return "has %f numbers in an option, and the kernel takes %w";
    case ModelRule::kNoOptions:
      return "lacks its options";
    case ModelRule::kDamagedOptions:
      return "has options that are damaged, or too few";
    case ModelRule::kMultiple:
      return "has %f along axis %p of %o, which is no multiple of %l";
    case ModelRule::kShape:
    case ModelRule::kBroadcast:
      return "has %o in a shape that does not go with the rest";
    case ModelRule::kStoredShape:
    case ModelRule::kSurplus:
    case ModelRule::kStaleBytes:
      return "has %o stored with a shape that its op does not make: fix the input shape";
    case ModelRule::kAxes:
      return "has axes in %o that repeat or lie apart";
    case ModelRule::kZeroDivisor:
      return "divides by a zero in %o";
    case ModelRule::kLongSum:
      return "adds up %f terms, and has room for %h";
    case ModelRule::kGrouped:
      return "is grouped, which the library cannot do";
    case ModelRule::kUnevenPadding:
      return "pads by no multiple of its stride, which CMSIS-NN gets wrong";
    case ModelRule::kSplitRow:
      return "slides along one row, whose end Helium's kernel mistakes";
    case ModelRule::kOddLength:
      return "has an odd fft_length";
    case ModelRule::kEarlyScratch:
      return "trips an assertion in CMSIS-NN's kernel: build with NDEBUG";
    case ModelRule::kNoScratch:
      return "needs CMSIS-NN built for speed";
    case ModelRule::kScale:
    case ModelRule::kNoRatio:
      return "has no scale on %o";
    case ModelRule::kUnwantedScale:
      return "has a scale on %o, and the kernel takes none";
    case ModelRule::kBadScale:
      return "has a scale on %o that is not above 0, or not finite";
    case ModelRule::kScaleCount:
      return "has %f scales on %o, and the kernel takes 1 or %h";
    case ModelRule::kScaleAxis:
      return "has the scales of %o along axis %f, and the kernel takes %w";
    case ModelRule::kPerChannel:
      return "has a scale for each channel of %o, and the kernel takes one";
    case ModelRule::kZeroPoint:
      return "has the zero point %f on %o, and the kernel takes %w";
    case ModelRule::kFixedScale:
    case ModelRule::kBiasScale:
      return "has a scale on %o that the kernel does not take";
    case ModelRule::kSameQuantization:
      return "has %o quantized unlike the rest";
    case ModelRule::kRescale:
      return "has scales too far apart for the kernel";
    case ModelRule::kPadValue:
      return "pads with 0, which is not its zero point";
    case ModelRule::kNoKernel:
      return "has no kernel in this firmware";
    case ModelRule::kSchemaVersion:
      return "has the schema version %f, and TFLM takes 3";
    case ModelRule::kCompressed:
      return "is compressed, which needs USE_TFLM_COMPRESSION";
    case ModelRule::kNotDecompressed:
      return "has a compressed input that the kernel does not decompress";
    case ModelRule::kOperatorOrder:
      return "reads %o before node %f writes it";
    case ModelRule::kUnwrittenInput:
    case ModelRule::kUnwrittenOutput:
      return "has %o, which nothing writes";
    case ModelRule::kConstantInput:
      return "has the constant %o for an input";
    case ModelRule::kIntermediate:
      return "has an intermediate tensor that TFLM cannot take";
    case ModelRule::kAbsentList:
      return "leaves out a list that TFLM needs";
    case ModelRule::kUnallocatable:
      return "has %o in a type that TFLM cannot allocate";
    case ModelRule::kConstantVariable:
      return "has the variable %o with data, which TFLM does not load";
    case ModelRule::kExternalData:
      return "has data outside the FlatBuffer, where TFLM does not look";
    case ModelRule::kSparse:
      return "has the sparse %o: convert without sparsity";
    case ModelRule::kShortBuffer:
      return "has too little data for %o";
    case ModelRule::kUnplannedCall:
      return "has its code in the older field only, so its subgraphs are not planned";
    case ModelRule::kRecursion:
      return "has a subgraph that calls itself";
    case ModelRule::kUncalledScratch:
      return "requests scratch in a subgraph that nothing calls";
    case ModelRule::kOfflinePlan:
      return "has an offline plan for another number of tensors";
    case ModelRule::kNamelessVariable:
      return "or an earlier one lacks its shared_name or container";
    case ModelRule::kUnassignedVariable:
      return "uses a variable that nothing assigns";
    case ModelRule::kResizedVariable:
      return "has %o unlike its variable's first value";
    case ModelRule::kOtherNpu:
      return "was compiled for another NPU";
    case ModelRule::kTooManyNotes:
      return "computes too many shapes at once to check: raise PREFLITE_TENSOR_NOTES";
    case ModelRule::kPastLimits:
      return "is past what can be checked here: run preflite check";
    default:
      return "draws a warning from preflite check";
  }
}

constexpr void word_number(TextWriter& out, int32_t number) {
  const auto bits = static_cast<uint32_t>(number);
  out.text(number < 0 ? "-" : "").number(number < 0 ? 0 - bits : bits);
}

constexpr void word_blank(TextWriter& out, char blank, const ModelFault& fault) {
  if (blank == 'o') {
    const bool is_operand = fault.operand != kNoOperand;
    out.text(!is_operand ? "tensor " : fault.is_output ? "output " : "input ");
    out.number(is_operand ? fault.operand : static_cast<uint32_t>(fault.tensor));
    return;
  }
  word_number(out, blank == 'f'   ? fault.found
                   : blank == 'h' ? fault.high
                   : blank == 'p' ? fault.place
                                  : fault.low);
  if (blank != 'w' || fault.high == fault.low) return;
  out.text(fault.high == INT32_MAX ? " or more" : " to ");
  if (fault.high != INT32_MAX) word_number(out, fault.high);
}

constexpr void word_out(TextWriter& out, const ModelFault& fault) {
  if (fault.node != kNoNode) word_out(out, fault.op);
  out.text(fault.node != kNoNode ? " " : "the model ");
  // A few faults have numbers that an int32 cannot hold, and then give none.
  const bool lacks_numbers =
      (fault.rule == ModelRule::kValue || fault.rule == ModelRule::kCustomOption) &&
      fault.found >= fault.low && fault.found <= fault.high;
  const char* pattern =
      lacks_numbers ? "has a number that the kernel does not take" : pattern_of(fault.rule);
  for (; *pattern != '\0'; ++pattern) {
    if (*pattern == '%') {
      word_blank(out, *++pattern, fault);
    } else {
      out.put(*pattern);
    }
  }
  if (fault.node == kNoNode && fault.tensor == kNoTensor && fault.subgraph == 0) return;
  out.text(" (subgraph ").number(fault.subgraph);
  if (fault.node != kNoNode) out.text(", node ").number(fault.node);
  out.text(")");
}

constexpr void word_out(TextWriter& out, const ModelResult& result) {
  if (result.ok()) return word_out(out, result.error());
  word_out(out, result.first_fault());
  if (result.fault_count() > 1) out.text(", and ").number(result.fault_count() - 1).text(" more");
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_FAULT_WORDS_HPP_
