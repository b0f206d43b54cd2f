// What TFLM asks of a model as a whole, whichever kernels run its nodes.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../../../version.hpp"
#include "../arena/compression.hpp"
#include "../arena/offline_plan.hpp"
#include "../fault.hpp"
#include "../kernels/control_flow.hpp"
#include "../node_view.hpp"
#include "../tensor_sizes.hpp"
#include "all_nodes.hpp"
#include "npu.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The `found` of Rule::kAbsentList.
enum class AbsentList : int32_t { kBuffers, kInputs, kOutputs, kTensors };

// The resource variable that a node reads or assigns.
struct VariableUse {
  bool is_known;             // A handle that is passed into a subgraph is not followed.
  NodeRef first_assignment;  // It gives the variable its memory.
};

// The host has an index of a model, and firmware searches it. Either is a `Links`, which has:
//   uint32_t writer_of(TensorRef, uint32_t node)   one before `node`, or else the first; or kNoNode
//   uint32_t first_user_of(TensorRef)              its first reader, or else writer; or kNoNode
//   bool is_input(TensorRef)                       of its subgraph
//   Int elements_of(TensorRef)                 by its stored shape
//   bool ships_kernel(NodeRef)                     whether TFLM has one for the node
//   VariableUse variable_of(NodeRef)
//   void report(Rule, NodeRef, int32_t tensor, int32_t found)
//   kFollowsCalls, kHasVariables, kHasNpu          false where those ops are refused anyway
template <class Links>
class GraphRules {
 public:
  constexpr GraphRules(Model model, const Target& target, Links& links)
      : model_(model),
        target_(target),
        links_(links),
        is_compressed_(!compression_metadata(model).empty()) {}

  PREFLITE_NOINLINE constexpr void run() {
    if (model_.version() != PREFLITE_SCHEMA_VERSION)
      links_.report(Rule::kSchemaVersion, whole_model(), kNoTensor,
                    static_cast<int32_t>(model_.version()));
    if (is_compressed_ && target_.compression == BuildFlag::kOff)
      report(Rule::kCompressed, whole_model());
    for (AllNodes all(model_.subgraphs()); all.next();) check_node(all.ref(), all.node());
    for (uint32_t index = 0; index < model_.subgraphs().size(); ++index) check_subgraph(index);
    // A file may leave out an empty list, and TFLM allows for that in some places only.
    if (model_.buffers().empty() && tensor_count(model_) != 0)
      report_absent(0, AbsentList::kBuffers);
    needs_list(0, graph(0).inputs().bytes().data() != nullptr, AbsentList::kInputs);
    needs_list(0, graph(0).outputs().bytes().data() != nullptr, AbsentList::kOutputs);
    if (OfflinePlan(model_).is_bad()) report(Rule::kOfflinePlan, whole_model());
  }

 private:
  static constexpr NodeRef whole_model() { return {0, kNoNode}; }

  constexpr SubGraph graph(uint32_t index) const { return model_.subgraphs()[index]; }
  constexpr Operator node_at(NodeRef node) const {
    return graph(node.subgraph).operators()[node.index];
  }
  constexpr Tensor tensor(TensorRef ref) const { return graph(ref.subgraph).tensors()[ref.index]; }

  constexpr void report(Rule rule, NodeRef node, int32_t index = kNoTensor) {
    links_.report(rule, node, index, 0);
  }
  constexpr void needs_list(uint32_t subgraph, bool is_stored, AbsentList list) {
    if (!is_stored) report_absent(subgraph, list);
  }
  constexpr void report_absent(uint32_t subgraph, AbsentList list) {
    links_.report(Rule::kAbsentList, {subgraph, kNoNode}, kNoTensor, static_cast<int32_t>(list));
  }

  constexpr void check_node(NodeRef at, Operator node) {
    const Vector<int32_t> inputs = node.inputs();
    for (size_t place = 0; place < inputs.size(); ++place)
      check_order(at, node.op().code(), place, {at.subgraph, inputs[place]});
    if (node.has_appended_options()) report(Rule::kExternalData, at);
    for (const int32_t index : node.intermediates()) {
      if (index == kNoTensor || links_.elements_of({at.subgraph, index}) == 0) continue;
      if (links_.ships_kernel(at)) report(Rule::kIntermediate, at, index);
      break;
    }
    if (Links::kFollowsCalls) check_call(at, node);
    if (Links::kHasVariables) check_variable(at, node);
    if (Links::kHasNpu && node.op() == "ethos-u") check_npu(at, node);
  }

  // These kernels go by stored shapes, and never read this input's values.
  static constexpr bool is_never_read(Op code, size_t place) {
    if (code == Op::kReshape || code == Op::kSplitV) return place == 1;
    return place == 0 &&
           (code == Op::kTransposeConv || code == Op::kShape || code == Op::kZerosLike);
  }

  constexpr bool needs_writer(TensorRef ref) {
    return !has_data(tensor(ref)) && !tensor(ref).is_variable() && links_.elements_of(ref) != 0 &&
           !links_.is_input(ref);
  }

  // TFLM runs the nodes in the file's order. A custom op may take an unwritten tensor for scratch.
  constexpr void check_order(NodeRef at, Op code, size_t place, TensorRef input) {
    if (input.index == kNoTensor || !needs_writer(input)) return;
    const uint32_t writer = links_.writer_of(input, at.index);
    if (writer < at.index || (writer == kNoNode && code == Op::kCustom)) return;
    const Rule rule = is_never_read(code, place) ? Rule::kUnreadInput
                      : writer == kNoNode        ? Rule::kUnwrittenInput
                                                 : Rule::kOperatorOrder;
    links_.report(rule, at, input.index, static_cast<int32_t>(writer));
  }

  constexpr void check_call(NodeRef at, Operator node) {
    const Op code = node.op().code();
    if (code != Op::kIf && code != Op::kWhile && code != Op::kCallOnce) return;
    // The planner, in micro_allocation_info.cc, knows these ops by the newer of their two codes.
    if (node.code().reflect().get(PREFLITE_KEY(OperatorCode, builtin_code)).value() !=
        static_cast<int32_t>(code))
      report(Rule::kUnplannedCall, at);
    if (code == Op::kCallOnce) return;
    for (const uint32_t callee : callees_of(node))
      needs_list(callee, graph(callee).inputs().bytes().data() != nullptr, AbsentList::kInputs);
  }

  // micro_resource_variable.cc
  constexpr void check_variable(NodeRef at, Operator node) {
    if (handle_made_by(node) != kNoTensor) {
      // It compares a name that is absent with those that it has.
      if (name_of_handle(node).data() == nullptr && has_handle_)
        report(Rule::kNamelessVariable, at);
      has_handle_ = true;
    }
    const int32_t index = node.op() == Op::kReadVariable     ? tensor_at(node.outputs(), 0)
                          : node.op() == Op::kAssignVariable ? tensor_at(node.inputs(), 1)
                                                             : kNoTensor;
    if (index == kNoTensor) return;
    const VariableUse use = links_.variable_of(at);
    if (!use.is_known) return;
    const NodeRef assignment = use.first_assignment;
    if (!assignment.exists()) return report(Rule::kUnassignedVariable, at);
    const TensorRef value = {at.subgraph, index};
    const TensorRef first = {assignment.subgraph, node_at(assignment).inputs()[1]};
    if (tensor(value).type() != tensor(first).type() || bytes_of(value) != bytes_of(first))
      report(Rule::kResizedVariable, at, index);
  }

  constexpr Int bytes_of(TensorRef ref) {
    return links_.elements_of(ref) * element_bytes(tensor(ref).type());
  }

  constexpr void check_npu(NodeRef at, Operator node) {
    const Npu compiled = npu_of_payload(graph(at.subgraph), node);
    const bool is_same =
        compiled.product == target_.npu.product && compiled.macs == target_.npu.macs;
    if (compiled.is_stated() && target_.npu.is_stated() && !is_same && links_.ships_kernel(at))
      report(Rule::kOtherNpu, at);
  }

  constexpr void check_subgraph(uint32_t index) {
    const SubGraph subgraph = graph(index);
    for (uint32_t at = 0; at < subgraph.tensors().size(); ++at)
      check_tensor({index, static_cast<int32_t>(at)});
    for (const int32_t input : subgraph.inputs()) {
      if (has_data(tensor({index, input}))) report(Rule::kConstantInput, {index, kNoNode}, input);
    }
    const auto nodes = static_cast<uint32_t>(subgraph.operators().size());
    for (const int32_t output : subgraph.outputs()) {
      if (needs_writer({index, output}) && links_.writer_of({index, output}, nodes) == kNoNode)
        report(Rule::kUnwrittenOutput, {index, kNoNode}, output);
    }
    needs_list(index, subgraph.tensors().is_stored(), AbsentList::kTensors);
  }

  constexpr NodeRef user_of(TensorRef ref) { return {ref.subgraph, links_.first_user_of(ref)}; }

  // A tensor's fault goes to its first user, which is looked for only if there is a fault.
  constexpr void check_tensor(TensorRef ref) {
    const Tensor view = tensor(ref);
    if (!can_allocate(view.type())) return report(Rule::kUnallocatable, user_of(ref), ref.index);
    if (has_data(view)) return check_constant(ref, view);
    bool is_unfit = is_too_large(links_.elements_of(ref), view.type());
    for (const int32_t size : view.shape()) is_unfit = is_unfit || size < 0;
    // TFLM plans it like any other. The sizes of a node's operands are its kernel's concern.
    if (is_unfit && !user_of(ref).exists())
      report(Rule::kUnusedHuge, {ref.subgraph, kNoNode}, ref.index);
  }

  constexpr void check_constant(TensorRef ref, Tensor view) {
    const bool is_external = view.buffer().is_appended() || view.external_buffer() != 0;
    const Int bytes = bytes_of(ref);
    const Int stored = view.type() == TensorType::kInt4 ? quotient_rounded_up(bytes, 2) : bytes;
    const bool is_short =
        !is_compressed_ && static_cast<uint32_t>(stored.value) > view.data().size();
    if (!view.is_variable() && !is_external && !view.sparsity() && !is_short) return;
    const NodeRef user = user_of(ref);
    if (!user.exists()) return;
    if (view.is_variable()) return report(Rule::kConstantVariable, user, ref.index);
    if (is_external) return report(Rule::kExternalData, user, ref.index);
    // A custom op may lay its constants out as it likes.
    if (node_at(user).op().is_custom() || !links_.ships_kernel(user)) return;
    report(view.sparsity() ? Rule::kSparse : Rule::kShortBuffer, user, ref.index);
  }

  Model model_;
  const Target& target_;
  Links& links_;
  bool is_compressed_;
  bool has_handle_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_GRAPH_RULES_HPP_
