/// @file
/// Subgraphs, their operators, and op codes.
#ifndef PREFLITE_SUBGRAPH_HPP_
#define PREFLITE_SUBGRAPH_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/ops/op_walk.hpp"
#include "reflection.hpp"
#include "tensor.hpp"

namespace preflite {

/// An entry of the model's op code table. Entries may repeat, or go unused.
class OperatorCode : private detail::View {
 public:
  using View::View;

  /// The op.
  constexpr OpId op() const {
    const auto code = static_cast<Op>(detail::larger_code(
        detail::value_in(table(), PREFLITE_KEY(OperatorCode, builtin_code)),
        detail::value_in(table(), PREFLITE_KEY(OperatorCode, deprecated_builtin_code))));
    return code == Op::kCustom ? OpId::custom(custom_name().bytes().data()) : OpId(code);
  }
  /// A custom op's name.
  constexpr String custom_name() const {
    return detail::value_in(table(), PREFLITE_KEY(OperatorCode, custom_code));
  }
  /// The op's version. LiteRT needs a kernel for it; TFLM ignores it.
  constexpr int32_t version() const {
    return detail::value_in(table(), PREFLITE_KEY(OperatorCode, version));
  }
};

/// The index that stands for an omitted optional tensor.
constexpr int32_t kNoTensor = -1;

/// A node of a subgraph.
class Operator : private detail::View {
 public:
  using View::View;

  /// The index of its op code in the model.
  constexpr uint32_t code_index() const {
    return detail::value_in(table(), PREFLITE_KEY(Operator, opcode_index));
  }
  /// Its op code.
  constexpr OperatorCode code() const {
    return List<OperatorCode>(
        detail::value_in(table().root(), PREFLITE_KEY(Model, operator_codes)))[code_index()];
  }
  /// Its op.
  constexpr OpId op() const { return code().op(); }
  /// The tensors that it reads, by index in its subgraph. Any may be kNoTensor.
  constexpr Vector<int32_t> inputs() const {
    return detail::value_in(table(), PREFLITE_KEY(Operator, inputs));
  }
  /// The tensors that it writes. Any may be kNoTensor.
  constexpr Vector<int32_t> outputs() const {
    return detail::value_in(table(), PREFLITE_KEY(Operator, outputs));
  }
  /// The tensors that carry the scales of its inner steps. Any may be kNoTensor.
  constexpr Vector<int32_t> intermediates() const {
    return detail::value_in(table(), PREFLITE_KEY(Operator, intermediates));
  }
  /// One builtin option: `node.option(PREFLITE_KEY(Conv2DOptions, stride_w))`. One that the file
  /// leaves out has the schema's default. It is `kNoSuchField` if the operator has no options of
  /// the key's table. Cost: constant, and no names are linked.
  template <size_t kRow>
  constexpr Result<typename FieldKey<kRow>::Value> option(FieldKey<kRow> key) const {
    constexpr auto kFirst = PREFLITE_KEY(Operator, builtin_options);
    constexpr auto kSecond = PREFLITE_KEY(Operator, builtin_options_2);
    constexpr uint32_t kFirstTag = detail::tag_for(kFirst, FieldKey<kRow>{});
    constexpr uint32_t kTag =
        kFirstTag != 0 ? kFirstTag : detail::tag_for(kSecond, FieldKey<kRow>{});
    static_assert(kTag != 0, "the key's table is not one of an operator's options");
    constexpr uint32_t kSlot = kFirstTag != 0 ? detail::slot_of(kFirst) : detail::slot_of(kSecond);
    if (table().tag(kSlot) != kTag) return Error{ErrorCode::kNoSuchField, 0};
    return detail::value_in(table().child(kSlot), key);
  }
  /// All its builtin options by field name; no table if it has none, or ones from a newer schema.
  constexpr Object options() const {
    const Object first = detail::union_member(table(), PREFLITE_KEY(Operator, builtin_options));
    return first ? first : detail::union_member(table(), PREFLITE_KEY(Operator, builtin_options_2));
  }
  /// A custom op's options, usually a FlexBuffer, whether inside the FlatBuffer or appended.
  constexpr Bytes custom_options() const {
    return detail::data_of(table(), PREFLITE_KEY(Operator, custom_options),
                           PREFLITE_KEY(Operator, large_custom_options_offset));
  }
  /// Whether the custom options lie after the FlatBuffer, where TFLM does not look.
  constexpr bool has_appended_options() const {
    return detail::value_in(table(), PREFLITE_KEY(Operator, large_custom_options_offset)) > 1;
  }
  /// All its fields by name.
  constexpr Object reflect() const { return {table(), detail::TableId::kOperator}; }
};

/// A graph of operators. Subgraph 0 is the main one.
class SubGraph : private detail::View {
 public:
  using View::View;

  /// Its tensors.
  constexpr List<Tensor> tensors() const {
    return List<Tensor>(detail::value_in(table(), PREFLITE_KEY(SubGraph, tensors)));
  }
  /// Its inputs, by index among tensors().
  constexpr Vector<int32_t> inputs() const {
    return detail::value_in(table(), PREFLITE_KEY(SubGraph, inputs));
  }
  /// Its outputs, by index among tensors().
  constexpr Vector<int32_t> outputs() const {
    return detail::value_in(table(), PREFLITE_KEY(SubGraph, outputs));
  }
  /// Its operators, in the order in which they run.
  constexpr List<Operator> operators() const {
    return List<Operator>(detail::value_in(table(), PREFLITE_KEY(SubGraph, operators)));
  }
  /// Its name, if it has one.
  constexpr String name() const { return detail::value_in(table(), PREFLITE_KEY(SubGraph, name)); }
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_SUBGRAPH_HPP_
