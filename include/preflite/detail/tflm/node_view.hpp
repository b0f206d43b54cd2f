// What an entry can ask about the node that its kernel would run.
#ifndef PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../schema/operand_roles.hpp"
#include "../wire/flex_cursor.hpp"
#include "vocabulary.hpp"
#include "workings.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr Ints stored_shape(Tensor tensor) {
  const Vector<int32_t> sizes = tensor.shape();
  Ints shape;
  for (size_t axis = 0; axis < sizes.size() && axis < Ints::kCapacity; ++axis)
    shape.push(sizes[axis]);
  shape.count_in(static_cast<int32_t>(sizes.size()) - static_cast<int32_t>(shape.size()));
  return shape;
}

// A negative size counts as 1.
constexpr int64_t stored_elements(Tensor tensor) {
  int64_t count = 1;
  for (const int32_t size : tensor.shape()) count = product(count, size);
  return count;
}

constexpr bool has_data(Tensor tensor) {
  return !tensor.data().empty() || tensor.external_buffer() != 0;
}

// TFLM takes a tensor for quantized only if it has both a scale and a zero point.
constexpr int64_t scales_of(Tensor tensor) {
  const Quantization quantization = tensor.quantization();
  if (quantization.zero_points().empty()) return 0;
  return static_cast<int64_t>(quantization.scales().size());
}

template <class Number>
constexpr int64_t number_at(Bytes data, int64_t place) {
  const Vector<Number> numbers(data);
  if (place < 0 || static_cast<uint64_t>(place) >= numbers.size()) return kUnknown;
  return clamped(numbers[static_cast<size_t>(place)], -INT32_MAX, INT32_MAX);
}

// Every question has an answer for every node, so an entry need not stop at a fault. An operand
// that the node lacks or omits has no type, no dimensions and no elements.
class NodeView {
 public:
  constexpr NodeView(Workings& workings, uint32_t subgraph, uint32_t node)
      : tensors_(workings.subgraphs[subgraph].tensors()),
        node_(workings.subgraphs[subgraph].operators()[node]),
        inputs_(node_.inputs()),
        outputs_(node_.outputs()),
        roles_(roles_of(node_.op().code())),
        workings_(&workings),
        subgraph_index_(subgraph),
        node_index_(node) {}

  constexpr const Target& target() const { return *workings_->target; }
  constexpr Range earlier_requests() const { return workings_->earlier_requests; }

  constexpr int64_t input_count() const { return static_cast<int64_t>(inputs_.size()); }
  constexpr int64_t output_count() const { return static_cast<int64_t>(outputs_.size()); }
  // The inputs, and then the outputs.
  constexpr int64_t operand_count() const { return input_count() + output_count(); }
  constexpr Operand operand_at(int64_t at) const {
    return at < input_count() ? input(at) : output(at - input_count());
  }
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
  constexpr bool is_constant(Operand operand) const { return has_data(tensor(operand)); }

  // The stored shape, unless the operand's writer has been found to make another.
  constexpr Ints shape(Operand operand) const {
    const Note* note = workings_->notes.shape_of(ref_to(operand));
    return note != nullptr ? note->numbers : stored_shape(tensor(operand));
  }
  constexpr int64_t rank(Operand operand) const { return shape(operand).size(); }
  constexpr int64_t size(Operand operand, int64_t axis) const { return shape(operand)[axis]; }
  constexpr int64_t elements(Operand operand) const {
    const Note* note = workings_->notes.shape_of(ref_to(operand));
    if (note != nullptr) return note->numbers.elements();
    return has(operand) ? stored_elements(tensor(operand)) : 0;
  }

  // An element of an integer operand, in row order; or kUnknown.
  constexpr int64_t value(Operand operand, int64_t place = 0) const {
    const Bytes bytes = tensor(operand).data();
    if (bytes.empty()) {
      const Note* note = workings_->notes.values_of(ref_to(operand));
      const bool is_known = note != nullptr && place >= 0 && place < note->numbers.size();
      return is_known ? note->numbers[place] : kUnknown;
    }
    return is(operand, kI32)   ? number_at<int32_t>(bytes, place)
           : is(operand, kI64) ? number_at<int64_t>(bytes, place)
           : is(operand, kI16) ? number_at<int16_t>(bytes, place)
           : is(operand, kI8)  ? number_at<int8_t>(bytes, place)
           : is(operand, kU8)  ? number_at<uint8_t>(bytes, place)
                               : kUnknown;
  }
  // All of a small operand's. Of a larger one, the list is not whole.
  constexpr Ints values(Operand operand) const {
    Ints all;
    const int64_t count = lesser(elements(operand), Ints::kCapacity + 1);
    for (int64_t place = 0; place < count; ++place) all.push(value(operand, place));
    return all;
  }
  constexpr bool knows(Operand operand) const {
    return is_constant(operand) || (values(operand).is_whole() && !values(operand).has(kUnknown));
  }

  constexpr int64_t scale_count(Operand operand) const { return scales_of(tensor(operand)); }
  // Past the last channel, it is the first one's. Without any, it is 0, as in TFLM.
  constexpr double scale(Operand operand, int64_t channel = 0) const {
    const int64_t count = scale_count(operand);
    const auto at = static_cast<size_t>(channel < count ? channel : 0);
    return count == 0 ? 0 : static_cast<double>(tensor(operand).quantization().scales()[at]);
  }
  // TFLM keeps its low 32 bits.
  constexpr int64_t zero_point(Operand operand) const {
    if (scale_count(operand) == 0) return 0;
    return Vector<int32_t>(tensor(operand).quantization().zero_points().bytes())[0];
  }

  template <size_t kRow>
  constexpr bool has_options(FieldKey<kRow> key) const {
    return node_.option(key).ok();
  }
  // A node without the key's table has zeros in TFLM, and not the schema's defaults.
  template <size_t kRow>
  constexpr typename FieldKey<kRow>::Value option(FieldKey<kRow> key) const {
    return node_.option(key).value_or({});
  }

  constexpr Bytes custom_options() const { return node_.custom_options(); }
  // A count among a custom op's options; 0 if they lack it.
  constexpr int64_t custom_option(const char* name) const {
    return lesser(flex_map_count(custom_options(), name), INT32_MAX);
  }

 protected:
  constexpr const Operator& node() const { return node_; }
  constexpr const List<SubGraph>& subgraphs() const { return workings_->subgraphs; }
  constexpr uint32_t subgraph_index() const { return subgraph_index_; }
  constexpr uint32_t node_index() const { return node_index_; }
  constexpr Workings& workings() const { return *workings_; }
  constexpr TensorRef ref_to(Operand operand) const { return {subgraph_index_, index_of(operand)}; }
  // Any number of nodes may ask, so a long list is not searched.
  constexpr bool may_be_graph_output(Operand operand) const {
    const Vector<int32_t> results = subgraphs()[subgraph_index_].outputs();
    if (results.size() > Ints::kCapacity) return true;
    for (const int32_t index : results) {
      if (index == index_of(operand)) return true;
    }
    return false;
  }
  constexpr int32_t index_of(Operand operand) const {
    const Vector<int32_t>& side = operand.side == Operand::kInput ? inputs_ : outputs_;
    return operand.side != Operand::kNone && operand.index < side.size()
               ? side[static_cast<size_t>(operand.index)]
               : kNoTensor;
  }

 private:
  List<Tensor> tensors_;
  Operator node_;
  Vector<int32_t> inputs_;
  Vector<int32_t> outputs_;
  OperandRoles roles_;
  Workings* workings_;
  uint32_t subgraph_index_;
  uint32_t node_index_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
