// Finds the row of a table's field at compile time, and says what reading it gives.
#ifndef PREFLITE_DETAIL_SCHEMA_KEY_ROWS_HPP_
#define PREFLITE_DETAIL_SCHEMA_KEY_ROWS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../tensor_type.hpp"
#include "../../vector.hpp"
#include "../ops/op_walk.hpp"
#include "schema_layout.hpp"

namespace preflite {
namespace detail {

// These are never defined. A misspelt key reaches one, and the compiler's message names it.
size_t the_schema_has_no_such_table();
size_t the_table_has_no_such_field();

constexpr const Row& row_at(size_t row) { return rows::SchemaRows<>::kRows[row]; }

// Every file that includes the library looks up some 200 keys, and a call is what costs a compiler
// most. So these loops read the arrays themselves, and compare a first letter before a name.
constexpr uint32_t table_named(const char* name) {
  const auto& starts = Schema<>::kLayout.starts;
  for (uint32_t id = 0; id < kTableCount; ++id) {
    const char* heading = rows::SchemaRows<>::kRows[starts[id]].name;
    if (heading[0] == name[0] && heading[1] == name[1] && compare_names(heading, name) == 0)
      return id;
  }
  return static_cast<uint32_t>(the_schema_has_no_such_table());
}

constexpr size_t field_row(const char* table_name, const char* field_name) {
  const uint32_t id = table_named(table_name);
  for (size_t row = heading_row(id) + 1, end = heading_row(id + 1); row < end; ++row) {
    const char* name = rows::SchemaRows<>::kRows[row].name;
    if (name[0] == field_name[0] && compare_names(name, field_name) == 0) return row;
  }
  return the_table_has_no_such_field();
}

constexpr uint32_t table_of_row(size_t row) {
  uint32_t id = 0;
  for (uint32_t half = 128; half != 0; half /= 2) {
    if (id + half < kTableCount && heading_row(id + half) < row) id += half;
  }
  return id;
}

template <Number kNumber>
struct StoredAs;
// clang-format off
template <> struct StoredAs<Number::kBool> { using Type = bool; };
template <> struct StoredAs<Number::kInt8> { using Type = int8_t; };
template <> struct StoredAs<Number::kUInt8> { using Type = uint8_t; };
template <> struct StoredAs<Number::kUInt16> { using Type = uint16_t; };
template <> struct StoredAs<Number::kInt32> { using Type = int32_t; };
template <> struct StoredAs<Number::kUInt32> { using Type = uint32_t; };
template <> struct StoredAs<Number::kFloat> { using Type = float; };
template <> struct StoredAs<Number::kInt64> { using Type = int64_t; };
template <> struct StoredAs<Number::kUInt64> { using Type = uint64_t; };
// clang-format on

// A table, a list of tables or a union's member, which the caller wraps in its view.
template <Form kForm, Number kNumber, bool kIsTensorType>
struct FieldReader {
  using Value = Table;
  static constexpr Value value_in(Table table, uint32_t slot, int8_t /*fallback*/) {
    return table.child(slot);
  }
};

template <Number kNumber>
struct FieldReader<Form::kNumber, kNumber, false> {
  using Value = typename StoredAs<kNumber>::Type;
  static constexpr Value value_in(Table table, uint32_t slot, int8_t fallback) {
    return table.number<Value>(slot, static_cast<Value>(fallback));
  }
};

template <Number kNumber>
struct FieldReader<Form::kTag, kNumber, false> : FieldReader<Form::kNumber, kNumber, false> {};

template <>
struct FieldReader<Form::kNumber, Number::kInt8, true> {
  using Value = TensorType;
  static constexpr Value value_in(Table table, uint32_t slot, int8_t fallback) {
    return static_cast<TensorType>(table.number<int8_t>(slot, fallback));
  }
};

template <Number kNumber>
struct FieldReader<Form::kNumbers, kNumber, false> {
  using Element = typename StoredAs<kNumber>::Type;
  using Value = Vector<Element>;
  static constexpr Value value_in(Table table, uint32_t slot, int8_t /*fallback*/) {
    return Value(table.child(slot).elements(stored_size<Element>()));
  }
};

template <Number kNumber>
struct FieldReader<Form::kText, kNumber, false> {
  using Value = String;
  static constexpr Value value_in(Table table, uint32_t slot, int8_t /*fallback*/) {
    return String(table.child(slot));
  }
};

// All that a read needs of a row, as constants, so that no row reaches flash.
template <size_t kRow>
struct RowFacts {
  static constexpr uint32_t kTable = table_of_row(kRow);
  static constexpr auto kSlot = static_cast<uint32_t>(kRow - heading_row(kTable) - 1);
  static constexpr Form kForm = row_at(kRow).form;
  static constexpr uint8_t kReferent = row_at(kRow).referent;
  static constexpr int8_t kFallback = row_at(kRow).fallback;
  static constexpr bool kHoldsTables =
      kForm == Form::kChild || kForm == Form::kChildren || kForm == Form::kMember;
  static constexpr bool kIsTensorType =
      kForm == Form::kNumber && kReferent == static_cast<uint8_t>(EnumId::kTensorType);
  using Reader = FieldReader<kForm, row_at(kRow).number, kIsTensorType>;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_KEY_ROWS_HPP_
