// A one-op model that a kernel runs, written so that cases.hpp can vary it.
#ifndef PREFLITE_TESTS_TFLM_SAMPLE_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLE_HPP_

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "../support/flex_map.hpp"
#include "../support/model_builder.hpp"

namespace test::tflm {

using Reals = std::vector<double>;

constexpr TensorType kF32 = TensorType::kFloat32;
constexpr TensorType kF16 = TensorType::kFloat16;
constexpr TensorType kI4 = TensorType::kInt4;
constexpr TensorType kI8 = TensorType::kInt8;
constexpr TensorType kU8 = TensorType::kUInt8;
constexpr TensorType kI16 = TensorType::kInt16;
constexpr TensorType kI32 = TensorType::kInt32;
constexpr TensorType kU32 = TensorType::kUInt32;
constexpr TensorType kI64 = TensorType::kInt64;
constexpr TensorType kU64 = TensorType::kUInt64;
constexpr TensorType kBool = TensorType::kBool;

// Operands of one role have one type, and change it together. A bias's is never varied alone.
enum Role : uint8_t { kData, kWeights, kState, kResult, kIndex, kFlag, kBias, kFixed };
using Typing = std::map<Role, TensorType>;

struct Kind {
  Kind(Role varying) : role(varying) {}
  Kind(TensorType fixed) : type(fixed) {}

  Role role = kFixed;
  TensorType type{};
};

struct Operand {
  enum Source : uint8_t { kFed, kConstant, kVariable, kHandle, kOmitted, kWritten };

  Source source;
  Kind kind;
  Ints shape;
  Reals values{};  // Repeated to fill the tensor. With none, see Part::reals().
};

struct Scale {
  double scale = 1;
  int64_t zero_point = 0;
};

struct NodeOptions {
  std::string table;  // "" for none.
  Fields fields{};
  FlexMap custom{};
};

struct Sample {
  Sample& in(Kind kind, const Ints& shape, const Reals& values = {}) {
    return add({Operand::kFed, kind, shape, values});
  }
  Sample& constant(Kind kind, const Ints& shape, const Reals& values = {}) {
    return add({Operand::kConstant, kind, shape, values});
  }
  Sample& variable(Kind kind, const Ints& shape) { return add({Operand::kVariable, kind, shape}); }
  // A resource variable, from a VAR_HANDLE before the node.
  Sample& handle(Kind kind) { return add({Operand::kHandle, kind, {}}); }
  Sample& omitted(size_t count) {
    operands.insert(operands.end(), count, {Operand::kOmitted, kF32, {}});
    return *this;
  }
  Sample& out(Kind kind, const Ints& shape) { return add({Operand::kWritten, kind, shape}); }

  Sample& with(const std::string& table, const Fields& fields = {}) {
    node_options = {table, fields};
    return *this;
  }
  Sample& with_custom(const FlexMap& map) {
    node_options.custom = map;
    return *this;
  }

  // The first typing is the baseline, which a case's twin has.
  Sample& typed(const Typing& baseline) {
    typings = {baseline};
    return *this;
  }
  Sample& also_typed(const Typing& typing) {
    typings.push_back(typing);
    return *this;
  }
  // For a kernel that prescribes its output's scale.
  Sample& output_scale(TensorType type, Scale scale) {
    output_scales[type] = scale;
    return *this;
  }
  // For a kernel that takes integers as they are.
  Sample& unscaled() {
    has_scales = false;
    return *this;
  }

  Op op = Op::kCustom;
  std::string custom_name;
  std::string label;  // Tells several samples of one op apart.
  std::vector<Operand> operands;
  NodeOptions node_options;
  std::vector<Typing> typings = {{}};
  std::map<TensorType, Scale> output_scales;
  std::pair<Role, Role> bias_factors = {kData, kWeights};  // The bias's scale is their product.
  bool has_scales = true;
  bool names_type = false;  // Whether the custom option "T" repeats the data's type.
  // Whether all that it computes follows from the file, so nothing warns.
  bool is_foreseen = false;
  std::string needs;       // The note that names what the firmware must add for it.
  std::string refused_as;  // The code of its error, if it is made to fail.
  // These add nodes before the sample's own, and subgraphs after its own.
  std::function<void(ModelBuilder&, Ints& inputs)> before;
  std::function<void(ModelBuilder&)> after;

 private:
  Sample& add(const Operand& operand) {
    operands.push_back(operand);
    return *this;
  }
};

struct Samples {
  Sample& of(Op op, const std::string& label = "") {
    Sample& sample = all.emplace_back();
    sample.op = op;
    sample.label = label;
    return sample;
  }
  Sample& of(const std::string& custom_name) {
    Sample& sample = of(Op::kCustom);
    sample.custom_name = custom_name;
    return sample;
  }

  std::deque<Sample> all;
};

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLE_HPP_
