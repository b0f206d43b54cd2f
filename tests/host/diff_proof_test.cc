// "No differences" is a proof: it survives every change of layout, and no change to anything else.
#include <preflite/host/diff.hpp>
#include <random>
#include <set>

#include "support/design.hpp"
#include "support/host.hpp"

using namespace test;

// A longer search takes -DPROOF_ROUNDS=100.
#ifndef PROOF_ROUNDS
#define PROOF_ROUNDS 1
#endif

namespace {

// One number, or one run of them, as the file stores it.
struct Leaf {
  std::string field;  // "Tensor.shape"
  File* bytes;
  size_t count;
};

// The builder's parts are constant only to those who share them.
void gather_leaves(const Value& value, const std::string& field, std::vector<Leaf>& leaves) {
  if (!value.target) return leaves.push_back({field, const_cast<File*>(&value.inline_bytes), 1});
  const Part& part = *value.target;
  if (!part.bytes.empty() && part.count != 0)
    leaves.push_back({field, const_cast<File*>(&part.bytes), part.count});
  for (const Value& element : part.elements) gather_leaves(element, field, leaves);
  for (const auto& [slot, inner] : part.fields)
    gather_leaves(inner,
                  cat(part.kind, ".",
                      schema_facts().tables.at(part.kind).names.at(static_cast<size_t>(slot))),
                  leaves);
}

// No runtime computes with these. Of a shape's signature, only which sizes are negative counts.
bool is_inert(const std::string& field) {
  return detail::among(
      field,
      "Tensor.name SubGraph.name Model.description QuantizationParameters.min "
      "Tensor.shape_signature "
      "VarHandleOptions.shared_name VarHandleOptions.container HashtableOptions.table_id "
      "ResizeBilinearOptions.new_height ResizeBilinearOptions.new_width");
}

// Flips a low bit of one number, and compares. It gives false if the file is then no model.
bool check_flip(const Graph& original, const Value& root, const Leaf& leaf, std::mt19937& random) {
  uint8_t& byte = leaf.bytes->at(random() % leaf.count * (leaf.bytes->size() / leaf.count));
  const uint8_t was = std::exchange(byte, static_cast<uint8_t>(byte ^ 1));
  const File file = FlatBuffer(root).file;
  byte = was;
  Findings findings;
  const std::string refused =
      refusal([&] { findings = diff_models(original, Loaded(file).graph); });
  if (!refused.empty()) return false;
  CHECK_MESSAGE(findings.empty() == is_inert(leaf.field), leaf.field, ": ", gist(findings));
  return true;
}

}  // namespace

TEST_CASE("no renaming and no order of tables or layers is a difference") {
  for (uint32_t seed = 1; seed <= 24 * PROOF_ROUNDS; ++seed) {
    CAPTURE(seed);
    const Design design(seed, seed % 4 != 0);
    const Loaded plain(FlatBuffer(design.layout(0)).file);
    const Loaded shuffled(FlatBuffer(design.layout(seed)).file);
    REQUIRE(plain.file != shuffled.file);
    CHECK(gist(diff_models(plain.graph, shuffled.graph)) == "");
  }
}

TEST_CASE("a change to any one field that bears on the result is a difference") {
  std::set<std::string> fields;
  for (uint32_t seed = 1; seed <= 3 * PROOF_ROUNDS; ++seed) {
    CAPTURE(seed);
    const Design design(seed, false);
    const Loaded original(FlatBuffer(design.layout(0)).file);
    // A design's layouts share parts, so the original is written first.
    const Value root = design.layout(seed);
    std::vector<Leaf> leaves;
    gather_leaves(root, "", leaves);
    std::mt19937 random(seed);
    std::map<std::string, size_t> tried;
    for (size_t left = leaves.size(); left != 0; --left) {
      std::swap(leaves[random() % left], leaves[left - 1]);
      const Leaf& leaf = leaves[left - 1];
      if (tried[leaf.field] < PROOF_ROUNDS + 1 && check_flip(original.graph, root, leaf, random)) {
        ++tried[leaf.field];
        fields.insert(leaf.field);
      }
    }
  }
  for (const char* field : {"Operator.inputs",
                            "Operator.outputs",
                            "Operator.intermediates",
                            "Operator.opcode_index",
                            "OperatorCode.version",
                            "SubGraph.inputs",
                            "SubGraph.outputs",
                            "SignatureDef.signature_key",
                            "SignatureDef.subgraph_index",
                            "TensorMap.name",
                            "TensorMap.tensor_index",
                            "Tensor.type",
                            "Tensor.shape",
                            "Tensor.buffer",
                            "Tensor.is_variable",
                            "QuantizationParameters.scale",
                            "QuantizationParameters.zero_point",
                            "QuantizationParameters.quantized_dimension",
                            "BlockwiseQuantization.scales",
                            "BlockwiseQuantization.block_size",
                            "Int32Vector.values",
                            "Buffer.data",
                            "Metadata.name",
                            "IfOptions.then_subgraph_index",
                            "Tensor.name"})
    CHECK_MESSAGE(fields.count(field) == 1, field, " was never tried");
}

TEST_CASE("so is a change to any option of the schema") {
  std::mt19937 random(1);
  size_t count = 0;
  for (const auto& [field, members] : {std::pair("builtin_options", "BuiltinOptions"),
                                       std::pair("builtin_options_2", "BuiltinOptions2")}) {
    for (const std::string& kind : schema_facts().unions.at(members)) {
      const SchemaFacts::Table& facts = schema_facts().tables.at(kind);
      Fields fields;
      for (size_t at = 0; at < facts.names.size(); ++at) {
        const bool is_plain = facts.types[at] != "string" && facts.types[at] != "[float]";
        fields.emplace(
            facts.names[at],
            is_plain ? Given(0) : Given(facts.types[at] == "string" ? text("a") : reals({0})));
      }
      // An option that names the first subgraph comes to name the second.
      const Value options = table(kind, fields);
      const Value caller =
          table("SubGraph", {{"operators", tables({table("Operator", {{field, options}})})}});
      const Value root = table("Model", {{"operator_codes", tables({custom_code("Mine")})},
                                         {"subgraphs", tables({caller, table("SubGraph")})}});
      const Loaded original(FlatBuffer(root).file);
      std::vector<Leaf> leaves;
      gather_leaves(options, "", leaves);
      for (const Leaf& leaf : leaves) CHECK(check_flip(original.graph, root, leaf, random));
      count += leaves.size();
    }
  }
  CHECK(count > 200);
}
