#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "keyword_int8_model.h"
#include "support/model_builder.hpp"
#include "support/read_everything.hpp"

using namespace test;
using preflite::ErrorCode;
using preflite::Model;

namespace {

Model open(const File& file) { return preflite::open_model(bytes_of(file)).value(); }

template <class Range>
Ints all(const Range& range) {
  Ints values;
  for (const auto value : range) values.push_back(static_cast<int64_t>(value));
  return values;
}

// What testdata/make_models.py asks of the converter, read by the compiler.
constexpr Model kKeyword = preflite::open_model(keyword_int8_model).value();
constexpr preflite::SubGraph kMain = kKeyword.subgraphs()[0];
constexpr preflite::Object kStem = kMain.operators()[0].options();
static_assert(kKeyword.version() == 3 && kKeyword.signatures()[0].key() == "serving_default", "");
static_assert(kMain.tensors()[kMain.inputs()[0]].shape()[1] == 16, "");
static_assert(kMain.tensors()[kMain.outputs()[0]].quantization().scales()[0] == 1.0F / 256, "");
static_assert(kStem.field("stride_w").as_int().value() == 2, "");
static_assert(kStem.field("dilation_w_factor").as_int().value() == 1, "");
static_assert(kMain.operators()[4].options().field("beta").as_float().value() == 1, "");
static_assert(kMain.tensors()[kMain.operators()[0].inputs()[1]].values<int8_t>().value().size() ==
                  72,
              "");

}  // namespace

TEST_CASE("the views read what was written") {
  ModelBuilder builder;
  const Value entry = table("TensorMap", {{"name", "x"}, {"tensor_index", 1}});
  const Value signature =
      table("SignatureDef", {{"inputs", tables({entry})}, {"signature_key", "run"}});
  builder.root = {{"description", "a model"}, {"signature_defs", tables({signature})}};
  builder.tensor(TensorType::kInt16, {2, 1},
                 named("w") + scaled({0.5F, 0.25F}, {-1, 0x100000000}, 1), packed({-2, 300}, 2));
  builder.tensor(TensorType::kFloat32, {},
                 {{"is_variable", true},
                  {"shape_signature", {-1}},
                  {"has_rank", true},
                  {"external_buffer", 9}});
  builder.node("Mine", {0, -1}, {1}, {{"custom_options", {1, 2, 3}}, {"intermediates", {1}}})
      .metadata("k", {7})
      .metadata("k", {8});
  const File file = builder.build({1}, {0});
  const Model model = open(file);
  const preflite::Tensor weights = model.subgraphs()[0].tensors()[0];
  const preflite::Tensor state = model.subgraphs()[0].tensors()[1];
  const preflite::Operator node = model.subgraphs()[0].operators()[0];

  CHECK(std::string(model.description().c_str()) == "a model");
  CHECK((weights.name() == "w" && state.name().empty()));
  for (const char* other : {"", "wx", "v"}) CHECK((weights.name() != other));
  CHECK(all(weights.shape()) == Ints{2, 1});
  CHECK(all(weights.values<int16_t>().value()) == Ints{-2, 300});
  CHECK(weights.values<uint16_t>().error().code == ErrorCode::kWrongType);
  CHECK(weights.values<float>().error().code == ErrorCode::kWrongType);
  CHECK(weights.quantization().is_per_channel());
  CHECK(weights.quantization().scales()[1] == 0.25F);
  CHECK(all(weights.quantization().zero_points()) == Ints{-1, 0x100000000});
  CHECK(weights.quantization().quantized_dimension() == 1);
  CHECK((state.is_variable() && state.has_rank() && state.data().empty() && !state.quantization() &&
         !state.sparsity()));
  CHECK(all(state.shape_signature()) == Ints{-1});
  CHECK(state.external_buffer() == 9);
  CHECK((node.op() == "Mine" && node.code().version() == 1 && !node.options()));
  CHECK(all(node.inputs()) == Ints{0, preflite::kNoTensor});
  CHECK(all(node.intermediates()) == Ints{1});
  CHECK(all(node.custom_options()) == Ints{1, 2, 3});
  CHECK(all(model.find_metadata("k")) == Ints{7});
  CHECK(model.find_metadata("other").empty());
  CHECK((model.signatures()[0].key() == "run" &&
         model.signatures()[0].inputs()[0].tensor_index() == 1));
  CHECK(preflite::Tensor().data().empty());
}

TEST_CASE("an op's code is the larger of its two fields") {
  ModelBuilder builder;
  builder.codes = {table("OperatorCode", {{"deprecated_builtin_code", 25}}),
                   table("OperatorCode", {{"deprecated_builtin_code", 127}, {"builtin_code", 150}}),
                   table("OperatorCode", {{"deprecated_builtin_code", -5}, {"builtin_code", 3}})};
  const File file = builder.build();
  const auto codes = open(file).operator_codes();
  CHECK((codes[0].op() == Op::kSoftmax && codes[1].op() == Op::kGelu &&
         codes[2].op() == Op::kConv2D));
}

TEST_CASE("blockwise quantization and sparsity") {
  ModelBuilder builder;
  const Value blocks =
      table("BlockwiseQuantization", {{"scales", 1}, {"zero_points", -1}, {"block_size", 32}});
  builder.tensor(TensorType::kInt4, {64},
                 {{"quantization", table("QuantizationParameters", {{"details", blocks}})}});
  const Value rows = table("DimensionMetadata",
                           {{"format", "SPARSE_CSR"},
                            {"array_segments", table("Int32Vector", {{"values", {0, 70000}}})},
                            {"array_indices", table("Uint16Vector", {{"values", {60000}}})}});
  const Value narrow =
      table("DimensionMetadata",
            {{"dense_size", 4}, {"array_segments", table("Uint8Vector", {{"values", {200}}})}});
  builder.tensor(
      TensorType::kFloat32, {4},
      {{"sparsity", table("SparsityParameters", {{"traversal_order", {0, 1}},
                                                 {"block_map", {0}},
                                                 {"dim_metadata", tables({rows, narrow})}})}});
  const File file = builder.build();
  const auto tensors = open(file).subgraphs()[0].tensors();
  const preflite::BlockwiseQuantization blockwise = tensors[0].quantization().blockwise();
  CHECK((blockwise.scales() == 1 && blockwise.zero_points() == -1 && blockwise.block_size() == 32));
  CHECK(!tensors[1].quantization().blockwise());
  const preflite::Sparsity sparsity = tensors[1].sparsity();
  CHECK(all(sparsity.traversal_order()) == Ints{0, 1});
  CHECK(sparsity.dimensions()[0].format() == preflite::DimensionType::kSparseCsr);
  CHECK(all(sparsity.dimensions()[0].segments()) == Ints{0, 70000});
  CHECK(all(sparsity.dimensions()[0].indices()) == Ints{60000});
  CHECK(all(sparsity.dimensions()[1].segments()) == Ints{200});
  CHECK(sparsity.dimensions()[1].dense_size() == 4);
}

TEST_CASE("options are read by name, with the schema's defaults") {
  ModelBuilder builder;
  builder.node(Op::kAdd, {}, {}, options("AddOptions", {{"fused_activation_function", "RELU6"}}));
  builder.node(Op::kUnique, {}, {}, {{"builtin_options_type", 80}});  // The tag, and no table.
  builder.node(Op::kStablehloSlice, {}, {},
               {{"builtin_options_2", table("StablehloSliceOptions", {{"strides", {-7, 1}}})}});
  builder.node(Op::kVarHandle, {}, {}, options("VarHandleOptions", {{"shared_name", "v"}}));
  const File file = builder.build();
  const auto nodes = open(file).subgraphs()[0].operators();
  const preflite::Object add = nodes[0].options();
  CHECK(std::string(add.name()) == "AddOptions");
  CHECK(std::string(add.field("fused_activation_function").enum_name()) == "RELU6");
  CHECK(add.field("pot_scale_int16").as_int().value() == 1);
  CHECK(add.field("pot_scale_int16").as_float().error().code == ErrorCode::kWrongType);
  CHECK(add.field("stride_w").as_int().error().code == ErrorCode::kNoSuchField);
  CHECK(std::string(nodes[1].options().field("idx_out_type").enum_name()) == "INT32");
  CHECK(nodes[2].options().field("strides").size() == 2);
  CHECK(nodes[2].options().field("strides")[0].as_int().value() == -7);
  CHECK((nodes[3].options().field("shared_name").as_string().value() == "v"));
}

TEST_CASE("a model from a newer schema opens, and shows its numbers") {
  ModelBuilder builder;
  builder.root = {{"slot 30", -1}};
  builder.tensor(static_cast<TensorType>(99), {1}, {{"slot 25", -1}});
  builder.node(
      static_cast<Op>(5000), {}, {0},
      options("SplitOptions", {{"num_splits", 1}}) + Fields{{"builtin_options_type", 200}});
  const File file = builder.build();
  const preflite::SubGraph graph = open(file).subgraphs()[0];
  CHECK(static_cast<int>(graph.tensors()[0].type()) == 99);
  CHECK(std::string(preflite::name_of(graph.tensors()[0].type())).empty());
  CHECK(!graph.operators()[0].options());
  CHECK(graph.operators()[0].reflect().field("builtin_options_type").as_int().value() == 200);
  CHECK(preflite::ops_of(bytes_of(file)).value().contains(static_cast<Op>(5000)));
}

TEST_CASE("data after the FlatBuffer is found, and a tail of any length is ignored") {
  ModelBuilder builder;
  builder.buffers.push_back(table("Buffer", {{"offset", 1000}, {"size", 2}}));
  builder.tensor(TensorType::kUInt8, {2}, {{"buffer", 1}});
  File file = builder.build();
  file.resize(1003, 42);
  CHECK(open(file).buffers()[1].is_appended());
  CHECK(all(open(file).subgraphs()[0].tensors()[0].values<uint8_t>().value()) == Ints{42, 42});
}

TEST_CASE("guarantee 4: any alignment reads the same") {
  for (size_t shift = 0; shift < 16; ++shift) {
    alignas(16) static uint8_t room[sizeof keyword_int8_model + 16];
    std::memcpy(room + shift, keyword_int8_model, sizeof keyword_int8_model);
    const preflite::Bytes moved{room + shift, sizeof keyword_int8_model};
    CHECK(Reader::digest(preflite::open_model(moved).value()) == Reader::digest(kKeyword));
    CHECK(preflite::ops_of(moved).value().size() == 5);
    CHECK(preflite::is_aligned_for_tflm(moved) == (shift == 0));
  }
}

TEST_CASE("guarantee 8: a flipped weight is not detected") {
  File file = read_file(model_path("keyword_int8"));
  const preflite::SubGraph graph = open(file).subgraphs()[0];
  const preflite::Bytes weights = graph.tensors()[graph.operators()[0].inputs()[1]].data();
  file[static_cast<size_t>(weights.data() - file.data())] ^= 0xff;
  CHECK(preflite::open_model(bytes_of(file)).ok());
}

TEST_CASE("floats decode exactly, with or without the compiler's bit cast") {
  using Limits = std::numeric_limits<float>;
  for (const float value :
       {0.0F, -1.5F, 0.1F, 3e9F, Limits::denorm_min(), Limits::max(), -Limits::infinity()}) {
    const File stored = packed_reals({value});
    CHECK(preflite::Vector<float>(bytes_of(stored))[0] == value);
    CHECK(preflite::detail::decode_real<float>(preflite::Vector<uint32_t>(bytes_of(stored))[0], 23,
                                               8) == value);
  }
  CHECK(std::isnan(preflite::detail::decode_real<float>(0x7fc00000, 23, 8)));
  const File pi = packed({0x400921fb54442d18}, 8);
  CHECK(preflite::Vector<double>(bytes_of(pi))[0] == 3.141592653589793);
}

TEST_CASE("check_io names the first input or output that does not fit") {
  using Specs = preflite::TensorSpec[1];
  const auto outcome = [](const Specs& input, const Specs& output) {
    char line[40];
    return std::string(preflite::describe(preflite::check_io(kKeyword, input, output), line));
  };
  const Specs input = {{TensorType::kInt8, 1, preflite::kAnySize, 12, 1}};
  CHECK(outcome(input, {{TensorType::kInt8, 1, 4}}) == "ok");
  CHECK(outcome(input, {{TensorType::kInt8, 1, 5}}) == "output 0: wrong shape");
  CHECK(outcome(input, {{TensorType::kInt8, 1}}) == "output 0: wrong shape");
  CHECK(outcome({{TensorType::kUInt8, 1, 16, 12, 1}}, input) == "input 0: wrong type");
  const preflite::TensorSpec two[] = {input[0], input[0]};
  CHECK(preflite::check_io(kKeyword, two, input).error().code == ErrorCode::kWrongCount);
}

TEST_CASE("strings compare with each other, and with text on either side") {
  ModelBuilder builder;
  for (const std::string& name :
       {std::string("a\0b", 3), std::string("a\0b", 3), std::string("a\0c", 3), std::string("a")})
    builder.tensor(TensorType::kFloat32, {}, named(name));
  const File file = builder.build();
  const auto tensors = preflite::open_model(bytes_of(file)).value().subgraphs()[0].tensors();
  CHECK((tensors[0].name() == tensors[1].name()));
  CHECK((tensors[0].name() != tensors[2].name() && tensors[0].name() != tensors[3].name()));
  CHECK(("a" == tensors[3].name() && "a" != tensors[0].name()));
}

TEST_CASE("any Result can be described") {
  char line[80];
  CHECK(std::string(preflite::describe(preflite::open_model({}), line)) ==
        "too short to be a model: empty or cut off (at byte 0)");
  CHECK(std::string(preflite::describe(preflite::Result<int>(1), line)) == "ok");
}
