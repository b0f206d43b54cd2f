// What the verifier checks of one table and one field. verifier.hpp decides the order.
#ifndef PREFLITE_DETAIL_SCHEMA_FIELD_CHECKS_HPP_
#define PREFLITE_DETAIL_SCHEMA_FIELD_CHECKS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../ops/op_walk.hpp"
#include "schema_layout.hpp"

namespace preflite {
namespace detail {

PREFLITE_INLINE constexpr ErrorCode index_error(Role role) {
  return static_cast<ErrorCode>(static_cast<int>(ErrorCode::kBadOpCodeIndex) +
                                static_cast<int>(role));
}
static_assert(index_error(Role::kOpCode) == ErrorCode::kBadOpCodeIndex &&
                  index_error(Role::kBuffer) == ErrorCode::kBadBufferIndex &&
                  index_error(Role::kSubgraph) == ErrorCode::kBadSubgraphIndex &&
                  index_error(Role::kTensor) == ErrorCode::kBadTensorIndex,
              "the roles of indices must be in the order of their errors");

// A row of references to tables of one kind.
struct TableRun {
  Word next = 0;
  Word end = 0;
  Word table_id = 0;
};

// The slots of one table that are still to be checked, as entries of its vtable.
struct Slots {
  Word table = 0;
  const uint8_t* entry = nullptr;
  const uint8_t* end = nullptr;
  const uint8_t* step = nullptr;  // In the layout, just before that of the first of them.
};

// What runs for every field is inlined, and takes the Wire, so that the unrolled walk can keep a
// copy in registers. What runs rarely goes through the cursor.
class FieldChecks {
 public:
  PREFLITE_INLINE constexpr explicit FieldChecks(Bytes bytes)
      : cursor_(bytes), file_size_(bytes.size()) {}

  PREFLITE_INLINE constexpr const Wire& wire() const { return cursor_.wire(); }
  PREFLITE_INLINE constexpr Error error() const { return cursor_.error(); }

  // Checks the header and the op codes, and finds what indices must stay below.
  PREFLITE_NOINLINE constexpr bool start() {
    // Each byte of a vector costs a unit. This makes four for each of the file's, within 32 bits.
    constexpr Word kGiB = Word{1} << 30;
    cursor_.allow(wire().size() < kGiB ? 3 * wire().size() : 2 * kGiB);
    const Word model = cursor_.open();
    if (!cursor_.ok()) return false;
    limit(Role::kOpCode) = cursor_.code_count();
    limit(Role::kSubgraph) = cursor_.subgraph_count();
    // Buffer 0 means "no data", even in a model that lists no buffers.
    const Word buffers = cursor_.u32(cursor_.vector(model, slot::kModelBuffers, 2));
    limit(Role::kBuffer) = buffers != 0 ? buffers : 1;
    OpId op;
    for (Word i = 0; i < limit(Role::kOpCode) && cursor_.read_code(i, op); ++i) {
    }
    return cursor_.ok();
  }

  // Opens the table that the reference at `at` leads to.
  PREFLITE_INLINE constexpr bool enter(const Wire& wire, Word at, Word table_id, Slots& slots) {
    if (!wire.follow(at, slots.table)) return fail(ErrorCode::kBadOffset, at);
    Word entries = 0;
    Word bytes = 0;
    if (!wire.vtable(slots.table, entries, bytes)) return fail(ErrorCode::kBadVtable, slots.table);
    if (table_id <= static_cast<Word>(TableId::kOperator) &&
        !set_scope(static_cast<TableId>(table_id), slots.table))
      return false;
    // Older files have fewer slots than the schema. Newer ones have more, which nothing reads.
    slots.step = Schema<>::kLayout.steps + Schema<>::kLayout.starts[table_id];
    const Word known = *slots.step;
    slots.entry = wire.address(entries);
    slots.end = slots.entry + (bytes < known ? bytes : known);
    return true;
  }

  // So many bytes of slots from `first` on, of a table that has been entered before.
  PREFLITE_INLINE static constexpr Slots reenter(const Wire& wire, Word at, Word first,
                                                 Word bytes) {
    const Word table = at + wire.u32(at);
    const uint8_t* entries = wire.address(static_cast<uint32_t>(table - wire.u32(table)) + 4);
    return {table, entries + 2 * first, entries + 2 * first + bytes};
  }

  // Takes the first of the slots, and checks it as step `what`. Tables that it refers to are left
  // in `children`.
  PREFLITE_INLINE constexpr bool next_field(const Wire& wire, Word what, Slots& slots,
                                            TableRun& children) {
    // With no other read of the entries inline, GCC keeps one pointer to them, and not two.
    slots.entry += 2;
    const Word offset = load16(slots.entry - 2);
    if (offset == 0) return true;
    const Word at = slots.table + offset;
    Word target = 0;
    Word count = 0;
    // The commonest go first.
    if (step::is_plain_vector(what)) {
      if (!check_reference(wire, slots.table, at, target) ||
          !check_vector(wire, target, step::shift_in(what), count))
        return false;
      if (what == step::kText && !wire.terminated(target, count))
        return fail(ErrorCode::kBadString, target);
      return true;
    }
    if (step::is_plain_number(what)) {
      if (!wire.holds(at, step::spare_in(what))) return fail(ErrorCode::kBadField, slots.table);
      return what != step::kDataOffset ||
             check_range(at, slots.table, slots.entry != slots.end ? slots.entry : nullptr);
    }
    if (!wire.has_word(at)) return fail(ErrorCode::kBadField, slots.table);
    if (step::is_index(what)) return check_index(step::role_in(what), wire.u32(at), at);
    // Entering the table follows the reference.
    if (step::is_child(what)) {
      children = {at, at + 4, what - step::kChild};
      return true;
    }
    if (!wire.follow(at, target)) return fail(ErrorCode::kBadOffset, at);
    if (step::is_list(what)) {
      if (!check_vector(wire, target, 2, count)) return false;
      const TableRun run{target + 4, target + 4 + 4 * count, what - step::kChildren};
      if (step::is_list_of_indices(what))
        return check_indices(wire, step::role_in(what), run.next, run.end);
      children = run;
    } else {
      const Word member = member_of(what - step::kMember, slots.table, slots.entry);
      if (member != 0) children = {at, at + 4, member};
    }
    return true;
  }

 private:
  PREFLITE_INLINE constexpr Word& limit(Role role) { return limits_[static_cast<size_t>(role)]; }

  PREFLITE_INLINE constexpr bool fail(ErrorCode code, Word at) {
    cursor_.fail(code, at);
    return false;
  }

  // Finds the subgraph whose tensors a table refers to, and checks the indices that default to 0.
  PREFLITE_INLINE constexpr bool set_scope(TableId id, Word table) {
    if (id == TableId::kOperator) return check_index(Role::kOpCode, 0, table);
    if (id == TableId::kTensorMap) return check_index(Role::kTensor, 0, table);
    if (id == TableId::kSignatureDef) {
      const Word index = cursor_.u32(cursor_.field(table, slot::kSignatureSubgraph, 4));
      if (!check_index(Role::kSubgraph, index, table)) return false;
      table = cursor_.subgraph(index);
    }
    limit(Role::kTensor) = cursor_.u32(cursor_.vector(table, slot::kSubgraphTensors, 2));
    return cursor_.ok();
  }

  PREFLITE_INLINE constexpr bool check_reference(const Wire& wire, Word table, Word at,
                                                 Word& target) {
    if (!wire.has_word(at)) return fail(ErrorCode::kBadField, table);
    if (!wire.follow(at, target)) return fail(ErrorCode::kBadOffset, at);
    return true;
  }

  PREFLITE_INLINE constexpr bool check_vector(const Wire& wire, Word at, Word shift, Word& count) {
    if (!wire.vector(at, shift, count)) return fail(ErrorCode::kBadVector, at);
    if (!cursor_.afford(count << shift)) return fail(ErrorCode::kTooMuchWork, at);
    return true;
  }

  PREFLITE_INLINE constexpr bool check_indices(const Wire& wire, Role role, Word at, Word end) {
    for (; at != end; at += 4) {
      if (!check_index(role, wire.u32(at), at)) return false;
    }
    return true;
  }

  PREFLITE_INLINE constexpr bool check_index(Role role, Word index, Word at) {
    const Role kind = role == Role::kOptionalTensor ? Role::kTensor : role;
    if (index >= limit(kind) && (kind == role || index != 0xffffffff))
      return fail(index_error(kind), at);
    return true;
  }

  // A union's tag is in the slot before its value, so it has been checked. `next` follows both.
  PREFLITE_NOINLINE constexpr Word member_of(Word union_id, Word table, const uint8_t* next) const {
    const Word tag = load16(next - 4);
    return member_table(union_id, tag != 0 ? wire().u8(table + tag) : 0);
  }

  // `at` holds a range's offset; 0 or 1 there means that any data is inside the FlatBuffer.
  // `next` is the entry of its length, or null.
  PREFLITE_NOINLINE constexpr bool check_range(Word at, Word table, const uint8_t* next) {
    const Word length_field = next != nullptr ? load16(next) : 0;
    if (length_field != 0 && !wire().holds(table + length_field, 7))
      return fail(ErrorCode::kBadField, table);
    const uint64_t offset = wire().u64(at);
    const uint64_t length = length_field != 0 ? wire().u64(table + length_field) : 0;
    if (offset > 1 && !range_fits(offset, length, file_size_))
      return fail(ErrorCode::kBadDataRange, at);
    return true;
  }

  ModelCursor cursor_;
  size_t file_size_;
  Word limits_[static_cast<size_t>(Role::kTensor) + 1] = {};
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_FIELD_CHECKS_HPP_
