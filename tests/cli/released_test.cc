// Every flag and JSON key of release 0.1.0. These tests pass with that release's command too, and
// are never edited to suit a change: what breaks them breaks users' scripts.
#include <set>

#include "support/command.hpp"

using namespace test;

namespace {

void gather_paths(const Json& json, const std::string& path, std::set<std::string>& paths) {
  if (json.items().empty() && json.compact() != "{}") paths.insert(path);
  for (size_t i = 0; i < json.items().size(); ++i)
    gather_paths(json.items()[i],
                 json.keys().empty() ? path + "[]" : cat(path, ".", json.keys()[i]), paths);
}

// The files that the flags refer to.
struct Project : Folder {
  Project() {
    REQUIRE(shell(cat("cp testdata/keyword_int8.tflite m.tflite && ln -s '" SOURCE_DIR
                      "/examples' . && "
                      "preflite embed m.tflite --name a > two.cc && "
                      "preflite embed m.tflite --name b >> two.cc && "
                      "preflite resolver m.tflite -o ops.h && preflite quant m.tflite -o r.csv && "
                      "preflite contract m.tflite -o m.contract"))
                .status == 0);
    write("log.txt", "Didn't find op for builtin opcode 'SOFTMAX'");
    write("tflm/tensorflow/lite/micro/micro_mutable_op_resolver.h",
          "TfLiteStatus AddAdd() { return AddBuiltin(BuiltinOperator_ADD, a); }");
  }
};

struct Use {
  const char* arguments;
  int status;
  const char* output;  // A part of what it prints.
};

constexpr Use kUses[] = {
    {"--version", 0, "preflite "},
    {"--help", 0, "usage"},
    {"help ops", 0, "--json"},
    {"ops -h", 0, "--json"},
    {"ops - < m.tflite", 0, "N = 5"},
    {"ops two.cc:a", 0, "N = 5"},
    {"resolver m.tflite --name Mine --for tflm", 0, "RegisterMine"},
    {"resolver m.tflite --op-set", 0, "preflite::OpSet"},
    {"resolver m.tflite --check ops.h", 0, ""},
    {"resolver m.tflite --for litert --include-root root", 0, "\"root/"},
    {"resolver m.tflite --tree tflm", 1, "no-kernel"},
    {"check m.tflite --source ops.h --for tflm", 0, "ok"},
    {"check m.tflite --ops ADD --custom Mine", 1, "missing-op"},
    {"check m.tflite --arena 100", 1, "arena-too-small"},
    {"check m.tflite --tree tflm", 1, "no-kernel"},
    {"check testdata/flex.tflite --for litert --runtime 2.15 --flex", 0, "oldest-runtime"},
    {"embed m.tflite --name kMine --string", 0, "kMine_len"},
    {"inspect m.tflite --layers --tensors", 0, "tfl.pseudo_qconst5"},
    {"inspect m.tflite --html", 0, "<svg"},
    {"dump m.tflite --no-data --json", 0, "operator_codes"},
    {"quant m.tflite --csv", 0,
     "tensor,scale,zero_point,channel,type,subgraph,tensor_index,node,op"},
    {"quant testdata/keyword_int8_retrained.tflite --against r.csv --tolerance 1%", 1,
     "quant-mismatch"},
    {"weights m.tflite 3 --dequantize --npy", 0, "<f4"},
    {"weights m.tflite 3 --stats", 0, "1536"},
    {"diff m.tflite testdata/keyword_int8_leaky.tflite --last 9 --tolerance 1% --markdown", 1,
     "LEAKY_RELU"},
    {"gate m.tflite --contract m.contract --junit j.xml && cat j.xml", 0, "<testsuite"},
    {"gate m.tflite --input-shape 1", 1, "[input-shape]"},
    {"gate m.tflite --input-type bool", 1, "[input-type]"},
    {"gate m.tflite --output-shape 1", 1, "[output-shape]"},
    {"gate m.tflite --output-type bool", 1, "[output-type]"},
    {"gate m.tflite --allowed-ops ADD", 1, "[allowed-ops]"},
    {"gate m.tflite --forbidden-ops SOFTMAX", 1, "[forbidden-ops]"},
    {"gate testdata/flex.tflite --no-custom-ops", 1, "[custom-ops]"},
    {"gate testdata/flex.tflite --no-flex-ops", 1, "[flex-ops]"},
    {"gate m.tflite --first-layer float32", 1, "[first-layer]"},
    {"gate m.tflite --last-layer float32", 1, "[last-layer]"},
    {"gate m.tflite --max-size 1", 1, "[max-size]"},
    {"gate m.tflite --max-parameters 1", 1, "[max-parameters]"},
    {"gate m.tflite --max-arena 1", 1, "[max-arena]"},
    {"gate m.tflite --max-runtime 1.5", 1, "[max-runtime]"},
    {"gate testdata/flex.tflite --check", 1, "[no-kernel]"},
    {"explain log.txt --model m.tflite --for tflm --json", 1, "AddSoftmax"},
    {"explain log.txt --for litert", 1, "SOFTMAX"},
    {"kernels --op CONV_2D --for tflm --optimized cmsis_nn --format cmake", 0, "cmsis_nn/conv.cc"},
    {"kernels --op ADD --for litert --format bazel", 0, "PREFLITE_KERNEL_SOURCES = ["},
    {"kernels --op RFFT --for tensorflow --format text", 0, "fft_ops.cc"},
    {"kernels m.tflite --tree tflm", 1, "no-kernel"},
};

}  // namespace

TEST_CASE_FIXTURE(Project, "released: each command's own flags") {
  for (const Use& use : kUses) {
    const std::string arguments = use.arguments;
    CAPTURE(arguments);
    const Outcome outcome = run(arguments);
    CHECK(outcome.status == use.status);
    CHECK_HAS(outcome.out + outcome.err, use.output);
  }
}

TEST_CASE_FIXTURE(Project, "released: the flags that all commands take") {
  for (const std::string use :
       {"ops", "resolver", "check", "memory", "embed", "inspect", "dump", "quant", "weights @ 3",
        "diff m.tflite", "contract", "gate --check", "explain log.txt --model", "kernels"}) {
    CAPTURE(use);
    const std::string line = has(use, "@") ? replace_all(use, "@", "two.cc") : use + " two.cc";
    write("out.txt", "");
    CHECK(run(line + " --array b -D A=1 -DB -U C -o out.txt").status ==
          (has(use, "explain") ? 1 : 0));
    CHECK(!read("out.txt").empty());
  }
}

TEST_CASE_FIXTURE(Project, "released: JSON keys") {
  const std::string recorded = read("testdata/released_json.txt");
  std::string arguments;
  std::set<std::string> paths;
  size_t count = 0;
  for (const std::string_view line : detail::lines_of(recorded)) {
    if (detail::starts_with(line, "$ ")) {
      arguments = line.substr(2);
      paths.clear();
      gather_paths(run(arguments + " --json").json(), "", paths);
    } else if (detail::starts_with(line, ".")) {
      for (const std::string_view path : detail::split(line)) {
        CHECK_MESSAGE(paths.count(std::string(path)) == 1, arguments, " lacks ", path);
        ++count;
      }
    }
  }
  CHECK(count > 300);
}

TEST_CASE_FIXTURE(Folder, "released: the JSON keys of custom options") {
  // A FlexBuffer vector that holds the integer 7, and bytes that are no FlexBuffer.
  const File list = {1, 7, 4, 2, 40, 1};
  write_model("m.tflite", ModelBuilder()
                              .node("A", {}, {}, {{"custom_options", blob(list)}})
                              .node("B", {}, {}, {{"custom_options", blob({9})}})
                              .build());
  const Json layers = run("inspect m.tflite --layers --json").json()["layers"];
  CHECK(layers.items().at(0)["options"].compact() == R"({"values": [7]})");
  CHECK(layers.items().at(1)["options"].compact() == R"({"custom_options_bytes": 1})");
}
