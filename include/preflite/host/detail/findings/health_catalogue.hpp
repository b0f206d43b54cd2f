// The wording of what is wrong with a model's numbers.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_HEALTH_CATALOGUE_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_HEALTH_CATALOGUE_HPP_

#include "catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace catalogue {

inline constexpr Wording kNonFinite{
    "non-finite", kError, "\"{tensor}\" of {op} holds {values}, which spread to the results",
    "training diverged, or a variance is not positive: convert a checkpoint from before that"};
inline constexpr Wording kNanAsFiller =
    kNonFinite.as(kWarning)
        .saying("\"{tensor}\" of {op} holds {values}, which some inputs may bring to the results")
        .fixed_by("make sure that it is meant as a filler");
inline constexpr Wording kSaturatedBias{"saturated-bias", kWarning,
                                        "{op}'s bias is cut off at the limit of INT32 in "
                                        "{channels}, so sums there are wrong and may overflow",
                                        "the scale of its input or its weights is nearly zero: "
                                        "calibrate on real inputs, and prune dead channels"};
inline constexpr Wording kDeadLayer{
    "dead-layer", kWarning,
    "{op}'s weights are all zero, so its output does not depend on its input",
    "check that the trained weights were loaded before converting, and that training reaches this "
    "layer"};
inline constexpr Wording kNeverVaried{
    "dead-layer", kWarning,
    "{op} gave the same output for every input in calibration, as a RELU does that never fires",
    "calibrate on inputs that are scaled as in training; if it stays dead, train again with a "
    "lower learning rate"};
inline constexpr Wording kDeadChannels{
    "dead-channels", kNote, "{op} has no weights to speak of in {dead} of its {count} channels"};
inline constexpr Wording kMostChannelsDead = kDeadChannels.as(kWarning).fixed_by(
    "unless it was pruned so, lower the weight decay or the learning rate, or quantize per "
    "channel");
inline constexpr Wording kCollapsedScale{
    "collapsed-scale", kWarning,
    "{subject} has the scale {scale}, so all its values lie within {span} of each other",
    "calibrate on real inputs, and mend any dead layer before it"};
inline constexpr Wording kFloatIsland{
    "float-island", kWarning, "{op} computes in floats, in a model of integers",
    "set converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8], and replace "
    "the op if the converter then refuses it"};
inline constexpr Wording kWeightsUnread{"unchecked", kWarning, "the values were not read: {cause}"};
inline constexpr Phrase kIsCompressed = "\"{tensor}\" is compressed";
inline constexpr Phrase kTooManyValues = "its tensors share or expand to too many values";

// What LiteRT refuses in scales.

inline constexpr Wording kXnnpackFactor{
    "unsupported-quantization", kError,
    "{op}'s scales make a factor of {factor}, and LiteRT's default delegate, XNNPACK, takes one "
    "below 256, so the interpreter cannot prepare the model",
    "its output hardly varied in calibration: calibrate on real inputs, and look for a dead layer "
    "with `preflite weights`; or turn XNNPACK off"};
inline constexpr Wording kXnnpackScale{"unsupported-quantization", kError,
                                       "\"{tensor}\" of {op} has the scale {scale}, so LiteRT's "
                                       "default interpreter cannot prepare the model",
                                       kBadScale.fix};
inline constexpr Wording kLitertBiasScale{
    "unsupported-quantization", kWarning,
    "{op}'s bias has the scale {scale}, and its input and weights make {product}; LiteRT's own "
    "kernel refuses that, and a delegate may ignore the scale",
    "convert again, without editing the scales"};

}  // namespace catalogue

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_HEALTH_CATALOGUE_HPP_
