#include <doctest/doctest.h>

#include <preflite/detail/tflm/custom_key.hpp>

#include "support/flex_map.hpp"

using namespace test;

namespace {

using preflite::detail::tflm::CustomKey;

constexpr int32_t kUnsound = -999;

int32_t option_in(const File& file, CustomKey key) {
  const auto value = key.value_in(bytes_of(file));
  return value.is_sound ? value.whole().value : kUnsound;
}

// The key "a", the keys' vector, the map's head, its value and that one's type, and the root.
File map_of_one(uint8_t value, uint8_t type) {
  return {'a', 0, 1, 3, 1, 1, 1, value, static_cast<uint8_t>(type * 4), 2, 9 * 4, 1};
}

}  // namespace

TEST_CASE("a custom op's option is found by its whole name, or by its place") {
  const File map = flex_map_bytes({{"n", 70000}, {"nn", 3}, {"negative", -1}, {"real", 2.5F}});
  CHECK(option_in(map, "n") == 70000);
  CHECK(option_in(map, "nn") == 3);
  CHECK(option_in(map, "negative") == -1);
  CHECK(option_in(map, "real") == 2);
  for (const char* name : {"nnn", "", "neg"}) {
    CHECK(option_in(map, name) == 0);
    CHECK(!CustomKey(name).value_in(bytes_of(map)).is_present);
  }
  CHECK(option_in(map, {"real", 2}) == 3);
  CHECK(option_in(map, {"real", 4}) == kUnsound);
}

TEST_CASE("an option may be narrow, unsigned, a bool or indirect, but no string") {
  CHECK(option_in(map_of_one(200, 2), "a") == 200);
  CHECK(option_in(map_of_one(200, 1), "a") == -56);
  CHECK(option_in(map_of_one(1, 26), "a") == 1);
  CHECK(option_in(map_of_one(7, 5), "a") == kUnsound);
  CHECK(option_in({1, 2, 'a', 0, 1, 3, 1, 1, 1, 9, 6 * 4 + 1, 2, 9 * 4, 1}, "a") == 0x201);
  // By its place, a kernel takes any of them for signed.
  CHECK(option_in(map_of_one(200, 2), {"a", 0}) == -56);
}

TEST_CASE("keys that could mislead a binary search are unsound") {
  File map = flex_map_bytes({{"a", 1}, {"b", 2}, {"c", 3}});
  map[2] = 'd';
  CHECK(option_in(map, "a") == 1);
  CHECK(option_in(map, "c") == kUnsound);
  map[2] = 'c';
  CHECK(option_in(map, "c") == kUnsound);
}

TEST_CASE("guarantee 1: no damage to a custom op's options makes anything read out of bounds") {
  const File whole = flex_map_bytes({{"first", 5}, {"second", 6}});
  for (auto start = whole.begin() + 1; start != whole.end(); ++start)
    CHECK(option_in(File(start, whole.end()), "second") == kUnsound);
  CHECK(option_in({}, "second") == kUnsound);
  size_t unharmed = 0;
  for (size_t at = 0; at < whole.size(); ++at) {
    for (const int byte : {0, 1, 3, 8, 37, 128, 255}) {
      File changed = whole;
      changed[at] = static_cast<uint8_t>(byte);
      for (const CustomKey key : {CustomKey("second"), CustomKey("second", 1)})
        unharmed += option_in(changed, key) == 6 ? 1U : 0U;
    }
  }
  CHECK(unharmed > 0);
}
