// What the commands show of a model's numbers, metadata and dynamic shapes.
#include "support/app_metadata.hpp"
#include "support/command.hpp"
#include "support/heads.hpp"

using namespace test;

TEST_CASE_FIXTURE(Folder,
                  "a NaN fails every command that gives a verdict, and weights shows where") {
  Heads heads;
  write_model("sound.tflite", heads.file());
  heads.training = std::nanf("");
  write_model("m.tflite", heads.file());
  write("main.cc", "void f() { tflite::AllOpsResolver ops; }");
  for (const char* use :
       {"check", "check --for litert", "check --source main.cc", "gate --check", "weights"}) {
    CAPTURE(use);
    const Outcome outcome = run(cat(use, " m.tflite"));
    CHECK(outcome.status == 1);
    CHECK_HAS(outcome.out, "holds 2 NaNs");
    CHECK(run(cat(use, " sound.tflite")).status == 0);
  }
  CHECK_HAS(run("inspect m.tflite --json").findings(), "error non-finite");
  CHECK_HAS(run("weights m.tflite").out, "  2 NaN\n");
  const Json row = run("weights sound.tflite --json").json()["weights"].items().at(1);
  CHECK(cat(row["index"].text(), " ", row["op"].text(), " ", row["mean"].text()) ==
        "4 FULLY_CONNECTED 2.5");
  CHECK(run("weights m.tflite -o w.npy").status == 2);
}

TEST_CASE_FIXTURE(Folder, "inspect shows the metadata and the labels, as text") {
  ClassifierMetadata metadata;
  metadata.name = "Pets\x1b[2J<b>";
  write_model(
      "m.tflite",
      with_packed(
          Heads().builder().metadata("TFLITE_METADATA", metadata.bytes()).build({0, 1}, {6, 9}),
          {{"labels.txt", "cat\ndog\n"}}));
  const std::string text = run("inspect m.tflite").out;
  for (const char* part : {"Pets\\x1b[2J<b>", "image; normalization: mean 127.5, std [2, 3, 4]",
                           "labels.txt (8 B), 2 labels: cat, dog"})
    CHECK_HAS(text, part);
  CHECK_HAS(run("inspect m.tflite --html").out, "[2J&#60;b&#62;");
  const Json json = run("inspect m.tflite --json").json()["tflite_metadata"];
  CHECK(json["files"].items().at(0)["labels"].compact() == R"(["cat", "dog"])");
  CHECK(run("inspect testdata/loop.tflite --json").json()["tflite_metadata"].is_null());
}

TEST_CASE_FIXTURE(Folder, "figures from a dynamic shape say so") {
  Heads heads;
  heads.input_signature = {1, -1};
  write_model("m.tflite", heads.file());
  CHECK_HAS(run("inspect m.tflite").out, "8 (only at the stored [1,2] of the dynamic shape [1,?])");
  CHECK_HAS(run("memory m.tflite").out, "dynamic shape [1,?]");
  CHECK(run("memory m.tflite --json").json()["has_dynamic_input"].text() == "true");
  CHECK_HAS(run("gate m.tflite --max-macs 8").out, "[dynamic-shape]");
  CHECK(run("gate m.tflite --max-arena 1K --fail-on warning").status == 1);
}
