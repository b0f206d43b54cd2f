// Tells a model's resource variables apart, as micro_resource_variable.cc does.
#ifndef PREFLITE_HOST_DETAIL_TFLM_RESOURCE_VARIABLES_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_RESOURCE_VARIABLES_HPP_

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "../../../detail/tflm/model/references.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

class ResourceVariables {
 public:
  struct Variable {
    std::string_view name;
    // The first ASSIGN_VARIABLE that TFLM prepares gives it its memory. Null if there is none.
    const Node* first_assignment = nullptr;
  };

  explicit ResourceVariables(const Graph& graph) {
    std::map<const TensorInfo*, size_t> of_handles;
    for (const Node* node : graph.nodes()) {
      if (node->code == Op::kVarHandle && node->output(0) != nullptr)
        of_handles[node->output(0)] = id_for(*node);
      if (node->code != Op::kReadVariable && node->code != Op::kAssignVariable) continue;
      if (const auto found = of_handles.find(node->input(0)); found != of_handles.end())
        ids_[node] = found->second;
    }
    for (const Node* node : graph.nodes()) {
      const std::optional<size_t> id =
          node->code == Op::kAssignVariable ? id_used_by(*node) : std::nullopt;
      if (id && node->input(1) != nullptr && variables_[*id].first_assignment == nullptr)
        variables_[*id].first_assignment = node;
    }
  }

  size_t count() const { return variables_.size(); }

  // The one that a READ_VARIABLE or an ASSIGN_VARIABLE uses. A handle that is passed into a
  // subgraph is not followed, and gives null.
  const Variable* used_by(const Node& node) const {
    const std::optional<size_t> id = id_used_by(node);
    return id ? &variables_[*id] : nullptr;
  }

 private:
  // A handle without a container takes the first variable of its name, in any container.
  size_t id_for(const Node& handle) {
    using namespace preflite::detail::tflm;
    const std::string_view container = view_of(start_of(container_of(handle.view)));
    const std::string_view name = view_of(start_of(name_of_handle(handle.view)));
    const size_t first_of_name = first_of_names_.emplace(name, count()).first->second;
    if (!container_of(handle.view).is_stored() && first_of_name != count()) return first_of_name;
    const auto [place, is_new] = by_names_.emplace(std::pair(name, container), count());
    if (is_new) variables_.push_back({name});
    return place->second;
  }

  std::optional<size_t> id_used_by(const Node& node) const {
    if (const auto found = ids_.find(&node); found != ids_.end()) return found->second;
    // A constant holds the id itself.
    const TensorInfo* handle = node.input(0);
    const Vector<uint32_t> constant(handle != nullptr ? handle->data : Bytes());
    return !constant.empty() && constant[0] < count() ? std::optional<size_t>(constant[0])
                                                      : std::nullopt;
  }

  std::vector<Variable> variables_;
  std::map<const Node*, size_t> ids_;
  std::map<std::string_view, size_t> first_of_names_;
  std::map<std::pair<std::string_view, std::string_view>, size_t> by_names_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_RESOURCE_VARIABLES_HPP_
