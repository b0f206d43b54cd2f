// Replays what a real TFLM did with the cases of tests/tflm/, and holds preflite to it.
#include <preflite/host/tflm_check.hpp>

#include "support/host.hpp"
#include "support/recorded_methods.hpp"
#include "tflm/cases.hpp"

using namespace test;
using namespace test::tflm;

namespace {

struct Recording {
  std::string fingerprint;
  std::string outcome;
  std::string head;  // "-" if AllocateTensors did not succeed.
};

struct Recordings {
  Recordings() {
    for (const Words& row : read_rows("tflm/recordings.txt")) {
      if (row[0] == "pointer-bytes") {
        pointer_bytes = row.at(1);
      } else {
        by_case[row[0]] = {row.at(1), row.at(2), row.at(3)};
      }
    }
    for (const Words& row : read_rows("tflm/differences.txt")) differences[row.at(1)] = row[0];
  }

  std::string pointer_bytes;
  std::map<std::string, Recording> by_case;
  std::map<std::string, std::string> differences;
};

std::string op_of(const Sample& sample) {
  return sample.op == Op::kCustom ? "CUSTOM:" + sample.custom_name : op_name(sample.op);
}

std::set<std::string> error_codes(const Findings& findings) {
  std::set<std::string> codes;
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::kError) codes.insert(finding.code);
  }
  return codes;
}

// What a case has in place of what its sample has tells which error it must get.
std::string expected_code(const Case& one) {
  if (one.variation.computed != SIZE_MAX) return "non-constant";
  const bool has_integer_weights =
      one.type_of(kWeights) == kI8 || one.type_of(kWeights) == kU8 || one.type_of(kWeights) == kI4;
  if (one.type_of(kData) == kF32 && has_integer_weights) return "hybrid";
  return "unsupported-type";
}

// Without its scales, a case is told so unless its types are refused too.
std::string expected_code(const Case& one, const TflmTarget& target) {
  if (!one.variation.drops_scales) return expected_code(one);
  const Loaded scaled_twin(Case(one.sample, {one.variation.typing}).build());
  return error_codes(check_tflm(scaled_twin.graph, target)).empty() ? "missing-scale"
                                                                    : expected_code(one);
}

bool has_note_at_last_node(const Findings& findings, const std::string& code, const Graph& graph) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.code == code && finding.nodes.back().index == graph.main().nodes.back().index;
  });
}

void replay(const Case& one, const Recordings& recordings, const TflmTarget& target) {
  const std::string name = one.name();
  CAPTURE(name);
  const Loaded model(one.build());
  const auto found = recordings.by_case.find(name);
  REQUIRE_MESSAGE(found != recordings.by_case.end(), "record it: see tests/tflm/README.md");
  const Recording& recording = found->second;
  REQUIRE_MESSAGE(fingerprint(model.file) == recording.fingerprint, "the case changed: record it");
  CAPTURE(recording.outcome);

  const Findings findings = check_tflm(model.graph, target);
  const std::set<std::string> errors = error_codes(findings);
  if (one.variation.is_bare || one.sample.custom_name == "ethos-u") {
    CHECK(recording.outcome != "runs");
    CHECK(has_note_at_last_node(findings, one.sample.needs, model.graph));
    return;
  }
  const bool runs = recording.outcome == "runs";
  std::string difference;
  if (errors.empty() != runs) {
    difference = runs ? "refused" : "missed";
  } else if (runs && cat(plan_arena(model.graph, target.build).head_bytes) != recording.head) {
    difference = "head";
  }
  const auto listed = recordings.differences.find(name);
  CHECK(difference == (listed == recordings.differences.end() ? "" : listed->second));
  if (!errors.empty()) CHECK(join(errors) == expected_code(one, target));
}

}  // namespace

TEST_CASE("recordings: each verdict and each head is what TFLM did") {
  const Recordings recordings;
  TflmTarget target;
  if (recordings.pointer_bytes == "8") target.build.cpu = preflite::Cpu::kHost64;
  const Samples samples = all_samples();
  size_t count = 0;
  for (const Sample& sample : samples.all) {
    for (const Case& one : cases_of(sample)) {
      replay(one, recordings, target);
      ++count;
    }
  }
  CHECK(count == recordings.by_case.size());
  for (const auto& listed : recordings.differences)
    CHECK_MESSAGE(recordings.by_case.count(listed.first) == 1, listed.first);
}

TEST_CASE("recordings: each op has TFLM's own method, and a sample that TFLM runs") {
  const Recordings recordings;
  // The recorded TFLM lacks the Ethos-U port, so this method added nothing and its op cannot run.
  TflmMethods recorded = {{"CUSTOM:ethos-u", "AddEthosU"}};
  for (const auto& [method, op] : recorded_methods()) recorded[op] = method;
  CHECK(recorded == tflm_methods());

  const Samples samples = all_samples();
  std::set<std::string> running = {"CUSTOM:ethos-u"};
  for (const Sample& sample : samples.all) {
    if (recordings.by_case.at(cases_of(sample)[0].name()).outcome == "runs")
      running.insert(op_of(sample));
  }
  for (const auto& entry : tflm_methods()) CHECK_MESSAGE(running.count(entry.first), entry.first);
}
