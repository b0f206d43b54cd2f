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

TEST_CASE("a record may name a part of a fused name") {
  ModelBuilder builder;
  builder.tensor(TensorType::kInt8, {2}, named("d/MatMul;d/Fake") + scaled({1, 2}, {0, 0}), {1, 2});
  builder.tensor(TensorType::kInt32, {1}, named("d/BiasAdd;d/bias") + scaled({3}), File(4));
  builder.tensor(TensorType::kInt8, {1}, named("d/MatMul;d/Relu;d/BiasAdd") + scaled({4}));
  builder.tensor(TensorType::kInt8, {1}, named("e/Relu;shared") + scaled({5}));
  builder.tensor(TensorType::kInt8, {1}, named("f/Relu;shared") + scaled({6}));
  const Loaded model(builder.build());
  const auto said_of = [&](const std::string& row) {
    const Findings found =
        compare_records_file(model.graph, {"r", "tensor,scale,zero_point,channel\n" + row})
            .findings;
    return found.empty() ? "" : found[0].message;
  };
  for (const char* row : {"d/Relu,4,0", "D/RELU,4,0", "d/BiasAdd,4,0", "d/BiasAdd,3,0",
                          "d/MatMul,2,0,1", "d/BiasAdd;d/MatMul,4,0"})
    CHECK_MESSAGE(said_of(row).empty(), row);
  CHECK_HAS(said_of("d/Relu,8,0"), "scale 4 in the model");
  CHECK_HAS(said_of("d/BiasAdd,8,0"), "scale 4 in the model");
  CHECK_HAS(said_of("d/MatMul,8,0,1"), "scale 2 in the model");
  CHECK_HAS(said_of("shared,8,0"), "matches 2 tensors");
  CHECK_HAS(said_of("Relu,4,0"), "matches no quantized tensor");
  CHECK_HAS(said_of("d/Relu;shared,4,0"), "matches no quantized tensor");
}

TEST_CASE("a tensor's rows fold into one finding, and those past the limit are counted") {
  const std::string csv =
      "tensor,scale,zero_point,channel\nw,2e-9,0,0\nin;a,1,-3,\nw,1,0,1\nx,1,0,0\nx,1,0,1\ny,1,0,"
      "0\n";
  const auto messages_with = [&](bool folds, size_t most) {
    const RecordsReport report = compare_records_file(sample(), {"r", csv}, {1e-4, folds, most});
    CHECK(report.record_count == 6);
    std::vector<std::string> starts;
    for (const Finding& finding : report.findings)
      starts.push_back(finding.message.substr(0, finding.message.find(" has")));
    return join(starts, "|");
  };
  CHECK(
      messages_with(true, 9) ==
      R"("w" differs in 2 rows; the worst, channel 1,|"in;a"|"x", in 2 rows, matches no quantized tensor|"y" channel 0 matches no quantized tensor)");
  CHECK(
      messages_with(false, 1) ==
      R"("w" channel 1|and 2 more rows, each off by less|"x" channel 0 matches no quantized tensor|and 2 more rows without a tensor)");
  CHECK_REFUSED(compare("tensor,scale,zero_point\na,1,0" + std::string(1 << 20, ',')),
                "r.csv:2: the row is longer");
}
