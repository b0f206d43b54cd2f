// Decides which layer of one subgraph is which of another.
//
// No verdict of "the same" rests on this: whatever is paired is then compared. Its task is to find
// no difference where there is none, and to tell a real one in few words. So it first pairs only
// what every true correspondence must, and guesses last.
#ifndef PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "align.hpp"
#include "model_facts.hpp"
#include "ports.hpp"
#include "samples.hpp"

namespace preflite {
namespace host {
namespace detail {

using LayerKey = Number LayerFacts::*;

// For each layer, a number for all that it is computed from. `known` has the numbers that some
// layers already have, or 0; `inputs` has one for each input.
inline Keys ancestries(const ModelFacts& model, size_t subgraph, LayerKey key, Keys known,
                       const Keys& inputs, Numbering& numbers) {
  const Flow& flow = model.flow(subgraph);
  const auto of_node = [&](int64_t node) {
    return node < 0 ? 0 : known[static_cast<size_t>(node)];
  };
  for (size_t node = 0; node < known.size(); ++node) {
    if (known[node] != 0) continue;
    Recipe recipe;
    recipe << model.layers(subgraph)[node].*key << of_node(flow.follows(node));
    for (const Source& source : flow.reads_of(node)) {
      const bool is_input = source.kind == Source::Kind::kInput;
      recipe << static_cast<uint8_t>(source.kind) << source.slot
             << (is_input ? inputs[static_cast<size_t>(source.index)] : of_node(source.node()));
    }
    known[node] = numbers.of(recipe);
  }
  return known;
}

// Each layer comes before all that it reads, and before their twins.
inline std::vector<size_t> deepest_first(const Flow& flow) {
  std::vector<size_t> depths(flow.subgraph().nodes.size());
  std::vector<size_t> order;
  for (size_t node = 0; node < depths.size(); ++node) {
    for (const Source& source : flow.reads_of(node)) {
      if (source.node() >= 0)
        depths[node] = std::max(depths[node], depths[static_cast<size_t>(source.node())] + 1);
    }
    order.push_back(depths.size() - 1 - node);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return depths[a] > depths[b]; });
  return order;
}

class LayerPairing {
 public:
  static constexpr int64_t kUnpaired = -1;

  LayerPairing(const ModelFacts& before, size_t old_subgraph, const ModelFacts& after,
               size_t new_subgraph, const Ports& inputs, const Ports& outputs, Numbering& numbers)
      : sides_{Side(before, old_subgraph), Side(after, new_subgraph)},
        inputs_(inputs),
        numbers_(numbers) {
    // The two ends come late, so that the layers between them can show that they changed places.
    exact_ancestries_ = both_ancestries(&LayerFacts::exact, false);
    pair_unique(exact_ancestries_);
    climb(&LayerFacts::exact);
    if (!is_done()) pair_unique(weight_keys());
    climb(&LayerFacts::exact);
    if (!is_done()) pair_tuned();
    if (!is_done()) pair_unique(both_ancestries(&LayerFacts::shaped, false));
    climb(&LayerFacts::shaped);
    pair_outputs(outputs);
    if (!is_done()) pair_twins(&LayerFacts::exact);
    if (!is_done()) pair_twins(&LayerFacts::shaped);
    if (!is_done()) align_rest();
  }

  int64_t new_of(int64_t old) const {
    return old < 0 ? kUnpaired : sides_[0].partners[static_cast<size_t>(old)];
  }
  int64_t old_of(int64_t now) const {
    return now < 0 ? kUnpaired : sides_[1].partners[static_cast<size_t>(now)];
  }

  // Whether a new layer has the very weights and ancestors of an old one.
  bool computes_the_same(int64_t old, int64_t now) const {
    return exact_ancestries_[0][static_cast<size_t>(old)] ==
           exact_ancestries_[1][static_cast<size_t>(now)];
  }

 private:
  struct Side {
    Side(const ModelFacts& facts, size_t index)
        : model(facts),
          subgraph(index),
          flow(facts.flow(index)),
          layers(facts.layers(index)),
          partners(layers.size(), kUnpaired) {}

    const ModelFacts& model;
    size_t subgraph;
    const Flow& flow;
    const std::vector<LayerFacts>& layers;
    std::vector<int64_t> partners;
  };

  using BothKeys = std::array<Keys, 2>;

  bool is_done() const {
    return pairs_.size() == std::min(sides_[0].layers.size(), sides_[1].layers.size());
  }
  bool is_free(size_t side, size_t node) const { return sides_[side].partners[node] == kUnpaired; }

  void link(size_t old, size_t now) {
    sides_[0].partners[old] = static_cast<int64_t>(now);
    sides_[1].partners[now] = static_cast<int64_t>(old);
    pairs_.emplace_back(old, now);
  }

  void link_if_alike(int64_t old, int64_t now, LayerKey key) {
    if (old < 0 || now < 0) return;
    const auto a = static_cast<size_t>(old);
    const auto b = static_cast<size_t>(now);
    if (is_free(0, a) && is_free(1, b) && sides_[0].layers[a].*key == sides_[1].layers[b].*key)
      link(a, b);
  }

  // The two layers of a pair share a number, and the others have 0.
  Keys pair_numbers(size_t side) {
    Keys keys(sides_[side].layers.size());
    for (const auto& [old, now] : pairs_)
      keys[side == 0 ? old : now] = numbers_.of(Recipe() << 0 << old);
    return keys;
  }

  BothKeys both_ancestries(LayerKey key, bool tells_inputs_apart) {
    BothKeys keys;
    for (const size_t side : {size_t{0}, size_t{1}}) {
      Keys inputs(sides_[side].flow.subgraph().inputs.size());
      for (size_t at = 0; tells_inputs_apart && at < inputs.size(); ++at)
        inputs[at] = static_cast<Number>(side == 0 ? at : inputs_.old_of(at));
      keys[side] = ancestries(sides_[side].model, sides_[side].subgraph, key, pair_numbers(side),
                              inputs, numbers_);
    }
    return keys;
  }

  // A few bytes may be equal by chance, so they count only where layers came or went.
  BothKeys weight_keys() const {
    const size_t least_bytes = sides_[0].layers.size() == sides_[1].layers.size() ? 8 : 1;
    BothKeys keys;
    for (const size_t side : {size_t{0}, size_t{1}}) {
      for (const LayerFacts& layer : sides_[side].layers)
        keys[side].push_back(layer.largest != nullptr && layer.largest->data.size() >= least_bytes
                                 ? layer.weights
                                 : 0);
    }
    return keys;
  }

  // Pairs the layers whose key, if it is not 0, each side has just once.
  void pair_unique(const BothKeys& keys) {
    struct Holders {
      size_t counts[2] = {};
      size_t last = 0;
    };
    std::unordered_map<Number, Holders> holders;
    for (const size_t side : {size_t{0}, size_t{1}}) {
      for (size_t node = 0; node < keys[side].size(); ++node) {
        if (!is_free(side, node)) continue;
        Holders& of_key = holders[keys[side][node]];
        ++of_key.counts[side];
        of_key.last = node;
      }
    }
    for (size_t node = 0; node < keys[0].size(); ++node) {
      if (keys[0][node] == 0 || !is_free(0, node)) continue;
      const Holders& of_key = holders[keys[0][node]];
      if (of_key.counts[0] == 1 && of_key.counts[1] == 1) link(node, of_key.last);
    }
  }

  // Among a few layers of one shape, such as a model's heads, fine-tuned weights still show which
  // is which.
  void pair_tuned() {
    constexpr size_t kMostOfOneShape = 16;
    // With fewer, unrelated weights may be close by chance.
    constexpr uint64_t kLeastValues = 16;
    std::map<Number, std::array<std::vector<size_t>, 2>> groups;
    for (const size_t side : {size_t{0}, size_t{1}}) {
      for (size_t node = 0; node < sides_[side].layers.size(); ++node) {
        const LayerFacts& layer = sides_[side].layers[node];
        if (is_free(side, node) && layer.largest != nullptr &&
            layer.largest->elements >= kLeastValues)
          groups[layer.shaped][side].push_back(node);
      }
    }
    for (const auto& [shape, group] : groups) {
      const size_t most = std::max(group[0].size(), group[1].size());
      if (most > 1 && most <= kMostOfOneShape) pair_close(group);
    }
  }

  // Pairs those that are close to each other, and to no other.
  void pair_close(const std::array<std::vector<size_t>, 2>& group) {
    constexpr uint64_t kSampleSize = 64;
    constexpr double kClose = 0.5;
    std::vector<Sample> samples[2];
    std::vector<size_t> close_counts[2];
    for (const size_t side : {size_t{0}, size_t{1}}) {
      for (const size_t node : group[side])
        samples[side].push_back(
            sample_of(sides_[side].model, *sides_[side].layers[node].largest, kSampleSize));
      close_counts[side].resize(group[side].size());
    }
    Pairs close;
    for (size_t a = 0; a < group[0].size(); ++a) {
      for (size_t b = 0; b < group[1].size(); ++b) {
        if (distance(samples[0][a], samples[1][b]).value_or(kClose) >= kClose) continue;
        close.emplace_back(a, b);
        ++close_counts[0][a];
        ++close_counts[1][b];
      }
    }
    for (const auto& [a, b] : close) {
      if (close_counts[0][a] == 1 && close_counts[1][b] == 1) link(group[0][a], group[1][b]);
    }
  }

  // What a pair reads at the same position is a pair too, if it is alike.
  void climb(LayerKey key, size_t first_pair = 0) {
    for (size_t at = first_pair; at < pairs_.size(); ++at) {
      const auto [old, now] = pairs_[at];
      const std::vector<Source>& old_reads = sides_[0].flow.reads_of(old);
      const std::vector<Source>& new_reads = sides_[1].flow.reads_of(now);
      for (size_t i = 0; i < std::min(old_reads.size(), new_reads.size()); ++i)
        link_if_alike(old_reads[i].node(), new_reads[i].node(), key);
      link_if_alike(sides_[0].flow.follows(old), sides_[1].flow.follows(now), key);
    }
  }

  void pair_outputs(const Ports& outputs) {
    const auto writer = [&](size_t side, size_t at) {
      return sides_[side].flow.at_end(*sides_[side].flow.subgraph().outputs[at]).node();
    };
    const size_t first_pair = pairs_.size();
    for (size_t at = 0; at < outputs.size(); ++at) {
      if (outputs.new_of(at) != Ports::kGone)
        link_if_alike(writer(0, at), writer(1, outputs.new_of(at)), &LayerFacts::shaped);
    }
    climb(&LayerFacts::shaped, first_pair);
  }

  // What no output depends on, such as an assignment, may have a twin that nothing tells from it.
  void pair_twins(LayerKey key) {
    const BothKeys keys = both_ancestries(key, true);
    std::unordered_map<Number, std::vector<size_t>> waiting;
    for (size_t now = 0; now < keys[1].size(); ++now) waiting[keys[1][now]].push_back(now);
    for (const size_t old : deepest_first(sides_[0].flow)) {
      std::vector<size_t>& twins = waiting[keys[0][old]];
      while (!twins.empty() && !is_free(1, twins.back())) twins.pop_back();
      if (!is_free(0, old) || twins.empty()) continue;
      link(old, twins.back());
      climb(key, pairs_.size() - 1);
    }
  }

  // Between the pairs so far, in the file's order: by values, then by shapes, then by the op alone.
  void align_rest() {
    constexpr LayerKey kLevels[] = {&LayerFacts::exact, &LayerFacts::shaped, &LayerFacts::op};
    std::vector<std::pair<Keys, Keys>> levels(1 + std::size(kLevels));
    for (const size_t side : {size_t{0}, size_t{1}}) {
      // It matches nothing on the other side.
      const auto loner = static_cast<Number>(UINT32_MAX - side);
      const Keys paired = pair_numbers(side);
      for (size_t level = 0; level < levels.size(); ++level) {
        Keys& keys = side == 0 ? levels[level].first : levels[level].second;
        for (size_t node = 0; node < paired.size(); ++node) {
          const bool takes_part = is_free(side, node) == (level != 0);
          keys.push_back(!takes_part  ? loner
                         : level == 0 ? paired[node]
                                      : sides_[side].layers[node].*kLevels[level - 1]);
        }
      }
    }
    Pairs found;
    align_by_levels(levels, 0, {0, sides_[0].layers.size(), 0, sides_[1].layers.size()}, found);
    for (const auto& [old, now] : found) {
      if (is_free(0, old)) link(old, now);
    }
  }

  std::array<Side, 2> sides_;
  const Ports& inputs_;
  Numbering& numbers_;
  Pairs pairs_;
  BothKeys exact_ancestries_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_
