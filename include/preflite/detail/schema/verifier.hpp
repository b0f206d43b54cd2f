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

// Where the small walk goes on after a field's tables. `next` and `end` are those of a TableRun.
struct Resume {
  Word next = 0;
  Word end = 0;
  Word table = 0;
  Word entry = 0;
  uint16_t step = 0;
  uint8_t left = 0;
  uint8_t table_id = 0;
};

// Model, SubGraph, Tensor, SparsityParameters, DimensionMetadata, Int32Vector.
constexpr size_t kSchemaDepth = 6;

PREFLITE_NOINLINE constexpr bool walk_small(FieldChecks& checks) {
  const Wire wire = checks.wire();
  const auto& layout = Schema<>::kLayout;
  Resume levels[kSchemaDepth];
  Resume* level = levels;
  level->end = 4;
  level->table_id = static_cast<uint8_t>(TableId::kModel);
  for (;;) {
    Slots slots;
    Word at_step = 0;
    if (level->next != level->end) {
      if (!checks.enter(wire, level->next, level->table_id, slots)) return false;
      level->next += 4;
      at_step = layout.starts[level->table_id];
      // Older files have fewer slots than the schema. Newer ones have more, which nothing reads.
      const Word known = layout.starts[level->table_id + 1] - at_step;
      if (slots.left > known) slots.left = known;
    } else if (level != levels) {
      --level;
      slots = {level->table, level->entry, level->left};
      at_step = level->step;
    } else {
      return true;
    }
    while (slots.left != 0) {
      TableRun children;
      if (!checks.next_field(wire, layout.steps[at_step++], slots, children)) return false;
      if (children.end == 0) continue;
      level->table = slots.table;
      level->entry = slots.entry;
      level->left = static_cast<uint8_t>(slots.left);
      level->step = static_cast<uint16_t>(at_step);
      ++level;
      level->next = children.next;
      level->end = children.end;
      level->table_id = static_cast<uint8_t>(children.table_id);
      break;
    }
  }
}

// A union's member is known only at run time. None has tables of its own.
PREFLITE_INLINE constexpr bool walk_member(FieldChecks& checks, Wire wire, TableRun run) {
  const auto& layout = Schema<>::kLayout;
  Slots slots;
  if (!checks.enter(wire, run.next, run.table_id, slots)) return false;
  const Word end = layout.starts[run.table_id + 1];
  for (Word at_step = layout.starts[run.table_id]; at_step != end && slots.left != 0; ++at_step) {
    if (!checks.next_field(wire, layout.steps[at_step], slots, run)) return false;
  }
  return true;
}

template <uint32_t kTableId>
struct UnrolledTable;

template <uint32_t kWhat, bool kKnown = (kWhat >= step::kChildren && kWhat < step::kMember)>
struct UnrolledChildren {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, Wire wire, TableRun run) {
    using Child = UnrolledTable<kWhat % step::kChildTables>;
    return kWhat >= step::kChild ? Child::one(checks, wire, run.next)
                                 : Child::all(checks, run.next, run.end);
  }
};

template <uint32_t kWhat>
struct UnrolledChildren<kWhat, false> {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, Wire wire, TableRun run) {
    return walk_member(checks, wire, run);
  }
};

template <uint32_t kStep, uint32_t kEnd>
struct UnrolledSteps {
  PREFLITE_INLINE static constexpr bool walk(FieldChecks& checks, Wire wire, Slots slots) {
    constexpr uint32_t kWhat = Schema<>::kLayout.steps[kStep];
    if (slots.left == 0) return true;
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
  PREFLITE_INLINE static constexpr bool one(FieldChecks& checks, Wire wire, Word at) {
    using Steps =
        UnrolledSteps<Schema<>::kLayout.starts[kTableId], Schema<>::kLayout.starts[kTableId + 1]>;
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
