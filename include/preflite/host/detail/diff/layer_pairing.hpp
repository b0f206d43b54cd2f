// Decides which layer of one model is which of another.
#ifndef PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "../../graph.hpp"
#include "align.hpp"

namespace preflite {
namespace host {
namespace detail {

class LayerPairing {
 public:
  // Values tell repeated layers apart, but must not cost a match that shapes alone would make.
  Pairs pair_up(const SubgraphInfo& before, const SubgraphInfo& after) {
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

  // Of a constant's values.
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

 private:
  static std::string operand_shapes(const Node& node) {
    std::vector<std::string> sides;
    for (const Operands* side : {&node.inputs, &node.outputs}) {
      std::vector<std::string> shapes;
      for (const TensorInfo* tensor : *side)
        shapes.push_back(tensor != nullptr ? tensor->type_and_shape() : "none");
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

  std::map<std::pair<const void*, size_t>, size_t> hashes_;
  std::unordered_map<std::string, uint32_t> key_numbers_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_LAYER_PAIRING_HPP_
