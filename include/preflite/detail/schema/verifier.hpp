// Walks a whole model along the schema layout, and checks all that the views will later trust.
//
// Two walks make the same checks in the same order. The small one interprets the layout in a loop
// over a fixed stack. The fast one has the compiler unroll the layout, at several times the code
// and compile time, so it runs only where PREFLITE_PREFER_SPEED asks for it.
#ifndef PREFLITE_DETAIL_SCHEMA_VERIFIER_HPP_
#define PREFLITE_DETAIL_SCHEMA_VERIFIER_HPP_

#include <stddef.h>
#include <stdint.h>

#include "field_checks.hpp"

namespace preflite {
namespace detail {

// A run of tables that the small walk is in. Once it has been through a field's tables, it goes on
// with the table before `next`, which has `left` bytes of its vtable to go, after `step`.
struct Resume {
  Word next = 0;
  Word end = 0;
  uint16_t step = 0;
  uint8_t left = 0;
  uint8_t table_id = 0;
};

// Model, SubGraph, Tensor, SparsityParameters, DimensionMetadata, Int32Vector.
constexpr size_t kSchemaDepth = 6;

PREFLITE_NOINLINE constexpr bool walk_small(FieldChecks& checks) {
  const auto& layout = Schema<>::kLayout;
  const Wire& wire = checks.wire();
  Resume levels[kSchemaDepth];
  Resume* level = levels;
  level->end = 4;
  level->table_id = static_cast<uint8_t>(TableId::kModel);
  for (;;) {
    Slots slots;
    if (level->next != level->end) {
      level->next += 4;
      if (!checks.enter(wire, level->next - 4, level->table_id, slots)) return false;
    } else {
      if (level == levels) return true;
      --level;
      if (level->left == 0) continue;
      const Word done = level->step - layout.starts[level->table_id];
      slots = FieldChecks::reenter(wire, level->next - 4, done, level->left);
      slots.step = layout.steps + level->step;
    }
    while (slots.entry != slots.end) {
      TableRun children;
      if (!checks.next_field(wire, *++slots.step, slots, children)) return false;
      if (children.end == 0) continue;
      level->step = static_cast<uint16_t>(slots.step - layout.steps);
      level->left = static_cast<uint8_t>(slots.end - slots.entry);
      ++level;
      level->next = children.next;
      level->end = children.end;
      level->table_id = static_cast<uint8_t>(children.table_id);
      break;
    }
  }
}

// A union's member is known only at run time. None has tables of its own.
PREFLITE_INLINE constexpr bool walk_member(FieldChecks& checks, const Wire& wire, TableRun run) {
  Slots slots;
  if (!checks.enter(wire, run.next, run.table_id, slots)) return false;
  while (slots.entry != slots.end) {
    if (!checks.next_field(wire, *++slots.step, slots, run)) return false;
  }
  return true;
}

template <uint32_t kTableId>
struct UnrolledTable;

template <uint32_t kWhat, bool kKnown = step::has_known_tables(kWhat)>
struct UnrolledChildren {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, const Wire& wire, TableRun run) {
    using Child = UnrolledTable<kWhat % step::kChildTables>;
    return step::is_child(kWhat) ? Child::one(checks, wire, run.next)
                                 : Child::all(checks, run.next, run.end);
  }
};

template <uint32_t kWhat>
struct UnrolledChildren<kWhat, false> {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, const Wire& wire, TableRun run) {
    return walk_member(checks, wire, run);
  }
};

template <uint32_t kStep, uint32_t kEnd>
struct UnrolledSteps {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, const Wire& wire, Slots slots) {
    constexpr uint32_t kWhat = Schema<>::kLayout.steps[kStep];
    if (slots.entry == slots.end) return true;
    TableRun children;
    return checks.next_field(wire, kWhat, slots, children) &&
           (children.end == 0 || UnrolledChildren<kWhat>::walk(checks, wire, children)) &&
           UnrolledSteps<kStep + 1, kEnd>::walk(checks, wire, slots);
  }
};

template <uint32_t kEnd>
struct UnrolledSteps<kEnd, kEnd> {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& /*checks*/, Wire /*wire*/,
                                             Slots /*slots*/) {
    return true;
  }
};

template <uint32_t kTableId>
struct UnrolledTable {
  PREFLITE_INLINE static constexpr bool one(FieldChecks& checks, const Wire& wire, Word at) {
    using Steps = UnrolledSteps<heading_row(kTableId) + 1, heading_row(kTableId + 1)>;
    Slots slots;
    return checks.enter(wire, at, kTableId, slots) && Steps::walk(checks, wire, slots);
  }

  PREFLITE_NOINLINE static constexpr bool all(FieldChecks& checks, Word at, Word end) {
    const Wire wire = checks.wire();
    for (; at != end; at += 4) {
      if (!one(checks, wire, at)) return false;
    }
    return true;
  }
};

template <uint32_t kRoot = static_cast<uint32_t>(TableId::kModel)>
constexpr bool walk_model(FieldChecks& checks, Flag<true> /*fast*/) {
  return UnrolledTable<kRoot>::all(checks, 0, 4);
}

PREFLITE_INLINE constexpr bool walk_model(FieldChecks& checks, Flag<false> /*fast*/) {
  return walk_small(checks);
}

template <bool kFast = (PREFLITE_PREFER_SPEED) != 0>
PREFLITE_INLINE constexpr Error verify_model(Bytes bytes) {
  FieldChecks checks(bytes);
  if (checks.start()) walk_model(checks, Flag<kFast>{});
  return checks.error();
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_VERIFIER_HPP_
