// `check` in a folder of firmware.
#include "support/command.hpp"

using namespace test;

namespace {

// Of keyword_int8.tflite, but for SOFTMAX.
const char* const kFourAdds =
    "ops.AddConv2D(); ops.AddDepthwiseConv2D(); ops.AddReshape(); ops.AddFullyConnected();";

// A function that runs `model`, with every op of keyword_int8.tflite unless `last_add` is changed.
std::string firmware_for(const std::string& model, const std::string& size = "20000",
                         const std::string& last_add = "ops.AddSoftmax();") {
  return cat("void setup() {\n  static tflite::MicroMutableOpResolver<5> ops;\n  ", kFourAdds,
             last_add, "\n  alignas(16) static uint8_t arena[", size,
             "];\n  static tflite::MicroInterpreter net(tflite::GetModel(", model,
             "), ops, arena, sizeof arena);\n}\n");
}

struct ProjectFolder : Folder {
  void put_model(const std::string& path, const std::string& name = "keyword_int8") const {
    write("p/" + path, read_text(model_path(name)));
  }
  void put_array(const std::string& path, const std::string& array,
                 const std::string& name = "keyword_int8") const {
    write("p/" + path, run(cat("embed --c --name ", array, " testdata/", name, ".tflite")).out);
  }
  void put(const std::string& path, const std::string& text) const { write("p/" + path, text); }
  Outcome check(const std::string& options = "") const {
    return shell("cd p && preflite check --json " + options);
  }

  // "model resolver's-file arena's-size" for each pairing; a guess has a question mark.
  std::string pairings(const std::string& options = "") const {
    std::vector<std::string> parts;
    const Json all = check(options).json();
    for (const Json& one : all["pairings"].items()) {
      parts.push_back(cat(one["model"].text(), one["is_guess"].compact() == "true" ? "? " : " ",
                          one["resolver"].is_null() ? "-" : one["resolver"]["file"].text(), " ",
                          one["arena"].is_null() ? "null" : one["arena"]["bytes"].compact()));
    }
    return join(parts, "; ");
  }

  std::string errors(const std::string& options = "") const {
    std::vector<std::string> parts;
    const Json all = check(options).json();
    for (const Json& found : all["findings"].items()) {
      if (found["severity"].text() == "error") parts.push_back(found["code"].text());
    }
    return join(parts, " ");
  }

  std::string target() const {
    return check().json()["pairings"].items().at(0)["target"].compact();
  }
};

}  // namespace

TEST_CASE_FIXTURE(ProjectFolder,
                  "check alone says what it found, and what it judged against what") {
  put("src/main.cc", "#include \"config.h\"\nextern const unsigned char g_model[];\n" +
                         firmware_for("g_model", "ARENA"));
  put("include/config.h", "#define ARENA (20 * 1024)\n");
  put_array("src/model.c", "g_model");
  put_model("training/float.tflite", "keyword_hybrid");
  put("test/main.cc", firmware_for("g_model", "1"));
  put("platformio.ini", "[env:cam]\nboard = esp32-s3-devkitc-1\n");
  const Outcome outcome = shell("cd p && preflite check");
  CHECK(outcome.status == 0);
  CHECK_HAS(outcome.out,
            "project .: 3 sources, 2 models\n"
            "  target       esp32s3 in platformio.ini\n"
            "  left out     test/\n"
            "  not judged   training/float.tflite\n"
            "model src/model.c:g_model\n"
            "  interpreter  src/main.cc:7\n"
            "  resolver     ops (src/main.cc:4), with 5 ops\n"
            "  arena        arena (src/main.cc:6), 20480 bytes\n");
  CHECK_HAS(run("check --project p/").out, "model p/src/model.c:g_model\n");
  CHECK(errors("--arena 100") == "arena-too-small");
  // A model that is named takes the place of the project's own.
  CHECK(pairings("--project . ../testdata/keyword_int8_leaky.tflite") ==
        "../testdata/keyword_int8_leaky.tflite? src/main.cc 20480");
  CHECK(errors("--project . ../testdata/keyword_int8_leaky.tflite") == "missing-op");
  put("include/config.h", "#define ARENA 512\n");
  CHECK(errors() == "arena-too-small");
  CHECK_HAS(shell("cd p && preflite check -o include/config.h").err, "also an input");
}

TEST_CASE_FIXTURE(ProjectFolder, "a model is found by each way to put it into firmware") {
  const std::string numbers =
      shell("od -An -v -tu1 testdata/keyword_int8.tflite | sed 's/[0-9][0-9]*/&,/g'").out;
  struct Way {
    std::string declaration, expression, file, model;
  };
  for (const Way& way : std::initializer_list<Way>{
           {"#include \"incbin.h\"\nINCBIN(Net, \"data/net.bin\");", "gNetData", "data/net.bin",
            "main.cc:Net"},
           {"asm(\".balign 16\\nnet: .incbin \\\"net.bin\\\"\");", "net", "net.bin", "main.cc:net"},
           {"alignas(16) const uint8_t net[] = {\n#embed \"net.bin\"\n};", "net", "net.bin",
            "main.cc:net"},
           {"alignas(16) const uint8_t net[] = {\n#include \"net.inc\"\n};", "net", "net.inc",
            "main.cc:net"},
           {"alignas(16) const uint8_t net[] = {\n#include <net.bin.inc>\n};", "net", "net.bin",
            "main.cc:net"},
           {"extern const uint8_t start[] asm(\"_binary_net_bin_start\");", "start", "main/net.bin",
            "main/net.bin"},
           {"extern const uint8_t _binary_net_tflite_start[];", "_binary_net_tflite_start",
            "net.tflite", "net.tflite"},
           {"", "g_net_model_data", "models/net.tflite", "models/net.tflite"},
           {"", "load_file(\"/sd/net.tflite\")", "sd/net.tflite", "sd/net.tflite"},
       }) {
    CAPTURE(way.declaration);
    shell("rm -rf p");
    put("main.cc", way.declaration + "\n" + firmware_for(way.expression));
    put(way.file, way.file == "net.inc" ? numbers : read_text(model_path("keyword_int8")));
    put_model("other.tflite", "flex");
    CHECK(pairings() == way.model + " main.cc 20000");
    if (has(way.model, ":")) CHECK_HAS(run("ops p/main.cc").out, "N = 5");
  }
  put("main.cc", "const uint8_t net[] = {\n#include \"gone.inc\"\n};\n");
  CHECK_HAS(run("ops p/main.cc").err, "includes \"gone.inc\", which was not found");
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "each program of a tree has its own model, resolver and settings") {
  put("lib/runner.h",
      "struct Runner { Runner(const void* m, const tflite::MicroOpResolver& r, int size) : net(m, "
      "r, heap(), size) {} tflite::MicroInterpreter net; };");
  put("lib/unused.h",
      "inline void spare(const void* m, const tflite::MicroOpResolver& r, int n) { "
      "tflite::MicroInterpreter net(m, r, heap(), n); }");
  put("lib/main.cc", "int main() { start(); }");
  for (const std::string name : {"good", "bad"}) {
    put("examples/" + name + "/app.cc",
        cat("#include \"model.h\"\n#include <runner.h>\nvoid start() { "
            "tflite::MicroMutableOpResolver<5> ops; ",
            kFourAdds, "ops.AddSoftmax(); Runner runner(g_model, ops, SIZE); }"));
    put("examples/" + name + "/model.h", cat("extern const unsigned char g_model[];\n#define SIZE ",
                                             name == "good" ? 20000 : 30000));
    put_array("examples/" + name + "/model.c", "g_model",
              name == "good" ? "keyword_int8" : "keyword_int8_leaky");
  }
  CHECK(pairings() ==
        "examples/bad/model.c:g_model examples/bad/app.cc 30000; examples/good/model.c:g_model "
        "examples/good/app.cc 20000");
  CHECK(errors() == "missing-op");
  CHECK(errors("--exclude examples/bad/").empty());
  // One program's model is not another's.
  CHECK(pairings("--exclude 'examples/g*/*.c'") ==
        "examples/bad/model.c:g_model examples/bad/app.cc 30000");
  CHECK_HAS(check("--exclude 'examples/g*/*.c'").findings(), "warning unchecked");
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "two entry points in a folder are two programs, and each must run") {
  put_array("model.c", "g_model");
  put("main.cc", "int main() { setup(); }");
  put("plain.cc", firmware_for("g_model"));
  put("radio.cc", firmware_for("g_model", "20000", ""));
  CHECK(errors() == "missing-op");
}

TEST_CASE_FIXTURE(ProjectFolder, "a sketch's tabs are one source") {
  put("blink/blink.ino", "#include \"model.h\"\n#define ARENA 512\n");
  put("blink/ml.ino", firmware_for("g_model", "ARENA"));
  put_array("blink/model.h", "g_model");
  CHECK(pairings() == "blink/model.h:g_model blink/ml.ino 512");
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "tests, build output and vendored code do not stand in for the firmware") {
  put_model("model.tflite");
  put("main.cc", firmware_for("from_flash()", "20000", ""));
  for (const char* path : {"model_test.cc", "Tests/a.cc", "build/a.cc", "out/a.cc",
                           "third_party/x/a.cc", "managed_components/x/a.cc",
                           "lib/tflm/examples/x/a.cc", "lib/tflm/tensorflow/lite/micro/a.cc"})
    put(path, firmware_for("from_flash()"));
  put("out/CMakeCache.txt", "");
  put("lib/tflm/tensorflow/lite/micro/micro_interpreter.h", "");
  CHECK(pairings() == "model.tflite? main.cc 20000");
  CHECK(errors() == "missing-op");
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "the vendored TFLM decides which ops there are, and may hold the model") {
  put("main.cc", firmware_for("g_net_model_data", "20000", ""));
  put_array("tensorflow/lite/micro/models/net_model_data.cc", "g_net_model_data");
  put("tensorflow/lite/micro/micro_mutable_op_resolver.h",
      "TfLiteStatus AddConv2D() {} TfLiteStatus AddDepthwiseConv2D() {} TfLiteStatus AddReshape() "
      "{} TfLiteStatus AddFullyConnected() {}");
  CHECK(errors() == "no-kernel");
  CHECK(check().json()["project"]["tflm"].compact() == R"(["./"])");
}

TEST_CASE_FIXTURE(ProjectFolder, "a model that only lies in the folder fails only if none passes") {
  put("main.cc", firmware_for("from_card()"));
  put_model("card/int8.tflite");
  put_model("card/hybrid.tflite", "keyword_hybrid");
  CHECK(check().status == 0);
  CHECK_HAS(check().out, "if the firmware loads this model, and not another that passes: ");
  put("main.cc", firmware_for("from_card()", "20000", ""));
  CHECK_HAS(errors(), "missing-op");
}

TEST_CASE_FIXTURE(ProjectFolder, "models that share an allocator need their arena together") {
  put_array("model.c", "g_model");
  const auto with = [&](uint64_t size) {
    put("main.cc", cat("tflite::AllOpsResolver ops; void f() { auto* all = "
                       "tflite::MicroAllocator::Create(heap(), ",
                       size,
                       ");\ntflite::MicroInterpreter a(g_model, ops, "
                       "all);\ntflite::MicroInterpreter b(g_model, ops, all); }"));
    return errors("--target cortex-m4+reference");
  };
  const Json sizes = run("memory testdata/keyword_int8.tflite testdata/keyword_int8.tflite "
                         "--target cortex-m4+reference --json")
                         .json();
  const uint64_t together = std::stoull(sizes["shared_arena_bytes"].compact());
  CHECK(with(together).empty());
  CHECK(with(together - 1) == "arena-too-small");
}

TEST_CASE_FIXTURE(ProjectFolder, "the target is taken from where the project states it") {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"sdkconfig",
       "CONFIG_IDF_TARGET=\"esp32s3\"\nCONFIG_IDF_TARGET_ARCH_XTENSA=y\nCONFIG_NN_OPTIMIZED=y\n",
       "\"esp32s3+esp_nn\""},
      {"sdkconfig.defaults", "\xef\xbb\xbf# Mine\r\n\r\nCONFIG_IDF_TARGET = \"ESP32-C3\"\r\n",
       "\"esp32\""},
      {"prj.conf", "CONFIG_CPU_CORTEX_M33=y\nCONFIG_TENSORFLOW_LITE_MICRO_CMSIS_NN_KERNELS=y\n",
       "\"cortex-m4+cmsis_nn\""},
      {"platformio.ini",
       "[platformio]\ndefault_envs = b\n[env:a]\nboard = pico\n[env:b]\nextends = "
       "base\n[base]\nboard = nano33ble ; mine\n",
       "\"cortex-m4\""},
      {"platformio.ini",
       "[platformio]\ndefault_envs = \"a, b\"\n[env]\nBoard = \"pico\"\n[env:a]\n[env:b]\n",
       "\"cortex-m3\""},
      {"platformio.ini", "[env:a]\nboard = pico\n[env:b]\nboard = esp32dev\n", "null"},
      {"platformio.ini", "[env:a]\nboard = mine\nboard_build.mcu = stm32f103c8t6\n",
       "\"cortex-m3\""},
      {"CMakeLists.txt", "# set(PICO_BOARD pico)\nset(PICO_BOARD pico2 CACHE STRING \"\")\n",
       "\"cortex-m4\""},
      {"Makefile", "FLAGS += -mthumb -mcpu=cortex-m55+nofp\n", "\"cortex-m55\""},
  };
  for (const auto& [file, text, expected] : cases) {
    shell("rm -rf p");
    put_model("model.tflite");
    put("src/main.cc", firmware_for("g_model"));
    put(file, text);
    CHECK(target() == expected);
  }
  CHECK_HAS(check("--target esp32").out, "on esp32 (");
  put("sdkconfig", "CONFIG_IDF_TARGET=\"esp32s3\"\nCONFIG_NN_OPTIMIZED=y\n");
  put("dependencies.lock",
      "dependencies:\n  espressif/esp-nn:\n    dependencies:\n    - name: idf\n      version: "
      "'>=4.2'\n    version: 1.1.2\n  idf:\n    version: 5.3.0\n");
  CHECK(target() == "\"esp32s3+esp_nn@1.1.2\"");
}

TEST_CASE_FIXTURE(ProjectFolder, "so are its macros") {
  const std::vector<std::pair<const char*, const char*>> cases[] = {
      {{"platformio.ini", "[env]\nbuild_flags =\n  -O2\n  -D SIZE=30000\n[env:a]\n"}},
      {{"CMakeLists.txt", "target_compile_definitions(app PRIVATE\n  SIZE=30000)\n"}},
      {{"CMakeLists.txt", "zephyr_compile_definitions(SIZE=${CONFIG_ARENA})\n"},
       {"Kconfig", "config ARENA\n\tint \"Size\"\n\tdefault 30000\n"}},
      {{"CMakeLists.txt", "zephyr_compile_definitions(SIZE=${CONFIG_ARENA})\n"},
       {"Kconfig", "config ARENA\n\tdefault 1\n"},
       {"prj.conf", "CONFIG_ARENA=30000\n"}},
  };
  for (const auto& files : cases) {
    CAPTURE(files[0].second);
    shell("rm -rf p");
    put_model("model.tflite");
    put("src/main.cc",
        "#ifndef SIZE\n#define SIZE 100\n#endif\n" + firmware_for("g_model", "SIZE"));
    for (const auto& [file, text] : files) put(file, text);
    CHECK(pairings() == "model.tflite src/main.cc 30000");
    CHECK(pairings("-DSIZE=40000") == "model.tflite src/main.cc 40000");
  }
  // A default is no error where the build may set the macro.
  put("CMakeLists.txt", "if(BIG)\n  add_definitions(-DSIZE=${size})\nendif()\n");
  CHECK(errors().empty());
  CHECK_HAS(check().findings(), "warning unsure");
  // Nor is any of several defaults lost.
  put("CMakeLists.txt", "zephyr_compile_definitions(SIZE=${CONFIG_N})\n");
  put("Kconfig", "config N\n\tdefault 100 if A\n\tdefault 20000 if B\n\tdefault 300\n");
  CHECK(errors().empty());
  CHECK_HAS(check().out, "if `CONFIG_N is 300, as in Kconfig` is true");
  CHECK_HAS(pairings(), " 20000");
}

TEST_CASE_FIXTURE(ProjectFolder, "a folder with nothing to check says why") {
  const auto refusal = [&] {
    const Outcome outcome = check();
    return outcome.status == 2 ? outcome.err : "";
  };
  put("main.c", "int main() {}");
  CHECK_HAS(refusal(),
            ".: nothing to check: it has no model, and no resolver or interpreter in its 1 source");
  put("net.cc", firmware_for("g_model"));
  CHECK_HAS(refusal(), "the model `g_model` of the interpreter at net.cc:5 is not in the folder");
  put_array("older.c", "g_older_model");
  CHECK_HAS(refusal(), "the model `g_model` of the interpreter");
  put("tflite-model/tflite_learn_3_compiled.cpp", "");
  CHECK_HAS(refusal(), "EON Compiler has turned the model into code");
  // The model that it runs is damaged, which is no reason to pass.
  put("model.tflite", "version https://git-lfs.github.com/spec/v1\n");
  CHECK_HAS(refusal(), "Git LFS");
  CHECK_HAS(run("check --project p/main.c").err, "is no folder");
}

TEST_CASE_FIXTURE(ProjectFolder, "an exporter's resolver is read from its macro") {
  put("tflite-model/resolver.h",
      cat("#define RESOLVER static tflite::MicroMutableOpResolver<5> ops; \\\n", kFourAdds));
  put_array("tflite-model/learn.h", "learn");
  CHECK(pairings() == "tflite-model/learn.h:learn? tflite-model/resolver.h null");
  CHECK(errors() == "missing-op");
}

TEST_CASE_FIXTURE(ProjectFolder, "what cannot be read is named, and the rest is judged") {
  put_model("model.tflite");
  put("main.cc", "#include \"resource.h\"\n" + firmware_for("g_model"));
  put("resource.h", std::string("\xff\xfe/\0/\0", 6));
  REQUIRE(shell("mkfifo p/pipe.cc && ln -s gone p/link.h").status == 0);
  for (const char* use : {"check --project p", "check p/model.tflite --source p"}) {
    const Outcome outcome = shell(cat("timeout 60 '" PREFLITE_COMMAND "' ", use));
    CHECK(outcome.status == 0);
    for (const char* part : {"skipped p/resource.h: not UTF-8", "skipped p/pipe.cc: is a pipe",
                             "skipped p/link.h: is a link", "with 5 ops"})
      CHECK_HAS(outcome.out, part);
  }
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "what the source does not show is a finding, so that CI can fail on it") {
  put_model("model.tflite");
  put("main.cc",
      "void setup() { static tflite::MicroInterpreter net(g_model, sdk_resolver(), arena, size()); "
      "}");
  CHECK(check().findings() == "warning unchecked; note unsure");
  CHECK(check("--fail-on warning").status == 1);
}

TEST_CASE_FIXTURE(ProjectFolder, "a terminal shows the progress through many sources") {
  put_model("model.tflite");
  for (int i = 0; i < 30; ++i) put(cat("s", i, ".c"), "");
  CHECK_HAS(shell("script -qec \"'" PREFLITE_COMMAND "' check --project p\" /dev/null").out,
            "[1/30] p/s0.c\r\x1b[K");
  CHECK(run("check --project p").err.empty());
}

TEST_CASE_FIXTURE(ProjectFolder, "a path and a flag that one #if sets go together") {
  put_model("relu.tflite");
  put_model("leaky.tflite", "keyword_int8_leaky");
  put("main.cc",
      "#ifdef LEAKY\nconst char kPath[] = \"leaky.tflite\";\nconst bool kLeaky = true;\n#else\n"
      "const char kPath[] = \"relu.tflite\";\nconst bool kLeaky = false;\n#endif\n" +
          replace_all(firmware_for("read_file(kPath)", "20000",
                                   "ops.AddSoftmax(); if (kLeaky) ops.AddLeakyRelu();"),
                      "<5>", "<6>"));
  CHECK(pairings() == "relu.tflite main.cc 20000; leaky.tflite main.cc 20000");
  CHECK(check().findings().empty());
}

TEST_CASE_FIXTURE(ProjectFolder, "a project's own files may lie under TFLM's path") {
  put("main.cc", firmware_for("g_model"));
  put_array("tensorflow/lite/micro/downloads/data.cc", "g_model");
  // A vendor's missing submodule is no concern of the firmware's.
  REQUIRE(shell("mkdir p/third_party && ln -s gone p/third_party/sdk.h").status == 0);
  CHECK(pairings() == "tensorflow/lite/micro/downloads/data.cc:g_model main.cc 20000");
  CHECK(check().findings().empty());
}

TEST_CASE_FIXTURE(ProjectFolder, "a model goes with the interpreter that is named like it") {
  put_model("face.tflite");
  put_model("hand.tflite", "keyword_int8_retrained");
  put("main.cc",
      "tflite::AllOpsResolver ops;\nvoid f(const void* face_model, const void* hand_model) {\n"
      "tflite::MicroInterpreter a(face_model, ops, heap(), 30000);\n"
      "tflite::MicroInterpreter b(hand_model, ops, heap(), 20000); }");
  CHECK(pairings() == "face.tflite? main.cc 30000; hand.tflite? main.cc 20000");
}

TEST_CASE_FIXTURE(ProjectFolder,
                  "of programs that are as near, only one with its ops gets a model") {
  put_model("models/a.tflite");
  put_model("models/b.tflite", "loop");
  put("apps/full/main.cc", firmware_for("from_card()"));
  put("apps/less/main.cc", firmware_for("from_card()", "20000", ""));
  CHECK(pairings() == "models/a.tflite? apps/full/main.cc 20000");
  CHECK(check().findings() == "warning unchecked");
}
