#include <preflite/host/image.hpp>
#include <preflite/host/loaded_model.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

const std::string& keyword_bytes() {
  static const std::string kBytes = read_text(model_path("keyword_int8"));
  return kBytes;
}

// The model's bytes, as any command would get them.
std::string loaded_from(const std::string& name, const std::string& image,
                        const std::optional<std::string>& pick = std::nullopt) {
  const LoadedModel model({name, {image.data(), image.size()}, nullptr, pick});
  return std::string(view_of(model.graph().model().bytes()));
}

std::string low_bytes_first(size_t value, size_t count) {
  std::string bytes;
  for (size_t i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

// As in PKWARE's APPNOTE, 4.3.7.
std::string zip_entry(const std::string& name, const std::string& data, size_t method = 0) {
  return cat("PK\3\4", low_bytes_first(20, 4), low_bytes_first(method, 2), std::string(8, '\0'),
             low_bytes_first(data.size(), 4), low_bytes_first(data.size(), 4),
             low_bytes_first(name.size(), 2), low_bytes_first(3, 2), name, "pad", data);
}

std::string hex_line(size_t type, size_t address, const std::string& data) {
  std::string bytes = {static_cast<char>(data.size()), static_cast<char>(address >> 8),
                       static_cast<char>(address), static_cast<char>(type)};
  bytes += data;
  int sum = 0;
  for (const char byte : bytes) sum -= byte;
  std::string line = ":";
  for (const char byte : bytes + static_cast<char>(sum)) {
    line += "0123456789ABCDEF"[byte >> 4 & 15];
    line += "0123456789ABCDEF"[byte & 15];
  }
  return line + "\n";
}

// The model lies across a boundary of 64 KiB.
constexpr size_t kFlashAddress = 0x0800ff00;

std::string intel_hex(const std::string& data) {
  std::string text;
  for (size_t at = 0; at < data.size(); at += 16) {
    const size_t address = kFlashAddress + at;
    if (at == 0 || address % 0x10000 == 0)
      text += hex_line(4, 0, {static_cast<char>(address >> 24), static_cast<char>(address >> 16)});
    text += hex_line(0, address, data.substr(at, 16));
  }
  return text + ":00000001FF\n";
}

std::vector<std::string> uf2_blocks(const std::string& data, size_t flags = 0x2000) {
  std::vector<std::string> blocks;
  for (size_t at = 0; at < data.size(); at += 256) {
    std::string block;
    for (const size_t word : {size_t{0x0a324655}, size_t{0x9e5d5157}, flags, kFlashAddress + at,
                              size_t{256}, at / 256, size_t{0}, size_t{0xe48bff56}})
      block += low_bytes_first(word, 4);
    block += data.substr(at, 256);
    block.resize(508);
    blocks.push_back(block + low_bytes_first(0x0ab16f30, 4));
  }
  return blocks;
}

}  // namespace

TEST_CASE("a model is found wherever it lies, and cut to its own end") {
  const std::string& model = keyword_bytes();
  const std::string erased(5000, '\xff');
  const std::string runtime_code =
      "\x7f"
      "ELF, an identifier of TFL3 was expected";
  for (const std::string& image :
       {std::string(4101, '\0') + model + erased, erased + model, model + erased,
        model + std::string(5000, '\0'), runtime_code + model + runtime_code,
        zip_entry("a.txt", "text", 8) + zip_entry("assets/m.tflite", model)}) {
    CHECK(loaded_from("flash.bin", image) == model);
  }
}

TEST_CASE("a model's own file stays whole") {
  const std::string with_weights_after = read_text(model_path("keyword_appended"));
  CHECK(loaded_from("standard input", with_weights_after) == with_weights_after);
  const std::string padded = keyword_bytes() + std::string(1000, '\0');
  CHECK(loaded_from("m.TFLITE", padded) == padded);
  CHECK_REFUSED(loaded_from("m.tflite", "1234" + padded), "pick it as m.tflite:0x4");
  CHECK(loaded_from("m.tflite", "1234" + padded, "0x4") == keyword_bytes());
}

TEST_CASE("several models in an image are listed, and picked by name or address") {
  const std::string other = read_text(model_path("loop"));
  const std::string two = keyword_bytes() + other;
  CHECK_REFUSED(loaded_from("a.bin", two),
                cat("several models: 0x0 (", keyword_bytes().size(), " bytes), 0x"));
  CHECK(loaded_from("a.bin", two, cat(keyword_bytes().size())) == other);
  CHECK_REFUSED(loaded_from("a.bin", two, "0x8"), "no model called 0x8");

  const std::string bundle = zip_entry("a.tflite", keyword_bytes()) + zip_entry("B", other);
  const std::string app = zip_entry("assets/both.task", bundle);
  CHECK_REFUSED(loaded_from("x.apk", app), "a.tflite (at 0x5a, ");
  CHECK(loaded_from("x.apk", app, "B") == other);
  CHECK_REFUSED(loaded_from("x.apk", app + app, "B"), "pick one as x.apk:ADDRESS");
}

TEST_CASE("a model that is compressed or cut off is named, never passed over") {
  // Deflate copies what it cannot shrink.
  const std::string deflated = zip_entry("m.tflite", "12345" + keyword_bytes().substr(0, 99), 8);
  CHECK_REFUSED(loaded_from("x.apk", deflated), "m.tflite, but it is compressed in the zip; unzip");
  CHECK_REFUSED(loaded_from("x.apk", deflated + zip_entry("n", keyword_bytes())), "several models");
  CHECK_REFUSED(loaded_from("x.apk", zip_entry("weights", "12345", 8)), "unzip it");
  const std::string cut = std::string(16, '\0') + keyword_bytes().substr(0, 2000);
  CHECK_REFUSED(loaded_from("a.bin", cut), "the model 0x10, but it is damaged");
  CHECK_REFUSED(loaded_from("a.bin", std::string(99, '\0')), "nor is there a model inside it");
}

TEST_CASE("Intel HEX is decoded, however it was saved") {
  const std::string text = intel_hex(keyword_bytes());
  for (const std::string& saved :
       {text, replace_all(text, "\n", "\r\n\r\n"), replace_all(text, "\n", " \r"),
        "\xef\xbb\xbf" + preflite::host::detail::lower(text), "Release 2\n" + text + "\x1a"}) {
    CHECK(loaded_from("a.hex", saved) == keyword_bytes());
  }
  CHECK(find_models("a.hex", {text.data(), text.size()}).at(0).name == "0x800ff00");
  CHECK_REFUSED(loaded_from("a.hex", text.substr(0, text.size() - 12)), "no end record");
  CHECK_REFUSED(loaded_from("a.hex", text.substr(0, 30)), "a.hex:2: not a whole Intel HEX record");
  CHECK_REFUSED(loaded_from("a.hex", replace_all(text, "54464C33", "54464C34")),
                "a.hex:2: the Intel HEX record's checksum is wrong");
  CHECK_REFUSED(loaded_from("a.hex", intel_hex("code")), "holds no model");
}

TEST_CASE("UF2 is decoded, with its blocks in any order") {
  std::vector<std::string> blocks = uf2_blocks(keyword_bytes());
  std::reverse(blocks.begin(), blocks.end());
  const std::string image = join(blocks, "");
  CHECK(loaded_from("a.uf2", image) == keyword_bytes());
  CHECK_REFUSED(loaded_from("a.uf2", image.substr(0, 600)), "block at byte 512 is cut off");
  CHECK_REFUSED(loaded_from("a.uf2", join(uf2_blocks(keyword_bytes(), 1), "")), "holds no model");
}

TEST_CASE("an image past a limit is refused") {
  const auto times = [](size_t count, const std::string& part) {
    return join(std::vector<std::string>(count, part), "");
  };
  const File small = ModelBuilder().node(Op::kAdd).build();
  const std::string model(view_of(bytes_of(small)));
  CHECK_REFUSED(loaded_from("a.bin", times(257, model)), "more than 256 models");
  CHECK_REFUSED(loaded_from("a.bin", times(17, model.substr(0, 8))), "more than 16 damaged");
}
