// Holds a whole model against TFLM.
#ifndef PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_

#include <set>
#include <string>

#include "../../tflm_check.hpp"
#include "tflm_type_check.hpp"

namespace preflite {
namespace host {

namespace detail {

class TflmCheck {
 public:
  TflmCheck(const Graph& graph, const TflmTarget& target)
      : graph_(graph),
        target_(target),
        report_(graph.name()),
        is_compressed_(!graph.model().find_metadata("COMPRESSION_METADATA").empty()) {}

  Findings run() {
    if (graph_.model().version() != PREFLITE_SCHEMA_VERSION) {
      error("schema-version", "",
            cat("the schema version is ", graph_.model().version(), ", and TFLM runs only 3"),
            "convert the model again with a current converter");
    }
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      graph_inputs_.insert(subgraph.inputs.begin(), subgraph.inputs.end());
    }
    for (const Node* node : graph_.nodes()) check_node(*node);
    for (const TensorInfo* tensor : graph_.tensors()) check_tensor(*tensor);
    check_dynamic_shapes();
    check_arena();
    return report_.take();
  }

 private:
  Finding& error(const std::string& code, const std::string& op, const std::string& message,
                 const std::string& fix) {
    return report_.add(Severity::kError, code, op, message, fix);
  }

  void check_node(const Node& node) {
    const bool is_shipped = target_.methods.count(node.op) != 0;
    if (is_shipped && target_.own_kernels.count(node.op) == 0 && !check_types(node, report_))
      mistyped_.insert(&node);
    check_order(node);
    if (node.view.has_appended_options()) external(node.op).at(node);
    if (!is_shipped) return;
    if (among(node.op, "VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE")) {
      report_
          .add(Severity::kNote, "resource-variables", "VAR_HANDLE",
               "the model keeps state in resource variables",
               "pass tflite::MicroResourceVariables::Create(allocator, count) to the interpreter")
          .at(node);
    } else if (node.op == "CUSTOM:ethos-u") {
      report_
          .add(Severity::kNote, "ethos-u", node.op,
               "the model was compiled by Vela, and runs only with TFLM's Ethos-U port",
               "build TFLM with CO_PROCESSOR=ethos_u; without it AddEthosU() succeeds but adds "
               "nothing")
          .at(node);
    } else if (node.op == "FULLY_CONNECTED" && node.weights() != nullptr && !node.is_hybrid() &&
               node.weights()->view.quantization().is_per_channel()) {
      report_
          .add(Severity::kWarning, "per-channel-weights", node.op,
               "FULLY_CONNECTED has per-channel weights; older TFLM kernels silently give wrong "
               "numbers",
               "use a current TFLM, or set "
               "converter._experimental_disable_per_channel_quantization_for_dense_layers = True")
          .at(node);
    }
    const auto& tensors = graph_.subgraphs()[node.subgraph].tensors;
    for (const int32_t index : node.view.intermediates()) {
      if (index == kNoTensor || tensors[static_cast<size_t>(index)].elements == 0) continue;
      error("intermediate-tensor", node.op,
            node.op + " has an intermediate tensor with a size, which TFLM refuses",
            "convert the model again with a current converter")
          .at(node);
      break;
    }
  }

  void check_order(const Node& node) {
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor == nullptr || tensor->is_constant() || tensor->view.is_variable() ||
          tensor->elements == 0 || graph_inputs_.count(tensor) != 0) {
        continue;
      }
      if (tensor->producer >= node.index) {
        error("operator-order", node.op,
              cat(node.op, " reads \"", tensor->label(), "\" before node ", tensor->producer,
                  " writes it; TFLM runs nodes in file order"),
              "convert the model again, or sort its operators so that each follows those it reads "
              "from")
            .at(node);
      } else if (tensor->producer < 0 && !is_custom(node.op)) {
        report_
            .add(Severity::kWarning, "unwritten-tensor", node.op,
                 node.op + " reads a tensor that has no data and that nothing writes",
                 "check that the weights were not stripped from the model")
            .at(node);
        break;
      }
    }
  }

  Finding& external(const std::string& op) {
    return error(
        "external-weights", op,
        "data is stored outside the FlatBuffer, where TFLM does not look: it would run without it",
        "convert without _experimental_use_buffer_offset and without external buffers");
  }

  void check_tensor(const TensorInfo& tensor) {
    const int64_t at = tensor.consumer >= 0 ? tensor.consumer : tensor.producer;
    const Node* node =
        at < 0 ? nullptr : &graph_.subgraphs()[tensor.subgraph].nodes[static_cast<size_t>(at)];
    const std::string op = node != nullptr ? node->op : "";
    const std::string type = type_name(tensor.type);
    Finding* finding = nullptr;
    if (!among(type, kTflmTensorTypes)) {
      if (mistyped_.count(node) != 0) return;
      finding = &error("unsupported-type", op, cat("TFLM cannot allocate ", type, " tensors"),
                       fix_for_types(type));
    } else if (node != nullptr && (tensor.view.external_buffer() != 0 ||
                                   (tensor.view.buffer().is_appended() && !tensor.data.empty()))) {
      finding = &external(op);
    } else if (target_.methods.count(op) == 0 || is_custom(op) || tensor.data.empty()) {
      return;
    } else if (tensor.view.sparsity()) {
      finding = &error("sparse-weights", op,
                       op + " has sparse weights, which TFLM reads as if they were dense",
                       no_kernel_finding("DENSIFY").fix);
    } else if (!is_compressed_ &&
               times(tensor.elements, bits_of(tensor.type)) > times(tensor.data.size(), 8)) {
      finding = &error("short-buffer", op,
                       cat("\"", tensor.label(), "\" is ", tensor.signature(), " but has only ",
                           counted(tensor.data.size(), "byte")),
                       "the model is damaged, and TFLM would read past its data: convert it again");
    }
    if (finding == nullptr || node == nullptr) return;
    const bool is_listed = !finding->nodes.empty() && finding->nodes.back().index == node->index &&
                           finding->nodes.back().subgraph == node->subgraph;
    if (!is_listed) finding->at(*node);
  }

  void check_dynamic_shapes() {
    // An input is the best thing to name, since that is where the user can fix it.
    for (const Operands* tensors : {&graph_.main().inputs, &graph_.tensors()}) {
      for (const TensorInfo* tensor : *tensors) {
        if (!tensor->is_dynamic()) continue;
        // Keras leaves the batch dynamic by default, and a batch of one is what firmware wants.
        bool is_batch_only = tensor->shape[0] == 1;
        for (size_t axis = 1; axis < tensor->shape.size(); ++axis)
          is_batch_only = is_batch_only && !tensor->is_dynamic(axis);
        report_.add(
            is_batch_only ? Severity::kNote : Severity::kWarning, "dynamic-shape", "",
            cat("\"", tensor->label(), "\" has the dynamic shape ", tensor->shape_text(),
                "; TFLM never resizes, and will use [", join(tensor->shape, ","), "]"),
            "if that is not the size you want, convert with a fixed input shape (batch_size=1)");
        return;
      }
    }
  }

  void check_arena() {
    const ArenaPlan plan = plan_arena(graph_);
    if (plan.is_recursive) {
      error("recursive-subgraph", "",
            "a subgraph calls itself, which overflows TFLM's stack while it plans",
            "rewrite the recursion as a loop");
    }
    if (plan.has_bad_offline_plan) {
      error("offline-plan", "",
            "the OfflineMemoryAllocation metadata does not have one offset for each tensor",
            "plan the model again, or remove that metadata");
    }
    if (target_.arena_bytes && plan.head_bytes > *target_.arena_bytes) {
      Finding& finding =
          error("arena-too-small", plan.peak_node != nullptr ? plan.peak_node->op : "",
                cat("the arena is ", *target_.arena_bytes, " bytes, and its head alone needs ",
                    plan.head_bytes),
                cat("give it more than ", plan.head_bytes,
                    " bytes, since the tail comes on top; then trim it to "
                    "interpreter.arena_used_bytes()"));
      if (plan.peak_node != nullptr) finding.at(*plan.peak_node);
    }
  }

  const Graph& graph_;
  const TflmTarget& target_;
  Report report_;
  bool is_compressed_;
  std::set<const TensorInfo*> graph_inputs_;
  std::set<const Node*> mistyped_;
};

}  // namespace detail

inline Finding no_kernel_finding(const std::string& op) {
  using detail::cat;
  if (is_flex(op)) {
    return {
        Severity::kError, "flex-op", op,
        cat(op, " is TensorFlow's op ", custom_name(op).substr(4), ", and TFLM runs no Flex ops"),
        "convert without tf.lite.OpsSet.SELECT_TF_OPS, after replacing the op or moving it out of "
        "the model"};
  }
  std::string fix = "replace the op in the model, or move it out; no Add call helps";
  if (is_custom(op)) {
    fix = cat("write its kernel and call resolver.AddCustom(", cpp_string(custom_name(op)),
              ", ...); declare it with --source or --custom");
  } else if (op == "DENSIFY") {
    fix = "convert without tf.lite.Optimize.EXPERIMENTAL_SPARSITY";
  } else if (op == "GELU") {
    fix =
        "use an activation that TFLM has, such as x * sigmoid(1.702 * x) or HARD_SWISH; no Add "
        "call helps";
  }
  return {Severity::kError, "no-kernel", op, "TFLM has no kernel for " + op, fix};
}

inline Findings check_tflm_kernels(const Graph& graph, const TflmTarget& target) {
  detail::Report report(graph.name());
  for (const Node* node : graph.nodes()) {
    if (target.methods.count(node->op) != 0 || target.own_kernels.count(node->op) != 0) continue;
    const Finding finding = no_kernel_finding(node->op);
    report.add(finding.severity, finding.code, finding.op, finding.message, finding.fix).at(*node);
  }
  return report.take();
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target) {
  Findings findings = check_tflm_kernels(graph, target);
  extend(findings, detail::TflmCheck(graph, target).run());
  for (Finding& finding : findings) {
    if (!target.is_legacy || finding.code != "unsupported-type" ||
        !detail::has(finding.message.substr(0, finding.message.find(';')), "UINT8"))
      continue;
    finding.severity = Severity::kWarning;
    finding.message += "; but the source is written for a TFLM old enough to have uint8 kernels";
  }
  sort_findings(findings);
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
