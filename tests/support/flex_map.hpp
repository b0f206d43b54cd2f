// Writes the FlexBuffer map in which a custom op keeps its options, with 32-bit values.
#ifndef PREFLITE_TESTS_SUPPORT_FLEX_MAP_HPP_
#define PREFLITE_TESTS_SUPPORT_FLEX_MAP_HPP_

#include <map>
#include <string>

#include "flatbuffer_builder.hpp"

namespace test {

// A FlexBuffer's type byte is the type times four, plus the logarithm of the width.
struct FlexValue {
  FlexValue(int value) : bytes(number(value).inline_bytes), type(1 * 4 + 2) {}
  FlexValue(float value) : bytes(real(value).inline_bytes), type(3 * 4 + 2) {}

  File bytes;
  uint8_t type;
};

using FlexMap = std::map<std::string, FlexValue>;

inline File flex_map_bytes(const FlexMap& map) {
  File file;
  const auto put = [&](const File& bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); };
  const auto put_word = [&](size_t word) { put(packed({static_cast<int64_t>(word)})); };
  const auto pad = [&] { file.resize((file.size() + 3) / 4 * 4); };
  std::vector<size_t> names;
  for (const auto& entry : map) {
    names.push_back(file.size());
    put(File(entry.first.c_str(), entry.first.c_str() + entry.first.size() + 1));
  }
  pad();
  put_word(map.size());
  const size_t keys = file.size();
  for (const size_t name : names) put_word(file.size() - name);
  put_word(file.size() - keys);
  put_word(4);  // The width of a key's offset.
  put_word(map.size());
  const size_t values = file.size();
  for (const auto& entry : map) put(entry.second.bytes);
  for (const auto& entry : map) file.push_back(entry.second.type);
  pad();
  put_word(file.size() - values);
  put({9 * 4 + 2, 4});  // The root is a map, and its offset is four bytes wide.
  return file;
}

inline Value flex_map(const FlexMap& map) { return blob(flex_map_bytes(map)); }

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_FLEX_MAP_HPP_
