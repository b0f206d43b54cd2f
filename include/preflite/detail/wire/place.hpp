// Unchecked reads from a verified file, through one pointer. A Table also knows its file, and so
// takes two words, which a 32-bit processor passes and returns through memory. The device's checks
// make thousands of such reads, and with these they take much less flash and stack.
#ifndef PREFLITE_DETAIL_WIRE_PLACE_HPP_
#define PREFLITE_DETAIL_WIRE_PLACE_HPP_

#include <stdint.h>

#include "number.hpp"

namespace preflite {
namespace detail {

// As a table it has no fields, and as a vector no elements, so no read tests for absence.
template <class = void>
struct Nowhere {
  static constexpr uint8_t kZeros[4] = {};
};

#if __cplusplus < 201703L
template <class T>
constexpr uint8_t Nowhere<T>::kZeros[4];
#endif

// Each takes the address of a table or of a vector.
namespace place {

// From the table's start; 0 if the field is absent.
PREFLITE_NOINLINE constexpr uint32_t offset_of(const uint8_t* table, uint32_t slot) {
  const uint8_t* vtable = table - static_cast<int32_t>(load32(table));
  return 4 + 2 * slot < load16(vtable) ? load16(vtable + 4 + 2 * slot) : 0;
}

PREFLITE_NOINLINE constexpr const uint8_t* child_of(const uint8_t* table, uint32_t slot) {
  const uint32_t offset = offset_of(table, slot);
  return offset != 0 ? table + offset + load32(table + offset) : Nowhere<>::kZeros;
}

// These give 0 for an absent field.
PREFLITE_NOINLINE constexpr uint32_t word_of(const uint8_t* table, uint32_t slot) {
  const uint32_t offset = offset_of(table, slot);
  return offset != 0 ? load32(table + offset) : 0;
}
PREFLITE_NOINLINE constexpr uint8_t byte_of(const uint8_t* table, uint32_t slot) {
  const uint32_t offset = offset_of(table, slot);
  return offset != 0 ? table[offset] : 0;
}
constexpr uint64_t long_of(const uint8_t* table, uint32_t slot) {
  const uint32_t offset = offset_of(table, slot);
  return offset != 0 ? load64(table + offset) : 0;
}

// A negative index, as a model marks an omitted tensor with, wraps past the end.
PREFLITE_NOINLINE constexpr const uint8_t* element_of(const uint8_t* tables, uint32_t index) {
  if (index >= load32(tables)) return Nowhere<>::kZeros;
  return tables + 4 + 4 * index + load32(tables + 4 + 4 * index);
}

}  // namespace place

// A vector of 32-bit numbers.
class Words {
 public:
  struct Iterator {
    PREFLITE_INLINE constexpr int32_t operator*() const { return static_cast<int32_t>(load32(at)); }
    PREFLITE_INLINE constexpr void operator++() { at += 4; }
    PREFLITE_INLINE constexpr bool operator!=(Iterator other) const { return at != other.at; }

    const uint8_t* at;
  };

  PREFLITE_INLINE constexpr explicit Words(const uint8_t* vector = Nowhere<>::kZeros)
      : vector_(vector) {}

  // A FlatBuffer ends before 2 GiB, so four times this fits an int32 too.
  PREFLITE_INLINE constexpr int32_t size() const { return static_cast<int32_t>(load32(vector_)); }
  PREFLITE_INLINE constexpr Iterator begin() const { return {vector_ + 4}; }
  PREFLITE_INLINE constexpr Iterator end() const { return {vector_ + 4 + 4 * load32(vector_)}; }

  PREFLITE_INLINE constexpr int32_t at_or(uint32_t index, int32_t otherwise) const {
    return index < load32(vector_) ? static_cast<int32_t>(load32(vector_ + 4 + 4 * index))
                                   : otherwise;
  }
  constexpr float real_at(uint32_t index) const {
    return index < load32(vector_) ? load<float>(vector_ + 4 + 4 * index) : 0;
  }

 private:
  const uint8_t* vector_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_WIRE_PLACE_HPP_
