// A random model as what it computes, and the many files that may hold it.
#ifndef PREFLITE_TESTS_SUPPORT_DESIGN_HPP_
#define PREFLITE_TESTS_SUPPORT_DESIGN_HPP_

#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "model_builder.hpp"

namespace test {

// Its layers need not be ones that a runtime takes, since `diff` must compare any.
class Design {
 public:
  // With twins, some layers are copies of others, and some lead nowhere. Without, no two tensors
  // hold the same thing, so that any change to an index changes what is computed.
  Design(uint32_t seed, bool has_twins) : random_(seed), has_twins_(has_twins) {
    for (size_t at = 0; at < kSubgraphs; ++at) add_subgraph(at);
  }

  // With the seed 0 everything stands in the order in which it was made. Any other shuffles every
  // table and the layers that may run in any order, and changes every name that no app needs.
  Value layout(uint32_t seed) const {
    Layout layout{std::mt19937(seed), seed != 0};
    layout.subgraphs = layout.places(kSubgraphs, 1);
    layout.buffers = layout.places(buffers_.size(), 1);
    layout.codes = layout.places(codes_.size());
    std::vector<Value> subgraphs(kSubgraphs);
    std::vector<Value> signatures;
    for (size_t at = 0; at < kSubgraphs; ++at) {
      layout.tensors = layout.places(parts_[at].tensors.size());
      subgraphs[static_cast<size_t>(layout.subgraphs[at])] = write_subgraph(parts_[at], layout);
      if (at < kSignatures) signatures.push_back(write_signature(at, layout));
    }
    std::vector<Value> buffers;
    std::vector<Value> codes;
    for (const File& data : buffers_) buffers.push_back(table("Buffer", {{"data", blob(data)}}));
    for (const Op op : codes_)
      codes.push_back(
          table("OperatorCode", {{"builtin_code", static_cast<int>(op)}, {"version", 1}}));
    const std::vector<Value> metadata = {
        table("Metadata", {{"name", "labels"}, {"buffer", layout.buffers[1]}}),
        table("Metadata", {{"name", "mine"}, {"buffer", layout.buffers[2]}})};
    return table("Model", {{"version", 3},
                           {"description", layout.name()},
                           {"operator_codes", placed(codes, layout.codes)},
                           {"subgraphs", tables(subgraphs)},
                           {"buffers", placed(buffers, layout.buffers)},
                           {"metadata", placed(metadata, layout.places(2))},
                           {"signature_defs", placed(signatures, layout.places(kSignatures))}});
  }

 private:
  // The first two have signatures, and the first calls the other two.
  static constexpr size_t kSubgraphs = 4;
  static constexpr size_t kSignatures = 2;

  struct Tensor {
    Fields fields;
    size_t buffer = 0;
    int64_t block_scales = -1;
  };

  struct Layer {
    size_t code;
    Ints inputs;
    Ints outputs;
    Fields fields{};
    Ints intermediates{};
    bool has_effects = false;
  };

  struct Part {
    std::vector<Tensor> tensors;
    std::vector<Layer> layers;
    Ints inputs;
    Ints outputs;
  };

  struct Layout {
    std::mt19937 random;
    bool shuffles;
    Ints subgraphs{};
    Ints buffers{};
    Ints codes{};
    Ints tensors{};
    std::string variable = name();

    // The first `fixed` stay where they are.
    Ints places(size_t count, size_t fixed = 0) {
      Ints order(count);
      std::iota(order.begin(), order.end(), 0);
      for (size_t at = fixed; shuffles && at < count; ++at)
        std::swap(order[at], order[at + random() % (count - at)]);
      return order;
    }

    std::string name() { return "n" + std::to_string(random() % 50); }

    Ints moved(Ints indices) const {
      for (int64_t& index : indices)
        index = index < 0 ? index : tensors[static_cast<size_t>(index)];
      return indices;
    }
  };

  static Value placed(const std::vector<Value>& items, const Ints& places) {
    std::vector<Value> moved(items.size());
    for (size_t at = 0; at < items.size(); ++at) moved[static_cast<size_t>(places[at])] = items[at];
    return tables(moved);
  }

  float any_real() { return static_cast<float>(1 + random_() % 100000) / 1024; }

  size_t code_of(Op op) {
    const auto at =
        static_cast<size_t>(std::find(codes_.begin(), codes_.end(), op) - codes_.begin());
    if (at == codes_.size()) codes_.push_back(op);
    return at;
  }

  int64_t add_tensor(TensorType type, const Ints& shape, const Fields& more = {},
                     size_t data_bytes = 0) {
    if (data_bytes != 0) {
      File& data = buffers_.emplace_back(data_bytes);
      for (uint8_t& byte : data) byte = static_cast<uint8_t>(1 + random_() % 60);
    }
    std::vector<Tensor>& tensors = parts_.back().tensors;
    tensors.push_back(
        {more + Fields{{"type", static_cast<int>(type)}, {"shape", shape}, {"is_variable", false}},
         data_bytes != 0 ? buffers_.size() - 1 : 0});
    return static_cast<int64_t>(tensors.size()) - 1;
  }

  Fields quantization(size_t channels) {
    std::vector<float> scales(channels);
    for (float& scale : scales) scale = has_twins_ ? 1 : any_real();
    Fields fields = {{"scale", reals(scales)}, {"zero_point", Ints(channels)}, {"min", reals({0})}};
    if (channels > 1) fields.emplace("quantized_dimension", 0);
    return {{"quantization", table("QuantizationParameters", fields)}};
  }

  int64_t add_activation() {
    unread_.push_back(add_tensor(TensorType::kInt8, {1, 2}, quantization(1)));
    return values_.emplace_back(unread_.back());
  }

  int64_t any_value() {
    const int64_t value = values_[random_() % values_.size()];
    unread_.erase(std::remove(unread_.begin(), unread_.end(), value), unread_.end());
    return value;
  }

  Layer& add_layer(Op op, const Ints& inputs, size_t outputs = 1, const Fields& fields = {}) {
    Layer& layer = parts_.back().layers.emplace_back(Layer{code_of(op), inputs, {}, fields});
    while (layer.outputs.size() < outputs) layer.outputs.push_back(add_activation());
    return layer;
  }

  int64_t add_odd_weights() {
    if (random_() % 2 == 0) {
      const int64_t scales = add_tensor(TensorType::kFloat16, {2}, {}, 4);
      const int64_t weights = add_tensor(TensorType::kInt4, {2, 4}, {}, 4);
      parts_.back().tensors.back().block_scales = scales;
      return weights;
    }
    const Value rows = table("DimensionMetadata",
                             {{"format", 1},
                              {"array_segments", table("Uint8Vector", {{"values", Ints{0, 2}}})},
                              {"array_indices", table("Int32Vector", {{"values", Ints{0, 3}}})}});
    return add_tensor(
        TensorType::kFloat32, {4},
        {{"sparsity", table("SparsityParameters",
                            {{"traversal_order", Ints{0}}, {"dim_metadata", tables({rows})}})}},
        8);
  }

  void add_any_layer() {
    switch (random_() % 7) {
      case 0:
        add_layer(Op::kFullyConnected,
                  {any_value(), add_tensor(TensorType::kInt8, {2, 4}, quantization(2), 8),
                   add_tensor(TensorType::kInt32, {2}, quantization(2), 8)});
        break;
      case 1:
        add_layer(Op::kFullyConnected, {any_value(), add_odd_weights(), -1});
        break;
      case 2:
        add_layer(Op::kSplit, {add_tensor(TensorType::kInt32, {}, {}, 4), any_value()}, 2);
        break;
      case 3:
        add_layer(Op::kMul, {any_value(), add_tensor(TensorType::kFloat32, {}, {}, 4)});
        break;
      case 4:
        add_layer(Op::kSub, {any_value(), any_value()});
        break;
      case 5:
        add_layer(Op::kLeakyRelu, {any_value()}, 1,
                  options("LeakyReluOptions", {{"alpha", has_twins_ ? 1 : any_real()}}));
        break;
      default:
        if (!has_twins_ || parts_.back().layers.empty()) return add_any_layer();
        const Layer twin = parts_.back().layers[random_() % parts_.back().layers.size()];
        add_layer(codes_[twin.code], twin.inputs, twin.outputs.size(), twin.fields);
    }
  }

  void add_state_and_calls() {
    const int64_t state =
        add_tensor(TensorType::kInt8, {1, 2}, Fields{{"is_variable", true}} + quantization(1));
    const int64_t inner = add_tensor(TensorType::kInt8, {}, quantization(1));
    add_layer(Op::kSvdf, {any_value(), state}).intermediates = {inner};
    add_layer(Op::kSvdf, {values_.back(), state}).has_effects = true;
    add_layer(Op::kIf, {any_value(), any_value()}).has_effects = true;
    const int64_t handle = add_tensor(TensorType::kResource, {});
    add_layer(Op::kVarHandle, {}, 0).outputs = {handle};
    add_layer(Op::kReadVariable, {handle}).has_effects = true;
    add_layer(Op::kAssignVariable, {handle, any_value()}, 0).has_effects = true;
  }

  void add_subgraph(size_t at) {
    Part& part = parts_.emplace_back();
    values_.clear();
    unread_.clear();
    part.inputs = {add_activation(), add_activation()};
    part.tensors[0].fields.emplace("shape_signature", Ints{-1, 2});
    add_layer(Op::kSub, part.inputs);
    for (size_t left = (at == 0 ? 4 : 1) + (has_twins_ ? random_() % 12 : 0); left != 0; --left)
      add_any_layer();
    if (at == 0) add_state_and_calls();
    for (const int64_t value : unread_) {
      if (value > 1 && (!has_twins_ || random_() % 3 != 0)) part.outputs.push_back(value);
    }
  }

  static bool must_follow(const Layer& later, const Layer& earlier) {
    const auto is_read = [&](int64_t tensor) {
      return std::count(later.inputs.begin(), later.inputs.end(), tensor) != 0;
    };
    return (later.has_effects && earlier.has_effects) ||
           std::any_of(earlier.outputs.begin(), earlier.outputs.end(), is_read);
  }

  static std::vector<const Layer*> running_order(const Part& part, Layout& layout) {
    std::vector<const Layer*> order;
    for (const Layer& layer : part.layers) {
      size_t earliest = order.size();
      while (layout.shuffles && earliest != 0 && !must_follow(layer, *order[earliest - 1]))
        --earliest;
      const size_t place = earliest + layout.random() % (order.size() - earliest + 1);
      order.insert(order.begin() + static_cast<ptrdiff_t>(place), &layer);
    }
    return order;
  }

  Value write_subgraph(const Part& part, Layout& layout) const {
    std::vector<Value> tensors;
    for (const Tensor& tensor : part.tensors) {
      Fields fields = tensor.fields +
                      Fields{{"name", layout.name()}, {"buffer", layout.buffers[tensor.buffer]}};
      if (tensor.block_scales >= 0) {
        const Fields blocks = {{"scales", layout.moved({tensor.block_scales})[0]},
                               {"zero_points", -1},
                               {"block_size", 4}};
        fields.emplace(
            "quantization",
            table("QuantizationParameters", {{"details", table("BlockwiseQuantization", blocks)}}));
      }
      tensors.push_back(table("Tensor", fields));
    }
    std::vector<Value> layers;
    for (const Layer* layer : running_order(part, layout)) {
      Fields fields = layer->fields;
      if (codes_[layer->code] == Op::kIf)
        fields = options("IfOptions", {{"then_subgraph_index", layout.subgraphs[2]},
                                       {"else_subgraph_index", layout.subgraphs[3]}});
      if (codes_[layer->code] == Op::kVarHandle)
        fields = options("VarHandleOptions", {{"shared_name", layout.variable}});
      layers.push_back(table(
          "Operator", fields + Fields{{"opcode_index", layout.codes[layer->code]},
                                      {"inputs", layout.moved(layer->inputs)},
                                      {"outputs", layout.moved(layer->outputs)},
                                      {"intermediates", layout.moved(layer->intermediates)}}));
    }
    return table("SubGraph", {{"name", layout.name()},
                              {"tensors", placed(tensors, layout.tensors)},
                              {"inputs", layout.moved(part.inputs)},
                              {"outputs", layout.moved(part.outputs)},
                              {"operators", tables(layers)}});
  }

  Value write_signature(size_t at, Layout& layout) const {
    const auto keyed = [&](const Ints& tensors) {
      std::vector<Value> entries;
      for (const int64_t tensor : layout.moved(tensors))
        entries.push_back(table("TensorMap", {{"name", "key" + std::to_string(entries.size())},
                                              {"tensor_index", tensor}}));
      return placed(entries, layout.places(entries.size()));
    };
    return table("SignatureDef", {{"signature_key", at == 0 ? "first" : "second"},
                                  {"subgraph_index", layout.subgraphs[at]},
                                  {"inputs", keyed(parts_[at].inputs)},
                                  {"outputs", keyed(parts_[at].outputs)}});
  }

  std::mt19937 random_;
  bool has_twins_;
  std::vector<Part> parts_;
  std::vector<File> buffers_ = {{}, {'c', 'a', 't'}, {'v', '1'}};
  std::vector<Op> codes_;
  Ints values_;
  Ints unread_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_DESIGN_HPP_
