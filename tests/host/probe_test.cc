#include <preflite/host/arena_size.hpp>

#include "support/host.hpp"
#include "support/schema_facts.hpp"

using namespace test;

namespace {

// What the probe printed on that build.
std::string probe_log(const std::string& build) {
  const std::vector<Words> rows = read_rows("tflm/probes.txt");
  const auto column = static_cast<size_t>(index_in(rows[0], build));
  std::string log;
  size_t lines = 0;
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    size_t at = column;
    while (row->at(at) == "=") --at;
    if (row->at(at) == "-") continue;
    log += cat("preflite-probe: ", row->at(0), " ", row->at(at), "\r\n");
    ++lines;
  }
  return cat(log, "preflite-probe: end ", lines, "\r\n");
}

uint64_t keyword_arena_by(const std::string& log, const char* target) {
  const Loaded model("keyword_int8");
  TflmTarget tflm;
  tflm.build = parse_target(target);
  tflm.probed = parse_probe({"log", log});
  return size_arena(model.graph, tflm).arena_bytes;
}

}  // namespace

// The sizes are those measured for the builds that were probed.
TEST_CASE("a probe's sizes take the place of the target's") {
  CHECK(keyword_arena_by(probe_log("riscv32+reference"), "m4+reference") == 1832);
  CHECK(keyword_arena_by(probe_log("cortex-m4+reference"), "riscv32") == 1824);
  CHECK(keyword_arena_by(probe_log("esp32+esp_nn"), "esp32+esp_nn,short-enums,compression") ==
        1836);
  CHECK_REFUSED(keyword_arena_by(probe_log("host+reference"), "riscv32"),
                "the probe ran with pointers of 8 bytes");
  CHECK_REFUSED(keyword_arena_by(probe_log("esp32+esp_nn"), "esp32"),
                "must name its processor and library");
}

TEST_CASE("the probe's lines are found in a serial log, and none may be lost") {
  const std::string clean = probe_log("cortex-m4+reference");
  const ProbedSizes sizes = parse_probe({"log", clean});
  CHECK(sizes.at("conv2dstate") == 56);
  const std::string start = clean.substr(0, 200);
  for (const std::string& log :
       {cat("\xef\xbb\xbf", "boot\n\n",
            replace_all(clean, "preflite-probe:", "12:01:07 -> PREFLITE-PROBE:"), "done"),
        cat(std::string(3, '\0'), start, "\nreset\n", clean, start),
        replace_all(clean, "\r\n", " \r")}) {
    CHECK(parse_probe({"log", log}) == sizes);
  }
  CHECK_REFUSED(parse_probe({"log", "boot\n"}), "no line has \"preflite-probe:\"");
  CHECK_REFUSED(parse_probe({"log", clean.substr(0, clean.rfind("preflite"))}),
                "ends before the probe's last line");
  CHECK_REFUSED(parse_probe({"log", replace_all(clean, "preflite-probe: TfLiteTensor 32", "")}),
                "sizes, and the log has");
  CHECK_REFUSED(parse_probe({"log", replace_all(clean, "pointer 4", "pointer four")}),
                "log:1: this line of the probe is garbled");
  CHECK_REFUSED(parse_probe({"log", replace_all(clean, "MicroAllocator", "MicroAllo")}),
                "log:4: this line");
}
