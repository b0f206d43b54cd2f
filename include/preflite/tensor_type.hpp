/// @file
/// The element types of tensors.
#ifndef PREFLITE_TENSOR_TYPE_HPP_
#define PREFLITE_TENSOR_TYPE_HPP_

#include <stdint.h>

namespace preflite {

/// A tensor's element type. A model from a newer schema may hold values beyond these.
enum class TensorType : int8_t {
  kFloat32 = 0,        ///< FLOAT32
  kFloat16 = 1,        ///< FLOAT16
  kInt32 = 2,          ///< INT32
  kUInt8 = 3,          ///< UINT8
  kInt64 = 4,          ///< INT64
  kString = 5,         ///< STRING
  kBool = 6,           ///< BOOL
  kInt16 = 7,          ///< INT16
  kComplex64 = 8,      ///< COMPLEX64
  kInt8 = 9,           ///< INT8
  kFloat64 = 10,       ///< FLOAT64
  kComplex128 = 11,    ///< COMPLEX128
  kUInt64 = 12,        ///< UINT64
  kResource = 13,      ///< RESOURCE
  kVariant = 14,       ///< VARIANT
  kUInt32 = 15,        ///< UINT32
  kUInt16 = 16,        ///< UINT16
  kInt4 = 17,          ///< INT4
  kBFloat16 = 18,      ///< BFLOAT16
  kInt2 = 19,          ///< INT2
  kUInt4 = 20,         ///< UINT4
  kFloat8E4M3FN = 21,  ///< FLOAT8_E4M3FN
  kFloat8E5M2 = 22,    ///< FLOAT8_E5M2
};

}  // namespace preflite

#endif  // PREFLITE_TENSOR_TYPE_HPP_
