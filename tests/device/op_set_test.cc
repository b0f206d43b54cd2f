#include <doctest/doctest.h>

#include "ModelOpsSet.h"
#include "keyword_int8_model.h"
#include "loop_model.h"
#include "support/model_builder.hpp"

using namespace test;
using preflite::OpSet;

namespace {

constexpr OpSet kKeywordOps = preflite::ops_of(keyword_int8_model).value();
constexpr OpSet kLoopOps = preflite::ops_of(loop_model).value();
static_assert(kKeywordOps == OpSet{Op::kConv2D, Op::kDepthwiseConv2D, Op::kReshape,
                                   Op::kFullyConnected, Op::kSoftmax},
              "");
static_assert(kLoopOps.contains(Op::kWhile) && kLoopOps.contains(Op::kTanh),
              "TANH is in a subgraph");
static_assert((kKeywordOps | kLoopOps) == kModelOps && kModelOps - kLoopOps == kKeywordOps, "");
static_assert(preflite::require_ops<kModelOps, kLoopOps>(), "");
static_assert(kLoopOps.is_subset_of(kModelOps) && !kModelOps.is_subset_of(kLoopOps), "");
static_assert(OpSet{"a", Op::kAdd, "a"}.size() == 2 && OpSet{"a"} != OpSet{"b"} && OpSet{}.empty(),
              "");

std::string listed(const OpSet& ops) {
  std::string names;
  char line[40];
  for (const preflite::OpId op : ops) names += std::string(preflite::describe(op, line)) + " ";
  return names;
}

}  // namespace

TEST_CASE("a set iterates builtins by code, then custom ops by name") {
  const OpSet ops{"b", static_cast<Op>(9000), Op::kGelu, "ab", static_cast<Op>(300), "", Op::kAdd,
                  "a"};
  CHECK(listed(ops) == "ADD GELU BUILTIN_300 BUILTIN_9000 CUSTOM: CUSTOM:a CUSTOM:ab CUSTOM:b ");
  CHECK((ops.contains("ab") && !ops.contains("abc") && !ops.contains(static_cast<Op>(301))));
  CHECK(listed(ops - OpSet{"a", "", "b", Op::kAdd, static_cast<Op>(300)}) ==
        "GELU BUILTIN_9000 CUSTOM:ab ");
}

TEST_CASE("ops_of unites several models, and gives the first error") {
  const File first = ModelBuilder().node(Op::kAdd).node("Mine").build();
  const File second = ModelBuilder().node(Op::kMul).node(Op::kAdd).build();
  const File third = ModelBuilder().node("Theirs").build();
  CHECK(preflite::ops_of(bytes_of(first), bytes_of(second)).value() ==
        OpSet{Op::kAdd, Op::kMul, "Mine"});
  CHECK(preflite::ops_of(bytes_of(third), bytes_of(second), bytes_of(first)).value() ==
        OpSet{Op::kAdd, Op::kMul, "Mine", "Theirs"});
  const File foreign(8);
  CHECK(preflite::ops_of(bytes_of(first), {}, bytes_of(foreign)).error().code ==
        preflite::ErrorCode::kTooShort);
}

TEST_CASE("ops_of takes the used ops of all subgraphs, once each, and outlives the model") {
  ModelBuilder builder;
  builder.codes = {op_code(Op::kTanh), custom_code("Unused"), op_code(Op::kMul)};
  builder.node(Op::kMul).node(Op::kMul, {}, {}, {{"opcode_index", 2}}).subgraph().node("Mine");
  const OpSet ops = preflite::ops_of(bytes_of(builder.build())).value();
  CHECK(listed(ops) == "MUL CUSTOM:Mine ");
}

TEST_CASE("a full set is an error, never a dropped op") {
  ModelBuilder names;
  ModelBuilder codes;
  for (int i = 0; i < 9; ++i) {
    names.node(std::string(60, 'a') + std::to_string(i));
    codes.node(static_cast<Op>(1000 + i));
  }
  CHECK(preflite::ops_of(bytes_of(names.build())).error().code == preflite::ErrorCode::kOpSetFull);
  CHECK(preflite::ops_of(bytes_of(codes.build())).error().code == preflite::ErrorCode::kOpSetFull);

  OpSet full{std::string(PREFLITE_OP_NAME_BYTES - 1, 'a').c_str()};
  CHECK(!full.insert(""));
  CHECK(full.size() == 1);
  CHECK(full.united_with(OpSet{"b"}).error().code == preflite::ErrorCode::kOpSetFull);
  CHECK(full.united_with(OpSet{Op::kAdd}).value().size() == 2);
}

TEST_CASE("a bare Op::kCustom stands for any custom op, on either side, and has no name") {
  const preflite::OpId mine = preflite::OpId::custom("Mine");
  const preflite::OpId bare = mine.code();
  CHECK((mine == Op::kCustom && Op::kCustom == mine && Op::kAdd != mine));
  CHECK(("Mine" == mine && "Other" != mine));
  CHECK((bare != mine && mine != bare && bare != "Mine" && bare == preflite::OpId(Op::kCustom)));
  CHECK((OpSet{"Mine"}.contains(bare) && !OpSet{Op::kAdd}.contains(bare)));
  CHECK(*preflite::tflm_method_of(bare) == '\0');
  char line[40];
  CHECK(std::string(preflite::describe(mine.code(), line)) == "CUSTOM");
}
