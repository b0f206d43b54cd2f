// The tensors that TFLM can allocate, and their sizes: TfLiteTypeSizeOf in memory_helpers.cc.
#ifndef PREFLITE_DETAIL_TFLM_TENSOR_SIZES_HPP_
#define PREFLITE_DETAIL_TFLM_TENSOR_SIZES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// In the order in which messages list them: the usual ones, integers from narrow to wide, the rest.
constexpr size_t kAllocatableTypes = 17;
constexpr TensorType allocatable_type(size_t index) {
  constexpr TensorType kTypes[kAllocatableTypes] = {
      TensorType::kResource,  TensorType::kFloat32,  TensorType::kInt8,    TensorType::kInt4,
      TensorType::kUInt8,     TensorType::kInt16,    TensorType::kUInt16,  TensorType::kInt32,
      TensorType::kUInt32,    TensorType::kInt64,    TensorType::kUInt64,  TensorType::kBool,
      TensorType::kFloat16,   TensorType::kBFloat16, TensorType::kFloat64, TensorType::kComplex64,
      TensorType::kComplex128};
  return kTypes[index];
}

constexpr TypeSet allocatable_types() {
  TypeSet types;
  for (size_t i = 0; i < kAllocatableTypes; ++i) types = types | allocatable_type(i);
  return types;
}

constexpr bool can_allocate(TensorType type) {
  constexpr TypeSet kTypes = allocatable_types();
  return kTypes.has(type);
}

// TFLM unpacks int4 to a byte each, and holds a resource as a 32-bit id.
constexpr uint8_t element_bytes(TensorType type) {
  return type == TensorType::kResource ? 4 : static_cast<uint8_t>((type_bits(type) + 7) / 8);
}

// BytesRequiredForTensor, in memory_helpers.cc, multiplies the sizes in an int.
constexpr bool is_too_large(Int bytes) { return bytes == INT32_MAX; }

// On every target, an `int` is as large as an `int32_t`.
constexpr int32_t kInt16Bytes = 2;
constexpr int32_t kIntBytes = 4;
constexpr int32_t kFloatBytes = 4;
constexpr int32_t kInt64Bytes = 8;

// A TfLiteIntArray: its length, and then the numbers.
constexpr int32_t int_array_bytes(int32_t length) { return (length + 1) * kIntBytes; }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_TENSOR_SIZES_HPP_
