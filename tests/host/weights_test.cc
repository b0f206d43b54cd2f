#include <preflite/host/summary.hpp>
#include <preflite/host/weights.hpp>

#include "support/host.hpp"
#include "support/json_reader.hpp"

using namespace test;

namespace {

using Reals = std::vector<double>;

Reals values(const Graph& graph, bool dequantize = true) {
  const Weights weights(graph, graph.main().tensors[0], dequantize);
  Reals all;
  for (uint64_t i = 0; i < weights.size(); ++i) all.push_back(weights[i]);
  return all;
}

Reals values(TensorType type, const Ints& shape, const File& data, const Fields& more = {}) {
  ModelBuilder builder;
  builder.tensor(type, shape, more, data);
  return values(Loaded(builder.build()).graph);
}

Value compressed(const Ints& segments, const Ints& indices) {
  return table("DimensionMetadata",
               {{"format", "SPARSE_CSR"},
                {"array_segments", table("Int32Vector", {{"values", segments}})},
                {"array_indices", table("Int32Vector", {{"values", indices}})}});
}

}  // namespace

TEST_CASE("shapes, scales and weights agree with TensorFlow's interpreter") {
  const Json expected = JsonReader::parse(read_text(SOURCE_DIR "/testdata/expected.json"));
  for (const std::string& name : expected.keys()) {
    CAPTURE(name);
    const Loaded model(name.c_str());
    std::vector<std::string> ops;
    for (const Node& node : model.graph.main().nodes) ops.push_back(node.op);
    CHECK(Json::array(ops).compact() == expected[name]["ops"].compact());
    for (const TensorInfo& tensor : model.graph.main().tensors) {
      const Json& theirs = expected[name]["tensors"].items()[tensor.index];
      const preflite::Quantization quantization = tensor.view.quantization();
      CHECK(tensor.name == theirs["name"].text());
      CHECK(type_name(tensor.type) == theirs["type"].text());
      CHECK(Json::array(tensor.shape).compact() == theirs["shape"].compact());
      CHECK(Json::array(quantization.scales(), [](float scale) {
              return double{scale};
            }).compact() == theirs["scales"].compact());
      CHECK(Json::array(quantization.zero_points()).compact() == theirs["zero_points"].compact());
      if (!tensor.is_constant()) continue;
      const WeightStats stats = Weights(model.graph, tensor, false).stats();
      CHECK(stats.mean * static_cast<double>(stats.count) ==
            doctest::Approx(std::stod(theirs["sum"].text())));
    }
  }
}

TEST_CASE("packed, small-float and quantized values") {
  CHECK(values(TensorType::kInt4, {3}, {0x8f, 0x07}) == Reals{-1, -8, 7});
  CHECK(values(TensorType::kInt2, {4}, {0xe4}) == Reals{0, 1, -2, -1});
  CHECK(values(TensorType::kFloat16, {3}, packed({0x3c00, 0xc100, 1}, 2)) ==
        Reals{1, -2.5, 0x1p-24});
  CHECK(values(TensorType::kBFloat16, {1}, packed({0x4049}, 2)) == Reals{3.140625});
  CHECK(values(TensorType::kFloat8E4M3FN, {2}, {0x7e, 0x38}) == Reals{448, 1});
  CHECK(values(TensorType::kUInt8, {2}, {0, 255}, scaled({0.5F}, {128})) == Reals{-64, 63.5});
  CHECK(values(TensorType::kInt8, {2, 2}, {1, 1, 1, 1}, scaled({1, 2}, {0, 0}, 0)) ==
        Reals{1, 1, 2, 2});
  CHECK(values(TensorType::kInt8, {2, 2}, {1, 1, 1, 1}, scaled({1, 2}, {0, 0}, 1)) ==
        Reals{1, 2, 1, 2});
  CHECK(values(TensorType::kInt8, {2}, {1, 1}, scaled({1, 2}, {0, 0}, 3)) == Reals{1, 2});

  ModelBuilder blocks;
  const Value pairs =
      table("BlockwiseQuantization", {{"scales", 1}, {"zero_points", -1}, {"block_size", 2}});
  blocks.tensor(TensorType::kInt8, {1, 4},
                {{"quantization", table("QuantizationParameters", {{"details", pairs}})}},
                {1, 2, 3, 4});
  blocks.tensor(TensorType::kFloat32, {2}, {}, packed_reals({1, 10}));
  CHECK(values(Loaded(blocks.build()).graph) == Reals{1, 2, 30, 40});
}

TEST_CASE("sparse values go to their places") {
  const Value two = table("DimensionMetadata", {{"dense_size", 2}});
  const auto rows = [&](const Value& columns) {
    return Fields{{"sparsity",
                   table("SparsityParameters",
                         {{"traversal_order", {0, 1}}, {"dim_metadata", tables({two, columns})}})}};
  };
  CHECK(values(TensorType::kInt8, {2, 3}, {7, 8, 9}, rows(compressed({0, 2, 3}, {0, 2, 1}))) ==
        Reals{7, 0, 8, 0, 9, 0});
  const Fields blocked = {
      {"sparsity", table("SparsityParameters",
                         {{"traversal_order", {0, 1, 2}},
                          {"block_map", {1}},
                          {"dim_metadata", tables({two, compressed({0, 1, 2}, {1, 0}), two})}})}};
  CHECK(values(TensorType::kInt8, {2, 4}, {1, 2, 3, 4}, blocked) == Reals{0, 0, 1, 2, 3, 4, 0, 0});
  CHECK_REFUSED(values(TensorType::kInt8, {2, 3}, {7}, rows(compressed({0, 1, 1}, {3}))),
                "damaged");
  CHECK_REFUSED(values(TensorType::kInt8, {2, 3}, {7}, rows(compressed({0, 2, 2}, {0, 1}))),
                "damaged");
  CHECK_REFUSED(values(TensorType::kInt8, {2, INT32_MAX}, {7}, rows(two)), "more than 1 GiB");
}

TEST_CASE("what cannot be read is refused") {
  CHECK_REFUSED(values(TensorType::kInt8, {2}, {}), "not a constant");
  CHECK_REFUSED(values(TensorType::kInt32, {2}, File(7)), "too few");
  CHECK_REFUSED(values(TensorType::kString, {1}, File(8)), "not numbers");
  CHECK_REFUSED(values(TensorType::kInt8, {1, 3}, File(3), scaled({1, 2}, {0}, 1)),
                "one scale for each channel");
}

TEST_CASE("a tensor is found by name or index, and written as NumPy's format has it") {
  ModelBuilder builder;
  builder.tensor(TensorType::kInt16, {2}, named("w"), packed({1, -1}, 2));
  builder.tensor(TensorType::kInt8, {}, named("twin"), {1});
  builder.tensor(TensorType::kInt8, {}, named("twin"), {2});
  const Loaded model(builder.build());
  for (const char* wanted : {"2", "#2", "0:2"}) CHECK(find_tensor(model.graph, wanted).index == 2);
  CHECK_REFUSED(find_tensor(model.graph, "twin"), "0:1, 0:2");
  CHECK_REFUSED(find_tensor(model.graph, "3"), "no tensor");
  std::ostringstream out;
  Weights(model.graph, find_tensor(model.graph, "w"), false).write_npy(out);
  CHECK(out.str() == std::string("\x93NUMPY\1\0\x76\0", 10) +
                         "{'descr': '<i2', 'fortran_order': False, 'shape': (2, ), }" +
                         std::string(59, ' ') + std::string("\n\1\0\xff\xff", 5));
}

TEST_CASE("parameters and MACs follow from the layers' sizes") {
  for (const char* name : {"keyword_int8", "keyword_float16", "keyword_appended"}) {
    const Loaded model(name);
    CHECK(parameters_of(model.graph) == (72 + 8) + (72 + 8) + (384 * 4 + 4));
    CHECK(macs_of(model.graph) == 384 * 9 + 384 * 9 + 384 * 4);
  }
  CHECK_HAS(converter_version(Loaded("keyword_int8").graph.model()), "2.19");
  ModelBuilder builder;
  const int64_t weights = builder.tensor(TensorType::kFloat32, {4, 4}, {}, File(64));
  const int64_t twin = builder.tensor(TensorType::kFloat32, {4, 4}, {{"buffer", 1}});
  const int64_t x = builder.floats({1, 4});
  const Loaded shared(builder.node(Op::kFullyConnected, {x, weights}, {x})
                          .node(Op::kFullyConnected, {x, twin}, {x})
                          .build());
  CHECK(parameters_of(shared.graph) == 16);
  CHECK(flash_split(shared.graph).weights == 64);
  CHECK(macs_of(shared.graph) == 32);
}
