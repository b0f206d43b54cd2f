#include <preflite/host/c_array.hpp>
#include <preflite/host/embed.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

constexpr std::string_view kStart{"\x1c\0\0\0TFL3\xff", 9};
const char* const kValues = "{0x1c, 0, 0, 0, 0x54, 0x46, 0x4c, 0x33, 0xff}";

CArray read(const std::string& source, const std::string& name = "", const Defines& defines = {}) {
  return pick_array(find_model_arrays({"m.cc", replace_all(source, "@", kValues)}, defines), "m.cc",
                    name);
}

std::string findings(const std::string& source) { return gist(check_array(read(source), "m.cc")); }

}  // namespace

TEST_CASE("an array reads the same in every spelling") {
  for (const char* source : {
           "unsigned char m[] = @;",
           "\357\273\277const uint8_t m[9]\r\n  PROGMEM =\r\n@;\r\n",
           "// {1, 2}\rconst std::uint8_t m[] @;",
           "const char m[] = {28, 00, 0b0, 0u, 'T', '\\106', 0X4C, (char)51, -1,};",
           "const char m[] = \"\\x1c\\0\\000\" /* x */ \"\\0TF\\\nL3\\377\";",
           "const char m[] = {\"\\34\\0\\0\\0TFL3\\xff\"};",
           "constexpr std::array<uint8_t, 9> m = {@};",
           "const float mean[2] = {0.5f, 300};\nconst char lut[] = {1, 999};\nconst char m[] = @;",
           "const char* labels[] = {\"a\"};\nnamespace n { const uint8_t m[] = @; }",
           "#if 0\nconst char old[] = @;\n#else\nconst char m[] = @;\n#endif",
           "[[gnu::aligned(16)]] const uint8_t m[] __attribute__((section(\".model\"))) = @;",
           "extern \"C\" {\nconst unsigned char m[] = @;\n}",
       }) {
    CAPTURE(source);
    CHECK(read(source).data == kStart);
  }
}

TEST_CASE("several models are listed, and one is picked by name") {
  const char* source = "const char a[] = @;\nconst char b[] = @;";
  CHECK_REFUSED(read(source), "a (line 1, 9 bytes), b (line 2, 9 bytes); pick one as m.cc:NAME");
  CHECK_REFUSED(read(source, "c"), "no model called c");
  CHECK(read(source, "b").line == 2);
  const char* either = "#ifdef BIG\nconst char m[] = @;\n#else\nconst char m[] = @;\n#endif";
  CHECK_REFUSED(read(either), "-D or -U");
  CHECK(read(either, "", {{"BIG", std::nullopt}}).line == 4);
}

TEST_CASE("a bad array is refused with its line and cause") {
  CHECK_REFUSED(read("char m[] = {28,0,0,0,84,70,76,51,\n256};"), "m.cc:2: the array m holds 256");
  CHECK_REFUSED(read("char m[] = {28,0,0,0,84,70,76,51,\n1 2};"),
                "m.cc:2: the array m holds \"1 ...\"");
  CHECK_REFUSED(read("char m[] = {28,0,0,0,84,70,76,51,\n0x1"), "m.cc:2: the array m is cut off");
  CHECK_REFUSED(read("char m[] = \"\\34\\0\\0\\0TFL3\\x100\";"), "not a byte");
  CHECK_REFUSED(read("\nchar m[] = { /* paste */ };"), "m.cc:2: the array m is empty");
  CHECK_REFUSED(read("char m[] aligned( {1};"), "too short");
  CHECK_REFUSED(read("char m[] = \"version https://git-lfs\";"), "Git LFS");
  CHECK_REFUSED(read("char m[] = {28,0,0,0,84,70,76,51,\n#ifdef X\n1,\n#endif\n};"),
                "depends on an #if");
  CHECK_REFUSED(
      read("#define A B B B B B B B B\n#define B C C C C C C C C\n#define C D D D D D D D "
           "D\n#define D E E E E E E E E\n"
           "#define E F F F F F F F F\n#define F G G G G G G G G\n#define G H H H H H H H H\nA"),
      "expand to too much");
}

TEST_CASE("how an array is declared") {
  CHECK(findings("unsigned char m[] = @; unsigned m_len = 9;") ==
        "warning unaligned-array; warning array-in-ram");
  CHECK(findings("alignas(8) const char m[] = @;") == "note unaligned-array");
  CHECK(findings("#define A __attribute__((aligned(16)))\nconst char m[] A = @;").empty());
  CHECK(findings("const char m[] DATA_ALIGN_ATTRIBUTE = @; const int m_len = sizeof(m);").empty());
  CHECK(findings("alignas(16) const char g_m_data[] = @; const int g_m_size = 8;") ==
        "warning length-mismatch");
  CHECK(findings("alignas(16) const char m[12] = @;") == "warning length-mismatch");
}

TEST_CASE("embed round-trips in both forms") {
  const std::string model = read_text(model_path("keyword_int8")) + "?\?/\\\"";
  for (const ArrayForm form : {ArrayForm::kNumbers, ArrayForm::kString}) {
    const CArray array = pick_array(
        find_model_arrays({"m.h", embed_header({model.data(), model.size()}, "kModel", form)}),
        "m.h", "");
    CHECK(array.data == model);
    CHECK(check_array(array, "m.h").empty());
  }
  CHECK_REFUSED(embed_header({}, "9lives", ArrayForm::kNumbers), "cannot be a C++ name");
  CHECK_REFUSED(embed_header({}, "class", ArrayForm::kNumbers), "cannot be a C++ name");
}
