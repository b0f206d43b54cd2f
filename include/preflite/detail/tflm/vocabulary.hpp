// The terms in which the entries in kernels/ state their rules, and the record of a broken one.
#ifndef PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_
#define PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../schema/type_set.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr TypeSet kF32 = TensorType::kFloat32;
constexpr TypeSet kI4 = TensorType::kInt4;
constexpr TypeSet kI8 = TensorType::kInt8;
constexpr TypeSet kU8 = TensorType::kUInt8;
constexpr TypeSet kI16 = TensorType::kInt16;
constexpr TypeSet kI32 = TensorType::kInt32;
constexpr TypeSet kU32 = TensorType::kUInt32;
constexpr TypeSet kI64 = TensorType::kInt64;
constexpr TypeSet kU64 = TensorType::kUInt64;
constexpr TypeSet kBool = TensorType::kBool;
constexpr TypeSet kResource = TensorType::kResource;

// One of a node's inputs or outputs. The default is none.
struct Operand {
  enum Side : uint8_t { kNone, kInput, kOutput };

  Side side = kNone;
  uint8_t index = 0;
};

constexpr Operand input(uint8_t index) { return {Operand::kInput, index}; }
constexpr Operand output(uint8_t index) { return {Operand::kOutput, index}; }

// The combinations of types that some operands may have. Places that are not needed stay empty.
struct TypeRule {
  static constexpr size_t kOperands = 3;
  static constexpr size_t kCombinations = 4;

  constexpr size_t size() const {
    size_t count = 0;
    while (count < kOperands && operands[count].side != Operand::kNone) ++count;
    return count;
  }

  Operand operands[kOperands] = {};
  TypeSet accepted[kCombinations][kOperands] = {};
};

enum class Rule : uint8_t {
  kConstant,  // The operand is computed, and the kernel reads it while the arena is planned.
  kHybrid,    // Float data meets the operand, weights of the type `found`.
  kTypes,     // The operand has the type `found`, and the ones before it leave `wanted`.
  kScale,     // The operand, of the type `found`, has no scale.
  // These are no faults of the model, but the firmware must see to them.
  kNeedsResourceVariables,
  kNeedsEthosU,
  kNeedsPerChannelKernel,
};

constexpr bool is_advice(Rule rule) {
  return rule == Rule::kNeedsResourceVariables || rule == Rule::kNeedsEthosU ||
         rule == Rule::kNeedsPerChannelKernel;
}

// A rule that a node breaks. The host words it; nothing here is text.
struct Fault {
  Rule rule = Rule::kTypes;
  uint32_t subgraph = 0;
  uint32_t node = 0;
  Operand operand{};
  TensorType found{};
  TypeSet wanted{};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_
