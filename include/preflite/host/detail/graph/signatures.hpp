// A model's signatures, by their names.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_SIGNATURES_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_SIGNATURES_HPP_

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

// Keys in their own order, since the file's is of no account.
using KeyedTensors = std::map<std::string_view, const TensorInfo*>;

struct SignatureInfo {
  std::string_view key;
  uint32_t subgraph = 0;
  KeyedTensors inputs{};
  KeyedTensors outputs{};
};

using Signatures = std::map<std::string_view, SignatureInfo>;

// Where names repeat, LiteRT takes the first signature, and the last of its keys.
inline Signatures signatures_of(const Graph& graph) {
  Signatures all;
  for (const Signature signature : graph.model().signatures()) {
    SignatureInfo info{view_of(signature.key()), signature.subgraph_index()};
    const std::vector<TensorInfo>& tensors = graph.subgraphs()[info.subgraph].tensors;
    for (const TensorMap entry : signature.inputs())
      info.inputs[view_of(entry.name())] = &tensors[entry.tensor_index()];
    for (const TensorMap entry : signature.outputs())
      info.outputs[view_of(entry.name())] = &tensors[entry.tensor_index()];
    all.emplace(info.key, std::move(info));
  }
  return all;
}

using KeysOfTensors = std::map<const TensorInfo*, KeyedTensors>;

// For each input or each output, the keys by which any signature names it.
inline KeysOfTensors keys_naming(const Signatures& signatures, bool of_inputs) {
  KeysOfTensors keys;
  for (const auto& [name, signature] : signatures) {
    for (const auto& [key, tensor] : of_inputs ? signature.inputs : signature.outputs)
      keys[tensor].emplace(key, tensor);
  }
  return keys;
}

// The first key of each of `tensors`; "" for one that has none.
inline std::vector<std::string_view> keys_at(const Operands& tensors, const KeyedTensors& keyed) {
  std::map<const TensorInfo*, std::string_view> key_of;
  for (const auto& [key, tensor] : keyed) key_of.emplace(tensor, key);
  std::vector<std::string_view> keys;
  for (const TensorInfo* tensor : tensors) keys.push_back(key_of[tensor]);
  return keys;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_SIGNATURES_HPP_
