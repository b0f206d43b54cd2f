/// @file
/// Typed keys: a field or an option by name, at no cost at run time.
#ifndef PREFLITE_FIELD_KEY_HPP_
#define PREFLITE_FIELD_KEY_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "detail/schema/key_rows.hpp"

namespace preflite {

/// The key of a field, made by PREFLITE_KEY. Operator::option() and Object::get() read with it.
template <size_t kRow>
struct FieldKey {
  /// What the field holds: a number, a `bool`, a TensorType, a String or a Vector of numbers. Any
  /// other enum is its number in the schema.
  using Value = typename detail::RowFacts<kRow>::Reader::Value;
};

/// The key of `field` in the schema's `table`: `PREFLITE_KEY(Conv2DOptions, stride_w)`. A misspelt
/// name does not compile.
#define PREFLITE_KEY(table, field) \
  (::preflite::FieldKey<::preflite::detail::field_row(#table, #field)>{})

namespace detail {

template <size_t kRow>
constexpr uint32_t slot_of(FieldKey<kRow> /*key*/) {
  return RowFacts<kRow>::kSlot;
}

// `table` must be of the key's kind, or absent.
template <size_t kRow>
constexpr typename FieldKey<kRow>::Value value_in(Table table, FieldKey<kRow> /*key*/) {
  using Facts = RowFacts<kRow>;
  return Facts::Reader::value_in(table, Facts::kSlot, Facts::kFallback);
}

// The tag under which the union in row kUnion holds the table of row kField; 0 if it never does.
template <size_t kUnion, size_t kField>
constexpr uint32_t tag_for(FieldKey<kUnion> /*member*/, FieldKey<kField> /*field*/) {
  static_assert(RowFacts<kUnion>::kForm == Form::kMember, "the first key must be a union's");
  const auto id = static_cast<UnionId>(RowFacts<kUnion>::kReferent);
  const uint32_t place = RowFacts<kField>::kTable - first_member(id);
  return place < member_count(id) ? place + 1 : 0;
}

// The union's member if it is the table that `field` belongs to; otherwise absent.
template <size_t kUnion, size_t kField>
constexpr Table member_with(Table table, FieldKey<kUnion> member, FieldKey<kField> /*field*/) {
  constexpr uint32_t kTag = tag_for(FieldKey<kUnion>{}, FieldKey<kField>{});
  static_assert(kTag != 0, "the union never holds that table");
  return table.member(slot_of(member), kTag);
}

// Data that is either in a vector, or in the range that two 64-bit fields give.
template <size_t kInside, size_t kOffset>
constexpr Bytes data_of(Table table, FieldKey<kInside> inside, FieldKey<kOffset> offset) {
  static_assert(row_at(kOffset).role == Role::kDataOffset, "the verifier must check the range");
  return table.data(slot_of(inside), slot_of(offset));
}

}  // namespace detail

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_FIELD_KEY_HPP_
