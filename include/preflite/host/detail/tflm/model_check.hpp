// Holds a whole model against TFLM.
#ifndef PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "../../tflm_check.hpp"
#include "../arena/arena_check.hpp"
#include "causes.hpp"
#include "kernel_check.hpp"
#include "variable_check.hpp"

namespace preflite {
namespace host {

namespace detail {

// Subgraphs are checked as they are called, and a node may have one fault in several operands.
inline Findings with_nodes_in_order(Findings findings) {
  const auto place = [](const NodeRef& node) { return std::pair(node.subgraph, node.index); };
  for (Finding& finding : findings) {
    std::vector<NodeRef>& nodes = finding.nodes;
    std::sort(nodes.begin(), nodes.end(),
              [&](const NodeRef& a, const NodeRef& b) { return place(a) < place(b); });
    const auto is_same = [&](const NodeRef& a, const NodeRef& b) { return place(a) == place(b); };
    nodes.erase(std::unique(nodes.begin(), nodes.end(), is_same), nodes.end());
  }
  return findings;
}

class TflmCheck {
 public:
  TflmCheck(const Graph& graph, const TflmTarget& target)
      : graph_(graph),
        target_(target),
        report_(graph.name()),
        causes_(graph),
        kernels_(graph, target, causes_, report_),
        is_compressed_(is_compressed(graph)) {}

  Findings run(const ArenaPlan& plan) {
    if (graph_.model().version() != PREFLITE_SCHEMA_VERSION)
      report_.add(catalogue::kSchemaVersion, "", {{"version", graph_.model().version()}});
    if (is_compressed_) {
      const bool lacks_flag = target_.build.compression == BuildFlag::kOff;
      report_.add(lacks_flag ? catalogue::kCompressedWithoutFlag : catalogue::kCompressed);
    }
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      graph_inputs_.insert(subgraph.inputs.begin(), subgraph.inputs.end());
    }
    kernels_.run();
    for (const Node* node : graph_.nodes()) check_node(*node);
    for (const TensorInfo* tensor : graph_.tensors()) check_tensor(*tensor);
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) check_interface(subgraph);
    check_lists();
    check_variables(graph_, report_);
    for (const Finding& cause : causes_.findings()) report_.add(cause);
    check_arena(plan);
    return with_nodes_in_order(report_.take());
  }

 private:
  void check_node(const Node& node) {
    check_order(node);
    if (node.view.has_appended_options())
      report_.add(catalogue::kExternalWeights, node.op).at(node);
    if (target_.methods.count(node.op) != 0) check_intermediates(node);
    if (node.code == Op::kIf || node.code == Op::kWhile || node.code == Op::kCallOnce)
      check_planned(node);
  }

  // The planner, in micro_allocation_info.cc, knows these ops by the newer of their two code
  // fields.
  void check_planned(const Node& node) {
    const Object code = graph_.model()
                            .reflect()
                            .field("operator_codes")[node.view.code_index()]
                            .as_object()
                            .value();
    if (code.get(PREFLITE_KEY(OperatorCode, builtin_code)).value() !=
        static_cast<int32_t>(node.code))
      report_.add(catalogue::kUnplannedSubgraph, node.op).at(node);
  }

  // A file may leave out an empty list, and TFLM allows for that in some places only.
  void check_lists() {
    const Field subgraphs = graph_.model().reflect().field("subgraphs");
    const auto needs_list = [&](size_t subgraph, const char* list) {
      if (!subgraphs[subgraph].as_object().value().field(list).is_stored())
        report_.add(catalogue::kAbsentList, "",
                    {{"owner", cat("subgraph ", subgraph)}, {"list", list}});
    };
    if (!graph_.tensors().empty() && graph_.model().buffers().empty())
      report_.add(catalogue::kAbsentList, "", {{"owner", "the model"}, {"list", "buffers"}});
    needs_list(0, "inputs");
    needs_list(0, "outputs");
    for (size_t index = 0; index < graph_.subgraphs().size(); ++index) needs_list(index, "tensors");
    for (const Node* node : graph_.nodes()) {
      if (node->code != Op::kIf && node->code != Op::kWhile) continue;
      for (const uint32_t callee : tflm::callees_of(node->view)) needs_list(callee, "inputs");
    }
  }

  void check_interface(const SubgraphInfo& subgraph) {
    for (const TensorInfo* input : subgraph.inputs) {
      if (input->is_constant())
        report_.add(catalogue::kConstantInput, "", {{"tensor", input->label()}});
    }
    for (const TensorInfo* output : subgraph.outputs) {
      if (output->producer < 0 && !has_values_at_start(*output))
        report_.add(catalogue::kUnwrittenOutput, "", {{"tensor", output->label()}});
    }
  }

  bool has_values_at_start(const TensorInfo& tensor) const {
    return tensor.is_constant() || tensor.view.is_variable() || tensor.elements == 0 ||
           graph_inputs_.count(&tensor) != 0;
  }

  // These kernels go by stored shapes, and never read this input's values.
  static bool is_never_read(const Node& node, size_t input) {
    if (node.code == Op::kReshape || node.code == Op::kSplitV) return input == 1;
    return input == 0 && (node.code == Op::kTransposeConv || node.code == Op::kShape ||
                          node.code == Op::kZerosLike);
  }

  void check_intermediates(const Node& node) {
    const auto& tensors = graph_.subgraphs()[node.subgraph].tensors;
    for (const int32_t index : node.view.intermediates()) {
      if (index == kNoTensor || tensors[static_cast<size_t>(index)].elements == 0) continue;
      report_.add(catalogue::kIntermediateTensor, node.op).at(node);
      break;
    }
  }

  void check_order(const Node& node) {
    for (size_t at = 0; at < node.inputs.size(); ++at) {
      const TensorInfo* tensor = node.inputs[at];
      if (tensor == nullptr || has_values_at_start(*tensor)) continue;
      const bool is_unwritten = tensor->producer < 0 && node.code != Op::kCustom;
      if (!is_unwritten && tensor->producer < node.index) continue;
      if (is_unwritten || is_never_read(node, at)) {
        report_
            .add(is_never_read(node, at) ? catalogue::kUnreadTensor : catalogue::kUnwrittenTensor,
                 node.op)
            .at(node);
      } else {
        report_
            .add(catalogue::kOperatorOrder, node.op,
                 {{"tensor", tensor->label()}, {"writer", tensor->producer}})
            .at(node);
      }
    }
  }

  // TFLM plans a tensor that no node uses like any other.
  static std::optional<Finding> fault_of_unused(const TensorInfo& tensor) {
    const bool is_negative = stores_negative_size(tensor);
    const bool is_huge = times(tensor.elements, tflm::element_bytes(tensor.type)) > INT32_MAX;
    if (tensor.is_constant() || (!is_negative && !is_huge)) return std::nullopt;
    return say(catalogue::kUnusedHugeTensor, "",
               {{"tensor", tensor.label()}, {"shape", join(tensor.shape, ",")}});
  }

  // `node` is the first that reads the tensor, or else writes it; or null.
  std::optional<Finding> fault_of(const TensorInfo& tensor, const Node* node) const {
    const std::string op = node != nullptr ? node->op : "";
    if (!tflm::can_allocate(tensor.type)) {
      if (kernels_.has_refused(node)) return std::nullopt;
      return say(catalogue::kCannotAllocate, op,
                 {{"type", type_name(tensor.type)}, {"advice", advice_for_types(tensor.type)}});
    }
    // Those of a node's operands are its kernel's faults.
    if (node == nullptr) return fault_of_unused(tensor);
    if (tensor.view.is_variable() && tensor.is_constant())
      return say(catalogue::kConstantVariable, op, {{"tensor", tensor.label()}});
    const bool is_appended = tensor.view.buffer().is_appended() && !tensor.data.empty();
    if (is_appended || tensor.view.external_buffer() != 0)
      return say(catalogue::kExternalWeights, op);
    // A custom op may lay its constants out as it likes.
    if (tensor.data.empty() || node->code == Op::kCustom || target_.methods.count(op) == 0)
      return std::nullopt;
    if (tensor.view.sparsity()) return say(catalogue::kSparseWeights, op);
    if (is_compressed_ ||
        times(tensor.elements, bits_of(tensor.type)) <= times(tensor.data.size(), 8))
      return std::nullopt;
    return say(catalogue::kShortBuffer, op,
               {{"tensor", tensor.label()},
                {"type_and_shape", tensor.type_and_shape()},
                {"bytes", counted(tensor.data.size(), "byte")}});
  }

  void check_tensor(const TensorInfo& tensor) {
    const int64_t at = tensor.consumer >= 0 ? tensor.consumer : tensor.producer;
    const Node* node =
        at < 0 ? nullptr : &graph_.subgraphs()[tensor.subgraph].nodes[static_cast<size_t>(at)];
    const std::optional<Finding> fault = fault_of(tensor, node);
    if (!fault) return;
    const bool is_symptom = node != nullptr && causes_.is_needless(*node);
    Finding& finding = report_.add(tensor.type == TensorType::kVariant ? causes_.as_symptom(*fault)
                                   : is_symptom ? causes_.as_symptom(*fault, *node)
                                                : *fault);
    if (node != nullptr) finding.at(*node);
  }

  void check_arena(const ArenaPlan& plan) {
    if (plan.is_recursive) report_.add(catalogue::kRecursiveSubgraph);
    if (plan.has_bad_offline_plan) report_.add(catalogue::kBadOfflinePlan);
    if (is_compressed_ || graph_.subgraphs().size() > 1)
      RequestCheck(graph_, target_, report_).run();
    if (target_.arena_bytes) check_arena_size(graph_, target_, *target_.arena_bytes, report_);
  }

  const Graph& graph_;
  const TflmTarget& target_;
  Report report_;
  Causes causes_;
  KernelCheck kernels_;
  bool is_compressed_;
  std::set<const TensorInfo*> graph_inputs_;
};

}  // namespace detail

inline Finding no_kernel_finding(const std::string& op) {
  return detail::lacking_kernel_finding(op);
}

inline Findings check_tflm_kernels(const Graph& graph, const TflmTarget& target) {
  detail::Report report(graph.name());
  for (const Node* node : graph.nodes()) {
    if (!detail::has_kernel(node->op, target)) report.add(no_kernel_finding(node->op)).at(*node);
  }
  return report.take();
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target, const ArenaPlan& plan) {
  Findings findings = detail::TflmCheck(graph, target).run(plan);
  sort_findings(findings);
  return findings;
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target) {
  return check_tflm(graph, target, plan_arena(graph, target.build));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
