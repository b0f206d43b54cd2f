// One cause is told once, with the fix that works. tests/tflm/cures.py tries those fixes.
#include <preflite/host/tflm_check.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

Findings findings_of(const File& file) { return check_tflm(Loaded(file).graph); }
Findings findings_of_trap(const std::string& name) {
  return findings_of(read_file(SOURCE_DIR "/testdata/traps/" + name + ".tflite"));
}

Findings causes_among(Findings findings) {
  const auto is_symptom = [](const Finding& finding) { return !finding.cause.empty(); };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_symptom), findings.end());
  return findings;
}

void check_one_cause(const Findings& findings, const std::string& code, const std::string& fix) {
  const Findings causes = causes_among(findings);
  REQUIRE(gist(causes) == "error " + code);
  CHECK_HAS(causes[0].fix, fix);
  CHECK(findings.size() > 1);
  for (const Finding& finding : findings) {
    CHECK((finding.cause.empty() || finding.cause == code));
    CHECK(finding.fix == causes[0].fix);
  }
}

}  // namespace

TEST_CASE("a dynamic batch that breaks a dilated convolution is one finding") {
  const Findings findings = findings_of_trap("dilated");
  check_one_cause(findings, "dynamic-shape", "batch_size=1");
  CHECK_HAS(gist(findings), "error wrong-numbers SPACE_TO_BATCH_ND");
}

TEST_CASE("a recurrent layer's loop is one finding") {
  check_one_cause(findings_of_trap("gru"), "dynamic-loop", "unroll=True");
}

TEST_CASE("a fault that a fixed batch would not cure stands by itself") {
  ModelBuilder builder;
  const Fields dynamic = {{"shape_signature", {-1, 2}}};
  const int64_t input = builder.tensor(TensorType::kFloat32, {1, 2}, dynamic);
  const int64_t output = builder.tensor(TensorType::kFloat32, {1, 2}, dynamic);
  const Findings findings =
      findings_of(builder.node(Op::kGelu, {input}, {output}).build({input}, {output}));
  CHECK(gist(causes_among(findings)) == "error no-kernel GELU 0; note dynamic-shape");
}

TEST_CASE("a harmless dynamic shape names the shape in use, which is never a stored -1") {
  const auto note_on_output = [](const Ints& stored) {
    ModelBuilder builder;
    const int64_t input = builder.floats({4});
    const int64_t output =
        builder.tensor(TensorType::kFloat32, stored, {{"shape_signature", {-1, 4}}});
    const Findings findings =
        findings_of(builder.node(Op::kReshape, {input}, {output}).build({input}, {output}));
    REQUIRE(gist(findings) == "note dynamic-shape");
    return findings[0].message;
  };
  CHECK_HAS(note_on_output({1, 4}), "will use [1,4]");
  CHECK_HAS(note_on_output({-1, 4}), "will use the one shape that a kernel works out");
}

TEST_CASE("a stale shape is told where it starts, and not at each node that reads it") {
  ModelBuilder builder;
  const Ints tensors = {builder.floats({6}), builder.floats({4}), builder.floats({4})};
  builder.node(Op::kRelu, {tensors[0]}, {tensors[1]}).node(Op::kTanh, {tensors[1]}, {tensors[2]});
  const Findings findings = findings_of(builder.build({tensors[0]}, {tensors[2]}));
  CHECK(gist(findings) == "error stored-shape RELU 0");
  CHECK_HAS(findings.at(0).message, "makes [6], and the file stores [4]");
}

TEST_CASE("the usual traps of Keras get their own cures") {
  const auto first_fix = [](const char* name) { return findings_of_trap(name).at(0).fix; };
  CHECK_HAS(first_fix("embedding"), "tf.gather");
  CHECK_HAS(first_fix("upsampling"), "tf.image.resize");
  CHECK_HAS(first_fix("arg_max"), "output_type=tf.int32");
  CHECK_HAS(first_fix("exp"), "denylisted_ops=[\"EXP\"]");
}
