// Sets of tensor types, and what each type is like.
#ifndef PREFLITE_DETAIL_SCHEMA_TYPE_SET_HPP_
#define PREFLITE_DETAIL_SCHEMA_TYPE_SET_HPP_

#include <stdint.h>

#include "../../tensor_type.hpp"

namespace preflite {
namespace detail {

class TypeSet {
 public:
  constexpr TypeSet() = default;
  constexpr TypeSet(TensorType type) : bits_(bit_of(type)) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(TensorType type) const { return (bits_ & bit_of(type)) != 0; }

  friend constexpr TypeSet operator|(TypeSet left, TypeSet right) {
    left.bits_ |= right.bits_;
    return left;
  }

 private:
  // A type from a far newer schema is in no set.
  static constexpr uint32_t bit_of(TensorType type) {
    return static_cast<uint8_t>(type) < 32 ? uint32_t{1} << static_cast<uint8_t>(type) : 0;
  }

  uint32_t bits_ = 0;
};

constexpr bool is_signed_integer(TensorType type) {
  return (TypeSet(TensorType::kInt2) | TensorType::kInt4 | TensorType::kInt8 | TensorType::kInt16 |
          TensorType::kInt32 | TensorType::kInt64)
      .has(type);
}

constexpr bool is_unsigned_integer(TensorType type) {
  return (TypeSet(TensorType::kUInt4) | TensorType::kUInt8 | TensorType::kUInt16 |
          TensorType::kUInt32 | TensorType::kUInt64)
      .has(type);
}

constexpr bool is_integer(TensorType type) {
  return is_signed_integer(type) || is_unsigned_integer(type);
}

constexpr bool is_float(TensorType type) {
  return (TypeSet(TensorType::kFloat8E4M3FN) | TensorType::kFloat8E5M2 | TensorType::kFloat16 |
          TensorType::kBFloat16 | TensorType::kFloat32 | TensorType::kFloat64)
      .has(type);
}

constexpr bool is_complex(TensorType type) {
  return type == TensorType::kComplex64 || type == TensorType::kComplex128;
}

// The bits that one element takes in a file; 0 if the type has no fixed size.
constexpr uint32_t type_bits(TensorType type) {
  switch (type) {
    case TensorType::kInt2:
      return 2;
    case TensorType::kInt4:
    case TensorType::kUInt4:
      return 4;
    case TensorType::kInt8:
    case TensorType::kUInt8:
    case TensorType::kBool:
    case TensorType::kFloat8E4M3FN:
    case TensorType::kFloat8E5M2:
      return 8;
    case TensorType::kInt16:
    case TensorType::kUInt16:
    case TensorType::kFloat16:
    case TensorType::kBFloat16:
      return 16;
    case TensorType::kInt32:
    case TensorType::kUInt32:
    case TensorType::kFloat32:
      return 32;
    case TensorType::kInt64:
    case TensorType::kUInt64:
    case TensorType::kFloat64:
    case TensorType::kComplex64:
      return 64;
    case TensorType::kComplex128:
      return 128;
    default:
      return 0;
  }
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_TYPE_SET_HPP_
