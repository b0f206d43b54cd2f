/// @file
/// A model with its indices resolved: what the analyses work on.
#ifndef PREFLITE_HOST_GRAPH_HPP_
#define PREFLITE_HOST_GRAPH_HPP_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../model.hpp"
#include "detail/support/device_names.hpp"
#include "op_names.hpp"

namespace preflite {
namespace host {

/// The bits that one element takes in a file; 0 if the type has no fixed size.
inline uint32_t bits_of(TensorType type) { return detail::type_bits(type); }

/// A tensor, with what is often asked of it.
struct TensorInfo {
  Tensor view;                 ///< The tensor itself.
  uint32_t subgraph = 0;       ///< Its subgraph.
  uint32_t index = 0;          ///< Its index there.
  std::string_view name;       ///< Its name, which may be empty or shared.
  TensorType type{};           ///< Its element type.
  std::vector<int32_t> shape;  ///< Its stored shape.
  uint64_t elements = 1;       ///< The product of the shape; a negative size counts as 1.
  Bytes data;                  ///< Its constant data, if any.
  int64_t producer = -1;       ///< The first node that writes it, or -1.
  int64_t consumer = -1;       ///< The first node that reads it, or -1.

  /// Whether it has data, here or in another file.
  bool is_constant() const { return !data.empty() || view.external_buffer() != 0; }
  /// The size of a dimension, counted from the end if `axis` is negative; 1 if there is none.
  uint64_t dimension(int axis) const {
    const int64_t at = axis < 0 ? static_cast<int64_t>(shape.size()) + axis : axis;
    const bool exists = at >= 0 && static_cast<size_t>(at) < shape.size();
    return exists && shape[static_cast<size_t>(at)] >= 0
               ? static_cast<uint64_t>(shape[static_cast<size_t>(at)])
               : 1;
  }
  /// Whether a dimension is dynamic.
  bool is_dynamic(size_t axis) const {
    const Vector<int32_t> signature = view.shape_signature();
    return shape[axis] < 0 || (axis < signature.size() && signature[axis] < 0);
  }
  /// Whether any dimension is dynamic.
  bool is_dynamic() const {
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (is_dynamic(axis)) return true;
    }
    return false;
  }
  /// Its name, or "#7" if it has none.
  std::string label() const { return name.empty() ? detail::cat("#", index) : std::string(name); }
  /// Its shape for people: "[?,96,96,1]" or "scalar".
  std::string shape_text() const {
    std::vector<std::string> sizes;
    for (size_t i = 0; i < shape.size(); ++i)
      sizes.push_back(is_dynamic(i) ? "?" : detail::cat(shape[i]));
    return shape.empty() ? "scalar" : "[" + detail::join(sizes, ",") + "]";
  }
  /// Its type and shape: "INT8 [1,4]".
  std::string type_and_shape() const { return type_name(type) + " " + shape_text(); }
  /// The same as type_and_shape(). Not for new use.
  std::string signature() const { return type_and_shape(); }
};

/// Tensors by position; an omitted one is null.
using Operands = std::vector<const TensorInfo*>;

/// An operator, with its op and tensors.
struct Node {
  Operator view;          ///< The operator itself.
  uint32_t subgraph = 0;  ///< Its subgraph.
  uint32_t index = 0;     ///< Its index there.
  std::string op;         ///< Its op's name.
  Operands inputs;        ///< What it reads.
  Operands outputs;       ///< What it writes.
  Op code{};              ///< Its op's code; `Op::kCustom` for a custom op.

  /// Input number `at`, or null.
  const TensorInfo* input(size_t at) const { return at < inputs.size() ? inputs[at] : nullptr; }
  /// Output number `at`, or null.
  const TensorInfo* output(size_t at) const { return at < outputs.size() ? outputs[at] : nullptr; }
  /// Its first output's name, by which people know a layer; "" if it has no output.
  std::string label() const { return output(0) != nullptr ? output(0)->label() : ""; }
  /// The weights that it multiplies its input by; null for other kinds of op.
  const TensorInfo* weights() const {
    const uint8_t at = detail::roles_of(code).weights;
    return at == detail::OperandRoles::kAbsent ? nullptr : input(at);
  }
  /// The input that carries its data, as opposed to a shape, an axis or a condition.
  const TensorInfo* data_input() const { return input(detail::roles_of(code).data); }
  /// The same as data_input(). Not for new use.
  const TensorInfo* activation() const { return data_input(); }
  /// Whether it applies integer weights to float data.
  bool is_hybrid() const {
    return weights() != nullptr && data_input() != nullptr &&
           detail::is_hybrid_pair(data_input()->type, weights()->type);
  }
  /// An integer option, or `otherwise` if it has none of that name. Not for new use: a misspelt
  /// name goes unnoticed, which Operator::option() rules out.
  int64_t option(const char* name, int64_t otherwise) const {
    return view.options().field(name).as_int().value_or(otherwise);
  }
};

/// A subgraph's tensors and nodes.
struct SubgraphInfo {
  std::string_view name;            ///< Its name, if any.
  std::vector<TensorInfo> tensors;  ///< Its tensors.
  std::vector<Node> nodes;          ///< Its operators, in running order.
  Operands inputs;                  ///< Its inputs; none is null.
  Operands outputs;                 ///< Its outputs; none is null.
};

/// A model, indexed once. It borrows the model's bytes and never reads the weights. Every Node and
/// TensorInfo that an analysis returns points into it, so keep it for as long as those.
class Graph {
 public:
  /// Indexes `model`; `name` is for messages. Throws InputError if operators refer to large
  /// tensors or buffers so often that analyses would not end in time.
  inline Graph(Model model, std::string name);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// The model.
  Model model() const { return model_; }
  /// The name given for it.
  const std::string& name() const PREFLITE_BORROWED { return name_; }
  /// Its subgraphs.
  const std::vector<SubgraphInfo>& subgraphs() const PREFLITE_BORROWED { return subgraphs_; }
  /// Subgraph 0.
  const SubgraphInfo& main() const PREFLITE_BORROWED { return subgraphs_[0]; }
  /// The nodes of all subgraphs.
  const std::vector<const Node*>& nodes() const PREFLITE_BORROWED { return nodes_; }
  /// The tensors of all subgraphs.
  const Operands& tensors() const PREFLITE_BORROWED { return tensors_; }

 private:
  inline void spend(uint64_t bytes);

  inline void spend_on(const TensorInfo& tensor);

  inline Operands resolve(SubgraphInfo& subgraph, Vector<int32_t> indices);

  inline void index_subgraph(uint32_t at);

  Model model_;
  std::string name_;
  uint64_t budget_ = 0;
  std::vector<SubgraphInfo> subgraphs_;
  std::vector<const Node*> nodes_;
  Operands tensors_;
};

/// Several models that are judged together.
using Graphs = std::vector<const Graph*>;

}  // namespace host
}  // namespace preflite

#include "detail/graph/indexing.hpp"

#endif  // PREFLITE_HOST_GRAPH_HPP_
