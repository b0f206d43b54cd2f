// Walks a whole model along the schema layout, and checks all that the views will later trust.
#ifndef PREFLITE_DETAIL_VERIFIER_HPP_
#define PREFLITE_DETAIL_VERIFIER_HPP_

#include <stddef.h>
#include <stdint.h>

#include "op_walk.hpp"
#include "schema_layout.hpp"

namespace preflite {
namespace detail {

// The walk is one loop over a fixed stack. What it does for every field is inlined, and works on
// a Wire and a Place that stay in registers; what it does rarely goes through the cursor.
class Verifier {
 public:
  constexpr explicit Verifier(Bytes bytes) : cursor_(bytes, 0), file_size_(bytes.size()) {}

  PREFLITE_NOINLINE constexpr Error run() {
    if (read_counts()) walk();
    return cursor_.error();
  }

 private:
  // Model, SubGraph, Tensor, SparsityParameters, DimensionMetadata, Int32Vector.
  static constexpr size_t kDepth = 6;

  // The slots of one table that are still to be checked.
  struct Place {
    uint32_t table = 0;
    uint32_t entry = 0;
    uint32_t step = 0;
    uint32_t last_step = 0;
  };

  // A row of references to tables of one kind, and the place to return to after it.
  struct Level {
    uint32_t next = 0;
    uint32_t end = 0;
    uint32_t table_id = 0;
    Place parent;
  };

  PREFLITE_INLINE constexpr uint32_t& limit(Role role) { return limits_[static_cast<size_t>(role)]; }

  PREFLITE_INLINE constexpr bool fail(ErrorCode code, uint32_t at) {
    cursor_.fail(code, at);
    return false;
  }

  PREFLITE_INLINE constexpr bool read_counts() {
    const uint32_t model = cursor_.open();
    if (!cursor_.ok()) return false;
    limit(Role::kOpCode) = cursor_.code_count();
    limit(Role::kSubgraph) = cursor_.subgraph_count();
    // Buffer 0 means "no data", even in a model that lists no buffers.
    const uint32_t buffers = cursor_.u32(cursor_.vector(model, slot::kModelBuffers, 2));
    limit(Role::kBuffer) = buffers != 0 ? buffers : 1;
    OpId op;
    for (uint32_t i = 0; i < limit(Role::kOpCode) && cursor_.read_code(i, op); ++i) {
    }
    return cursor_.ok();
  }

  PREFLITE_INLINE constexpr void walk() {
    const Wire wire = cursor_.wire();
    budget_ = work_budget(wire.size());
    Level* level = levels_;
    level->end = 4;
    level->table_id = static_cast<uint32_t>(TableId::kModel);
    Place place;
    for (;;) {
      if (level->next != level->end) {
        if (!enter_table(wire, *level, place)) return;
      } else if (level != levels_) {
        place = (level--)->parent;
      } else {
        return;
      }
      while (place.step != place.last_step) {
        const uint32_t offset = wire.u16(place.entry);
        place.entry += 2;
        ++place.step;
        if (offset != 0 && !check_field(wire, place.table + offset, place, level)) return;
      }
    }
  }

  PREFLITE_INLINE constexpr bool enter_table(Wire wire, Level& level, Place& place) {
    if (!wire.follow(level.next, place.table)) return fail(ErrorCode::kBadOffset, level.next);
    level.next += 4;
    uint32_t slots = 0;
    if (!wire.vtable(place.table, place.entry, slots)) return fail(ErrorCode::kBadVtable, place.table);
    place.step = Schema<>::kLayout.starts[level.table_id];
    place.last_step = Schema<>::kLayout.starts[level.table_id + 1];
    // Older files have fewer slots. Newer ones have more, which nothing reads.
    if (slots < place.last_step - place.step) place.last_step = place.step + slots;
    return level.table_id > static_cast<uint32_t>(TableId::kOperator) ||
           set_scope(static_cast<TableId>(level.table_id), place.table);
  }

  // Finds the subgraph whose tensors a table refers to, and checks the indices that default to 0.
  PREFLITE_NOINLINE constexpr bool set_scope(TableId id, uint32_t table) {
    if (id == TableId::kOperator) return check_index(Role::kOpCode, 0, table);
    if (id == TableId::kTensorMap) return check_index(Role::kTensor, 0, table);
    if (id == TableId::kSignatureDef) {
      const uint32_t index = cursor_.u32(cursor_.field(table, slot::kSignatureSubgraph, 4));
      if (!check_index(Role::kSubgraph, index, table)) return false;
      table = cursor_.subgraph(index);
    }
    limit(Role::kTensor) = cursor_.u32(cursor_.vector(table, slot::kSubgraphTensors, 2));
    return cursor_.ok();
  }

  // `place` has already moved past the field at `at`.
  PREFLITE_INLINE constexpr bool check_field(Wire wire, uint32_t at, Place& place, Level*& level) {
    const uint32_t what = Schema<>::kLayout.steps[place.step - 1];
    if (what < step::kIndex) {
      if (!wire.holds(at, uint32_t{1} << (what & 3))) return fail(ErrorCode::kBadField, place.table);
      return what != step::kDataOffset || check_range(at, place.table, place.step, level->table_id);
    }
    if (!wire.holds(at, 4)) return fail(ErrorCode::kBadField, place.table);
    if (what < step::kNumbers) return check_index(role_in(what), wire.u32(at), at);

    uint32_t target = 0;
    if (!wire.follow(at, target)) return fail(ErrorCode::kBadOffset, at);
    uint32_t count = 0;
    if (what <= step::kText) {
      if (!check_vector(wire, target, what & 3, count)) return false;
      return what != step::kText || wire.terminated(target, count) || fail(ErrorCode::kBadString, target);
    }

    uint32_t table_id = what % step::kChildren;
    uint32_t end = at + 4;
    if (what < step::kChild) {
      if (!check_vector(wire, target, 2, count)) return false;
      at = target + 4;
      end = at + 4 * count;
      if (what < step::kChildren) return check_indices(wire, role_in(what), at, end);
    } else if (what >= step::kMember) {
      // The tag is the slot before, so it has been checked.
      const uint32_t tag = wire.u16(place.entry - 4);
      table_id = member_table(table_id, tag != 0 ? wire.u8(place.table + tag) : 0);
      if (table_id == 0) return true;
    }
    *++level = {at, end, table_id, place};
    place.step = place.last_step;
    return true;
  }

  PREFLITE_INLINE constexpr bool check_vector(Wire wire, uint32_t at, uint32_t shift, uint32_t& count) {
    if (!wire.vector(at, shift, count)) return fail(ErrorCode::kBadVector, at);
    if (count << shift > budget_) return fail(ErrorCode::kTooMuchWork, at);
    budget_ -= count << shift;
    return true;
  }

  PREFLITE_INLINE static constexpr Role role_in(uint32_t what) { return static_cast<Role>(what & 7); }

  PREFLITE_INLINE constexpr bool check_indices(Wire wire, Role role, uint32_t at, uint32_t end) {
    for (; at != end; at += 4) {
      if (!check_index(role, wire.u32(at), at)) return false;
    }
    return true;
  }

  constexpr bool check_index(Role role, uint32_t index, uint32_t at) {
    if (role == Role::kOptionalTensor) {
      if (index == 0xffffffff) return true;
      role = Role::kTensor;
    }
    if (index < limit(role)) return true;
    return fail(static_cast<ErrorCode>(static_cast<int>(ErrorCode::kBadOpCodeIndex) + static_cast<int>(role)), at);
  }

  // An offset of 0 or 1 means that the data, if any, is inside the FlatBuffer.
  PREFLITE_NOINLINE constexpr bool check_range(uint32_t at, uint32_t table, uint32_t next_step,
                                               uint32_t table_id) {
    const uint64_t offset = cursor_.wire().u64(at);
    const uint32_t length = cursor_.field(table, next_step - Schema<>::kLayout.starts[table_id], 8);
    if (offset > 1 && !range_fits(offset, length != 0 ? cursor_.wire().u64(length) : 0, file_size_)) {
      cursor_.fail(ErrorCode::kBadDataRange, at);
    }
    return cursor_.ok();
  }

  ModelCursor cursor_;
  size_t file_size_;
  uint32_t budget_ = 0;
  uint32_t limits_[4] = {};
  Level levels_[kDepth] = {};
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_VERIFIER_HPP_
