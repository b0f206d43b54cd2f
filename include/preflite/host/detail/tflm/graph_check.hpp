// Holds a model against the rules about its graph, and words their faults.
#ifndef PREFLITE_HOST_DETAIL_TFLM_GRAPH_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_GRAPH_CHECK_HPP_

#include <cstdint>
#include <set>
#include <string>

#include "../../../detail/tflm/model/graph_rules.hpp"
#include "../arena/model_needs.hpp"
#include "kernel_check.hpp"
#include "resource_variables.hpp"

namespace preflite {
namespace host {
namespace detail {

// The Links of tflm::GraphRules.
class GraphCheck {
 public:
  GraphCheck(const Graph& graph, const TflmTarget& target, const KernelCheck& kernels,
             Causes& causes, Report& report)
      : graph_(graph),
        target_(target),
        kernels_(kernels),
        causes_(causes),
        report_(report),
        view_(graph.model()),
        variables_(graph),
        is_compressed_(is_compressed(graph)) {
    for (const SubgraphInfo& one : graph.subgraphs())
      inputs_.insert(one.inputs.begin(), one.inputs.end());
  }

  void run() { tflm::GraphRules<GraphCheck>(view_, target_.build, *this).run(); }

 private:
  friend class tflm::GraphRules<GraphCheck>;

  static constexpr bool kFollowsCalls = true;
  static constexpr bool kHasVariables = true;
  static constexpr bool kHasNpu = true;

  const SubgraphInfo& subgraph() const { return graph_.subgraphs()[view_.subgraph()]; }
  const TensorInfo& tensor_at(int32_t index) const {
    return subgraph().tensors[static_cast<size_t>(index)];
  }

  static uint32_t index_or_none(int64_t node) {
    return node < 0 ? kNoNode : static_cast<uint32_t>(node);
  }
  static tflm::Int elements_in(const TensorInfo& tensor) {
    return tflm::Int::nearest_to(static_cast<int64_t>(tensor.elements));
  }

  uint32_t writer_of(int32_t index, uint32_t /*node*/) const {
    return index_or_none(tensor_at(index).producer);
  }
  uint32_t first_user_of(int32_t index) const {
    const TensorInfo& tensor = tensor_at(index);
    return index_or_none(tensor.consumer >= 0 ? tensor.consumer : tensor.producer);
  }
  bool is_input(int32_t index) const { return inputs_.count(&tensor_at(index)) != 0; }
  tflm::Int elements_of(int32_t index) const { return elements_in(tensor_at(index)); }
  bool ships_kernel(uint32_t node) const {
    return target_.methods.count(subgraph().nodes[node].op) != 0;
  }
  bool has_compressed_tensors() const { return is_compressed_; }

  tflm::VariableUse variable_of(uint32_t node) const {
    const ResourceVariables::Variable* variable = variables_.used_by(subgraph().nodes[node]);
    const Node* first = variable != nullptr ? variable->first_assignment : nullptr;
    if (first == nullptr) return {variable != nullptr, {0, kNoNode}};
    return {true,
            {first->subgraph, first->index},
            first->input(1)->type,
            elements_in(*first->input(1))};
  }

  void report(tflm::Rule rule, uint32_t at, int32_t index, int32_t found) {
    const Node* node = at != kNoNode ? &subgraph().nodes[at] : nullptr;
    const TensorInfo* tensor = index != kNoTensor ? &tensor_at(index) : nullptr;
    if (rule == tflm::Rule::kUnallocatable && kernels_.has_refused(node)) return;
    Finding finding = node != nullptr && tensor == nullptr ? of_node(rule, *node)
                      : tensor != nullptr                  ? of_tensor(rule, *tensor, node, found)
                                                           : of_model(rule, found);
    if (is_of_data(rule) && tensor != nullptr) finding = with_cause(finding, *tensor, node);
    Finding& added = report_.add(finding);
    if (node != nullptr) added.at(*node);
  }

  static bool is_of_data(tflm::Rule rule) {
    return rule >= tflm::Rule::kUnallocatable && rule <= tflm::Rule::kShortBuffer;
  }

  Finding with_cause(const Finding& finding, const TensorInfo& tensor, const Node* node) {
    if (tensor.type == TensorType::kVariant) return causes_.as_symptom(finding);
    return node != nullptr && causes_.is_needless(*node) ? causes_.as_symptom(finding, *node)
                                                         : finding;
  }

  Finding of_model(tflm::Rule rule, int32_t found) const {
    if (rule == tflm::Rule::kSchemaVersion)
      return say(catalogue::kSchemaVersion, "", {{"version", graph_.model().version()}});
    if (rule == tflm::Rule::kCompressed) return say(catalogue::kCompressedWithoutFlag);
    if (rule == tflm::Rule::kOfflinePlan) return say(catalogue::kBadOfflinePlan);
    // In the order of tflm::AbsentList.
    constexpr const char* kLists[] = {"buffers", "inputs", "outputs", "tensors"};
    const bool is_of_model = static_cast<tflm::AbsentList>(found) == tflm::AbsentList::kBuffers;
    return say(catalogue::kAbsentList, "",
               {{"owner", is_of_model ? "the model" : cat("subgraph ", view_.subgraph())},
                {"list", kLists[found]}});
  }

  Finding of_node(tflm::Rule rule, const Node& node) const {
    switch (rule) {
      case tflm::Rule::kExternalData:
        return say(catalogue::kExternalWeights, node.op);
      case tflm::Rule::kIntermediate:
        return say(catalogue::kOmittedIntermediate, node.op);
      case tflm::Rule::kUnplannedCall:
        return say(catalogue::kUnplannedSubgraph, node.op);
      case tflm::Rule::kNamelessVariable:
        return say(catalogue::kNamelessVariable, node.op);
      case tflm::Rule::kUnassignedVariable:
        return say(catalogue::kUnassignedVariable, node.op,
                   {{"name", variables_.used_by(node)->name}});
      default:
        return say(
            catalogue::kOtherNpu, node.op,
            {{"compiled", npu_name(npu_of(graph_, node))}, {"npu", npu_name(target_.build.npu)}});
    }
  }

  Finding of_tensor(tflm::Rule rule, const TensorInfo& tensor, const Node* node,
                    int32_t found) const {
    if (rule == tflm::Rule::kResizedVariable && node != nullptr) {
      const ResourceVariables::Variable& variable = *variables_.used_by(*node);
      return say(catalogue::kResizedVariable, node->op,
                 {{"name", variable.name},
                  {"found", tensor.type_and_shape()},
                  {"first", variable.first_assignment->input(1)->type_and_shape()}});
    }
    return say(wording_about_tensor(rule), node != nullptr ? node->op : "",
               {{"tensor", tensor.label()},
                {"writer", found},
                {"shape", join(tensor.shape, ",")},
                {"type", type_name(tensor.type)},
                {"advice", advice_for_types(tensor.type)},
                {"type_and_shape", tensor.type_and_shape()},
                {"bytes", counted(tensor.data.size(), "byte")}});
  }

  static const Wording& wording_about_tensor(tflm::Rule rule) {
    switch (rule) {
      case tflm::Rule::kOperatorOrder:
        return catalogue::kOperatorOrder;
      case tflm::Rule::kUnwrittenInput:
        return catalogue::kUnwrittenTensor;
      case tflm::Rule::kUnreadInput:
        return catalogue::kUnreadTensor;
      case tflm::Rule::kUnwrittenOutput:
        return catalogue::kUnwrittenOutput;
      case tflm::Rule::kConstantInput:
        return catalogue::kConstantInput;
      case tflm::Rule::kIntermediate:
        return catalogue::kIntermediateTensor;
      case tflm::Rule::kUnallocatable:
        return catalogue::kCannotAllocate;
      case tflm::Rule::kUnusedHuge:
        return catalogue::kUnusedHugeTensor;
      case tflm::Rule::kConstantVariable:
        return catalogue::kConstantVariable;
      case tflm::Rule::kExternalData:
        return catalogue::kExternalWeights;
      case tflm::Rule::kSparse:
        return catalogue::kSparseWeights;
      default:
        return catalogue::kShortBuffer;
    }
  }

  const Graph& graph_;
  const TflmTarget& target_;
  const KernelCheck& kernels_;
  Causes& causes_;
  Report& report_;
  tflm::GraphView view_;
  ResourceVariables variables_;
  bool is_compressed_;
  std::set<const TensorInfo*> inputs_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_GRAPH_CHECK_HPP_
