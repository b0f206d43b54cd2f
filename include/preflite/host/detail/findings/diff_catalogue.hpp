// The wording of the differences between two models.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_DIFF_CATALOGUE_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_DIFF_CATALOGUE_HPP_

#include "catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace catalogue {

inline constexpr Wording kModelAdded{"model-added", kNote, "{model} is missing from {folder}"};
inline constexpr Wording kModelRemoved{"model-removed", kError, kModelAdded.message};

// The interface.

inline constexpr Wording kIoChanged{"io-changed", kError, "{subject} went from {old} to {new}",
                                    "change the code that fills or reads it"};
inline constexpr Wording kIoAltered = kIoChanged.saying("{subject} {change}");
inline constexpr Wording kOutputMoved{
    "io-changed", kError, "{subject} now gives what {other} gave",
    "export the outputs in their old places, or change the code that reads them"};
inline constexpr Wording kOutputRetaken{
    "io-changed", kError, "{subject} came from {old}, and now comes from {new}",
    "its values mean something else: export it as before, or change the code that reads it"};
inline constexpr Wording kInputMoved{
    "io-changed", kError, "{other} now goes where {subject} went",
    "export the inputs in their old places, or change the code that fills them"};
inline constexpr Wording kIoReordered{"io-order", kError, "the {side}s changed places: {moves}",
                                      "change the code that takes them by position; if it goes by "
                                      "their names, pass --ignore io-order"};
inline constexpr Phrase kMovedFromTo = "\"{name}\" from {old} to {new}";
inline constexpr Wording kMainReplaced{
    "io-order", kError,
    "the first subgraph, which runs unless a signature is named, is another one now",
    "if the app names its signatures, pass --ignore io-order"};
inline constexpr Wording kIoQuantizationChanged{
    "io-quantization", kWarning, "{subject}: {drift}",
    "read the scale and zero point from the tensor, not from a constant"};
inline constexpr Wording kInputRangeChanged{
    "io-quantization", kError, "{subject} took values from {old}, and now takes them from {new}",
    "the model expects another preprocessing: change the app's, or calibrate on what the app gives "
    "it"};
inline constexpr Wording kSignatureRemoved{
    "signature-changed", kError, "the signature \"{key}\" is gone; the model now has {keys}",
    "export it under its old name, or change the code that calls it"};
inline constexpr Wording kSignatureAdded{"signature-changed", kWarning,
                                         "the signature \"{key}\" is new"};
inline constexpr Wording kSignatureKeysChanged{
    "signature-changed", kError, "the {side}s of the signature \"{key}\" went from {old} to {new}",
    "export them under their old names, or change the code that names them"};
inline constexpr Wording kSignatureKeysAdded = kSignatureKeysChanged.as(kWarning).fixed_by("");
inline constexpr Wording kSignatureRetargeted =
    kSignatureRemoved.saying("the signature \"{key}\" now runs another subgraph");
inline constexpr Wording kSignatureKeyRetargeted =
    kSignatureKeysChanged.saying("{subject} is now another tensor");
inline constexpr Wording kLabelsChanged{
    "labels-changed", kError, "{file}: {change}",
    "keep the old lines in their old order, or change the app and whatever stores their numbers"};
inline constexpr Wording kLabelsRespaced{"labels-changed", kWarning,
                                         "{file}: only its line ends or spaces changed"};
inline constexpr Phrase kLineWent =
    "[[{old_count} lines became {new_count}, and ]]line {line} went from {old} to {new}{order}";
inline constexpr Phrase kOnlyReordered = "; they are the same lines in another order";
inline constexpr Phrase kWent = "it went from {old} to {new}";
inline constexpr Wording kMetadataChanged{"metadata-changed", kError,
                                          "in the metadata, {name} went from {old} to {new}",
                                          "write the old metadata again, or change the app"};
inline constexpr Wording kMetadataRemoved =
    kMetadataChanged.saying("{subject} is gone[[: {cause}]]");
inline constexpr Wording kFileCompressed = kMetadataChanged.saying(
    "{subject} is now compressed, and the Task Library reads only stored files");
inline constexpr Wording kMetadataAdded{"metadata-changed", kWarning, "{subject} is new"};
inline constexpr Phrase kTheMetadata = "the TFLite Metadata";
inline constexpr Phrase kPackedFile = "the packed file {name}";
inline constexpr Phrase kMetadataEntry = "the metadata entry {name}";

// The structure.

inline constexpr Wording kOpAdded{"op-added", kError, "{op} is new, so the resolver must change",
                                  "call {call}; N is now {size}"};
inline constexpr Wording kOpAddedWithoutKernel =
    kOpAdded.fixed_by("TFLM ships no kernel for it: see `preflite check`");
inline constexpr Wording kOpRemoved{"op-removed", kNote, "{op} is no longer used",
                                    "the resolver can drop it"};
inline constexpr Wording kOpVersionChanged{"op-version", kWarning,
                                           "{op} went from version {old} to {new}"};
inline constexpr Wording kOpCountChanged{"op-count", kNote, "{op} went from {old} to {new}"};
inline constexpr Wording kSchemaVersionChanged{"schema-version", kError,
                                               "the schema's version went from {old} to {new}"};
inline constexpr Wording kLayerAdded{"layer-added", kWarning, "{op} was added"};
inline constexpr Wording kLayerRemoved{"layer-removed", kWarning,
                                       "{op} was removed from the old model"};
inline constexpr Wording kLayerChanged{"layer-changed", kWarning, "[[{op}: ]]{subject} {change}"};
inline constexpr Wording kOptionsChanged = kLayerChanged.saying("{op}: {changes}");
inline constexpr Wording kOperandCountChanged =
    kLayerChanged.saying("{op}: its number of inputs or outputs changed");
inline constexpr Wording kOrderChanged =
    kLayerChanged.saying("{op}: it runs in another order with the layers that share its state");
inline constexpr Wording kConstantChanged{"constant-changed", kWarning,
                                          "{op}: {subject} went from {old} to {new}"};
inline constexpr Phrase kItsBias = "its bias";
inline constexpr Phrase kItsWeights = "its weights";
inline constexpr Phrase kOptionWent = "{name} went from {old} to {new}";
inline constexpr Phrase kCustomOptionsWent = "its custom options changed from {old} to {new}";
inline constexpr Phrase kOtherOptions = "its options are stored otherwise";
inline constexpr Phrase kWentFromTo = "went from {old} to {new}";
inline constexpr Phrase kWasDropped = "was dropped";
inline constexpr Phrase kIsNew = "is new";
inline constexpr Phrase kRewired = "came from {old}, and now comes from {new}";
inline constexpr Phrase kIsAnotherSubgraph = "is another subgraph";
inline constexpr Phrase kIsOtherState = "is shared with other layers than before";
inline constexpr Phrase kKindWent = "went from {old} quantization to {new}";
inline constexpr Phrase kDimensionWent =
    "has its scales along another axis: the quantized dimension changed";
inline constexpr Phrase kOtherBlocks = "has another layout of scales";
inline constexpr Phrase kOtherStorage = "went from {old} to {new} storage";
inline constexpr Phrase kOtherOffset = "has another place in the offline plan";
inline constexpr Phrase kOtherDefault = "has other data stored with it";
inline constexpr Wording kSubgraphsChanged{"subgraphs", kNote,
                                           "the number of subgraphs went from {old} to {new}"};
inline constexpr Wording kParametersChanged{"parameters", kNote,
                                            "the number of parameters went from {old} to {new}"};

// Trained values.

inline constexpr Wording kWeightsChanged{"weights-changed", kNote,
                                         "{op}: the values of {subject} changed"};
inline constexpr Wording kFewWeightsChanged = kWeightsChanged.saying(kConstantChanged.message);
inline constexpr Wording kWeightsMoved =
    kWeightsChanged.saying("{op}: {subject} moved by {share} of their size");
inline constexpr Wording kQuantDrift{"quant-drift", kWarning,
                                     "[[{op}: ]]for {subject}, the {drift}"};
inline constexpr Phrase kScaleWent =
    "scale[[ of channel {channel}]] went from {old} to {new} (by {share})";
inline constexpr Phrase kZeroPointWent =
    "zero point[[ of channel {channel}]] went from {old} to {new}";
inline constexpr Phrase kBlockScalesWent = "scales or zero points of its blocks changed";
inline constexpr Wording kDataChanged{"data-changed", kWarning,
                                      "{subject} went from {old} to {new}"};
inline constexpr Wording kWeightsSummary = kWeightsChanged.saying(
    "the values of {count} of {all} changed[[, by {median} at the median and {most} at most]]");
inline constexpr Wording kScalesSummary = kQuantDrift.saying(
    "the scales or zero points of {count} of {all} changed[[, by {median} at the median and {most} "
    "at most]]");
inline constexpr Wording kEndsSummary = kIoQuantizationChanged.saying(
    "the scales or zero points of {subjects} changed[[, by {most} at most]]");
inline constexpr Wording kDataSummary = kDataChanged.saying("{first}[[; and {count} more]]");

// What follows from the changes.

inline constexpr Wording kArenaChanged{"arena", kNote,
                                       "the arena in bytes went from {old} to {new} on {target}"
                                       "[[, and its head from {old_head} to {new_head}]]"};
inline constexpr Phrase kWorstTarget = "the target that needs most";
inline constexpr Wording kStopsRunning{
    "stops-running", kError,
    "the old model passes `check` for TFLM, and the new one does not: {cause}", "{fix}"};
inline constexpr Wording kNotCompared{"unchecked", kWarning, "{what} cannot be compared"};
inline constexpr Phrase kNewerFields = "fields of a schema that is newer than preflite";
inline constexpr Phrase kWeightsElsewhere = "weights that lie in other files";
inline constexpr Phrase kUnreadMetadata =
    "metadata or packed files that are damaged, or newer than preflite,";

}  // namespace catalogue

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_DIFF_CATALOGUE_HPP_
