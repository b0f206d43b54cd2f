// Compares two models.
#ifndef PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "../../diff.hpp"
#include "align.hpp"

namespace preflite {
namespace host {

namespace detail {

class Diff {
 public:
  Diff(const Graph& before, const Graph& after, const DiffOptions& options)
      : old_(before), new_(after), options_(options), report_(after.name()) {}

  Findings run() {
    compare_ops();
    compare_io("input", old_.main().inputs, new_.main().inputs);
    compare_io("output", old_.main().outputs, new_.main().outputs);
    const size_t shared =
        options_.last ? 1 : std::min(old_.subgraphs().size(), new_.subgraphs().size());
    for (size_t i = 0; i < shared; ++i) compare_layers(old_.subgraphs()[i], new_.subgraphs()[i]);
    compare_total("subgraphs", "the number of subgraphs", old_.subgraphs().size(),
                  new_.subgraphs().size());
    compare_total("parameters", "the number of parameters", parameters_of(old_),
                  parameters_of(new_));
    compare_total("arena", "the arena's head in bytes", plan_arena(old_).head_bytes,
                  plan_arena(new_).head_bytes);
    Findings findings = report_.take();
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
    return findings;
  }

 private:
  void compare_total(const char* code, const char* what, uint64_t before, uint64_t after) {
    if (before != after)
      report_.add(Severity::kNote, code, "", cat(what, " went from ", before, " to ", after));
  }

  void compare_ops() {
    const OpUsage before = op_usage({&old_});
    const OpUsage after = op_usage({&new_});
    for (const auto& [op, use] : after) {
      const auto old = before.find(op);
      if (old == before.end()) {
        const auto method = tflm_methods().find(op);
        report_
            .add(Severity::kError, "op-added", op, op + " is new, so the resolver must change",
                 method == tflm_methods().end()
                     ? "TFLM ships no kernel for it: see `preflite check`"
                     : cat("call ", method->second, "(); N is now ", after.size()))
            .at(use.nodes);
        continue;
      }
      if (old->second.version() != use.version()) {
        report_.add(Severity::kWarning, "op-version", op,
                    cat(op, " went from version ", old->second.version(), " to ", use.version()));
      }
      if (old->second.nodes.size() != use.nodes.size()) {
        report_.add(Severity::kNote, "op-count", op,
                    cat(op, " went from ", counted(old->second.nodes.size(), "node"), " to ",
                        use.nodes.size()));
      }
    }
    for (const auto& entry : before) {
      if (after.count(entry.first) == 0)
        report_.add(Severity::kNote, "op-removed", entry.first, entry.first + " is no longer used",
                    "the resolver can drop it");
    }
  }

  // How a tensor's quantization moved, in words; "" if it is within the tolerance.
  std::string drift(const TensorInfo& before, const TensorInfo& after) const {
    const Quantization old = before.view.quantization();
    const Quantization now = after.view.quantization();
    if (quantization_kind(before) != quantization_kind(after))
      return cat("quantization went from ", quantization_kind(before), " to ",
                 quantization_kind(after));
    if (old.scales().size() != now.scales().size()) return "";  // The shape changed, and says so.
    std::vector<std::string> changes(2);
    double worst = options_.tolerance;
    for (size_t i = 0; i < now.scales().size(); ++i) {
      const double share = relative_difference(now.scales()[i], old.scales()[i]);
      const auto channel = [&] { return now.is_per_channel() ? cat(" of channel ", i) : ""; };
      if (share > worst)
        changes[0] = cat("scale", channel(), " went from ", old.scales()[i], " to ",
                         now.scales()[i], " (by ", difference_text(share), ")");
      worst = std::max(worst, share);
      if (changes[1].empty() && zero_point_at(old, i) != zero_point_at(now, i)) {
        changes[1] = cat("zero point", channel(), " went from ", zero_point_at(old, i), " to ",
                         zero_point_at(now, i));
      }
    }
    if (now.is_per_channel() && old.quantized_dimension() != now.quantized_dimension())
      changes.emplace_back("quantized dimension changed");
    changes.erase(std::remove(changes.begin(), changes.end(), ""), changes.end());
    return join(changes, ", and ");
  }

  void compare_io(const char* side, const Operands& before, const Operands& after) {
    const char* fix = "change the code that fills or reads it";
    if (before.size() != after.size())
      report_.add(Severity::kError, "io-changed", "",
                  cat("the model went from ", counted(before.size(), side), " to ", after.size()),
                  fix);
    for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      const std::string moved = drift(*before[i], *after[i]);
      if (before[i]->signature() != after[i]->signature()) {
        report_.add(
            Severity::kError, "io-changed", "",
            cat(side, " ", i, " went from ", before[i]->signature(), " to ", after[i]->signature()),
            fix);
      } else if (!moved.empty() && (!options_.last || *side == 'o')) {
        report_.add(Severity::kWarning, "io-quantization", "", cat(side, " ", i, ": ", moved),
                    "read the scale and zero point from the tensor, not from a constant");
      }
    }
  }

  size_t hash_of(const TensorInfo& tensor) {
    // Dense tensors that share a buffer share its hash.
    const void* key =
        tensor.view.sparsity() ? static_cast<const void*>(&tensor) : tensor.data.data();
    const auto [entry, is_new] = hashes_.emplace(std::pair(key, tensor.data.size()), 0);
    size_t& hash = entry->second;
    if (!is_new) return hash;
    hash = std::hash<std::string_view>()(view_of(tensor.data));
    for (const SparseDimension dimension : tensor.view.sparsity().dimensions()) {
      for (const SparseIndices& numbers : {dimension.segments(), dimension.indices()}) {
        for (const int32_t number : numbers) hash = hash * 1000003 + static_cast<size_t>(number);
      }
    }
    return hash;
  }

  static std::string operand_shapes(const Node& node) {
    std::vector<std::string> sides;
    for (const Operands* side : {&node.inputs, &node.outputs}) {
      std::vector<std::string> shapes;
      for (const TensorInfo* tensor : *side)
        shapes.push_back(tensor != nullptr ? tensor->signature() : "none");
      sides.push_back(join(shapes));
    }
    return join(sides, " -> ");
  }

  // From strict to loose: op, shapes and values; op and shapes; op alone. Names play no part.
  void add_keys(const Node& node, Keys& exact, Keys& shaped, Keys& loose) {
    const auto key = [&](const std::string& text) {
      return key_numbers_.emplace(text, static_cast<uint32_t>(key_numbers_.size())).first->second;
    };
    std::string text = node.op;
    loose.push_back(key(text));
    shaped.push_back(key(text += "\n" + operand_shapes(node)));
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor != nullptr && tensor->is_constant()) text += cat(" ", hash_of(*tensor));
    }
    exact.push_back(key(text));
  }

  // Values tell repeated layers apart, but must not cost a match that shapes alone would make.
  Pairs align(const SubgraphInfo& before, const SubgraphInfo& after) {
    std::vector<std::pair<Keys, Keys>> levels(3);
    for (const Node& node : before.nodes)
      add_keys(node, levels[0].first, levels[1].first, levels[2].first);
    for (const Node& node : after.nodes)
      add_keys(node, levels[0].second, levels[1].second, levels[2].second);
    Pairs best;
    for (size_t level = 0;
         level < levels.size() && best.size() < std::min(before.nodes.size(), after.nodes.size());
         ++level) {
      Pairs pairs;
      align_by_levels(levels, level, {0, before.nodes.size(), 0, after.nodes.size()}, pairs);
      if (pairs.size() > best.size()) best = std::move(pairs);
    }
    return best;
  }

  bool is_in_view(const Node& node, const SubgraphInfo& subgraph) const {
    return !options_.last || subgraph.nodes.size() - node.index <= *options_.last;
  }

  void compare_layers(const SubgraphInfo& before, const SubgraphInfo& after) {
    new_of_old_.assign(before.nodes.size(), -1);
    old_of_new_.assign(after.nodes.size(), -1);
    for (const auto& [a, b] : align(before, after)) {
      new_of_old_[a] = static_cast<int64_t>(b);
      old_of_new_[b] = static_cast<int64_t>(a);
    }
    for (const Node& node : before.nodes) {
      if (new_of_old_[node.index] < 0 && is_in_view(node, before))
        report_
            .add(Severity::kWarning, "layer-removed", node.op,
                 node.op + " was removed from the old model")
            .at(node);
    }
    for (const Node& node : after.nodes) {
      const int64_t old = old_of_new_[node.index];
      if (!is_in_view(node, after)) continue;
      if (old < 0) {
        report_.add(Severity::kWarning, "layer-added", node.op, node.op + " was added").at(node);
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
      if (was != value) changes.push_back(cat(key, " went from ", was, " to ", value));
    }
    const bool differ =
        view_of(before.view.custom_options()) != view_of(after.view.custom_options());
    return changes.empty() && differ ? "its custom options changed" : join(changes);
  }

  void report_layer(Severity severity, const char* code, const Node& node,
                    const std::string& what) {
    if (!what.empty()) report_.add(severity, code, node.op, cat(node.op, ": ", what)).at(node);
  }

  // A change to an activation is told once, by the layer that writes it.
  void compare_operand(const Node& node, const std::string& role, const TensorInfo& old,
                       const TensorInfo& now) {
    if (old.signature() != now.signature()) {
      report_layer(Severity::kWarning, "layer-changed", node,
                   cat(role, " went from ", old.signature(), " to ", now.signature()));
    } else if (hash_of(old) != hash_of(now)) {
      report_layer(Severity::kNote, "weights-changed", node,
                   cat("the values of ", role, " changed"));
    }
    // A bias's scale is only the input's times the weights'.
    const std::string moved = role == "its bias" ? "" : drift(old, now);
    if (!moved.empty())
      report_layer(Severity::kWarning, "quant-drift", node, cat("for ", role, ", the ", moved));
  }

  void compare_layer(const Node& before, const Node& after) {
    report_layer(Severity::kWarning, "layer-changed", after, option_changes(before, after));
    if (before.inputs.size() != after.inputs.size() ||
        before.outputs.size() != after.outputs.size()) {
      report_layer(Severity::kWarning, "layer-changed", after,
                   "its number of inputs or outputs changed");
    }
    for (size_t i = 0; i < std::min(before.inputs.size(), after.inputs.size()); ++i) {
      const TensorInfo* old = before.inputs[i];
      const TensorInfo* now = after.inputs[i];
      const bool is_bias = i == 2 && among(after.op, "CONV_2D DEPTHWISE_CONV_2D FULLY_CONNECTED");
      const std::string role = is_bias                                    ? "its bias"
                               : now != nullptr && now == after.weights() ? "its weights"
                                                                          : cat("input ", i);
      if (old == nullptr || now == nullptr) {
        if (old != now)
          report_layer(Severity::kWarning, "layer-changed", after,
                       role + (now == nullptr ? " was dropped" : " is new"));
        continue;
      }
      if (is_rewired(*old, *now))
        report_layer(Severity::kWarning, "layer-changed", after,
                     role + " comes from another layer");
      if (old->is_constant() || now->is_constant()) compare_operand(after, role, *old, *now);
    }
    for (size_t i = 0; i < std::min(before.outputs.size(), after.outputs.size()); ++i) {
      if (before.outputs[i] != nullptr && after.outputs[i] != nullptr)
        compare_operand(after, cat("output ", i), *before.outputs[i], *after.outputs[i]);
    }
  }

  const Graph& old_;
  const Graph& new_;
  DiffOptions options_;
  Report report_;
  std::map<std::pair<const void*, size_t>, size_t> hashes_;
  std::unordered_map<std::string, uint32_t> key_numbers_;
  std::vector<int64_t> new_of_old_;
  std::vector<int64_t> old_of_new_;
};

}  // namespace detail

inline Findings diff_models(const Graph& before, const Graph& after, const DiffOptions& options) {
  return detail::Diff(before, after, options).run();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
