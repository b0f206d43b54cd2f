// What a node refers to besides its tensors: subgraphs, and resource variables.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_REFERENCES_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_REFERENCES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../subgraph.hpp"
#include "../../saturating.hpp"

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

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_REFERENCES_HPP_
