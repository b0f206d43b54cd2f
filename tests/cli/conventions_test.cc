// What all the commands have in common.
#include <preflite/host/embed.hpp>

#include "support/command.hpp"

using namespace test;

namespace {

// Every command that takes a model, with MODEL where it goes.
const char* const kUses[] = {"ops MODEL",       "resolver MODEL",
                             "check MODEL",     "memory MODEL",
                             "embed MODEL",     "inspect MODEL",
                             "dump MODEL",      "quant MODEL",
                             "weights MODEL 1", "diff MODEL testdata/keyword_int8.tflite",
                             "contract MODEL",  "gate MODEL --no-custom-ops",
                             "kernels MODEL"};

}  // namespace

TEST_CASE_FIXTURE(Folder,
                  "each command has help with an example, and takes an array as it takes a file") {
  const File model = read_file(model_path("keyword_int8"));
  write("m.cc",
        embed_header(bytes_of(model), "kA", ArrayForm::kNumbers) +
            embed_header(bytes_of(read_file(model_path("loop"))), "kB", ArrayForm::kString));
  write_model("m.tflite", model);
  for (const std::string use : kUses) {
    CAPTURE(use);
    const std::string name = use.substr(0, use.find(' '));
    CHECK_HAS(run(name + " --help").out, "example:\n  preflite " + name);
    const Outcome file = run(replace_all(use, "MODEL", "m.tflite"));
    CHECK(file.status == 0);
    CHECK(replace_all(run(replace_all(use, "MODEL", "m.cc:kA")).out, "m.cc:kA", "m.tflite") ==
          file.out);
  }
  CHECK_HAS(run("ops m.cc").err, "kA (line 5, 4816 bytes), kB");
  CHECK_HAS(run("ops m.cc --array kB").out, "WHILE");
  CHECK(run("ops - < m.tflite").out == run("ops m.tflite").out);
  CHECK_HAS(run("--version").out, "preflite " PREFLITE_VERSION "\nschema 3");
}

TEST_CASE_FIXTURE(Folder,
                  "bad input is exit 2 with its cause, and the output file is left as it was") {
  write("cut.tflite", read_text(model_path("keyword_int8")).substr(0, 3000));
  write("kept", "precious");
  for (const std::string use : kUses) {
    CAPTURE(use);
    const Outcome outcome =
        run(replace_all(use, "MODEL", "cut.tflite") + (use[0] == 'g' ? "" : " -o kept"));
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "cut.tflite: cut off or damaged");
    CHECK_HAS(outcome.err, "at byte");
  }
  CHECK(read("kept") == "precious");
  write("empty.tflite", "");
  write("words.txt", "hello there, world");
  CHECK_HAS(run("ops empty.tflite").err, "empty");
  CHECK_HAS(run("ops words.txt").err, "not a .tflite model");
  CHECK_HAS(run("ops nowhere.tflite").err, "nowhere.tflite: cannot be read");
}

TEST_CASE_FIXTURE(Folder,
                  "a write that fails leaves nothing behind, and an input is never overwritten") {
  write("out/kept", "precious");
  CHECK(shell("trap '' XFSZ; ulimit -f 1; preflite dump testdata/keyword_int8.tflite -o out/kept")
            .status == 2);
  CHECK(shell("ls -A out; cat out/kept").out == "kept\nprecious");
  write("m.tflite", read_text(model_path("loop")));
  CHECK_HAS(run("embed m.tflite -o ./m.tflite").err, "also an input");
  CHECK(run("ops m.tflite -o no/such/folder").status == 2);
  CHECK(run("ops m.tflite > /dev/full").status == 2);
}

TEST_CASE_FIXTURE(Folder, "wrong usage is exit 2 with what to do") {
  const std::pair<const char*, const char*> cases[] = {
      {"", "usage:"},
      {"opz", "the nearest is ops"},
      {"ops", "needs MODEL"},
      {"ops a --jsn", "the nearest is --json"},
      {"dump a b", "unexpected \"b\""},
      {"check a --arena", "needs BYTES"},
      {"check a --arena lots", "must be a size"},
      {"check a --runtime 2.15", "without --for litert"},
      {"gate a", "there is no rule"},
      {"inspect a --json --html", "cannot be given together"},
      {"kernels --op CONV2", "CONV_2D"},
      {"explain", "nothing recognised"}};
  for (const auto& wrong : cases) {
    const Outcome outcome = run(wrong.first);
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, wrong.second);
  }
}

TEST_CASE_FIXTURE(Folder, "a hostile name stays text in every output") {
  const std::string name = "=x</td><script>\"`|]]>\x1b[2J\n\\";
  ModelBuilder builder;
  builder.root = {{"description", name}};
  const int64_t tensor = builder.tensor(TensorType::kInt8, {1}, named(name) + scaled({1}), {1});
  write_model("m.tflite",
              builder.node(name, {tensor}, {tensor}).metadata(name, {1}).build({tensor}, {tensor}));
  for (const std::string use : kUses) {
    const Outcome outcome = run(replace_all(use, "MODEL", "m.tflite"));
    CHECK_MESSAGE(!has(outcome.out + outcome.err, "\x1b"), use);
  }
  for (const char* use : {"inspect m.tflite --html", "gate m.tflite --no-custom-ops --junit -",
                          "diff testdata/loop.tflite m.tflite --markdown"}) {
    const std::string out = run(use).out;
    CHECK_HAS(out, "=x");
    CHECK_MESSAGE((!has(out, "=x<") && !has(out, "\x1b")), use);
  }
  CHECK(run("inspect m.tflite --json").json()["inputs"].items()[0]["name"].text() == name);
  CHECK_HAS(run("quant m.tflite").out, "\n\"'=x");
  CHECK(run("resolver m.tflite -o ops.h").status == 0);
  CHECK(compile("#include \"ops.h\"\nint main() { ModelOps r; TFLMRegistration k{}; return "
                "RegisterModelOps(r, &k) || !r.FindOp(" +
                cpp_string(name) + "); }")
            .status == 0);
}

TEST_CASE_FIXTURE(Folder, "in a batch, one damaged file is reported and the rest are judged") {
  write("set/a.tflite", read_text(model_path("keyword_int8")));
  write("set/b.tflite", "oops");
  write("set/deep/C.TFLITE", read_text(model_path("flex")));
  write("set/._a.tflite", "resource fork");
  const Outcome gated = run("gate set --no-flex-ops --json --junit report.xml");
  CHECK(gated.status == 2);
  CHECK(gated.findings() == "error unreadable; error flex-ops CUSTOM:FlexErf");
  CHECK_HAS(read("report.xml"), R"(tests="3" failures="1" errors="1")");
  CHECK_HAS(run("check set --json").findings(), "error unreadable; error flex-op");
  CHECK(run("inspect set --json").json()["models"].items().size() == 2);
  CHECK(run("resolver set").out.empty());

  write("old/a.tflite", read_text(model_path("keyword_int8_retrained")));
  write("old/b.tflite", read_text(model_path("loop")));
  write("old/gone.tflite", read_text(model_path("loop")));
  const Outcome compared = run("diff old set --json");
  CHECK(compared.status == 2);
  std::string rows;
  const Json json = compared.json();
  for (const Json& row : json["models"].items())
    rows += cat(row["model"].text(), " ", row["status"].text(), " ", row["verdict"].text(), "; ");
  CHECK(rows ==
        "a.tflite changed retrained; b.tflite unreadable null; deep/C.TFLITE added null; "
        "gone.tflite removed null; ");
  CHECK(json["verdict"].text() == "interface");
  CHECK(run("diff old old").status == 0);
}

TEST_CASE_FIXTURE(Folder, "the command and the examples use only the library's public names") {
  const Outcome found =
      shell("grep -rnE --exclude=README.md 'detail(::|/)|::detail' '" SOURCE_DIR "/examples'");
  CHECK_MESSAGE(found.status == 1, found.out);
}
