// Tables of the .tflite schema, written by field name: table("Tensor", {{"is_variable", true}}).
#ifndef PREFLITE_TESTS_SUPPORT_NAMED_FIELDS_HPP_
#define PREFLITE_TESTS_SUPPORT_NAMED_FIELDS_HPP_

#include <initializer_list>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "flatbuffer_builder.hpp"
#include "schema_facts.hpp"

namespace test {

using Ints = std::vector<int64_t>;

// A field's value. Numbers take the width that the schema gives the field.
struct Given {
  template <class Number, class = std::enable_if_t<std::is_arithmetic<Number>::value>>
  Given(Number number)
      : integers{static_cast<int64_t>(number)}, fraction(static_cast<float>(number)) {}
  Given(std::initializer_list<int64_t> list) : integers(list) {}
  Given(Ints list) : integers(std::move(list)) {}
  // A string, or the name of an enum's value.
  Given(std::string text) : word(std::move(text)), is_word(true) {}
  Given(const char* text) : word(text), is_word(true) {}
  // Written as it is, whatever the schema says.
  Given(Value value) : part(std::move(value)), is_part(true) {}

  Ints integers;
  float fraction = 0;
  std::string word;
  Value part;
  bool is_word = false;
  bool is_part = false;
};

// A name such as "slot 30" stands for a field that the schema lacks.
using Fields = std::map<std::string, Given>;

// Where both have a field, the left one counts.
inline Fields operator+(Fields left, const Fields& right) {
  left.insert(right.begin(), right.end());
  return left;
}

inline size_t width_of(const std::string& type) {
  const auto named = schema_facts().enum_types.find(type);
  if (named != schema_facts().enum_types.end()) return width_of(named->second);
  if (type == "bool" || type == "byte" || type == "ubyte") return 1;
  return type == "ushort" ? 2 : type == "long" || type == "ulong" ? 8 : 4;
}

inline Value value_as(const std::string& type, const Given& given) {
  if (given.is_part) return given.part;
  if (type == "string") return text(given.word);
  if (type == "float") return real(given.fraction);
  if (type[0] == '[') return numbers(given.integers, width_of(type.substr(1, type.size() - 2)));
  return number(
      given.is_word ? index_in(schema_facts().enums.at(type), given.word) : given.integers.at(0),
      width_of(type));
}

// A table given for a union also sets the union's tag, unless that is given too.
inline Value table(const std::string& kind, const Fields& fields = {}) {
  const SchemaFacts::Table& facts = schema_facts().tables.at(kind);
  Slots slots;
  for (const auto& field : fields) {
    if (field.first.compare(0, 5, "slot ") == 0) {
      slots[std::stoi(field.first.substr(5))] = value_as("int", field.second);
      continue;
    }
    const int slot = index_in(facts.names, field.first);
    const std::string& type = facts.types[static_cast<size_t>(slot)];
    const Value& value = slots[slot] = value_as(type, field.second);
    const auto members = schema_facts().unions.find(type);
    if (members != schema_facts().unions.end() && value.target->is_table)
      slots.emplace(slot - 1, number(1 + index_in(members->second, value.target->kind), 1));
  }
  return reference({true, slots, 0, {}, {}, kind});
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_NAMED_FIELDS_HPP_
