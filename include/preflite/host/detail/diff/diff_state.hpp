// What the parts of one comparison share.
#ifndef PREFLITE_HOST_DETAIL_DIFF_DIFF_STATE_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_DIFF_STATE_HPP_

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <utility>

#include "layer_pairing.hpp"
#include "renaming.hpp"
#include "value_changes.hpp"

namespace preflite {
namespace host {
namespace detail {

inline bool are_same_bytes(const Graph& before, const Graph& after) {
  return view_of(before.model().bytes()) == view_of(after.model().bytes());
}

struct DiffState {
  DiffState(const Graph& old_graph, const Graph& new_graph, const DiffOptions& given)
      : options(given),
        numbers(old_graph, new_graph),
        before(old_graph, numbers),
        after(new_graph, numbers),
        report(new_graph.name()),
        values(before, after, report) {}

  // False if either already goes with another. A new pair waits to be compared.
  bool pair_subgraphs(uint32_t old, uint32_t now) {
    const bool is_new = !subgraphs.has_old(old);
    if (!subgraphs.bind(old, now)) return false;
    if (is_new) waiting.emplace_back(old, now);
    return true;
  }

  std::string structural_change(const TensorInfo& old, const TensorInfo& now) const {
    return detail::structural_change(before, old, after, now);
  }

  // For tensors without a structural_change().
  Drift drift(const TensorInfo& old, const TensorInfo& now) const {
    if (before.of(old).blocks != after.of(now).blocks) return {cat(catalogue::kBlockScalesWent)};
    return before.of(old).scales == after.of(now).scales ? Drift()
                                                         : drift_of(old, now, options.tolerance);
  }

  const DiffOptions& options;
  Numbering numbers;
  ModelFacts before;
  ModelFacts after;
  Report report;
  ValueChanges values;
  Renaming<uint32_t> subgraphs;
  Renaming<std::string> resources;
  Renaming<const TensorInfo*> states;
  std::deque<std::pair<uint32_t, uint32_t>> waiting;
  std::set<std::string> ops_with_new_versions;
};

// Two subgraphs, and what goes with what in them.
struct SubgraphPair {
  SubgraphPair(DiffState& state, uint32_t old_index, const SignatureInfo& old_signature,
               uint32_t new_index, const SignatureInfo& new_signature)
      : index(new_index),
        is_main(old_index == 0 && new_index == 0),
        before(state.before.flow(old_index)),
        after(state.after.flow(new_index)),
        inputs(before.subgraph().inputs, old_signature.inputs, after.subgraph().inputs,
               new_signature.inputs),
        outputs(before.subgraph().outputs, old_signature.outputs, after.subgraph().outputs,
                new_signature.outputs),
        layers(state.before, old_index, state.after, new_index, inputs, outputs, state.numbers) {}

  // Whether the two sources go together. Constants are compared by their values, elsewhere.
  bool correspond(const Source& old, const Source& now) const {
    if (old.kind != now.kind || old.slot != now.slot) return false;
    if (old.kind == Source::Kind::kInput)
      return inputs.new_of(static_cast<size_t>(old.index)) == static_cast<size_t>(now.index);
    return correspond(old.node(), now.node());
  }

  bool correspond(int64_t old_node, int64_t new_node) const {
    return old_node < 0 ? new_node < 0 : new_node >= 0 && layers.new_of(old_node) == new_node;
  }

  // Whether either is a layer that only its own model has, which is told as such.
  bool came_or_went(int64_t old_node, int64_t new_node) const {
    return (old_node >= 0 && layers.new_of(old_node) < 0) ||
           (new_node >= 0 && layers.old_of(new_node) < 0);
  }

  uint32_t index;
  bool is_main;
  const Flow& before;
  const Flow& after;
  Ports inputs;
  Ports outputs;
  LayerPairing layers;
};

inline std::string source_text(const Flow& flow, const Source& source) {
  if (source.kind == Source::Kind::kInput) return cat("input ", source.index, " of the graph");
  if (source.kind == Source::Kind::kConstant) return "a constant";
  if (source.kind != Source::Kind::kLayer)
    return source.index < 0 ? "the last run" : cat("the state after node ", source.index);
  const Node& node = flow.subgraph().nodes[static_cast<size_t>(source.index)];
  return cat(node.outputs.size() > 1 ? cat("output ", source.slot, " of ") : "", node.op,
             " at node ", node.index);
}

inline std::string rewiring_text(const SubgraphPair& pair, const Source& old, const Source& now) {
  return fill(catalogue::kRewired,
              {{"old", source_text(pair.before, old)}, {"new", source_text(pair.after, now)}});
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_DIFF_STATE_HPP_
