// Models, a tensor and a node at a time.
#ifndef PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_
#define PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_

#include <string>
#include <vector>

#include "named_fields.hpp"

namespace test {

using preflite::Op;
using preflite::TensorType;

inline Value op_code(Op op, int version = 1) {
  const auto code = static_cast<int32_t>(op);
  return table("OperatorCode", {{"deprecated_builtin_code", std::min(code, 127)},
                                {"version", version},
                                {"builtin_code", code}});
}

inline Value custom_code(const std::string& name) {
  return table("OperatorCode", {{"deprecated_builtin_code", 32}, {"custom_code", name}});
}

// Fields for tensor() and node().
inline Fields named(const std::string& name) { return {{"name", name}}; }
inline Fields scaled(const std::vector<float>& scales, const Ints& zero_points = {0},
                     int axis = 0) {
  return {{"quantization", table("QuantizationParameters", {{"scale", reals(scales)},
                                                            {"zero_point", zero_points},
                                                            {"quantized_dimension", axis}})}};
}
inline Fields options(const std::string& kind, const Fields& fields = {}) {
  return {{"builtin_options", table(kind, fields)}};
}

class ModelBuilder {
 public:
  // Returns the tensor's index. It is a constant if it has `data`.
  int64_t tensor(TensorType type, const Ints& shape, const Fields& more = {},
                 const File& data = {}) {
    tensors_.push_back(table("Tensor", more + Fields{{"shape", shape},
                                                     {"type", static_cast<int>(type)},
                                                     {"buffer", data.empty() ? 0 : buffer(data)}}));
    return static_cast<int64_t>(tensors_.size()) - 1;
  }

  int64_t floats(const Ints& shape = {4}) { return tensor(TensorType::kFloat32, shape); }

  int64_t buffer(const File& data) {
    buffers.push_back(table("Buffer", {{"data", blob(data)}}));
    return static_cast<int64_t>(buffers.size()) - 1;
  }

  ModelBuilder& node(Op op, const Ints& inputs = {}, const Ints& outputs = {},
                     const Fields& more = {}) {
    // TensorFlow's interpreter has no version 1 of this op.
    const Value code = op_code(op, op == Op::kBroadcastTo ? 2 : 1);
    return add_node(std::to_string(static_cast<int32_t>(op)), code, inputs, outputs, more);
  }

  ModelBuilder& node(const std::string& custom, const Ints& inputs = {}, const Ints& outputs = {},
                     const Fields& more = {}) {
    return add_node(":" + custom, custom_code(custom), inputs, outputs, more);
  }

  ModelBuilder& metadata(const std::string& name, const File& data) {
    metadata_.push_back(table("Metadata", {{"name", name}, {"buffer", buffer(data)}}));
    return *this;
  }

  using Keys = std::map<std::string, int64_t>;

  ModelBuilder& signature(const std::string& name, const Keys& inputs, const Keys& outputs,
                          int64_t subgraph_index = 0) {
    const auto entries = [](const Keys& keys) {
      std::vector<Value> maps;
      for (const auto& key : keys)
        maps.push_back(table("TensorMap", {{"name", key.first}, {"tensor_index", key.second}}));
      return tables(maps);
    };
    signatures_.push_back(table("SignatureDef", {{"signature_key", name},
                                                 {"inputs", entries(inputs)},
                                                 {"outputs", entries(outputs)},
                                                 {"subgraph_index", subgraph_index}}));
    root.erase("signature_defs");
    root.emplace("signature_defs", tables(signatures_));
    return *this;
  }

  // Marks tensors of the first subgraph as indices of one bit into a table of zeros. Their data may
  // stay as long as it was.
  ModelBuilder& compress(const Ints& tensors) {
    const int64_t values = buffer(File(1024));
    std::vector<Value> lookups;
    for (const int64_t index : tensors)
      lookups.push_back(reference(
          {true, {{0, number(index)}, {1, number(values)}, {2, number(1, 1)}}, 0, {}, {}}));
    const Value subgraph = reference({true, {{0, tables(lookups)}}, 0, {}, {}});
    return metadata("COMPRESSION_METADATA",
                    FlatBuffer(reference({true, {{1, tables({subgraph})}}, 0, {}, {}})).file);
  }

  // An offset in the arena for each tensor of all subgraphs, or -1.
  ModelBuilder& plan_offline(Ints offsets) {
    offsets.insert(offsets.begin(), {1, 0, static_cast<int64_t>(offsets.size())});
    return metadata("OfflineMemoryAllocation", packed(offsets));
  }

  // Ends the subgraph that the tensors and nodes so far belong to.
  ModelBuilder& subgraph(const Ints& inputs = {}, const Ints& outputs = {}) {
    subgraphs_.push_back(table("SubGraph", {{"tensors", tables(tensors_)},
                                            {"inputs", inputs},
                                            {"outputs", outputs},
                                            {"operators", tables(nodes_)}}));
    tensors_.clear();
    nodes_.clear();
    return *this;
  }

  // Ends the last subgraph, and writes the model.
  File build(const Ints& inputs = {}, const Ints& outputs = {}) {
    return subgraph(inputs, outputs).write();
  }

  // Writes the model, with the subgraphs that have been ended.
  File write() const {
    return FlatBuffer(table("Model", root + Fields{{"version", 3},
                                                   {"operator_codes", tables(codes)},
                                                   {"subgraphs", tables(subgraphs_)},
                                                   {"buffers", tables(buffers)},
                                                   {"metadata", tables(metadata_)}}))
        .file;
  }

  Fields root;
  std::vector<Value> codes;
  std::vector<Value> buffers{table()};

 private:
  ModelBuilder& add_node(const std::string& key, const Value& code, const Ints& inputs,
                         const Ints& outputs, const Fields& more) {
    if (code_indices_.emplace(key, codes.size()).second) codes.push_back(code);
    nodes_.push_back(table("Operator", more + Fields{{"opcode_index", code_indices_[key]},
                                                     {"inputs", inputs},
                                                     {"outputs", outputs}}));
    return *this;
  }

  std::map<std::string, size_t> code_indices_;
  std::vector<Value> tensors_;
  std::vector<Value> nodes_;
  std::vector<Value> subgraphs_;
  std::vector<Value> metadata_;
  std::vector<Value> signatures_;
};

// A sound model of float layers, in blocks of four: a dense layer that takes one of a few widths,
// two activations, and a skip connection.
inline File chain_model(int64_t layers, int64_t extra_layer_at = -1) {
  ModelBuilder builder;
  int64_t width = 8;
  int64_t last = builder.floats({1, width});
  int64_t skipped = last;
  std::map<Ints, int64_t> weights;
  for (int64_t i = 0; i < layers; ++i) {
    if (i == extra_layer_at) {
      const int64_t extra = builder.floats({1, width});
      builder.node(Op::kLeakyRelu, {last}, {extra});
      last = extra;
    }
    const Ints matrix = {8 + 8 * (i / 4 * (i / 4) % 7), width};
    width = matrix[0];
    const int64_t next =
        builder.tensor(TensorType::kFloat32, {1, width}, named("layer_" + std::to_string(i)));
    if (i % 4 == 0) {
      if (weights.count(matrix) == 0) {
        const File zeros(static_cast<size_t>(matrix[0] * matrix[1]) * sizeof(float));
        weights[matrix] = builder.tensor(TensorType::kFloat32, matrix, {}, zeros);
      }
      builder.node(Op::kFullyConnected, {last, weights[matrix]}, {next});
      skipped = next;
    } else if (i % 4 == 3) {
      builder.node(Op::kAdd, {last, skipped}, {next});
    } else {
      builder.node(Op::kRelu, {last}, {next});
    }
    last = next;
  }
  return builder.build({0}, {last});
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_
