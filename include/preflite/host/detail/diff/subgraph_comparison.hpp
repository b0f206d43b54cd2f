// Pairs the subgraphs of two models, and compares each pair and the signatures that lead to them.
#ifndef PREFLITE_HOST_DETAIL_DIFF_SUBGRAPH_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_SUBGRAPH_COMPARISON_HPP_

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "end_comparison.hpp"
#include "layer_comparison.hpp"

namespace preflite {
namespace host {
namespace detail {

class SubgraphComparison {
 public:
  explicit SubgraphComparison(DiffState& state)
      : state_(state),
        old_(signatures_of(state.before.graph())),
        new_(signatures_of(state.after.graph())) {}

  void run() {
    if (state_.options.last) {
      state_.pair_subgraphs(0, 0);
    } else {
      pair_identical();
    }
    compare_signatures();
    if (!state_.pair_subgraphs(0, 0)) state_.report.add(catalogue::kMainReplaced);
    compare_waiting();
    if (!state_.options.last) compare_unreached();
  }

 private:
  using SignaturePair = std::pair<const SignatureInfo*, const SignatureInfo*>;

  // One number for all the layers and ends of each subgraph.
  Keys fingerprints(const ModelFacts& model) {
    const std::vector<SubgraphInfo>& subgraphs = model.graph().subgraphs();
    Keys prints;
    for (const SubgraphInfo& subgraph : subgraphs) {
      Keys parts = ancestries(model, prints.size(), &LayerFacts::exact, Keys(subgraph.nodes.size()),
                              Keys(subgraph.inputs.size()), state_.numbers);
      for (const Operands* side : {&subgraph.inputs, &subgraph.outputs}) {
        for (const TensorInfo* tensor : *side)
          parts.push_back(
              state_.numbers.of(Recipe() << model.of(*tensor).form << model.of(*tensor).values));
      }
      std::sort(parts.begin(), parts.end());
      Recipe recipe;
      for (const Number part : parts) recipe << part;
      prints.push_back(state_.numbers.of(recipe));
    }
    return prints;
  }

  // This goes first, so that two branches or signatures that changed places are not taken for
  // retrained ones.
  void pair_identical() {
    if (state_.before.graph().subgraphs().size() == 1 ||
        state_.after.graph().subgraphs().size() == 1)
      return;
    for (const auto& [side, model] :
         {std::pair(size_t{0}, &state_.before), std::pair(size_t{1}, &state_.after)}) {
      const Keys prints = fingerprints(*model);
      for (uint32_t at = 0; at < prints.size(); ++at) alike_[prints[at]][side].push_back(at);
    }
    for (const auto& [print, sides] : alike_) {
      if (sides[0].size() == 1 && sides[1].size() == 1)
        state_.pair_subgraphs(sides[0][0], sides[1][0]);
    }
  }

  template <class Keyed>
  static std::string keys_text(const Keyed& keyed) {
    std::vector<std::string> keys;
    for (const auto& entry : keyed) keys.push_back(quoted_key(entry.first));
    return few_of(keys);
  }

  void compare_signatures() {
    const std::string new_keys = keys_text(new_);
    for (const auto& [key, old] : old_) {
      const auto found = new_.find(key);
      if (found == new_.end()) {
        state_.report.add(catalogue::kSignatureRemoved, "", {{"key", key}, {"keys", new_keys}});
        continue;
      }
      const SignatureInfo& now = found->second;
      compare_keys(key, true, old.inputs, now.inputs);
      compare_keys(key, false, old.outputs, now.outputs);
      if (state_.pair_subgraphs(old.subgraph, now.subgraph)) {
        leading_to_[old.subgraph].emplace_back(&old, &now);
      } else {
        state_.report.add(catalogue::kSignatureRetargeted, "", {{"key", key}});
      }
    }
    for (const auto& entry : new_) {
      if (old_.count(entry.first) == 0)
        state_.report.add(catalogue::kSignatureAdded, "", {{"key", entry.first}});
    }
  }

  void compare_keys(std::string_view key, bool are_inputs, const KeyedTensors& old,
                    const KeyedTensors& now) {
    const bool keeps_all = std::all_of(
        old.begin(), old.end(), [&](const auto& entry) { return now.count(entry.first) != 0; });
    if (keeps_all && old.size() == now.size()) return;
    state_.report.add(keeps_all && !are_inputs ? catalogue::kSignatureKeysAdded
                                               : catalogue::kSignatureKeysChanged,
                      "",
                      {{"side", are_inputs ? "input" : "output"},
                       {"key", key},
                       {"old", keys_text(old)},
                       {"new", keys_text(now)}});
  }

  void compare_waiting() {
    for (; !state_.waiting.empty(); state_.waiting.pop_front())
      compare_pair(state_.waiting.front().first, state_.waiting.front().second);
  }

  void compare_pair(uint32_t old_index, uint32_t new_index) {
    const std::vector<SignaturePair>& signatures = leading_to_[old_index];
    const SignatureInfo none;
    const SignaturePair first = signatures.empty() ? SignaturePair(&none, &none) : signatures[0];
    const SubgraphPair pair(state_, old_index, *first.first, new_index, *first.second);
    EndComparison ends(state_, pair,
                       signatures.empty() ? std::nullopt : std::optional(first.first->key));
    ends.run();
    for (const auto& [old, now] : signatures) {
      compare_tensors_of_keys(ends, old->key, true, old->inputs, now->inputs);
      compare_tensors_of_keys(ends, old->key, false, old->outputs, now->outputs);
    }
    if (pair.is_main || !state_.options.last) LayerComparison(state_, pair).run();
    if (pair.is_main && signatures.empty() && state_.values.has_changed_weights())
      ends.compare_names();
  }

  static void compare_tensors_of_keys(EndComparison& ends, std::string_view signature,
                                      bool are_inputs, const KeyedTensors& old,
                                      const KeyedTensors& now) {
    for (const auto& [key, tensor] : old) {
      if (now.count(key) != 0)
        ends.compare_key(are_inputs,
                         cat(are_inputs ? "input" : "output", " \"", key, "\" of the signature \"",
                             signature, "\""),
                         *tensor, *now.at(key));
    }
  }

  // An app can still run these by their numbers. Any that are left over show in their count.
  void compare_unreached() {
    for (const auto& [print, sides] : alike_) compare_in_order(sides[0], sides[1]);
    std::vector<uint32_t> all[2] = {std::vector<uint32_t>(state_.before.graph().subgraphs().size()),
                                    std::vector<uint32_t>(state_.after.graph().subgraphs().size())};
    for (std::vector<uint32_t>& side : all) std::iota(side.begin(), side.end(), 0);
    compare_in_order(all[0], all[1]);
  }

  void compare_in_order(const std::vector<uint32_t>& before, const std::vector<uint32_t>& after) {
    auto now = after.begin();
    for (const uint32_t old : before) {
      while (now != after.end() && state_.subgraphs.has_new(*now)) ++now;
      if (now == after.end() || state_.subgraphs.has_old(old)) continue;
      state_.pair_subgraphs(old, *now);
      compare_waiting();
    }
  }

  DiffState& state_;
  Signatures old_;
  Signatures new_;
  std::map<uint32_t, std::vector<SignaturePair>> leading_to_;
  std::map<Number, std::array<std::vector<uint32_t>, 2>> alike_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_SUBGRAPH_COMPARISON_HPP_
