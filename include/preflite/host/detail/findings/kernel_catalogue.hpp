// The wording of the rules of TFLM's kernels, and of their cures. A fault's message is its rule's
// phrase and then its effect's.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_KERNEL_CATALOGUE_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_KERNEL_CATALOGUE_HPP_

#include "catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace catalogue {

// Effects. Each takes its code from the rule, unless it has one of its own.

inline constexpr Phrase kThenFails = "{fault}; TFLM refuses the model or aborts";
inline constexpr Phrase kThenIsWrong =
    "{fault}; TFLM runs it, and gives wrong numbers without a word";
inline constexpr Phrase kThenMayFail = "{fault}; on some inputs TFLM fails, or gives wrong numbers";
inline constexpr Phrase kThenIsDoubtful =
    "{fault}; TFLM runs it, but may not compute what was meant";

inline constexpr Wording kWrongNumbers{"wrong-numbers", kError, kThenIsWrong, "{cure}"};
inline constexpr Wording kInputDependent{"input-dependent", kWarning, kThenMayFail, "{cure}"};
inline constexpr Wording kBadOperands{"bad-operands", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadType{"unsupported-type", kError,
                                  "{fault}; TFLM refuses the model, or misreads the tensor",
                                  "{cure}"};
inline constexpr Wording kBadShape{"unsupported-shape", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadStoredShape{"stored-shape", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadOption{"unsupported-option", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadValue{"bad-value", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadQuantization{"unsupported-quantization", kError, kThenFails, "{cure}"};
inline constexpr Wording kBadSize{"too-large", kError, kThenFails, "{cure}"};
inline constexpr Wording kOverrun{
    "scratch-overrun", kWarning,
    "{fault}; that corrupts a tensor or does no harm, by what lies behind it in the arena",
    "{cure}"};
inline constexpr Wording kUnjudged{"unchecked", kWarning, "{fault}", "{compare_on_device}"};

// Cures that several rules share.

inline constexpr Phrase kCureOfDamage =
    "TensorFlow's converter writes no such node: convert the model again, or mend the tool that "
    "edited it";
inline constexpr Phrase kCureByFloat =
    "keep this op in float32, with tf.lite.experimental.QuantizationDebugger and "
    "QuantizationDebugOptions(denylisted_ops=[\"{op}\"])";
// The debugger writes int8, whatever the converter is set to.
inline constexpr Phrase kCureOf16x8ByFloat = "quantize to int8, and {cure}";
inline constexpr Phrase kCureByCalibration =
    "calibrate on real inputs, and look for a layer whose output is always the same; or keep this "
    "op in float32";
inline constexpr Phrase kCureByLowerRank = "reshape to fewer dimensions around this op";
inline constexpr Phrase kCureByRange =
    "keep the values in that range, such as with tf.clip_by_value";
inline constexpr Phrase kCureByReference =
    "build TFLM with the reference kernel's source file for this op";

// A rule that has no wording of its own for the whole finding.
struct RuleWording {
  const Wording& kind;
  Phrase fault;
  Phrase cure = kCureOfDamage;
};

inline constexpr RuleWording kInputCount{
    kBadOperands, "{op} has {found} inputs, and TFLM's kernel takes {wanted}"};
inline constexpr RuleWording kOutputCount{
    kBadOperands, "{op} has {found} outputs, and TFLM's kernel takes {wanted}"};
inline constexpr RuleWording kMissingOperand{kBadOperands,
                                             "{op} omits {operand}, which the kernel needs"};
inline constexpr RuleWording kUnwantedOperand{
    kBadOperands,
    "{op} has {operand}, and TFLM's kernel knows no peepholes, projection or layer normalization",
    "use a plain keras.layers.LSTM, or set unroll=True"};
inline constexpr RuleWording kNotVariable{
    kBadOperands, "{op} keeps its state in {operand}, which is no variable"};
inline constexpr RuleWording kReadOnly{kBadOperands,
                                       "{op} writes to {operand}, which is constant data"};
inline constexpr RuleWording kCustomOnBuiltin{kBadOption,
                                              "{op} is a builtin op, and has custom options"};
inline constexpr RuleWording kMisreadTypes{kBadType,
                                           "TFLM's {op} misreads {types}; it takes {accepted}"};
inline constexpr RuleWording kOtherType{
    kBadType, "{op} has {operand} in {type}, and {other} in {other_type}"};
inline constexpr RuleWording kCalleeCount{
    kBadOperands, "{op} has {wanted} tensors where subgraph {place} has {found}"};
inline constexpr RuleWording kCalleeTensor{
    kBadStoredShape,
    "{op} has {operand} as {type} {shape}, and subgraph {place} has it as {counterpart}"};
inline constexpr RuleWording kNoCondition{
    kBadType, "{op} takes its condition from subgraph {place}, which gives no BOOL"};

inline constexpr RuleWording kNegativeSize{
    kBadStoredShape, "{op} has {operand} with the stored shape {shape}, and TFLM never resizes",
    "{fix_input_shape}"};
inline constexpr RuleWording kEmptyOutput{
    kBadShape, "{op} has {operand} as {shape}, which is empty",
    "look for a window or a slice that is larger than its input"};
inline constexpr RuleWording kHugeTensor{
    kBadSize, "{op} has {operand} as {type} {shape}, which no 32-bit target can hold",
    "make the model smaller; if it is small, it is damaged: convert it again"};
inline constexpr RuleWording kWrongRank{
    kBadShape, "{op} has {operand} of rank {found}, and the kernel takes {wanted}"};
inline constexpr RuleWording kWrongSize{
    kBadShape, "{op} has {operand} as {shape}, and the kernel needs {wanted} along axis {place}"};
inline constexpr RuleWording kWrongElements{
    kBadShape, "{op} has {found} elements in {operand}, and the kernel needs {wanted}"};
inline constexpr RuleWording kWrongValue{
    kBadValue, "{op} has the value {found} in {operand}, and the kernel takes {wanted}"};
inline constexpr RuleWording kWrongOption{
    kBadOption, "{op} has {option} = {found}, and the kernel takes {wanted}"};
inline constexpr RuleWording kLongOption{
    kBadOption, "{op} has {found} numbers in {option}, and TFLM has room for {high}",
    kCureByLowerRank};
inline constexpr RuleWording kNoOptions{kBadOption, "{op} lacks its options"};
inline constexpr RuleWording kDamagedOptions{
    kBadOption, "{op} has options that are damaged, or too few for its kernel"};
inline constexpr RuleWording kNoMultiple{
    kBadShape,
    "{op} has {operand} as {shape}, and the kernel needs a multiple of {low} along axis {place}"};
inline constexpr RuleWording kUnfitShape{
    kBadShape, "{op} has {operand} as {shape}, and its other operands call for {wanted_shape}"};
inline constexpr RuleWording kNoBroadcast{
    kBadShape, "{op} has {operand} as {shape}, which does not broadcast with {other_shape}"};
inline constexpr RuleWording kStaleShape{
    kBadStoredShape, "{op} makes {wanted_shape}, and the file stores {stored} for {operand}",
    "convert the model again, with every size fixed; TFLM never works a shape out"};
inline constexpr RuleWording kSurplus{
    kBadStoredShape, "{op} takes {operand} as {stored}, of which only {shape} holds results"};
inline constexpr RuleWording kStaleBytes{
    kBadStoredShape, "{op} counts the bytes of {operand} by the stored {stored}, and gets {shape}",
    kStaleShape.cure};
inline constexpr RuleWording kUnknownShape{kBadStoredShape,
                                           "the shape of {op}'s {operand} follows from the model's "
                                           "input, and TFLM keeps to the stored {stored}",
                                           "give the op constant sizes"};
inline constexpr RuleWording kUnknownValue{
    kBadValue, "{op} computes {operand}, whose values must be {wanted}", kCureByRange};
inline constexpr RuleWording kBadAxes{
    kBadValue, "{op} has axes in {operand} that repeat or lie apart", "use one op for each axis"};
inline constexpr RuleWording kZeroDivisor{kBadValue,
                                          "{op} divides by {operand}, which must hold no zero",
                                          "keep the divisor away from 0, such as with tf.maximum"};
inline constexpr RuleWording kNegativeRoot{
    kBadValue, "{op} is quantized, and {operand} can hold a negative number", kCureByFloat};
inline constexpr RuleWording kLongSum{
    kBadShape, "{op} adds up {found} quantized terms, and has room for {high} at their largest",
    kCureByFloat};
inline constexpr RuleWording kGrouped{
    kBadShape, "{op} is a grouped convolution",
    "split it into one convolution for each group, and concatenate them"};
inline constexpr RuleWording kUnevenPadding{
    kBadOption, "{op} pads by rows that are no multiple of its stride",
    "use padding=\"valid\" and crop the result, or a kernel_size no more than 1 above the stride"};
inline constexpr RuleWording kSplitRow{
    kBadOption,
    "{op} slides along one row, whose end the kernel for Helium (Cortex-M52, M55, M85) mistakes",
    "pad or crop the layer's input so that its last window ends with it, and use "
    "padding=\"valid\""};
inline constexpr RuleWording kOddLength{kBadOption, "{op} has an odd fft_length"};
inline constexpr RuleWording kEarlyScratch{
    kBadShape,
    "{op} has one scale for its weights and an output above rank 2, and an assertion then wants 4 "
    "earlier scratch buffers",
    "build TFLM with -DNDEBUG, or reshape the layer's input to rank 2"};
inline constexpr RuleWording kNoScratch{
    kBadType,
    "{op} has INT8 state, for which a build for size writes to a scratch buffer that it never "
    "requests",
    "build TFLM with OPTIMIZE_KERNELS_FOR=KERNELS_OPTIMIZED_FOR_SPEED"};
inline constexpr RuleWording kShortScratch{kOverrun,
                                           "{op} has {operand} as {shape}, and the kernel sizes "
                                           "its scratch by axis 1 but fills it along the last",
                                           "build TFLM with the reference kernel's source file for "
                                           "this op, or reshape to rank 2 around it"};
inline constexpr RuleWording kPastLimits{
    kUnjudged, "{op}'s {operand} was not checked: its rank is above 8, or its values are too many"};

inline constexpr RuleWording kLoneScale{
    kBadQuantization, "{op} has a scale without a zero point on {operand}, so TFLM reads neither"};
inline constexpr RuleWording kNoRatio{
    kBadQuantization, "{op} has no scale on {operand}, which trips an assertion on RISC-V",
    "give its input and output one scale, or reduce in float"};
inline constexpr RuleWording kUnwantedScale{
    kBadQuantization, "{op} has a scale on {operand}, and takes INT32 as plain integers only"};
inline constexpr RuleWording kUnsoundScale{
    kBadQuantization, "{op} has the scale {found} on {operand}", kCureByCalibration};
inline constexpr RuleWording kScaleCount{
    kBadQuantization, "{op} has {found} scales on {operand}, and the kernel takes {scale_counts}"};
inline constexpr RuleWording kScaleAxis{
    kBadQuantization,
    "{op} has the scales of {operand} along axis {found}, and the kernel takes them along {low}"};
inline constexpr RuleWording kPerChannel{kBadQuantization,
                                         "{op} has a scale for each channel of {operand}, and its "
                                         "kernel for {data_type} takes one for all"};
inline constexpr RuleWording kUnfitZeroPoint{
    kBadQuantization,
    "{op} has the zero point {found} on {operand}, and the kernel takes {wanted}"};
inline constexpr RuleWording kUnfitScale{
    kBadQuantization, "{op} has the scale {found} on {operand}, and the kernel takes {low}",
    kCureByFloat};
inline constexpr RuleWording kOtherQuantization{kBadQuantization,
                                                "{op} does not rescale, and has {quantization} on "
                                                "{operand} but {other_quantization} on {other}",
                                                kCureByFloat};
inline constexpr RuleWording kWrongBiasScale{
    kBadQuantization, "{op} has the scale {found} on its bias, and the kernel takes it for {low}"};
inline constexpr RuleWording kWrongFactor{
    kBadQuantization, "{op}'s scales make a factor of {found}, and the kernel takes one {bound}",
    kCureByCalibration};
inline constexpr RuleWording kUnsetPadValue{
    kBadQuantization,
    "{op} pads with a byte that it never sets, in place of the zero point {zero_point}",
    "{fix_input_shape}, so that a dilated convolution stays one op; or pad with ZeroPadding2D "
    "first"};

// Cures for one op's fault.

inline constexpr Phrase kCureOfManyInputs =
    "concatenate at most 10 tensors at a time, and then the results";
inline constexpr Phrase kCureOfNoBias = "give the layer a bias: use_bias=True";
inline constexpr Phrase kCureOfDensePerChannel =
    "set converter._experimental_disable_per_channel_quantization_for_dense_layers = True, or "
    "quantize to int8";
inline constexpr Phrase kCureOfInt32Bias =
    "leave converter._experimental_full_integer_quantization_bias_type at int64";
inline constexpr Phrase kCureOfComputedWeights =
    "give both matrices a batch axis, since a product of rank 3 becomes a BATCH_MATMUL";
inline constexpr Phrase kCureOfLongSoftmax =
    "end the model before the softmax, and apply that in firmware; or keep this op in float32";
inline constexpr Phrase kCureOfLstm = "set unroll=True on the recurrent layer";
inline constexpr Phrase kCureOfFusedActivation =
    "quantize to int8, or use an activation that is not fused, such as LeakyReLU";
inline constexpr Phrase kCureOfIndices = "check in firmware that each index is in that range";
inline constexpr Phrase kCureOfArgMax =
    "use tf.argmax(x, axis, output_type=tf.int32), or take the index in firmware";
inline constexpr Phrase kCureOfSelect =
    "if it comes of keras.layers.Embedding, use tf.gather(table, indices) with int32 indices, or "
    "Keras 2 (tf_keras); else write it as x * mask + y * (1 - mask)";
inline constexpr Phrase kCureOfTile =
    "if it comes of UpSampling2D, use tf.image.resize(x, size, method=\"nearest\"), or Keras 2 "
    "(tf_keras); else use tf.concat";

// Libraries and NPUs.

inline constexpr Wording kOtherLibrary{"other-library", kWarning,
                                       "{fault}; it runs on the reference kernels, but {outcomes}",
                                       "{cure}; or name your library with --target"};
inline constexpr Phrase kFailsOn = "fails on {library}";
inline constexpr Phrase kIsWrongOn = "gives wrong numbers on {library}";
inline constexpr Phrase kMayFailOn = "may fail on {library}";
inline constexpr Phrase kWithLibrary = "with {library}, {fault}";
inline constexpr Wording kLosesState{
    "other-library", kWarning,
    "with {library}, {op} starts each Invoke from a state of zeros; the reference kernel and "
    "LiteRT go on from the last",
    "if each Invoke is a whole sequence, that is right, and the others need a Reset() before each; "
    "if not, pass the state in and out"};
inline constexpr Wording kSlowKernels{
    "slow-kernel", kNote, "{library} leaves these heavy layers to slow reference kernels: {layers}",
    "it speeds up {fast}"};
inline constexpr Phrase kFastOnCmsisNn = "int8 and 16x8 layers, but for a 16x8 TRANSPOSE_CONV";
inline constexpr Phrase kFastOnEspNn =
    "int8 FULLY_CONNECTED, and int8 CONV_2D and DEPTHWISE_CONV_2D without dilation";
inline constexpr Wording kOtherNpu{
    "npu-mismatch", kError,
    "the model was compiled for {compiled}, and the driver of {npu} refuses it",
    "compile the original model again: vela --accelerator-config {npu}"};
inline constexpr Wording kUnknownNpu{
    "unchecked", kWarning, "the model does not say which NPU it was compiled for",
    "compile the original model again: vela --accelerator-config {npu}"};
inline constexpr Wording kUnusedNpu{"ethos-u", kWarning,
                                    "the model was not compiled by Vela, so {npu} runs none of it",
                                    "vela --accelerator-config {npu}"};

// Causes. Each of their symptoms takes their fix.

inline constexpr Wording kHarmfulDynamicShape{
    "dynamic-shape", kError,
    "\"{tensor}\" has the dynamic shape {shape}, so the model works out shapes as it runs, which "
    "TFLM cannot",
    "give keras.Input batch_size=1[[ and {other_sizes}]], and convert again[[; {loops}]]"};
inline constexpr Phrase kFixOtherSizes = "a number for every other size";
inline constexpr Phrase kAlsoUnroll = "also set unroll=True on each recurrent layer";
inline constexpr Wording kDynamicLoop{
    "dynamic-loop", kError,
    "a loop has tensors whose sizes change from round to round, and TFLM never resizes",
    "set unroll=True on each recurrent layer, and convert again; write any other loop in Python, "
    "or with tensors of one size"};

}  // namespace catalogue
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_KERNEL_CATALOGUE_HPP_
