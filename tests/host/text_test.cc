#include <preflite/host/dump.hpp>
#include <preflite/host/flexbuffer.hpp>

#include "support/host.hpp"

using namespace test;

TEST_CASE("hostile text stays text") {
  const std::string name = "=a<b>&\"'`|\\\x1b[2J\n\xff\xe2\x80\xae\xc3\xa9";
  CHECK(printable(name) == "=a<b>&\"'`|\\\\x1b[2J\\x0a\\xff\\xe2\\x80\\xae\xc3\xa9");
  CHECK(json_string(name) == "\"=a<b>&\\\"'`|\\\\\\u001b[2J\\u000a\\ufffd\\u202e\xc3\xa9\"");
  CHECK(markup_text("<b a='1'>&\"\1") == "&#60;b a=&#39;1&#39;&#62;&#38;&#34;\\x01");
  CHECK(markdown_code("a|`@b<i>\n") == "`a\\x7c\\x60@b\\x3ci>\\x0a`");
  CHECK(cpp_string("a\"\\?\n1") == R"("a\042\134\077\0121")");
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell(" @x,\"y\"") == R"("' @x,""y""")");
  CHECK(printable("\xc0\x80\xed\xa0\x80\xe2\x82") == R"(\xc0\x80\xed\xa0\x80\xe2\x82)");
}

TEST_CASE("sizes are read as people type them") {
  for (const char* text : {"65536", "0x10000", "64K", "64 KiB", "64kb", "64*1024", "0.0625M"})
    CHECK(parse_size(text) == 65536);
  for (const char* text : {"", "K", "-1", "1.5", "65,536", "64Q", "1e30", "nan"})
    CHECK(!parse_size(text));
}

TEST_CASE("JSON floats round-trip, and those that JSON lacks become strings") {
  CHECK(Json::array(std::vector<float>{1, 1e-10F, 0.1F, -HUGE_VALF}).compact() ==
        R"([1.0, 1e-10, 0.1, "-inf"])");
}

TEST_CASE("a dump has flatc's keys: defaults for numbers, and nothing for absent references") {
  ModelBuilder builder;
  builder.tensor(static_cast<TensorType>(77), {2}, scaled({1e-9F}), {5, 6});
  const Loaded model(builder.node(Op::kSoftmax, {0}, {}, options("SoftmaxOptions")).build());
  const std::string dump = to_json(model.graph.model().reflect()).compact();
  CHECK_HAS(dump, R"({"deprecated_builtin_code": 25, "version": 1, "builtin_code": "SOFTMAX"})");
  CHECK_HAS(
      dump,
      R"("type": 77, "buffer": 1, "quantization": {"scale": [1e-09], "zero_point": [0], "details_type": "NONE", "quantized_dimension": 0})");
  CHECK_HAS(dump, R"("builtin_options_type": "SoftmaxOptions", "builtin_options": {"beta": 0.0})");
  CHECK_HAS(dump, R"({"data": [5, 6], "offset": 0, "size": 0})");
  CHECK(!has(to_json(model.graph.model().reflect(), false).compact(), "\"data\""));
}

TEST_CASE("a foreign file is told by what it looks like") {
  const auto cause = [](const std::string& start) {
    return refusal([&] { open_or_throw({start.data(), start.size()}, "m"); });
  };
  CHECK_HAS(cause(""), "empty");
  CHECK_HAS(cause("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");
  CHECK_HAS(cause("\n\n<!DOCTYPE HTML><html>"), "HTML");
  CHECK_HAS(cause("PK\3\4........"), "zip");
  CHECK_HAS(cause("\x89HDF\r\n\x1a\n"), "HDF5");
  CHECK_HAS(cause({"\x10\0\0\0ET12", 8}), "another kind of FlatBuffer, with the identifier ET12");
  CHECK_HAS(cause({"\x10\0\0\0TFL3", 8}), "(at byte 0 of 8)");
}

TEST_CASE("FlexBuffers decode") {
  // Written by the flatbuffers package for Python, from the values that are expected here.
  const File map = {98, 0,   102, 0,  0,  0,  0,  63, 105, 0,   110, 0,  115, 0,   2,   104, 105,
                    0,  116, 0,   5,  1,  2,  3,  4,  5,   118, 0,   1,  120, 0,   0,   0,   0,
                    0,  64,  0,   0,  64, 64, 3,  1,  13,  11,  8,   20, 74,  122, 0,   1,   9,
                    8,  52,  51,  46, 45, 44, 39, 32, 12,  8,   0,   0,  0,   1,   0,   0,   0,
                    8,  0,   0,   0,  1,  0,  0,  0,  72,  0,   0,   0,  144, 238, 254, 255, 0,
                    0,  0,   0,   73, 0,  0,  0,  71, 0,   0,   0,   55, 0,   0,   0,   50,  0,
                    0,  0,   106, 34, 6,  2,  20, 44, 40,  100, 40,  38, 1};
  CHECK(
      decode_flexbuffer(bytes_of(map))->compact() ==
      R"({"b": true, "f": 0.5, "i": -70000, "n": null, "s": "hi", "t": [1, 2, 3, 4, 5], "v": [1, "x", [2.0, 3.0]], "z": [9]})");
  for (auto end = map.begin(); end != map.end() - 1; ++end) {
    File changed = map;
    changed[static_cast<size_t>(end - map.begin())] ^= 0x84;
    for (const File& damaged : {File(map.begin(), end), changed}) {
      const auto json = decode_flexbuffer(bytes_of(damaged));
      CHECK((!json || json->compact().size() < 40 * map.size()));
    }
  }
}

TEST_CASE("a FlexBuffer that holds itself, or doubles at each level, is refused") {
  CHECK(!decode_flexbuffer(bytes_of(File{1, 0, 40, 2, 40, 1})));
  File doubling = {0};
  for (uint8_t back = 1; doubling.size() < 120; back = 5)
    doubling.insert(doubling.end(), {2, back, static_cast<uint8_t>(back + 1), 40, 40});
  doubling.insert(doubling.end(), {4, 40, 1});
  CHECK(!decode_flexbuffer(bytes_of(doubling)));
}

TEST_CASE("a model that names one huge tensor very often is refused") {
  ModelBuilder builder;
  builder.tensor(TensorType::kInt8, {1}, named(std::string(100000, 'n')));
  CHECK_REFUSED(Loaded(builder.node(Op::kAddN, Ints(20000, 0)).build()), "too often");
}
