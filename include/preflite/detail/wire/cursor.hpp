// Checked reads from bytes that nobody has verified.
#ifndef PREFLITE_DETAIL_WIRE_CURSOR_HPP_
#define PREFLITE_DETAIL_WIRE_CURSOR_HPP_

#include <stdint.h>

#include "../../error.hpp"
#include "wire.hpp"

namespace preflite {
namespace detail {

// The first error sticks, so callers test once, at the end, and not after each read. A failed read
// gives position 0, which also means "absent" and is safe to pass on. Every loop pays through
// charge(), which ends it after a failure.
//
// Any number of references may share one target, so a small file can describe a vast walk. Work is
// therefore paid for from a budget of one unit per byte of the file, and what allow() adds.
//
// The larger members stay out of line: inlined, they nearly triple the boot check.
class Cursor {
 public:
  constexpr explicit Cursor(Bytes bytes) : wire_(bytes), budget_(wire_.size()) {}

  PREFLITE_INLINE constexpr const Wire& wire() const { return wire_; }
  PREFLITE_INLINE constexpr bool ok() const { return error_.code == ErrorCode::kNone; }
  PREFLITE_INLINE constexpr Error error() const { return error_; }

  PREFLITE_INLINE constexpr Word fail(ErrorCode code, Word at) {
    if (ok()) {
      error_.code = code;
      error_.offset = static_cast<uint32_t>(at);
    }
    return 0;
  }

  PREFLITE_INLINE constexpr void allow(Word more_work) { budget_ += more_work; }

  // Pays for `work` units before they are done.
  PREFLITE_INLINE constexpr bool afford(Word work) {
    const Word before = budget_;
    budget_ -= work;
    return budget_ <= before;
  }

  // The same, as a loop's condition: true if nothing has failed so far.
  PREFLITE_NOINLINE constexpr bool charge(Word work, Word at) {
    if (!afford(work)) fail(ErrorCode::kTooMuchWork, at);
    return ok();
  }

  // The root table. On failure, no other read may follow.
  constexpr Word root(Word identifier) {
    if (!wire_.has_header()) return fail(ErrorCode::kTooShort, wire_.size());
    if (u32(4) != identifier) return fail(ErrorCode::kNotTflite, 4);
    return follow(0);
  }

  PREFLITE_NOINLINE constexpr Word follow(Word at) {
    Word target = 0;
    return wire_.follow(at, target) ? target : fail(ErrorCode::kBadOffset, at);
  }

  // The position of a field that is `width` bytes wide.
  PREFLITE_NOINLINE constexpr Word field(Word table, Word slot, Word width) {
    Word entries = 0;
    Word bytes = 0;
    if (!wire_.vtable(table, entries, bytes)) return fail(ErrorCode::kBadVtable, table);
    if (2 * slot >= bytes) return 0;
    const Word offset = wire_.u16(entries + 2 * slot);
    if (offset == 0) return 0;
    return wire_.holds(table + offset, width - 1) ? table + offset
                                                  : fail(ErrorCode::kBadField, table);
  }

  // The word at a position from field() or vector(): a value or a length, and 0 if absent.
  PREFLITE_NOINLINE constexpr Word u32(Word at) const { return at != 0 ? wire_.u32(at) : 0; }

  // The position of a vector whose elements take `1 << shift` bytes.
  PREFLITE_NOINLINE constexpr Word vector(Word table, Word slot, Word shift) {
    Word at = field(table, slot, 4);
    if (at != 0) at = follow(at);
    Word count = 0;
    return at == 0 || wire_.vector(at, shift, count) ? at : fail(ErrorCode::kBadVector, at);
  }

  // The table at `index`, which must be below the vector's length.
  PREFLITE_INLINE constexpr Word element(Word tables, Word index) {
    return follow(tables + 4 + 4 * index);
  }

 private:
  Wire wire_;
  Word budget_;
  Error error_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_CURSOR_HPP_
