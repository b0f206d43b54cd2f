// Answers questions about a graph by searching it, since firmware has no memory for an index.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model.hpp"
#include "../arena/compression.hpp"
#include "../node_view.hpp"
#include "all_nodes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Every search is paid for from one budget. Once that is used up, answers mean nothing, and the
// caller must say so. A node mostly reads what one just before it wrote, so real models use little.
class ModelSearch {
 public:
  constexpr explicit ModelSearch(Model model)
      : model_(model),
        compression_(compression_metadata(model)),
        budget_(work_for(model.bytes().size(), kWorkPerByte, kSpareWork)) {}

  constexpr Model model() const { return model_; }
  constexpr bool is_exhausted() const { return budget_ == 0; }
  PREFLITE_NOINLINE constexpr bool affords(size_t work) { return spend(budget_, work); }

  PREFLITE_NOINLINE constexpr SubGraph graph(uint32_t index) const {
    return model_.subgraphs()[index];
  }
  PREFLITE_NOINLINE constexpr Operator node(NodeRef at) const {
    return graph(at.subgraph).operators()[at.index];
  }
  PREFLITE_NOINLINE constexpr Tensor tensor(TensorRef ref) const {
    return graph(ref.subgraph).tensors()[ref.index];
  }

  // Pays for running an entry on the node. A rule may go through each operand's scales, and through
  // one operand's shape for each of the others.
  constexpr bool affords_entry(NodeRef at) {
    const Vector<int32_t> sides[] = {node(at).inputs(), node(at).outputs()};
    const size_t operands = sides[0].size() + sides[1].size();
    size_t rank = 0;
    for (const Vector<int32_t>& side : sides) {
      for (const int32_t index : side) {
        if (index == kNoTensor) continue;
        const Tensor operand = tensor({at.subgraph, index});
        affords(operand.quantization().scales().size());
        for (; rank < operand.shape().size() && affords(operands); ++rank) {
        }
      }
    }
    return affords(operands + node(at).custom_options().size());
  }

  constexpr Int elements_of(TensorRef ref) {
    return affords(tensor(ref).shape().size()) ? stored_elements(tensor(ref)) : 0;
  }

  constexpr bool is_input(TensorRef ref) { return lists(graph(ref.subgraph).inputs(), ref.index); }
  constexpr bool is_output(TensorRef ref) {
    return lists(graph(ref.subgraph).outputs(), ref.index);
  }

  // The last before `before`, or else the first.
  constexpr uint32_t writer_of(TensorRef ref, uint32_t before) {
    for (uint32_t at = before; at-- > 0 && !is_exhausted();) {
      if (lists(node({ref.subgraph, at}).outputs(), ref.index)) return at;
    }
    return next_user(ref, before, Operand::kOutput);
  }

  constexpr uint32_t first_user_of(TensorRef ref) {
    const uint32_t reader = next_user(ref, 0, Operand::kInput);
    return reader != kNoNode ? reader : next_user(ref, 0, Operand::kOutput);
  }

  // The first node from `from` on that has the tensor on that side; or kNoNode.
  PREFLITE_NOINLINE constexpr uint32_t next_user(TensorRef ref, uint32_t from, Operand::Side side) {
    const List<Operator> nodes = graph(ref.subgraph).operators();
    for (uint32_t at = from; at < nodes.size() && !is_exhausted(); ++at) {
      if (lists(side == Operand::kInput ? nodes[at].inputs() : nodes[at].outputs(), ref.index))
        return at;
    }
    return kNoNode;
  }

  constexpr bool has_compressed_tensors() const { return !compression_.empty(); }

  PREFLITE_NOINLINE constexpr bool is_compressed(TensorRef ref) {
    Match match{ref};
    // The list is read until its own budget ends, which is its size.
    if (affords(compression_.size() / 4)) for_each_compressed(compression_, match);
    return match.is_found;
  }

 private:
  static constexpr uint32_t kWorkPerByte = 16;
  static constexpr uint32_t kSpareWork = uint32_t{1} << 20;

  struct Match {
    constexpr void operator()(uint32_t subgraph, uint32_t index) {
      is_found =
          is_found || (subgraph == wanted.subgraph && index == static_cast<uint32_t>(wanted.index));
    }

    TensorRef wanted;
    bool is_found = false;
  };

  PREFLITE_NOINLINE constexpr bool lists(Vector<int32_t> tensors, int32_t wanted) {
    if (!affords(tensors.size() + 1)) return false;
    for (const int32_t index : tensors) {
      if (index == wanted) return true;
    }
    return false;
  }

  Model model_;
  Bytes compression_;
  uint32_t budget_;
};

// For Notes::make_room(), before the node is checked.
struct IsStillUsed {
  constexpr bool operator()(TensorRef ref) const {
    if (ref.subgraph != next.subgraph) return follows_calls;
    return search.next_user(ref, next.index, Operand::kInput) != kNoNode ||
           search.next_user(ref, next.index, Operand::kOutput) != kNoNode ||
           (follows_calls && search.is_output(ref));
  }

  ModelSearch& search;
  NodeRef next;
  bool follows_calls;  // Then a caller's tensors matter, and what a subgraph hands back.
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_
