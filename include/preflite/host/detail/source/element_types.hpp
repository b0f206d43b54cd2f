// How source code names the type of a tensor's elements.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ELEMENT_TYPES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ELEMENT_TYPES_HPP_

#include <string_view>

#include "../../../tensor_type.hpp"

namespace preflite {
namespace host {
namespace detail {

struct ElementType {
  TensorType type;
  std::string_view member;  // Of TfLitePtrUnion.
  std::string_view name;    // In C++.
};

inline constexpr ElementType kElementTypes[] = {
    {TensorType::kFloat32, "f", "float"},   {TensorType::kFloat64, "f64", "double"},
    {TensorType::kInt8, "int8", "int8_t"},  {TensorType::kUInt8, "uint8", "uint8_t"},
    {TensorType::kInt16, "i16", "int16_t"}, {TensorType::kInt32, "i32", "int32_t"},
    {TensorType::kInt64, "i64", "int64_t"}, {TensorType::kBool, "b", "bool"}};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ELEMENT_TYPES_HPP_
