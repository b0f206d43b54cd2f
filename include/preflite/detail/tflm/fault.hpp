// The record of a rule that a node breaks. The host words it.
#ifndef PREFLITE_DETAIL_TFLM_FAULT_HPP_
#define PREFLITE_DETAIL_TFLM_FAULT_HPP_

#include <stdint.h>

#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Each comment speaks of a Fault's fields. The groups are the topics below, in their order.
enum class Rule : uint8_t {
  kConstant,  // The operand is computed, and the kernel reads it while the arena is planned.

  kInputCount,     // It has `found` inputs, and the kernel takes from `low` to `high`.
  kOutputCount,    // The same for outputs.
  kMissing,        // The operand is omitted.
  kUnwanted,       // The operand is there, and the kernel lacks the feature that it belongs to.
  kNotVariable,    // The operand is the kernel's state, and is no variable.
  kReadOnly,       // The operand is written to, and has constant data.
  kCustomOptions,  // A builtin op has custom options.
  kHybrid,         // Float data meets the operand, which holds integer weights.
  kTypes,          // The operand's type is in none of the combinations of a TypeRule.
  kSameType,       // The operand's type is not that of `other`.
  kCalleeCount,    // Subgraph `place` has `found` tensors for the `low` on the operand's side.
  kCalleeTensor,   // The operand differs from its counterpart in subgraph `place`.
  kCondition,      // Subgraph `place` decides a loop, and gives no bool.

  kNegativeSize,   // The operand stores a negative size.
  kEmpty,          // The operand is an output without elements.
  kTooLarge,       // The operand has `found` bytes, and TFLM counts them in an int.
  kRank,           // The operand's rank is `found`, and the kernel takes from `low` to `high`.
  kSize,           // The same for its size along the axis `place`.
  kElements,       // The same for its number of elements.
  kValue,          // The same for its element number `place`.
  kOption,         // The same for the option in the schema's row `place`.
  kLongOption,     // The same for the length of that option, a list.
  kCustomOption,   // The same for the custom option `name`.
  kNoOptions,      // The node lacks the options that its kernel reads.
  kMultiple,       // The operand's size along `place` is `found`, which `low` must divide.
  kShape,          // The operand must have the wanted shape, to go with the others.
  kBroadcast,      // The operand's shape does not broadcast with that of `other`.
  kStoredShape,    // The op makes the wanted shape, and the operand stores another.
  kSurplus,        // The operand stores more than its op makes, and the kernel heeds them.
  kStaleBytes,     // The kernel counts the operand's bytes by a stored shape that is replaced.
  kUnknownShape,   // The operand's shape follows from values that only a run can tell.
  kUnknownValue,   // The operand's values, which only a run can tell, must be `low` to `high`.
  kAxes,           // The operand lists axes that repeat, or that lie apart.
  kZeroDivisor,    // The operand holds a zero, or may.
  kNegativeRoot,   // The operand may hold a negative number.
  kLongSum,        // The kernel adds up `found` terms, and has room for `high`.
  kGrouped,        // The convolution is grouped.
  kUnevenPadding,  // A transposed convolution's padding is no multiple of its stride.
  kSplitRow,       // Helium's kernel for a convolution over one row mistakes that row's end.
  kOddLength,      // A Fourier transform's length is odd.
  kEarlyScratch,   // The kernel asserts that four scratch buffers were requested before its own.
  kNoScratch,      // The kernel writes to a scratch buffer that it never requests.
  kShortScratch,   // The kernel writes past the scratch buffer that it requests.
  kUnjudged,       // The node is past what preflite follows.

  kScale,             // The operand has no scale.
  kLoneScale,         // It has one without a zero point, so TFLM reads neither.
  kNoRatio,           // It has none, and the kernel turns the ratio 0/0 into an integer.
  kUnwantedScale,     // It has one, and the kernel takes plain integers only.
  kBadScale,          // Its scale is `found`: not above 0, or not finite.
  kScaleCount,        // It has `found` scales, and the kernel takes one or `high`.
  kScaleAxis,         // Its scales run along axis `found`, and the kernel takes them along `low`.
  kPerChannel,        // It has a scale for each channel, and the kernel takes one for all.
  kZeroPoint,         // Its zero point is `found`, and the kernel takes from `low` to `high`.
  kFixedScale,        // Its scale is `found`, and the kernel takes `low`.
  kSameQuantization,  // Its scale or zero point is not that of `other`.
  kBiasScale,         // Its scale is `found`, and the kernel takes it for `low`.
  kRescale,           // The scales make a factor `found`, which must lie between `low` and `high`.
  kPadValue,          // The kernel pads with a byte that is not the operand's zero point.

  kNeedsResourceVariables,
  kNeedsEthosU,
  kNeedsPerChannelKernel,
  kLosesState,  // The kernel starts each run from zeros, where the reference goes on.
  kSlowKernel,  // The library leaves this heavy layer to a reference kernel.
};

// A node gets one fault at most on each topic.
enum Topic : uint8_t { kOfConstants, kOfOperands, kOfShapes, kOfScales, kOfFirmware, kTopics };

constexpr Topic topic_of(Rule rule) {
  return rule < Rule::kInputCount               ? kOfConstants
         : rule < Rule::kNegativeSize           ? kOfOperands
         : rule < Rule::kScale                  ? kOfShapes
         : rule < Rule::kNeedsResourceVariables ? kOfScales
                                                : kOfFirmware;
}

struct Fault {
  constexpr bool is_error() const { return effect == kFails || effect == kWrongNumbers; }

  Rule rule = Rule::kTypes;
  Effect effect = kFails;
  Operand operand{};
  double found = 0;
  double low = 0;
  double high = 0;
  int64_t place = 0;
  Operand other{};
  const char* name = nullptr;
  uint32_t subgraph = 0;
  uint32_t node = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_FAULT_HPP_
