// How `diff` tells what it finds: in brief, as JSON and Markdown, and to git.
#include "support/command.hpp"
#include "support/heads.hpp"

using namespace test;

namespace {

// A chain of quantized layers, each of which is an output too.
File calibrated(float drift, int layers, const std::string& name = "layer") {
  ModelBuilder builder;
  int64_t last = builder.tensor(TensorType::kInt8, {1, 1}, scaled({drift}));
  Ints outputs;
  for (int at = 0; at < layers; ++at) {
    const float scale = 1 + (drift - 1) * static_cast<float>(at % 10 == 9 ? 10 * at : 1 + at % 2);
    const int64_t weights = builder.tensor(TensorType::kInt8, {1, 1}, scaled({scale}),
                                           {static_cast<uint8_t>(50 * drift)});
    builder.node(Op::kFullyConnected, {last, weights}, {weights + 1});
    last = builder.tensor(TensorType::kInt8, {1, 1},
                          named(name) + scaled({drift + static_cast<float>(at)}));
    if (at < 20) outputs.push_back(last);
  }
  return builder.build({0}, outputs);
}

size_t line_count(const std::string& text) {
  return static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
}

}  // namespace

TEST_CASE_FIXTURE(Folder, "a retrain fits in 15 lines, and --all and JSON have every finding") {
  write_model("old.tflite", calibrated(1, 40));
  write_model("new.tflite", calibrated(1.1F, 40));
  const Outcome brief = run("diff old.tflite new.tflite --fail-on error");
  CHECK(brief.status == 0);
  CHECK(detail::starts_with(brief.out, "verdict: retrained only\n"));
  CHECK(line_count(brief.out) <= 15);
  CHECK_HAS(brief.out, "  outlier: FULLY_CONNECTED: for its weights, the scale went from 1 to 40");
  const Json json = run("diff old.tflite new.tflite --json").json();
  CHECK(json["verdict"].text() == "retrained");
  CHECK(json["models"].items().at(0)["verdict"].text() == "retrained");
  CHECK(json["findings"].items().size() > 60);
  CHECK(line_count(run("diff old.tflite new.tflite --all").out) > json["findings"].items().size());
  CHECK(!has(run("diff old.tflite new.tflite --ignore quant-drift").out, "quant-drift"));
  CHECK(run("diff old.tflite old.tflite").out == "no differences\n");
  CHECK(run("diff old.tflite old.tflite --last 2").out == "no differences in the last 2 layers\n");
}

TEST_CASE_FIXTURE(Folder,
                  "the structure comes before the scales, and Markdown stays under its limit") {
  const std::string long_name(150, 'n');
  for (int at = 0; at < 150; ++at) {
    write_model(cat("old/", long_name, at, ".tflite"), calibrated(1, 10, long_name));
    write_model(cat("new/", long_name, at, ".tflite"), calibrated(1.1F, 10, long_name));
  }
  write_model("old/z.tflite", calibrated(1, 30));
  write_model("new/z.tflite", calibrated(1.1F, 31));
  const std::string text = run("diff old/z.tflite new/z.tflite").out;
  CHECK(
      detail::starts_with(text, "verdict: structure changed\nwarning: FULLY_CONNECTED was added"));
  for (const char* more : {"", " --all"}) {
    const std::string markdown = run(cat("diff old new --markdown", more)).out;
    CHECK(markdown.size() < 65536);
    CHECK(detail::starts_with(
        markdown,
        "### Model changes: structure changed (1 structure changed, 150 retrained only)\n"));
    CHECK(markdown.find("FULLY_CONNECTED was added") < markdown.find("scale"));
    CHECK_HAS(markdown, "more models do not fit");
  }
}

TEST_CASE_FIXTURE(Folder, "diff is a driver for git, which goes on past a damaged model") {
  if (shell("git --version").status != 0) return;
  Heads heads;
  const std::string git = "git -C repo -c user.name=a -c user.email=a@example.com ";
  write("repo/.gitattributes", "*.tflite diff=tflite\n");
  for (const char* name : {"damaged", "removed", "swapped"})
    write_model(cat("repo/", name, ".tflite"), heads.file());
  write_model("repo/old name.tflite", calibrated(1, 30));
  REQUIRE(shell(cat(git, "init -q && ", git, "add . && ", git, "commit -qm one")).status == 0);
  heads.outputs = {9, 6};
  write_model("repo/swapped.tflite", heads.file());
  write("repo/damaged.tflite", "version https://git-lfs.github.com/spec/v1");
  write_model("repo/added.tflite", ModelBuilder().build());
  const Outcome diff = shell(
      cat(git, "rm -q removed.tflite && ", git, "mv 'old name.tflite' renamed.tflite && ", git,
          "add . && ", git, "-c diff.tflite.command=\"'" PREFLITE_COMMAND "' diff --\" diff HEAD"));
  CHECK(diff.status == 0);
  for (const char* part :
       {"b/added.tflite\nverdict: added\n", "b/damaged.tflite\nverdict: unreadable\n", "Git LFS",
        "b/removed.tflite\nverdict: removed\n",
        "a/old name.tflite b/renamed.tflite\nno differences\n",
        "b/swapped.tflite\nverdict: interface changed\n"})
    CHECK_HAS(diff.out, part);
  CHECK(run("diff a b c d e f g").status == 2);
}
