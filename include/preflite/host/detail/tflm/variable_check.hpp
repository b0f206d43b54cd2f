// Holds the nodes that share a resource variable against each other: micro_resource_variable.cc.
#ifndef PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "../../finding.hpp"
#include "node_facts.hpp"

namespace preflite {
namespace host {
namespace detail {

inline void check_variables(const Graph& graph, Report& report) {
  const auto bytes_of = [](const TensorInfo& tensor) {
    return times(tensor.elements, tflm::element_bytes(tensor.type));
  };
  // A handle that is passed into a subgraph is not followed.
  std::map<const TensorInfo*, std::string_view> names;
  // The first ASSIGN_VARIABLE that TFLM prepares gives a variable its memory.
  std::map<std::string_view, const TensorInfo*> first_values;
  for (const Node* node : graph.nodes()) {
    if (node->code == Op::kVarHandle && node->output(0) != nullptr) {
      const String name =
          node->view.option(PREFLITE_KEY(VarHandleOptions, shared_name)).value_or({});
      // It compares a name that is absent with those that it has.
      if (name.bytes().data() == nullptr && !names.empty())
        report.add(catalogue::kNamelessVariable, node->op).at(*node);
      // Long names that many nodes share would take too long to compare.
      names[node->output(0)] = view_of(name).substr(0, 1024);
    }
    const auto name = names.find(node->input(0));
    if (node->code == Op::kAssignVariable && name != names.end() && node->input(1) != nullptr)
      first_values.emplace(name->second, node->input(1));
  }
  for (const Node* node : graph.nodes()) {
    const bool is_read = node->code == Op::kReadVariable;
    const TensorInfo* value = is_read ? node->output(0) : node->input(1);
    const auto name = names.find(node->input(0));
    if ((!is_read && node->code != Op::kAssignVariable) || name == names.end() || value == nullptr)
      continue;
    const auto first = first_values.find(name->second);
    if (first == first_values.end()) {
      report.add(catalogue::kUnassignedVariable, node->op, {{"name", name->second}}).at(*node);
    } else if (bytes_of(*value) != bytes_of(*first->second) || value->type != first->second->type) {
      report
          .add(catalogue::kResizedVariable, node->op,
               {{"name", name->second},
                {"found", value->type_and_shape()},
                {"first", first->second->type_and_shape()}})
          .at(*node);
    }
  }
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_VARIABLE_CHECK_HPP_
