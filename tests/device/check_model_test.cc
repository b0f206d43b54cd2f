// The expected faults are those that tests/tflm/ has recorded TFLM to have. The host tests hold
// every rule to those recordings; these are about the call.
#include <doctest/doctest.h>

#include <preflite/tflm.hpp>

#include "keyword_int8_model.h"
#include "loop_model.h"
#include "support/model_builder.hpp"

using namespace test;
using preflite::check_model;
using preflite::ModelFault;
using preflite::ModelRule;
using preflite::OpSet;

namespace {

using Lines = std::vector<std::string>;

constexpr auto kKeywordOps = preflite::ops_of(keyword_int8_model).value();
constexpr auto kLoopOps = preflite::ops_of(loop_model).value();
constexpr auto kKeyword = preflite::open_model(keyword_int8_model).value();
constexpr OpSet kOps{Op::kRelu, Op::kReshape, Op::kSoftmax, Op::kGelu, "Mine", Op::kFullyConnected};
constexpr OpSet kOwn{Op::kGelu, Op::kRelu, "Mine"};
constexpr OpSet kCalls{Op::kCallOnce};
constexpr preflite::Target kAny{};
constexpr preflite::Target kArm{preflite::Cpu::kCortexM4, preflite::KernelLibrary::kCmsisNn};

static_assert(check_model<kKeywordOps>(kKeyword).ok(), "");
static_assert(check_model<kLoopOps>(preflite::open_model(loop_model).value()).ok(), "");
static_assert(!check_model<kLoopOps>(kKeyword).ok(), "");
static_assert(check_model<preflite::kNoOps>(kKeyword).fault_count() == 5, "");
constexpr bool kIsTaken = check_model<kOps>(kKeyword).ok();
static_assert(!kIsTaken && check_model<kOps>(kKeyword).first_fault().op == Op::kConv2D, "");

template <const OpSet& kSet = kOps, const preflite::Target& kTarget = kAny,
          const OpSet& kItsOwn = preflite::kNoOps>
Lines faults(const File& file) {
  Lines lines;
  char line[128];
  const preflite::Model model = preflite::open_model(bytes_of(file)).value();
  const auto told = check_model<kSet, kTarget, kItsOwn>(
      model, [&](const ModelFault& fault) { lines.emplace_back(preflite::describe(fault, line)); });
  const auto quiet = check_model<kSet, kTarget, kItsOwn>(model);
  for (const preflite::ModelResult& result : {told, quiet}) {
    CHECK(result.fault_count() == lines.size());
    CHECK(result.error().code ==
          (lines.empty() ? preflite::ErrorCode::kNone : preflite::ErrorCode::kBrokenRule));
    const std::string more =
        lines.size() > 1 ? ", and " + std::to_string(lines.size() - 1) + " more" : "";
    CHECK(preflite::describe(result, line) == (lines.empty() ? "ok" : lines[0] + more));
  }
  return lines;
}

// Each RESHAPE stores -1 for its output's size, so its kernel works that out. A RELU reads each,
// either straight after it, or after them all.
File reshapes(int64_t count, bool are_read_late) {
  ModelBuilder builder;
  const int64_t start = builder.floats({2, 2});
  Ints waiting;
  for (int64_t at = 0; at < count; ++at) {
    waiting.push_back(builder.floats({-1}));
    builder.node(Op::kReshape, {start}, {waiting.back()});
    if (are_read_late && at + 1 != count) continue;
    for (const int64_t flat : waiting) builder.node(Op::kRelu, {flat}, {builder.floats({4})});
    waiting.clear();
  }
  return builder.build({start}, {});
}

}  // namespace

TEST_CASE("check_model reports every fault, of nodes and of the graph") {
  ModelBuilder builder;
  const int64_t start = builder.floats({1, 4});
  const int64_t late = builder.floats({1, 4});
  const int64_t weights = builder.tensor(TensorType::kFloat32, {3, 4}, {}, File(47));
  const int64_t integers = builder.tensor(TensorType::kInt32, {1, 4});
  builder.node(Op::kFullyConnected, {late, weights}, {builder.floats({1, 3})})
      .node(Op::kRelu, {start}, {late})
      .node(Op::kSoftmax, {start, start}, {builder.floats({1, 4})})
      .node(Op::kRelu, {start}, {integers});
  builder.root = {{"version", 2}};
  CHECK(faults(builder.build({start}, {builder.floats()})) ==
        Lines{"SOFTMAX has 2 inputs, and the kernel takes 1 (subgraph 0, node 2)",
              "RELU has output 0 in a type that the kernel does not take (subgraph 0, node 3)",
              "the model has the schema version 2, and TFLM takes 3",
              "FULLY_CONNECTED reads tensor 1 before node 1 writes it (subgraph 0, node 0)",
              "FULLY_CONNECTED has too little data for tensor 2 (subgraph 0, node 0)",
              "the model has tensor 6, which nothing writes (subgraph 0)"});
}

TEST_CASE("weights that lie after the FlatBuffer are a fault, since TFLM does not look there") {
  const File file = read_file(model_path("keyword_appended"));
  const preflite::Model model = preflite::open_model(bytes_of(file)).value();
  int outside = 0;
  check_model<kOps>(model, [&](const ModelFault& fault) {
    if (fault.rule == ModelRule::kExternalData) ++outside;
  });
  int appended = 0;
  for (const preflite::Tensor tensor : model.subgraphs()[0].tensors())
    appended += model.buffers()[tensor.buffer_index()].is_appended() ? 1 : 0;
  CHECK((outside == appended && appended > 0));
}

TEST_CASE("a fault's record has its place and its numbers") {
  ModelBuilder builder;
  const int64_t start = builder.tensor(TensorType::kInt8, {1, 4}, scaled({0.5F}));
  const int64_t end = builder.tensor(TensorType::kInt8, {1, 4}, scaled({1.0F / 256}, {-5}));
  const File file =
      builder.node(Op::kSoftmax, {start}, {end}, options("SoftmaxOptions", {{"beta", 0x3f800000}}))
          .build({start}, {end});
  const ModelFault fault =
      check_model<kOps>(preflite::open_model(bytes_of(file)).value()).first_fault();
  CHECK(fault.rule == ModelRule::kZeroPoint);
  CHECK((fault.op == Op::kSoftmax && fault.subgraph == 0 && fault.node == 0));
  CHECK((fault.is_output && fault.operand == 0 && fault.tensor == end && !fault.is_silent));
  CHECK((fault.found == -5 && fault.low == -128 && fault.high == -128));
  CHECK(faults(file) == Lines{"SOFTMAX has the zero point -5 on output 0, and the kernel takes "
                              "-128 (subgraph 0, node 0)"});

  ModelBuilder shuffled;
  const int64_t data = shuffled.floats({1, 4});
  shuffled.node(
      Op::kFullyConnected, {data, shuffled.tensor(TensorType::kFloat32, {3, 4}, {}, File(48))},
      {shuffled.floats({1, 3})}, options("FullyConnectedOptions", {{"weights_format", 1}}));
  const File other = shuffled.build({data}, {});
  const ModelFault silent =
      check_model<kOps>(preflite::open_model(bytes_of(other)).value()).first_fault();
  CHECK((silent.is_silent && silent.operand == preflite::kNoOperand));
  CHECK(std::string(preflite::option_name(silent)) == "weights_format");
  CHECK(std::string(preflite::option_name(fault)).empty());
}

TEST_CASE(
    "an op outside the set is a fault, and so is one without a kernel unless it is your own") {
  ModelBuilder builder;
  const int64_t start = builder.tensor(TensorType::kInt32, {4});
  for (const Op op : {Op::kTanh, Op::kGelu, Op::kRelu})
    builder.node(op, {start}, {builder.tensor(TensorType::kInt32, {4})});
  const File file = builder.node("Mine").node("Theirs").build({start}, {});
  const std::string tanh = "TANH has no kernel in this firmware (subgraph 0, node 0)";
  const std::string theirs = "CUSTOM:Theirs has no kernel in this firmware (subgraph 0, node 4)";
  CHECK(faults(file) ==
        Lines{tanh, "GELU has no kernel in this firmware (subgraph 0, node 1)",
              "RELU has input 0 in a type that the kernel does not take (subgraph 0, node 2)",
              "CUSTOM:Mine has no kernel in this firmware (subgraph 0, node 3)", theirs});
  CHECK(faults<kOps, kAny, kOwn>(file) == Lines{tanh, theirs});
}

TEST_CASE("a library's rules hold where the target names it") {
  ModelBuilder builder;
  const int64_t data = builder.floats({4});
  const int64_t weights = builder.tensor(TensorType::kFloat32, {3, 4}, {}, File(48));
  const File file =
      builder.node(Op::kFullyConnected, {data, weights}, {builder.floats({3})}).build({data}, {});
  CHECK(faults(file).empty());
  CHECK(faults<kOps, kArm>(file) == Lines{"FULLY_CONNECTED has output 0 of rank 1, and the kernel "
                                          "takes 2 to 4 (subgraph 0, node 0)"});
}

TEST_CASE("a model that is past a limit never passes") {
  CHECK(faults(reshapes(40, false)).empty());
  CHECK(faults(reshapes(2, true)).empty());
  CHECK(faults(reshapes(3, true)) ==
        Lines{"the model computes too many shapes at once to check: raise PREFLITE_TENSOR_NOTES"});

  const auto with_subgraphs = [](int count) {
    ModelBuilder builder;
    for (int at = 0; at < count; ++at) builder.subgraph();
    return faults<kCalls>(builder.write());
  };
  CHECK(with_subgraphs(256).empty());
  CHECK(with_subgraphs(257) ==
        Lines{"the model is past what can be checked here: run preflite check"});
}

TEST_CASE("guarantee 2: check_model's searches are bounded by the file's size") {
  // Each node reads what the first wrote, so the search for its writer goes back through them all.
  const auto fan = [](int count) {
    ModelBuilder builder;
    const int64_t start = builder.floats();
    const int64_t shared = builder.floats();
    const int64_t end = builder.floats();
    builder.node(Op::kRelu, {start}, {shared});
    for (int at = 0; at < count; ++at) builder.node(Op::kRelu, {shared}, {end});
    const File file = builder.build({start}, {end});
    return check_model<kOps>(preflite::open_model(bytes_of(file)).value());
  };
  CHECK(fan(500).fault_count() == 0);
  const preflite::ModelResult result = fan(2500);
  CHECK((result.fault_count() == 1 && result.first_fault().rule == ModelRule::kPastLimits));
}

TEST_CASE("guarantee 4: a model is checked and sized at any address") {
  for (size_t offset = 1; offset < 4; ++offset) {
    File file(offset);
    file.insert(file.end(), kKeyword.bytes().begin(), kKeyword.bytes().end());
    const preflite::Model model =
        preflite::open_model({file.data() + offset, file.size() - offset}).value();
    CHECK(check_model<kKeywordOps>(model).fault_count() == 0);
    // As measured on TFLM.
    CHECK(preflite::arena_bytes<kKeywordOps, preflite::workspace_words(kKeyword), kArm>(model)
              .value() == 1860);
  }
}
