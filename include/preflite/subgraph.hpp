/// @file
/// Subgraphs, their operators, and op codes.
#ifndef PREFLITE_SUBGRAPH_HPP_
#define PREFLITE_SUBGRAPH_HPP_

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
    const auto code = static_cast<Op>(
        detail::larger_code(table().number<int32_t>(detail::slot::kCodeBuiltin),
                            table().number<int8_t>(detail::slot::kCodeDeprecatedBuiltin)));
    return code == Op::kCustom ? OpId::custom(custom_name().bytes().data()) : OpId(code);
  }
  /// A custom op's name.
  constexpr String custom_name() const {
    return String(table().child(detail::slot::kCodeCustomName));
  }
  /// The op's version. LiteRT needs a kernel for it; TFLM ignores it.
  constexpr int32_t version() const { return table().number<int32_t>(2, 1); }
};

/// The index that stands for an omitted optional tensor.
constexpr int32_t kNoTensor = -1;

/// A node of a subgraph.
class Operator : private detail::View {
 public:
  using View::View;

  /// The index of its op code in the model.
  constexpr uint32_t code_index() const {
    return table().number<uint32_t>(detail::slot::kOperatorCodeIndex);
  }
  /// Its op code.
  constexpr OperatorCode code() const {
    return List<OperatorCode>(
        table().root().child(detail::slot::kModelOperatorCodes))[code_index()];
  }
  /// Its op.
  constexpr OpId op() const { return code().op(); }
  /// The tensors that it reads, by index in its subgraph. Any may be kNoTensor.
  constexpr Vector<int32_t> inputs() const { return detail::numbers_in<int32_t>(table(), 1); }
  /// The tensors that it writes. Any may be kNoTensor.
  constexpr Vector<int32_t> outputs() const { return detail::numbers_in<int32_t>(table(), 2); }
  /// The tensors that carry the scales of its inner steps. Any may be kNoTensor.
  constexpr Vector<int32_t> intermediates() const {
    return detail::numbers_in<int32_t>(table(), 8);
  }
  /// Its builtin options by field name; no table if it has none, or ones from a newer schema.
  constexpr Object options() const {
    const Object first = detail::union_member(table(), 4, detail::UnionId::kBuiltinOptions);
    return first ? first : detail::union_member(table(), 12, detail::UnionId::kBuiltinOptions2);
  }
  /// A custom op's options, usually a FlexBuffer, whether inside the FlatBuffer or appended.
  constexpr Bytes custom_options() const { return table().data(5, 9); }
  /// Whether the custom options lie after the FlatBuffer, where TFLM does not look.
  constexpr bool has_appended_options() const { return table().number<uint64_t>(9) > 1; }
  /// All its fields by name.
  constexpr Object reflect() const {
    return {table(), static_cast<uint32_t>(detail::TableId::kOperator)};
  }
};

/// A graph of operators. Subgraph 0 is the main one.
class SubGraph : private detail::View {
 public:
  using View::View;

  /// Its tensors.
  constexpr List<Tensor> tensors() const {
    return List<Tensor>(table().child(detail::slot::kSubgraphTensors));
  }
  /// Its inputs, by index among tensors().
  constexpr Vector<int32_t> inputs() const { return detail::numbers_in<int32_t>(table(), 1); }
  /// Its outputs, by index among tensors().
  constexpr Vector<int32_t> outputs() const { return detail::numbers_in<int32_t>(table(), 2); }
  /// Its operators, in the order in which they run.
  constexpr List<Operator> operators() const {
    return List<Operator>(table().child(detail::slot::kSubgraphOperators));
  }
  /// Its name, if it has one.
  constexpr String name() const { return String(table().child(4)); }
};

}  // namespace preflite

#endif  // PREFLITE_SUBGRAPH_HPP_
