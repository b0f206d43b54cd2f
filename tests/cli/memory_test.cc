// Each size of a model from testdata/ was measured on real TFLM, by tests/tflm/arena/measure.cc.
#include "support/command.hpp"

using namespace test;

TEST_CASE_FIXTURE(Folder, "memory gives the arena on a target, and what fills it") {
  const std::string use = "memory testdata/keyword_int8.tflite --target cortex-m55+cmsis_nn";
  const Json json = run(use + " --json").json();
  CHECK(json["arena_bytes"].text() == "6340");
  CHECK(json["head_bytes"].text() == "5232");
  CHECK(json["arena"]["tail_bytes"].text() == "1096");
  CHECK(json["arena"]["peaks"].compact() ==
        R"({"final": 6340, "planning": 1844, "prepare": 1556})");
  CHECK(json["arena"]["accuracy"].text() == "exact");
  // 496 bytes for each tap of its 3x3 filter.
  CHECK(json["arena"]["costliest_layers"].items()[0]["scratch_bytes"].text() == "4464");
  const std::string text = run(use).out;
  CHECK(detail::starts_with(text, "arena: 6340 bytes on cortex-m55+cmsis_nn\n"));
  CHECK_HAS(text, "4464  head  the scratch of node 1 (DEPTHWISE_CONV_2D)");
  CHECK_HAS(text, "6340  final, which decides");
  for (const char* for_size : {",for-size", " -D KERNELS_OPTIMIZED_FOR_SIZE"})
    CHECK(run(cat(use, for_size, " --json")).json()["arena_bytes"].text() == "6324");
}

TEST_CASE_FIXTURE(Folder, "memory without a target lists the usual ones") {
  const Json json = run("memory testdata/keyword_int8.tflite --json").json();
  CHECK(json["arena_bytes"].text() == "6340");
  CHECK(json["head_bytes"].text() == "768");
  CHECK(json["peak"]["tensors"].items().size() == 2);
  CHECK(json["flash"]["total_bytes"].text() == "4816");
  CHECK(json["targets"].items().back().compact() ==
        R"({"target": "host+reference", "arena_bytes": 2408})");
  const std::string text = run("memory testdata/keyword_int8.tflite").out;
  CHECK_HAS(text, "2956  esp32s3+esp_nn@1.1.2\n");
  CHECK(detail::lines_of(text).size() <= 24);
}

TEST_CASE_FIXTURE(Folder, "memory says so if no arena makes the model run") {
  CHECK(run("memory testdata/keyword_int8.tflite --json").json()["passes_check"].text() == "true");
  CHECK(run("memory testdata/keyword_hybrid.tflite --json").json()["passes_check"].text() ==
        "false");
  for (const char* more : {"", " testdata/loop.tflite"})
    CHECK_HAS(run(cat("memory testdata/keyword_hybrid.tflite", more)).out,
              "keyword_hybrid.tflite does not run in any arena");
}

TEST_CASE_FIXTURE(Folder, "memory sizes several models, and resource variables") {
  const Json json =
      run("memory testdata/keyword_int8.tflite testdata/loop.tflite --target m4+reference --json")
          .json();
  CHECK(json["arena_bytes"].text() == "1824");
  CHECK(json["shared_arena_bytes"].text() == "2384");
  CHECK(json["models"].items()[1]["arena_bytes"].text() == "1444");

  ModelBuilder builder;
  builder.node(Op::kVarHandle, {}, {builder.tensor(TensorType::kResource, {})},
               options("VarHandleOptions", {{"shared_name", "v"}}));
  write_model("state.tflite", builder.build());
  // As recorded for the case VAR_HANDLE.
  for (const char* command : {"memory", "check"})
    CHECK_HAS(run(cat(command, " state.tflite --target m4+reference")).out,
              "resource variables: 1, in an arena of their own of 160 bytes");
}

TEST_CASE_FIXTURE(Folder, "the arena's header compiles, with a host's sizes on a host") {
  const std::string use =
      "memory testdata/keyword_int8.tflite testdata/loop.tflite --target m4+reference --header";
  const Outcome written = run(use + " --name kBoth -o both.h");
  REQUIRE(written.status == 0);
  CHECK(written.err.empty());
  CHECK_HAS(read("both.h"), "constexpr size_t kBothBytes = sizeof(void*) == 8 ? 2408 : 1824;");
  CHECK(compile("#include \"both.h\"\nconstexpr bool kIsHost = sizeof(void*) == 8;\n"
                "static_assert(kBothBytesOf[1] == (kIsHost ? 2024 : 1444), \"\");\n"
                "static_assert(kBothSharedBytes == (kIsHost ? 3448 : 2384), \"\");\n"
                "static_assert(kBothVariables == 0 && kBothVariableBytes == 0, \"\");\n"
                "alignas(16) uint8_t arena[kBothBytes];\nint main() {}")
            .status == 0);
  CHECK(run(use + " --json").status == 2);
  write_model("own.tflite", ModelBuilder().node("Mine").build());
  CHECK_HAS(run("memory own.tflite --header").err, "warning: the arena's size is too low");
}

TEST_CASE_FIXTURE(Folder, "check, inspect and the page give the arena too") {
  const std::string rest = " testdata/keyword_int8.tflite --target m4+cmsis_nn";
  CHECK_HAS(run("check" + rest).out,
            "\nresolver: MicroMutableOpResolver<5> with AddConv2D(), AddDepthwiseConv2D(), "
            "AddFullyConnected(), AddReshape(), AddSoftmax()\n"
            "arena: 1860 bytes on cortex-m4+cmsis_nn\nok: nothing found\n");
  for (const char* command : {"check", "inspect"})
    CHECK(run(cat(command, rest, " --json")).json()["arena_bytes"].text() == "1860");
  CHECK_HAS(run("inspect" + rest).out, "1860 bytes on cortex-m4+cmsis_nn");
  CHECK_HAS(run("inspect --html" + rest).out, "Arena: 1,860 bytes");
  const std::string gate =
      cat("preflite contract", rest,
          " | preflite gate testdata/keyword_int8.tflite --contract - --max-whole-arena ");
  CHECK(shell(gate + "1860").status == 0);
  CHECK(shell(gate + "1859").status == 1);
}

TEST_CASE_FIXTURE(Folder, "--probe takes a build's own sizes") {
  // Each of the model's 5 nodes grows by 16 bytes.
  write(
      "serial.log",
      "preflite-probe: pointer 4\npreflite-probe: NodeAndRegistration 48\npreflite-probe: end 2\n");
  const std::string use = "memory testdata/keyword_int8.tflite --json --probe serial.log";
  CHECK(run(use + " --target m4+reference").json()["arena_bytes"].text() == "1904");
  CHECK(run(use).status == 2);
}
