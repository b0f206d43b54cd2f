// Ops that run subgraphs, and resource variables.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONTROL_FLOW_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kCallOnce, AddCallOnce) {  // call_once.cc
  kernel.needs_operands(0, 0);
  kernel.needs(kernel.has_options(PREFLITE_OPTION(CallOnceOptions, init_subgraph_index)),
               Rule::kNoOptions);
}
PREFLITE_MEMORY(kCallOnce, Options(4), State(8)) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kIf, AddIf) {  // if.cc
  constexpr auto kThen = PREFLITE_OPTION(IfOptions, then_subgraph_index);
  constexpr auto kElse = PREFLITE_OPTION(IfOptions, else_subgraph_index);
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
  constexpr auto kCondition = PREFLITE_OPTION(WhileOptions, cond_subgraph_index);
  constexpr auto kBody = PREFLITE_OPTION(WhileOptions, body_subgraph_index);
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
