// The calls that give a command's whole answer.
#include <preflite/host/check.hpp>
#include <preflite/host/embed.hpp>
#include <preflite/host/kernel_list.hpp>
#include <preflite/host/source_scan.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

// The model owns its text, as one that the command has mapped does.
LoadedModel load(const std::string& text, std::optional<std::string> array = std::nullopt) {
  const auto owner = std::make_shared<const std::string>(text);
  return LoadedModel(
      {"m.cc", preflite::Bytes(owner->data(), owner->size()), owner, std::move(array)});
}

std::string array_of(Op op, const std::string& name) {
  ModelBuilder builder;
  const Ints inputs = {builder.floats({2}), builder.floats({2})};
  const Ints outputs = {builder.floats({2})};
  const File file = builder.node(op, inputs, outputs).build(inputs, outputs);
  return embed_header(bytes_of(file), name, ArrayForm::kNumbers);
}

}  // namespace

TEST_CASE("a model is loaded from a .tflite or from a C source") {
  CHECK(load(read_text(model_path("keyword_int8"))).graph().nodes().size() == 5);
  CHECK(load(array_of(Op::kAdd, "a")).graph().nodes()[0]->op == "ADD");

  const std::string both = array_of(Op::kAdd, "a") + array_of(Op::kMul, "b");
  const LoadedModel second = load(both, "b");
  CHECK(second.graph().nodes()[0]->op == "MUL");
  CHECK(second.graph().name() == "m.cc:b");
  CHECK_REFUSED(load(both), "pick one as m.cc:NAME");
  CHECK_REFUSED(load("int main() {}"), "nor a C source with a model's array");
  CHECK_REFUSED(load(read_text(model_path("loop")), "a"), "no array to pick");
  CHECK_REFUSED(load(read_text(model_path("loop")).substr(0, 100)), "at byte");
}

TEST_CASE("check_models joins the model's faults, its array's and the resolver's") {
  std::vector<LoadedModel> models;
  models.push_back(load(replace_all(array_of(Op::kGelu, "a"), "alignas(16) ", "")));
  models.push_back(load(array_of(Op::kAdd, "a")));
  CHECK(gist(check_models(graphs_of(models))) == "error no-kernel GELU 0");

  CheckOptions options;
  options.resolvers = {parse_op_list({"ops", "MUL"})};
  size_t models_begun = 0;
  options.on_model = [&](const Graph& /*graph*/) { ++models_begun; };
  CHECK(gist(check_models(models, options)) ==
        "warning unused-op MUL; error missing-op ADD 0; error no-kernel GELU 0; "
        "warning unaligned-array");
  CHECK(models_begun == 2);

  options.litert = LitertTarget{};
  CHECK(gist(check_models({&models[0].graph()}, options)) == "note oldest-runtime");
}

TEST_CASE("a kernel that the source registers counts as the firmware's own") {
  const Loaded model(ModelBuilder().node("Mine").build());
  CHECK(gist(check_models({&model.graph})) == "error no-kernel CUSTOM:Mine 0");
  CheckOptions options;
  options.resolvers = scan_sources(
      {{"a.cc", "tflite::MicroMutableOpResolver<1> r; void f() { r.AddCustom(\"Mine\", k); }"}});
  CHECK(check_models({&model.graph}, options).empty());
}

TEST_CASE("the fix for an own kernel that is not registered names it") {
  const Loaded model(ModelBuilder().node("Mine").build());
  CheckOptions options;
  options.tflm.own_kernels = parse_custom_ops("Mine, CUSTOM:Other");
  options.resolvers = {parse_op_list({"ops", "ADD"})};
  const Findings findings = check_models({&model.graph}, options);
  REQUIRE(gist(findings) == "error missing-op CUSTOM:Mine 0; warning unused-op ADD");
  CHECK_HAS(findings[0].fix, "AddCustom(\"Mine\", ");
}

TEST_CASE("list_kernels gives each op's files and nodes, and an error for an op that has none") {
  const Loaded model(ModelBuilder().node(Op::kCeil).node(Op::kGelu).node(Op::kCeil).build());
  KernelQuery query;
  query.ops = {"floor,neg"};
  const KernelList list = list_kernels({&model.graph}, query);
  CHECK(list.ops.size() == 4);
  CHECK(list.ops.at("CEIL").nodes.size() == 2);
  for (const char* file : {"ceil.cc", "floor.cc", "neg.cc"})
    CHECK_MESSAGE(list.files.count(cat("tensorflow/lite/micro/kernels/", file)) == 1, file);
  CHECK(gist(list.findings) == "error no-kernel GELU 1");
  query.ops = {"flor"};
  CHECK_REFUSED(list_kernels({}, query), "FLOOR");
}

TEST_CASE("every op that TFLM ships has its files") {
  for (const auto& entry : tflm_methods())
    CHECK_MESSAGE(!tflm_sources(entry.first).files.empty(), entry.first);
}

TEST_CASE("check_models and list_kernels agree on a builtin that LiteRT lacks") {
  const Loaded model(ModelBuilder().node(Op::kStablehloCbrt).build());
  CheckOptions options;
  options.litert = LitertTarget{};
  const Finding checked = check_models({&model.graph}, options).at(0);
  const Finding listed = list_kernels({&model.graph}, {Runtime::kLitert}).findings.at(0);
  CHECK(gist({checked}) == "error no-kernel STABLEHLO_CBRT 0");
  CHECK(gist({listed}) == gist({checked}));
  CHECK(listed.fix == checked.fix);
  CHECK(!has(checked.fix, "AddCustom"));
}
