#include <preflite/host/diff.hpp>
#include <random>

#include "support/host.hpp"

using namespace test;

namespace {

template <class Source>
std::string differences(const Source& before, const Source& after,
                        const DiffOptions& options = {}) {
  return gist(diff_models(Loaded(before).graph, Loaded(after).graph, options));
}

// Like layers, told apart only by their weights.
File tower(const std::vector<uint8_t>& weights, const std::string& prefix = "a", float scale = 1,
           int activation = 0) {
  ModelBuilder builder;
  int64_t last = builder.tensor(TensorType::kInt8, {1}, scaled({1}));
  for (const uint8_t weight : weights) {
    const int64_t constant =
        builder.tensor(TensorType::kInt8, {1}, scaled({weight == 1 ? scale : 1}), {weight});
    const int64_t next =
        builder.tensor(TensorType::kInt8, {1}, named(cat(prefix, weight)) + scaled({1}));
    builder.node(
        Op::kMul, {last, constant}, {next},
        options("MulOptions", {{"fused_activation_function", weight == 1 ? activation : 0}}));
    last = next;
  }
  return builder.build({0}, {last});
}

size_t longest_common(const detail::Keys& a, const detail::Keys& b) {
  std::vector<std::vector<size_t>> best(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size(); ++j)
      best[i + 1][j + 1] = a[i] == b[j] ? best[i][j] + 1 : std::max(best[i][j + 1], best[i + 1][j]);
  }
  return best.back().back();
}

}  // namespace

TEST_CASE("names play no part, and one inserted layer is one difference") {
  CHECK(differences(tower({1, 2, 3}), tower({1, 2, 3}, "renamed")).empty());
  CHECK(differences(tower({1, 2, 3}), tower({1, 9, 2, 3}, "renamed")) ==
        "warning layer-added MUL 1; note op-count MUL; note parameters; note arena");
  CHECK(differences(tower({1, 2, 3}), tower({2, 3})) ==
        "warning layer-removed MUL 0; note op-count MUL; note parameters; note arena");
  CHECK(differences(tower({2, 3}), tower({3, 2})) == "note weights-changed MUL 0 1");
  CHECK_HAS(differences(chain_model(2000), chain_model(2000, 1000)),
            "error op-added LEAKY_RELU 1000; warning layer-added LEAKY_RELU 1000");
}

TEST_CASE("drift obeys the tolerance and --last") {
  const File before = tower({1, 2, 3});
  const File after = tower({1, 2, 3}, "a", 1.25F);
  CHECK(differences(before, after) == "warning quant-drift MUL 0");
  CHECK(differences(before, after, {0.3}).empty());
  CHECK(differences(before, after, {0, 2}).empty());
  CHECK(differences(before, after, {0, 3}) == "warning quant-drift MUL 0");
}

TEST_CASE("options, wiring, versions, inputs and outputs") {
  const Findings options =
      diff_models(Loaded(tower({1, 2})).graph, Loaded(tower({1, 2}, "a", 1, 1)).graph);
  CHECK(options.at(0).message == R"(MUL: fused_activation_function went from "NONE" to "RELU")");
  const auto wired = [](int64_t second, int version = 1, int64_t size = 4) {
    ModelBuilder builder;
    builder.codes = {op_code(Op::kRelu, version)};
    builder.floats({size});
    builder.node(Op::kRelu, {0}, {builder.floats()}, {{"opcode_index", 0}});
    return builder.node(Op::kAdd, {1, second}, {builder.floats()}).build({0}, {2, 0});
  };
  CHECK(differences(wired(0), wired(1)) == "warning layer-changed ADD 1");
  CHECK(differences(wired(0), wired(0, 2)) == "warning op-version RELU");
  // This RELU reads 8 values and has room for 4.
  CHECK(differences(wired(0), wired(0, 1, 8)) ==
        "error io-changed; error io-changed; warning stops-running RELU 0; note arena");
}

TEST_CASE("a retrained head shows as drift in FULLY_CONNECTED") {
  const std::string found = differences<const char*>("keyword_int8", "keyword_int8_retrained");
  CHECK_HAS(found, "warning quant-drift FULLY_CONNECTED 3");
  CHECK(!has(found, "CONV_2D"));
  CHECK(!has(found, "error"));
}

TEST_CASE(
    "alignment finds a longest common subsequence, and stays valid when it gives up on that") {
  std::mt19937 random(3);
  for (int round = 0; round < 60; ++round) {
    detail::Keys a(round == 0 ? 1500 : random() % 30);
    detail::Keys b(round == 0 ? 1200 : random() % 30);
    for (detail::Keys* keys : {&a, &b})
      std::generate(keys->begin(), keys->end(),
                    [&] { return static_cast<uint32_t>(random() % 4); });
    const detail::Pairs pairs = detail::Aligner(a, b).align({0, a.size(), 0, b.size()});
    CHECK(std::all_of(pairs.begin(), pairs.end(),
                      [&](const auto& pair) { return a.at(pair.first) == b.at(pair.second); }));
    CHECK(std::adjacent_find(pairs.begin(), pairs.end(), [](const auto& x, const auto& y) {
            return x.first >= y.first || x.second >= y.second;
          }) == pairs.end());
    CHECK(pairs.size() + (round == 0 ? 30 : 0) >= longest_common(a, b));
  }
}

namespace {

std::string messages(const File& before, const File& after) {
  std::string text;
  for (const Finding& finding : diff_models(Loaded(before).graph, Loaded(after).graph))
    text += cat(finding.code, ": ", finding.message, "\n");
  return text;
}

// One layer. Its tensors are the data, weights, a bias and the result.
File dense_layer(const Ints& inputs, const Ints& weights_shape = {2, 2}, int scale_axis = 0) {
  ModelBuilder builder;
  builder.floats();
  builder.tensor(TensorType::kInt8, weights_shape, scaled({1, 2}, {0, 0}, scale_axis), File(4));
  builder.tensor(TensorType::kFloat32, {2}, {}, File(8));
  return builder.node(Op::kFullyConnected, inputs, {builder.floats()}).build();
}

}  // namespace

TEST_CASE("each change to a layer's operands is named") {
  const File with_bias = dense_layer({0, 1, 2});
  const File without_bias = dense_layer({0, 1, -1});
  CHECK_HAS(messages(with_bias, without_bias), "its bias was dropped");
  CHECK_HAS(messages(without_bias, with_bias), "its bias is new");
  CHECK_HAS(messages(with_bias, dense_layer({0, 1})), "its number of inputs or outputs changed");
  CHECK_HAS(messages(with_bias, dense_layer({0, 1, 2}, {2, 2, 1})), "INT8 [2,2] to INT8 [2,2,1]");
  CHECK_HAS(messages(with_bias, dense_layer({0, 1, 2}, {2, 2}, 1)), "quantized dimension changed");
  const auto custom = [](uint8_t option) {
    return ModelBuilder().node("Mine", {}, {}, {{"custom_options", blob({option})}}).build();
  };
  CHECK_HAS(messages(custom(1), custom(2)), "its custom options changed");
}

TEST_CASE("a change to the inputs' number or scale is told apart from one to their shape") {
  const auto with_inputs = [](const std::vector<float>& scales) {
    ModelBuilder builder;
    Ints inputs;
    for (const float scale : scales)
      inputs.push_back(builder.tensor(TensorType::kInt8, {1}, scaled({scale})));
    return builder.build(inputs);
  };
  CHECK_HAS(messages(with_inputs({1}), with_inputs({1, 1})),
            "io-changed: the model went from 1 input to 2");
  CHECK_HAS(messages(with_inputs({1}), with_inputs({2})), "io-quantization: input 0: scale");
}
