#include <preflite/host/release.hpp>
#include <preflite/host/resolver_header.hpp>
#include <preflite/host/tflm_check.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

std::string verdict_on(const File& file, const TflmTarget& target = {}) {
  return gist(check_tflm(Loaded(file).graph, target));
}
std::string verdict_on(const char* name) { return gist(check_tflm(Loaded(name).graph)); }

File one_op(Op op, const std::vector<TensorType>& inputs, TensorType output,
            const Fields& each = scaled({0.5F})) {
  ModelBuilder builder;
  Ints indices;
  for (const TensorType type : inputs) indices.push_back(builder.tensor(type, {2}, each));
  const int64_t result = builder.tensor(output, {2}, each);
  return builder.node(op, indices, {result}).build(indices, {result});
}

constexpr TensorType kF32 = TensorType::kFloat32;
constexpr TensorType kI8 = TensorType::kInt8;
constexpr TensorType kU8 = TensorType::kUInt8;

}  // namespace

TEST_CASE("converted models get the verdicts that TFLM gives them") {
  CHECK(verdict_on("keyword_int8").empty());
  CHECK(verdict_on("loop").empty());
  CHECK(verdict_on("keyword_hybrid") == "error hybrid FULLY_CONNECTED 3");
  CHECK(verdict_on("flex") == "error flex-op CUSTOM:FlexErf 0; error no-kernel GELU 1");
  CHECK(verdict_on("sparse") == "error no-kernel DENSIFY 0");
  CHECK_HAS(verdict_on("keyword_float16"), "error unsupported-type DEQUANTIZE 0 1");
  CHECK_HAS(verdict_on("keyword_appended"), "error external-weights CONV_2D 0");
}

TEST_CASE("types and scales") {
  CHECK(verdict_on(one_op(Op::kQuantize, {kU8}, kI8)).empty());
  CHECK(verdict_on(one_op(Op::kQuantize, {kF32}, kU8)) == "error unsupported-type QUANTIZE 0");
  CHECK(verdict_on(one_op(Op::kConv2D, {kU8, kU8}, kU8)) == "error unsupported-type CONV_2D 0");
  TflmTarget legacy;
  legacy.is_legacy = true;
  CHECK(verdict_on(one_op(Op::kConv2D, {kU8, kU8}, kU8), legacy) ==
        "warning unsupported-type CONV_2D 0");
  CHECK(verdict_on(one_op(Op::kArgMax, {kF32, TensorType::kInt32}, TensorType::kInt64)) ==
        "error unsupported-type ARG_MAX 0");
  CHECK(verdict_on(one_op(Op::kReshape, {TensorType::kString}, kF32)) ==
        "error unsupported-type RESHAPE 0");
  CHECK(verdict_on(one_op(Op::kAdd, {kI8, kI8}, kI8, {})) == "error missing-scale ADD 0");
  CHECK(verdict_on(one_op(Op::kMaximum, {kI8, kI8}, kI8, {})).empty());
  CHECK(verdict_on(one_op(Op::kPad, {kF32, TensorType::kInt32}, kF32)) ==
        "error non-constant PAD 0");
}

TEST_CASE("the advice follows the type itself, not a part of its name") {
  const auto fix_for = [](TensorType type) {
    return check_tflm(Loaded(one_op(Op::kCeil, {type}, type)).graph).at(0).fix;
  };
  CHECK_HAS(fix_for(TensorType::kInt16), "quantize to int8");
  CHECK(!has(fix_for(TensorType::kUInt16), "quantize to int8"));
  CHECK_HAS(fix_for(TensorType::kFloat16), "without float16");
  CHECK(!has(fix_for(TensorType::kBFloat16), "without float16"));
}

TEST_CASE("custom ops need a kernel from somewhere") {
  const File file = ModelBuilder().node("Mine").node("ethos-u").node("Mine").build();
  const std::string notes = "note ethos-u CUSTOM:ethos-u 1";
  CHECK(verdict_on(file) == "error no-kernel CUSTOM:Mine 0 2; " + notes);
  TflmTarget target;
  target.own_kernels = {"CUSTOM:Mine"};
  CHECK(verdict_on(file, target) == notes);
}

TEST_CASE("the graph's structure") {
  ModelBuilder builder;
  for (int i = 0; i < 3; ++i) builder.floats();
  SUBCASE("out of order") {
    CHECK(verdict_on(builder.node(Op::kRelu, {1}, {2}).node(Op::kRelu, {0}, {1}).build({0}, {2})) ==
          "error operator-order RELU 0");
  }
  SUBCASE("a fork is in order") {
    CHECK(verdict_on(builder.node(Op::kRelu, {0}, {1}).node(Op::kRelu, {0}, {2}).build({0}, {2, 1}))
              .empty());
  }
  SUBCASE("never written") {
    CHECK(verdict_on(builder.node(Op::kRelu, {1}, {2}).build({0}, {2})) ==
          "error unwritten-tensor RELU 0");
  }
  SUBCASE("never written, for a custom op that TFLM ships") {
    const int64_t samples = builder.tensor(TensorType::kInt16, {4});
    const Ints results = {builder.tensor(TensorType::kInt16, {4}),
                          builder.tensor(TensorType::kInt32, {})};
    CHECK(verdict_on(builder.node("SignalFftAutoScale", {samples}, results).build({0})) ==
          "error unwritten-tensor CUSTOM:SignalFftAutoScale 0");
  }
  SUBCASE("an input in flash, whose buffer also claims to lie after the model") {
    builder.buffers.push_back(table("Buffer", {{"data", blob(File(4))}, {"offset", 8}}));
    const auto buffer = static_cast<int64_t>(builder.buffers.size()) - 1;
    CHECK(verdict_on(builder.build({builder.tensor(kF32, {1}, {{"buffer", buffer}})})) ==
          "error bad-operands");
  }
  SUBCASE("an output that is never written") {
    CHECK(verdict_on(builder.build({0}, {1})) == "error unwritten-tensor");
  }
  SUBCASE("an input in flash") {
    CHECK(verdict_on(builder.build({builder.tensor(kF32, {1}, {}, File(4))})) ==
          "error bad-operands");
  }
  SUBCASE("a huge tensor that no node uses") {
    builder.floats({1 << 15, 1 << 15});
    CHECK(verdict_on(builder.build()) == "error too-large");
  }
  SUBCASE("a variable with data") {
    const int64_t state = builder.tensor(kF32, {4}, {{"is_variable", true}}, File(16, 1));
    CHECK(verdict_on(builder.node(Op::kRelu, {state}, {2}).build()) ==
          "error wrong-numbers RELU 0");
  }
  SUBCASE("compressed weights") {
    const int64_t indices = builder.tensor(kF32, {4}, {}, File(1));
    const File file =
        builder.node(Op::kRelu, {indices}, {2}).metadata("COMPRESSION_METADATA", File(8)).build();
    CHECK(verdict_on(file) == "warning compressed");
    CHECK_HAS(check_tflm(Loaded(file).graph).at(0).fix, "-DUSE_TFLM_COMPRESSION");
    TflmTarget target;
    target.build.compression = preflite::BuildFlag::kOff;
    CHECK(verdict_on(file, target) == "error compressed");
  }
  SUBCASE("an intermediate") {
    CHECK(verdict_on(builder.node(Op::kRelu, {0}, {2}, {{"intermediates", {1}}}).build({0})) ==
          "error intermediate-tensor RELU 0");
  }
  SUBCASE("an omitted intermediate") {
    CHECK(verdict_on(builder.node(Op::kRelu, {0}, {2}, {{"intermediates", {-1}}}).build({0})) ==
          "error intermediate-tensor RELU 0");
  }
  SUBCASE("short data") {
    CHECK(verdict_on(
              builder.node(Op::kRelu, {builder.tensor(kF32, {4}, {}, File(15))}, {2}).build()) ==
          "error short-buffer RELU 0");
  }
  SUBCASE("sparse data") {
    CHECK(verdict_on(builder
                         .node(Op::kRelu,
                               {builder.tensor(kF32, {4}, {{"sparsity", table()}}, File(4))}, {2})
                         .build()) == "error sparse-weights RELU 0");
  }
  SUBCASE("data in another file") {
    CHECK(verdict_on(
              builder.node(Op::kRelu, {builder.tensor(kF32, {4}, {{"external_buffer", 1}})}, {2})
                  .build()) == "error external-weights RELU 0");
  }
  SUBCASE("a dynamic batch") {
    CHECK(verdict_on(builder.build({builder.tensor(
              kF32, {1, 2}, {{"shape_signature", {-1, 2}}})})) == "note dynamic-shape");
  }
  SUBCASE("a dynamic length") {
    CHECK(verdict_on(builder.build({builder.tensor(
              kF32, {1, 1}, {{"shape_signature", {1, -1}}})})) == "warning dynamic-shape");
  }
  SUBCASE("recursion") {
    CHECK(verdict_on(builder
                         .node(Op::kCallOnce, {}, {},
                               options("CallOnceOptions", {{"init_subgraph_index", 0}}))
                         .build()) == "error recursive-subgraph");
  }
  SUBCASE("a short offline plan") {
    CHECK(verdict_on(builder.metadata("OfflineMemoryAllocation", packed({1, 0, 3, 0})).build()) ==
          "error offline-plan");
  }
  SUBCASE("another schema") {
    builder.root = {{"version", 2}};
    CHECK(verdict_on(builder.build()) == "error schema-version");
  }
}

// MicroInterpreter and its allocator follow these without a look.
TEST_CASE("a list that the file leaves out") {
  const auto without = [](const char* list) {
    Fields lists = {{"tensors", tables({})}, {"inputs", Ints()}, {"outputs", Ints()}};
    lists.erase(list);
    ModelBuilder builder;
    builder.root = {{"subgraphs", tables({table("SubGraph", lists)})}};
    return verdict_on(builder.write());
  };
  CHECK(without("operators").empty());
  for (const char* list : {"tensors", "inputs", "outputs"})
    CHECK(without(list) == "error bad-operands");
}

// MicroResourceVariables gives a variable the bytes of its first assignment, for good.
TEST_CASE("the nodes that share a resource variable") {
  ModelBuilder builder;
  const auto handle = [&](const Fields& name) {
    const int64_t tensor = builder.tensor(TensorType::kResource, {});
    builder.node(Op::kVarHandle, {}, {tensor}, options("VarHandleOptions", name));
    return tensor;
  };
  const int64_t variable = handle({{"shared_name", "v"}});
  const int64_t four = builder.floats({4});
  const auto errors = [&] {
    const std::string all = verdict_on(builder.build({four}));
    return all.substr(0, all.find("note resource-variables"));
  };
  SUBCASE("agree") {
    builder.node(Op::kAssignVariable, {variable, four});
    builder.node(Op::kReadVariable, {variable}, {builder.floats({2, 2})});
    CHECK(errors().empty());
  }
  SUBCASE("differ in size") {
    builder.node(Op::kAssignVariable, {variable, four});
    builder.node(Op::kReadVariable, {variable}, {builder.floats({5})});
    CHECK(errors() == "error resource-variables READ_VARIABLE 2; ");
  }
  SUBCASE("never assign it") {
    builder.node(Op::kReadVariable, {variable}, {builder.floats({4})});
    CHECK(errors() == "error resource-variables READ_VARIABLE 1; ");
  }
  SUBCASE("have a second one without a name") {
    handle({});
    CHECK(errors() == "error resource-variables VAR_HANDLE 1; ");
  }
  SUBCASE("have a container after one without") {
    handle({{"container", ""}, {"shared_name", "w"}});
    CHECK(errors() == "error resource-variables VAR_HANDLE 1; ");
  }
  SUBCASE("have a first one without a name") {
    builder = ModelBuilder();
    builder.floats();
    builder.floats();
    handle({});
    SUBCASE("alone") { CHECK(errors().empty()); }
    SUBCASE("before another") {
      handle({{"shared_name", "w"}});
      CHECK(errors() == "error resource-variables VAR_HANDLE 1; ");
    }
  }
}

TEST_CASE("a long chain of sound layers has no finding") {
  CHECK(verdict_on(chain_model(2000)).empty());
}

TEST_CASE("LiteRT is judged by op versions, and needs even the op codes that nothing uses") {
  ModelBuilder builder;
  builder.codes = {op_code(Op::kFullyConnected, 12), op_code(Op::kGelu)};
  const Loaded model(builder.node(Op::kFullyConnected)
                         .node(Op::kFullyConnected, {}, {}, {{"opcode_index", 0}})
                         .node("FlexErf")
                         .node("Mfcc")
                         .build());
  CHECK(to_string(*oldest_release(model.graph)) == "2.17.0");
  CHECK(gist(check_litert(model.graph, {parse_release("2.17"), true})) == "note oldest-runtime");
  CHECK(gist(check_litert(model.graph, {parse_release("2.8.4")})) ==
        "error flex-op CUSTOM:FlexErf 2; error op-version FULLY_CONNECTED 1; error op-version "
        "GELU; note oldest-runtime");
  const std::string header = litert_resolver_header(litert_op_usage({&model.graph}), "Ops");
  CHECK_HAS(header, "tflite::ops::builtin::Register_FULLY_CONNECTED(), 1, 12);");
  CHECK_HAS(header, "Register_GELU(), 1, 1);");
  CHECK_HAS(header, "resolver.AddCustom(\"Mfcc\", tflite::ops::custom::Register_MFCC(), 1, 1);");
}
