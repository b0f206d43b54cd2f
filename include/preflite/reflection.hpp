/// @file
/// Any table of a model by field name, chosen at run time. Using it links the schema's names.
#ifndef PREFLITE_REFLECTION_HPP_
#define PREFLITE_REFLECTION_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "error.hpp"
#include "field_key.hpp"
#include "op_id.hpp"
#include "vector.hpp"

namespace preflite {

class Field;

namespace detail {
struct Reflected;
}  // namespace detail

/// What a field holds, or each of its elements.
enum class FieldType : uint8_t {
  kNone,      ///< There is no such field.
  kBool,      ///< Read it with Field::as_int().
  kInteger,   ///< A signed integer or an enum: Field::as_int() and Field::enum_name().
  kUnsigned,  ///< The same, unsigned; cast the result to `uint64_t` for the full range.
  kFloat,     ///< Field::as_float().
  kString,    ///< Field::as_string().
  kObject,    ///< Field::as_object().
};

/// A table with its schema. Fields that the file leaves out have the schema's defaults.
class Object {
 public:
  /// The iterator; it yields Field, in the schema's order.
  using Iterator = detail::IndexIterator<Object, Field>;

  /// No table: it has no name and no fields.
  constexpr Object() = default;
  /// @cond
  constexpr Object(detail::Table table, detail::TableId id)
      : table_(table), id_(static_cast<uint32_t>(id)) {}
  /// @endcond

  /// Whether there is a table of a known kind.
  constexpr explicit operator bool() const { return id_ != detail::kTableCount; }
  /// The table's name in the schema, such as "Conv2DOptions"; "" for no table.
  constexpr const char* name() const { return *this ? heading()->name : ""; }
  /// The number of fields in the schema.
  constexpr size_t size() const { return *this ? detail::field_count(id_) : 0; }
  /// The field in `slot`. Traps unless that is below size().
  constexpr Field operator[](size_t slot) const;
  /// The field of this name. If there is none, reading it gives `kNoSuchField`.
  constexpr Field field(const char* field_name) const;
  /// The number, string or list of numbers with this key; `kNoSuchField` if the key is of another
  /// table. It links no names.
  template <size_t kRow>
  constexpr Result<typename FieldKey<kRow>::Value> get(FieldKey<kRow> key) const {
    static_assert(!detail::RowFacts<kRow>::kHoldsTables, "read a table with field(), or its view");
    if (id_ != detail::RowFacts<kRow>::kTable) return Error{ErrorCode::kNoSuchField, 0};
    return detail::value_in(table_, key);
  }
  /// The start, for range-for.
  constexpr Iterator begin() const { return {*this, 0}; }
  /// The end, for range-for.
  constexpr Iterator end() const { return {*this, size()}; }

 private:
  friend struct detail::Reflected;

  constexpr const detail::Row* heading() const { return &detail::row_at(detail::heading_row(id_)); }

  detail::Table table_;
  uint32_t id_ = detail::kTableCount;
};

namespace detail {

constexpr Object union_member(Table table, uint32_t slot, UnionId id) {
  const uint32_t member = member_table(static_cast<uint32_t>(id), table.tag(slot));
  return member != 0 ? Object(table.child(slot), static_cast<TableId>(member)) : Object();
}

template <size_t kRow>
constexpr Object union_member(Table table, FieldKey<kRow> key) {
  static_assert(RowFacts<kRow>::kForm == Form::kMember, "the key must be a union's");
  return union_member(table, slot_of(key), static_cast<UnionId>(RowFacts<kRow>::kReferent));
}

constexpr int64_t load_integer(const uint8_t* at, Number number) {
  if (number == Number::kBool) return load<bool>(at) ? 1 : 0;
  if (number == Number::kInt8) return load<int8_t>(at);
  if (number == Number::kUInt8) return load<uint8_t>(at);
  if (number == Number::kUInt16) return load<uint16_t>(at);
  if (number == Number::kInt32) return load<int32_t>(at);
  if (number == Number::kUInt32) return load<uint32_t>(at);
  return load<int64_t>(at);
}

}  // namespace detail

/// One field of an Object, or one element of such a field. Reading it as the wrong type gives
/// `kWrongType`.
class Field {
 public:
  /// The iterator over a list's elements.
  using Iterator = detail::IndexIterator<Field, Field>;

  /// No field.
  constexpr Field() = default;

  /// Whether the schema has this field.
  constexpr explicit operator bool() const { return row_.form != Form::kHeading; }
  /// The name in the schema.
  constexpr const char* name() const { return row_.name; }
  /// Whether the file stores it, as opposed to leaving it at its default.
  constexpr bool is_stored() const { return at_ != 0; }
  /// Whether the schema has retired it.
  constexpr bool is_deprecated() const { return row_.deprecated; }
  /// Whether it is a list, with size() elements of type().
  constexpr bool is_list() const {
    return row_.form == Form::kNumbers || row_.form == Form::kChildren;
  }

  /// What it holds.
  constexpr FieldType type() const {
    if (!*this) return FieldType::kNone;
    if (row_.form == Form::kText) return FieldType::kString;
    if (row_.form != Form::kNumber && row_.form != Form::kNumbers && row_.form != Form::kTag) {
      return FieldType::kObject;
    }
    if (row_.number == Number::kBool) return FieldType::kBool;
    if (row_.number == Number::kFloat) return FieldType::kFloat;
    return row_.number == Number::kInt8 || row_.number == Number::kInt32 ||
                   row_.number == Number::kInt64
               ? FieldType::kInteger
               : FieldType::kUnsigned;
  }

  /// The value of an integer, an enum or a bool.
  constexpr Result<int64_t> as_int() const {
    if (!holds(FieldType::kInteger) && !holds(FieldType::kUnsigned) && !holds(FieldType::kBool)) {
      return refusal();
    }
    return is_stored() ? detail::load_integer(address(), row_.number) : row_.fallback;
  }
  /// The value of a float.
  constexpr Result<float> as_float() const {
    if (!holds(FieldType::kFloat)) return refusal();
    return is_stored() ? detail::load<float>(address()) : static_cast<float>(row_.fallback);
  }
  /// The value of a string.
  constexpr Result<String> as_string() const {
    if (!holds(FieldType::kString)) return refusal();
    return String(table_.child(slot_));
  }
  /// A nested table. For a union with no member, or one from a newer schema, it is no table.
  constexpr Result<Object> as_object() const {
    if (!holds(FieldType::kObject)) return refusal();
    if (row_.form == Form::kMember) {
      return detail::union_member(table_, slot_, static_cast<detail::UnionId>(row_.referent));
    }
    return Object(is_element_ ? table_ : table_.child(slot_),
                  static_cast<detail::TableId>(row_.referent));
  }
  /// The name of an enum's value or a union's tag; "" for other fields and for newer values.
  constexpr const char* enum_name() const {
    const Result<int64_t> value = as_int();
    if (!value.ok()) return "";
    if (row_.form != Form::kTag) {
      return detail::enum_name(static_cast<detail::EnumId>(row_.referent), value.value());
    }
    if (value.value() == 0) return "NONE";
    return detail::union_member(table_, slot_ + 1, static_cast<detail::UnionId>(row_.referent))
        .name();
  }

  /// A list's length; 0 for other fields.
  constexpr size_t size() const { return is_list() ? table_.child(slot_).length() : 0; }
  /// A list's element. Traps unless `index` is below size().
  constexpr Field operator[](size_t index) const {
    detail::expect(index < size());
    const detail::Table list = table_.child(slot_);
    Field element = *this;
    element.is_element_ = true;
    if (row_.form == Form::kChildren) {
      element.row_.form = Form::kChild;
      element.table_ = list.element(index);
    } else {
      element.row_.form = Form::kNumber;
      element.at_ = list.position() + 4 + (static_cast<uint32_t>(index) << shift_of(row_.number));
    }
    return element;
  }
  /// The start of a list, for range-for.
  constexpr Iterator begin() const { return {*this, 0}; }
  /// The end of a list, for range-for.
  constexpr Iterator end() const { return {*this, size()}; }
  /// A list of numbers as stored; empty for other fields.
  constexpr Bytes bytes() const {
    if (row_.form != Form::kNumbers) return {};
    return table_.child(slot_).elements(size_t{1} << shift_of(row_.number));
  }

 private:
  friend class Object;
  friend struct detail::Reflected;
  using Form = detail::Form;
  using Number = detail::Number;

  constexpr Field(detail::Table table, const detail::Row& row, uint32_t slot)
      : table_(table), row_(row), slot_(slot), at_(table.field(slot)) {}

  constexpr bool holds(FieldType wanted) const { return !is_list() && type() == wanted; }
  constexpr const uint8_t* address() const { return table_.file() + at_; }
  constexpr Error refusal() const {
    return {*this ? ErrorCode::kWrongType : ErrorCode::kNoSuchField, 0};
  }

  detail::Table table_;
  detail::Row row_{"", Form::kHeading};
  uint32_t slot_ = 0;
  uint32_t at_ = 0;
  bool is_element_ = false;
};

constexpr Field Object::operator[](size_t slot) const {
  detail::expect(slot < size());
  return {table_, heading()[slot + 1], static_cast<uint32_t>(slot)};
}

constexpr Field Object::field(const char* field_name) const {
  for (size_t slot = 0; slot < size(); ++slot) {
    if (detail::compare_names(heading()[slot + 1].name, field_name) == 0) return (*this)[slot];
  }
  return {};
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_REFLECTION_HPP_
