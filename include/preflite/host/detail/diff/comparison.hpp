// Compares two models.
#ifndef PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../diff.hpp"
#include "layer_pairing.hpp"

namespace preflite {
namespace host {

namespace detail {

class Diff {
 public:
  Diff(const Graph& before, const Graph& after, const DiffOptions& options)
      : old_(before), new_(after), options_(options), report_(after.name()) {}

  Findings run() {
    compare_ops();
    // Quantization before the last layers is out of view, and that includes the inputs'.
    compare_io("input", old_.main().inputs, new_.main().inputs, !options_.last);
    compare_io("output", old_.main().outputs, new_.main().outputs, true);
    const size_t shared =
        options_.last ? 1 : std::min(old_.subgraphs().size(), new_.subgraphs().size());
    for (size_t i = 0; i < shared; ++i) compare_layers(old_.subgraphs()[i], new_.subgraphs()[i]);
    compare_total(catalogue::kSubgraphsChanged, old_.subgraphs().size(), new_.subgraphs().size());
    compare_total(catalogue::kParametersChanged, parameters_of(old_), parameters_of(new_));
    compare_arenas();
    Findings findings = report_.take();
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
    return findings;
  }

 private:
  void compare_total(const Wording& wording, uint64_t before, uint64_t after) {
    if (before != after) report_.add(wording, "", {{"old", before}, {"new", after}});
  }

  void compare_arenas() {
    const ArenaSize before = size_arena(old_, options_.target);
    const ArenaSize after = size_arena(new_, options_.target);
    const bool has_same_head = before.head.head_bytes == after.head.head_bytes;
    if (before.arena_bytes == after.arena_bytes && has_same_head) return;
    report_.add(catalogue::kArenaChanged, "",
                {{"old", before.arena_bytes},
                 {"new", after.arena_bytes},
                 {"target", after.builds.size() == 1 ? target_name(after.build)
                                                     : std::string(catalogue::kWorstTarget)},
                 {"old_head", has_same_head ? "" : cat(before.head.head_bytes)},
                 {"new_head", after.head.head_bytes}});
  }

  void compare_ops() {
    const OpUsage before = op_usage({&old_});
    const OpUsage after = op_usage({&new_});
    for (const auto& [op, use] : after) {
      const auto old = before.find(op);
      if (old == before.end()) {
        const std::string call = add_call_for(op, options_.target);
        report_
            .add(call.empty() ? catalogue::kOpAddedWithoutKernel : catalogue::kOpAdded, op,
                 {{"call", call}, {"size", after.size()}})
            .at(use.nodes);
        continue;
      }
      const OpUse& was = old->second;
      if (was.version() != use.version())
        report_.add(catalogue::kOpVersionChanged, op,
                    {{"old", was.version()}, {"new", use.version()}});
      if (was.nodes.size() != use.nodes.size())
        report_.add(catalogue::kOpCountChanged, op,
                    {{"old", counted(was.nodes.size(), "node")}, {"new", use.nodes.size()}});
    }
    for (const auto& entry : before) {
      if (after.count(entry.first) == 0) report_.add(catalogue::kOpRemoved, entry.first);
    }
  }

  // How a tensor's quantization moved, in words; "" if it is within the tolerance.
  std::string drift(const TensorInfo& before, const TensorInfo& after) const {
    const Quantization old = before.view.quantization();
    const Quantization now = after.view.quantization();
    if (quantization_kind(before) != quantization_kind(after))
      return fill(catalogue::kKindWent,
                  {{"old", quantization_kind(before)}, {"new", quantization_kind(after)}});
    if (old.scales().size() != now.scales().size()) return "";  // The shape changed, and says so.
    std::vector<std::string> changes(2);  // The worst scale, and the first zero point.
    double worst = options_.tolerance;
    for (size_t i = 0; i < now.scales().size(); ++i) {
      const double share = relative_difference(now.scales()[i], old.scales()[i]);
      const auto channel = [&] { return now.is_per_channel() ? cat(i) : ""; };
      if (share > worst)
        changes[0] = fill(catalogue::kScaleWent, {{"channel", channel()},
                                                  {"old", old.scales()[i]},
                                                  {"new", now.scales()[i]},
                                                  {"share", difference_text(share)}});
      worst = std::max(worst, share);
      if (changes[1].empty() && zero_point_at(old, i) != zero_point_at(now, i))
        changes[1] = fill(catalogue::kZeroPointWent, {{"channel", channel()},
                                                      {"old", zero_point_at(old, i)},
                                                      {"new", zero_point_at(now, i)}});
    }
    if (now.is_per_channel() && old.quantized_dimension() != now.quantized_dimension())
      changes.emplace_back(catalogue::kDimensionWent);
    changes.erase(std::remove(changes.begin(), changes.end(), ""), changes.end());
    return join(changes, ", and ");
  }

  void compare_io(const char* side, const Operands& before, const Operands& after,
                  bool tells_drift) {
    if (before.size() != after.size())
      report_.add(catalogue::kIoChanged, "",
                  {{"subject", catalogue::kTheModel},
                   {"old", counted(before.size(), side)},
                   {"new", after.size()}});
    for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      const std::string subject = cat(side, " ", i);
      const std::string old = before[i]->type_and_shape();
      const std::string now = after[i]->type_and_shape();
      const std::string moved = tells_drift ? drift(*before[i], *after[i]) : "";
      if (old != now) {
        report_.add(catalogue::kIoChanged, "", {{"subject", subject}, {"old", old}, {"new", now}});
      } else if (!moved.empty()) {
        report_.add(catalogue::kIoQuantizationChanged, "",
                    {{"subject", subject}, {"drift", moved}});
      }
    }
  }

  bool is_in_view(const Node& node, const SubgraphInfo& subgraph) const {
    return !options_.last || subgraph.nodes.size() - node.index <= *options_.last;
  }

  void compare_layers(const SubgraphInfo& before, const SubgraphInfo& after) {
    new_of_old_.assign(before.nodes.size(), -1);
    old_of_new_.assign(after.nodes.size(), -1);
    for (const auto& [a, b] : pairing_.pair_up(before, after)) {
      new_of_old_[a] = static_cast<int64_t>(b);
      old_of_new_[b] = static_cast<int64_t>(a);
    }
    for (const Node& node : before.nodes) {
      if (new_of_old_[node.index] < 0 && is_in_view(node, before))
        report_layer(catalogue::kLayerRemoved, node);
    }
    for (const Node& node : after.nodes) {
      const int64_t old = old_of_new_[node.index];
      if (!is_in_view(node, after)) continue;
      if (old < 0) {
        report_layer(catalogue::kLayerAdded, node);
      } else {
        compare_layer(before.nodes[static_cast<size_t>(old)], node);
      }
    }
  }

  // Whether an input now comes from another layer, where both layers are in both models.
  bool is_rewired(const TensorInfo& before, const TensorInfo& after) const {
    const int64_t expected =
        before.producer < 0 ? -1 : new_of_old_[static_cast<size_t>(before.producer)];
    const bool old_is_gone = before.producer >= 0 && expected < 0;
    const bool new_is_added =
        after.producer >= 0 && old_of_new_[static_cast<size_t>(after.producer)] < 0;
    return !old_is_gone && !new_is_added && expected != after.producer;
  }

  static std::string option_changes(const Node& before, const Node& after) {
    const auto by_key = [](const Node& node) {
      const Json options = options_of(node);
      std::map<std::string, std::string> values;
      for (size_t i = 0; i < options.keys().size(); ++i)
        values[options.keys()[i]] = options.items()[i].compact();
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
    return join(changes);
  }

  void report_layer(const Wording& wording, const Node& node, Terms terms = {}) {
    report_.add(wording, node.op, terms).at(node);
  }

  // A change to an activation is told once, by the layer that writes it.
  void compare_operand(const Node& node, const std::string& name, const TensorInfo& old,
                       const TensorInfo& now, bool tells_drift) {
    if (old.type_and_shape() != now.type_and_shape()) {
      report_layer(
          catalogue::kOperandChanged, node,
          {{"operand", name}, {"old", old.type_and_shape()}, {"new", now.type_and_shape()}});
    } else if (pairing_.hash_of(old) != pairing_.hash_of(now)) {
      report_layer(catalogue::kWeightsChanged, node, {{"operand", name}});
    }
    const std::string moved = tells_drift ? drift(old, now) : "";
    if (!moved.empty())
      report_layer(catalogue::kQuantDrift, node, {{"operand", name}, {"drift", moved}});
  }

  void compare_input(const Node& before, const Node& after, size_t at) {
    const TensorInfo* old = before.inputs[at];
    const TensorInfo* now = after.inputs[at];
    const uint8_t bias = roles_of(after.code).derived_bias;
    const bool is_bias = bias != OperandRoles::kAbsent && at == bias;
    const bool is_weights = now != nullptr && now == after.weights();
    const std::string name = is_bias      ? cat(catalogue::kItsBias)
                             : is_weights ? cat(catalogue::kItsWeights)
                                          : cat("input ", at);
    if (old == nullptr || now == nullptr) {
      if (old != now)
        report_layer(now == nullptr ? catalogue::kOperandDropped : catalogue::kOperandAdded, after,
                     {{"operand", name}});
      return;
    }
    if (is_rewired(*old, *now))
      report_layer(catalogue::kOperandRewired, after, {{"operand", name}});
    // Such a bias's scale only follows the others, which have been told.
    if (old->is_constant() || now->is_constant())
      compare_operand(after, name, *old, *now, !is_bias);
  }

  void compare_layer(const Node& before, const Node& after) {
    if (const std::string changes = option_changes(before, after); !changes.empty()) {
      report_layer(catalogue::kOptionsChanged, after, {{"changes", changes}});
    } else if (view_of(before.view.custom_options()) != view_of(after.view.custom_options())) {
      report_layer(catalogue::kCustomOptionsChanged, after);
    }
    if (before.inputs.size() != after.inputs.size() ||
        before.outputs.size() != after.outputs.size())
      report_layer(catalogue::kOperandCountChanged, after);
    for (size_t i = 0; i < std::min(before.inputs.size(), after.inputs.size()); ++i)
      compare_input(before, after, i);
    for (size_t i = 0; i < std::min(before.outputs.size(), after.outputs.size()); ++i) {
      if (before.outputs[i] != nullptr && after.outputs[i] != nullptr)
        compare_operand(after, cat("output ", i), *before.outputs[i], *after.outputs[i], true);
    }
  }

  const Graph& old_;
  const Graph& new_;
  const DiffOptions& options_;
  Report report_;
  LayerPairing pairing_;
  std::vector<int64_t> new_of_old_;
  std::vector<int64_t> old_of_new_;
};

}  // namespace detail

inline Findings diff_models(const Graph& before, const Graph& after, const DiffOptions& options) {
  return detail::Diff(before, after, options).run();
}

inline Finding model_added_finding(const std::string& model, const std::string& old_folder) {
  return detail::Report(model).add(detail::catalogue::kModelAdded, "",
                                   {{"model", model}, {"folder", old_folder}});
}

inline Finding model_removed_finding(const std::string& model, const std::string& new_folder) {
  return detail::Report(model).add(detail::catalogue::kModelRemoved, "",
                                   {{"model", model}, {"folder", new_folder}});
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
