// What an entry can ask about the node that its kernel would run.
#ifndef PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../schema/operand_roles.hpp"
#include "../wire/flex_cursor.hpp"
#include "option_key.hpp"
#include "tensor_sizes.hpp"
#include "vocabulary.hpp"
#include "workings.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr Ints stored_shape(Tensor tensor) {
  const Vector<int32_t> sizes = tensor.shape();
  Ints shape;
  for (size_t axis = 0; axis < sizes.size(); ++axis) shape.push(sizes[axis]);
  return shape;
}

// A negative size counts as 1.
constexpr Int stored_elements(Tensor tensor) {
  Int count = 1;
  for (const int32_t size : tensor.shape()) count = product(count, size);
  return count;
}

constexpr bool has_data(Tensor tensor) {
  return !tensor.data().empty() || tensor.external_buffer() != 0;
}

// TFLM takes a tensor for quantized only if it has both a scale and a zero point.
constexpr int32_t scales_of(Tensor tensor) {
  const Quantization quantization = tensor.quantization();
  if (quantization.zero_points().empty()) return 0;
  return static_cast<int32_t>(quantization.scales().size());
}

// An element of integer data of this type; or kUnknown.
constexpr Int number_at(Bytes data, TensorType type, Int place) {
  const size_t width = element_bytes(type);
  const auto at = static_cast<uint32_t>(place.value);
  if (!(kQuantized | kI32 | kI64).has(type) || at >= data.size() / width) return kUnknown;
  const uint8_t* stored = data.data() + at * width;
  return Int::nearest_to(width == 8                  ? load<int64_t>(stored)
                         : width == 4                ? load<int32_t>(stored)
                         : width == 2                ? load<int16_t>(stored)
                         : type == TensorType::kInt8 ? load<int8_t>(stored)
                                                     : *stored);
}

// Every question has an answer for every node, so an entry need not stop at a fault. An operand
// that the node lacks or omits has no type, no dimensions and no elements.
class NodeView {
 public:
  constexpr NodeView(Workings& workings, uint32_t subgraph, uint32_t node)
      : tensors_(workings.subgraphs[subgraph].tensors()),
        node_(workings.subgraphs[subgraph].operators()[node].reflect().table()),
        inputs_(this->node().inputs()),
        outputs_(this->node().outputs()),
        roles_(roles_of(this->node().op().code())),
        workings_(&workings),
        subgraph_index_(subgraph),
        node_index_(node) {}

  constexpr const Target& target() const { return *workings_->target; }
  constexpr Range earlier_requests() const { return workings_->earlier_requests; }

  constexpr int32_t input_count() const { return static_cast<int32_t>(inputs_.size()); }
  constexpr int32_t output_count() const { return static_cast<int32_t>(outputs_.size()); }
  // The inputs, and then the outputs.
  constexpr int32_t operand_count() const { return input_count() + output_count(); }
  constexpr Operand operand_at(int32_t at) const {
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
  constexpr int32_t rank(Operand operand) const { return shape(operand).size(); }
  constexpr Int size(Operand operand, Int axis) const { return shape(operand)[axis]; }
  constexpr Int elements(Operand operand) const {
    const Note* note = workings_->notes.shape_of(ref_to(operand));
    if (note != nullptr) return note->numbers.elements();
    return has(operand) ? stored_elements(tensor(operand)) : 0;
  }

  // An element of an integer operand, in row order; or kUnknown.
  constexpr Int value(Operand operand, Int place = 0) const {
    const Bytes bytes = tensor(operand).data();
    if (bytes.empty()) {
      const Note* note = workings_->notes.values_of(ref_to(operand));
      const bool is_known = note != nullptr && place >= 0 && place < note->numbers.size();
      return is_known ? note->numbers[place] : kUnknown;
    }
    return number_at(bytes, type(operand), place);
  }
  // All of a small operand's. Of a larger one, the list is not whole.
  constexpr Ints values(Operand operand) const {
    Ints all;
    const Int count = lesser(elements(operand), Ints::kCapacity + 1);
    for (int32_t place = 0; place < count; ++place) all.push(value(operand, place));
    return all;
  }
  constexpr bool knows(Operand operand) const {
    return is_constant(operand) || (values(operand).is_whole() && !values(operand).has(kUnknown));
  }

  constexpr int32_t scale_count(Operand operand) const { return scales_of(tensor(operand)); }
  // Past the last channel, it is the first one's. Without any, it is 0, as in TFLM.
  constexpr double scale(Operand operand, int32_t channel = 0) const {
    const int32_t count = scale_count(operand);
    const auto at = static_cast<size_t>(channel < count ? channel : 0);
    return count == 0 ? 0 : static_cast<double>(tensor(operand).quantization().scales()[at]);
  }
  // Its scales' bits. Those of the floats above 0 keep their order, and comparing them spares a
  // small processor a library call for each channel.
  constexpr Vector<int32_t> scale_bits(Operand operand) const {
    return Vector<int32_t>(
        scale_count(operand) != 0 ? tensor(operand).quantization().scales().bytes() : Bytes());
  }
  // Of those above 0.
  constexpr double largest_scale(Operand operand) const {
    const Vector<int32_t> bits = scale_bits(operand);
    size_t largest = 0;
    for (size_t at = 1; at < bits.size(); ++at) {
      if (bits[at] > bits[largest]) largest = at;
    }
    return scale(operand, static_cast<int32_t>(largest));
  }
  // TFLM keeps its low 32 bits.
  constexpr Int zero_point(Operand operand) const {
    if (scale_count(operand) == 0) return 0;
    return Vector<int32_t>(tensor(operand).quantization().zero_points().bytes())[0];
  }

  constexpr bool has_options(OptionKey key) const { return key.is_in(node_); }
  constexpr Int option(OptionKey key) const { return key.value_in(node_); }
  constexpr bool is_set(OptionKey key) const { return option(key) != 0; }
  // For one that holds a float or a list. Like the others, it is 0 or empty without the key's
  // table.
  template <size_t kRow>
  constexpr typename FieldKey<kRow>::Value other_option(FieldKey<kRow> key) const {
    return node().option(key).value_or({});
  }

  constexpr Bytes custom_options() const { return node().custom_options(); }
  // A count among a custom op's options; 0 if they lack it.
  constexpr Int custom_option(const char* name) const {
    return Int::nearest_to(flex_map_count(custom_options(), name));
  }

 protected:
  constexpr Operator node() const { return Operator(node_); }
  constexpr const List<SubGraph>& subgraphs() const { return workings_->subgraphs; }
  constexpr uint32_t subgraph_index() const { return subgraph_index_; }
  constexpr uint32_t node_index() const { return node_index_; }
  constexpr Workings& workings() const { return *workings_; }
  constexpr Int data_size(Operand operand) const {
    return static_cast<int32_t>(smaller(tensor(operand).data().size(), INT32_MAX));
  }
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
  Table node_;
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
