// What TFLM asks of a model as a whole, whichever kernels run its nodes.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../../../version.hpp"
#include "../arena/offline_plan.hpp"
#include "../fault.hpp"
#include "../tensor_sizes.hpp"
#include "all_nodes.hpp"
#include "npu.hpp"
#include "references.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The `found` of Rule::kAbsentList.
enum class AbsentList : int32_t { kBuffers, kInputs, kOutputs, kTensors };

// The resource variable that a node reads or assigns.
struct VariableUse {
  bool is_known;             // A handle that is passed into a subgraph is not followed.
  NodeRef first_assignment;  // It gives the variable its memory, for a value of this kind.
  TensorType first_type = TensorType::kFloat32;
  Int first_elements = 0;
};

// The host has an index of a model, and firmware searches it. Either is a `Links`. It answers for
// the subgraph that the view stands in, with:
//   uint32_t writer_of(int32_t tensor, uint32_t node)
//       One before `node`, or else the first; or kNoNode.
//   uint32_t first_user_of(int32_t tensor)
//       Its first reader, or else writer; or kNoNode.
//   Int elements_of(int32_t tensor)
//       By its stored shape.
//   bool ships_kernel(uint32_t node)
//       Whether TFLM has one for its op.
//   bool is_input(int32_t tensor)
//   VariableUse variable_of(uint32_t node)
//   bool has_compressed_tensors()
//   void report(Rule, uint32_t node, int32_t tensor, int32_t found)
//   kFollowsCalls, kHasVariables, kHasNpu
//       False where those ops are refused anyway.
template <class Links>
class GraphRules {
 public:
  constexpr GraphRules(GraphView& graph, const Target& target, Links& links)
      : graph_(graph), target_(target), links_(links) {}

  PREFLITE_NOINLINE constexpr void run() {
    graph_.enter(0);
    if (graph_.version() != PREFLITE_SCHEMA_VERSION)
      links_.report(Rule::kSchemaVersion, kNoNode, kNoTensor,
                    static_cast<int32_t>(graph_.version()));
    if (links_.has_compressed_tensors() && target_.compression == BuildFlag::kOff)
      report(Rule::kCompressed, kNoNode);
    if (OfflinePlan(graph_).is_bad()) report(Rule::kOfflinePlan, kNoNode);
    // A file may leave out an empty list, and TFLM allows for that in some places only.
    needs_list(graph_.has_buffers() || total_tensors(graph_) == 0, AbsentList::kBuffers);
    needs_list(graph_.stores(PREFLITE_KEY(SubGraph, inputs)), AbsentList::kInputs);
    needs_list(graph_.stores(PREFLITE_KEY(SubGraph, outputs)), AbsentList::kOutputs);
    for (uint32_t index = 0; graph_.enter(index); ++index) {
      needs_list(graph_.stores(PREFLITE_KEY(SubGraph, tensors)), AbsentList::kTensors);
      for (uint32_t node = 0; node < graph_.node_count(); ++node) check_node(node);
      for (int32_t tensor = 0; tensor < graph_.tensor_count(); ++tensor) check_tensor(tensor);
      check_interface();
    }
  }

 private:
  constexpr void report(Rule rule, uint32_t node, int32_t tensor = kNoTensor) {
    links_.report(rule, node, tensor, 0);
  }
  constexpr void needs_list(bool is_stored, AbsentList list) {
    if (!is_stored)
      links_.report(Rule::kAbsentList, kNoNode, kNoTensor, static_cast<int32_t>(list));
  }

  constexpr void check_node(uint32_t at) {
    const OperatorView node = graph_.node(at);
    int32_t place = 0;
    for (const int32_t tensor : node.inputs()) check_order(at, place++, tensor);
    if (node.has_appended_options()) report(Rule::kExternalData, at);
    for (const int32_t tensor : node.intermediates()) {
      // ValidateSubgraph, in micro_allocation_info.cc, takes an omitted one's -1 for an index.
      if (tensor != kNoTensor && links_.elements_of(tensor) == 0) continue;
      if (links_.ships_kernel(at) || graph_.code_of(at) == Op::kCustom)
        report(Rule::kIntermediate, at, tensor);
      break;
    }
    if (Links::kFollowsCalls) check_call(at);
    if (Links::kHasVariables) check_variable(at);
    if (Links::kHasNpu && graph_.op_of(at) == "ethos-u") check_npu(at);
  }

  // These kernels go by stored shapes, and never read this input's values.
  static constexpr bool is_never_read(Op code, int32_t place) {
    if (code == Op::kReshape || code == Op::kSplitV) return place == 1;
    return place == 0 &&
           (code == Op::kTransposeConv || code == Op::kShape || code == Op::kZerosLike);
  }

  constexpr bool needs_writer(int32_t index) {
    const TensorView tensor = graph_.tensor(index);
    return !graph_.has_data(tensor) && !tensor.is_variable() && links_.elements_of(index) != 0 &&
           !links_.is_input(index);
  }

  // A custom op may take an unwritten tensor for scratch, and lay its constants out as it likes. Of
  // TFLM's own, two do.
  constexpr bool has_own_ways(uint32_t at) {
    const OpId op = graph_.op_of(at);
    return op.code() == Op::kCustom &&
           (!links_.ships_kernel(at) || op == "ethos-u" || op == "TFLM_DECODE");
  }

  // TFLM runs the nodes in the file's order.
  constexpr void check_order(uint32_t at, int32_t place, int32_t tensor) {
    if (tensor == kNoTensor || !needs_writer(tensor)) return;
    const uint32_t writer = links_.writer_of(tensor, at);
    if (writer < at) return;
    if (writer == kNoNode && has_own_ways(at)) return;
    const Rule rule = is_never_read(graph_.code_of(at), place) ? Rule::kUnreadInput
                      : writer == kNoNode                      ? Rule::kUnwrittenInput
                                                               : Rule::kOperatorOrder;
    links_.report(rule, at, tensor, writer == kNoNode ? 0 : static_cast<int32_t>(writer));
  }

  constexpr void check_call(uint32_t at) {
    const Op code = graph_.code_of(at);
    if (code != Op::kIf && code != Op::kWhile && code != Op::kCallOnce) return;
    // The planner, in micro_allocation_info.cc, knows these ops by the newer of their two codes.
    if (!graph_.has_newer_code(at)) report(Rule::kUnplannedCall, at);
    if (code == Op::kCallOnce) return;
    const uint32_t caller = graph_.subgraph();
    for (const uint32_t callee : callees_of(graph_.whole_node(at))) {
      graph_.enter(callee);
      needs_list(graph_.stores(PREFLITE_KEY(SubGraph, inputs)), AbsentList::kInputs);
    }
    graph_.enter(caller);
  }

  // FindId, in micro_resource_variable.cc, compares a handle's names with the earlier ones', even
  // those that are absent. It passes over the containers only if the later one has none.
  constexpr void check_names(uint32_t at, Operator handle) {
    const bool has_container = container_of(handle).is_stored();
    lacks_name_ = lacks_name_ || !name_of_handle(handle).is_stored();
    if ((has_handle_ && lacks_name_) || (has_container && lacks_container_))
      report(Rule::kNamelessVariable, at);
    lacks_container_ = lacks_container_ || !has_container;
    has_handle_ = true;
  }

  // micro_resource_variable.cc
  constexpr void check_variable(uint32_t at) {
    const Operator node = graph_.whole_node(at);
    if (handle_made_by(node) != kNoTensor) check_names(at, node);
    const int32_t index = node.op() == Op::kReadVariable     ? tensor_at(node.outputs(), 0)
                          : node.op() == Op::kAssignVariable ? tensor_at(node.inputs(), 1)
                                                             : kNoTensor;
    if (index == kNoTensor) return;
    const VariableUse use = links_.variable_of(at);
    if (!use.is_known) return;
    if (!use.first_assignment.exists()) return report(Rule::kUnassignedVariable, at);
    if (graph_.tensor(index).type() != use.first_type ||
        links_.elements_of(index) != use.first_elements)
      report(Rule::kResizedVariable, at, index);
  }

  constexpr void check_npu(uint32_t at) {
    const Npu compiled = npu_of_payload(graph_, at);
    const bool is_same =
        compiled.product == target_.npu.product && compiled.macs == target_.npu.macs;
    if (compiled.is_stated() && target_.npu.is_stated() && !is_same && links_.ships_kernel(at))
      report(Rule::kOtherNpu, at);
  }

  constexpr void check_interface() {
    for (const int32_t input : graph_.inputs()) {
      if (graph_.has_data(graph_.tensor(input))) report(Rule::kConstantInput, kNoNode, input);
    }
    for (const int32_t output : graph_.outputs()) {
      if (needs_writer(output) && links_.writer_of(output, graph_.node_count()) == kNoNode)
        report(Rule::kUnwrittenOutput, kNoNode, output);
    }
  }

  // A tensor's fault goes to its first user, which is looked for only if there is a fault.
  constexpr void check_tensor(int32_t index) {
    const TensorView tensor = graph_.tensor(index);
    if (!can_allocate(tensor.type()))
      return report(Rule::kUnallocatable, links_.first_user_of(index), index);
    const Int bytes = links_.elements_of(index) * element_bytes(tensor.type());
    if (graph_.has_data(tensor)) return check_constant(index, tensor, bytes);
    bool is_unfit = is_too_large(bytes);
    for (const int32_t size : tensor.shape()) is_unfit = is_unfit || size < 0;
    // TFLM plans it like any other. The sizes of a node's operands are its kernel's concern.
    if (is_unfit && links_.first_user_of(index) == kNoNode)
      report(Rule::kUnusedHuge, kNoNode, index);
  }

  constexpr void check_constant(int32_t index, TensorView tensor, Int bytes) {
    const bool is_external = graph_.is_appended(tensor.buffer()) || tensor.is_external();
    const Rule rule = tensor.is_variable() ? Rule::kConstantVariable
                      : is_external        ? Rule::kExternalData
                      : tensor.is_sparse() ? Rule::kSparse
                                           : Rule::kShortBuffer;
    const auto unpacked = static_cast<uint32_t>(bytes.value);
    const uint32_t stored = tensor.type() == TensorType::kInt4 ? (unpacked + 1) / 2 : unpacked;
    if (rule == Rule::kShortBuffer &&
        (stored <= graph_.data_size(tensor) || links_.has_compressed_tensors()))
      return;
    const uint32_t user = links_.first_user_of(index);
    if (user == kNoNode) return;
    const bool is_of_layout = rule == Rule::kSparse || rule == Rule::kShortBuffer;
    if (!is_of_layout || (links_.ships_kernel(user) && !has_own_ways(user)))
      report(rule, user, index);
  }

  GraphView& graph_;
  const Target& target_;
  Links& links_;
  // Of the handles so far.
  bool has_handle_ = false;
  bool lacks_name_ = false;
  bool lacks_container_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_
