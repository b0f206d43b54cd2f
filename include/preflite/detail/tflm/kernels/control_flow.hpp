// Ops that run subgraphs, and resource variables. The planner visits subgraphs in the order of
// MarkSubgraphLifetimesIfNecessary in micro_allocation_info.cc.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kCallOnce, AddCallOnce) {  // call_once.cc
  kernel.takes_any_type();
  kernel.runs_subgraph(PREFLITE_KEY(CallOnceOptions, init_subgraph_index));
}

PREFLITE_KERNEL(kIf, AddIf) {  // if.cc
  kernel.takes(input(0), kBool);
  kernel.runs_subgraph(PREFLITE_KEY(IfOptions, then_subgraph_index));
  kernel.runs_subgraph(PREFLITE_KEY(IfOptions, else_subgraph_index));
}

PREFLITE_KERNEL(kWhile, AddWhile) {  // while.cc
  kernel.takes_any_type();
  kernel.runs_subgraph(PREFLITE_KEY(WhileOptions, cond_subgraph_index));
  kernel.runs_subgraph(PREFLITE_KEY(WhileOptions, body_subgraph_index));
}

PREFLITE_KERNEL(kVarHandle, AddVarHandle) {  // var_handle.cc
  kernel.takes_any_type();
  kernel.advises(Rule::kNeedsResourceVariables);
}

PREFLITE_KERNEL(kReadVariable, AddReadVariable) {  // read_variable.cc
  kernel.takes(input(0), kResource);
  kernel.advises(Rule::kNeedsResourceVariables);
}

PREFLITE_KERNEL(kAssignVariable, AddAssignVariable) {  // assign_variable.cc
  kernel.takes(input(0), kResource | kI32);
  kernel.advises(Rule::kNeedsResourceVariables);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_
