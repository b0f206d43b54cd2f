// Every key of a contract: how its value is written, what it demands, and its option. A test holds
// the manual's table to it.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_KEYS_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_KEYS_HPP_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../rule.hpp"

namespace preflite {
namespace host {
namespace detail {

enum class ValueForm : uint8_t {
  kCount,
  kLargeCount,
  kBytes,
  kRelease,
  kYesOrNo,
  kShape,
  kReal,
  kQuantizationKind,
  kTypes,
  kLayerFormats,
  kOps,
  kTarget,
  kAxes,
  kNames,
  kLabels,
  kHash
};

enum class Demand : uint8_t {
  kFormat,
  kTarget,
  kTensorCount,
  kShape,
  kType,
  kQuantization,
  kScale,
  kZeroPoint,
  kAllowedOps,
  kForbiddenOps,
  kCustomOps,
  kFlexOps,
  kLayerFormat,
  kMaxSize,
  kMaxParameters,
  kMaxHead,
  kMaxWholeArena,
  kMaxRuntime,
  kPassesCheck,
  kDynamicAxes,
  kSignatureKey,
  kSignatures,
  kSignatureKeys,
  kLabels,
  kLabelsHash,
  kFullyInteger,
  kMaxMacs
};

// The end of the model that a rule is about.
enum class Side : uint8_t { kNone, kInput, kOutput };

struct ContractKey {
  // A file may put a tensor's index after the dot, "input.2.shape". It puts names into a
  // signature's keys, "signature.NAME.input.KEY.shape", and after those of labels.
  std::string_view name;
  ValueForm form;
  Demand demand;
  Side side = Side::kNone;
  RuleFlag flag{};

  bool is_of_signature() const { return starts_with(name, "signature."); }
  bool is_of_file() const { return demand == Demand::kLabels || demand == Demand::kLabelsHash; }

  // The code of its findings: "input-shape", "max-size".
  std::string code() const { return replace_all(replace_all(name, ".", "-"), "_", "-"); }
};

inline constexpr ContractKey kContractKeys[] = {
    {"format", ValueForm::kCount, Demand::kFormat},
    {"target", ValueForm::kTarget, Demand::kTarget},
    {"inputs", ValueForm::kCount, Demand::kTensorCount, Side::kInput},
    {"outputs", ValueForm::kCount, Demand::kTensorCount, Side::kOutput},
    {"input.shape",
     ValueForm::kShape,
     Demand::kShape,
     Side::kInput,
     {"--input-shape", "SHAPE", "the first input's shape, such as 1,*,*,3"}},
    {"input.type",
     ValueForm::kTypes,
     Demand::kType,
     Side::kInput,
     {"--input-type", "TYPE", "its type"}},
    {"input.quantization", ValueForm::kQuantizationKind, Demand::kQuantization, Side::kInput},
    {"input.scale", ValueForm::kReal, Demand::kScale, Side::kInput},
    {"input.zero_point", ValueForm::kReal, Demand::kZeroPoint, Side::kInput},
    {"output.shape",
     ValueForm::kShape,
     Demand::kShape,
     Side::kOutput,
     {"--output-shape", "SHAPE", "the first output's shape"}},
    {"output.type",
     ValueForm::kTypes,
     Demand::kType,
     Side::kOutput,
     {"--output-type", "TYPE", "its type"}},
    {"output.quantization", ValueForm::kQuantizationKind, Demand::kQuantization, Side::kOutput},
    {"output.scale", ValueForm::kReal, Demand::kScale, Side::kOutput},
    {"output.zero_point", ValueForm::kReal, Demand::kZeroPoint, Side::kOutput},
    {"input.dynamic", ValueForm::kAxes, Demand::kDynamicAxes, Side::kInput},
    {"input.key", ValueForm::kNames, Demand::kSignatureKey, Side::kInput},
    {"output.dynamic", ValueForm::kAxes, Demand::kDynamicAxes, Side::kOutput},
    {"output.key", ValueForm::kNames, Demand::kSignatureKey, Side::kOutput},
    {"signatures", ValueForm::kNames, Demand::kSignatures},
    {"signature.inputs", ValueForm::kNames, Demand::kSignatureKeys, Side::kInput},
    {"signature.input.shape", ValueForm::kShape, Demand::kShape, Side::kInput},
    {"signature.input.type", ValueForm::kTypes, Demand::kType, Side::kInput},
    {"signature.input.dynamic", ValueForm::kAxes, Demand::kDynamicAxes, Side::kInput},
    {"signature.outputs", ValueForm::kNames, Demand::kSignatureKeys, Side::kOutput},
    {"signature.output.shape", ValueForm::kShape, Demand::kShape, Side::kOutput},
    {"signature.output.type", ValueForm::kTypes, Demand::kType, Side::kOutput},
    {"signature.output.dynamic", ValueForm::kAxes, Demand::kDynamicAxes, Side::kOutput},
    {"labels", ValueForm::kLabels, Demand::kLabels},
    {"labels_hash", ValueForm::kHash, Demand::kLabelsHash},
    {"allowed_ops",
     ValueForm::kOps,
     Demand::kAllowedOps,
     Side::kNone,
     {"--allowed-ops", "LIST", "the only ops allowed"}},
    {"forbidden_ops",
     ValueForm::kOps,
     Demand::kForbiddenOps,
     Side::kNone,
     {"--forbidden-ops", "LIST", "ops that are not allowed"}},
    {"custom_ops",
     ValueForm::kYesOrNo,
     Demand::kCustomOps,
     Side::kNone,
     {"--no-custom-ops", "", "allow no custom op", "no"}},
    {"flex_ops",
     ValueForm::kYesOrNo,
     Demand::kFlexOps,
     Side::kNone,
     {"--no-flex-ops", "", "allow no Flex op", "no"}},
    {"first_layer",
     ValueForm::kLayerFormats,
     Demand::kLayerFormat,
     Side::kInput,
     {"--first-layer", "FORMAT", "the first layer's format, such as int8"}},
    {"last_layer",
     ValueForm::kLayerFormats,
     Demand::kLayerFormat,
     Side::kOutput,
     {"--last-layer", "FORMAT", "the last layer's format"}},
    {"fully_integer",
     ValueForm::kYesOrNo,
     Demand::kFullyInteger,
     Side::kNone,
     {"--fully-integer", "", "allow no layer that computes in floats", "yes"}},
    {"max_size",
     ValueForm::kBytes,
     Demand::kMaxSize,
     Side::kNone,
     {"--max-size", "BYTES", "a ceiling on the file's size"}},
    {"max_parameters",
     ValueForm::kLargeCount,
     Demand::kMaxParameters,
     Side::kNone,
     {"--max-parameters", "COUNT", "a ceiling on the parameters"}},
    {"max_macs",
     ValueForm::kLargeCount,
     Demand::kMaxMacs,
     Side::kNone,
     {"--max-macs", "COUNT", "a ceiling on the multiply-accumulates"}},
    {"max_arena",
     ValueForm::kBytes,
     Demand::kMaxHead,
     Side::kNone,
     {"--max-arena", "BYTES", "a ceiling on the arena's head"}},
    {"max_whole_arena",
     ValueForm::kBytes,
     Demand::kMaxWholeArena,
     Side::kNone,
     {"--max-whole-arena", "BYTES", "a ceiling on the whole arena, on the target"}},
    {"max_runtime",
     ValueForm::kRelease,
     Demand::kMaxRuntime,
     Side::kNone,
     {"--max-runtime", "RELEASE", "a ceiling on the runtime release that it needs"}},
    {"check",
     ValueForm::kYesOrNo,
     Demand::kPassesCheck,
     Side::kNone,
     {"--check", "", "it must pass `preflite check`", "yes"}},
};

// Throws for a Rule that was made by hand with another key, which no model could then break.
inline const ContractKey& key_of(const Rule& rule) {
  std::vector<std::string_view> names;
  for (const ContractKey& key : kContractKeys) {
    if (key.name == rule.key) return key;
    names.push_back(key.name);
  }
  throw InputError(
      cat("unknown key \"", rule.key, "\"; the nearest is ", nearest(rule.key, names)));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_KEYS_HPP_
