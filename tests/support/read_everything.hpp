// Reads all that the views can reach, so that a sanitizer sees any byte that the verifier missed.
#ifndef PREFLITE_TESTS_SUPPORT_READ_EVERYTHING_HPP_
#define PREFLITE_TESTS_SUPPORT_READ_EVERYTHING_HPP_

#include <cstdint>
#include <initializer_list>
#include <preflite/preflite.hpp>

namespace test {

class Reader {
 public:
  // A digest of all that was read.
  static uint64_t digest(preflite::Model model) {
    Reader reader;
    reader.read(model);
    return reader.digest_;
  }

 private:
  void add(uint64_t value) { digest_ = digest_ * 1000003 + value; }

  void read(preflite::Bytes bytes) {
    add(bytes.size());
    if (!bytes.empty()) add(uint64_t{bytes.data()[0]} + bytes.data()[bytes.size() - 1]);
  }
  void read(preflite::String text) {
    read(text.bytes());
    add(static_cast<uint8_t>(text.c_str()[text.size()]));
  }
  template <class T>
  void read(preflite::Vector<T> numbers) {
    read(numbers.bytes());
  }

  void read(const preflite::Field& field) {
    add(static_cast<uint64_t>(field.as_int().value_or(0)) +
        static_cast<uint8_t>(*field.enum_name()));
    add(field.as_float().value_or(0) > 0 ? 1 : 0);
    read(field.as_string().value_or({}));
    read(field.as_object().value_or({}));
    read(field.bytes());
    for (size_t i = 0; i < field.size(); ++i) {
      if (field.type() == preflite::FieldType::kObject || i + 1 == field.size()) read(field[i]);
    }
  }
  void read(preflite::Object object) {
    for (const preflite::Field field : object) read(field);
  }

  void read(preflite::SubGraph graph, preflite::Tensor tensor) {
    read(tensor.name());
    read(tensor.shape());
    read(tensor.shape_signature());
    read(tensor.data());
    const preflite::Quantization quantization = tensor.quantization();
    for (const auto& numbers :
         {quantization.scales(), quantization.minimums(), quantization.maximums()})
      read(numbers);
    read(quantization.zero_points());
    read(quantization.details());
    if (const preflite::BlockwiseQuantization blocks = quantization.blockwise()) {
      read(graph.tensors()[blocks.scales()].name());
      if (blocks.zero_points() != preflite::kNoTensor)
        read(graph.tensors()[blocks.zero_points()].name());
    }
    for (const preflite::SparseDimension dimension : tensor.sparsity().dimensions()) {
      for (const int32_t index : dimension.segments()) add(static_cast<uint32_t>(index));
      for (const int32_t index : dimension.indices()) add(static_cast<uint32_t>(index));
    }
  }

  void read(preflite::SubGraph graph) {
    for (const preflite::Tensor tensor : graph.tensors()) read(graph, tensor);
    for (const auto& side : {graph.inputs(), graph.outputs()}) {
      for (const int32_t index : side) read(graph.tensors()[index].shape());
    }
    for (const preflite::Operator node : graph.operators()) {
      add(static_cast<uint64_t>(node.op().code()) + (node.op() == "x" ? 1 : 0));
      read(node.options());
      read(node.custom_options());
      for (const auto& side : {node.inputs(), node.outputs(), node.intermediates()}) {
        for (const int32_t index : side) {
          if (index != preflite::kNoTensor) read(graph.tensors()[index].shape());
        }
      }
    }
  }

  void read(preflite::Model model) {
    read(model.reflect());
    for (const preflite::SubGraph graph : model.subgraphs()) read(graph);
    for (const preflite::Buffer buffer : model.buffers()) read(buffer.data());
    for (const preflite::Metadata entry : model.metadata()) read(entry.data());
    for (const preflite::Signature signature : model.signatures()) {
      for (const auto& side : {signature.inputs(), signature.outputs()}) {
        for (const preflite::TensorMap entry : side)
          read(
              model.subgraphs()[signature.subgraph_index()].tensors()[entry.tensor_index()].name());
      }
    }
  }

  uint64_t digest_ = 0;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_READ_EVERYTHING_HPP_
