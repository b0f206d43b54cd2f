// The FlatBuffer wire format: little-endian loads, and every bounds check that guards them.
//
// A position is a byte offset from the file's start. Each check takes a position that an earlier
// check has shown to have four bytes after it, and is written so that no sum can wrap.
#ifndef PREFLITE_DETAIL_WIRE_WIRE_HPP_
#define PREFLITE_DETAIL_WIRE_WIRE_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../bytes.hpp"
#include "../config.hpp"

namespace preflite {
namespace detail {

PREFLITE_INLINE constexpr uint32_t load16(const uint8_t* at) {
  return static_cast<uint16_t>(uint32_t{at[0]} | uint32_t{at[1]} << 8);
}

PREFLITE_LOAD constexpr uint32_t load32(const uint8_t* at) {
#ifdef PREFLITE_LOADS_ALIGNED_WORDS
  if (!PREFLITE_IS_COMPILING() && reinterpret_cast<uintptr_t>(at) % 4 == 0) {
    uint32_t word = 0;
    __builtin_memcpy(&word, __builtin_assume_aligned(at, 4), 4);
    return word;
  }
#endif
  return uint32_t{at[0]} | uint32_t{at[1]} << 8 | uint32_t{at[2]} << 16 | uint32_t{at[3]} << 24;
}

constexpr uint64_t load64(const uint8_t* at) { return load32(at) | uint64_t{load32(at + 4)} << 32; }

constexpr uint32_t kHeaderBytes = 8;
// A FlatBuffer ends before 2 GiB, though the file may go on.
constexpr uint32_t kLargestFlatBuffer = 0x7fffffff;

// A position or a count: under 2 GiB, but held in a whole register, which spares 64-bit processors
// a conversion before each load.
using Word = uint_fast32_t;

class Wire {
 public:
  constexpr explicit Wire(Bytes bytes)
      : data_(bytes.data()), last_(clamp(bytes.size()) - 4), last_word_(last_ / 4) {}

  PREFLITE_INLINE constexpr Word size() const { return last_ + 4; }
  PREFLITE_INLINE constexpr const uint8_t* address(Word at) const { return data_ + at; }
  PREFLITE_INLINE constexpr uint8_t u8(Word at) const { return data_[at]; }
  PREFLITE_INLINE constexpr Word u16(Word at) const { return load16(data_ + at); }
  PREFLITE_INLINE constexpr Word u32(Word at) const { return load32(data_ + at); }
  constexpr uint64_t u64(Word at) const { return load64(data_ + at); }

  // No other member may be called unless this holds.
  PREFLITE_INLINE constexpr bool has_header() const { return size() >= kHeaderBytes; }

  // Whether four aligned bytes lie at `at`. Rotating moves a misalignment to the top bits, so that
  // one comparison tests both.
  PREFLITE_INLINE constexpr bool has_word(Word at) const {
    const auto bits = static_cast<uint32_t>(at);
    if ((bits >> 2 | bits << 30) > last_word_) return false;
    return true;
  }

  // Reads the reference at `at`. It must lead forward, to four aligned bytes.
  PREFLITE_INLINE constexpr bool follow(Word at, Word& target) const {
    target = static_cast<uint32_t>(at + u32(at));
    if (target <= at) return false;
    return has_word(target);
  }

  // Finds a table's vtable: `entries` is the position of slot 0, and `bytes` has two for each slot.
  PREFLITE_INLINE constexpr bool vtable(Word table, Word& entries, Word& bytes) const {
    // One before the file's start wraps to 2 GiB or more.
    const Word start = static_cast<uint32_t>(table - u32(table));
    if (start > last_) return false;
    // So does one that is shorter than its own head.
    bytes = u16(start) - 4;
    if ((start | bytes) % 2 != 0) return false;
    if (bytes > last_ - start) return false;
    entries = start + 4;
    return true;
  }

  // Whether a field of 1, 2, 4 or 8 bytes can lie at `at`. `spare` is one less than that.
  PREFLITE_INLINE constexpr bool holds(Word at, Word spare) const {
    if (at + spare >= size()) return false;
    if ((at & spare & 3) != 0) return false;
    return true;
  }

  // Reads the length of a vector whose elements take `1 << shift` bytes.
  PREFLITE_INLINE constexpr bool vector(Word at, Word shift, Word& count) const {
    count = u32(at);
    if (count > (last_ - at) >> shift) return false;
    return true;
  }

  // Whether a NUL follows the `count` bytes of the vector at `at`.
  PREFLITE_INLINE constexpr bool terminated(Word at, Word count) const {
    if (at + count == last_) return false;
    if (u8(at + 4 + count) != 0) return false;
    return true;
  }

 private:
  static constexpr Word clamp(uint64_t size) {
    return size < kLargestFlatBuffer ? static_cast<Word>(size) : kLargestFlatBuffer;
  }

  const uint8_t* data_;
  Word last_;       // Where the last four bytes start, which most checks compare with.
  Word last_word_;  // The same in words.
};

// Whether a 64-bit range lies within a file of `size` bytes.
constexpr bool range_fits(uint64_t offset, uint64_t length, uint64_t size) {
  if (offset > size) return false;
  if (length > size - offset) return false;
  return true;
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_WIRE_HPP_
