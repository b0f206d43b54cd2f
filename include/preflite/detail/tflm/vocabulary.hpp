// The terms in which the entries in kernels/ state their rules.
#ifndef PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_
#define PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../schema/type_set.hpp"
#include "ints.hpp"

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
// The types of activations that stand for real numbers.
constexpr TypeSet kQuantized = kI8 | kU8 | kI16;

// One of a node's inputs or outputs, in one register. The default is none.
struct Operand {
  enum Side : uint32_t { kNone, kInput, kOutput };
  // No list in a FlatBuffer is that long.
  static constexpr uint32_t kLastIndex = (uint32_t{1} << 30) - 1;

  constexpr Operand() : side(kNone), index(0) {}
  constexpr Operand(Side its_side, uint32_t at) : side(its_side), index(at & kLastIndex) {}

  Side side : 2;
  uint32_t index : 30;
};

constexpr Operand input(int32_t index) { return {Operand::kInput, static_cast<uint32_t>(index)}; }
constexpr Operand output(int32_t index) { return {Operand::kOutput, static_cast<uint32_t>(index)}; }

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

// The whole numbers from `low` to `high`. A lone number converts to the range of just itself.
class Range {
 public:
  static constexpr int32_t kEndless = INT32_MAX;

  PREFLITE_INLINE constexpr Range(int32_t only) : Range(only, only) {}
  PREFLITE_INLINE constexpr Range(Int only) : Range(only, only) {}
  PREFLITE_INLINE constexpr Range(Int from, Int to)
      : ends_(static_cast<uint32_t>(from.value) | uint64_t{static_cast<uint32_t>(to.value)} << 32) {
  }

  PREFLITE_INLINE constexpr Int low() const { return static_cast<int32_t>(ends_); }
  PREFLITE_INLINE constexpr Int high() const { return static_cast<int32_t>(ends_ >> 32); }
  PREFLITE_INLINE constexpr bool has(Int number) const {
    return number >= low() && number <= high();
  }

 private:
  // GCC passes one number in registers, and two through the stack.
  uint64_t ends_;
};

constexpr Range at_least(Int low) { return {low, Range::kEndless}; }
constexpr Range up_to(Int high) { return {0, high}; }

// Most kernels copy a shape to a RuntimeShape, which has room for six sizes.
constexpr Range kRuntimeRanks = up_to(6);

// The axes of a tensor of this rank; the negative ones count from the end.
constexpr Range axes_of(Int rank) { return {-rank, rank - 1}; }
constexpr Int from_start(Int axis, Int rank) { return axis < 0 ? axis + rank : axis; }

// What comes of a broken rule. The first two are errors, and the next two warnings.
enum Effect : uint8_t {
  kFails,           // TFLM refuses the node, or aborts in it.
  kWrongNumbers,    // It runs without a word, and its numbers are wrong.
  kDependsOnInput,  // Either of those, for some of the model's inputs.
  kDoubtful,        // It runs as LiteRT does, or passes over the fault; but the file is not sound.
  kAdvice,          // No fault of the model, but the firmware must see to it.
};

// How a kernel treats the shape that the file stores for its output.
enum class Stored : uint8_t {
  kAsserted,   // It insists on the right one.
  kExtended,   // The same, but for leading 1s.
  kImage,      // It insists on the rank, the batch and the depth, and trusts the height and width.
  kTrusted,    // It loops over it, with leading 1s added as it needs them.
  kIndexed,    // It loops over its sizes from the first on, so 1s may follow but not lead.
  kCounted,    // It insists on the number of elements, and on nothing else.
  kFlat,       // It trusts the number of elements, and reads nothing else.
  kUnread,     // It never looks at it, and writes its elements in a row.
  kRewritten,  // It puts the right one in its place.
};

// Where a kernel looks for an input's elements.
enum class Reads : uint8_t { kInARow, kByStoredSizes, kWhereTheyLie };

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_VOCABULARY_HPP_
