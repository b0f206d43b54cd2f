// A contract's rules about one input or output.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_TENSOR_RULES_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_TENSOR_RULES_HPP_

#include <algorithm>
#include <optional>
#include <string>

#include "../../quant.hpp"
#include "../../rule.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Breach {
  const Wording& wording;
  std::string found;
  std::string wanted{};
};

// Gives nothing if the tensor keeps the rule.
using TensorRule = std::optional<Breach> (*)(const Rule&, const TensorInfo&);

inline std::optional<Breach> shape_breach(const Rule& rule, const TensorInfo& tensor) {
  const auto fits = [](int64_t wanted, int32_t size) { return wanted < 0 || wanted == size; };
  if (std::equal(rule.shape.begin(), rule.shape.end(), tensor.shape.begin(), tensor.shape.end(),
                 fits))
    return std::nullopt;
  return Breach{catalogue::kWrongShape, join(tensor.shape, ","),
                replace_all(join(rule.shape, ","), "-1", "*")};
}

inline std::vector<int64_t> dynamic_axes(const TensorInfo& tensor) {
  std::vector<int64_t> axes;
  for (size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    if (tensor.is_dynamic(axis)) axes.push_back(static_cast<int64_t>(axis));
  }
  return axes;
}

template <class Range>
std::string list_or_none(const Range& items) {
  return items.empty() ? "none" : join(items);
}

inline std::optional<Breach> dynamic_breach(const Rule& rule, const TensorInfo& tensor) {
  if (dynamic_axes(tensor) == rule.shape) return std::nullopt;
  return Breach{catalogue::kWrongDynamicAxes, list_or_none(dynamic_axes(tensor)),
                list_or_none(rule.shape)};
}

inline std::optional<Breach> type_breach(const Rule& rule, const TensorInfo& tensor) {
  if (rule.names.count(type_name(tensor.type)) != 0) return std::nullopt;
  return Breach{catalogue::kWrongType, type_name(tensor.type), join(rule.names, " or ")};
}

inline std::optional<Breach> quantization_breach(const Rule& rule, const TensorInfo& tensor) {
  const std::string kind = quantization_kind(tensor);
  if (rule.names.count(kind) != 0 || (rule.names.count("any") != 0 && tensor.view.quantization()))
    return std::nullopt;
  return Breach{catalogue::kWrongQuantization, kind, join(rule.names)};
}

inline std::optional<Breach> scale_breach(const Rule& rule, const TensorInfo& tensor) {
  // People copy a scale with five or six digits.
  constexpr double kTolerance = 1e-4;
  const Vector<float> scales = tensor.view.quantization().scales();
  if (scales.size() != 1) return Breach{catalogue::kNotPerTensor, quantization_kind(tensor)};
  if (relative_difference(scales[0], rule.real) <= kTolerance) return std::nullopt;
  return Breach{catalogue::kWrongScale, cat(scales[0]), cat(rule.real)};
}

inline std::optional<Breach> zero_point_breach(const Rule& rule, const TensorInfo& tensor) {
  const Quantization quantization = tensor.view.quantization();
  if (quantization.scales().size() != 1)
    return Breach{catalogue::kNotPerTensor, quantization_kind(tensor)};
  const int64_t zero_point = zero_point_at(quantization, 0);
  if (static_cast<double>(zero_point) == rule.real) return std::nullopt;
  return Breach{catalogue::kWrongZeroPoint, cat(zero_point), cat(rule.real)};
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_TENSOR_RULES_HPP_
