// Unchecked reads from a table that the verifier has passed.
#ifndef PREFLITE_DETAIL_WIRE_TABLE_HPP_
#define PREFLITE_DETAIL_WIRE_TABLE_HPP_

#include <stddef.h>
#include <stdint.h>

#include "number.hpp"

namespace preflite {
namespace detail {

// A position in a verified file. Position 0 is an absent table or vector: all its fields have
// their defaults, and it has no elements.
class Table {
 public:
  constexpr Table() = default;
  constexpr explicit Table(const uint8_t* file, uint32_t at) : file_(file), at_(at) {}

  constexpr bool present() const { return at_ != 0; }
  constexpr const uint8_t* file() const { return file_; }
  constexpr uint32_t position() const { return at_; }
  constexpr Table root() const { return present() ? follow(0) : Table(); }

  PREFLITE_NOINLINE constexpr uint32_t field(uint32_t slot) const {
    if (!present()) return 0;
    const uint8_t* vtable = file_ + (at_ - load32(file_ + at_));
    const uint32_t entry = 4 + 2 * slot;
    const uint32_t offset = entry < load16(vtable) ? load16(vtable + entry) : 0;
    return offset != 0 ? at_ + offset : 0;
  }

  template <class T>
  constexpr T number(uint32_t slot, T fallback = T()) const {
    const uint32_t at = field(slot);
    return at != 0 ? load<T>(file_ + at) : fallback;
  }

  // The table, vector or string that a field refers to.
  constexpr Table child(uint32_t slot) const {
    const uint32_t at = field(slot);
    return at != 0 ? follow(at) : Table();
  }

  // The tag of the union in `slot`, which is in the slot before.
  constexpr uint32_t tag(uint32_t slot) const { return number<uint8_t>(slot - 1); }

  // A union's member if it has this tag. Members with tags that the verifier does not know were not
  // verified.
  constexpr Table member(uint32_t slot, uint32_t wanted) const {
    return tag(slot) == wanted ? child(slot) : Table();
  }

  // Data that is either in a vector, or in the range that two 64-bit fields give.
  constexpr Bytes data(uint32_t vector_slot, uint32_t offset_slot) const {
    const auto offset = number<uint64_t>(offset_slot);
    if (offset <= 1) return child(vector_slot).elements(1);
    return {file_ + static_cast<size_t>(offset), number<uint64_t>(offset_slot + 1)};
  }

  // As a vector:
  constexpr size_t length() const {
    return present() ? static_cast<size_t>(load32(file_ + at_)) : 0;
  }
  constexpr Bytes elements(size_t width) const {
    return present() ? Bytes(file_ + at_ + 4, length() * width) : Bytes();
  }
  constexpr Table element(size_t index) const {
    expect(index < length());
    return follow(at_ + 4 + 4 * static_cast<uint32_t>(index));
  }

 private:
  constexpr Table follow(uint32_t at) const { return Table(file_, at + load32(file_ + at)); }

  const uint8_t* file_ = nullptr;
  uint32_t at_ = 0;
};

// The base of the typed views. Table's constructor is explicit, so that nobody makes a view of
// unverified bytes without naming `detail`.
class View {
 public:
  constexpr View() = default;
  constexpr explicit View(Table table) : table_(table) {}

 protected:
  constexpr const Table& table() const { return table_; }

 private:
  Table table_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_TABLE_HPP_
