// Tells a model's resource variables apart by searching, as micro_resource_variable.cc does.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_VARIABLE_SEARCH_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_VARIABLE_SEARCH_HPP_

#include <stddef.h>
#include <stdint.h>

#include "graph_rules.hpp"
#include "model_search.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// A variable is known by the first VAR_HANDLE that stands for it.
class VariableSearch {
 public:
  constexpr explicit VariableSearch(ModelSearch& search) : search_(search) {}

  // For a READ_VARIABLE or an ASSIGN_VARIABLE of the search's subgraph.
  constexpr VariableUse use_by(uint32_t user) {
    const NodeRef variable = variable_of({search_.subgraph(), user});
    if (!variable.exists()) return {false, variable};
    for (AllNodes all(search_.model().subgraphs()); step(all);) {
      const bool assigns =
          all.node().op() == Op::kAssignVariable && tensor_at(all.node().inputs(), 1) != kNoTensor;
      if (!assigns || !(variable_of(all.ref()) == variable)) continue;
      const TensorView value =
          GraphView(search_.model(), all.ref().subgraph).tensor(all.node().inputs()[1]);
      if (search_.affords(value.shape().size()))
        return {true, all.ref(), value.type(), stored_elements(value)};
    }
    return {true, no_node()};
  }

 private:
  static constexpr NodeRef no_node() { return {0, kNoNode}; }

  constexpr bool step(AllNodes& all) { return search_.affords(1) && all.next(); }

  constexpr NodeRef variable_of(NodeRef user) {
    const SubGraph graph = search_.model().subgraphs()[user.subgraph];
    const int32_t handle = tensor_at(graph.operators()[user.index].inputs(), 0);
    if (handle == kNoTensor) return no_node();
    // A constant holds the id itself.
    const Vector<uint32_t> constant(graph.tensors()[handle].data());
    for (uint32_t at = user.index; at-- > 0 && search_.affords(1);) {
      const Operator node = graph.operators()[at];
      if (tensor_at(node.outputs(), 0) == handle && node.op() == Op::kVarHandle)
        return first_handle_like(node);
    }
    return constant.empty() ? no_node() : variable_numbered(constant[0]);
  }

  constexpr NodeRef variable_numbered(uint32_t id) {
    for (AllNodes all(search_.model().subgraphs()); step(all);) {
      const bool is_new =
          handle_made_by(all.node()) != kNoTensor && first_handle_like(all.node()) == all.ref();
      if (is_new && id-- == 0) return all.ref();
    }
    return no_node();
  }

  // A handle without a container takes the first variable of its name, in any container.
  constexpr NodeRef first_handle_like(Operator handle) {
    bool is_first_of_name = true;
    for (AllNodes all(search_.model().subgraphs()); step(all);) {
      const Operator other = all.node();
      if (handle_made_by(other) == kNoTensor ||
          !are_alike(name_of_handle(other), name_of_handle(handle)))
        continue;
      const bool makes_variable = is_first_of_name || container_of(other).is_stored();
      if (!container_of(handle).is_stored() ||
          (makes_variable && are_alike(container_of(other), container_of(handle))))
        return all.ref();
      is_first_of_name = false;
    }
    return no_node();
  }

  constexpr bool are_alike(String one, String other) {
    const Bytes left = start_of(one);
    const Bytes right = start_of(other);
    if (left.size() != right.size()) return false;
    // Names mostly differ at their ends.
    for (size_t at = left.size(); at-- > 0 && search_.affords(at % 8 == 0 ? 1 : 0);) {
      if (left.data()[at] != right.data()[at]) return false;
    }
    return true;
  }

  ModelSearch& search_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_VARIABLE_SEARCH_HPP_
