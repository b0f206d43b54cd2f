#include <doctest/doctest.h>

#include "keyword_int8_model.h"
#include "support/model_builder.hpp"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

using namespace test;
using preflite::ErrorCode;
using preflite::OpSet;

namespace {

static_assert(preflite::check_ops(keyword_int8_model, OpSet{Op::kConv2D}).missing_count() == 4, "");

template <class Registered>
std::vector<std::string> missing(const File& file, const Registered& registered) {
  std::vector<std::string> lines;
  char line[80];
  const auto result = preflite::check_ops(
      bytes_of(file), registered,
      [&](const preflite::MissingOp& op) { lines.emplace_back(preflite::describe(op, line)); });
  CHECK(result.missing_count() == lines.size());
  CHECK(result.error().code == (lines.empty() ? ErrorCode::kNone : ErrorCode::kMissingOp));
  return lines;
}

}  // namespace

TEST_CASE("every missing op is reported once, with its first use") {
  ModelBuilder builder;
  // MUL and Mine are each listed twice, and first used through their later codes.
  builder.codes = {op_code(Op::kTanh), op_code(Op::kMul, 2), custom_code("Mine")};
  builder.node(Op::kAdd)
      .node(Op::kMul)
      .node(Op::kMul, {}, {}, {{"opcode_index", 1}})
      .subgraph()
      .subgraph();
  builder.node("Known").node("Mine").node("Mine", {}, {}, {{"opcode_index", 2}}).node(Op::kMul);
  const File file = builder.build();
  const std::vector<std::string> expected = {"MUL is not registered (subgraph 0, node 1)",
                                             "CUSTOM:Mine is not registered (subgraph 2, node 1)"};

  tflite::MicroMutableOpResolver<2> resolver;
  resolver.AddAdd();
  resolver.AddCustom("Known", nullptr);
  CHECK(missing(file, resolver) == expected);
  CHECK(missing(file, OpSet{Op::kAdd, "Known"}) == expected);
  CHECK(missing(file, [](preflite::OpId op) { return op == Op::kAdd || op == "Known"; }) ==
        expected);
  CHECK(missing(file, OpSet{Op::kAdd, Op::kMul, "Known", "Mine"}).empty());
}

TEST_CASE("hundreds of missing ops are all reported") {
  ModelBuilder builder;
  for (int i = 0; i < 600; ++i) builder.node("op" + std::to_string(i));
  CHECK(missing(builder.build(), OpSet{}).size() == 600);
}

TEST_CASE("guarantee 5: damage never looks like absence") {
  const File file =
      ModelBuilder().node(Op::kMul).node(Op::kMul, {}, {}, {{"opcode_index", 7}}).build();
  int calls = 0;
  const auto result =
      preflite::check_ops(bytes_of(file), OpSet{}, [&](const preflite::MissingOp&) { ++calls; });
  CHECK(result.error().code == ErrorCode::kBadOpCodeIndex);
  CHECK(result.error().is_damage());
  CHECK(calls == 0);
  CHECK(!preflite::ops_of(bytes_of(file)).ok());
  CHECK(preflite::ops_of({nullptr, 0}).error().code == ErrorCode::kTooShort);
  CHECK(!preflite::check_ops(preflite::Bytes{file.data(), -1}, OpSet{}).ok());
}

TEST_CASE("describe cuts its text to fit, and keeps a name from steering the terminal") {
  const File file = ModelBuilder().node("a\x1b[2J\xff").node(Op::kAdd).node(Op::kMul).build();
  const auto result = preflite::check_ops(bytes_of(file), OpSet{});
  const std::string whole = "CUSTOM:a?[2J? is not registered (subgraph 0, node 0), and 2 more";
  for (size_t capacity = 1; capacity < 70; ++capacity) {
    std::vector<char> buffer(capacity, 'x');
    CHECK(preflite::describe(result, buffer.data(), capacity) ==
          std::min(capacity - 1, whole.size()));
    CHECK(buffer.data() == whole.substr(0, capacity - 1));
  }
  CHECK(preflite::describe(result, nullptr, 0) == 0);
  char line[80];
  CHECK(std::string(preflite::describe(preflite::Error{ErrorCode::kBadString, 4000000000}, line)) ==
        "cut off or damaged: a string has no end (at byte 4000000000)");
}
