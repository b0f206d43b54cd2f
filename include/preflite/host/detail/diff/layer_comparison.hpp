// Compares the layers of two subgraphs: every option, operand and edge.
#ifndef PREFLITE_HOST_DETAIL_DIFF_LAYER_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_LAYER_COMPARISON_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "diff_state.hpp"

namespace preflite {
namespace host {
namespace detail {

inline std::string option_changes(const Node& before, const Node& after) {
  const auto by_key = [](const Node& node) {
    const Json options = brief_options_of(node);
    std::map<std::string, std::string> values;
    for (size_t i = 0; i < options.keys().size(); ++i)
      values[options.keys()[i]] = options.items()[i].compact();
    values.erase("custom_options_bytes");
    for (const Call& call : calls_of(node)) values.erase(call.option);
    return values;
  };
  std::map<std::string, std::string> old = by_key(before);
  std::map<std::string, std::string> now = by_key(after);
  for (const auto& entry : old) now.emplace(entry.first, "null");
  std::vector<std::string> changes;
  for (const auto& [key, value] : now) {
    const std::string& was = old.emplace(key, "null").first->second;
    if (was != value)
      changes.push_back(
          fill(catalogue::kOptionWent, {{"name", key}, {"old", was}, {"new", value}}));
  }
  if (!changes.empty()) return few_of(changes);
  const std::string_view old_bytes = view_of(before.view.custom_options());
  const std::string_view new_bytes = view_of(after.view.custom_options());
  if (old_bytes == new_bytes) return cat(catalogue::kOtherOptions);
  return fill(catalogue::kCustomOptionsWent,
              {{"old", size_and_hash(old_bytes)}, {"new", size_and_hash(new_bytes)}});
}

class LayerComparison {
 public:
  LayerComparison(DiffState& state, const SubgraphPair& pair) : state_(state), pair_(pair) {}

  void run() {
    const SubgraphInfo& before = pair_.before.subgraph();
    const SubgraphInfo& after = pair_.after.subgraph();
    for (const Node& node : before.nodes) {
      if (pair_.layers.new_of(node.index) < 0 && is_in_view(node, before))
        report(catalogue::kLayerRemoved, node);
    }
    for (const Node& node : after.nodes) {
      const int64_t old = pair_.layers.old_of(node.index);
      if (!is_in_view(node, after)) continue;
      if (old < 0) {
        report(catalogue::kLayerAdded, node);
      } else {
        compare_layer(before.nodes[static_cast<size_t>(old)], node);
      }
    }
  }

 private:
  // The same operand of a pair of layers.
  struct Operand {
    const Node& old_node;
    const Node& node;
    const TensorInfo* before;
    const TensorInfo* after;
    const char* side;
    size_t position;

    bool is_input() const { return std::string_view(side) == "input"; }
    bool is_bias() const {
      const uint8_t bias = roles_of(node.code).derived_bias;
      return is_input() && bias != OperandRoles::kAbsent && position == bias;
    }
    std::string name() const {
      const uint8_t weights = roles_of(node.code).weights;
      const bool are_weights =
          is_input() && weights != OperandRoles::kAbsent && position == weights;
      return is_bias()     ? cat(catalogue::kItsBias)
             : are_weights ? cat(catalogue::kItsWeights)
                           : cat(side, " ", position);
    }
  };

  bool is_in_view(const Node& node, const SubgraphInfo& subgraph) const {
    return !state_.options.last || subgraph.nodes.size() - node.index <= *state_.options.last;
  }

  void report(const Wording& wording, const Node& node, Terms terms = {}) {
    state_.report.add(wording, node.op, terms).at(node);
  }

  void report_change(const Node& node, const std::string& subject, std::string_view change) {
    report(catalogue::kLayerChanged, node, {{"subject", subject}, {"change", change}});
  }

  void compare_layer(const Node& before, const Node& after) {
    if (state_.before.of(before).options != state_.after.of(after).options)
      report(catalogue::kOptionsChanged, after, {{"changes", option_changes(before, after)}});
    const int32_t old_version = before.view.code().version();
    const int32_t new_version = after.view.code().version();
    if (old_version != new_version && state_.ops_with_new_versions.count(after.op) == 0)
      report(catalogue::kOpVersionChanged, after, {{"old", old_version}, {"new", new_version}});
    compare_references(before, after);

    const Operands old_inner = state_.before.intermediates_of(before);
    const Operands new_inner = state_.after.intermediates_of(after);
    if (before.inputs.size() != after.inputs.size() ||
        before.outputs.size() != after.outputs.size() || old_inner.size() != new_inner.size())
      report(catalogue::kOperandCountChanged, after);
    for (size_t i = 0; i < std::min(before.inputs.size(), after.inputs.size()); ++i)
      compare_input({before, after, before.inputs[i], after.inputs[i], "input", i});
    for (size_t i = 0; i < std::min(before.outputs.size(), after.outputs.size()); ++i)
      compare_result({before, after, before.outputs[i], after.outputs[i], "output", i});
    for (size_t i = 0; i < std::min(old_inner.size(), new_inner.size()); ++i)
      compare_result({before, after, old_inner[i], new_inner[i], "intermediate", i});
  }

  // The subgraphs that it calls, and the variables that it shares.
  void compare_references(const Node& before, const Node& after) {
    const std::vector<Call> old_calls = calls_of(before);
    const std::vector<Call> new_calls = calls_of(after);
    for (size_t i = 0; !state_.options.last && i < std::min(old_calls.size(), new_calls.size());
         ++i) {
      if (!state_.pair_subgraphs(old_calls[i].subgraph, new_calls[i].subgraph))
        report_change(after, new_calls[i].option, catalogue::kIsAnotherSubgraph);
    }
    const std::optional<std::string> old_name = resource_named_by(before);
    const std::optional<std::string> new_name = resource_named_by(after);
    if (old_name && new_name && !state_.resources.bind(*old_name, *new_name))
      report_change(after, "its resource", catalogue::kIsOtherState);
    const int64_t old_last = pair_.before.follows(before.index);
    const int64_t new_last = pair_.after.follows(after.index);
    if (!pair_.correspond(old_last, new_last) && !pair_.came_or_went(old_last, new_last))
      report(catalogue::kOrderChanged, after);
  }

  // False if either model omits it.
  bool compare_identity(const Operand& operand) {
    if (operand.before == nullptr || operand.after == nullptr) {
      if (operand.before != operand.after)
        report_change(operand.node, operand.name(),
                      operand.after == nullptr ? catalogue::kWasDropped : catalogue::kIsNew);
      return false;
    }
    const bool is_state =
        pair_.before.is_state(*operand.before) || pair_.after.is_state(*operand.after);
    if (is_state && !state_.states.bind(operand.before, operand.after))
      report_change(operand.node, operand.name(), catalogue::kIsOtherState);
    return true;
  }

  void compare_input(const Operand& operand) {
    if (!compare_identity(operand)) return;
    const Source old = pair_.before.reads_of(operand.old_node.index)[operand.position];
    const Source now = pair_.after.reads_of(operand.node.index)[operand.position];
    const bool has_constant =
        old.kind == Source::Kind::kConstant || now.kind == Source::Kind::kConstant;
    if (!pair_.correspond(old, now)) {
      if (has_constant || !pair_.came_or_went(old.node(), now.node()))
        report_change(operand.node, operand.name(), rewiring_text(pair_, old, now));
    } else if (has_constant || now.kind == Source::Kind::kState) {
      // Any other tensor is compared once, where it is written.
      compare_tensor(operand);
    }
  }

  void compare_result(const Operand& operand) {
    if (compare_identity(operand)) compare_tensor(operand);
  }

  void compare_tensor(const Operand& operand) {
    const TensorInfo& old = *operand.before;
    const TensorInfo& now = *operand.after;
    if (const std::string change = state_.structural_change(old, now); !change.empty())
      return report_change(operand.node, operand.name(), change);
    const bool has_values = old.is_constant() || now.is_constant() ||
                            state_.before.of(old).values != state_.after.of(now).values;
    if (has_values && state_.values.compare_constant(
                          {&operand.old_node, &operand.node, &old, &now, operand.name()}))
      return;
    if (operand.is_bias() && only_follows_the_others(operand)) return;
    state_.values.count_quantized(now);
    const Drift drift = state_.drift(old, now);
    if (drift.words.empty()) return;
    Finding finding = say(catalogue::kQuantDrift, operand.node.op,
                          {{"subject", operand.name()}, {"drift", drift.words}});
    state_.report.add(finding).at(operand.node);
    state_.values.add_drift(finding.at(operand.node), now, drift.share);
  }

  // Such a bias's scales are no news, if those of the data or the weights have been told.
  bool only_follows_the_others(const Operand& bias) const {
    if (!has_derived_scales(bias.old_node, *bias.before) ||
        !has_derived_scales(bias.node, *bias.after) ||
        state_.before.of(*bias.before).blocks != state_.after.of(*bias.after).blocks)
      return false;
    const auto has_moved = [&](const TensorInfo* old, const TensorInfo* now) {
      return state_.before.of(*old).scales != state_.after.of(*now).scales;
    };
    return !has_moved(bias.before, bias.after) ||
           has_moved(bias.old_node.data_input(), bias.node.data_input()) ||
           has_moved(bias.old_node.weights(), bias.node.weights());
  }

  DiffState& state_;
  const SubgraphPair& pair_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_LAYER_COMPARISON_HPP_
