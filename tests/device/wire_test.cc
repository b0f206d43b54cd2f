// Each bounds check of the wire layer and the verifier, at the first value that it must refuse.
#include <doctest/doctest.h>

#include "support/model_builder.hpp"
#include "support/read_everything.hpp"

using namespace test;
using preflite::ErrorCode;

namespace {

// Both walks must give the same answer.
preflite::Error verdict(const File& file) {
  const preflite::Error small = preflite::detail::verify_model<false>(bytes_of(file));
  const preflite::Error fast = preflite::detail::verify_model<true>(bytes_of(file));
  CHECK(small.code == fast.code);
  CHECK(small.offset == fast.offset);
  if (small.code == ErrorCode::kNone) Reader::digest(preflite::open_model(bytes_of(file)).value());
  return small;
}

ErrorCode code_of(const File& file) { return verdict(file).code; }
ErrorCode boot_code_of(const File& file) {
  return preflite::check_ops(bytes_of(file), preflite::OpSet{Op::kAdd}).error().code;
}

Value model_with(const Fields& graph, const Fields& model = {}) {
  return table("Model", model + Fields{{"operator_codes", tables({table()})},
                                       {"subgraphs", tables({table("SubGraph", graph)})}});
}

File with(const Fields& graph, const Fields& model = {}) {
  return FlatBuffer(model_with(graph, model)).file;
}
File with_node(const Fields& node) {
  return with({{"tensors", tables({table()})}, {"operators", tables({table("Operator", node)})}});
}
File with_tensor(const Fields& tensor) {
  return with({{"tensors", tables({table("Tensor", tensor)})}});
}

// A model whose last bytes are one operator: an 8-byte vtable, then a table of two words.
struct OneNode {
  Value node = table("Operator", {{"opcode_index", 0}});
  Value nodes = tables({node});
  Value root = model_with({{"operators", nodes}});
  FlatBuffer built{root};
  File file;
  int64_t table_at = 0;
  int64_t size = 0;

  OneNode() : file(built.file) {
    // Move the operator to the end, where the limits are exact.
    const size_t start = built.at(node) - 8;
    const File moved(file.begin() + static_cast<ptrdiff_t>(start),
                     file.begin() + static_cast<ptrdiff_t>(start) + 16);
    file.insert(file.end(), moved.begin(), moved.end());
    size = static_cast<int64_t>(file.size());
    table_at = size - 8;
    set(slot(), table_at - slot());
  }

  int64_t slot() const { return static_cast<int64_t>(built.at(nodes)) + 4; }
  void set(int64_t at, int64_t value, size_t width = 4) {
    poke(file, static_cast<size_t>(at), value, width);
  }

  void expect(ErrorCode code, int64_t offset) const {
    const File exact(file.begin(), file.end());
    CHECK(verdict(exact).code == code);
    CHECK(verdict(exact).offset == offset);
    CHECK(boot_code_of(exact) == code);
  }
};

}  // namespace

TEST_CASE("a header needs eight bytes and the identifier") {
  const File header = {8, 0, 0, 0, 'T', 'F', 'L', '3'};
  for (ptrdiff_t size = 0; size < 8; ++size) {
    CHECK(code_of(File(header.begin(), header.begin() + size)) == ErrorCode::kTooShort);
    CHECK(boot_code_of(File(header.begin(), header.begin() + size)) == ErrorCode::kTooShort);
  }
  CHECK(code_of(header) == ErrorCode::kBadOffset);
  File other = with({});
  other[7] = '2';
  CHECK(code_of(other) == ErrorCode::kNotTflite);
  CHECK(verdict(other).offset == 4);
}

TEST_CASE_FIXTURE(OneNode, "a reference must lead forward to four aligned bytes") {
  expect(ErrorCode::kNone, 0);
  for (const int64_t offset : {int64_t{0}, size - slot(), table_at - slot() - 2,
                               int64_t{0xfffffffc}, int64_t{0x80000000}}) {
    set(slot(), offset);
    expect(ErrorCode::kBadOffset, slot());
  }
}

TEST_CASE_FIXTURE(OneNode, "a vtable must be even, whole and inside the file") {
  SUBCASE("before the start") { set(table_at, table_at + 2); }
  SUBCASE("with its head past the end") { set(table_at, table_at - size); }
  SUBCASE("far past the end") { set(table_at, INT32_MIN); }
  SUBCASE("too short for its head") { set(table_at - 8, 2, 2); }
  SUBCASE("of odd length") { set(table_at - 8, 7, 2); }
  SUBCASE("running past the end") { set(table_at - 8, 18, 2); }
  SUBCASE("at an odd place") {
    set(table_at - 7, 4, 2);
    set(table_at, 7);
  }
  expect(ErrorCode::kBadVtable, table_at);
}

TEST_CASE_FIXTURE(OneNode, "a field must be aligned and inside the file") {
  for (const int64_t offset : {8, 2, 0xfffc}) {
    set(table_at - 4, offset, 2);
    expect(ErrorCode::kBadField, table_at);
  }
}

TEST_CASE_FIXTURE(OneNode, "a vector must fit, and its length must not wrap") {
  for (const int64_t count : {(size - slot()) / 4 + 1, int64_t{0x40000001}, int64_t{0xffffffff}}) {
    set(slot() - 4, count);
    expect(ErrorCode::kBadVector, slot() - 4);
  }
}

TEST_CASE("plain numbers, references and vectors deep in the model are checked too") {
  const Value shape = numbers({1});
  const Value tensor = table("Tensor", {{"shape", shape}, {"type", "FLOAT32"}});
  const FlatBuffer built(model_with({{"tensors", tables({tensor})}}));
  File file = built.file;
  SUBCASE("a number") {
    poke(file, built.at(tensor) - 2, 0x4000, 2);
    CHECK(code_of(file) == ErrorCode::kBadField);
  }
  SUBCASE("a reference") {
    poke(file, built.at(tensor) + 4, 0x4000);
    CHECK(code_of(file) == ErrorCode::kBadOffset);
  }
  SUBCASE("a vector") {
    poke(file, built.at(shape), 0x4000);
    CHECK(code_of(file) == ErrorCode::kBadVector);
  }
}

TEST_CASE("indices are not read past the end, even if all up to there are valid") {
  const Value inputs = numbers({0});
  const Value graph = table("SubGraph", {{"inputs", inputs}, {"tensors", tables({table()})}});
  const FlatBuffer built(table("Model", {{"subgraphs", tables({graph})}}));
  File file = built.file;
  file.resize(file.size() + 8);
  const size_t field = built.file.size();
  poke(file, field, 2);
  // Point the inputs at a vector that claims one more element than the file has.
  for (size_t at = 8; at < built.at(inputs); at += 4) {
    if (preflite::Vector<uint32_t>(bytes_of(file))[at / 4] == built.at(inputs) - at)
      poke(file, at, static_cast<int64_t>(field - at));
  }
  CHECK(code_of(File(file.begin(), file.end())) == ErrorCode::kBadVector);
}

TEST_CASE("a string must end in a NUL inside the file") {
  const Value name = text("abc");
  for (const Value& root :
       {model_with({{"name", name}}),
        model_with(
            {}, {{"operator_codes", tables({table("OperatorCode", {{"deprecated_builtin_code", 32},
                                                                   {"custom_code", name}})})}})}) {
    const FlatBuffer built(root);
    File file = built.file;
    file[built.at(name) + 7] = 'd';
    CHECK(code_of(file) == ErrorCode::kBadString);
    poke(file, built.at(name), static_cast<int64_t>(file.size() - built.at(name) - 4));
    // The byte after the file is a NUL, and must not be read.
    file.push_back(0);
    CHECK(preflite::open_model({file.data(), file.size() - 1}).error().code ==
          ErrorCode::kBadString);
    if (root.target->fields.at(1).target->elements[0].target->fields.empty()) continue;
    CHECK(preflite::check_ops({file.data(), file.size() - 1}, preflite::OpSet{}).error().code ==
          ErrorCode::kBadString);
  }
}

TEST_CASE("indices must be in range, even those left at their default") {
  CHECK(code_of(with_node({{"opcode_index", 1}})) == ErrorCode::kBadOpCodeIndex);
  CHECK(boot_code_of(with_node({{"opcode_index", 1}})) == ErrorCode::kBadOpCodeIndex);
  CHECK(code_of(with({{"operators", tables({table()})}}, {{"operator_codes", tables({})}})) ==
        ErrorCode::kBadOpCodeIndex);
  for (const char* list : {"inputs", "outputs", "intermediates"}) {
    CHECK(code_of(with_node({{list, {0, -1}}})) == ErrorCode::kNone);
    CHECK(code_of(with_node({{list, {0, 1}}})) == ErrorCode::kBadTensorIndex);
    CHECK(code_of(with_node({{list, {-2}}})) == ErrorCode::kBadTensorIndex);
  }
  CHECK(code_of(with({{"tensors", tables({table()})}, {"inputs", {-1}}})) ==
        ErrorCode::kBadTensorIndex);
  CHECK(code_of(with({{"outputs", {0}}})) == ErrorCode::kBadTensorIndex);
  CHECK(code_of(with_tensor({{"buffer", 0}})) == ErrorCode::kNone);
  CHECK(code_of(with_tensor({{"buffer", 1}})) == ErrorCode::kBadBufferIndex);
  CHECK(code_of(with({}, {{"metadata", tables({table("Metadata", {{"buffer", 1}})})}})) ==
        ErrorCode::kBadBufferIndex);
  CHECK(code_of(with({}, {{"buffers", tables({table()})}, {"metadata_buffer", {1}}})) ==
        ErrorCode::kBadBufferIndex);
  CHECK(code_of(with_node(options("WhileOptions", {{"body_subgraph_index", 1}}))) ==
        ErrorCode::kBadSubgraphIndex);
  const Value cases = table("StablehloCaseOptions", {{"branch_subgraph_indices", {0, 1}}});
  CHECK(code_of(with_node({{"builtin_options_2", cases}})) == ErrorCode::kBadSubgraphIndex);
  const Value blocks = table("BlockwiseQuantization", {{"scales", 1}});
  CHECK(code_of(with_tensor(
            {{"quantization", table("QuantizationParameters", {{"details", blocks}})}})) ==
        ErrorCode::kBadTensorIndex);
}

TEST_CASE("a signature's tensors are those of its own subgraph") {
  const auto signed_model = [](int64_t subgraph, const Fields& entry) {
    const Value graphs =
        tables({table(), table("SubGraph", {{"tensors", tables({table(), table()})}})});
    const Value signature = table("SignatureDef", {{"inputs", tables({table("TensorMap", entry)})},
                                                   {"subgraph_index", subgraph}});
    return FlatBuffer(
               table("Model", {{"subgraphs", graphs}, {"signature_defs", tables({signature})}}))
        .file;
  };
  CHECK(code_of(signed_model(1, {{"tensor_index", 1}})) == ErrorCode::kNone);
  CHECK(code_of(signed_model(1, {{"tensor_index", 2}})) == ErrorCode::kBadTensorIndex);
  CHECK(code_of(signed_model(0, {})) == ErrorCode::kBadTensorIndex);
  CHECK(code_of(signed_model(2, {})) == ErrorCode::kBadSubgraphIndex);
  CHECK(code_of(signed_model(0x10000000, {})) == ErrorCode::kBadSubgraphIndex);
}

TEST_CASE("an op code must not be negative, nor custom without a name") {
  for (const Value& code :
       {op_code(static_cast<Op>(-1)), table("OperatorCode", {{"builtin_code", "CUSTOM"}})}) {
    CHECK(code_of(with({}, {{"operator_codes", tables({code})}})) == ErrorCode::kBadOpCode);
    CHECK(boot_code_of(with({}, {{"operator_codes", tables({code})}})) == ErrorCode::kBadOpCode);
  }
}

TEST_CASE("a model needs a subgraph") {
  for (const Value& root : {table(), table("Model", {{"subgraphs", tables({})}})}) {
    CHECK(code_of(FlatBuffer(root).file) == ErrorCode::kNoSubgraphs);
    CHECK(boot_code_of(FlatBuffer(root).file) == ErrorCode::kNoSubgraphs);
  }
}

TEST_CASE("64-bit data ranges must lie inside the file, and must not wrap") {
  const auto range = [](int64_t offset, int64_t length) {
    return with({},
                {{"buffers", tables({table("Buffer", {{"offset", offset}, {"size", length}})})}});
  };
  const auto size = static_cast<int64_t>(range(0, 0).size());
  CHECK(code_of(range(8, size - 8)) == ErrorCode::kNone);
  CHECK(code_of(range(1, 1000)) == ErrorCode::kNone);
  CHECK(code_of(range(8, size - 7)) == ErrorCode::kBadDataRange);
  CHECK(code_of(range(size + 1, 0)) == ErrorCode::kBadDataRange);
  CHECK(code_of(range(8, -4)) == ErrorCode::kBadDataRange);
  CHECK(code_of(range(0x100000008, 1)) == ErrorCode::kBadDataRange);
  CHECK(code_of(with_node({{"large_custom_options_offset", 8},
                           {"large_custom_options_size", 9999}})) == ErrorCode::kBadDataRange);
  CHECK(code_of(with_node({{"large_custom_options_offset", 8}})) == ErrorCode::kNone);

  const Value buffer = table("Buffer", {{"offset", 8}, {"size", 1}});
  FlatBuffer built(model_with({}, {{"buffers", tables({buffer})}}));
  poke(built.file, built.at(buffer) - 4, 0x4000, 2);
  CHECK(code_of(built.file) == ErrorCode::kBadField);
}

TEST_CASE("a FlatBuffer ends before 2 GiB even in a larger file") {
  // Only the header is read, so the claimed size is never touched.
  const File header = {0, 0, 0, 0x80, 'T', 'F', 'L', '3'};
  CHECK(preflite::open_model({header.data(), size_t{0xf0000000}}).error().code ==
        ErrorCode::kBadOffset);
}

TEST_CASE("a union's member is verified, unless it is none or from a newer schema") {
  const Value broken = numbers({0x7fff0000});
  const auto tagged = [](int tag, const Value& member) {
    return with_node({{"builtin_options_type", tag}, {"builtin_options", member}});
  };
  CHECK(code_of(tagged(126, blob(File(0x101)))) == ErrorCode::kBadVtable);
  CHECK(code_of(tagged(127, broken)) == ErrorCode::kNone);
  CHECK(code_of(tagged(0, broken)) == ErrorCode::kNone);
  CHECK(code_of(with_node({{"builtin_options", broken}})) == ErrorCode::kNone);
  CHECK(code_of(with_node(options("SoftmaxOptions", {{"beta", 1}, {"slot 1", broken}}))) ==
        ErrorCode::kNone);
  CHECK(code_of(with_node(options("Conv2DOptions", {{"padding", "SAME"}}))) == ErrorCode::kNone);
}

TEST_CASE("guarantee 2: work is bounded by the file's size") {
  // 16,000 subgraphs of 16,000 operators each, in 128 KB.
  const Value graph =
      table("SubGraph", {{"operators", tables(std::vector<Value>(16000, table()))}});
  const File bomb = with({}, {{"subgraphs", tables(std::vector<Value>(16000, graph))}});
  CHECK(bomb.size() < 130000);
  CHECK(code_of(bomb) == ErrorCode::kTooMuchWork);
  CHECK(boot_code_of(bomb) == ErrorCode::kTooMuchWork);
  CHECK(preflite::ops_of(bytes_of(bomb)).error().code == ErrorCode::kTooMuchWork);

  const Value weights = table("Buffer", {{"data", blob(File(4000))}});
  CHECK(code_of(with({}, {{"buffers", tables(std::vector<Value>(4, weights))}})) ==
        ErrorCode::kNone);
  CHECK(code_of(with({}, {{"buffers", tables(std::vector<Value>(5, weights))}})) ==
        ErrorCode::kTooMuchWork);

  size_t lookups = 0;
  const File names =
      with({}, {{"operator_codes",
                 tables(std::vector<Value>(10000, custom_code(std::string(40000, 'a'))))}});
  CHECK(preflite::check_ops(bytes_of(names), [&](preflite::OpId) { return ++lookups != 0; })
            .error()
            .code == ErrorCode::kTooMuchWork);
  CHECK(lookups < 200);
}

TEST_CASE("guarantee 3: the stack is fixed, since the schema has six levels and no cycle") {
  using namespace preflite::detail;
  const auto& layout = Schema<>::kLayout;
  std::vector<size_t> depth(kTableCount, 1);
  for (int pass = 0; pass < 8; ++pass) {
    for (uint32_t id = 0; id < kTableCount; ++id) {
      for (size_t at = layout.starts[id] + 1U; at < layout.starts[id + 1]; ++at) {
        const uint8_t what = layout.steps[at];
        if (!step::has_known_tables(what) && what < step::kMember) continue;
        CHECK(id < static_cast<uint32_t>(TableId::kFirstUnionMember));
        depth[id] =
            std::max(depth[id], 1 + (what >= step::kMember ? 1 : depth[what % step::kChildTables]));
      }
    }
  }
  CHECK(*std::max_element(depth.begin(), depth.end()) == kSchemaDepth);
  CHECK(code_of(read_file(model_path("sparse"))) == ErrorCode::kNone);
}

TEST_CASE("guarantee 1: no truncation or changed byte makes anything read out of bounds") {
  uint32_t seed = 1;
  const auto next = [&] { return (seed = seed * 1664525 + 1013904223) >> 8; };
  for (const char* name : {"loop", "sparse", "flex"}) {
    const File whole = read_file(model_path(name));
    const uint64_t digest = Reader::digest(preflite::open_model(bytes_of(whole)).value());
    for (auto end = whole.begin(); end != whole.end(); ++end) {
      const File cut(whole.begin(), end);
      boot_code_of(cut);
      // Guarantee 5: only padding can go unnoticed.
      if (code_of(cut) == ErrorCode::kNone)
        CHECK(Reader::digest(preflite::open_model(bytes_of(cut)).value()) == digest);
    }
    for (int i = 0; i < 1500; ++i) {
      File changed = whole;
      const size_t at = next() % changed.size();
      changed[at] = static_cast<uint8_t>(next());
      const bool boot_sees_damage = preflite::Error{boot_code_of(changed), 0}.is_damage();
      CHECK((code_of(changed) != ErrorCode::kNone || !boot_sees_damage));
    }
  }
}
