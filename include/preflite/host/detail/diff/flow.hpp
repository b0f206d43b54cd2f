// Where each value in a subgraph comes from, in terms that do not depend on how the file numbers or
// names its tensors.
#ifndef PREFLITE_HOST_DETAIL_DIFF_FLOW_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_FLOW_HPP_

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../../graph.hpp"
#include "../graph/reflected.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Source {
  enum class Kind : uint8_t {
    kOmitted,
    kInput,  // `index` is its position.
    kLayer,  // `index` is the node, and `slot` its output.
    kConstant,
    kState  // What an earlier run left. `index` is the last node that may have changed it, or -1.
  };

  Kind kind = Kind::kOmitted;
  int64_t index = -1;
  size_t slot = 0;

  // The node that it depends on, or -1.
  int64_t node() const { return kind == Kind::kLayer || kind == Kind::kState ? index : -1; }
};

// The variable or the table that a node makes a handle to.
inline std::optional<std::string> resource_named_by(const Node& node) {
  const auto name = node.view.option(PREFLITE_KEY(VarHandleOptions, shared_name));
  if (name.ok()) {
    const String container = node.view.option(PREFLITE_KEY(VarHandleOptions, container)).value();
    return cat(container.size(), " ", view_of(container), view_of(name.value()));
  }
  const auto table = node.view.option(PREFLITE_KEY(HashtableOptions, table_id));
  return table.ok() ? std::optional(cat("table ", table.value())) : std::nullopt;
}

struct Call {
  const char* option;
  uint32_t subgraph;
};

inline std::vector<Call> calls_of(const Node& node) {
  std::vector<Call> calls;
  for (const Object options : option_tables(node.view)) {
    for (const Field field : options) {
      if (Reflected::role_of(field) != Role::kSubgraph) continue;
      if (!field.is_list())
        calls.push_back({field.name(), static_cast<uint32_t>(field.as_int().value())});
      for (const Field item : field)
        calls.push_back({field.name(), static_cast<uint32_t>(item.as_int().value())});
    }
  }
  return calls;
}

class Flow {
 public:
  // `has_resources` is about the whole model, since a call may reach any of them.
  Flow(const SubgraphInfo& subgraph, bool has_resources)
      : subgraph_(subgraph), is_state_(subgraph.tensors.size()) {
    for (const TensorInfo& tensor : subgraph.tensors) {
      const bool is_fixed =
          tensor.is_constant() && tensor.producer < 0 && !tensor.view.is_variable();
      current_.push_back({is_fixed ? Source::Kind::kConstant : Source::Kind::kState});
      is_state_[tensor.index] = tensor.view.is_variable();
    }
    for (size_t at = subgraph.inputs.size(); at-- > 0;)
      current_[subgraph.inputs[at]->index] = {Source::Kind::kInput, static_cast<int64_t>(at)};
    at_start_ = current_;
    for (const Node& node : subgraph.nodes) {
      std::vector<Source>& reads = reads_.emplace_back();
      for (const TensorInfo* tensor : node.inputs) reads.push_back(read(tensor));
      follows_.push_back(has_resources ? order_among_resources(node) : -1);
      note_writes(node);
    }
    for (const TensorInfo* tensor : subgraph.outputs) read(tensor);
  }

  const SubgraphInfo& subgraph() const { return subgraph_; }
  const std::vector<Source>& reads_of(size_t node) const { return reads_[node]; }
  Source at_start(const TensorInfo& tensor) const { return at_start_[tensor.index]; }
  Source at_end(const TensorInfo& tensor) const { return current_[tensor.index]; }
  // Whether it carries a value from one run to the next, so that it matters which tensor it is.
  bool is_state(const TensorInfo& tensor) const { return is_state_[tensor.index]; }
  // The last node that may have changed a variable or a table that this one uses, or -1.
  int64_t follows(size_t node) const { return follows_[node]; }

 private:
  Source read(const TensorInfo* tensor) {
    if (tensor == nullptr) return {};
    if (current_[tensor->index].kind == Source::Kind::kState) is_state_[tensor->index] = true;
    return current_[tensor->index];
  }

  // A kernel changes a variable tensor in place, though it is listed as an input.
  void note_writes(const Node& node) {
    for (size_t slot = 0; slot < node.outputs.size(); ++slot) {
      if (node.outputs[slot] != nullptr)
        current_[node.outputs[slot]->index] = {Source::Kind::kLayer, node.index, slot};
    }
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor != nullptr && tensor->view.is_variable())
        current_[tensor->index] = {Source::Kind::kState, node.index};
    }
  }

  int64_t order_among_resources(const Node& node) {
    const bool only_reads = node.code == Op::kReadVariable || node.code == Op::kHashtableFind ||
                            node.code == Op::kHashtableSize;
    const bool writes = node.code == Op::kAssignVariable || node.code == Op::kHashtableImport;
    const Source handle = node.inputs.empty() ? Source() : reads_.back()[0];
    if (const std::optional<std::string> name = resource_named_by(node))
      writer_by_handle_[node.index] = &last_writers_.emplace(*name, -1).first->second;
    const auto writer = writer_by_handle_.find(handle.node());
    if ((only_reads || writes) && writer != writer_by_handle_.end()) {
      const int64_t last = std::max(*writer->second, last_barrier_);
      if (writes) *writer->second = node.index;
      return last;
    }
    // What is left may touch any of them.
    const auto is_resource = [](const TensorInfo* tensor) {
      return tensor != nullptr && tensor->type == TensorType::kResource;
    };
    const bool is_barrier =
        std::any_of(node.inputs.begin(), node.inputs.end(), is_resource) || !calls_of(node).empty();
    return is_barrier ? std::exchange(last_barrier_, node.index) : -1;
  }

  const SubgraphInfo& subgraph_;
  std::vector<bool> is_state_;
  std::vector<Source> at_start_;
  std::vector<Source> current_;
  std::vector<std::vector<Source>> reads_;
  std::vector<int64_t> follows_;
  std::map<std::string, int64_t> last_writers_;
  std::map<int64_t, int64_t*> writer_by_handle_;  // Only while the nodes are gone through.
  int64_t last_barrier_ = -1;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_FLOW_HPP_
