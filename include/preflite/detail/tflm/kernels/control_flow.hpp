// Ops that run subgraphs, and resource variables.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_

#include "../../../subgraph.hpp"
#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The subgraphs that a node runs. The verifier has held each below their number.
struct Callees {
  constexpr const uint32_t* begin() const { return indices; }
  constexpr const uint32_t* end() const { return indices + count; }

  template <size_t kRow>
  constexpr Callees& add(Operator node, FieldKey<kRow> key) {
    static_assert(row_at(kRow).role == Role::kSubgraph, "the option must be a subgraph's index");
    if (node.option(key).ok()) indices[count++] = static_cast<uint32_t>(node.option(key).value());
    return *this;
  }

  uint32_t count = 0;
  uint32_t indices[2] = {};
};

// In the order of MarkSubgraphLifetimesIfNecessary, in ../micro_allocation_info.cc.
constexpr Callees callees_of(Operator node) {
  const Op code = node.op().code();
  Callees callees;
  if (code == Op::kCallOnce) callees.add(node, PREFLITE_KEY(CallOnceOptions, init_subgraph_index));
  if (code == Op::kIf)
    callees.add(node, PREFLITE_KEY(IfOptions, then_subgraph_index))
        .add(node, PREFLITE_KEY(IfOptions, else_subgraph_index));
  if (code == Op::kWhile)
    callees.add(node, PREFLITE_KEY(WhileOptions, cond_subgraph_index))
        .add(node, PREFLITE_KEY(WhileOptions, body_subgraph_index));
  return callees;
}

PREFLITE_KERNEL(kCallOnce, AddCallOnce) {  // call_once.cc
  kernel.needs_operands(0, 0);
  kernel.needs(kernel.has_options(PREFLITE_KEY(CallOnceOptions, init_subgraph_index)),
               Rule::kNoOptions);
}
PREFLITE_MEMORY(kCallOnce, Options(4), State(8)) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kIf, AddIf) {  // if.cc
  constexpr auto kThen = PREFLITE_KEY(IfOptions, then_subgraph_index);
  constexpr auto kElse = PREFLITE_KEY(IfOptions, else_subgraph_index);
  kernel.needs_operands(at_least(1), at_least(0));
  kernel.takes(input(0), kBool);
  kernel.needs_elements(input(0), 1);
  kernel.needs(kernel.has_options(kThen), Rule::kNoOptions);
  if (!kernel.has_options(kThen)) return;
  const Int branches[] = {kernel.option(kThen), kernel.option(kElse)};
  for (const Int branch : branches) {
    kernel.passes(input(1), branch);
    kernel.receives(branch);
  }
}
PREFLITE_MEMORY(kIf, Options(8), State(8)) { memory.opens(input(0)); }

PREFLITE_KERNEL(kWhile, AddWhile) {  // while.cc
  constexpr auto kCondition = PREFLITE_KEY(WhileOptions, cond_subgraph_index);
  constexpr auto kBody = PREFLITE_KEY(WhileOptions, body_subgraph_index);
  kernel.needs_operands(at_least(0), kernel.input_count());
  kernel.needs(kernel.has_options(kBody), Rule::kNoOptions);
  if (!kernel.has_options(kBody)) return;
  kernel.passes(input(0), kernel.option(kCondition));
  kernel.needs_condition(kernel.option(kCondition));
  kernel.passes(input(0), kernel.option(kBody));
  kernel.receives(kernel.option(kBody));
  // It copies each input to its output first.
  for (int32_t at = 0; at < kernel.input_count(); ++at) {
    kernel.needs_type_of(output(at), input(at));
    kernel.makes(output(at), kernel.shape(input(at)), Stored::kCounted);
  }
}
PREFLITE_MEMORY(kWhile, Options(8), State(8)) { memory.prepares_nothing(); }

// A variable's handle points into its kernel's state, so the planner leaves this tensor out.
constexpr int32_t handle_made_by(Operator node) {
  return node.op() == Op::kVarHandle && !node.outputs().empty() ? node.outputs()[0] : kNoTensor;
}
constexpr String name_of_handle(Operator handle) {
  return handle.option(PREFLITE_KEY(VarHandleOptions, shared_name)).value_or({});
}
constexpr String container_of(Operator handle) {
  return handle.option(PREFLITE_KEY(VarHandleOptions, container)).value_or({});
}
// Long names that many nodes share would take too long to compare.
constexpr Bytes start_of(String name) { return {name.bytes().data(), smaller(name.size(), 1024)}; }

PREFLITE_KERNEL(kVarHandle, AddVarHandle) {  // var_handle.cc
  kernel.reads_operands(0);
  kernel.advises(Rule::kNeedsResourceVariables);
}
PREFLITE_MEMORY(kVarHandle, Options::of_pointers(2), State(4)) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kReadVariable, AddReadVariable) {  // read_variable.cc
  kernel.needs_operands(1);
  kernel.takes(input(0), kResource);
  kernel.needs_elements(input(0), 1);
  kernel.advises(Rule::kNeedsResourceVariables);
}
PREFLITE_MEMORY(kReadVariable, Options(), State()) { memory.opens(input(0)); }

PREFLITE_KERNEL(kAssignVariable, AddAssignVariable) {  // assign_variable.cc
  kernel.needs_operands(2, 0);
  kernel.takes(input(0), kResource | kI32);
  kernel.needs_elements(input(0), 1);
  kernel.advises(Rule::kNeedsResourceVariables);
}
PREFLITE_MEMORY(kAssignVariable, Options(), State().decompressing(1)) {
  memory.opens(input(1));
  memory.assigns_variable(input(1));
  memory.decompresses(input(1));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_
