#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <preflite/std.hpp>

#include "support/model_builder.hpp"

using namespace test;
using preflite::Bytes;

static_assert(std::is_convertible<File&, Bytes>::value, "");
static_assert(std::is_convertible<const std::array<char, 8>&, Bytes>::value, "");
static_assert(!std::is_convertible<File, Bytes>::value, "a temporary would dangle");
static_assert(!std::is_convertible<std::array<char, 8>, Bytes>::value, "and so would this one");
static_assert(!std::is_convertible<std::vector<int>&, Bytes>::value, "its size is not in bytes");

TEST_CASE("a container of bytes opens as it is") {
  const File file = read_file(model_path("loop"));
  const std::string text = read_text(model_path("loop"));
  CHECK(preflite::open_model(file).value().bytes().data() == file.data());
  CHECK(preflite::open_model(text).value().bytes().size() == 1968);
  CHECK(preflite::ops_of(text).value().contains(Op::kWhile));
}

TEST_CASE("views work with the standard algorithms") {
  ModelBuilder builder;
  builder.floats({2, 3, 7, 7, 9});
  const File file = builder.node(Op::kAdd).node(Op::kMul).node("Mine").build();
  const preflite::SubGraph graph = preflite::open_model(file).value().subgraphs()[0];
  const preflite::Vector<int32_t> shape = graph.tensors()[0].shape();
  const std::vector<int32_t> copy(shape.begin(), shape.end());
  CHECK(copy == std::vector<int32_t>{2, 3, 7, 7, 9});
  CHECK(std::equal(copy.rbegin(), copy.rend(), std::make_reverse_iterator(shape.end())));
  CHECK(std::count(shape.begin(), shape.end(), 7) == 2);
  CHECK(std::accumulate(shape.begin(), shape.end(), 0) == 28);
  CHECK(*std::max_element(shape.begin(), shape.end()) == 9);
  CHECK(std::lower_bound(shape.begin(), shape.end(), 7) - shape.begin() == 2);

  auto at = shape.begin();
  CHECK((*at++ == 2 && at[3] == 9 && *(1 + at) == 7 && *at-- == 3 && at == shape.begin()));
  CHECK((at < shape.end() && at <= at && shape.end() > at && at >= at));

  const auto nodes = graph.operators();
  const auto is_mul = [](preflite::Operator node) { return node.op() == Op::kMul; };
  CHECK(std::distance(nodes.begin(), std::find_if(nodes.begin(), nodes.end(), is_mul)) == 1);
  const preflite::OpSet ops = preflite::ops_of(file).value();
  CHECK(std::find(ops.begin(), ops.end(), "Mine") - ops.begin() == 2);
}
