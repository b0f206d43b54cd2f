// What TFLM's rules read of a verified model, through wire/place.hpp. What few of them need comes
// from the public views.
#ifndef PREFLITE_DETAIL_TFLM_GRAPH_VIEW_HPP_
#define PREFLITE_DETAIL_TFLM_GRAPH_VIEW_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../model.hpp"
#include "../saturating.hpp"
#include "../wire/place.hpp"
#include "int.hpp"

namespace preflite {
namespace detail {
namespace tflm {

#define PREFLITE_SLOT(table, field) RowFacts<field_row(#table, #field)>::kSlot

class TensorView {
 public:
  PREFLITE_INLINE constexpr explicit TensorView(const uint8_t* table) : table_(table) {}

  PREFLITE_INLINE constexpr Words shape() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(Tensor, shape)));
  }
  PREFLITE_INLINE constexpr TensorType type() const {
    return static_cast<TensorType>(
        static_cast<int8_t>(place::byte_of(table_, PREFLITE_SLOT(Tensor, type))));
  }
  PREFLITE_INLINE constexpr uint32_t buffer() const {
    return place::word_of(table_, PREFLITE_SLOT(Tensor, buffer));
  }
  PREFLITE_INLINE constexpr bool is_variable() const {
    return place::byte_of(table_, PREFLITE_SLOT(Tensor, is_variable)) != 0;
  }
  PREFLITE_INLINE constexpr bool is_sparse() const {
    return place::offset_of(table_, PREFLITE_SLOT(Tensor, sparsity)) != 0;
  }
  PREFLITE_INLINE constexpr bool is_external() const {
    return place::word_of(table_, PREFLITE_SLOT(Tensor, external_buffer)) != 0;
  }

  // As numbers, these are the floats' bits.
  PREFLITE_INLINE constexpr Words stored_scales() const {
    return Words(place::child_of(quantization(), PREFLITE_SLOT(QuantizationParameters, scale)));
  }
  // Each takes two words, so only the count and the first one's low half are of use.
  PREFLITE_INLINE constexpr Words zero_points() const {
    return Words(
        place::child_of(quantization(), PREFLITE_SLOT(QuantizationParameters, zero_point)));
  }
  PREFLITE_INLINE constexpr Int scale_axis() const {
    return static_cast<int32_t>(
        place::word_of(quantization(), PREFLITE_SLOT(QuantizationParameters, quantized_dimension)));
  }

 private:
  PREFLITE_INLINE constexpr const uint8_t* quantization() const {
    return place::child_of(table_, PREFLITE_SLOT(Tensor, quantization));
  }

  const uint8_t* table_;
};

// TFLM takes a tensor for quantized only if it has both a scale and a zero point.
PREFLITE_NOINLINE constexpr Words scales_of(TensorView tensor) {
  return tensor.zero_points().size() != 0 ? tensor.stored_scales() : Words();
}

// A negative size counts as 1.
PREFLITE_NOINLINE constexpr Int stored_elements(TensorView tensor) {
  Int count = 1;
  for (const int32_t size : tensor.shape()) count = product(count, size);
  return count;
}

class OperatorView {
 public:
  PREFLITE_INLINE constexpr explicit OperatorView(const uint8_t* table) : table_(table) {}

  PREFLITE_INLINE constexpr uint32_t code_index() const {
    return place::word_of(table_, PREFLITE_SLOT(Operator, opcode_index));
  }
  PREFLITE_INLINE constexpr Words inputs() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(Operator, inputs)));
  }
  PREFLITE_INLINE constexpr Words outputs() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(Operator, outputs)));
  }
  PREFLITE_INLINE constexpr Words intermediates() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(Operator, intermediates)));
  }
  PREFLITE_INLINE constexpr uint8_t options_tag() const {
    return place::byte_of(table_, PREFLITE_SLOT(Operator, builtin_options_type));
  }
  // The verifier has passed them only if it knows their tag.
  PREFLITE_INLINE constexpr const uint8_t* options() const {
    return place::child_of(table_, PREFLITE_SLOT(Operator, builtin_options));
  }
  constexpr bool has_appended_options() const {
    return place::long_of(table_, PREFLITE_SLOT(Operator, large_custom_options_offset)) > 1;
  }
  // It stops at the largest int32.
  constexpr int32_t custom_options_size() const {
    const uint64_t size =
        has_appended_options()
            ? place::long_of(table_, PREFLITE_SLOT(Operator, large_custom_options_size))
            : load32(place::child_of(table_, PREFLITE_SLOT(Operator, custom_options)));
    return static_cast<int32_t>(smaller(size, INT32_MAX));
  }
  constexpr bool has_custom_options() const {
    return place::offset_of(table_, PREFLITE_SLOT(Operator, custom_options)) != 0 ||
           has_appended_options();
  }

 private:
  const uint8_t* table_;
};

// It knows its length, which spares linking strlen.
struct Literal {
  template <size_t kSize>
  constexpr Literal(const char (&letters)[kSize]) : text(letters), length(kSize - 1) {}

  const char* text;
  size_t length;
};

// One subgraph at a time. An index past the end gives a node or a tensor that has nothing.
class GraphView {
 public:
  constexpr explicit GraphView(Model model, uint32_t subgraph = 0) : model_(model) {
    enter(subgraph);
  }

  // False, with no move, past the last one.
  PREFLITE_NOINLINE constexpr bool enter(uint32_t subgraph) {
    if (subgraph >= subgraph_count()) return false;
    index_ = subgraph;
    table_ = place::element_of(of_model(PREFLITE_SLOT(Model, subgraphs)), subgraph);
    tensors_ = place::child_of(table_, PREFLITE_SLOT(SubGraph, tensors));
    return true;
  }

  PREFLITE_INLINE constexpr const Model& model() const { return model_; }
  PREFLITE_INLINE constexpr uint32_t subgraph() const { return index_; }
  constexpr uint32_t subgraph_count() const {
    return load32(of_model(PREFLITE_SLOT(Model, subgraphs)));
  }
  constexpr uint32_t version() const {
    return place::word_of(root(), PREFLITE_SLOT(Model, version));
  }
  constexpr bool has_buffers() const {
    return load32(of_model(PREFLITE_SLOT(Model, buffers))) != 0;
  }

  PREFLITE_INLINE constexpr int32_t tensor_count() const { return Words(tensors_).size(); }
  PREFLITE_NOINLINE constexpr TensorView tensor(int32_t index) const {
    return TensorView(place::element_of(tensors_, static_cast<uint32_t>(index)));
  }
  PREFLITE_NOINLINE constexpr uint32_t node_count() const { return load32(nodes()); }
  PREFLITE_NOINLINE constexpr OperatorView node(uint32_t index) const {
    return OperatorView(place::element_of(nodes(), index));
  }
  constexpr Words inputs() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(SubGraph, inputs)));
  }
  constexpr Words outputs() const {
    return Words(place::child_of(table_, PREFLITE_SLOT(SubGraph, outputs)));
  }

  // Whether the file has the subgraph's list, even an empty one.
  template <size_t kRow>
  constexpr bool stores(FieldKey<kRow> list) const {
    return place::offset_of(table_, slot_of(list)) != 0;
  }

  // For what only the public views read.
  constexpr Operator whole_node(uint32_t index) const {
    return model_.subgraphs()[index_].operators()[index];
  }
  constexpr Tensor whole_tensor(int32_t index) const {
    return index == kNoTensor ? Tensor() : model_.subgraphs()[index_].tensors()[index];
  }

  PREFLITE_NOINLINE constexpr Op code_of(uint32_t index) const {
    const uint8_t* code = code_table(index);
    return static_cast<Op>(larger_code(
        static_cast<int32_t>(place::word_of(code, PREFLITE_SLOT(OperatorCode, builtin_code))),
        static_cast<int8_t>(
            place::byte_of(code, PREFLITE_SLOT(OperatorCode, deprecated_builtin_code)))));
  }
  // Whether that code is in the newer of its two fields.
  constexpr bool has_newer_code(uint32_t index) const {
    return static_cast<Op>(place::word_of(
               code_table(index), PREFLITE_SLOT(OperatorCode, builtin_code))) == code_of(index);
  }
  // For a custom op, which the verifier has seen to have one.
  constexpr const uint8_t* custom_name_of(uint32_t index) const {
    return place::child_of(code_table(index), PREFLITE_SLOT(OperatorCode, custom_code)) + 4;
  }
  constexpr OpId op_of(uint32_t index) const {
    const Op code = code_of(index);
    return code == Op::kCustom ? OpId::custom(custom_name_of(index)) : OpId(code, AsStored());
  }

  PREFLITE_NOINLINE constexpr Bytes data_in(uint32_t buffer) const {
    const uint8_t* table = buffer_table(buffer);
    const uint8_t* data = place::child_of(table, PREFLITE_SLOT(Buffer, data));
    // TFLM takes data that is inside, whatever else the buffer says.
    if (load32(data) != 0 || !is_appended(buffer)) return {data + 4, load32(data)};
    return {model_.bytes().data() +
                static_cast<size_t>(place::long_of(table, PREFLITE_SLOT(Buffer, offset))),
            static_cast<size_t>(place::long_of(table, PREFLITE_SLOT(Buffer, size)))};
  }
  PREFLITE_NOINLINE constexpr bool is_appended(uint32_t buffer) const {
    return place::long_of(buffer_table(buffer), PREFLITE_SLOT(Buffer, offset)) > 1;
  }
  PREFLITE_NOINLINE constexpr size_t data_size(TensorView tensor) const {
    return data_in(tensor.buffer()).size();
  }
  PREFLITE_NOINLINE constexpr bool has_data(TensorView tensor) const {
    return data_size(tensor) != 0 || tensor.is_external();
  }

  // Finds the next metadata of this name, from entry `at` on, and moves `at` past it.
  PREFLITE_NOINLINE constexpr bool find_metadata(Literal name, uint32_t& at, Bytes& value) const {
    const uint8_t* entries = of_model(PREFLITE_SLOT(Model, metadata));
    while (at < load32(entries)) {
      const uint8_t* entry = place::element_of(entries, at++);
      const uint8_t* its_name = place::child_of(entry, PREFLITE_SLOT(Metadata, name));
      if (load32(its_name) != name.length || compare_names(its_name + 4, name.text) != 0) continue;
      value = data_in(place::word_of(entry, PREFLITE_SLOT(Metadata, buffer)));
      return true;
    }
    return false;
  }

 private:
  PREFLITE_INLINE constexpr const uint8_t* root() const {
    return model_.bytes().data() + load32(model_.bytes().data());
  }
  PREFLITE_NOINLINE constexpr const uint8_t* of_model(uint32_t slot) const {
    return place::child_of(root(), slot);
  }
  PREFLITE_INLINE constexpr const uint8_t* nodes() const {
    return place::child_of(table_, PREFLITE_SLOT(SubGraph, operators));
  }
  constexpr const uint8_t* code_table(uint32_t index) const {
    return place::element_of(of_model(PREFLITE_SLOT(Model, operator_codes)),
                             node(index).code_index());
  }
  constexpr const uint8_t* buffer_table(uint32_t buffer) const {
    return place::element_of(of_model(PREFLITE_SLOT(Model, buffers)), buffer);
  }

  Model model_;
  uint32_t index_ = 0;
  const uint8_t* table_ = nullptr;
  const uint8_t* tensors_ = nullptr;
};

#undef PREFLITE_SLOT

// Of all subgraphs.
constexpr uint32_t total_tensors(GraphView graph) {
  uint32_t count = 0;
  for (uint32_t at = 0; graph.enter(at); ++at) count += static_cast<uint32_t>(graph.tensor_count());
  return count;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_GRAPH_VIEW_HPP_
