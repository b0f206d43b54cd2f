// How one tensor differs from another, in words.
#ifndef PREFLITE_HOST_DETAIL_DIFF_TENSOR_CHANGES_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_TENSOR_CHANGES_HPP_

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "../../weights.hpp"
#include "../findings/diff_catalogue.hpp"
#include "model_facts.hpp"

namespace preflite {
namespace host {
namespace detail {

inline std::string went(const std::string& before, const std::string& after) {
  return fill(catalogue::kWentFromTo, {{"old", before}, {"new", after}});
}

// A key that may be told many times over.
inline std::string quoted_key(std::string_view key) {
  constexpr size_t kLongest = 200;
  return cat("\"", key.substr(0, kLongest), key.size() > kLongest ? "...\"" : "\"");
}

// "a, b and 3 more", or "none".
inline std::string few_of(std::vector<std::string> items, size_t most = 8) {
  const size_t count = items.size();
  items.resize(std::min(count, most));
  return count == 0 ? "none"
                    : join(items) + (count > most ? cat(" and ", count - most, " more") : "");
}

// All that TensorFacts::form stands for.
inline std::string whole_form(const TensorInfo& tensor) {
  return cat(tensor.view.is_variable() ? "a variable " : "", tensor.type_and_shape(),
             tensor.is_dynamic() ? cat(" stored as [", join(tensor.shape, ","), "]") : "");
}

inline std::string form_change(const TensorInfo& before, const TensorInfo& after) {
  if (before.type_and_shape() != after.type_and_shape())
    return went(before.type_and_shape(), after.type_and_shape());
  return went(
      whole_form(before),
      whole_form(after) + (whole_form(before) == whole_form(after) ? " of other items" : ""));
}

inline const char* storage_of(const ModelFacts& model, const TensorInfo& tensor) {
  if (tensor.view.external_buffer() != 0) return "external";
  if (!tensor.data.empty() && tensor.view.buffer().is_appended()) return "appended";
  if (model.is_compressed(tensor)) return "compressed";
  return tensor.view.sparsity() ? "sparse" : "plain";
}

inline std::string scale_counts(Quantization quantization) {
  return cat(counted(quantization.scales().size(), "scale"), " and ",
             counted(quantization.zero_points().size(), "zero point"));
}

// What differs that no retraining would change; "" if nothing does.
inline std::string structural_change(const ModelFacts& old_model, const TensorInfo& before,
                                     const ModelFacts& new_model, const TensorInfo& after) {
  const TensorFacts& old = old_model.of(before);
  const TensorFacts& now = new_model.of(after);
  if (old.form != now.form) return form_change(before, after);
  if (old.scales != now.scales || old.layout != now.layout) {
    const Quantization was = before.view.quantization();
    const Quantization is = after.view.quantization();
    const auto kind = [](const TensorInfo& tensor) {
      return tensor.view.quantization() ? quantization_kind(tensor) : "no";
    };
    if (kind(before) != kind(after))
      return fill(catalogue::kKindWent, {{"old", kind(before)}, {"new", quantization_kind(after)}});
    if (!is.scales().empty() && scale_counts(was) != scale_counts(is))
      return went(scale_counts(was), scale_counts(is));
    if (is.is_per_channel() && was.quantized_dimension() != is.quantized_dimension())
      return cat(catalogue::kDimensionWent);
    if (old.layout != now.layout) return cat(catalogue::kOtherBlocks);
  }
  const std::string_view old_storage = storage_of(old_model, before);
  const std::string_view new_storage = storage_of(new_model, after);
  if (old_storage != new_storage)
    return fill(catalogue::kOtherStorage, {{"old", old_storage}, {"new", new_storage}});
  return old.offset != now.offset ? cat(catalogue::kOtherOffset) : "";
}

struct Drift {
  std::string words{};  // "" if it is within the tolerance.
  double share = 0;     // That of the scale that moved most.
};

// For tensors without a structural_change().
inline Drift drift_of(const TensorInfo& before, const TensorInfo& after, double tolerance) {
  const Quantization old = before.view.quantization();
  const Quantization now = after.view.quantization();
  std::optional<size_t> worst;
  std::optional<size_t> shifted;
  double share = tolerance;
  for (size_t i = 0; i < now.scales().size(); ++i) {
    const double moved = relative_difference(now.scales()[i], old.scales()[i]);
    if (moved > share) worst = i;
    share = std::max(share, moved);
    if (!shifted && zero_point_at(old, i) != zero_point_at(now, i)) shifted = i;
  }
  for (size_t i = 0; !shifted && !now.scales().empty() && i < now.zero_points().size(); ++i) {
    if (old.zero_points()[i] != now.zero_points()[i]) shifted = i;
  }
  const auto channel = [&](size_t i) { return now.is_per_channel() ? cat(i) : ""; };
  std::vector<std::string> changes;
  if (worst)
    changes.push_back(fill(catalogue::kScaleWent, {{"channel", channel(*worst)},
                                                   {"old", old.scales()[*worst]},
                                                   {"new", now.scales()[*worst]},
                                                   {"share", difference_text(share)}}));
  if (shifted)
    changes.push_back(fill(catalogue::kZeroPointWent, {{"channel", channel(*shifted)},
                                                       {"old", zero_point_at(old, *shifted)},
                                                       {"new", zero_point_at(now, *shifted)}}));
  return {join(changes, ", and "), worst ? share : 0};
}

// Whether a bias's scales are just its data's times its weights', as converters make them.
inline bool has_derived_scales(const Node& node, const TensorInfo& bias) {
  if (node.data_input() == nullptr || node.weights() == nullptr) return false;
  const Vector<float> data = node.data_input()->view.quantization().scales();
  const Vector<float> weights = node.weights()->view.quantization().scales();
  const Quantization own = bias.view.quantization();
  if (data.size() != 1 || weights.size() != own.scales().size()) return false;
  for (size_t i = 0; i < weights.size(); ++i) {
    if (relative_difference(own.scales()[i], data[0] * weights[i]) > 1e-4 ||
        zero_point_at(own, i) != 0)
      return false;
  }
  return true;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_TENSOR_CHANGES_HPP_
