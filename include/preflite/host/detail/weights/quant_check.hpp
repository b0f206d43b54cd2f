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

// "0.05%" or "a factor of 10".
inline std::string difference_text(double share) {
  if (!std::isfinite(share) || share > 1e15) return "any factor";
  const double shown = share >= 1 ? share + 1 : 100 * share;
  char digits[32];
  const std::string text(
      digits,
      std::to_chars(digits, digits + sizeof digits, shown, std::chars_format::general, 3).ptr);
  return share >= 1 ? "a factor of " + text : text + "%";
}

}  // namespace detail

inline Findings check_quantization(const Graph& graph) {
  detail::Report report(graph.name());
  // A tensor's first bad channel stands for all.
  const TensorInfo* last_with_bad_scale = nullptr;
  const TensorInfo* last_with_bad_zero_point = nullptr;
  for (const QuantRow& row : quant_rows(graph)) {
    const auto warn = [&](const TensorInfo*& last, const detail::Wording& wording) {
      if (std::exchange(last, row.tensor) == row.tensor) return;
      Finding& finding = report.add(wording, row.layer != nullptr ? row.layer->op : "",
                                    {{"tensor", row.tensor->label()},
                                     {"channel", detail::or_blank(row.channel)},
                                     {"scale", row.scale},
                                     {"zero_point", row.zero_point},
                                     {"type", type_name(row.tensor->type)}});
      if (row.layer != nullptr) finding.at(*row.layer);
    };
    if (!std::isfinite(row.scale) || row.scale <= 0)
      warn(last_with_bad_scale, detail::catalogue::kBadScale);
    if (!detail::fits_type(row.zero_point, row.tensor->type))
      warn(last_with_bad_zero_point, detail::catalogue::kBadZeroPoint);
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_QUANT_CHECK_HPP_
