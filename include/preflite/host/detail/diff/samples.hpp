// How far apart two tensors' values are, from a sample of them.
#ifndef PREFLITE_HOST_DETAIL_DIFF_SAMPLES_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_SAMPLES_HPP_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "../../weights.hpp"
#include "model_facts.hpp"

namespace preflite {
namespace host {
namespace detail {

// Its real values; nothing if they cannot be had at little cost.
inline std::optional<Weights> plain_values(const ModelFacts& model, const TensorInfo& tensor) {
  if (tensor.view.sparsity() || model.is_compressed(tensor) || is_complex(tensor.type))
    return std::nullopt;
  const BlockwiseQuantization blocks = tensor.view.quantization().blockwise();
  for (const int32_t index : {blocks.scales(), blocks.zero_points()}) {
    const std::vector<TensorInfo>& tensors = model.graph().subgraphs()[tensor.subgraph].tensors;
    if (blocks && index >= 0 && tensors[static_cast<size_t>(index)].view.sparsity())
      return std::nullopt;
  }
  try {
    return std::optional<Weights>(std::in_place, model.graph(), tensor, true);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

using Sample = std::vector<double>;

// Evenly spread, and at most about twice as many as `wanted`. It is empty without plain_values().
inline Sample sample_of(const ModelFacts& model, const TensorInfo& tensor, uint64_t wanted) {
  const std::optional<Weights> values = plain_values(model, tensor);
  if (!values) return {};
  // An odd stride does not keep to one channel of a power of two.
  const uint64_t stride = values->size() / wanted | 1;
  Sample sample;
  for (uint64_t i = 0; i < values->size(); i += stride) sample.push_back((*values)[i]);
  return sample;
}

// The length of their difference, as a share of the longer one's: about 1.4 for weights that have
// nothing to do with each other. Nothing if they cannot compare.
inline std::optional<double> distance(const Sample& a, const Sample& b) {
  if (a.size() != b.size()) return std::nullopt;
  double of_a = 0;
  double of_b = 0;
  double of_difference = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    of_a += a[i] * a[i];
    of_b += b[i] * b[i];
    of_difference += (a[i] - b[i]) * (a[i] - b[i]);
  }
  const double share = std::sqrt(of_difference / std::max(of_a, of_b));
  return std::isfinite(share) ? std::optional(share) : std::nullopt;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_SAMPLES_HPP_
