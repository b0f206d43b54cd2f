// Checked reads from bytes that nobody has verified.
#ifndef PREFLITE_DETAIL_CURSOR_HPP_
#define PREFLITE_DETAIL_CURSOR_HPP_

#include <stdint.h>

#include "../error.hpp"
#include "wire.hpp"

namespace preflite {
namespace detail {

// The first error sticks, so callers test once, at the end, and not after each read. A failed read
// gives position 0, which also means "absent" and is safe to pass on. A failure empties the work
// budget, which ends every loop.
//
// The members stay out of line: inlined, they nearly triple the boot check.
class Cursor {
 public:
  constexpr Cursor(Bytes bytes, uint32_t extra_work)
      : wire_(bytes), budget_(work_budget(wire_.size()) + extra_work) {}

  PREFLITE_INLINE constexpr const Wire& wire() const { return wire_; }
  PREFLITE_INLINE constexpr bool ok() const { return error_.code == ErrorCode::kNone; }
  PREFLITE_INLINE constexpr Error error() const { return error_; }

  PREFLITE_NOINLINE constexpr uint32_t fail(ErrorCode code, uint32_t at) {
    if (ok()) {
      error_.code = code;
      error_.offset = at;
    }
    budget_ = 0;
    return 0;
  }

  // Pays for `work` units, at least one, before they are done.
  PREFLITE_NOINLINE constexpr bool charge(uint32_t work, uint32_t at) {
    if (work > budget_) return fail(ErrorCode::kTooMuchWork, at) != 0;
    budget_ -= work;
    return true;
  }

  // The root table. On failure, no other read may follow.
  constexpr uint32_t root(uint32_t identifier) {
    if (!wire_.has_header()) return fail(ErrorCode::kTooShort, wire_.size());
    if (wire_.u32(4) != identifier) return fail(ErrorCode::kNotTflite, 4);
    return follow(0);
  }

  PREFLITE_NOINLINE constexpr uint32_t follow(uint32_t at) {
    uint32_t target = 0;
    return wire_.follow(at, target) ? target : fail(ErrorCode::kBadOffset, at);
  }

  // The position of a field that is `width` bytes wide.
  PREFLITE_NOINLINE constexpr uint32_t field(uint32_t table, uint32_t slot, uint32_t width) {
    uint32_t entries = 0;
    uint32_t slots = 0;
    if (!wire_.vtable(table, entries, slots)) return fail(ErrorCode::kBadVtable, table);
    if (slot >= slots) return 0;
    const uint32_t offset = wire_.u16(entries + 2 * slot);
    if (offset == 0) return 0;
    return wire_.holds(table + offset, width) ? table + offset : fail(ErrorCode::kBadField, table);
  }

  // The word at a position from field() or vector(): a value or a length, and 0 if absent.
  PREFLITE_NOINLINE constexpr uint32_t u32(uint32_t at) const { return at != 0 ? wire_.u32(at) : 0; }

  // The position of a vector whose elements take `1 << shift` bytes.
  PREFLITE_NOINLINE constexpr uint32_t vector(uint32_t table, uint32_t slot, uint32_t shift) {
    uint32_t at = field(table, slot, 4);
    if (at != 0) at = follow(at);
    uint32_t count = 0;
    return at == 0 || wire_.vector(at, shift, count) ? at : fail(ErrorCode::kBadVector, at);
  }

  // The table at `index`, which must be below the vector's length.
  PREFLITE_INLINE constexpr uint32_t element(uint32_t tables, uint32_t index) {
    return follow(tables + 4 + 4 * index);
  }

 private:
  Wire wire_;
  uint32_t budget_;
  Error error_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_CURSOR_HPP_
