#include <doctest/doctest.h>

#include <preflite/detail/wire/flex_cursor.hpp>

#include "support/flex_map.hpp"

using namespace test;

namespace {

uint32_t count_in(const File& file, const char* name) {
  return preflite::detail::flex_map_count(bytes_of(file), name);
}

}  // namespace

TEST_CASE("a custom op's count is found by its whole name, and only if it is one") {
  const File map = flex_map_bytes({{"n", 70000}, {"nn", 3}, {"negative", -1}, {"real", 2.0F}});
  CHECK(count_in(map, "n") == 70000);
  CHECK(count_in(map, "nn") == 3);
  for (const char* name : {"nnn", "", "neg", "negative", "real"}) CHECK(count_in(map, name) == 0);
}

TEST_CASE("a count may be narrow, unsigned or indirect") {
  // The key "a", the keys' vector, the map's head, its value and that one's type, and the root.
  CHECK(count_in({'a', 0, 1, 3, 1, 1, 1, 200, 2 * 4, 2, 9 * 4, 1}, "a") == 200);
  CHECK(count_in({'a', 0, 1, 3, 1, 1, 1, 200, 1 * 4, 2, 9 * 4, 1}, "a") == 0);
  CHECK(count_in({1, 2, 'a', 0, 1, 3, 1, 1, 1, 9, 6 * 4 + 1, 2, 9 * 4, 1}, "a") == 0x201);
}

TEST_CASE("guarantee 1: no damage to a custom op's options makes anything read out of bounds") {
  const File whole = flex_map_bytes({{"first", 5}, {"second", 6}});
  for (auto start = whole.begin() + 7; start != whole.end(); ++start)
    CHECK(count_in(File(start, whole.end()), "second") == 0);
  CHECK(count_in({}, "second") == 0);
  size_t unharmed = 0;
  for (size_t at = 0; at < whole.size(); ++at) {
    for (const int byte : {0, 1, 3, 8, 37, 128, 255}) {
      File changed = whole;
      changed[at] = static_cast<uint8_t>(byte);
      unharmed += count_in(changed, "second") == 6 ? 1U : 0U;
    }
  }
  CHECK(unharmed > 0);
}
