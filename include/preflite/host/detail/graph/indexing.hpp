// Builds a Graph, within a budget in proportion to the file's size.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_INDEXING_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_INDEXING_HPP_

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "../../graph.hpp"
#include "reflected.hpp"

namespace preflite {
namespace host {

namespace detail {

// A rule may go through one operand's shape for each of the others.
inline size_t highest_rank(const Node& node) {
  size_t rank = 0;
  for (const Operands* side : {&node.inputs, &node.outputs}) {
    for (const TensorInfo* tensor : *side) {
      if (tensor != nullptr) rank = std::max(rank, tensor->shape.size());
    }
  }
  return rank;
}

inline uint64_t option_bytes(Operator op) {
  uint64_t bytes = op.custom_options().size();
  for (const Object options : option_tables(op)) {
    for (const Field field : options)
      bytes += field.bytes().size() + field.as_string().value_or({}).size();
  }
  return bytes;
}

}  // namespace detail

inline Graph::Graph(Model model, std::string name) : model_(model), name_(std::move(name)) {
  // Each use of a tensor costs its name, shape and scales again, in time and in messages. The
  // factor lets every part of a file be used 64 times; the constant covers small files with wide
  // fan-outs.
  budget_ = 64 * uint64_t{model.bytes().size()} + (1 << 24);
  uint64_t data = 0;
  for (const Buffer buffer : model.buffers()) data = detail::plus(data, buffer.data().size());
  spend(data);
  for (const Metadata entry : model.metadata()) spend(entry.name().size());
  subgraphs_.resize(model.subgraphs().size());
  for (uint32_t i = 0; i < subgraphs_.size(); ++i) index_subgraph(i);
  for (const Signature signature : model.signatures()) {
    spend(signature.key().size());
    for (const List<TensorMap>& side : {signature.inputs(), signature.outputs()}) {
      for (const TensorMap entry : side) {
        spend(signature.key().size() + entry.name().size());
        spend_on(subgraphs_[signature.subgraph_index()].tensors[entry.tensor_index()]);
      }
    }
  }
}

inline void Graph::spend(uint64_t bytes) {
  if (bytes > budget_) {
    throw InputError(name_ +
                     ": damaged: it refers to large tensors or buffers too often to analyse");
  }
  budget_ -= bytes;
}

inline void Graph::spend_on(const TensorInfo& tensor) {
  const Quantization quantization = tensor.view.quantization();
  spend(tensor.name.size() + 4 * tensor.shape.size() + quantization.scales().size() +
        quantization.zero_points().size());
}

inline Operands Graph::resolve(SubgraphInfo& subgraph, Vector<int32_t> indices) {
  Operands operands;
  operands.reserve(indices.size());
  for (const int32_t index : indices) {
    operands.push_back(index == kNoTensor ? nullptr
                                          : &subgraph.tensors[static_cast<size_t>(index)]);
    if (operands.back() != nullptr) spend_on(*operands.back());
  }
  return operands;
}

inline void Graph::index_subgraph(uint32_t at) {
  const SubGraph view = model_.subgraphs()[at];
  SubgraphInfo& subgraph = subgraphs_[at];
  subgraph.name = view_of(view.name());
  subgraph.tensors.resize(view.tensors().size());
  for (uint32_t i = 0; i < subgraph.tensors.size(); ++i) {
    const Tensor tensor = view.tensors()[i];
    TensorInfo& info = subgraph.tensors[i];
    info = {tensor, at, i, view_of(tensor.name()), tensor.type(), {}, 1, tensor.data()};
    for (const int32_t size : tensor.shape()) {
      info.shape.push_back(size);
      info.elements = detail::times(info.elements, size < 0 ? 1 : static_cast<uint64_t>(size));
    }
    if (tensor.sparsity()) spend(info.data.size());
    tensors_.push_back(&info);
  }
  subgraph.inputs = resolve(subgraph, view.inputs());
  subgraph.outputs = resolve(subgraph, view.outputs());
  subgraph.nodes.resize(view.operators().size());
  for (auto i = static_cast<uint32_t>(subgraph.nodes.size()); i-- > 0;) {
    const Operator op = view.operators()[i];
    spend(op.code().custom_name().size() + detail::option_bytes(op));
    Node& node = subgraph.nodes[i];
    node = {op,
            at,
            i,
            op_name(op.op()),
            resolve(subgraph, op.inputs()),
            resolve(subgraph, op.outputs()),
            op.op().code()};
    spend(detail::times(node.inputs.size() + node.outputs.size(), detail::highest_rank(node)));
    for (const TensorInfo* tensor : node.inputs) {
      if (tensor != nullptr) subgraph.tensors[tensor->index].consumer = i;
    }
    for (const TensorInfo* tensor : node.outputs) {
      if (tensor != nullptr) subgraph.tensors[tensor->index].producer = i;
    }
  }
  for (const Node& node : subgraph.nodes) nodes_.push_back(&node);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_INDEXING_HPP_
