// Holds a model to each rule of a contract.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "../../gate.hpp"

namespace preflite {
namespace host {

namespace detail {

class Gate {
 public:
  Gate(const Graph& graph, const Contract& contract)
      : graph_(graph), contract_(contract), usage_(op_usage({&graph})) {}

  Findings run() {
    for (const Rule& rule : contract_) {
      if (has(rule.key, ".")) {
        check_tensor(rule);
      } else if (ends_with(rule.key, "_ops")) {
        check_ops(rule);
      } else if (ends_with(rule.key, "_layer")) {
        check_layer(rule);
      } else if (rule.key == "max_runtime") {
        check_runtime(rule);
      } else if (rule.key != "check") {
        check_number(rule);
      } else if (rule.number != 0) {
        check_tflm_errors();
      }
    }
    return std::move(findings_);
  }

 private:
  // The code is the key with hyphens: "input-shape", "max-size".
  Finding& fail(const Rule& rule, const std::string& message, const std::string& op = "") {
    findings_.push_back({Severity::kError,
                         replace_all(replace_all(rule.key, ".", "-"), "_", "-"),
                         op,
                         message,
                         "change the model, or change the firmware and then this rule",
                         {},
                         graph_.name(),
                         rule.file,
                         rule.line});
    return findings_.back();
  }

  void check_number(const Rule& rule) {
    if (rule.key == "inputs" || rule.key == "outputs") {
      const size_t count =
          (rule.key == "inputs" ? graph_.main().inputs : graph_.main().outputs).size();
      if (count != rule.number)
        fail(rule, cat("the model has ", counted(count, rule.key.substr(0, rule.key.size() - 1)),
                       ", and the contract wants ", rule.number));
      return;
    }
    const auto ceiling = [&](const char* what, uint64_t value) {
      if (value > rule.number)
        fail(rule, cat(what, " is ", value, ", over the ceiling of ", rule.number));
    };
    if (rule.key == "max_size") ceiling("the size in bytes", graph_.model().bytes().size());
    if (rule.key == "max_parameters") ceiling("the number of parameters", parameters_of(graph_));
    if (rule.key == "max_arena")
      ceiling("the arena's head in bytes", plan_arena(graph_).head_bytes);
  }

  void check_tensor(const Rule& rule) {
    const bool is_input = starts_with(rule.key, "input");
    const Operands& tensors = is_input ? graph_.main().inputs : graph_.main().outputs;
    const std::string subject = cat(is_input ? "input " : "output ", rule.index);
    if (rule.index >= tensors.size()) {
      fail(rule, "the model has no " + subject);
      return;
    }
    const TensorInfo& tensor = *tensors[rule.index];
    const Quantization quantization = tensor.view.quantization();
    const std::string kind = quantization_kind(tensor);
    const auto demand = [&](bool holds, const std::string& found, const std::string& wanted) {
      if (!holds)
        fail(rule, cat(subject, " \"", tensor.label(), "\" has ", found,
                       ", and the contract wants ", wanted));
    };
    if (ends_with(rule.key, "shape")) {
      const auto fits = [](int64_t wanted, int32_t size) { return wanted < 0 || wanted == size; };
      demand(std::equal(rule.shape.begin(), rule.shape.end(), tensor.shape.begin(),
                        tensor.shape.end(), fits),
             "the shape [" + join(tensor.shape, ",") + "]",
             "[" + replace_all(join(rule.shape, ","), "-1", "*") + "]");
    } else if (ends_with(rule.key, "type")) {
      demand(rule.names.count(type_name(tensor.type)) != 0, "the type " + type_name(tensor.type),
             join(rule.names, " or "));
    } else if (ends_with(rule.key, "quantization")) {
      demand(rule.names.count(kind) != 0 || (rule.names.count("any") != 0 && kind != "none"),
             "the quantization " + kind, join(rule.names));
    } else if (kind != "per-tensor") {
      demand(false, "the quantization " + kind, "one scale and zero point");
    } else if (ends_with(rule.key, "scale")) {
      constexpr double kTolerance = 1e-4;
      demand(relative_difference(quantization.scales()[0], rule.real) <= kTolerance,
             cat("the scale ", quantization.scales()[0]), cat(rule.real));
    } else {
      demand(static_cast<double>(zero_point_at(quantization, 0)) == rule.real,
             cat("the zero point ", zero_point_at(quantization, 0)), cat(rule.real));
    }
  }

  void check_ops(const Rule& rule) {
    for (const auto& [op, use] : usage_) {
      const bool is_listed = rule.names.count(op) != 0;
      const char* fault = nullptr;
      if (rule.key == "allowed_ops" && !is_listed) fault = " is not among the allowed ops";
      if (rule.key == "forbidden_ops" && is_listed) fault = " is forbidden";
      if (rule.key == "custom_ops" && rule.number == 0 && is_custom(op))
        fault = " is a custom op, and the contract allows none";
      if (rule.key == "flex_ops" && rule.number == 0 && is_flex(op))
        fault = " is a Flex op, and the contract allows none";
      if (fault != nullptr) fail(rule, op + fault, op).at(use.nodes);
    }
  }

  // The layer is the first or last that is no mere conversion. Whether it is hybrid, per-tensor or
  // per-channel is told by the first or last that has weights.
  void check_layer(const Rule& rule) {
    const std::vector<Node>& nodes = graph_.main().nodes;
    const bool is_first = rule.key == "first_layer";
    const Node* layer = nullptr;
    const Node* weighted = nullptr;
    for (size_t i = 0; i < nodes.size() && weighted == nullptr; ++i) {
      const Node& node = nodes[is_first ? i : nodes.size() - 1 - i];
      if (layer == nullptr && node.activation() != nullptr &&
          !among(node.op, "QUANTIZE DEQUANTIZE DENSIFY SHAPE"))
        layer = &node;
      if (layer != nullptr && node.weights() != nullptr) weighted = &node;
    }
    if (layer == nullptr) {
      fail(rule, "the model has no layers");
      return;
    }
    std::set<std::string> formats = rule.names;
    const size_t kinds = formats.erase("per-tensor") + formats.erase("per-channel");
    const TensorInfo* stored =
        weighted != nullptr ? stored_form(graph_, weighted->weights()) : nullptr;
    std::string format = type_name(layer->activation()->type);
    if (format == "FLOAT32" && weighted != nullptr && weighted->is_hybrid()) format = "hybrid";
    if (format == "FLOAT32" && stored != nullptr && stored->type == TensorType::kFloat16)
      format = "FLOAT16";
    const std::string kind = stored != nullptr ? quantization_kind(*stored) : "none";
    if ((formats.empty() || formats.count(format) != 0) &&
        (kinds == 0 || rule.names.count(kind) != 0))
      return;
    fail(rule,
         cat("the ", is_first ? "first" : "last", " layer, ", layer->op, ", is ", format,
             kinds != 0 ? " " + kind : "", ", and the contract wants ", join(rule.names, " ")),
         layer->op)
        .at(*layer);
  }

  void check_runtime(const Rule& rule) {
    const size_t before = findings_.size();
    for (const Finding& finding : check_litert(graph_, {rule.release})) {
      if (finding.code != "op-version" || finding.severity != Severity::kError) continue;
      fail(rule, cat(finding.message, ", over the ceiling of ", to_string(rule.release)),
           finding.op)
          .nodes = finding.nodes;
    }
    const std::optional<Release> stated = parse_release(stated_runtime(graph_.model()));
    if (findings_.size() == before && stated > rule.release) {
      fail(rule, cat("the model says that it needs runtime ", to_string(*stated),
                     ", over the ceiling of ", to_string(rule.release)));
    }
  }

  // A custom op that the contract allows by name is one that the firmware has a kernel for.
  void check_tflm_errors() {
    TflmTarget target;
    for (const Rule& rule : contract_) {
      for (const std::string& op : rule.names) {
        if (rule.key == "allowed_ops" && is_custom(op) && !is_flex(op) &&
            target.methods.count(op) == 0)
          target.own_kernels.insert(op);
      }
    }
    for (const Finding& finding : check_tflm(graph_, target)) {
      if (finding.severity == Severity::kError) findings_.push_back(finding);
    }
  }

  const Graph& graph_;
  const Contract& contract_;
  OpUsage usage_;
  Findings findings_;
};

}  // namespace detail

inline Findings gate_model(const Graph& graph, const Contract& contract) {
  return detail::Gate(graph, contract).run();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_
