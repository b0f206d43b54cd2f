// What an entry can ask about the node that its kernel would run.
#ifndef PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../schema/operand_roles.hpp"
#include "custom_key.hpp"
#include "option_key.hpp"
#include "tensor_sizes.hpp"
#include "vocabulary.hpp"
#include "workings.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr Ints stored_shape(TensorView tensor) {
  Ints shape;
  for (const int32_t size : tensor.shape()) shape.push(size);
  return shape;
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
  // The node is of the subgraph that `workings` stands in.
  constexpr NodeView(Workings& workings, uint32_t node)
      : workings_(&workings),
        node_(workings.node(node)),
        inputs_(node_.inputs()),
        outputs_(node_.outputs()),
        node_index_(node) {
    const OperandRoles roles = roles_of(workings.code_of(node));
    data_ = roles.data;
    weights_ = roles.weights;
  }

  constexpr const Target& target() const { return *workings_->target; }
  constexpr Range earlier_requests() const { return workings_->earlier_requests; }

  constexpr int32_t input_count() const { return inputs_.size(); }
  constexpr int32_t output_count() const { return outputs_.size(); }
  // The inputs, and then the outputs.
  constexpr int32_t operand_count() const { return input_count() + output_count(); }
  constexpr Operand operand_at(int32_t at) const {
    return at < input_count() ? input(at) : output(at - input_count());
  }
  constexpr Operand data() const { return input(data_); }
  constexpr Operand weights() const {
    return weights_ == OperandRoles::kAbsent ? Operand() : input(weights_);
  }

  constexpr bool has(Operand operand) const { return index_of(operand) != kNoTensor; }
  PREFLITE_NOINLINE constexpr TensorView tensor(Operand operand) const {
    return workings_->tensor(index_of(operand));
  }
  constexpr Tensor whole_tensor(Operand operand) const {
    return workings_->whole_tensor(index_of(operand));
  }
  constexpr TensorType type(Operand operand) const { return tensor(operand).type(); }
  constexpr bool is(Operand operand, TypeSet types) const {
    return has(operand) && types.has(type(operand));
  }
  constexpr bool is_hybrid() const {
    return has(weights()) && has(data()) && is_hybrid_pair(type(data()), type(weights()));
  }
  constexpr bool is_constant(Operand operand) const {
    return has(operand) && workings_->has_data(tensor(operand));
  }

  // The stored shape, unless the operand's writer has been found to make another.
  constexpr Ints shape(Operand operand) const {
    const Note& note = shape_note(operand);
    return note.kind != Note::kNothing ? note.numbers : stored_shape(tensor(operand));
  }
  constexpr int32_t rank(Operand operand) const {
    const Note& note = shape_note(operand);
    return note.kind != Note::kNothing ? note.numbers.size() : tensor(operand).shape().size();
  }
  // As shape(operand)[axis], without the copy.
  constexpr Int size(Operand operand, Int axis) const {
    const Note& note = shape_note(operand);
    if (note.kind != Note::kNothing) return note.numbers[axis];
    const Words sizes = tensor(operand).shape();
    const auto at = static_cast<uint32_t>(from_start(axis, sizes.size()).value);
    return at < Ints::kCapacity ? sizes.at_or(at, 1) : 1;
  }
  constexpr Int elements(Operand operand) const {
    const Note& note = shape_note(operand);
    if (note.kind != Note::kNothing) return note.numbers.elements();
    return has(operand) ? stored_elements(tensor(operand)) : 0;
  }

  // An element of an integer operand, in row order; or kUnknown.
  constexpr Int value(Operand operand, Int place = 0) const {
    const Bytes bytes = data_of(operand);
    if (!bytes.empty()) return number_at(bytes, type(operand), place);
    const Ints& known =
        workings_->notes.values_of(workings_->subgraph(), index_of(operand)).numbers;
    return place >= 0 && place < known.size() ? known[place] : kUnknown;
  }
  // All of a small operand's. Of a larger one, the list is not whole.
  constexpr Ints values(Operand operand) const {
    Ints all;
    const Int count = lesser(elements(operand), Ints::kCapacity + 1);
    for (int32_t place = 0; place < count; ++place) all.push(value(operand, place));
    return all;
  }
  constexpr bool knows(Operand operand) const {
    if (is_constant(operand)) return true;
    const Ints known = values(operand);
    return known.is_whole() && !known.has(kUnknown);
  }

  // Its scales' bits. Those of the floats above 0 keep their order, and comparing them spares a
  // small processor a library call for each channel.
  constexpr Words scale_bits(Operand operand) const { return scales_of(tensor(operand)); }
  constexpr int32_t scale_count(Operand operand) const { return scale_bits(operand).size(); }
  // Past the last channel, it is the first one's. Without any, it is 0, as in TFLM.
  constexpr double scale(Operand operand, int32_t channel = 0) const {
    const Words scales = scale_bits(operand);
    return static_cast<double>(
        scales.real_at(static_cast<uint32_t>(channel < scales.size() ? channel : 0)));
  }
  // Of those above 0.
  constexpr double largest_scale(Operand operand) const {
    int32_t channel = 0;
    int32_t largest = 0;
    int32_t its_channel = 0;
    for (const int32_t bits : scale_bits(operand)) {
      if (bits > largest) {
        largest = bits;
        its_channel = channel;
      }
      ++channel;
    }
    return scale(operand, its_channel);
  }
  // TFLM keeps its low 32 bits.
  constexpr Int zero_point(Operand operand) const {
    return scale_count(operand) != 0 ? tensor(operand).zero_points().at_or(0, 0) : 0;
  }

  constexpr bool has_options(OptionKey key) const { return node_.options_tag() == key.tag(); }
  // A node without the key's table has zeros in TFLM, and not the schema's defaults.
  constexpr Int option(OptionKey key) const {
    return has_options(key) ? key.value_in(node_.options()) : 0;
  }
  constexpr bool is_set(OptionKey key) const { return option(key) != 0; }
  // Like the others, these are 0 or empty without the key's table.
  template <size_t kRow>
  constexpr double real_option(FieldKey<kRow> key) const {
    const uint32_t offset = has_table_of(key) ? place::offset_of(node_.options(), slot_of(key)) : 0;
    return offset != 0
               ? static_cast<double>(load<typename FieldKey<kRow>::Value>(node_.options() + offset))
               : 0;
  }
  template <size_t kRow>
  constexpr Words list_option(FieldKey<kRow> key) const {
    static_assert(RowFacts<kRow>::kForm == Form::kNumbers && row_at(kRow).number == Number::kInt32,
                  "the option must be a list of int32");
    return has_table_of(key) ? Words(place::child_of(node_.options(), slot_of(key))) : Words();
  }

  constexpr Bytes custom_options() const {
    return workings_->whole_node(node_index_).custom_options();
  }
  constexpr CustomValue custom_value(CustomKey key) const { return key.value_in(custom_options()); }
  constexpr Int custom_option(CustomKey key) const { return custom_value(key).whole(); }

 protected:
  constexpr OperatorView node() const { return node_; }
  constexpr uint32_t node_index() const { return node_index_; }
  constexpr Workings& workings() const { return *workings_; }
  constexpr const Note& shape_note(Operand operand) const {
    return workings_->shape_note(index_of(operand));
  }
  constexpr void note(Operand operand, Note::Kind kind, const Ints& numbers) const {
    workings_->notes.put(workings_->subgraph(), index_of(operand), kind, numbers);
  }
  constexpr Bytes data_of(Operand operand) const {
    return has(operand) ? workings_->data_in(tensor(operand).buffer()) : Bytes();
  }
  constexpr Int data_size(Operand operand) const {
    return static_cast<int32_t>(smaller(data_of(operand).size(), INT32_MAX));
  }
  // Any number of nodes may ask, so a long list is not searched.
  constexpr bool may_be_graph_output(Operand operand) const {
    const Words results = workings_->outputs();
    if (results.size() > Ints::kCapacity) return true;
    for (const int32_t index : results) {
      if (index == index_of(operand)) return true;
    }
    return false;
  }
  PREFLITE_NOINLINE constexpr int32_t index_of(Operand operand) const {
    if (operand.side == Operand::kNone) return kNoTensor;
    return (operand.side == Operand::kInput ? inputs_ : outputs_).at_or(operand.index, kNoTensor);
  }

 private:
  template <size_t kRow>
  constexpr bool has_table_of(FieldKey<kRow> /*key*/) const {
    constexpr uint32_t kTag = tag_for(PREFLITE_KEY(Operator, builtin_options), FieldKey<kRow>());
    static_assert(kTag != 0 && RowFacts<kRow>::kFallback == 0,
                  "the key must be of the first union's options, with no default");
    return node_.options_tag() == kTag;
  }

  Workings* workings_;
  OperatorView node_;
  Words inputs_;
  Words outputs_;
  uint32_t node_index_;
  uint8_t data_ = 0;
  uint8_t weights_ = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_VIEW_HPP_
