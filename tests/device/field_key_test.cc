#include <doctest/doctest.h>

#include <type_traits>

#include "keyword_int8_model.h"
#include "support/model_builder.hpp"

using namespace test;
using preflite::ErrorCode;

namespace {

constexpr preflite::Operator kConv =
    preflite::open_model(keyword_int8_model).value().subgraphs()[0].operators()[0];
static_assert(kConv.option(PREFLITE_KEY(Conv2DOptions, stride_w)).value() == 2, "");

template <class Wanted, class Key>
constexpr bool gives(Key /*key*/) {
  return std::is_same<typename Key::Value, Wanted>::value;
}
static_assert(gives<int32_t>(PREFLITE_KEY(Conv2DOptions, stride_w)), "");
static_assert(gives<int8_t>(PREFLITE_KEY(Conv2DOptions, padding)), "");
static_assert(gives<TensorType>(PREFLITE_KEY(Conv2DOptions, quantized_bias_type)), "");
static_assert(gives<float>(PREFLITE_KEY(SoftmaxOptions, beta)), "");
static_assert(gives<bool>(PREFLITE_KEY(AddOptions, pot_scale_int16)), "");
static_assert(gives<preflite::Vector<int32_t>>(PREFLITE_KEY(ReshapeOptions, new_shape)), "");
static_assert(gives<preflite::String>(PREFLITE_KEY(VarHandleOptions, shared_name)), "");

struct OneNode {
  explicit OneNode(const Fields& fields)
      : file(ModelBuilder().node(Op::kAdd, {}, {}, fields).build()),
        node(preflite::open_model(bytes_of(file)).value().subgraphs()[0].operators()[0]) {}

  File file;
  preflite::Operator node;
};

}  // namespace

TEST_CASE("a key reads what is stored, or else the schema's default") {
  const OneNode conv(
      options("Conv2DOptions", {{"stride_h", -3}, {"quantized_bias_type", "INT64"}}));
  CHECK(conv.node.option(PREFLITE_KEY(Conv2DOptions, stride_h)).value() == -3);
  CHECK(conv.node.option(PREFLITE_KEY(Conv2DOptions, stride_w)).value() == 0);
  CHECK(conv.node.option(PREFLITE_KEY(Conv2DOptions, dilation_h_factor)).value() == 1);
  CHECK(conv.node.option(PREFLITE_KEY(Conv2DOptions, quantized_bias_type)).value() ==
        TensorType::kInt64);
  CHECK(OneNode(options("SoftmaxOptions", {{"beta", 0.5}}))
            .node.option(PREFLITE_KEY(SoftmaxOptions, beta))
            .value() == 0.5F);
  CHECK(OneNode(options("ReshapeOptions", {{"new_shape", {4, -1}}}))
            .node.option(PREFLITE_KEY(ReshapeOptions, new_shape))
            .value()[1] == -1);
  CHECK((OneNode(options("VarHandleOptions", {{"shared_name", "v"}}))
             .node.option(PREFLITE_KEY(VarHandleOptions, shared_name))
             .value() == "v"));
}

TEST_CASE("a key of another table finds nothing, though that table has a field of its name") {
  const auto key = PREFLITE_KEY(Conv2DOptions, stride_w);
  const OneNode pool(options("Pool2DOptions", {{"stride_w", 2}}));
  CHECK(pool.node.option(key).error().code == ErrorCode::kNoSuchField);
  CHECK(pool.node.options().get(key).error().code == ErrorCode::kNoSuchField);
  CHECK(pool.node.options().get(PREFLITE_KEY(Pool2DOptions, stride_w)).value() == 2);
  CHECK(!OneNode({}).node.option(key).ok());
}

TEST_CASE("the two unions of options share their tags, and a key tells them apart") {
  // Both tables have the tag 1.
  const OneNode second(
      {{"builtin_options_2", table("StablehloConcatenateOptions", {{"dimension", 7}})}});
  CHECK(second.node.option(PREFLITE_KEY(StablehloConcatenateOptions, dimension)).value() == 7);
  CHECK(!second.node.option(PREFLITE_KEY(Conv2DOptions, padding)).ok());
  CHECK(!kConv.option(PREFLITE_KEY(StablehloConcatenateOptions, dimension)).ok());
}
