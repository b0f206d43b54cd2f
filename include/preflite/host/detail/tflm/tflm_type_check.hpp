// Judges one node's types against the table of what TFLM's kernels accept.
#ifndef PREFLITE_HOST_DETAIL_TFLM_TFLM_TYPE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_TFLM_TYPE_CHECK_HPP_

#include <map>
#include <string>
#include <vector>

#include "../../finding.hpp"
#include "../../tables/tflm_types.hpp"

namespace preflite {
namespace host {
namespace detail {

constexpr const char* kQuantizeFully =
    "convert with full integer quantization: set converter.representative_dataset, and "
    "converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]";

// "i8|f32" as "INT8|FLOAT32".
inline std::string spelt_out(std::string_view types) {
  std::vector<std::string> names;
  for (const std::string_view type : split(types, "|")) {
    const char* kind = type[0] == 'f' ? "FLOAT" : type[0] == 'u' ? "UINT" : "INT";
    names.push_back(is_digit(type[1]) ? cat(kind, type.substr(1)) : type_name(parse_type(type)));
  }
  return join(names, "|");
}

struct ParsedTypeRule {
  std::vector<std::string_view> operands;
  std::vector<std::vector<std::string>> combinations;
};

inline const std::multimap<std::string_view, ParsedTypeRule>& tflm_type_rules() {
  static const auto kRules = [] {
    std::multimap<std::string_view, ParsedTypeRule> rules;
    for (const TypeRule& row : kTflmTypeRules) {
      ParsedTypeRule rule{split(row.operands), {}};
      for (const std::string_view combination : split(row.accepted, ",")) {
        rule.combinations.emplace_back();
        for (const std::string_view types : split(combination))
          rule.combinations.back().push_back(spelt_out(types));
      }
      for (const std::string_view op : split(row.ops)) rules.emplace(op, rule);
    }
    return rules;
  }();
  return kRules;
}

inline const TensorInfo* operand(const Node& node, std::string_view name) {
  const bool is_input = starts_with(name, "in");
  const size_t at = parse<size_t>(name.substr(is_input ? 2 : 3)).value_or(0);
  return is_input ? node.input(at) : node.output(at);
}

inline bool accepts(const ParsedTypeRule& rule, const Node& node) {
  const auto fits = [&](const std::vector<std::string>& combination) {
    for (size_t i = 0; i < rule.operands.size(); ++i) {
      const TensorInfo* tensor = operand(node, rule.operands[i]);
      if (tensor != nullptr &&
          !has("|" + combination[i] + "|", "|" + type_name(tensor->type) + "|"))
        return false;
    }
    return true;
  };
  return rule.operands.empty() ||
         std::any_of(rule.combinations.begin(), rule.combinations.end(), fits);
}

inline std::string fix_for_types(const std::string& types) {
  if (has(types, "FLOAT16"))
    return "convert without float16: remove converter.target_spec.supported_types";
  if (has(types, "UINT8")) return cat("TFLM computes in int8, not uint8; ", kQuantizeFully);
  if (has(types, "INT64"))
    return "use int32 in the model: tf.cast(x, tf.int32), or output_type=tf.int32";
  if (has(types, "STRING")) return "handle strings outside the model";
  if (has(types, "INT16")) return "quantize to int8 in place of 16x8, or leave this op in float32";
  return "cast or quantize this op's tensors to types that it takes, or replace the op";
}

inline void report_types(const ParsedTypeRule& rule, const Node& node, Report& report) {
  std::vector<std::string> found;
  std::vector<std::string> accepted;
  std::string types;
  for (const std::string_view name : rule.operands) {
    const TensorInfo* tensor = operand(node, name);
    const std::string type = tensor != nullptr ? type_name(tensor->type) : "none";
    found.push_back(
        cat(starts_with(name, "in") ? cat("input ", name.substr(2)) : "output", " ", type));
    types += type + " ";
  }
  for (const auto& combination : rule.combinations)
    accepted.push_back("(" + join(combination) + ")");
  report
      .add(Severity::kError, "unsupported-type", node.op,
           cat("TFLM's ", node.op, " does not take ", join(found), "; it takes ",
               join(accepted, " or ")),
           fix_for_types(types))
      .at(node);
}

inline bool lacks_scale(const Node& node) {
  const bool any_width = among(node.op, kTflmOpsThatNeedScales);
  if (!any_width && !among(node.op, kTflmOpsThatNeedInt8Scales)) return false;
  const Operands operands = {node.activation(), node.input(1), node.output(0)};
  return std::any_of(operands.begin(), operands.end(), [&](const TensorInfo* tensor) {
    return tensor != nullptr && tensor->view.quantization().scales().empty() &&
           (tensor->type == TensorType::kInt8 || (any_width && tensor->type == TensorType::kInt16));
  });
}

inline void check_constants(const Node& node, Report& report) {
  for (const ConstantRule& rule : kTflmConstantRules) {
    if (!among(node.op, rule.ops)) continue;
    for (const std::string_view name : split(rule.operands)) {
      const TensorInfo* tensor = operand(node, name);
      if (tensor == nullptr || tensor->is_constant() || tensor->elements == 0) continue;
      report
          .add(
              Severity::kError, "non-constant", node.op,
              cat("TFLM's ", node.op, " needs input ", name.substr(2),
                  " to be a constant, and it is computed"),
              "convert with a fixed input shape (batch_size=1), so that shape arithmetic is folded")
          .at(node);
      return;
    }
  }
}

// Returns whether the node's types are right.
inline bool check_types(const Node& node, Report& report) {
  check_constants(node, report);
  if (node.is_hybrid()) {
    report
        .add(Severity::kError, "hybrid", node.op,
             cat(node.op, " has float inputs and ", type_name(node.weights()->type),
                 " weights (dynamic-range quantization), which TFLM does not run"),
             cat(kQuantizeFully, "; or keep it all float by removing converter.optimizations"))
        .at(node);
    return false;
  }
  const auto [first, last] = tflm_type_rules().equal_range(node.op);
  for (auto rule = first; rule != last; ++rule) {
    if (accepts(rule->second, node)) continue;
    report_types(rule->second, node, report);
    return false;
  }
  if (lacks_scale(node)) {
    report
        .add(Severity::kError, "missing-scale", node.op,
             cat(node.op,
                 " does quantized arithmetic on tensors without a scale (TFLM reads no blockwise "
                 "ones)"),
             cat("use int32 for plain integers; otherwise ", kQuantizeFully))
        .at(node);
  }
  return true;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_TFLM_TYPE_CHECK_HPP_
