// The path from a model's root to its op codes and operators: all that the boot check reads.
#ifndef PREFLITE_DETAIL_OPS_OP_WALK_HPP_
#define PREFLITE_DETAIL_OPS_OP_WALK_HPP_

#include <stdint.h>

#include "../../op_id.hpp"
#include "../wire/cursor.hpp"

namespace preflite {
namespace detail {

constexpr uint32_t kTfliteIdentifier = 0x334c4654;  // "TFL3"

// The slots that are read without the schema rows.
namespace slot {
constexpr uint32_t kModelOperatorCodes = 1;
constexpr uint32_t kModelSubgraphs = 2;
constexpr uint32_t kModelBuffers = 4;
constexpr uint32_t kSubgraphTensors = 0;
constexpr uint32_t kSubgraphOperators = 3;
constexpr uint32_t kOperatorCodeIndex = 0;
constexpr uint32_t kCodeDeprecatedBuiltin = 0;
constexpr uint32_t kCodeCustomName = 1;
constexpr uint32_t kCodeBuiltin = 3;
constexpr uint32_t kSignatureSubgraph = 4;
}  // namespace slot

// Old files have only the byte, and codes over 127 put 127 in it.
PREFLITE_INLINE constexpr int32_t larger_code(int32_t wide, int32_t narrow) {
  return wide > narrow ? wide : narrow;
}

class ModelCursor : public Cursor {
 public:
  using Cursor::Cursor;

  // Returns the root table. Nothing else may be called unless ok() holds afterwards.
  constexpr Word open() {
    const Word model = root(kTfliteIdentifier);
    if (model == 0) return 0;
    codes_ = vector(model, slot::kModelOperatorCodes, 2);
    subgraphs_ = vector(model, slot::kModelSubgraphs, 2);
    if (subgraph_count() == 0) fail(ErrorCode::kNoSubgraphs, model);
    return model;
  }

  PREFLITE_INLINE constexpr Word code_count() const { return u32(codes_); }
  PREFLITE_INLINE constexpr Word subgraph_count() const { return u32(subgraphs_); }
  PREFLITE_INLINE constexpr Word subgraph(Word index) { return element(subgraphs_, index); }

  // Reads the op at `index`, which must be below code_count(). False on damage.
  PREFLITE_NOINLINE constexpr bool read_code(Word index, OpId& op) {
    const Word table = element(codes_, index);
    const Word narrow = field(table, slot::kCodeDeprecatedBuiltin, 1);
    const int32_t code = larger_code(static_cast<int32_t>(u32(field(table, slot::kCodeBuiltin, 4))),
                                     narrow != 0 ? static_cast<int8_t>(wire().u8(narrow)) : 0);
    op = OpId(static_cast<Op>(code), AsStored());
    const Word name = op.has_name() ? vector(table, slot::kCodeCustomName, 0) : 0;
    const Word length = u32(name);
    if (name == 0) {
      if (code < 0 || op.has_name()) fail(ErrorCode::kBadOpCode, table);
    } else {
      if (!wire().terminated(name, length)) fail(ErrorCode::kBadString, name);
      op = OpId::custom(wire().address(name + 4));
    }
    // Callers go on to compare the name, so long ones cost more.
    return charge(length / 16, table);
  }

 private:
  Word codes_ = 0;
  Word subgraphs_ = 0;
};

// Steps through the operators of all subgraphs.
class OpWalk : public ModelCursor {
 public:
  // Each missing op costs the boot check one more walk. This much extra work lets it list hundreds
  // even in a model that has little else in it.
  static constexpr uint32_t kSearchWork = 0x40000;

  constexpr explicit OpWalk(Bytes bytes) : ModelCursor(bytes) {
    allow(kSearchWork);
    open();
  }

  PREFLITE_INLINE constexpr void rewind() {
    next_subgraph_ = 0;
    operators_ = 0;
  }

  // Moves to the next operator. False at the end, and no later than one step after damage.
  PREFLITE_NOINLINE constexpr bool next() {
    while (charge(1, operators_)) {
      if (next_node_ < u32(operators_)) {
        const Word table = element(operators_, next_node_++);
        code_index_ = u32(field(table, slot::kOperatorCodeIndex, 4));
        if (code_index_ < code_count()) return true;
        fail(ErrorCode::kBadOpCodeIndex, table);
        break;
      }
      if (next_subgraph_ == subgraph_count()) break;
      operators_ = vector(subgraph(next_subgraph_++), slot::kSubgraphOperators, 2);
      next_node_ = 0;
    }
    return false;
  }

  PREFLITE_INLINE constexpr uint32_t subgraph_index() const {
    return static_cast<uint32_t>(next_subgraph_ - 1);
  }
  PREFLITE_INLINE constexpr uint32_t node_index() const {
    return static_cast<uint32_t>(next_node_ - 1);
  }
  PREFLITE_INLINE constexpr Word code_index() const { return code_index_; }

 private:
  Word next_subgraph_ = 0;
  Word operators_ = 0;
  Word next_node_ = 0;
  Word code_index_ = 0;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_OPS_OP_WALK_HPP_
