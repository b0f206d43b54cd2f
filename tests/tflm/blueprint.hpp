// A case's model with every choice made, but not yet written, so that edits.hpp can change it.
#ifndef PREFLITE_TESTS_TFLM_BLUEPRINT_HPP_
#define PREFLITE_TESTS_TFLM_BLUEPRINT_HPP_

#include <vector>

#include "tensor_values.hpp"

namespace test::tflm {

struct Part {
  // A huge tensor gets no values of its own; what is fed is repeated.
  static constexpr size_t kMostValues = 1 << 19;

  size_t count() const {
    size_t product = 1;
    for (const int64_t size : shape)
      product = static_cast<size_t>(
          std::min<uint64_t>(product * static_cast<uint64_t>(std::abs(size)), kMostValues));
    return product;
  }

  Scale scale_at(size_t element) const {
    if (scales.empty()) return {};
    size_t channel = element;
    for (size_t later = axis + 1; later < shape.size(); ++later)
      channel /= static_cast<size_t>(std::max<int64_t>(shape[later], 1));
    return {static_cast<float>(scales[channel % scales.size()]), zero_point};
  }

  // Without values of its own it has small whole numbers, of either sign and in no order.
  Reals reals() const {
    const uint32_t largest = source == Operand::kConstant ? 2 : 4;
    Reals all;
    uint32_t noise = seed;
    for (size_t i = 0; i < count(); ++i) {
      noise = noise * 1664525U + 1013904223U;
      const auto size = static_cast<double>(1 + (noise >> 16) % largest);
      all.push_back(!values.empty() ? values[i % values.size()] : noise >> 31 != 0 ? -size : size);
    }
    return all;
  }

  // The numbers that it holds, once its type and scales have rounded them.
  Reals held_reals() const {
    Reals all = reals();
    for (size_t i = 0; i < all.size(); ++i) all[i] = held(all[i], type, scale_at(i));
    return all;
  }

  File contents() const {
    const Reals all = reals();
    Ints stored;
    for (size_t i = 0; i < all.size(); ++i) stored.push_back(bits_of(all[i], type, scale_at(i)));
    return packed_as(stored, type);
  }

  int64_t add_to(ModelBuilder& builder) const {
    if (source == Operand::kOmitted) return -1;
    Fields fields = {{"is_variable", source == Operand::kVariable}};
    if (!scales.empty()) {
      fields = fields + scaled(std::vector<float>(scales.begin(), scales.end()),
                               Ints(stores_zero_points ? scales.size() : 0, zero_point),
                               static_cast<int>(axis));
    }
    return builder.tensor(type, shape, fields, source == Operand::kConstant ? contents() : File());
  }

  Operand::Source source;
  TensorType type;
  Ints shape;
  Reals values;
  uint32_t seed;
  Reals scales{};
  int64_t zero_point = 0;
  size_t axis = 0;
  bool stores_zero_points = true;
};

struct Blueprint {
  // Adds the node, and returns its outputs. `fed` gets the model's inputs, and `feeds` their bytes.
  Ints add_to(ModelBuilder& builder, Ints& fed, std::vector<File>* feeds = nullptr) const {
    Ints read;
    Ints written;
    for (const Part& part : inputs) {
      read.push_back(part.add_to(builder));
      if (part.source == Operand::kFed) fed.push_back(read.back());
      if (part.source == Operand::kFed && feeds != nullptr) feeds->push_back(part.contents());
      if (part.source == Operand::kHandle)
        builder.node(Op::kVarHandle, {}, {read.back()},
                     options("VarHandleOptions", {{"shared_name", "v"}}));
    }
    for (const Part& part : outputs) written.push_back(part.add_to(builder));
    if (sample->before) sample->before(builder, read);
    if (sample->op == Op::kCustom) {
      builder.node(sample->custom_name, read, written, node_fields());
    } else {
      builder.node(sample->op, read, written, node_fields());
    }
    written.erase(std::remove(written.begin(), written.end(), -1), written.end());
    return written;
  }

  File build(std::vector<File>* feeds = nullptr) const {
    ModelBuilder builder;
    Ints fed;
    const Ints written = add_to(builder, fed, feeds);
    builder.subgraph(fed, written);
    if (sample->after) sample->after(builder);
    if (!compressed.empty()) builder.compress(compressed);
    if (!offline.empty()) builder.plan_offline(offline);
    return builder.write();
  }

  const Sample* sample;
  NodeOptions node_options;
  std::vector<Part> inputs{};
  std::vector<Part> outputs{};
  Ints compressed{};  // Tensors, by their index.
  Ints offline{};
  File custom_bytes{};  // Custom options that are no map.

 private:
  Fields node_fields() const {
    Fields fields =
        node_options.table.empty() ? Fields() : options(node_options.table, node_options.fields);
    if (!node_options.custom.empty())
      fields.emplace("custom_options", flex_map(node_options.custom));
    if (!custom_bytes.empty()) fields.emplace("custom_options", blob(custom_bytes));
    return fields;
  }
};

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_BLUEPRINT_HPP_
