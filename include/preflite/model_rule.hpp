/// @file
/// The rules that a model must keep for TFLM to run it.
#ifndef PREFLITE_MODEL_RULE_HPP_
#define PREFLITE_MODEL_RULE_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

namespace preflite {

/// A rule of TFLM's. Each comment tells how it is broken, in the terms of a ModelFault's fields. A
/// few make only warnings, which `preflite check` gives and check_model() leaves out.
///
/// The groups are about constants, operands, shapes, scales, the firmware, and the whole model.
/// Each leaves room to grow.
enum class ModelRule : uint8_t {
  kConstant,  ///< The operand is computed, and the kernel reads it while the arena is planned.

  kInputCount = 8,  ///< It has `found` inputs, and the kernel takes from `low` to `high`.
  kOutputCount,     ///< The same for outputs.
  kMissing,         ///< The operand is omitted.
  kUnwanted,        ///< The operand is there, and the kernel lacks the feature that it belongs to.
  kNotVariable,     ///< The operand is the kernel's state, and is no variable.
  kReadOnly,        ///< The operand is written to, and has constant data.
  kCustomOptions,   ///< A builtin op has custom options.
  kHybrid,          ///< Float data meets the operand, which holds integer weights.
  kTypes,           ///< The kernel does not take the operand's type, or not with the others'.
  kSameType,        ///< The operand's type is not that of another.
  kCalleeCount,     ///< Subgraph `place` has `found` tensors for the `low` on the operand's side.
  kCalleeTensor,    ///< The operand differs from its counterpart in subgraph `place`.
  kCondition,       ///< Subgraph `place` decides a loop, and gives no bool.

  kNegativeSize = 40,  ///< The operand stores a negative size.
  kEmpty,              ///< The operand is an output without elements.
  kTooLarge,           ///< The operand has more bytes than the int that TFLM counts them in.
  kRank,            ///< The operand's rank is `found`, and the kernel takes from `low` to `high`.
  kSize,            ///< The same for its size along the axis `place`.
  kElements,        ///< The same for its number of elements.
  kValue,           ///< The same for its element number `place`.
  kOption,          ///< The same for an option, which option_name() gives.
  kLongOption,      ///< The same for the length of that option, a list.
  kCustomOption,    ///< The same for a custom option.
  kNoOptions,       ///< The node lacks the options that its kernel reads.
  kDamagedOptions,  ///< Its custom options are no FlexBuffer, or lack one that the kernel needs.
  kMultiple,        ///< The operand's size along `place` is `found`, which `low` must divide.
  kShape,           ///< The operand's shape does not go with the others'.
  kBroadcast,       ///< The operand's shape does not broadcast with another's.
  kStoredShape,     ///< The op makes one shape, and the operand stores another.
  kSurplus,         ///< The operand stores more than its op makes, and the kernel heeds them.
  kStaleBytes,      ///< The kernel counts the operand's bytes by a stored shape that is replaced.
  kUnknownShape,    ///< The operand's shape follows from values that only a run can tell.
  kUnknownValue,    ///< The operand's values, which only a run can tell, must be `low` to `high`.
  kAxes,            ///< The operand lists axes that repeat, or that lie apart.
  kZeroDivisor,     ///< The operand holds a zero, or may.
  kNegativeRoot,    ///< The operand may hold a negative number.
  kLongSum,         ///< The kernel adds up `found` terms, and has room for `high`.
  kGrouped,         ///< The convolution is grouped.
  kUnevenPadding,   ///< A transposed convolution's padding is no multiple of its stride.
  kSplitRow,        ///< Helium's kernel for a convolution over one row mistakes that row's end.
  kOddLength,       ///< A Fourier transform's length is odd.
  kEarlyScratch,    ///< The kernel asserts that four scratch buffers were requested before its own.
  kNoScratch,       ///< The kernel writes to a scratch buffer that it never requests.
  kShortScratch,    ///< The kernel writes past the scratch buffer that it requests.
  kUnjudged,        ///< The node is past what preflite follows.

  kScale = 104,       ///< The operand has no scale.
  kLoneScale,         ///< It has one without a zero point, so TFLM reads neither.
  kNoRatio,           ///< It has none, and the kernel turns the ratio 0/0 into an integer.
  kUnwantedScale,     ///< It has one, and the kernel takes plain integers only.
  kBadScale,          ///< Its scale is not above 0, or not finite.
  kScaleCount,        ///< It has `found` scales, and the kernel takes one or `high`.
  kScaleAxis,         ///< Its scales run along axis `found`, and the kernel takes them along `low`.
  kPerChannel,        ///< It has a scale for each channel, and the kernel takes one for all.
  kZeroPoint,         ///< Its zero point is `found`, and the kernel takes from `low` to `high`.
  kFixedScale,        ///< Its scale is not the one that the kernel takes.
  kSameQuantization,  ///< Its scale or zero point is not that of another.
  kBiasScale,         ///< Its scale is not the data's times the weights'.
  kRescale,           ///< The scales make a factor that the kernel cannot work with.
  kPadValue,          ///< The kernel pads with a byte that is not the operand's zero point.

  kNeedsResourceVariables = 136,  ///< The interpreter needs MicroResourceVariables.
  kNeedsEthosU,                   ///< The firmware needs an Ethos-U, and its driver.
  kNeedsPerChannelKernel,         ///< Older releases of the kernel take the first scale for all.
  kLosesState,  ///< The kernel starts each run from zeros, where the reference goes on.
  kSlowKernel,  ///< The library leaves this heavy layer to a reference kernel.

  kNoKernel = 152,   ///< The op is not in the firmware's set, or TFLM has no kernel for it.
  kSchemaVersion,    ///< The model's version is `found`, and TFLM takes 3 only.
  kCompressed,       ///< The model is compressed, and TFLM is built without `USE_TFLM_COMPRESSION`.
  kNotDecompressed,  ///< The kernel takes a compressed input's indices for its values.
  kOperatorOrder,    ///< The node reads the tensor before node `found` writes it.
  kUnwrittenInput,   ///< The node reads the tensor, and nothing writes it.
  kUnreadInput,      ///< Either of those, but the kernel never reads its values.
  kUnwrittenOutput,  ///< The tensor is a subgraph's output, and nothing writes it.
  kConstantInput,    ///< The tensor is a subgraph's input, and has constant data.
  kIntermediate,     ///< The node has an intermediate tensor with elements, or an omitted one.
  kAbsentList,       ///< The file leaves out a list that TFLM reads without looking.
  kUnallocatable,    ///< TFLM cannot allocate the tensor's type.
  kUnusedHuge,       ///< No node uses the tensor, and its size is negative or too large.
  kConstantVariable,  ///< The tensor is a variable with data, which TFLM never loads.
  kExternalData,      ///< The tensor's data, or the node's options, lie outside the FlatBuffer.
  kSparse,            ///< The tensor is stored as sparse, and the kernel reads it as dense.
  kShortBuffer,       ///< The tensor's data is shorter than its shape.
  kUnplannedCall,  ///< The op's code is only in the older field, so its subgraphs are not planned.
  kRecursion,      ///< A subgraph calls itself.
  kUncalledScratch,     ///< The kernel requests scratch in a subgraph that nothing calls.
  kOfflinePlan,         ///< The offline plan lacks an offset for each tensor.
  kNamelessVariable,    ///< TFLM compares the handle with an earlier one, and a name is absent.
  kUnassignedVariable,  ///< No node assigns the resource variable.
  kResizedVariable,     ///< The tensor differs in size or type from the variable's first value.
  kOtherNpu,            ///< Vela compiled the node for another NPU than the target's.
  kTooManyNotes,  ///< More shapes are computed at once than `PREFLITE_TENSOR_NOTES` can follow.
  kPastLimits,    ///< The model is past another limit, so it was not checked in full.
};

/// Stands for no node, in a fault of a tensor or of the whole model.
constexpr uint32_t kNoNode = UINT32_MAX;

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_MODEL_RULE_HPP_
