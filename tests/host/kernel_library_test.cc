// What `check` says of kernel libraries and NPUs, beyond the outcomes that the recordings hold.
#include <preflite/host/tflm_check.hpp>

#include "support/host.hpp"
#include "support/schema_facts.hpp"
#include "tflm/cases.hpp"

using namespace test;
using namespace test::tflm;

namespace {

constexpr const char* kInt8 = ":data=INT8,weights=INT8,bias=INT32";
constexpr const char* k16x8 = ":data=INT16,weights=INT8,bias=INT64";
constexpr const char* kFloat = ":data=FLOAT32,weights=FLOAT32,bias=FLOAT32";

// `target` is "" for none.
Findings findings_on(const char* target, const File& file) {
  TflmTarget tflm;
  if (*target != 0) tflm.build = parse_target(target);
  return check_tflm(Loaded(file).graph, tflm);
}

Findings findings_on(const char* target, const std::string& case_name) {
  static const Cases cases;
  return findings_on(target, cases.named(case_name).build());
}

// Int8 layers that each request some scratch, and then a dense layer over a sequence.
File sequence_after(const std::vector<std::string>& case_names) {
  static const Cases cases;
  const Case dense =
      cases.named(cat("FULLY_CONNECTED", kInt8, ";i0.shape=1,2,4;o0.shape=1,2,5;keep_num_dims=1"));
  ModelBuilder builder;
  Ints fed;
  for (const std::string& name : case_names) cases.named(name).blueprint().add_to(builder, fed);
  const Ints written = dense.blueprint().add_to(builder, fed);
  return builder.build(fed, written);
}

// Vela's payload starts with "COP1", an action that holds the NPU's CONFIG register, and its ID.
File compiled_for(int64_t config) {
  ModelBuilder builder;
  const int64_t payload = builder.tensor(kU8, {16}, {}, packed({0x31504f43, 0x100001, config, 0}));
  return builder.node("ethos-u", {payload}).build();
}

std::string judged_beside(const char* npu, const File& file) {
  TflmTarget target;
  target.build.npu = parse_npu(npu);
  return gist(check_tflm(Loaded(file).graph, target));
}

}  // namespace

// esp_nn_conv_s8_1x1_esp32s3.c makes as many places as its input stores.
TEST_CASE("ESP-NN's vector kernels heed the surplus of a stored shape") {
  const std::string convolved = "NEG/of-wider-sum-convolved-in-int8";
  CHECK(gist(findings_on("esp32+esp_nn", convolved)) == "warning stored-shape ADD 1");
  CHECK_HAS(gist(findings_on("esp32s3+esp_nn", convolved)), "error wrong-numbers CONV_2D 2");
  const std::string pooled = "NEG/of-wider-mirror-pooled-in-int8";
  CHECK(gist(findings_on("esp32+esp_nn", pooled)) == "warning stored-shape MIRROR_PAD 1");
  CHECK_HAS(gist(findings_on("esp32s3+esp_nn", pooled)), "error wrong-numbers MAX_POOL_2D 2");
}

// arm_convolve_1_x_n_s8.c returns an error if the two widths do not go with the padding.
TEST_CASE("CMSIS-NN's kernel for one row heeds the surplus of a stored shape") {
  const std::string row = "NEG/of-wider-row-in-int8";
  CHECK(gist(findings_on("cortex-m4+cmsis_nn", row)) == "warning stored-shape CONV_2D 1");
  CHECK_HAS(gist(findings_on("cortex-m55+cmsis_nn", row)), "error wrong-numbers CONV_2D 1");
}

TEST_CASE("a convolution over one row is judged as it ran with Helium") {
  const std::map<std::string, std::string> verdicts = {{"fails", "error unsupported-option"},
                                                       {"wrong", "error wrong-numbers"}};
  const std::vector<Words> rows = read_rows("tflm/helium.txt");
  REQUIRE(!rows.empty());
  for (const Words& row : rows) {
    const std::string& name = row.at(0);
    CAPTURE(name);
    const std::string op = cat(" ", name.substr(0, name.find(':')), " 0");
    const bool is_right = row.at(1) == "right";
    CHECK(gist(findings_on("cortex-m55+cmsis_nn", name)) ==
          (is_right ? "" : verdicts.at(row[1]) + op));
    CHECK(gist(findings_on("cortex-m4+cmsis_nn", name)).empty());
    CHECK(gist(findings_on("", name)) == (is_right ? "" : "warning other-library" + op));
  }
}

TEST_CASE("a 16x8 dense layer with a scale for each channel is judged by each library") {
  const std::string dense = cat("FULLY_CONNECTED", k16x8, ";i1.scale=0.25,0.25,0.25,0.25,0.25");
  const Findings unnamed = findings_on("", dense);
  CHECK(gist(unnamed) == "warning other-library FULLY_CONNECTED 0");
  CHECK_HAS(unnamed.at(0).message, "fails on cmsis_nn and gives wrong numbers on esp_nn");
  CHECK(!has(findings_on("cortex-m4", dense).at(0).message, "esp_nn"));
  CHECK(gist(findings_on("cortex-m4+reference", dense)) ==
        "warning per-channel-weights FULLY_CONNECTED 0");
  CHECK(gist(findings_on("cortex-m4+cmsis_nn", dense)) ==
        "error unsupported-quantization FULLY_CONNECTED 0");
  CHECK_HAS(gist(findings_on("esp32s3+esp_nn", dense)), "error wrong-numbers FULLY_CONNECTED 0");
  // No newer TFLM helps on these two.
  for (const char* target : {"", "cortex-m4+cmsis_nn", "esp32s3+esp_nn"}) {
    for (const Finding& finding : findings_on(target, dense))
      CHECK(!has(finding.fix, "current TFLM"));
  }
}

// Each wrapper's Eval says which types reach its library.
TEST_CASE("a named library lists the heavy layers that it leaves to the reference") {
  const auto slow_on = [](const std::string& name) {
    std::string libraries;
    for (const char* target : {"m4+cmsis_nn", "esp32+esp_nn", "m4+reference", ""}) {
      if (has(gist(findings_on(target, name)), "note slow-kernel 0")) libraries += cat(target, " ");
    }
    return libraries;
  };
  const std::string esp = "esp32+esp_nn ";
  const std::string both = "m4+cmsis_nn " + esp;
  for (const char* op : {"CONV_2D", "DEPTHWISE_CONV_2D", "FULLY_CONNECTED"}) {
    CAPTURE(std::string(op));
    CHECK(slow_on(cat(op, kInt8)).empty());
    CHECK(slow_on(cat(op, k16x8)) == esp);
    CHECK(slow_on(cat(op, kFloat)) == both);
  }
  CHECK(slow_on(cat("CONV_2D", kInt8, ";dilation_w_factor=2;o0.shape=1,2,1,5")) == esp);
  CHECK(slow_on(cat("TRANSPOSE_CONV", kInt8)) == esp);
  CHECK(slow_on(cat("TRANSPOSE_CONV", k16x8)) == both);
  CHECK(slow_on("BATCH_MATMUL:data=INT8,weights=INT8") == esp);
  CHECK(slow_on("BATCH_MATMUL:data=FLOAT32,weights=FLOAT32") == both);
  for (const char* op : {"SVDF", "UNIDIRECTIONAL_SEQUENCE_LSTM"}) {
    CAPTURE(std::string(op));
    CHECK(slow_on(cat(op, ":data=INT8,weights=INT8,state=INT16,bias=INT32")) == esp);
    CHECK(slow_on(cat(op, ":data=FLOAT32,weights=FLOAT32,state=FLOAT32,bias=FLOAT32")) == both);
  }
  CHECK(slow_on("RELU:data=FLOAT32").empty());
}

TEST_CASE("CMSIS-NN's integer LSTM forgets its state between runs") {
  const std::string lstm =
      "UNIDIRECTIONAL_SEQUENCE_LSTM:data=INT8,weights=INT8,state=INT16,bias=INT32";
  CHECK_HAS(findings_on("m4+cmsis_nn", lstm).at(0).message, "from a state of zeros");
  CHECK_HAS(findings_on("", lstm).at(0).message, "with cmsis_nn");
  CHECK(findings_on("m4+reference", lstm).empty());
}

// The counts are those of RequestScratchBufferInArena in each wrapper's Prepare.
TEST_CASE("CMSIS-NN's dense layer over a sequence asserts on the scratch of earlier nodes") {
  const auto after = [](const std::vector<std::string>& names, const char* cpu = "m4") {
    const Findings findings = findings_on(cat(cpu, "+cmsis_nn").c_str(), sequence_after(names));
    const auto found = std::find_if(findings.begin(), findings.end(), [](const Finding& finding) {
      return has(finding.message, "4 earlier scratch buffers");
    });
    return std::string(found == findings.end() ? "runs" : severity_name(found->severity));
  };
  const std::string two = cat("TRANSPOSE_CONV", kInt8);
  const std::string three =
      "UNIDIRECTIONAL_SEQUENCE_LSTM:data=INT8,weights=INT8,state=INT16,bias=INT32";
  CHECK(after({}) == "error");
  CHECK(after({three}) == "error");
  CHECK(after({two, two}) == "runs");
  // The processors on which each of these requests one, by the library's get_buffer_size files.
  const std::string depthwise = cat("DEPTHWISE_CONV_2D", kInt8);
  const std::string int4 = ":data=INT8,weights=INT4,bias=INT32";
  const std::map<std::string, std::string> requesting = {
      {cat("CONV_2D", kInt8), "m3 m4 m55"},
      {cat("CONV_2D", k16x8), "m3 m4 m55"},
      {cat("CONV_2D", kInt8, ";i1.shape=5,1,1,1;o0.shape=1,3,3,5"), ""},
      {depthwise, "m4 m55"},
      {depthwise + ";i1.shape=1,3,3,5;o0.shape=1,1,1,5", "m55"},
      {depthwise + ";i0.shape=1,3,3,1;depth_multiplier=5", "m55"},
      {depthwise + ";i0.shape=2,3,3,5;o0.shape=2,2,2,5", ""},
      {"DEPTHWISE_CONV_2D" + int4, "m3 m4 m55"},
      {"DEPTHWISE_CONV_2D" + int4 + ";i0.shape=2,3,3,5;o0.shape=2,2,2,5", ""},
      {"CONV_2D" + int4 + ";i1.shape=5,1,1,1;o0.shape=1,3,3,5", ""},
      {"AVERAGE_POOL_2D:data=INT8", "m4"},
      {"BATCH_MATMUL:data=INT8,weights=INT8", "m55"}};
  for (const auto& layer : requesting) {
    for (const char* cpu : {"m3", "m4", "m55"}) {
      INFO(layer.first, " on ", cpu);
      CHECK(after({three, layer.first}, cpu) == (has(layer.second, cpu) ? "runs" : "error"));
    }
  }
  // With Helium, this one depends on a flag of the build.
  CHECK(after({three, cat("FULLY_CONNECTED", kInt8)}, "m55") == "warning");
  const std::string one =
      cat("FULLY_CONNECTED", kInt8, ";i0.shape=1,2,4;o0.shape=1,2,5;keep_num_dims=1");
  const Findings findings = findings_on("m4+cmsis_nn", sequence_after({three, one}));
  CHECK_HAS(gist(findings), "error unsupported-shape FULLY_CONNECTED 1;");
}

// cmsis_nn/svdf.cc asks for scratch buffer -1 there, and on a Cortex-M4 under QEMU it faults.
TEST_CASE("built for size, CMSIS-NN's SVDF with int8 state needs Helium") {
  const std::string svdf = "SVDF:data=INT8,weights=INT8,state=INT8,bias=INT32";
  CHECK(gist(findings_on("m4+cmsis_nn,for-size", svdf)) == "error unsupported-type SVDF 0");
  CHECK(findings_on("m4+cmsis_nn", svdf).empty());
  CHECK(findings_on("m55+cmsis_nn,for-size", svdf).empty());
}

TEST_CASE("a model from Vela names its NPU, and fails beside another") {
  const File u55 = compiled_for(0x00001006);
  const File u65 = compiled_for(0x10003009);
  CHECK(npu_name(compiled_npu(Loaded(u55).graph)) == "ethos-u55-64");
  CHECK(npu_name(compiled_npu(Loaded(u65).graph)) == "ethos-u65-512");
  CHECK(!compiled_npu(Loaded("keyword_int8").graph).is_stated());
  CHECK_HAS(findings_on("", u55).at(0).message, "ethos-u55-64");

  const std::string note = "note ethos-u CUSTOM:ethos-u 0";
  CHECK(judged_beside("Ethos_U55_64", u55) == note);
  CHECK(judged_beside("ethos-u55-128", u55) == "error npu-mismatch CUSTOM:ethos-u 0; " + note);
  CHECK(judged_beside("ethos-u55-64", ModelBuilder().node("ethos-u").build()) ==
        "warning unchecked CUSTOM:ethos-u 0; " + note);
  CHECK(judged_beside("ethos-u55-64", read_file(model_path("keyword_int8"))) == "warning ethos-u");
  CHECK_REFUSED(parse_npu("ethos-u55-65"), "the nearest is ethos-u55-64");
}
