// Tells which findings only follow from a dynamic shape, or from a loop over growing tensors.
#ifndef PREFLITE_HOST_DETAIL_TFLM_CAUSES_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_CAUSES_HPP_

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "../../finding.hpp"
#include "../findings/kernel_catalogue.hpp"
#include "host_check.hpp"

namespace preflite {
namespace host {
namespace detail {

inline bool stores_negative_size(const TensorInfo& tensor) {
  return std::any_of(tensor.shape.begin(), tensor.shape.end(),
                     [](int32_t size) { return size < 0; });
}

class Causes {
 public:
  explicit Causes(const Graph& graph)
      : graph_(graph), dynamic_input_(first_dynamic(graph.main().inputs)) {
    for (const Node* node : graph.nodes()) {
      if (node->code == Op::kWhile) {
        const int32_t body =
            node->view.option(PREFLITE_KEY(WhileOptions, body_subgraph_index)).value_or(0);
        loop_bodies_.insert(static_cast<uint32_t>(body));
      }
      if (computes_only_sizes(*node)) sizes_.insert(node->outputs.begin(), node->outputs.end());
    }
  }

  // Whether the node is there only because some shape is not fixed.
  bool is_needless(const Node& node) const {
    const auto is_list = [](const TensorInfo* tensor) {
      return tensor != nullptr && tensor->type == TensorType::kVariant;
    };
    return computes_only_sizes(node) ||
           std::any_of(node.inputs.begin(), node.inputs.end(), is_list) ||
           std::any_of(node.outputs.begin(), node.outputs.end(), is_list);
  }

  bool explains(const Node& node, const tflm::Fault& fault) const {
    using tflm::Rule;
    if (is_needless(node)) return true;
    const TensorInfo* operand =
        fault.operand.side == tflm::Operand::kInput ? node.input(fault.operand.index) : nullptr;
    if (sizes_.count(operand) != 0 && operand != nullptr) return true;
    const Rule of_sizes[] = {Rule::kStoredShape,  Rule::kUnknownShape, Rule::kShape,
                             Rule::kBroadcast,    Rule::kSize,         Rule::kElements,
                             Rule::kMultiple,     Rule::kValue,        Rule::kNegativeSize,
                             Rule::kCalleeTensor, Rule::kPadValue,     Rule::kStaleBytes};
    return std::count(std::begin(of_sizes), std::end(of_sizes), fault.rule) != 0 &&
           (first_dynamic(node.inputs) != nullptr || first_dynamic(node.outputs) != nullptr);
  }

  // A recurrent layer's loop picks each step by the round's number. If the loop must be unrolled
  // for another symptom, that ends this fault too.
  bool may_end_with_loop(const Node& node, const tflm::Fault& fault) const {
    return fault.rule == tflm::Rule::kUnknownValue && loop_bodies_.count(node.subgraph) != 0;
  }
  bool has_symptoms() const { return worst_.has_value(); }

  // Links a finding about a node that is_needless(), or about a fault that this explains(), to its
  // cause, if the model has one.
  Finding as_symptom(const Finding& finding, const Node& node) {
    const bool is_of_loop = loop_bodies_.count(node.subgraph) != 0 || node.code == Op::kWhile ||
                            (is_needless(node) && !computes_only_sizes(node));
    return dynamic_input_ != nullptr || is_of_loop ? as_symptom(finding) : finding;
  }

  // For a finding about a list of tensors, which only a loop has.
  Finding as_symptom(Finding finding) {
    const Finding cause = cause_finding();
    finding.cause = cause.code;
    finding.fix = cause.fix;
    worst_ = std::min(worst_.value_or(finding.severity), finding.severity);
    return finding;
  }

  // The cause of the symptoms so far, as grave as the gravest. Without any, what there is to say of
  // a dynamic shape that does no harm.
  Findings findings() const {
    const TensorInfo* dynamic =
        dynamic_input_ != nullptr ? dynamic_input_ : first_dynamic(graph_.tensors());
    if (worst_) {
      Finding cause = cause_finding();
      cause.severity = *worst_;
      return {cause};
    }
    if (dynamic == nullptr) return {};
    return {say(is_batch_only(*dynamic) ? catalogue::kDynamicBatch : catalogue::kDynamicShape, "",
                {{"tensor", dynamic->label()},
                 {"shape", dynamic->shape_text()},
                 {"stored", shape_in_use(*dynamic)}})};
  }

 private:
  static const TensorInfo* first_dynamic(const Operands& tensors) {
    for (const TensorInfo* tensor : tensors) {
      if (tensor != nullptr && tensor->is_dynamic()) return tensor;
    }
    return nullptr;
  }

  // A stored -1 is no size. RESHAPE fills it in, and other kernels fail on it.
  static std::string shape_in_use(const TensorInfo& tensor) {
    return stores_negative_size(tensor) ? std::string(catalogue::kShapeFromKernel)
                                        : "[" + join(tensor.shape, ",") + "]";
  }

  // Keras leaves the batch dynamic by default, and a batch of one is what firmware wants.
  static bool is_batch_only(const TensorInfo& tensor) {
    for (size_t axis = 1; axis < tensor.shape.size(); ++axis) {
      if (tensor.is_dynamic(axis)) return false;
    }
    return tensor.shape[0] <= 1;
  }

  // With fixed shapes, the converter would fold the node into a constant.
  bool computes_only_sizes(const Node& node) const {
    if (node.code == Op::kShape) return first_dynamic(node.inputs) != nullptr;
    bool reads_sizes = false;
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor == nullptr || tensor->is_constant() || tensor->elements == 0) continue;
      if (sizes_.count(tensor) == 0) return false;
      reads_sizes = true;
    }
    return reads_sizes;
  }

  const Finding& cause_finding() const {
    if (cause_) return *cause_;
    if (dynamic_input_ == nullptr) return cause_.emplace(say(catalogue::kDynamicLoop));
    const Operands& inputs = graph_.main().inputs;
    const bool has_other_sizes = std::any_of(
        inputs.begin(), inputs.end(),
        [](const TensorInfo* input) { return input->is_dynamic() && !is_batch_only(*input); });
    return cause_.emplace(say(catalogue::kHarmfulDynamicShape, "",
                              {{"tensor", dynamic_input_->label()},
                               {"shape", dynamic_input_->shape_text()},
                               {"other_sizes", has_other_sizes ? catalogue::kFixOtherSizes : ""},
                               {"loops", loop_bodies_.empty() ? "" : catalogue::kAlsoUnroll}}));
  }

  const Graph& graph_;
  const TensorInfo* dynamic_input_;  // An input is where the user can fix a shape.
  std::set<uint32_t> loop_bodies_;
  std::set<const TensorInfo*> sizes_;  // What is computed from dynamic shapes and constants alone.
  std::optional<Severity> worst_;
  mutable std::optional<Finding> cause_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_CAUSES_HPP_
