/// @file
/// Tensors and the buffers that hold their data.
#ifndef PREFLITE_TENSOR_HPP_
#define PREFLITE_TENSOR_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "quantization.hpp"
#include "sparsity.hpp"
#include "tensor_type.hpp"

namespace preflite {

/// Constant data: weights, or the value of a metadata entry.
class Buffer : private detail::View {
 public:
  using View::View;

  /// The data, whether it is inside the FlatBuffer or appended to it.
  constexpr Bytes data() const {
    return detail::data_of(table(), PREFLITE_KEY(Buffer, data), PREFLITE_KEY(Buffer, offset));
  }
  /// Whether the data lies after the FlatBuffer, where TFLM does not look.
  constexpr bool is_appended() const {
    return detail::value_in(table(), PREFLITE_KEY(Buffer, offset)) > 1;
  }
};

namespace detail {

// Index 0 is valid even in a model that lists no buffers.
constexpr Buffer buffer_at(Table any, uint32_t index) {
  const List<Buffer> buffers(value_in(any.root(), PREFLITE_KEY(Model, buffers)));
  return buffers.empty() ? Buffer() : buffers[index];
}

constexpr bool is_stored_as(TensorType type, bool /*sample*/) { return type == TensorType::kBool; }
constexpr bool is_stored_as(TensorType type, float /*sample*/) {
  return type == TensorType::kFloat32;
}
constexpr bool is_stored_as(TensorType type, double /*sample*/) {
  return type == TensorType::kFloat64;
}

template <class Integer>
constexpr bool is_stored_as(TensorType type, Integer /*sample*/) {
  const bool is_signed = static_cast<Integer>(-1) < Integer{1};
  if (sizeof(Integer) == 1) return type == (is_signed ? TensorType::kInt8 : TensorType::kUInt8);
  if (sizeof(Integer) == 2) return type == (is_signed ? TensorType::kInt16 : TensorType::kUInt16);
  if (sizeof(Integer) == 4) return type == (is_signed ? TensorType::kInt32 : TensorType::kUInt32);
  return type == (is_signed ? TensorType::kInt64 : TensorType::kUInt64);
}

}  // namespace detail

/// A tensor of a subgraph.
class Tensor : private detail::View {
 public:
  using View::View;

  /// The dimensions; none for a scalar.
  constexpr Vector<int32_t> shape() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, shape));
  }
  /// The element type.
  constexpr TensorType type() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, type));
  }
  /// The index of its buffer in the model.
  constexpr uint32_t buffer_index() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, buffer));
  }
  /// The name. Tensors may lack one, or share one.
  constexpr String name() const { return detail::value_in(table(), PREFLITE_KEY(Tensor, name)); }
  /// The quantization.
  constexpr Quantization quantization() const {
    return Quantization(detail::value_in(table(), PREFLITE_KEY(Tensor, quantization)));
  }
  /// Whether it keeps state between runs.
  constexpr bool is_variable() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, is_variable));
  }
  /// The sparsity.
  constexpr Sparsity sparsity() const {
    return Sparsity(detail::value_in(table(), PREFLITE_KEY(Tensor, sparsity)));
  }
  /// The dimensions with -1 for dynamic ones; often absent if none is.
  constexpr Vector<int32_t> shape_signature() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, shape_signature));
  }
  /// Whether an empty shape means a scalar, as opposed to an unknown rank.
  constexpr bool has_rank() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, has_rank));
  }
  /// The id of its data in another file, or 0.
  constexpr uint32_t external_buffer() const {
    return detail::value_in(table(), PREFLITE_KEY(Tensor, external_buffer));
  }

  /// Its buffer.
  constexpr Buffer buffer() const { return detail::buffer_at(table(), buffer_index()); }
  /// Its constant data; empty for an activation.
  constexpr Bytes data() const { return buffer().data(); }
  /// Its constant data as numbers, at any alignment; `kWrongType` unless `T` matches type().
  /// For a sparse tensor, these are the stored values only.
  template <class T>
  constexpr Result<Vector<T>> values() const {
    if (!detail::is_stored_as(type(), T())) return Error{ErrorCode::kWrongType, 0};
    return Vector<T>(data());
  }
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_TENSOR_HPP_
