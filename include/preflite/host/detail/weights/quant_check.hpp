// Judges scales and zero points.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_QUANT_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_QUANT_CHECK_HPP_

#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "../../quant.hpp"

namespace preflite {
namespace host {

namespace detail {

inline bool fits_type(int64_t value, TensorType type) {
  const uint32_t bits = bits_of(type);
  const bool is_unsigned = is_unsigned_integer(type);
  if (!is_integer(type) || bits == 64) return !is_unsigned || value >= 0;
  const int64_t lowest = is_unsigned ? 0 : -(int64_t{1} << (bits - 1));
  return value >= lowest && value < lowest + (int64_t{1} << bits);
}

// To three digits, or to a whole number.
inline std::string rounded(double number) {
  if (number >= 999 && number < 1e9) return cat(std::llround(number));
  char digits[32];
  return {digits,
          std::to_chars(digits, digits + sizeof digits, number, std::chars_format::general, 3).ptr};
}

// "0.05%" or "a factor of 10".
inline std::string difference_text(double share) {
  if (!std::isfinite(share) || share > 1e15) return "any factor";
  return share >= 1 ? "a factor of " + rounded(share + 1) : rounded(100 * share) + "%";
}

}  // namespace detail

inline Findings check_quantization(const Graph& graph) {
  detail::Report report(graph.name());
  for (const TensorInfo* tensor : graph.tensors()) {
    const Quantization quantization = tensor->view.quantization();
    const Vector<float> scales = quantization.scales();
    const Node* layer = layer_of(graph, *tensor);
    // A tensor's first bad channel stands for all.
    bool has_bad_scale = false;
    bool has_bad_zero_point = false;
    for (size_t channel = 0; channel < scales.size(); ++channel) {
      const int64_t zero_point = zero_point_at(quantization, channel);
      const auto warn = [&](bool& was_told, const detail::Wording& wording) {
        if (std::exchange(was_told, true)) return;
        Finding& finding = report.add(wording, layer != nullptr ? layer->op : "",
                                      {{"tensor", tensor->label()},
                                       {"channel", scales.size() > 1 ? detail::cat(channel) : ""},
                                       {"scale", scales[channel]},
                                       {"zero_point", zero_point},
                                       {"type", type_name(tensor->type)}});
        if (layer != nullptr) finding.at(*layer);
      };
      if (!std::isfinite(scales[channel]) || scales[channel] <= 0)
        warn(has_bad_scale, detail::catalogue::kBadScale);
      if (!detail::fits_type(zero_point, tensor->type))
        warn(has_bad_zero_point, detail::catalogue::kBadZeroPoint);
    }
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_QUANT_CHECK_HPP_
