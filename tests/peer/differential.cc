// Mutates models, and holds preflite against TensorFlow's generated verifier and accessors:
// what they reject we must reject, and what both accept both must read alike.
// Usage: differential COUNT MODEL...
#include <tensorflow/compiler/mlir/lite/schema/schema_generated.h>

#include <cstdio>
#include <map>
#include <random>

#include "../support/files.hpp"

namespace {

using preflite::Bytes;

bool agrees = true;

void require(bool holds) { agrees = agrees && holds; }

template <class Theirs>
void same_bytes(const Theirs* theirs, Bytes ours, size_t width = 1) {
  const size_t size = theirs != nullptr ? theirs->size() * width : 0;
  require(size == ours.size() && (size == 0 || theirs->Data() == ours.data()));
}

template <class Theirs, class Ours>
void same_each(const flatbuffers::Vector<flatbuffers::Offset<Theirs>>* theirs,
               preflite::List<Ours> ours, void (*same)(const Theirs&, Ours)) {
  require((theirs != nullptr ? theirs->size() : 0) == ours.size());
  for (uint32_t i = 0; agrees && i < ours.size(); ++i) same(*theirs->Get(i), ours[i]);
}

void same_dimension(const tflite::DimensionMetadata& theirs, preflite::SparseDimension ours) {
  require(theirs.format() == static_cast<int>(ours.format()) &&
          theirs.dense_size() == ours.dense_size());
  const auto* narrow = theirs.array_indices_as_Uint8Vector();
  if (narrow == nullptr || narrow->values() == nullptr) return;
  require(narrow->values()->size() == ours.indices().size());
  for (uint32_t i = 0; agrees && i < narrow->values()->size(); ++i)
    require(narrow->values()->Get(i) == ours.indices()[i]);
}

void same_tensor(const tflite::Tensor& theirs, preflite::Tensor ours) {
  same_bytes(theirs.shape(), ours.shape().bytes(), 4);
  same_bytes(theirs.shape_signature(), ours.shape_signature().bytes(), 4);
  same_bytes(theirs.name(), ours.name().bytes());
  require(theirs.type() == static_cast<int>(ours.type()) && theirs.buffer() == ours.buffer_index());
  require(theirs.is_variable() == ours.is_variable() && theirs.has_rank() == ours.has_rank());
  if (const auto* quantization = theirs.quantization()) {
    same_bytes(quantization->min(), ours.quantization().minimums().bytes(), 4);
    same_bytes(quantization->max(), ours.quantization().maximums().bytes(), 4);
    same_bytes(quantization->scale(), ours.quantization().scales().bytes(), 4);
    same_bytes(quantization->zero_point(), ours.quantization().zero_points().bytes(), 8);
    require(quantization->quantized_dimension() == ours.quantization().quantized_dimension());
  }
  if (const auto* sparsity = theirs.sparsity()) {
    same_bytes(sparsity->traversal_order(), ours.sparsity().traversal_order().bytes(), 4);
    same_each(sparsity->dim_metadata(), ours.sparsity().dimensions(), same_dimension);
  }
}

void same_operator(const tflite::Operator& theirs, preflite::Operator ours) {
  const auto option = [&](const char* name, int64_t value) {
    require(ours.options().field(name).as_int().value_or(~value) == value);
  };
  require(theirs.opcode_index() == ours.code_index());
  same_bytes(theirs.inputs(), ours.inputs().bytes(), 4);
  same_bytes(theirs.outputs(), ours.outputs().bytes(), 4);
  same_bytes(theirs.intermediates(), ours.intermediates().bytes(), 4);
  if (theirs.large_custom_options_offset() <= 1)
    same_bytes(theirs.custom_options(), ours.custom_options());
  const std::string options = tflite::EnumNameBuiltinOptions(theirs.builtin_options_type());
  require(options.empty() || options == "NONE" || options == ours.options().name());
  if (const auto* conv = theirs.builtin_options_as_Conv2DOptions()) {
    option("padding", conv->padding());
    option("stride_h", conv->stride_h());
    option("dilation_w_factor", conv->dilation_w_factor());
  } else if (const auto* add = theirs.builtin_options_as_AddOptions()) {
    option("pot_scale_int16", add->pot_scale_int16() ? 1 : 0);
  } else if (const auto* loop = theirs.builtin_options_as_WhileOptions()) {
    option("body_subgraph_index", loop->body_subgraph_index());
  }
}

void same_subgraph(const tflite::SubGraph& theirs, preflite::SubGraph ours) {
  same_bytes(theirs.name(), ours.name().bytes());
  same_bytes(theirs.inputs(), ours.inputs().bytes(), 4);
  same_bytes(theirs.outputs(), ours.outputs().bytes(), 4);
  same_each(theirs.tensors(), ours.tensors(), same_tensor);
  same_each(theirs.operators(), ours.operators(), same_operator);
}

void same_code(const tflite::OperatorCode& theirs, preflite::OperatorCode ours) {
  require(std::max<int>(theirs.builtin_code(), theirs.deprecated_builtin_code()) ==
          static_cast<int>(ours.op().code()));
  require(theirs.version() == ours.version());
  same_bytes(theirs.custom_code(), ours.custom_name().bytes());
}

void same_buffer(const tflite::Buffer& theirs, preflite::Buffer ours) {
  require(ours.is_appended() == (theirs.offset() > 1));
  ours.is_appended() ? require(theirs.size() == ours.data().size())
                     : same_bytes(theirs.data(), ours.data());
}

void same_metadata(const tflite::Metadata& theirs, preflite::Metadata ours) {
  same_bytes(theirs.name(), ours.name().bytes());
  require(theirs.buffer() == ours.buffer_index());
}

void same_entry(const tflite::TensorMap& theirs, preflite::TensorMap ours) {
  same_bytes(theirs.name(), ours.name().bytes());
  require(theirs.tensor_index() == ours.tensor_index());
}

void same_signature(const tflite::SignatureDef& theirs, preflite::Signature ours) {
  same_bytes(theirs.signature_key(), ours.key().bytes());
  require(theirs.subgraph_index() == ours.subgraph_index());
  same_each(theirs.inputs(), ours.inputs(), same_entry);
  same_each(theirs.outputs(), ours.outputs(), same_entry);
}

void same_model(const tflite::Model& theirs, preflite::Model ours) {
  require(theirs.version() == ours.version());
  same_bytes(theirs.description(), ours.description().bytes());
  same_each(theirs.operator_codes(), ours.operator_codes(), same_code);
  same_each(theirs.subgraphs(), ours.subgraphs(), same_subgraph);
  same_each(theirs.buffers(), ours.buffers(), same_buffer);
  same_each(theirs.metadata(), ours.metadata(), same_metadata);
  same_each(theirs.signature_defs(), ours.signatures(), same_signature);
}

// One to three edits: any byte, a small step, a likely word, or a cut.
test::File mutated(test::File file, std::mt19937& random) {
  for (auto edits = random() % 3 + 1; edits > 0; --edits) {
    const size_t at = random() % file.size();
    const uint32_t words[] = {0,
                              4,
                              0x7fffffff,
                              0xfffffffc,
                              static_cast<uint32_t>(file.size() - at / 4 * 4),
                              static_cast<uint32_t>(random() % 256 * 4)};
    const auto kind = random() % 16;
    if (kind == 0) return {file.begin(), file.begin() + static_cast<ptrdiff_t>(at)};
    if (kind < 7) file[at] = static_cast<uint8_t>(random());
    if (kind >= 7 && kind < 12) file[at] = static_cast<uint8_t>(file[at] + random() % 17 - 8);
    if (kind >= 12 && at + 4 <= file.size())
      std::memcpy(&file[at / 4 * 4], &words[random() % 6], 4);
  }
  return file;
}

// Their alignment check is off, so that all they reject is out of bounds or malformed.
bool they_accept(const test::File& file) {
  flatbuffers::Verifier::Options options;
  options.check_alignment = false;
  flatbuffers::Verifier verifier(file.data(), file.size(), options);
  return tflite::VerifyModelBuffer(verifier);
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<test::File> seeds;
  for (int i = 2; i < argc; ++i) seeds.push_back(test::read_file(argv[i]));
  if (seeds.empty()) return 2;
  std::mt19937 random(1);
  std::map<std::string, long> tally;
  for (long round = std::stol(argv[1]); round > 0; --round) {
    const test::File file = mutated(seeds[random() % seeds.size()], random);
    const bool theirs = they_accept(file);
    const auto ours = preflite::open_model(test::bytes_of(file));
    if (ours.ok()) require(theirs);
    if (ours.ok() && theirs) same_model(*tflite::GetModel(file.data()), ours.value());
    if (!agrees) throw std::runtime_error("they differ on mutation " + std::to_string(round));
    ++tally[ours.ok() ? "both accept, and read alike"
            : theirs  ? std::string("only we reject: ") + preflite::message_of(ours.error().code)
                      : "both reject"];
  }
  for (const auto& row : tally) std::printf("%8ld  %s\n", row.second, row.first.c_str());
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
