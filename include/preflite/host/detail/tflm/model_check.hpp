// Holds a whole model against TFLM.
#ifndef PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_

#include <set>
#include <string>
#include <vector>

#include "../../tflm_check.hpp"
#include "fault_findings.hpp"

namespace preflite {
namespace host {

namespace detail {

// With `flex`, another wording for a Flex op.
inline Finding lacking_kernel_finding(const std::string& op,
                                      const Wording& flex = catalogue::kFlexOnTflm) {
  if (is_flex(op)) return say(flex, op, {{"name", custom_name(op).substr(4)}});
  if (is_custom(op))
    return say(catalogue::kNoCustomKernel, op, {{"literal", cpp_string(custom_name(op))}});
  if (op == name_of(Op::kDensify)) return say(catalogue::kNoDensify, op);
  return say(op == name_of(Op::kGelu) ? catalogue::kNoGelu : catalogue::kNoKernel, op);
}

inline bool has_kernel(const std::string& op, const TflmTarget& target) {
  return target.methods.count(op) != 0 || target.own_kernels.count(op) != 0;
}

class TflmCheck {
 public:
  TflmCheck(const Graph& graph, const TflmTarget& target)
      : graph_(graph),
        target_(target),
        report_(graph.name()),
        is_compressed_(!graph.model().find_metadata("COMPRESSION_METADATA").empty()) {}

  Findings run(const ArenaPlan& plan) {
    if (graph_.model().version() != PREFLITE_SCHEMA_VERSION)
      report_.add(catalogue::kSchemaVersion, "", {{"version", graph_.model().version()}});
    for (const SubgraphInfo& subgraph : graph_.subgraphs()) {
      graph_inputs_.insert(subgraph.inputs.begin(), subgraph.inputs.end());
    }
    for (const Node* node : graph_.nodes()) check_node(*node);
    for (const TensorInfo* tensor : graph_.tensors()) check_tensor(*tensor);
    check_dynamic_shapes();
    check_arena(plan);
    if (is_optimized(target_.build.library))
      report_.add(catalogue::kLibraryUnchecked, "",
                  {{"library", library_name(target_.build.library)}});
    return report_.take();
  }

 private:
  void check_node(const Node& node) {
    const bool is_shipped = target_.methods.count(node.op) != 0;
    const NodeFacts facts = is_shipped ? facts_of(graph_, node, target_.build) : NodeFacts();
    // A kernel of the firmware's own has rules of its own, but still needs what TFLM's does.
    const bool is_replaced = target_.own_kernels.count(node.op) != 0;
    for (const tflm::Fault& fault : facts.faults) {
      if (is_replaced || tflm::is_advice(fault.rule)) continue;
      report_.add(fault_finding(fault, node, facts, target_)).at(node);
      if (fault.rule == tflm::Rule::kTypes || fault.rule == tflm::Rule::kHybrid)
        mistyped_.insert(&node);
    }
    check_order(node);
    if (node.view.has_appended_options())
      report_.add(catalogue::kExternalWeights, node.op).at(node);
    for (const tflm::Fault& fault : facts.faults) {
      if (tflm::is_advice(fault.rule))
        report_.add(fault_finding(fault, node, facts, target_)).at(node);
    }
    if (is_shipped) check_intermediates(node);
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
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor == nullptr || tensor->is_constant() || tensor->view.is_variable() ||
          tensor->elements == 0 || graph_inputs_.count(tensor) != 0) {
        continue;
      }
      if (tensor->producer >= node.index) {
        report_
            .add(catalogue::kOperatorOrder, node.op,
                 {{"tensor", tensor->label()}, {"writer", tensor->producer}})
            .at(node);
      } else if (tensor->producer < 0 && node.code != Op::kCustom) {
        report_.add(catalogue::kUnwrittenTensor, node.op).at(node);
        break;
      }
    }
  }

  // `node` is the first that reads the tensor, or else writes it; or null.
  std::optional<Finding> fault_of(const TensorInfo& tensor, const Node* node) const {
    const std::string op = node != nullptr ? node->op : "";
    if (!tflm::can_allocate(tensor.type)) {
      if (mistyped_.count(node) != 0) return std::nullopt;
      return say(catalogue::kCannotAllocate, op,
                 {{"type", type_name(tensor.type)}, {"advice", advice_for_types(tensor.type)}});
    }
    if (node == nullptr) return std::nullopt;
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
    Finding& finding = report_.add(*fault);
    if (node == nullptr) return;
    const bool is_listed = !finding.nodes.empty() && finding.nodes.back().index == node->index &&
                           finding.nodes.back().subgraph == node->subgraph;
    if (!is_listed) finding.at(*node);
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
        report_.add(is_batch_only ? catalogue::kDynamicBatch : catalogue::kDynamicShape, "",
                    {{"tensor", tensor->label()},
                     {"shape", tensor->shape_text()},
                     {"stored", join(tensor->shape, ",")}});
        return;
      }
    }
  }

  void check_arena(const ArenaPlan& plan) {
    if (plan.is_recursive) report_.add(catalogue::kRecursiveSubgraph);
    if (plan.has_bad_offline_plan) report_.add(catalogue::kBadOfflinePlan);
    if (!target_.arena_bytes || plan.head_bytes <= *target_.arena_bytes) return;
    Finding& finding =
        report_.add(catalogue::kArenaTooSmall, plan.peak_node != nullptr ? plan.peak_node->op : "",
                    {{"arena", *target_.arena_bytes}, {"head", plan.head_bytes}});
    if (plan.peak_node != nullptr) finding.at(*plan.peak_node);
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
  Findings findings = check_tflm_kernels(graph, target);
  extend(findings, detail::TflmCheck(graph, target).run(plan));
  sort_findings(findings);
  return findings;
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target) {
  return check_tflm(graph, target, plan_arena(graph, target.build));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
