// What `diff` makes of the changes that a model's owner really makes.
#include <preflite/host/diff.hpp>

#include "support/app_metadata.hpp"
#include "support/flex_map.hpp"
#include "support/heads.hpp"
#include "support/host.hpp"

using namespace test;

namespace {

// "verdict: severity code: message | ...", without the notes that only follow from the rest.
std::string told(const File& before, const File& after, const DiffOptions& options = {}) {
  const ModelDiff diff = compare_models(Loaded(before).graph, Loaded(after).graph, options);
  std::vector<std::string> parts;
  for (const Finding& finding : diff.findings) {
    if (!detail::among(finding.code, "arena parameters op-count"))
      parts.push_back(
          cat(severity_name(finding.severity), " ", finding.code, ": ", finding.message));
  }
  return cat(change_name(diff.verdict), ": ", join(parts, " | "));
}

template <class Edit>
File heads_with(Heads heads, Edit edit) {
  edit(heads);
  return heads.file();
}

// The op reads the model's input and one constant.
File one_constant(Op op, TensorType type, const Ints& shape, const File& data,
                  const Fields& more = {}) {
  ModelBuilder builder;
  builder.floats();
  builder.tensor(type, shape, more, data);
  return builder.node(op, {0, 1}, {builder.floats()}).build({0}, {2});
}

File lone_layer(const Fields& fields) {
  return ModelBuilder().node("Mine", {}, {}, fields).build();
}

}  // namespace

TEST_CASE("outputs that change places or meaning are errors") {
  const Heads heads;
  CHECK(told(heads.file(), heads_with(heads,
                                      [](Heads& h) {
                                        h.outputs = {9, 6};
                                      })) ==
        "interface: error io-changed: output 0 now gives what output 1 gave | error io-changed: "
        "output 1 now gives what output 0 gave");
  CHECK(told(heads.file(), heads_with(heads,
                                      [](Heads& h) {
                                        h.outputs = {5, 9};
                                      })) ==
        "interface: error io-changed: output 0 came from SOFTMAX at node 3, and now comes from "
        "FULLY_CONNECTED at node 2");
  const auto ending_in = [](const char* activation, int layers) {
    ModelBuilder builder;
    int64_t last = builder.floats({1, 1});
    for (int at = 0; at < layers; ++at) {
      const int64_t weights = builder.tensor(TensorType::kFloat32, {1, 1}, {},
                                             packed_reals({static_cast<float>(layers + at)}));
      builder.node(Op::kFullyConnected, {last, weights}, {weights + 1},
                   options("FullyConnectedOptions", {{"fused_activation_function", activation}}));
      last = builder.floats({1, 1});
    }
    return builder.build({0}, {last});
  };
  CHECK_HAS(told(ending_in("NONE", 1), ending_in("RELU", 1)), "interface: error io-changed");
  CHECK_HAS(told(ending_in("NONE", 1), ending_in("NONE", 2)), "structure: warning layer-added");
}

TEST_CASE("retrained heads that change places are known by their keys, or else by their names") {
  Heads heads;
  const auto swap_and_train = [](Heads& h) {
    h.outputs = {9, 6};
    h.training = 0.125F;
  };
  heads.names_heads = true;
  CHECK_HAS(
      told(heads.file(), heads_with(heads, swap_and_train)),
      R"(interface: error io-order: the outputs changed places: "age" from 0 to 1, "mood" from 1 to 0 | note)");
  heads.names_heads = false;
  heads.signature = "serve";
  CHECK_HAS(
      told(heads.file(), heads_with(heads, swap_and_train)),
      R"(interface: error io-order: the outputs changed places: "age" from 0 to 1, "mood" from 1 to 0 | note)");
}

TEST_CASE("fine-tuned heads that change places are known by their weights") {
  const auto model = [](const std::vector<float>& waves, float tuning) {
    ModelBuilder builder;
    builder.floats({1, 8});
    for (const float wave : waves) {
      std::vector<float> values;
      for (float at = 0; values.size() < 32; ++at) values.push_back(std::sin(wave * at) + tuning);
      const int64_t weights =
          builder.tensor(TensorType::kFloat32, {4, 8}, {}, packed_reals(values));
      builder.node(Op::kFullyConnected, {0, weights}, {builder.floats({1, 4})});
    }
    return builder.build({0}, {2, 4});
  };
  CHECK_HAS(told(model({1, 2}, 0), model({1, 2}, 0.2F)), "retrained: ");
  CHECK_HAS(told(model({1, 2}, 0), model({2, 1}, 0.2F)),
            "interface: error io-changed: output 0 now gives what output 1 gave");
  CHECK_HAS(told(model({1, 2}, 0), model({2.5F, 1.5F}, 0)), "retrained: ");
}

TEST_CASE("inputs that change places are an error, unless their op commutes") {
  Heads heads;
  const auto swap = [](Heads& h) { h.joined = {1, 0}; };
  const std::string swapped = told(heads.file(), heads_with(heads, swap));
  CHECK_HAS(swapped, "interface: error io-changed: input 1 now goes where input 0 went");
  CHECK_HAS(swapped,
            "SUB: input 0 came from input 0 of the graph, and now comes from input 1 of the graph");
  heads.join = Op::kAdd;
  CHECK_HAS(told(heads.file(), heads_with(heads, swap)), "structure: warning layer-changed: ADD");
}

TEST_CASE("every signature and key is part of the interface") {
  Heads heads;
  heads.signature = "serve";
  CHECK(
      told(heads.file(), heads_with(heads,
                                    [](Heads& h) {
                                      h.input_keys = {{"a", 0}, {"c", 1}};
                                    })) ==
      R"(interface: error signature-changed: the inputs of the signature "serve" went from "a", "b" to "a", "c")");
  CHECK_HAS(told(heads.file(), heads_with(heads, [](Heads& h) { h.signature = "run"; })),
            R"(error signature-changed: the signature "serve" is gone; the model now has "run")");
  CHECK(told(Heads().file(), heads.file()) ==
        R"(interface: warning signature-changed: the signature "serve" is new)");
  CHECK_HAS(told(heads.file(), heads_with(heads,
                                          [](Heads& h) {
                                            h.input_signature = {-1, 2};
                                          })),
            R"(error io-changed: input 0 "a" went from FLOAT32 [1,2] to FLOAT32 [?,2])");

  const auto two = [](int64_t second_size, int64_t first_subgraph) {
    ModelBuilder builder;
    for (const int64_t size :
         {first_subgraph == 0 ? 4 : second_size, first_subgraph == 0 ? second_size : 4}) {
      builder.floats({size});
      builder.node(Op::kRelu, {0}, {builder.floats({size})}).subgraph({0}, {1});
    }
    return builder.signature("a", {{"x", 0}}, {{"y", 1}}, first_subgraph)
        .signature("b", {{"x", 0}}, {{"y", 1}}, 1 - first_subgraph)
        .write();
  };
  CHECK_HAS(
      told(two(5, 0), two(6, 0)),
      R"(error io-changed: input "x" of the signature "b" went from FLOAT32 [5] to FLOAT32 [6])");
  CHECK(told(two(5, 0), two(5, 1)) ==
        "interface: error io-order: the first subgraph, which runs unless a signature is named, is "
        "another one now");
}

TEST_CASE("a constant of logic shows its old and new values, among retrained weights too") {
  const Heads heads;
  const std::string divisor =
      "structure: warning constant-changed: MUL: input 1 went from 0.003921569 to 0.007843138";
  CHECK(told(heads.file(), heads_with(heads, [](Heads& h) { h.factor = 1 / 127.5F; })) == divisor);
  Heads trained;
  trained.training = 0.125F;
  CHECK_HAS(told(heads.file(), heads_with(trained, [](Heads& h) { h.factor = 1 / 127.5F; })),
            divisor);
  CHECK_HAS(told(heads.file(), heads_with(trained, [](Heads& h) { h.factor = 0.8137246F; })),
            "retrained: ");

  const auto permuted = [](const Ints& order) {
    return one_constant(Op::kTranspose, TensorType::kInt32, {3}, packed(order));
  };
  CHECK_HAS(told(permuted({0, 1, 2}), permuted({0, 2, 1})),
            "TRANSPOSE: input 1 went from [0, 1, 2] to [0, 2, 1]");
  // The converter stores any scalar as the largest integer, and so only its scale changes.
  const auto quantized = [](float scale, uint8_t stored) {
    return one_constant(Op::kMul, TensorType::kInt8, {}, {stored}, scaled({scale}));
  };
  CHECK_HAS(told(quantized(0.5F, 127), quantized(1, 127)),
            "constant-changed: MUL: input 1 went from 63.5 to 127");
  CHECK_HAS(told(quantized(0.5F, 126), quantized(1, 63)), "retrained: ");
}

TEST_CASE("an input's range may drift, but not become that of another preprocessing") {
  const auto taking = [](float scale, int64_t zero_point) {
    ModelBuilder builder;
    return builder.build({builder.tensor(TensorType::kInt8, {1}, scaled({scale}, {zero_point}))});
  };
  CHECK_HAS(told(taking(1.0F / 255, -128), taking(3.0F / 255, -120)),
            "retrained: warning io-quantization");
  CHECK(told(taking(1.0F / 255, -128), taking(1, -128)) ==
        "interface: error io-quantization: input 0 took values from 0 to 1, and now takes them "
        "from 0 to 255");
  CHECK_HAS(told(taking(1.0F / 255, -128), taking(2.0F / 255, -1)),
            "interface: error io-quantization");
}

TEST_CASE("a bias's scale is news only if it does not follow the others") {
  const auto layer = [](float weights, float bias) {
    ModelBuilder builder;
    builder.tensor(TensorType::kInt8, {1, 1}, scaled({2}));
    builder.tensor(TensorType::kInt8, {1, 1}, scaled({weights}), {3});
    builder.tensor(TensorType::kInt32, {1}, scaled({bias}), packed({5}));
    return builder
        .node(Op::kFullyConnected, {0, 1, 2},
              {builder.tensor(TensorType::kInt8, {1, 1}, scaled({1000}))})
        .build({0}, {3});
  };
  CHECK(!has(told(layer(1, 2), layer(2, 4)), "bias"));
  CHECK_HAS(told(layer(1, 2), layer(1, 3)), "for its bias, the scale went from 2 to 3");
  CHECK_HAS(told(layer(1, 2), layer(2, 5)), "for its bias, the scale went from 2 to 5");
}

TEST_CASE("a retrain is summed up, with the layers that moved far more than the rest") {
  const auto trained = [](float step) {
    ModelBuilder builder;
    int64_t last = builder.tensor(TensorType::kInt8, {1, 1}, scaled({1}));
    for (int at = 0; at < 8; ++at) {
      const float scale = 1 + step * (at == 5 ? 30.0F : 1 + static_cast<float>(at) / 100);
      const auto weight = static_cast<uint8_t>(100 + at + (step > 0 ? 1 : 0));
      const int64_t weights = builder.tensor(TensorType::kInt8, {1, 1}, scaled({scale}), {weight});
      builder.node(Op::kFullyConnected, {last, weights}, {weights + 1});
      last = builder.tensor(TensorType::kInt8, {1, 1}, scaled({1}));
    }
    return builder.build({0}, {last});
  };
  const ModelDiff diff = compare_models(Loaded(trained(0)).graph, Loaded(trained(0.1F)).graph);
  CHECK(diff.verdict == Change::kRetrained);
  REQUIRE(diff.summaries.size() == 2);
  CHECK(diff.summaries[0].whole.message ==
        "the scales or zero points of 8 of 16 quantized tensors changed, by 10.3% at the median "
        "and a factor of 4 at most");
  CHECK(gist(diff.summaries[0].outliers) == "warning quant-drift FULLY_CONNECTED 5");
  CHECK_HAS(diff.summaries[1].whole.message, "8 of 8 trained tensors");
  CHECK(gist(diff.summaries[1].outliers) == "note weights-changed FULLY_CONNECTED 5");
}

TEST_CASE("a retrain that breaks the model is an error") {
  const Heads heads;
  const File diverged = heads_with(heads, [](Heads& h) { h.training = std::nanf(""); });
  CHECK_HAS(told(heads.file(), diverged), "retrained: error non-finite");
  CHECK(!has(told(diverged, heads_with(heads, [](Heads& h) { h.training = HUGE_VALF; })), "error"));
  const auto weighted = [](float weight, float output_scale) {
    ModelBuilder builder;
    builder.floats({1, 1});
    builder.tensor(TensorType::kFloat32, {1, 1}, {}, packed_reals({weight}));
    return builder
        .node(Op::kFullyConnected, {0, 1},
              {builder.tensor(TensorType::kInt8, {1, 1}, scaled({output_scale}))})
        .build({0}, {2});
  };
  CHECK_HAS(told(weighted(1, 1), weighted(0, 1)), "retrained: error dead-layer");
  CHECK_HAS(told(weighted(1, 1), weighted(2, 2e-6F / 255)), "retrained: error dead-layer");
  const auto halves = [](int64_t bits) {
    ModelBuilder builder;
    builder.floats({1, 8});
    builder.tensor(TensorType::kFloat16, {1, 8}, {}, packed(std::vector<int64_t>(8, bits), 2));
    builder.node(Op::kDequantize, {1}, {builder.floats({1, 8})});
    return builder.node(Op::kFullyConnected, {0, 2}, {builder.floats({1, 1})}).build({0}, {3});
  };
  constexpr int64_t kHalfOne = 0x3C00;
  CHECK_HAS(told(halves(kHalfOne), halves(0)), "retrained: error dead-layer");
}

TEST_CASE("a model that TFLM no longer runs is told, whatever else changed") {
  const auto dense = [](TensorType type, int32_t batch = 1) {
    ModelBuilder builder;
    builder.floats({batch, 1});
    builder.tensor(type, {1, 1}, type == TensorType::kInt8 ? scaled({1}) : Fields(),
                   packed_reals({1}));
    return builder.node(Op::kFullyConnected, {0, 1}, {builder.floats({batch, 1})}).build({0}, {2});
  };
  DiffOptions options;
  CHECK_HAS(told(dense(TensorType::kFloat32), dense(TensorType::kInt8), options),
            "warning stops-running");
  options.target.build = parse_target("cortex-m4");
  CHECK_HAS(told(dense(TensorType::kFloat32), dense(TensorType::kInt8), options),
            "error stops-running");
  const std::string both = told(dense(TensorType::kFloat32), dense(TensorType::kInt8, 2), options);
  CHECK_HAS(both, "error io-changed");
  CHECK_HAS(both, "error stops-running");
}

TEST_CASE("binary options are a size and a hash, and a composite's attributes are decoded") {
  // FNV-1a's published value for "a" is af63dc4c8601ec8c.
  CHECK_HAS(told(lone_layer({{"custom_options", blob({'a'})}}),
                 lone_layer({{"custom_options", blob(File(5000, 1))}})),
            "its custom options changed from 1 byte, hash 8601ec8c to 5000 bytes, hash ");
  const auto composite = [](int groups) {
    return lone_layer(
        {{"builtin_options_2", table("StableHLOCompositeOptions",
                                     {{"composite_attributes", flex_map({{"groups", groups}})}})}});
  };
  CHECK_HAS(told(composite(1), composite(2)), "CUSTOM:Mine: attributes.groups went from 1 to 2");
}

TEST_CASE("labels and the metadata that an app reads are part of the interface") {
  const auto model = [](const ClassifierMetadata& metadata,
                        const NamedTexts& files = {{"labels.txt", "cat\ndog\n"}}) {
    return with_packed(ModelBuilder().metadata("TFLITE_METADATA", metadata.bytes()).build(), files);
  };
  const File old = model({});
  CHECK(told(old, model({"Renamed"})) == "same: ");
  CHECK(told(old, model({"Pets", "image", 0})) ==
        "interface: error metadata-changed: in the metadata, input 0 NormalizationOptions.mean "
        "went from [127.5] to [0.0]");
  CHECK_HAS(told(old, model({"Pets", "pixels"})),
            "error metadata-changed: in the metadata, input 0 name");
  CHECK_HAS(told(old, model({"Pets", "image", 127.5F, "labels.txt", 2, 0.25F})),
            "retrained: warning data-changed");
  CHECK(
      told(old, model({}, {{"labels.txt", "dog\ncat\n"}})) ==
      R"(interface: error labels-changed: labels.txt: line 1 went from "cat" to "dog"; they are the same lines in another order)");
  CHECK_HAS(told(old, model({}, {{"labels.txt", "cat\ndog\nowl"}})),
            R"(2 lines became 3, and line 3 went from none to "owl")");
  CHECK_HAS(told(old, model({}, {{"labels.txt", "cat\r\ndog"}})), "warning labels-changed");
  CHECK_HAS(told(old, model({}, {})), "error metadata-changed: the packed file labels.txt is gone");
  CHECK_HAS(told(old, ModelBuilder().build()),
            "error metadata-changed: the TFLite Metadata is gone");
  const auto noted = [](const char* name, uint8_t value) {
    return ModelBuilder().metadata(name, {value}).build();
  };
  CHECK(told(noted("min_runtime_version", '1'), noted("min_runtime_version", '2')) == "same: ");
  CHECK(told(noted("mine", '1'), noted("mine", '2')) ==
        R"(retrained: warning data-changed: the metadata entry mine went from "1" to "2")");
}

TEST_CASE("what only TFLM reads is compared by its meaning") {
  const auto planned = [](const Ints& order, const Ints& offsets) {
    ModelBuilder builder;
    builder.floats();
    builder.floats();
    return builder.node(Op::kRelu, {order[0]}, {order[1]})
        .plan_offline(offsets)
        .build({order[0]}, {order[1]});
  };
  CHECK(told(planned({0, 1}, {0, 16}), planned({1, 0}, {16, 0})) == "same: ");
  CHECK_HAS(told(planned({0, 1}, {0, 16}), planned({0, 1}, {0, 32})),
            "structure: warning layer-changed");
  const auto compressed = [](uint8_t first_value) {
    ModelBuilder builder = Heads().builder();
    builder.compress({4});
    builder.buffers[builder.buffers.size() - 2] =
        table("Buffer", {{"data", blob(File(8, first_value))}});
    return builder.build({0, 1}, {6, 9});
  };
  CHECK_HAS(told(compressed(1), compressed(2)), "retrained: note weights-changed");
}

TEST_CASE("the order of a variable's reads and writes counts") {
  const auto model = [](bool reads_first) {
    ModelBuilder builder;
    builder.floats();
    builder.node(Op::kVarHandle, {}, {builder.tensor(TensorType::kResource, {})},
                 options("VarHandleOptions", {{"shared_name", "v"}}));
    builder.floats();
    if (reads_first) builder.node(Op::kReadVariable, {1}, {2});
    builder.node(Op::kAssignVariable, {1, 0});
    if (!reads_first) builder.node(Op::kReadVariable, {1}, {2});
    return builder.build({0}, {2});
  };
  CHECK_HAS(told(model(true), model(false)), "READ_VARIABLE: it runs in another order");
}

TEST_CASE("what cannot be read is never called no difference") {
  CHECK(told(lone_layer({{"slot 30", 1}}), lone_layer({{"slot 30", 1}})) == "same: ");
  CHECK_HAS(told(lone_layer({{"slot 30", 1}}), lone_layer({{"slot 30", 2}})),
            "same: warning unchecked");
  const auto newer = [](int value) {
    return lone_layer({{"builtin_options_type", number(250, 1)},
                       {"builtin_options", table("SplitOptions", {{"num_splits", value}})}});
  };
  CHECK_HAS(told(newer(1), newer(2)), "same: warning unchecked");
  const File external =
      one_constant(Op::kAdd, TensorType::kFloat32, {4}, {}, {{"external_buffer", 1}});
  CHECK_HAS(told(external, external), "same: warning unchecked: weights that lie in other files");
  const auto described = [](int value) {
    ClassifierMetadata metadata;
    metadata.more = {{12, number(value)}};
    return ModelBuilder().metadata("TFLITE_METADATA", metadata.bytes()).build();
  };
  CHECK_HAS(told(described(1), described(2)), "same: warning unchecked");
}
