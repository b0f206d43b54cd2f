/// @file
/// Views of a model's strings and lists. One that is absent from the file is empty.
#ifndef PREFLITE_VECTOR_HPP_
#define PREFLITE_VECTOR_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "detail/index_iterator.hpp"
#include "detail/wire/table.hpp"

namespace preflite {

/// Numbers of type `T`, read at any alignment and on any byte order.
template <class T>
class Vector {
 public:
  /// The iterator; it yields `T` by value.
  using Iterator = detail::IndexIterator<Vector, T>;

  /// No numbers.
  constexpr Vector() = default;
  /// Little-endian bytes as numbers. A last partial number is left out.
  constexpr explicit Vector(Bytes bytes) : bytes_(bytes) {}

  /// How many numbers there are.
  constexpr size_t size() const { return bytes_.size() / detail::stored_size<T>(); }
  /// Whether there are none.
  constexpr bool empty() const { return size() == 0; }
  /// The number at `index`. Traps unless that is below size().
  constexpr T operator[](size_t index) const {
    detail::expect(index < size());
    return detail::load<T>(bytes_.data() + index * detail::stored_size<T>());
  }
  /// The start, for range-for.
  constexpr Iterator begin() const { return {*this, 0}; }
  /// The end, for range-for.
  constexpr Iterator end() const { return {*this, size()}; }
  /// The bytes as stored.
  constexpr Bytes bytes() const { return bytes_; }

 private:
  Bytes bytes_;
};

/// A list of tables, each seen through the view `T`.
template <class T>
class List : private detail::View {
 public:
  /// The iterator; it yields `T` by value.
  using Iterator = detail::IndexIterator<List, T>;
  using View::View;

  /// How many tables there are.
  constexpr size_t size() const { return table().length(); }
  /// Whether there are none.
  constexpr bool empty() const { return size() == 0; }
  /// The table at `index`, of any integer type. Traps unless that is from 0 to size() - 1.
  template <class Index>
  constexpr T operator[](Index index) const {
    detail::expect(static_cast<uint64_t>(index) < size());
    return T(table().element(static_cast<size_t>(index)));
  }
  /// The start, for range-for.
  constexpr Iterator begin() const { return {*this, 0}; }
  /// The end, for range-for.
  constexpr Iterator end() const { return {*this, size()}; }
};

/// Text from a model. It may hold any bytes, control characters and NULs included.
class String : private detail::View {
 public:
  using View::View;

  /// The length in bytes.
  constexpr size_t size() const { return table().length(); }
  /// Whether it is empty or absent.
  constexpr bool empty() const { return size() == 0; }
  /// Whether the file has it, even an empty one.
  constexpr bool is_stored() const { return table().present(); }
  /// The text, without its closing NUL.
  constexpr Bytes bytes() const { return table().elements(1); }
  /// The text with its closing NUL, at run time only. Never null.
  const char* c_str() const { return empty() ? "" : reinterpret_cast<const char*>(bytes().data()); }

  /// Whether it spells `text`.
  friend constexpr bool operator==(String string, const char* text) {
    for (const uint8_t letter : string.bytes()) {
      if (*text == '\0' || letter != static_cast<uint8_t>(*text++)) return false;
    }
    return *text == '\0';
  }
  /// The opposite.
  friend constexpr bool operator!=(String string, const char* text) { return !(string == text); }
  /// The same, the other way round.
  friend constexpr bool operator==(const char* text, String string) { return string == text; }
  /// The opposite.
  friend constexpr bool operator!=(const char* text, String string) { return string != text; }
  /// Whether both hold the same bytes.
  friend constexpr bool operator==(String left, String right) {
    if (left.size() != right.size()) return false;
    const uint8_t* other = right.bytes().data();
    for (const uint8_t letter : left.bytes()) {
      if (letter != *other++) return false;
    }
    return true;
  }
  /// The opposite.
  friend constexpr bool operator!=(String left, String right) { return !(left == right); }
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_VECTOR_HPP_
