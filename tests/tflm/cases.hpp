// The models that are recorded: each sample as it is, with each role in each type, without its
// scales, and with each constant computed at run time.
#ifndef PREFLITE_TESTS_TFLM_CASES_HPP_
#define PREFLITE_TESTS_TFLM_CASES_HPP_

#include <set>
#include <string>
#include <vector>

#include "samples/activation.hpp"
#include "samples/control_flow.hpp"
#include "samples/custom.hpp"
#include "samples/elementwise.hpp"
#include "samples/layers.hpp"
#include "samples/shape.hpp"
#include "tensor_values.hpp"

namespace test::tflm {

struct Variation {
  Typing typing;
  bool drops_scales = false;
  size_t computed = SIZE_MAX;  // The constant that is fed at run time instead.
  bool is_bare = false;        // Whether the firmware leaves out what the sample needs.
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

  // Whole numbers up to 31 fit every type exactly; int4 holds only weights, which are smaller.
  Scale scale_of(Kind kind, bool is_output = false) const {
    const TensorType type = type_of(kind);
    if (!is_scaled(kind) || type == kI4) return {};
    if (is_output && sample.output_scales.count(type) != 0) return sample.output_scales.at(type);
    if (kind.role == kBias)
      return {scale_of(sample.bias_factors.first).scale *
              scale_of(sample.bias_factors.second).scale};
    return {type == kI16 ? 1.0 / 256 : 0.25, type == kU8 ? 128 : 0};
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
    return text;
  }

  std::set<Role> roles_used() const {
    std::set<Role> roles;
    for (const Operand& operand : sample.operands) roles.insert(operand.kind.role);
    roles.erase(kFixed);
    return roles;
  }

  // The model. `feeds` gets the bytes of each of its inputs.
  File build(std::vector<File>* feeds = nullptr) const {
    ModelBuilder builder;
    Ints inputs;
    Ints outputs;
    Ints fed;
    for (size_t at = 0; at < sample.operands.size(); ++at) {
      const Operand& operand = sample.operands[at];
      const bool is_fed = operand.source == Operand::kFed || at == variation.computed;
      const int64_t tensor = operand.source == Operand::kOmitted ? -1 : add_tensor(builder, at);
      (operand.source == Operand::kWritten ? outputs : inputs).push_back(tensor);
      if (is_fed) fed.push_back(tensor);
      if (is_fed && feeds != nullptr) feeds->push_back(contents_of(at));
      if (operand.source == Operand::kHandle)
        builder.node(Op::kVarHandle, {}, {tensor},
                     options("VarHandleOptions", {{"shared_name", "v"}}));
    }
    if (sample.before) sample.before(builder, inputs);
    const Fields fields = sample.node_fields(type_of(kData));
    if (sample.op == Op::kCustom) {
      builder.node(sample.custom_name, inputs, outputs, fields);
    } else {
      builder.node(sample.op, inputs, outputs, fields);
    }
    builder.subgraph(fed, outputs);
    if (sample.after) sample.after(builder);
    return builder.write();
  }

  const Sample& sample;
  Variation variation;

 private:
  File contents_of(size_t at) const {
    const Operand& operand = sample.operands[at];
    size_t count = 1;
    for (const int64_t size : operand.shape) count *= static_cast<size_t>(size);
    const size_t cycle = operand.source == Operand::kConstant ? 2 : 3;
    Reals values;
    for (size_t i = 0; i < count; ++i) {
      values.push_back(operand.values.empty() ? static_cast<double>(1 + (i + at) % cycle)
                                              : operand.values[i % operand.values.size()]);
    }
    return encode(values, type_of(operand.kind), scale_of(operand.kind));
  }

  int64_t add_tensor(ModelBuilder& builder, size_t at) const {
    const Operand& operand = sample.operands[at];
    const Scale scale = scale_of(operand.kind, operand.source == Operand::kWritten);
    Fields fields = {{"is_variable", operand.source == Operand::kVariable}};
    if (is_scaled(operand.kind))
      fields = fields + scaled({static_cast<float>(scale.scale)}, {scale.zero_point});
    const bool has_data = operand.source == Operand::kConstant && at != variation.computed;
    return builder.tensor(type_of(operand.kind), operand.shape, fields,
                          has_data ? contents_of(at) : File());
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
  for (size_t at = 0; at < sample.operands.size(); ++at) {
    if (sample.operands[at].source == Operand::kConstant) add({sample.typings[0], false, at});
  }
  if (!sample.needs.empty()) add({sample.typings[0], false, SIZE_MAX, true});
  return cases;
}

inline Samples all_samples() {
  Samples samples;
  add_activations(samples);
  add_control_flow(samples);
  add_custom_ops(samples);
  add_elementwise(samples);
  add_layers(samples);
  add_shape_ops(samples);
  return samples;
}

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
