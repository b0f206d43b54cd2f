// A program against every host name of release 0.1.0, which passes with that release's headers
// too. It is never edited to suit a change: what breaks it breaks users.
#include <doctest/doctest.h>

#include <preflite/host/arena_block.hpp>
#include <preflite/host/arena_plan.hpp>
#include <preflite/host/c_array.hpp>
#include <preflite/host/checkout.hpp>
#include <preflite/host/contract.hpp>
#include <preflite/host/cpp_header.hpp>
#include <preflite/host/defines.hpp>
#include <preflite/host/diff.hpp>
#include <preflite/host/dump.hpp>
#include <preflite/host/embed.hpp>
#include <preflite/host/escape.hpp>
#include <preflite/host/explain.hpp>
#include <preflite/host/finding.hpp>
#include <preflite/host/flexbuffer.hpp>
#include <preflite/host/gate.hpp>
#include <preflite/host/graph.hpp>
#include <preflite/host/json.hpp>
#include <preflite/host/kernels.hpp>
#include <preflite/host/op_names.hpp>
#include <preflite/host/op_usage.hpp>
#include <preflite/host/open.hpp>
#include <preflite/host/quant.hpp>
#include <preflite/host/records.hpp>
#include <preflite/host/registration.hpp>
#include <preflite/host/registration_check.hpp>
#include <preflite/host/release.hpp>
#include <preflite/host/resolver_header.hpp>
#include <preflite/host/source_scan.hpp>
#include <preflite/host/summary.hpp>
#include <preflite/host/text.hpp>
#include <preflite/host/tflm_check.hpp>
#include <preflite/host/weights.hpp>
#include <sstream>

#include "support/exactly.hpp"
#include "support/files.hpp"

using namespace preflite;
using namespace preflite::host;
using std::optional;
using std::string;
using test::exactly;

namespace {

struct Keyword {
  const test::File file = test::read_file(test::model_path("keyword_int8"));
  const Bytes bytes = test::bytes_of(file);
  const Graph graph{open_or_throw(bytes, "keyword"), "keyword"};
  const Node& conv = *graph.nodes()[0];
  const TensorInfo& filter = *graph.tensors()[7];
};

bool has(const string& text, const char* part) { return text.find(part) != string::npos; }
string first_code(const Findings& findings) { return findings.at(0).code; }

}  // namespace

TEST_CASE("released: limits, text and names") {
  static_assert(kContractFormat >= 1 && kMaxContractMiB >= 1 && kMaxOpListMiB >= 1);
  static_assert(kMaxSourceMiB >= 256 && kMaxRecordsMiB >= 256 && kMaxLogMiB >= 16);
  static_assert(kMaxFlexBufferBytes >= 1 << 20 && Weights::kMaxDensifiedBytes >= 1 << 30);

  CHECK(string(static_cast<const std::runtime_error&>(InputError("f", 2, "why")).what()) ==
        "f:2: why");
  CHECK(string(InputError("why").what()) == "why");
  const TextFile text{"name", "text"};
  CHECK(exactly<string>(text.name) + string(exactly<std::string_view>(text.text)) == "nametext");
  CHECK(exactly<optional<uint64_t>>(parse_size("2K")) == 2048);
  CHECK(exactly<string>(to_identifier("a-b")) == "a_b");
  CHECK(!has(exactly<string>(printable("\x1b")), "\x1b"));
  CHECK(exactly<string>(json_string("a")) == "\"a\"");
  CHECK(exactly<string>(markup_text("<")) == "&#60;");
  CHECK(has(exactly<string>(markdown_code("a")), "`"));
  CHECK(exactly<string>(cpp_string("a")) == "\"a\"");
  CHECK(exactly<string>(spreadsheet_text("=a")) == "'=a");
  CHECK(exactly<string>(csv_cell("a,b")) == "\"a,b\"");

  CHECK(exactly<string>(op_name(Op::kAdd)) == exactly<std::vector<string>>(builtin_names())[0]);
  CHECK(exactly<string>(type_name(exactly<TensorType>(parse_type("int8")))) == "INT8");
  CHECK((is_custom("CUSTOM:a") && is_flex("CUSTOM:FlexErf") && custom_name("CUSTOM:a") == "a"));
  CHECK(exactly<optional<string>>(find_op("conv2d")) == exactly<string>(parse_op("AddConv2D")));
  CHECK(exactly<std::map<string, string, std::less<>>>(tflm_methods()).at("ADD") == "AddAdd");
  CHECK(exactly<uint32_t>(bits_of(TensorType::kInt4)) == 4);
}

TEST_CASE_FIXTURE(Keyword, "released: opening, and the graph") {
  CHECK(has_model_identifier(bytes));
  CHECK(has(exactly<string>(foreign_file_hint({"PK\3\4", 4})), "zip"));
  CHECK(has(exactly<string>(explain_damage(bytes, {ErrorCode::kBadField, 12})), "byte 12"));
  CHECK(exactly<std::string_view>(view_of(bytes)).size() == 4816);
  CHECK(view_of(exactly<Model>(graph.model()).description()) == "MLIR Converted.");
  CHECK(exactly<string>(graph.name()) == "keyword");

  const SubgraphInfo& main = graph.main();
  CHECK((&main == graph.subgraphs().data() && exactly<std::string_view>(main.name) == "main"));
  CHECK((main.tensors.size() == 13 && main.nodes.size() == 5));
  CHECK(exactly<Operands>(main.inputs)[0] == exactly<Operands>(graph.tensors())[0]);
  CHECK(exactly<std::vector<const TensorInfo*>>(main.outputs)[0]->index == 12);

  CHECK(exactly<Tensor>(filter.view).type() == exactly<TensorType>(filter.type));
  CHECK((exactly<uint32_t>(filter.subgraph) == 0 && exactly<uint32_t>(filter.index) == 7));
  CHECK(exactly<std::string_view>(filter.name) == exactly<string>(filter.label()));
  CHECK(exactly<std::vector<int32_t>>(filter.shape).size() == 4);
  CHECK(exactly<uint64_t>(filter.elements) == exactly<Bytes>(filter.data).size());
  CHECK((exactly<int64_t>(filter.producer) == -1 && exactly<int64_t>(filter.consumer) == 0));
  CHECK((filter.is_constant() && !filter.is_dynamic() && !filter.is_dynamic(0)));
  CHECK(exactly<uint64_t>(filter.dimension(-4)) == 8);
  CHECK(exactly<string>(filter.signature()) == "INT8 " + exactly<string>(filter.shape_text()));

  CHECK(op_name(exactly<Operator>(conv.view).op()) == exactly<string>(conv.op));
  CHECK(exactly<uint32_t>(conv.subgraph) + exactly<uint32_t>(conv.index) == 0);
  CHECK((conv.inputs[1] == &filter && conv.input(1) == &filter && conv.weights() == &filter));
  CHECK((conv.outputs[0] == conv.output(0) && conv.activation() == conv.input(0)));
  CHECK((conv.label() == conv.output(0)->label() && !conv.is_hybrid()));
  CHECK(exactly<int64_t>(conv.option("stride_w", 0)) == 2);

  const Graphs graphs = std::vector<const Graph*>{&graph};
  const auto usage = exactly<std::map<string, OpUse, std::less<>>>(op_usage(graphs));
  const OpUse use{usage.at("CONV_2D").nodes, usage.at("CONV_2D").versions};
  CHECK((use.nodes[0] == &conv && exactly<int32_t>(use.version()) == 3));
  CHECK(exactly<OpUsage>(litert_op_usage(graphs)).size() == 5);
  CHECK(exactly<std::set<string>>(unused_codes(graphs)).empty());
}

TEST_CASE_FIXTURE(Keyword, "released: findings") {
  Finding finding{Severity::kNote,        "code",  "op",   "message", "fix",
                  {NodeRef{1, 2, "out"}}, "model", "file", 3};
  CHECK(finding.code + finding.op + finding.message + finding.fix == "codeopmessagefix");
  CHECK((finding.model == "model" && finding.file == "file" && exactly<size_t>(finding.line) == 3));
  const NodeRef first = finding.nodes[0];
  CHECK((first.subgraph == 1 && first.index == 2 && first.output == "out"));
  CHECK(finding.at(conv).at(graph.nodes()).in("other", 4).nodes.size() == 7);
  Findings findings = std::vector<Finding>{finding};
  extend(findings, {{Severity::kError, "", "", "", ""}, {Severity::kWarning, "", "", "", ""}});
  sort_findings(findings);
  CHECK(string(severity_name(findings[1].severity)) == "warning");
  CHECK(exactly<size_t>(count_of(findings, Severity::kError)) == 1);
}

TEST_CASE_FIXTURE(Keyword, "released: TFLM, its arena and its resolvers") {
  const TflmTarget target{TflmMethods{}, {"CUSTOM:Mine"}, 100, true};
  CHECK((target.methods.empty() && target.own_kernels.size() == 1 && target.is_legacy));
  CHECK(exactly<optional<uint64_t>>(target.arena_bytes) == 100);
  CHECK((exactly<Findings>(check_tflm(graph)).empty() && check_tflm_kernels(graph).empty()));
  CHECK(check_tflm_kernels(graph, target).size() == 5);
  CHECK(first_code(check_tflm(graph, {tflm_methods(), {}, 100})) == "arena-too-small");
  CHECK(exactly<Finding>(no_kernel_finding("GELU")).code == "no-kernel");

  const auto plan = exactly<ArenaPlan>(plan_arena(graph));
  CHECK((exactly<uint64_t>(plan.head_bytes) == 768 && exactly<uint64_t>(plan.peak_bytes) == 768));
  CHECK(plan.steps[static_cast<size_t>(exactly<int64_t>(plan.peak_step))] == plan.peak_node);
  CHECK((plan.is_placed && !plan.is_recursive && !plan.has_bad_offline_plan));
  CHECK(exactly<std::vector<ArenaBlock>>(plan.blocks).size() > plan.alive_at_peak().size());
  const ArenaBlock block{nullptr, &conv, 16, 1, 2, 32, true};
  CHECK((block.tensor == nullptr && block.node == &conv && block.label() == "scratch"));
  CHECK((block.bytes == 16 && block.first == 1 && block.last == 2));
  CHECK((block.offset == 32 && block.is_pinned));

  const OpUsage usage = op_usage({&graph});
  CHECK(tflm_resolver_header(usage, "Ops") == tflm_resolver_header(usage, "Ops", tflm_methods()));
  CHECK(has(exactly<string>(op_set_header(usage, "kOps")), "OpSet kOps"));
  CHECK(litert_resolver_header(usage, "Ops") != litert_resolver_header(usage, "Ops", "tflite"));
}

TEST_CASE_FIXTURE(Keyword, "released: the firmware's source") {
  const TextFile source{
      "a.cc", "tflite::MicroMutableOpResolver<N> r;\nvoid f() {\n#if X\nr.AddAdd();\n#endif\n}"};
  const Defines defines = std::map<string, optional<string>>{{"N", "2"}};
  CHECK(!scan_sources({source})[0].size);
  const Resolver scanned = scan_sources({source}, defines, tflm_methods())[0];
  CHECK((scanned.name == "r" && scanned.file == "a.cc" && scanned.line == 1));
  CHECK((exactly<optional<int64_t>>(scanned.size) == 2 && scanned.size_doubt.empty()));
  CHECK(!(scanned.has_all_ops || scanned.is_legacy || scanned.is_parameter));
  CHECK((scanned.builtin_doubt.empty() && scanned.custom_doubt.empty() && scanned.only_if.empty()));
  CHECK((has(scanned.calls.at(0).only_if.at(0).test, "X") && scanned.calls[0].only_if[0].holds));
  const AddCall call{"ADD", "a.cc", 4, 1, {}};
  CHECK((call.op == "ADD" && call.file == "a.cc" && call.line == 4 && call.function == 1));
  const Resolver made{"r", "a.cc", 1, 2, "", false, true, false, {call}, "", "", {}};
  CHECK(check_registration({&graph}, {made}).is_legacy);

  const auto listed = exactly<Resolver>(parse_op_list({"ops", "ADD"}));
  const auto report =
      exactly<RegistrationReport>(check_registration({&graph}, {listed}, tflm_methods()));
  CHECK((report.findings.size() == 6 && exactly<std::set<string>>(report.own_kernels).empty()));
  CHECK(check_registration({&graph}, {listed}, {}).own_kernels.empty());

  const string header = embed_header(bytes, "kOne", ArrayForm::kNumbers);
  const auto array = exactly<CArray>(pick_array(find_model_arrays({"a.h", header}), "a.h", "kOne"));
  CHECK((array.name == "kOne" && array.line > 1 && array.data.size() == array.bytes().size()));
  CHECK((!array.is_string && array.is_const && array.alignment == 16 && !array.declared_size));
  CHECK((array.length == 4816 && array.length_name == "kOne_len"));
  CHECK(exactly<Findings>(check_array(array, "a.h")).empty());
  CHECK(find_model_arrays({"a.h", embed_header(bytes, "k", ArrayForm::kString)}, defines)[0]
            .is_string);
}

TEST_CASE_FIXTURE(Keyword, "released: LiteRT, logs and kernel files") {
  const auto release = exactly<std::array<uint32_t, 3>>(parse_release("2.9").value_or(Release{}));
  CHECK(exactly<string>(to_string(release)) == "2.9.0");
  CHECK((first_release("GELU", 1) == release && first_release("GELU") == release));
  CHECK(exactly<optional<Release>>(oldest_release(graph)).has_value());
  CHECK(exactly<string>(stated_runtime(graph.model())) == "1.14.0");
  CHECK(exactly<Finding>(flex_delegate_finding("CUSTOM:FlexErf")).code == "flex-op");
  CHECK(exactly<Finding>(op_version_finding("GELU", 1)).code == "op-version");
  const LitertTarget target{Release{1, 5, 0}, true, {"CUSTOM:Mine"}};
  CHECK((target.runtime.has_value() && target.has_flex && target.own_kernels.size() == 1));
  CHECK(first_code(check_litert(graph)) == "oldest-runtime");
  CHECK(first_code(check_litert(graph, target)) == "op-version");

  const TextFile log{"log", "Didn't find op for builtin opcode 'SOFTMAX'"};
  CHECK(first_code(explain_log(log)) == "missing-op");
  CHECK(first_code(explain_log(log, &graph, Runtime::kTflm)) == "missing-op");

  CHECK(table_release(Runtime::kLitert) != table_release(Runtime::kTensorflow));
  CHECK(exactly<std::set<std::string_view>>(tflm_variants()).count("cmsis_nn") == 1);
  CHECK(tflm_sources("CONV_2D").files != tflm_sources("CONV_2D", "cmsis_nn").files);
  CHECK(exactly<KernelSources>(litert_sources("ADD")).files.size() == 1);
  const KernelSources rfft = tensorflow_sources(exactly<string>(parse_tensorflow_op("Flexrfft")));
  const KernelSources copy{rfft.files, rfft.filegroups, rfft.flex_allowed};
  CHECK((tensorflow_sources().at("RFFT").files == copy.files && copy.flex_allowed == true));
  CHECK(exactly<string>(tensorflow_name("CUSTOM:FlexErf")) == "Erf");
  CHECK(filegroup_line(rfft.files[0]) == filegroup_line(rfft.files[0], false));

  // The command's tests read checkouts that are sound.
  const std::filesystem::path none = SOURCE_DIR "/testdata";
  CHECK_THROWS_AS(exactly<TflmMethods>(read_tflm_methods(none)), InputError);
  CHECK_THROWS_AS(exactly<bool>(TensorflowCheckout(none).registers("Erf")), InputError);
  CHECK_THROWS_AS(exactly<KernelSources>(TensorflowCheckout(none).sources("Erf")), InputError);
  CHECK_THROWS_AS(exactly<Findings>(TensorflowCheckout(none).check("Erf")), InputError);
}

TEST_CASE_FIXTURE(Keyword, "released: costs, scales and weights") {
  CHECK((exactly<uint64_t>(parameters_of(graph)) == 1700 && parameters_of(graph, conv) == 80));
  CHECK((exactly<uint64_t>(macs_of(graph)) == 8448 && macs_of(conv) == 3456));
  const auto flash = exactly<FlashSplit>(flash_split(graph));
  CHECK((flash.total == 4816 && flash.weights + flash.structure == 4816));
  CHECK(exactly<string>(converter_version(graph.model())) == "2.19.1");
  CHECK(exactly<Json>(options_of(conv))["stride_w"].text() == "2");

  const auto rows = exactly<std::vector<QuantRow>>(quant_rows(graph));
  const QuantRow row = rows.at(0);
  CHECK((row.tensor == conv.input(0) && row.layer == layer_of(graph, filter) && !row.channel));
  CHECK(exactly<int64_t>(row.zero_point) == zero_point_at(row.tensor->view.quantization(), 0));
  CHECK(exactly<double>(relative_difference(exactly<float>(row.scale), 0.00753)) < 0.001);
  CHECK(exactly<string>(quantization_kind(filter)) == "per-channel");
  CHECK(exactly<Findings>(check_quantization(graph)).empty());
  CHECK(compare_records(graph, parse_records({"r.csv", quant_csv(rows)}), "r.csv", 0).empty());
  const QuantRecord record{2, "name", 0.5, 1, 3, 4, 5};
  CHECK((record.line == 2 && record.tensor == "name" && record.scale == 0.5));
  CHECK((record.zero_point == 1 && record.channel == 3));
  CHECK((record.subgraph == 4 && record.tensor_index == 5));

  const Weights shape(graph, find_tensor(graph, "#1"), false);
  CHECK((exactly<uint64_t>(shape.size()) == 2 && exactly<double>(shape[1]) == 384));
  const auto stats = exactly<WeightStats>(shape.stats());
  CHECK((stats.count == 2 && stats.maximum == 384 && stats.zero_share == 0));
  CHECK(stats.mean == (stats.minimum + 384) / 2);
  std::ostringstream npy;
  shape.write_npy(npy);
  CHECK(has(npy.str(), "NUMPY"));
}

TEST_CASE_FIXTURE(Keyword, "released: diffs and contracts") {
  const DiffOptions options{0.5, 2};
  CHECK((options.tolerance == 0.5 && exactly<optional<size_t>>(options.last) == 2));
  CHECK((diff_models(graph, graph).empty() && diff_models(graph, graph, options).empty()));
  const Contract contract =
      exactly<std::vector<Rule>>(parse_contract({"c", write_contract(graph)}));
  CHECK(exactly<Findings>(gate_model(graph, contract)).empty());
  CHECK(exactly<Rule>(parse_rule("input.2.shape", "[1]")).index == 2);
  const Rule rule{"max_size", 0, "file", 1, 100, 0.5, {1}, {"name"}, {2, 9, 0}};
  CHECK((rule.key == "max_size" && rule.file == "file" && rule.line == 1 && rule.number == 100));
  CHECK((rule.real == 0.5 && rule.shape[0] == 1 && rule.names.size() == 1 && rule.release[1] == 9));
  CHECK(first_code(gate_model(graph, {rule})) == "max-size");
}

TEST_CASE_FIXTURE(Keyword, "released: JSON") {
  Json list = Json::array();
  for (const Json& item : {Json(), Json("a"), Json(string("b")), Json(std::string_view("c")),
                           Json(1), Json(optional(true))})
    list.push(item);
  CHECK(exactly<string>(list.compact()) == R"([null, "a", "b", "c", 1, true])");
  CHECK(exactly<std::vector<Json>>(list.items())[0].is_null());
  Json object = Json::object({{"shape", Json::array(filter.shape)}});
  object.set("twice", Json::array(filter.shape, [](int32_t size) { return 2 * size; }));
  CHECK((exactly<std::vector<string>>(object.keys()).size() == 2 && Json::object().keys().empty()));
  CHECK(exactly<string>(object["twice"].items()[0].text()) == "16");
  std::ostringstream out;
  Json::byte_array({"\1", 1}).write(out);
  Json(2).write(out, -1);
  CHECK(out.str() == "[1]2");
  CHECK(to_json(graph.model().reflect()).keys() == to_json(graph.model().reflect(), false).keys());
  // The FlexBuffer of the integer 13: its value, its type and its width.
  CHECK(exactly<optional<Json>>(decode_flexbuffer({"\x0d\x04\x01", 3})).value_or(Json()).text() ==
        "13");
}
