// What an entry can ask about the node that its kernel would run.
#ifndef PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../subgraph.hpp"
#include "../../target.hpp"
#include "../saturating.hpp"
#include "../schema/operand_roles.hpp"
#include "../wire/flex_cursor.hpp"
#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// An operand that the node lacks or omits has no type, no dimensions and no elements.
class NodeView {
 public:
  constexpr NodeView(SubGraph graph, Operator node, const Target& target)
      : tensors_(graph.tensors()),
        node_(node),
        inputs_(node.inputs()),
        outputs_(node.outputs()),
        roles_(roles_of(node.op().code())),
        target_(target) {}

  constexpr const Target& target() const { return target_; }
  constexpr size_t input_count() const { return inputs_.size(); }
  constexpr Operand data() const { return input(roles_.data); }
  constexpr Operand weights() const {
    return roles_.weights == OperandRoles::kAbsent ? Operand() : input(roles_.weights);
  }

  constexpr bool has(Operand operand) const { return index_of(operand) != kNoTensor; }
  constexpr Tensor tensor(Operand operand) const {
    return has(operand) ? tensors_[index_of(operand)] : Tensor();
  }
  constexpr TensorType type(Operand operand) const { return tensor(operand).type(); }
  constexpr bool is(Operand operand, TypeSet types) const {
    return has(operand) && types.has(type(operand));
  }
  constexpr bool is_hybrid() const {
    return has(weights()) && has(data()) && is_hybrid_pair(type(data()), type(weights()));
  }

  constexpr uint64_t rank(Operand operand) const { return tensor(operand).shape().size(); }

  // A size that is negative, or an axis past the rank, counts as 1.
  constexpr uint64_t dimension(Operand operand, size_t axis) const {
    const Vector<int32_t> shape = tensor(operand).shape();
    return axis < shape.size() && shape[axis] >= 0 ? static_cast<uint64_t>(shape[axis]) : 1;
  }

  constexpr uint64_t elements(Operand operand) const {
    uint64_t count = has(operand) ? 1 : 0;
    for (const int32_t size : tensor(operand).shape()) {
      if (size >= 0) count = times(count, static_cast<uint64_t>(size));
    }
    return count;
  }

  template <size_t kRow>
  constexpr Result<typename FieldKey<kRow>::Value> option(FieldKey<kRow> key) const {
    return node_.option(key);
  }

  // A count among a custom op's options; 0 if they lack it.
  constexpr uint64_t custom_option(const char* name) const {
    return flex_map_count(node_.custom_options(), name);
  }

 private:
  constexpr int32_t index_of(Operand operand) const {
    const Vector<int32_t>& side = operand.side == Operand::kInput ? inputs_ : outputs_;
    return operand.side != Operand::kNone && operand.index < side.size() ? side[operand.index]
                                                                         : kNoTensor;
  }

  List<Tensor> tensors_;
  Operator node_;
  Vector<int32_t> inputs_;
  Vector<int32_t> outputs_;
  OperandRoles roles_;
  Target target_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
