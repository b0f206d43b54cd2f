// Writes any FlatBuffer, sound or not. It shares no code with the library.
#ifndef PREFLITE_TESTS_SUPPORT_FLATBUFFER_BUILDER_HPP_
#define PREFLITE_TESTS_SUPPORT_FLATBUFFER_BUILDER_HPP_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "files.hpp"

namespace test {

struct Part;

// A number's bytes, or a reference. Copies of a reference share their target in the file.
struct Value {
  File inline_bytes;
  std::shared_ptr<const Part> target;
};

using Slots = std::map<int, Value>;

struct Part {
  bool is_table;
  Slots fields;                 // A table's.
  size_t count;                 // A vector's length,
  File bytes;                   // its numbers,
  std::vector<Value> elements;  // or its references.
  std::string kind{};           // A table's name in the schema.
};

inline Value number(int64_t value, size_t width = 4) {
  File bytes;
  for (size_t i = 0; i < width; ++i)
    bytes.push_back(static_cast<uint8_t>(static_cast<uint64_t>(value) >> (8 * i)));
  return {bytes, nullptr};
}

inline Value real(float value) {
  uint32_t bits = 0;
  std::memcpy(&bits, &value, 4);
  return number(bits);
}

inline Value reference(Part part) { return {{}, std::make_shared<Part>(std::move(part))}; }
// A table with no fields, which fits anywhere.
inline Value table() { return reference({true, {}, 0, {}, {}}); }
inline Value blob(const File& bytes) { return reference({false, {}, bytes.size(), bytes, {}}); }
inline Value tables(const std::vector<Value>& elements) {
  return reference({false, {}, elements.size(), {}, elements});
}
inline Value text(const std::string& value) {
  return reference(
      {false, {}, value.size(), File(value.c_str(), value.c_str() + value.size() + 1), {}});
}

inline File packed(const std::vector<int64_t>& values, size_t width = 4) {
  File bytes;
  for (const int64_t value : values) {
    for (const uint8_t byte : number(value, width).inline_bytes) bytes.push_back(byte);
  }
  return bytes;
}

inline File packed_reals(const std::vector<float>& values) {
  File bytes;
  for (const float value : values) {
    for (const uint8_t byte : real(value).inline_bytes) bytes.push_back(byte);
  }
  return bytes;
}

inline Value numbers(const std::vector<int64_t>& values, size_t width = 4) {
  return reference({false, {}, values.size(), packed(values, width), {}});
}
inline Value reals(const std::vector<float>& values) {
  return reference({false, {}, values.size(), packed_reals(values), {}});
}

inline void poke(File& file, size_t at, int64_t value, size_t width = 4) {
  const File bytes = number(value, width).inline_bytes;
  for (size_t i = 0; i < width; ++i) file.at(at + i) = bytes[i];
}

// Each table follows its own vtable, and has its fields in slot order on 4-byte boundaries.
class FlatBuffer {
 public:
  explicit FlatBuffer(const Value& root) {
    file = {0, 0, 0, 0, 'T', 'F', 'L', '3'};
    std::vector<const Part*> order;
    visit(root, order);
    links_.emplace_back(0, root.target.get());
    std::for_each(order.rbegin(), order.rend(), [this](const Part* part) { write(*part); });
    for (const auto& link : links_)
      poke(file, link.first, static_cast<int64_t>(places_[link.second] - link.first));
    file.shrink_to_fit();
  }

  // Where a table or a vector starts.
  size_t at(const Value& value) const { return places_.at(value.target.get()); }

  File file;

 private:
  void visit(const Value& value, std::vector<const Part*>& order) {
    if (!value.target || !places_.emplace(value.target.get(), 0).second) return;
    for (const auto& field : value.target->fields) visit(field.second, order);
    for (const Value& element : value.target->elements) visit(element, order);
    order.push_back(value.target.get());
  }

  void pad() { file.resize((file.size() + 3) / 4 * 4); }

  void put(const Value& value) {
    if (value.target) links_.emplace_back(file.size(), value.target.get());
    const File bytes = value.target ? File(4) : value.inline_bytes;
    file.insert(file.end(), bytes.begin(), bytes.end());
  }

  void write(const Part& part) {
    pad();
    const size_t vtable = file.size();
    const size_t slots =
        part.fields.empty() ? 0 : static_cast<size_t>(part.fields.rbegin()->first) + 1;
    if (part.is_table) file.resize(vtable + 4 + 2 * slots);
    pad();
    const size_t start = places_[&part] = file.size();
    put(number(static_cast<int64_t>(part.is_table ? start - vtable : part.count)));
    put({part.bytes, nullptr});
    for (const Value& element : part.elements) put(element);
    for (const auto& field : part.fields) {
      pad();
      poke(file, vtable + 4 + 2 * static_cast<size_t>(field.first),
           static_cast<int64_t>(file.size() - start), 2);
      put(field.second);
    }
    if (!part.is_table) return;
    poke(file, vtable, static_cast<int64_t>(4 + 2 * slots), 2);
    poke(file, vtable + 2, static_cast<int64_t>(file.size() - start), 2);
  }

  std::map<const Part*, size_t> places_;
  std::vector<std::pair<size_t, const Part*>> links_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_FLATBUFFER_BUILDER_HPP_
