// The options by which CI decides and reports.
#include "support/command.hpp"

using namespace test;

namespace {

struct Judging {
  const char* use;
  const char* error;  // The code of its only errors.
};

const Judging kJudgingUses[] = {
    {"check testdata/keyword_hybrid.tflite", "hybrid"},
    {"gate testdata/keyword_int8.tflite --max-size 1", "max-size"},
    {"diff testdata/keyword_int8.tflite testdata/keyword_int8_leaky.tflite --fail-on error",
     "op-added"},
    {"quant testdata/keyword_int8_retrained.tflite --against records.csv", "quant-mismatch"},
    {"explain serial.log", "missing-op"},
    {"kernels --op GELU", "no-kernel"}};

}  // namespace

TEST_CASE_FIXTURE(Folder, "every command that judges can ignore a code, and report to CI") {
  REQUIRE(run("quant testdata/keyword_int8.tflite -o records.csv").status == 0);
  write("serial.log", "Didn't find op for builtin opcode 'SOFTMAX'\n");
  for (const Judging& judging : kJudgingUses) {
    const std::string use = judging.use;
    CAPTURE(use);
    const Outcome plain = run(use);
    CHECK(plain.status == 1);
    const Outcome ignoring = run(cat(use, " --ignore arena,", judging.error));
    CHECK(ignoring.status == 0);
    CHECK_HAS(ignoring.out, "ignored: ");
    CHECK(!has(ignoring.out, "error:"));
    CHECK(run(cat(use, " --json --ignore ", judging.error)).json()["ignored"].text() != "0");

    const Outcome annotated = run(use + " --github");
    CHECK(annotated.status == 1);
    CHECK(detail::starts_with(annotated.out, "::error "));
    CHECK_HAS(annotated.out, cat("title=preflite ", judging.error, "::"));

    CHECK(run(use + " --sarif log.sarif").out == plain.out);
    const Outcome logged = run(use + " --sarif -");
    CHECK(logged.status == 1);
    CHECK(logged.out == read("log.sarif"));
    const Json log = logged.json();
    CHECK(log["version"].text() == "2.1.0");
    CHECK(log["runs"].items().at(0)["results"].items().at(0)["ruleId"].text() == judging.error);
  }
}

TEST_CASE_FIXTURE(Folder, "--fail-on sets the least severity that fails") {
  const auto statuses = [&](const std::string& use) {
    return cat(run(use).status, run(use + " --fail-on error").status,
               run(use + " --fail-on=Warning").status, run(use + " --fail-on any").status);
  };
  const std::string warns = "testdata/traps/dense_16x8.tflite";
  CHECK(statuses("check testdata/keyword_int8.tflite") == "0000");
  CHECK(statuses("check testdata/keyword_int8.tflite --for litert") == "0001");
  CHECK(statuses("check " + warns) == "0011");
  CHECK(statuses("gate --check " + warns) == "0011");
  CHECK(statuses("check testdata/keyword_hybrid.tflite") == "1111");
  CHECK(statuses("diff testdata/keyword_int8.tflite testdata/keyword_int8_retrained.tflite") ==
        "1011");
  CHECK(statuses("check nowhere.tflite " + warns) == "2222");
  CHECK_HAS(run("gate --check --fail-on warning --junit - " + warns).out, "failures=\"1\"");
}

TEST_CASE_FIXTURE(Folder, "--ignore hides no more than it names") {
  const Outcome symptom = run("check testdata/traps/dilated.tflite --ignore DYNAMIC_SHAPE --json");
  CHECK(symptom.status == 1);
  CHECK_HAS(symptom.findings(), "error wrong-numbers");
  CHECK_HAS(run("check testdata/loop.tflite --ignore hybird").err, "the nearest is hybrid");
  CHECK(run("check nowhere.tflite --ignore unreadable").status == 2);
}

TEST_CASE_FIXTURE(Folder, "a report for CI points at the source, and a model's text stays text") {
  write_model("m.tflite", ModelBuilder().node("100%\n::error::[a](b){0}").build());
  write("my app/a,b.cc", "\ntflite::MicroMutableOpResolver<1> r;");
  const std::string use = "check testdata/keyword_int8.tflite --source \"$PWD/my app\"";
  CHECK_HAS(run(use + " --github").out,
            "::error file=my app/a%2Cb.cc,line=2,title=preflite missing-op::");
  CHECK_HAS(run(use + " --sarif -").json().compact(),
            R"({"artifactLocation": {"uri": "my%20app/a%2Cb.cc"}, "region": {"startLine": 2}})");
  const std::string annotation = run("check m.tflite --github").out;
  CHECK_HAS(annotation, "::error file=m.tflite,line=1,");
  CHECK_HAS(annotation, "100%25\\x0a::error");
  CHECK(detail::lines_of(annotation).size() == 2);
  CHECK_HAS(run("check m.tflite --sarif -").out, "[a] (b){{0}}");
}
