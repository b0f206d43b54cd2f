// The whole arena, beyond the recordings. Each size of a model from testdata/ was measured on real
// TFLM, by tests/tflm/arena/measure.cc.
#include <preflite/host/diff.hpp>
#include <preflite/host/explain.hpp>
#include <preflite/host/gate.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

// `target` is "" for none.
TflmTarget with_arena(const char* target, std::optional<uint64_t> bytes = std::nullopt) {
  TflmTarget tflm;
  if (*target != 0) tflm.build = parse_target(target);
  tflm.arena_bytes = bytes;
  return tflm;
}

std::string sizes_by_build(const Graph& graph, const char* target) {
  std::vector<std::string> sizes;
  for (const BuildArena& one : size_arena(graph, with_arena(target)).builds)
    sizes.push_back(cat(target_name(one.build), " ", one.arena_bytes));
  return join(sizes, "; ");
}

// "exact", or the accuracy and then the caveats.
std::string doubts_about(const File& file, const TflmTarget& target) {
  const Loaded model(file);
  const ArenaSize size = size_arena(model.graph, target);
  return cat(accuracy_name(size.accuracy), size.caveats.empty() ? "" : ": ", gist(size.caveats));
}

// One int8 dense layer, whose weights have a scale for each of its units.
File wide_dense(int64_t units, bool is_compressed = false) {
  ModelBuilder builder;
  const auto count = static_cast<size_t>(units);
  const int64_t input = builder.tensor(TensorType::kInt8, {1, 1}, scaled({1}));
  const int64_t weights =
      builder.tensor(TensorType::kInt8, {units, 1},
                     scaled(std::vector<float>(count, 1), Ints(count)), File(count));
  const int64_t output = builder.tensor(TensorType::kInt8, {1, units}, scaled({1}));
  builder.node(Op::kFullyConnected, {input, weights}, {output});
  if (is_compressed) builder.compress({weights});
  return builder.build({input}, {output});
}

}  // namespace

TEST_CASE("what a target leaves open is taken at its worst") {
  const Loaded model("keyword_int8");
  CHECK(sizes_by_build(model.graph, "m7") == "cortex-m4+reference 1824; cortex-m4+cmsis_nn 1860");
  CHECK(sizes_by_build(model.graph, "esp32s3+esp_nn") ==
        "esp32s3+esp_nn@1.1.2 2956; esp32s3+esp_nn@1.2.0 2972; esp32s3+esp_nn@1.2.1 3500; "
        "esp32s3+esp_nn@1.2.3 3532");
  CHECK(size_arena(model.graph, with_arena("m4+reference,no-short-enums")).arena_bytes == 1832);
  CHECK(sizes_by_build(model.graph, "host") == "host+reference 2408");
  const ArenaSize any = size_arena(model.graph);
  CHECK(cat(any.least_bytes(), " to ", any.arena_bytes, " on ", target_name(any.build)) ==
        "1824 to 6340 on cortex-m55+cmsis_nn");
  CHECK(any.head.head_bytes == 5232);
  CHECK(plan_arena(model.graph, parse_target("esp32s3+esp_nn")).head_bytes == 2464);
  CHECK(plan_arena(model.graph, parse_target("esp32s3")).head_bytes == 768);
}

TEST_CASE("the parts add up, and the largest peak decides") {
  const TflmTarget m4 = with_arena("m4+reference");
  const Loaded keyword("keyword_int8");
  const ArenaSize size = size_arena(keyword.graph, m4);
  uint64_t parts = size.head.head_bytes;
  for (const TailPart& part : size.tail) parts += part.bytes;
  CHECK(parts == 1812);
  CHECK(size.decided_by == ArenaPeak::kFinal);
  const LayerMemory costliest = size.costliest_layers(1).at(0);
  CHECK(costliest.node->op == "DEPTHWISE_CONV_2D");
  // Its options, its state, and two int32 for each of 8 channels.
  CHECK(costliest.tail_bytes == 28 + 56 + 2 * 8 * 4);
  CHECK(costliest.alive_bytes == 768);

  const Loaded loop("loop");
  CHECK(size_arena(loop.graph, m4).decided_by == ArenaPeak::kPlanning);
  const Loaded wide(wide_dense(500));
  const ArenaSize of_wide = size_arena(wide.graph, m4);
  CHECK(of_wide.decided_by == ArenaPeak::kPrepare);
  CHECK(of_wide.prepare_node == wide.graph.nodes()[0]);
}

TEST_CASE("a size that is not exact says which way it errs") {
  const File keyword = read_file(model_path("keyword_int8"));
  CHECK(doubts_about(keyword, with_arena("esp32s3+esp_nn@1.1.1")) == "exact");
  CHECK(doubts_about(keyword, with_arena("esp32s3+esp_nn")) == "upper-bound: note arena");
  for (const char* unknown : {"esp32s3+esp_nn@1.3.0", "esp32+esp_nn@1.0.2", "m4+cmsis_nn@6.0"})
    CHECK(doubts_about(keyword, with_arena(unknown)) == "estimate: warning unchecked");

  const File custom = ModelBuilder().node("Mine").build();
  CHECK(doubts_about(custom, with_arena("riscv32")) ==
        "lower-bound: warning unchecked CUSTOM:Mine 0");
  TflmTarget own = with_arena("riscv32");
  own.own_kernels = {"SOFTMAX"};
  CHECK(doubts_about(keyword, own) == "estimate: warning unchecked SOFTMAX 4");

  ModelBuilder list;
  const Ints ends = {list.tensor(TensorType::kInt8, {9}), list.tensor(TensorType::kInt8, {9})};
  CHECK(doubts_about(list.node(Op::kSoftmax, {ends[0]}, {ends[1]}).build(),
                     with_arena("esp32+esp_nn")) == "estimate: warning unchecked SOFTMAX 0");

  ModelBuilder crowd;
  Ints all;
  for (int i = 0; i < 7000; ++i) all.push_back(crowd.floats());
  CHECK(doubts_about(crowd.build(all, all), with_arena("riscv32")) ==
        "lower-bound: warning unchecked");
}

TEST_CASE("an arena is an error only if it fits no build that the target may be") {
  const Loaded model("keyword_int8");
  const auto judged = [&](const char* target, uint64_t bytes) {
    return check_tflm(model.graph, with_arena(target, bytes));
  };
  CHECK(judged("m4+reference", 1824).empty());
  CHECK(gist(judged("m4+reference", 1823)) == "error arena-too-small DEPTHWISE_CONV_2D 1");
  CHECK_HAS(judged("m4+reference", 1823).at(0).fix, "give it 1824 bytes");
  CHECK(gist(judged("", 1823)) == "error arena-too-small DEPTHWISE_CONV_2D 1");
  CHECK(gist(judged("", 1824)) == "warning arena-too-small");
  CHECK(judged("", 6000).at(0).message ==
        "the arena is 6000 bytes, which is too small on cortex-m55+cmsis_nn (6340)");
  CHECK(judged("", 6340).empty());

  const Loaded custom(ModelBuilder().node("Mine").build());
  TflmTarget target = with_arena("riscv32", 1 << 20);
  CHECK(gist(check_tflm(custom.graph, target)) == "error no-kernel CUSTOM:Mine 0");
  target.own_kernels = {"CUSTOM:Mine"};
  CHECK(gist(check_tflm(custom.graph, target)) == "warning unchecked CUSTOM:Mine 0");
}

TEST_CASE("several models take turns in an arena, or share an allocator in their order") {
  const Loaded keyword("keyword_int8");
  const Loaded loop("loop");
  const TflmTarget m4 = with_arena("m4+reference");
  const ArenaSizes sizes = size_arenas({&keyword.graph, &loop.graph}, m4);
  CHECK(cat(sizes.models[1].arena_bytes, " ", sizes.in_turn_bytes, " ", sizes.shared_bytes) ==
        "1444 1824 2384");
  CHECK(size_arenas({&loop.graph, &keyword.graph}, m4).shared_bytes == 2372);
}

TEST_CASE("an arena's header is refused for a bad name, or past TFLM's limit") {
  const Loaded loop("loop");
  CHECK_REFUSED(arena_header({&loop.graph}, "9lives"), "cannot be a C++ name");
  CHECK_REFUSED(arena_header({}, "kArena"), "there is no model");
  ModelBuilder builder;
  const Loaded huge(builder.build({builder.floats({1 << 29})}));
  CHECK_REFUSED(arena_header({&huge.graph}, "kArena"), "limit of 2 GiB");
  const Loaded custom(ModelBuilder().node("Mine").build());
  CHECK_HAS(arena_header({&custom.graph}, "kArena"), "may be too small");
}

// Only the wrappers that call AllocateDecompressionScratchBuffer read a compressed tensor's values.
TEST_CASE("a compressed model is sized with its flag, and needs kernels that decompress") {
  const Loaded model(wide_dense(100, true));
  const ArenaSize size = size_arena(model.graph, with_arena("m4+reference"));
  CHECK(target_name(size.build) == "cortex-m4+reference,compression");
  CHECK(size.layers[0].scratch_bytes == 112);
  const auto errors_on = [&](const char* target) {
    return count_of(check_tflm(model.graph, with_arena(target)), Severity::kError);
  };
  CHECK(errors_on("m4+reference") == 0);
  CHECK(errors_on("m4") == 0);
  CHECK_HAS(gist(check_tflm(model.graph, with_arena("m4"))),
            "warning compressed FULLY_CONNECTED 0");
  CHECK(errors_on("m4+cmsis_nn") == 1);

  ModelBuilder builder;
  const int64_t constant = builder.tensor(TensorType::kFloat32, {4}, {}, File(1));
  const Loaded negated(builder.node(Op::kNeg, {constant}, {builder.floats()})
                           .compress({constant, 99})
                           .build({}, {1}));
  CHECK(gist(check_tflm(negated.graph)) == "error compressed NEG 0; warning compressed");
}

TEST_CASE("compression metadata that is cut short lists nothing that it does not hold whole") {
  const Loaded model(wide_dense(4, true));
  const preflite::Bytes whole = model.graph.model().find_metadata("COMPRESSION_METADATA");
  for (size_t size = 0; size <= whole.size(); ++size) {
    const File cut(whole.data(), whole.data() + size);
    std::vector<uint32_t> listed;
    preflite::detail::tflm::for_each_compressed(
        bytes_of(cut), [&](uint32_t /*subgraph*/, uint32_t tensor) { listed.push_back(tensor); });
    // The tensor's index is followed by 5 bytes that are not read.
    CHECK(listed ==
          (size + 5 >= whole.size() ? std::vector<uint32_t>{1} : std::vector<uint32_t>()));
  }
}

// On a host, TFLM faults on the first model, and runs the second.
TEST_CASE("a subgraph that nothing calls must not request scratch") {
  const auto after_main = [](Op op, TensorType type, const char* target) {
    ModelBuilder builder;
    builder.subgraph();
    const Fields scale = type == TensorType::kInt8 ? scaled({1}) : Fields();
    Ints inputs = {builder.tensor(type, {1, 1, 1, 4}, scale)};
    const int64_t result = builder.tensor(type, {1, 1, 1, 4}, scale);
    if (op == Op::kAddN) inputs.push_back(inputs[0]);
    const Fields window =
        options("Pool2DOptions",
                {{"stride_w", 1}, {"stride_h", 1}, {"filter_width", 1}, {"filter_height", 1}});
    builder.node(op, inputs, {result}, op == Op::kAveragePool2D ? window : Fields());
    return gist(check_tflm(Loaded(builder.build({inputs[0]}, {result})).graph, with_arena(target)));
  };
  CHECK(after_main(Op::kAddN, TensorType::kFloat32, "") == "error uncalled-subgraph ADD_N 0");
  CHECK(after_main(Op::kNeg, TensorType::kFloat32, "").empty());
  CHECK(after_main(Op::kAveragePool2D, TensorType::kInt8, "m4") ==
        "warning uncalled-subgraph AVERAGE_POOL_2D 0");
  CHECK(after_main(Op::kAveragePool2D, TensorType::kInt8, "m4+cmsis_nn") ==
        "error uncalled-subgraph AVERAGE_POOL_2D 0");
}

TEST_CASE("a contract names a target, and caps the whole arena there") {
  const Loaded model("keyword_int8");
  const auto breaches = [&](const char* rules, const char* target = "") {
    return gist(gate_model(model.graph, parse_contract({"c", rules}), with_arena(target)));
  };
  CHECK(breaches("target = Cortex-M4 + CMSIS-NN\nmax_whole_arena = 1860\nmax_arena = 768").empty());
  CHECK(breaches("target = m4+cmsis_nn\nmax_whole_arena = 1859") == "error max-whole-arena");
  CHECK(breaches("target = m4+cmsis_nn\nmax_whole_arena = 1859", "m4+reference").empty());
  CHECK(breaches("target = m55+cmsis_nn, for-size\nmax_whole_arena = 6324").empty());
  CHECK(breaches("max_whole_arena = 6339") == "error max-whole-arena");
  CHECK(breaches("target = esp32+esp_nn@9.0\nmax_whole_arena = 1K") ==
        "error max-whole-arena; warning unchecked");
  CHECK_REFUSED(breaches("inputs = 1\ntarget = z80"), "c:2: unknown processor");
  CHECK_REFUSED(breaches("target = esp32"), "no rule");
  const std::string written =
      write_contract_for(model.graph, parse_target("m55+cmsis_nn,for-size"));
  CHECK(target_name(target_of(parse_contract({"c", written}), {}).build) ==
        "cortex-m55+cmsis_nn,for-size");
}

TEST_CASE("diff and explain give the whole arena") {
  const Loaded before("keyword_int8");
  const Loaded after("keyword_int8_leaky");
  const TflmTarget m4 = with_arena("m4+reference");
  CHECK(diff_models(before.graph, after.graph, {0, std::nullopt, m4}).back().message ==
        "the arena in bytes went from 1824 to 1904 on cortex-m4+reference");
  const Loaded loop("loop");
  CHECK_HAS(diff_models(before.graph, loop.graph, {0, std::nullopt, m4}).back().message,
            "its head from 768 to 96");
  const TextFile log{"log", "Failed to resize buffer"};
  CHECK(explain_log(log, &before.graph, std::nullopt, m4).at(0).fix ==
        "give it 1824 bytes, aligned to 16, which this model needs on cortex-m4+reference");
  CHECK_HAS(explain_log(log, &before.graph).at(0).fix, "give it 6340 bytes");
}
