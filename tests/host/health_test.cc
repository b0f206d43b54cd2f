#include <preflite/host/check.hpp>
#include <preflite/host/gate.hpp>
#include <preflite/host/health.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

// The op reads the model's input and one constant.
File with_constant(Op op, TensorType type, const Ints& shape, const File& data,
                   const Fields& more = {}) {
  ModelBuilder builder;
  builder.floats({1, 2});
  builder.tensor(type, shape, named("w") + more, data);
  return builder.node(op, {0, 1}, {builder.floats({1, 2})}).build({0}, {2});
}

File with_floats(Op op, const std::vector<float>& values) {
  return with_constant(op, TensorType::kFloat32, {static_cast<int64_t>(values.size() / 2), 2},
                       packed_reals(values));
}

struct IntegerLayer {
  Op op = Op::kFullyConnected;
  float input_scale = 0.5F;
  float weight_scale = 0.25F;
  float bias_scale = 0.125F;
  float output_scale = 1;
  int64_t bias = 7;

  File file() const {
    ModelBuilder builder;
    builder.tensor(TensorType::kInt8, {1, 1}, scaled({input_scale}));
    builder.tensor(TensorType::kInt8, {1, 1}, scaled({weight_scale}), {3});
    builder.tensor(TensorType::kInt32, {1}, scaled({bias_scale}), packed({bias}));
    builder.tensor(TensorType::kInt8, {1, 1}, scaled({output_scale}));
    return builder.node(op, {0, 1, 2}, {3}).build({0}, {3});
  }
};

std::string health_of(const File& file) { return gist(check_health(Loaded(file).graph).findings); }

}  // namespace

TEST_CASE("a NaN is an error where it spreads, and an infinity where it multiplies") {
  const float nan = std::nanf("");
  CHECK(health_of(with_floats(Op::kFullyConnected, {1, 3e38F, -3e38F, 2})).empty());
  CHECK(health_of(with_floats(Op::kFullyConnected, {1, -nan, 1, 2})) ==
        "error non-finite FULLY_CONNECTED 0");
  CHECK(health_of(with_floats(Op::kMul, {1, HUGE_VALF})) == "error non-finite MUL 0");
  CHECK(health_of(with_floats(Op::kAdd, {1, nan})) == "error non-finite ADD 0");
  CHECK(health_of(with_floats(Op::kAdd, {0, -HUGE_VALF})).empty());
  CHECK(health_of(with_floats(Op::kSelectV2, {nan, nan})) == "warning non-finite SELECT_V2 0");

  const Loaded broken(with_floats(Op::kFullyConnected, {nan, HUGE_VALF, nan, 2}));
  CHECK_HAS(check_models({&broken.graph}).at(0).message, "2 NaNs and 1 infinite value");
  CHECK(gist(gate_model(broken.graph, {parse_rule("check", "yes")})) ==
        "error non-finite FULLY_CONNECTED 0");
  const WeightHealth row = check_health(broken.graph).weights.at(0);
  CHECK((row.nan_count == 2 && row.infinite_count == 1 && row.stats.mean == 2));
}

TEST_CASE("each kind of float has NaNs of its own, behind a DEQUANTIZE too") {
  struct Kind {
    TensorType type;
    size_t width;
    int64_t largest;
    int64_t nan;
  };
  for (const Kind& kind : {Kind{TensorType::kFloat16, 2, 0x7bff, 0xfc01},
                           Kind{TensorType::kBFloat16, 2, 0x7f7f, 0x7f81},
                           Kind{TensorType::kFloat8E5M2, 1, 0x7b, 0x7d},
                           Kind{TensorType::kFloat8E4M3FN, 1, 0x7e, 0xff},
                           Kind{TensorType::kFloat64, 8, 0x7fefffffffffffff, 0x7ff0000000000001}}) {
    for (const int64_t value : {kind.largest, kind.nan}) {
      ModelBuilder builder;
      builder.tensor(kind.type, {1}, {}, packed({value}, kind.width));
      builder.node(Op::kDequantize, {0}, {builder.floats({1})});
      builder.node(Op::kAdd, {1, 1}, {builder.floats({1})});
      CHECK(health_of(builder.build({}, {2})) ==
            (value == kind.nan ? "error non-finite ADD 1" : ""));
    }
  }
}

TEST_CASE("dead layers and channels are found along each op's own axis") {
  CHECK(health_of(with_floats(Op::kFullyConnected, {0, 0, 0, 0})) ==
        "warning dead-layer FULLY_CONNECTED 0");
  CHECK(health_of(with_floats(Op::kFullyConnected, {0, 1e-7F, 1, 2})) ==
        "note dead-channels FULLY_CONNECTED 0");
  CHECK(health_of(with_floats(Op::kFullyConnected, {0, 0, 0, 0, 1, 2})) ==
        "warning dead-channels FULLY_CONNECTED 0");
  CHECK(health_of(with_floats(Op::kFullyConnected, {0, 1, 0, 2})).empty());
  CHECK(health_of(with_floats(Op::kDepthwiseConv2D, {0, 1, 0, 2})) ==
        "note dead-channels DEPTHWISE_CONV_2D 0");
  CHECK(health_of(with_floats(Op::kAdd, {0, 0})).empty());
  // The converter gives a channel of zeros a tiny scale, and what was left of it any integers.
  CHECK(health_of(with_constant(Op::kFullyConnected, TensorType::kInt8, {2, 2}, {127, 9, 127, 9},
                                scaled({3.9e-9F, 0.01F}, {0, 0}))) ==
        "note dead-channels FULLY_CONNECTED 0");
  CHECK(health_of(with_constant(Op::kFullyConnected, TensorType::kUInt8, {2, 2}, File(4, 128),
                                scaled({1}, {128}))) == "warning dead-layer FULLY_CONNECTED 0");
  CHECK(health_of(with_constant(Op::kFullyConnected, TensorType::kFloat32, {1 << 30, 1 << 30},
                                File(4))) == "warning unchecked 0");
}

TEST_CASE("collapsed scales and saturated biases") {
  IntegerLayer layer;
  CHECK(health_of(layer.file()).empty());
  layer.output_scale = 2e-6F / 255;
  CHECK(health_of(layer.file()) ==
        "warning dead-layer FULLY_CONNECTED 0; warning collapsed-scale FULLY_CONNECTED 0");
  layer.input_scale = layer.output_scale;
  CHECK(health_of(layer.file()) ==
        "warning collapsed-scale FULLY_CONNECTED 0; warning collapsed-scale FULLY_CONNECTED 0");
  layer = {};
  for (const int64_t bias : {int64_t{INT32_MAX}, int64_t{-INT32_MAX}, int64_t{INT32_MIN}}) {
    layer.bias = bias;
    CHECK(health_of(layer.file()) == "warning saturated-bias FULLY_CONNECTED 0");
  }
}

TEST_CASE("a float island is a layer of floats among integers, and not a conversion at an end") {
  const auto model = [](bool has_island) {
    ModelBuilder builder;
    const auto integers = [&] { return builder.tensor(TensorType::kInt8, {4}, scaled({1})); };
    builder.floats();
    builder.node(Op::kQuantize, {0}, {integers()});
    builder.node(Op::kRelu, {1}, {integers()});
    builder.node(Op::kDequantize, {2}, {builder.floats()});
    if (has_island) builder.node(Op::kSin, {3}, {builder.floats()});
    return builder.build({0}, {has_island ? 4 : 3});
  };
  CHECK(health_of(model(false)).empty());
  CHECK(float_layers(Loaded(model(false)).graph).empty());
  CHECK(health_of(model(true)) == "warning float-island SIN 3");
  CHECK(!has(gist(check_health(Loaded("keyword_hybrid").graph).findings), "float-island"));
}

// Each side of these was run on TensorFlow 2.19's interpreter.
TEST_CASE("LiteRT refuses a factor of 256, and scales that are no positive numbers") {
  const auto verdict = [](const IntegerLayer& layer) {
    return replace_all(gist(check_litert(Loaded(layer.file()).graph)), "note oldest-runtime", "");
  };
  const std::string refused = "error unsupported-quantization FULLY_CONNECTED 0; ";
  CHECK(verdict({Op::kFullyConnected, 0.5F, 0.25F, 0.125F, 0.125F / 255}).empty());
  CHECK(verdict({Op::kFullyConnected, 0.5F, 0.25F, 0.125F, 0.125F / 257}) == refused);
  CHECK(verdict({Op::kFullyConnected, 0.5F, 0}) == refused);
  CHECK(verdict({Op::kConv2D, 0.5F, 0}).empty());
  CHECK(verdict({Op::kConv2D, -1}) == "error unsupported-quantization CONV_2D 0; ");
  CHECK(verdict({Op::kFullyConnected, 0.5F, 0.25F, 1}) ==
        "warning unsupported-quantization FULLY_CONNECTED 0; ");
  CHECK(verdict({Op::kConv2D, 0.5F, 0.25F, 1}).empty());
}
