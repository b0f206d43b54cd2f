// Holds the nodes that share a resource variable against each other: micro_resource_variable.cc.
#ifndef PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_

#include "../../finding.hpp"
#include "host_check.hpp"
#include "resource_variables.hpp"

namespace preflite {
namespace host {
namespace detail {

inline void check_variables(const Graph& graph, Report& report) {
  const auto bytes_of = [](const TensorInfo& tensor) {
    return times(tensor.elements, tflm::element_bytes(tensor.type));
  };
  const ResourceVariables variables(graph);
  bool has_handle = false;
  for (const Node* node : graph.nodes()) {
    if (node->code == Op::kVarHandle && node->output(0) != nullptr) {
      const String name =
          node->view.option(PREFLITE_KEY(VarHandleOptions, shared_name)).value_or({});
      // It compares a name that is absent with those that it has.
      if (name.bytes().data() == nullptr && has_handle)
        report.add(catalogue::kNamelessVariable, node->op).at(*node);
      has_handle = true;
    }
    const bool is_read = node->code == Op::kReadVariable;
    if (!is_read && node->code != Op::kAssignVariable) continue;
    const TensorInfo* value = is_read ? node->output(0) : node->input(1);
    const ResourceVariables::Variable* variable = variables.used_by(*node);
    if (variable == nullptr || value == nullptr) continue;
    if (variable->first_assignment == nullptr) {
      report.add(catalogue::kUnassignedVariable, node->op, {{"name", variable->name}}).at(*node);
      continue;
    }
    const TensorInfo& first = *variable->first_assignment->input(1);
    if (bytes_of(*value) == bytes_of(first) && value->type == first.type) continue;
    report
        .add(catalogue::kResizedVariable, node->op,
             {{"name", variable->name},
              {"found", value->type_and_shape()},
              {"first", first.type_and_shape()}})
        .at(*node);
  }
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_
