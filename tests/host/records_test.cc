#include <preflite/host/records.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

const Graph& sample() {
  static const Loaded kModel([] {
    ModelBuilder builder;
    builder.tensor(TensorType::kInt8, {1}, named("in;a") + scaled({0.25F}, {-3}));
    builder.tensor(TensorType::kInt8, {2}, named("w") + scaled({1e-9F, 0.1F}, {0, 0}), {1, 2});
    for (const char* name : {"twin", "twin", "", "=cmd(\"x\",1)\n\xff"})
      builder.tensor(TensorType::kInt8, {1}, named(name) + scaled({1}));
    return builder.node(Op::kMul, {0, 1}, {2}).build();
  }());
  return kModel.graph;
}

Findings compare(const std::string& csv, double tolerance = 1e-4) {
  return compare_records(sample(), parse_records({"r.csv", csv}), "r.csv", tolerance);
}

}  // namespace

TEST_CASE("the export reads back exactly, whatever the names") {
  const std::string csv = quant_csv(quant_rows(sample()));
  CHECK_HAS(csv, "\nw,1e-09,0,0,INT8,0,1,0,MUL\nw,0.1,0,1,");
  CHECK_HAS(csv, "\n\"'=cmd(");
  CHECK(compare(csv, 0).empty());
}

TEST_CASE("records read the same however a spreadsheet saved them") {
  for (const char* csv : {
           "tensor,scale,zero_point\nin;a,0.25,-3",
           "\xef\xbb\xbfRun 7;;\r\n;;\r\nZero Point;Tensor;SCALE\r\n-3,0;\"in;a\";0,25\r\n;;\r\n",
           "sep=\t\r name \t scale \tzero-point\tnote\r IN;A \t2.5E-01\t\342\210\2223\tx\r",
           "tensor,scale,zero_point,channel\n\"in;a\",\"0,25\",-3,\nw,0.1,0,1",
       }) {
    CAPTURE(csv);
    CHECK(gist(compare(csv)).empty());
  }
}

TEST_CASE("mismatches come worst first, then the rows that match nothing") {
  const std::string csv =
      "tensor,scale,zero_point,channel\ngone,1,0,\nin;a,0.2525,-3,\nw,1,0,1\ntwin,1,0,\nw,1,0,\n";
  std::vector<size_t> lines;
  for (const Finding& finding : compare(csv)) lines.push_back(finding.line);
  CHECK(lines == std::vector<size_t>{4, 3, 2, 5, 6});
  CHECK_HAS(compare(csv)[0].message, "a factor of 10");
  CHECK(count_of(compare(csv, 0.02), Severity::kError) == 1);
  CHECK(gist(compare("tensor,scale,zero_point\nin;a,0.25,-2")) == "error quant-mismatch MUL 0");
  CHECK(gist(compare("tensor,scale,zero_point\nin;a,nan,-3")) == "error quant-mismatch MUL 0");
  CHECK(gist(compare("tensor,scale,zero_point\ngone,1,0")) == "error unmatched-record");
}

TEST_CASE("unclear records are refused with the line and cause") {
  CHECK_REFUSED(compare("a,0.25,-3"), "r.csv:1: no header row");
  CHECK_REFUSED(compare("tensor,scale,zero_point\n"), "no rows");
  CHECK_REFUSED(compare("tensor,scale,zero_point\n\na,0,25,-3"), "r.csv:3: more cells");
  CHECK_REFUSED(compare("tensor,scale,zero_point\na,big,0"),
                "r.csv:2: the scale \"big\" is not a number");
  CHECK_REFUSED(compare("tensor;scale;zero_point\na;1;1.000"), "not a plain whole number");
  CHECK_REFUSED(compare("tensor,scale,zero_point\n\"a,1,0"), "never closed");
  CHECK_REFUSED(compare({"t\0e\0", 4}), "save it as UTF-8");
}

TEST_CASE("unusable scales and zero points get warnings") {
  const auto judge = [](TensorType type, float scale, int64_t zero_point) {
    ModelBuilder builder;
    builder.tensor(type, {1}, scaled({scale}, {zero_point}));
    return gist(check_quantization(Loaded(builder.build()).graph));
  };
  for (const float scale : {0.0F, -1.0F, HUGE_VALF, std::nanf("")})
    CHECK(judge(TensorType::kInt8, scale, 0) == "warning bad-scale");
  CHECK(judge(TensorType::kInt8, 1, -128).empty());
  CHECK(judge(TensorType::kInt8, 1, 128) == "warning bad-zero-point");
  CHECK(judge(TensorType::kUInt8, 1, -1) == "warning bad-zero-point");
  CHECK(judge(TensorType::kInt4, 1, 8) == "warning bad-zero-point");
}
