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

inline bool is_unsigned(TensorType type) { return starts_with(name_of(type), "UINT"); }

inline bool fits_type(int64_t value, TensorType type) {
  const uint32_t bits = bits_of(type);
  if (!has(name_of(type), "INT") || bits == 64) return !is_unsigned(type) || value >= 0;
  const int64_t lowest = is_unsigned(type) ? 0 : -(int64_t{1} << (bits - 1));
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
  using detail::cat;
  detail::Report report(graph.name());
  const TensorInfo* last[2] = {};
  for (const QuantRow& row : quant_rows(graph)) {
    const auto warn = [&](const TensorInfo*& warned, const char* code, const std::string& fault) {
      if (std::exchange(warned, row.tensor) == row.tensor) return;
      Finding& finding = report.add(
          Severity::kWarning, code, row.layer != nullptr ? row.layer->op : "",
          cat("\"", row.tensor->label(), "\"", row.channel ? cat(" channel ", *row.channel) : "",
              " has the ", fault),
          "check that the calibration data is finite and reaches this layer, and convert again");
      if (row.layer != nullptr) finding.at(*row.layer);
    };
    if (!std::isfinite(row.scale) || row.scale <= 0)
      warn(last[0], "bad-scale", cat("scale ", row.scale));
    if (!detail::fits_type(row.zero_point, row.tensor->type)) {
      warn(last[1], "bad-zero-point",
           cat("zero point ", row.zero_point, ", outside ", type_name(row.tensor->type)));
    }
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_QUANT_CHECK_HPP_
