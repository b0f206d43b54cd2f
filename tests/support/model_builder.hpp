// Models, a tensor and a node at a time. The slot numbers are the schema's.
#ifndef PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_
#define PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_

#include <string>
#include <vector>

#include "flatbuffer_builder.hpp"

namespace test {

using preflite::Op;
using preflite::TensorType;
using Ints = std::vector<int64_t>;

inline Value op_code(Op op, int version = 1) {
  const auto code = static_cast<int32_t>(op);
  return table({{0, number(std::min(code, 127), 1)}, {2, number(version)}, {3, number(code)}});
}

inline Value custom_code(const std::string& name) {
  return table({{0, number(32, 1)}, {1, text(name)}});
}

// Fields for tensor() and node().
inline Fields named(const std::string& name) { return {{3, text(name)}}; }
inline Fields scaled(const std::vector<float>& scales, const Ints& zero_points = {0},
                     int axis = 0) {
  return {{4, table({{2, reals(scales)}, {3, numbers(zero_points, 8)}, {6, number(axis)}})}};
}
inline Fields options(int tag, const Fields& fields) {
  return {{3, number(tag, 1)}, {4, table(fields)}};
}
inline Fields operator+(Fields left, const Fields& right) {
  left.insert(right.begin(), right.end());
  return left;
}

class ModelBuilder {
 public:
  // Returns the tensor's index. It is a constant if it has `data`.
  int64_t tensor(TensorType type, const Ints& shape, const Fields& more = {},
                 const File& data = {}) {
    tensors_.push_back(table(more + Fields{{0, numbers(shape)},
                                           {1, number(static_cast<int8_t>(type), 1)},
                                           {2, number(data.empty() ? 0 : buffer(data))}}));
    return static_cast<int64_t>(tensors_.size()) - 1;
  }

  int64_t floats(const Ints& shape = {4}) { return tensor(TensorType::kFloat32, shape); }

  int64_t buffer(const File& data) {
    buffers.push_back(table({{0, blob(data)}}));
    return static_cast<int64_t>(buffers.size()) - 1;
  }

  ModelBuilder& node(Op op, const Ints& inputs = {}, const Ints& outputs = {},
                     const Fields& more = {}) {
    return add_node(std::to_string(static_cast<int32_t>(op)), op_code(op), inputs, outputs, more);
  }

  ModelBuilder& node(const std::string& custom, const Ints& inputs = {}, const Ints& outputs = {},
                     const Fields& more = {}) {
    return add_node(":" + custom, custom_code(custom), inputs, outputs, more);
  }

  ModelBuilder& metadata(const std::string& name, const File& data) {
    metadata_.push_back(table({{0, text(name)}, {1, number(buffer(data))}}));
    return *this;
  }

  // Ends the subgraph that the tensors and nodes so far belong to.
  ModelBuilder& subgraph(const Ints& inputs = {}, const Ints& outputs = {}) {
    subgraphs_.push_back(table(
        {{0, tables(tensors_)}, {1, numbers(inputs)}, {2, numbers(outputs)}, {3, tables(nodes_)}}));
    tensors_.clear();
    nodes_.clear();
    return *this;
  }

  // Ends the last subgraph, and writes the model.
  File build(const Ints& inputs = {}, const Ints& outputs = {}) {
    subgraph(inputs, outputs);
    return FlatBuffer(table(root + Fields{{0, number(3)},
                                          {1, tables(codes)},
                                          {2, tables(subgraphs_)},
                                          {4, tables(buffers)},
                                          {6, tables(metadata_)}}))
        .file;
  }

  Fields root;
  std::vector<Value> codes;
  std::vector<Value> buffers{table()};

 private:
  ModelBuilder& add_node(const std::string& key, const Value& code, const Ints& inputs,
                         const Ints& outputs, const Fields& more) {
    if (code_indices_.emplace(key, codes.size()).second) codes.push_back(code);
    nodes_.push_back(table(more + Fields{{0, number(static_cast<int64_t>(code_indices_[key]))},
                                         {1, numbers(inputs)},
                                         {2, numbers(outputs)}}));
    return *this;
  }

  std::map<std::string, size_t> code_indices_;
  std::vector<Value> tensors_;
  std::vector<Value> nodes_;
  std::vector<Value> subgraphs_;
  std::vector<Value> metadata_;
};

// Float layers of a few sizes, one after another, with a skip connection every fourth.
inline File chain_model(int64_t layers, int64_t extra_layer_at = -1) {
  ModelBuilder builder;
  int64_t last = builder.floats({1, 8});
  for (int64_t i = 0; i < layers; ++i) {
    if (i == extra_layer_at) {
      const int64_t extra = builder.floats({1, 8});
      builder.node(Op::kLeakyRelu, {last}, {extra});
      last = extra;
    }
    const int64_t next = builder.tensor(TensorType::kFloat32, {1, 8 + 8 * (i * i % 7)},
                                        named("layer_" + std::to_string(i)));
    builder.node(i % 4 == 3 ? Op::kAdd : Op::kRelu, i % 4 == 3 ? Ints{last, last - 2} : Ints{last},
                 {next});
    last = next;
  }
  return builder.build({0}, {last});
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_MODEL_BUILDER_HPP_
