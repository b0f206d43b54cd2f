// The schema rows without their names, a byte per slot: all that the verifier puts in flash.
#ifndef PREFLITE_DETAIL_SCHEMA_SCHEMA_LAYOUT_HPP_
#define PREFLITE_DETAIL_SCHEMA_SCHEMA_LAYOUT_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../wire/wire.hpp"
#include "schema_rows.hpp"

namespace preflite {
namespace detail {

// What the verifier does with a slot. A step is one of these plus the argument that is noted, and
// each kind lies on a multiple of its argument's range, so that a mask recovers the argument.
namespace step {

constexpr uint8_t kNumbers = 0;     // + the logarithm of the width
constexpr uint8_t kText = 4;        // Its low bits, too, give its elements' width.
constexpr uint8_t kDataOffset = 7;  // Its low bits are those of a kNumber of its width.
constexpr uint8_t kNumber = 8;      // + one less than the width
constexpr uint8_t kIndex = 16;      // + Role. This and all below take four bytes.
constexpr uint8_t kChild = 32;      // + TableId
constexpr uint8_t kIndices = 88;    // + Role
constexpr uint8_t kChildren = 96;   // + TableId
constexpr uint8_t kMember = 128;    // + UnionId

constexpr uint8_t kShifts = 4;
constexpr uint8_t kWidths = 8;
constexpr uint8_t kRoles = 8;
constexpr uint8_t kChildTables = 32;

// Each of these also holds for the steps of those above it, which the verifier has ruled out.
PREFLITE_INLINE constexpr bool is_plain_vector(Word what) { return what <= kText; }
PREFLITE_INLINE constexpr bool is_plain_number(Word what) { return what < kIndex; }
PREFLITE_INLINE constexpr bool is_index(Word what) { return what < kChild; }
PREFLITE_INLINE constexpr bool is_child(Word what) { return what < kIndices; }
PREFLITE_INLINE constexpr bool is_list_of_indices(Word what) { return what < kChildren; }
PREFLITE_INLINE constexpr bool is_list(Word what) { return what < kMember; }

constexpr bool has_known_tables(Word what) {
  return (!is_index(what) && is_child(what)) || (!is_list_of_indices(what) && is_list(what));
}

PREFLITE_INLINE constexpr Word shift_in(Word what) { return what % kShifts; }
PREFLITE_INLINE constexpr Word spare_in(Word what) { return what % kWidths; }
PREFLITE_INLINE constexpr Role role_in(Word what) { return static_cast<Role>(what % kRoles); }

static_assert(kNumbers % kShifts == 0, "shift_in() needs this");
static_assert(kNumber % kWidths == 0, "spare_in() needs this");
static_assert(spare_in(kDataOffset) == 7, "a data offset has 64 bits");
static_assert(shift_in(kText) == 0 && kText == kNumbers + kShifts, "text is a vector of bytes");
static_assert(kIndex % kRoles == 0 && kIndices % kRoles == 0, "role_in() needs this");
static_assert(static_cast<uint8_t>(Role::kNone) < kRoles, "a role must fit its step");
static_assert(kChild % kChildTables == 0 && kChildren % kChildTables == 0,
              "the unrolled walk takes a step's table as a remainder");
static_assert(static_cast<uint8_t>(TableId::kFirstUnionMember) <= kChildTables,
              "a child's table must fit its step");
static_assert(kMember + static_cast<int>(UnionId::kCount) <= UINT8_MAX, "a step is a byte");

}  // namespace step

static_assert(kTableCount <= UINT8_MAX, "Layout::members and Resume::table_id are bytes");

constexpr uint32_t step_of(const Row& row) {
  const auto role = static_cast<uint32_t>(row.role);
  if (row.role == Role::kDataOffset) return step::kDataOffset;
  if (row.role != Role::kNone)
    return (row.form == Form::kNumber ? step::kIndex : step::kIndices) + role;
  if (row.form == Form::kNumbers) return step::kNumbers + shift_of(row.number);
  if (row.form == Form::kText) return step::kText;
  if (row.form == Form::kChildren) return uint32_t{step::kChildren} + row.referent;
  if (row.form == Form::kChild) return uint32_t{step::kChild} + row.referent;
  if (row.form == Form::kMember) return uint32_t{step::kMember} + row.referent;
  return step::kNumber + (uint32_t{1} << shift_of(row.number)) - 1;
}

template <size_t kRowCount>
struct Layout {
  static constexpr size_t kUnionCount = static_cast<size_t>(UnionId::kCount);

  // Union u has the tables from members[u] up to members[u + 1], and table t has the rows from
  // starts[t] up to starts[t + 1]. In a heading's place, `steps` has the bytes that the table's
  // slots take of a vtable.
  uint16_t starts[kTableCount + 1] = {};
  uint8_t members[kUnionCount + 1] = {};
  uint8_t steps[kRowCount] = {};

  constexpr explicit Layout(const Row (&all)[kRowCount]) {
    size_t tables = 0;
    size_t heading = 0;
    for (size_t at = 0; at < kRowCount; ++at) {
      if (all[at].form == Form::kHeading) {
        heading = at;
        starts[tables++] = static_cast<uint16_t>(at);
      } else {
        steps[at] = static_cast<uint8_t>(step_of(all[at]));
        steps[heading] = static_cast<uint8_t>(2 * (at - heading));
      }
    }
    starts[tables] = kRowCount;
    for (size_t i = 0; i <= kUnionCount; ++i) {
      members[i] = static_cast<uint8_t>(first_member(static_cast<UnionId>(i)));
    }
  }
};

template <class T = void>
struct Schema {
  using Type = Layout<sizeof rows::SchemaRows<T>::kRows / sizeof(Row)>;
  static constexpr Type kLayout{rows::SchemaRows<T>::kRows};
};

#if __cplusplus < 201703L
template <class T>
constexpr typename Schema<T>::Type Schema<T>::kLayout;
#endif

// The heading of table `id`. Its fields' rows follow it.
constexpr size_t heading_row(uint32_t id) { return Schema<>::kLayout.starts[id]; }

constexpr size_t field_count(uint32_t id) { return heading_row(id + 1) - heading_row(id) - 1; }

// The table that a union's tag selects; 0 for no member, and for one from a newer schema.
PREFLITE_INLINE constexpr uint32_t member_table(Word union_id, uint32_t tag) {
  const uint8_t* range = Schema<>::kLayout.members + union_id;
  return tag - 1 < uint32_t{range[1]} - range[0] ? range[0] + tag - 1 : 0;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_SCHEMA_LAYOUT_HPP_
