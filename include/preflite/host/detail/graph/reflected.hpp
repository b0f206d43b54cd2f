// What the schema knows of a table beyond its fields' values.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_REFLECTED_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_REFLECTED_HPP_

#include <array>

#include "../../../model.hpp"

namespace preflite {
namespace detail {

struct Reflected {
  static Role role_of(const Field& field) { return field.row_.role; }

  // Writers leave out the slots after the last that they fill, so a few tell of all.
  static bool has_unknown_slots(Object object) {
    constexpr uint32_t kSlotsToTry = 64;
    const Table table = object.table_;
    if (!table.present()) return false;
    const uint8_t* vtable =
        table.file() + (table.position() - load32(table.file() + table.position()));
    const uint32_t slots = load16(vtable) / 2 - 2;
    const auto known = static_cast<uint32_t>(object.size());
    for (uint32_t slot = known; slot < slots; ++slot) {
      if (slot - known == kSlotsToTry || table.field(slot) != 0) return true;
    }
    return false;
  }
};

}  // namespace detail

namespace host {
namespace detail {

using preflite::detail::Reflected;
using preflite::detail::Role;

// Whether the table, or any below it, has a field or a union's member that our schema lacks.
inline bool has_newer_parts(Object object) {
  if (Reflected::has_unknown_slots(object)) return true;
  for (size_t slot = 0; slot < object.size(); ++slot) {
    const Field field = object[slot];
    if (field.type() != FieldType::kObject || !field.is_stored()) continue;
    for (const Field item : field) {
      if (has_newer_parts(item.as_object().value())) return true;
    }
    if (field.is_list()) continue;
    const Object child = field.as_object().value();
    // A union's tag is in the slot before it.
    if (child ? has_newer_parts(child) : object[slot - 1].as_int().value_or(0) != 0) return true;
  }
  return false;
}

// An operator has two unions of options, and nothing keeps a file from filling both.
inline std::array<Object, 2> option_tables(Operator op) {
  constexpr size_t kFirst = preflite::detail::slot_of(PREFLITE_KEY(Operator, builtin_options));
  constexpr size_t kSecond = preflite::detail::slot_of(PREFLITE_KEY(Operator, builtin_options_2));
  return {op.reflect()[kFirst].as_object().value(), op.reflect()[kSecond].as_object().value()};
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_REFLECTED_HPP_
