// What the schema's ops do with their inputs, whichever runtime runs them. An op needs a row only
// if it has weights, or if its data is not its first input.
#ifndef PREFLITE_DETAIL_SCHEMA_OPERAND_ROLES_HPP_
#define PREFLITE_DETAIL_SCHEMA_OPERAND_ROLES_HPP_

#include <stdint.h>

#include "../../op.hpp"
#include "../config.hpp"
#include "type_set.hpp"

namespace preflite {
namespace detail {

// How a layer's multiply-accumulates follow from its shapes.
enum class Arithmetic : uint8_t {
  kNone,
  kFilterPerOutput,          // Each output takes one filter; the weights' first axis counts those.
  kLastAxisFilterPerOutput,  // The same, where their last axis counts the filters.
  kFilterPerInput,           // Each input is spread by the weights of its channel, their last axis.
  kMatrixProduct,
  kFeatureAndTimeMatrices,  // Each row of the data meets the matrices in inputs 1 and 2,
  kGateMatrices,            // or those in inputs 1 to 16.
};

// Positions among an operator's inputs.
struct OperandRoles {
  static constexpr uint8_t kAbsent = 255;

  uint8_t data = 0;  // As opposed to a shape, an axis or a condition.
  uint8_t weights = kAbsent;
  Arithmetic arithmetic = Arithmetic::kNone;
  uint8_t derived_bias = kAbsent;  // A bias whose scale is always the data's times the weights'.
};

PREFLITE_INLINE constexpr OperandRoles roles_of(Op op) {
  switch (op) {
    case Op::kConv2D:
    case Op::kFullyConnected:
      return {0, 1, Arithmetic::kFilterPerOutput, 2};
    case Op::kDepthwiseConv2D:
      return {0, 1, Arithmetic::kLastAxisFilterPerOutput, 2};
    case Op::kConv3D:
      return {0, 1, Arithmetic::kLastAxisFilterPerOutput};
    case Op::kTransposeConv:
    case Op::kConv3DTranspose:
      return {2, 1, Arithmetic::kFilterPerInput};
    case Op::kBatchMatmul:
      return {0, 1, Arithmetic::kMatrixProduct};
    case Op::kSvdf:
      return {0, 1, Arithmetic::kFeatureAndTimeMatrices};
    // An LSTM's input gate is optional, so its forget gate stands for its weights.
    case Op::kLstm:
    case Op::kUnidirectionalSequenceLstm:
      return {0, 2, Arithmetic::kGateMatrices};
    case Op::kSelect:
    case Op::kSelectV2:
    case Op::kSplit:
      return {1};
    default:
      return {};
  }
}

// Whether a layer applies quantized weights to float data, as dynamic-range quantization has it.
constexpr bool is_hybrid_pair(TensorType data, TensorType weights) {
  return data == TensorType::kFloat32 && is_integer(weights) && type_bits(weights) <= 8;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_OPERAND_ROLES_HPP_
