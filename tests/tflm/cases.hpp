// The models that are recorded: each sample as it is, with each role in each type, without its
// scales, and with each constant computed at run time; and any of those with edits.
#ifndef PREFLITE_TESTS_TFLM_CASES_HPP_
#define PREFLITE_TESTS_TFLM_CASES_HPP_

#include <set>
#include <string>
#include <vector>

#include "edits.hpp"
#include "samples/activation.hpp"
#include "samples/computed.hpp"
#include "samples/control_flow.hpp"
#include "samples/custom.hpp"
#include "samples/elementwise.hpp"
#include "samples/layers.hpp"
#include "samples/shape.hpp"
#include "samples/surplus.hpp"

namespace test::tflm {

struct Variation {
  Typing typing;
  bool drops_scales = false;
  size_t computed = SIZE_MAX;  // The constant that is fed at run time instead.
  bool is_bare = false;        // Whether the firmware leaves out what the sample needs.
  Words edits{};
};

class Case {
 public:
  Case(const Sample& from, Variation how) : sample(from), variation(std::move(how)) {}

  TensorType type_of(Kind kind) const {
    if (kind.role == kFixed) return kind.type;
    const auto found = variation.typing.find(kind.role);
    if (found != variation.typing.end()) return found->second;
    return kind.role == kIndex ? kI32 : kind.role == kFlag ? kBool : kF32;
  }

  bool is_scaled(Kind kind) const {
    if (!sample.has_scales || variation.drops_scales || kind.role > kBias) return false;
    const TensorType type = type_of(kind);
    if (kind.role == kBias) return type != kF32;
    return kind.role < kIndex && (type == kI4 || type == kI8 || type == kU8 || type == kI16);
  }

  // Whole numbers up to 31 fit every signed type exactly; int4 holds only weights, which are
  // smaller.
  Scale scale_of(Kind kind, bool is_output = false) const {
    const TensorType type = type_of(kind);
    if (!is_scaled(kind) || type == kI4) return {};
    if (is_output && sample.output_scales.count(type) != 0) return sample.output_scales.at(type);
    if (kind.role == kBias)
      return {scale_of(sample.bias_factors.first).scale *
              scale_of(sample.bias_factors.second).scale};
    return {type == kI16 ? 1.0 / 1024 : 0.25, type == kU8 ? 128 : 0};
  }

  // "CONV_2D:data=INT8,weights=INT8,bias=INT32,no-scales"
  std::string name() const {
    const char* const roles[] = {"data", "weights", "state", "result", "index", "flag", "bias"};
    std::string text = sample.op == Op::kCustom ? sample.custom_name : preflite::name_of(sample.op);
    text += (sample.label.empty() ? "" : "/") + sample.label + ":";
    for (const Role role : roles_used())
      text += std::string(roles[role]) + "=" + preflite::name_of(type_of(role)) + ",";
    if (variation.drops_scales) text += "no-scales,";
    if (variation.computed != SIZE_MAX)
      text += "computed=" + std::to_string(variation.computed) + ",";
    if (variation.is_bare) text += "bare,";
    text.pop_back();
    for (const std::string& edit : variation.edits) text += ";" + edit;
    return text;
  }

  std::set<Role> roles_used() const {
    std::set<Role> roles;
    for (const Operand& operand : sample.operands) roles.insert(operand.kind.role);
    roles.erase(kFixed);
    return roles;
  }

  Blueprint blueprint() const {
    Blueprint model{&sample, sample.node_options};
    if (sample.names_type) model.node_options.custom.emplace("T", static_cast<int>(type_of(kData)));
    for (size_t at = 0; at < sample.operands.size(); ++at)
      (sample.operands[at].source == Operand::kWritten ? model.outputs : model.inputs)
          .push_back(part_at(at));
    for (const std::string& edit : variation.edits) apply(edit, model);
    return model;
  }

  File build() const { return blueprint().build(); }

  // The same in the sample's first types and scales, with the numbers that this one's tensors hold.
  Blueprint twin() const {
    Variation plain{sample.typings[0], false, variation.computed};
    for (const std::string& edit : variation.edits) {
      const auto sets = [&](const char* what) { return edit.find(what) != std::string::npos; };
      if (!sets(".type=") && !sets(".scale=") && !sets(".zero=")) plain.edits.push_back(edit);
    }
    const Blueprint own = blueprint();
    Blueprint model = Case(sample, plain).blueprint();
    for (size_t at = 0; at < own.inputs.size(); ++at)
      model.inputs[at].values = own.inputs[at].held_reals();
    return model;
  }

  const Sample& sample;
  Variation variation;

 private:
  Part part_at(size_t at) const {
    const Operand& operand = sample.operands[at];
    Part part{at == variation.computed ? Operand::kFed : operand.source, type_of(operand.kind),
              operand.shape, operand.values, static_cast<uint32_t>(at + 1) * 2654435761U};
    if (!is_scaled(operand.kind)) return part;
    // An LSTM's hidden state is its last output.
    const bool is_last_output = operand.source == Operand::kVariable && operand.kind.role == kData;
    const Scale scale =
        scale_of(operand.kind, operand.source == Operand::kWritten || is_last_output);
    part.scales = {scale.scale};
    part.zero_point = scale.zero_point;
    return part;
  }
};

// The first is the sample's baseline.
inline std::vector<Case> cases_of(const Sample& sample) {
  std::vector<Case> cases;
  std::set<std::string> names;
  const auto add = [&](const Variation& variation) {
    const Case one(sample, variation);
    if (names.insert(one.name()).second) cases.push_back(one);
  };
  const auto add_without_scales = [&](const Typing& typing) {
    const Case one(sample, {typing});
    if (one.is_scaled(kData) || one.is_scaled(kResult)) add({typing, true});
  };
  for (const Typing& typing : sample.typings) add({typing});
  for (const Typing& typing : sample.typings) {
    add_without_scales(typing);
    for (const Role role : cases[0].roles_used()) {
      if (role == kBias || (role >= kIndex && &typing != sample.typings.data())) continue;
      for (const TensorType type : {kF32, kF16, kI8, kU8, kI16, kI32, kU32, kI64, kBool}) {
        Typing changed = typing;
        changed[role] = type;
        add({changed});
        if (sample.typings.size() == 1 && role == kData && (type == kI8 || type == kI16))
          add_without_scales(changed);
      }
    }
  }
  for (size_t at = 0; at < sample.operands.size() && !sample.before; ++at) {
    if (sample.operands[at].source == Operand::kConstant) add({sample.typings[0], false, at});
  }
  if (!sample.needs.empty()) add({sample.typings[0], false, SIZE_MAX, true});
  return cases;
}

inline Samples all_samples() {
  Samples samples;
  add_activations(samples);
  add_computed_shapes(samples);
  add_control_flow(samples);
  add_custom_ops(samples);
  add_elementwise(samples);
  add_layers(samples);
  add_shape_ops(samples);
  add_surpluses(samples);
  return samples;
}

class Cases {
 public:
  Cases() : samples_(all_samples()) {
    for (const Sample& sample : samples_.all) {
      for (const Case& one : cases_of(sample)) {
        places_[one.name()] = unedited_.size();
        unedited_.push_back(one);
      }
    }
  }
  // Its cases point to its samples.
  Cases(const Cases&) = delete;
  Cases& operator=(const Cases&) = delete;

  const std::vector<Case>& unedited() const { return unedited_; }

  Case named(const std::string& name) const {
    const Words pieces = pieces_of(name, ';');
    Case one = unedited_[places_.at(pieces.at(0))];
    one.variation.edits.assign(pieces.begin() + 1, pieces.end());
    return one;
  }

 private:
  Samples samples_;
  std::vector<Case> unedited_;
  std::map<std::string, size_t> places_;
};

// FNV-1a. It ties a recording to the very bytes that were run.
inline std::string fingerprint(const File& file) {
  uint32_t hash = 2166136261U;
  for (const uint8_t byte : file) hash = (hash ^ byte) * 16777619U;
  std::ostringstream text;
  text << std::hex << hash;
  return text.str();
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_CASES_HPP_
