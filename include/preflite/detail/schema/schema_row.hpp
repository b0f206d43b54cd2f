// The vocabulary in which schema_rows.hpp describes the schema.
#ifndef PREFLITE_DETAIL_SCHEMA_SCHEMA_ROW_HPP_
#define PREFLITE_DETAIL_SCHEMA_SCHEMA_ROW_HPP_

#include <stdint.h>

#include "enum_names.hpp"

namespace preflite {
namespace detail {

// A table's place among the headings. Union members follow these and need no names.
enum class TableId : uint8_t {
  kSubGraph,
  kSignatureDef,
  kTensorMap,
  kOperator,  // The verifier has more to do on entering this table and those above.
  kModel,
  kOperatorCode,
  kTensor,
  kQuantizationParameters,
  kSparsityParameters,
  kDimensionMetadata,
  kVariantSubType,
  kBuffer,
  kMetadata,
  kExternalBufferGroup,
  kExternalBuffer,
  kFirstUnionMember,
};

enum class UnionId : uint8_t {
  kQuantizationDetails,
  kSparseIndexVector,
  kBuiltinOptions,
  kBuiltinOptions2,
  kCount,
};

constexpr uint32_t member_count(UnionId id) {
  return id == UnionId::kBuiltinOptions ? 126 : id == UnionId::kBuiltinOptions2 ? 23 : 3;
}

// The table of a union's tag 1. For UnionId::kCount, the number of tables.
constexpr uint32_t first_member(UnionId id) {
  auto first = static_cast<uint32_t>(TableId::kFirstUnionMember);
  for (uint8_t i = 0; i < static_cast<uint8_t>(id); ++i)
    first += member_count(static_cast<UnionId>(i));
  return first;
}

constexpr uint32_t kTableCount = first_member(UnionId::kCount);

enum class Form : uint8_t { kHeading, kNumber, kNumbers, kText, kChild, kChildren, kTag, kMember };

// The low two bits are the logarithm of the width.
enum class Number : uint8_t {
  kBool = 0,
  kInt8 = 4,
  kUInt8 = 8,
  kUInt16 = 1,
  kInt32 = 2,
  kUInt32 = 6,
  kFloat = 10,
  kInt64 = 3,
  kUInt64 = 7,
};

constexpr uint32_t shift_of(Number number) { return static_cast<uint32_t>(number) & 3; }

// What a number refers to. The first four are in the order of their ErrorCodes.
enum class Role : uint8_t {
  kOpCode,
  kBuffer,
  kSubgraph,
  kTensor,
  kOptionalTensor,  // A tensor, or -1.
  kDataOffset,      // The start of a range in the file; the next slot is its length.
  kNone,
};

struct Row {
  const char* name;
  Form form;
  Number number = Number::kUInt32;
  uint8_t referent = 0;  // An EnumId, TableId or UnionId, as the form has it.
  int8_t fallback = 0;
  Role role = Role::kNone;
  bool deprecated = false;

  constexpr Row named_by(EnumId id) const {
    return {name, form, number, static_cast<uint8_t>(id), fallback, role, deprecated};
  }
  constexpr Row by_default(int8_t value) const {
    return {name, form, number, referent, value, role, deprecated};
  }
  constexpr Row as(Role meaning) const {
    return {name, form, number, referent, fallback, meaning, deprecated};
  }
  // On a heading: the table is a union's first member.
  constexpr Row first_of_union() const { return by_default(1); }
  constexpr bool is_first_of_union() const { return fallback != 0; }
  constexpr Row retired() const { return {name, form, number, referent, fallback, role, true}; }
};

namespace rows {

constexpr Row table(const char* name) { return {name, Form::kHeading}; }
constexpr Row number(const char* name, Number type) { return {name, Form::kNumber, type}; }
constexpr Row numbers(const char* name, Number type) { return {name, Form::kNumbers, type}; }
constexpr Row text(const char* name) { return {name, Form::kText}; }
constexpr Row child(const char* name, TableId id) {
  return {name, Form::kChild, Number::kUInt32, static_cast<uint8_t>(id)};
}
constexpr Row children(const char* name, TableId id) {
  return {name, Form::kChildren, Number::kUInt32, static_cast<uint8_t>(id)};
}
constexpr Row tag(const char* name, UnionId id) {
  return {name, Form::kTag, Number::kUInt8, static_cast<uint8_t>(id)};
}
constexpr Row member(const char* name, UnionId id) {
  return {name, Form::kMember, Number::kUInt32, static_cast<uint8_t>(id)};
}

}  // namespace rows

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_SCHEMA_ROW_HPP_
