// What an app takes the values of an input or an output for.
#ifndef PREFLITE_HOST_DETAIL_DIFF_MEANING_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_MEANING_HPP_

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "../../quant.hpp"
#include "flow.hpp"

namespace preflite {
namespace host {
namespace detail {

// What sets the range of an output's values, and so what an app may take them for.
struct Meaning {
  Source source;  // Past the layers that only reshape or convert it.
  std::string op{};
  std::string range{};  // "" if nothing bounds it.
};

inline Meaning meaning_of(const Flow& flow, Source source) {
  constexpr Op kPassOn[] = {Op::kReshape, Op::kSqueeze, Op::kExpandDims, Op::kQuantize,
                            Op::kDequantize};
  constexpr Op kBounding[] = {
      Op::kSoftmax, Op::kLogSoftmax, Op::kLogistic,        Op::kTanh,   Op::kRelu,  Op::kRelu6,
      Op::kExp,     Op::kLog,        Op::kL2Normalization, Op::kArgMax, Op::kArgMin};
  constexpr int kMostHops = 8;
  for (int hops = 0; source.kind == Source::Kind::kLayer; ++hops) {
    const Node& node = flow.subgraph().nodes[static_cast<size_t>(source.index)];
    const auto is_among = [&](const auto& ops) {
      return std::count(std::begin(ops), std::end(ops), node.code) != 0;
    };
    if (is_among(kPassOn) && !node.inputs.empty() && hops < kMostHops) {
      source = flow.reads_of(node.index)[0];
      continue;
    }
    const Field fused = node.view.options().field("fused_activation_function");
    return {source, node.op,
            is_among(kBounding)               ? node.op
            : fused.as_int().value_or(0) != 0 ? fused.enum_name()
                                              : ""};
  }
  return {source};
}

// The lowest and the highest value of a tensor that has one scale.
inline std::pair<double, double> real_range(const TensorInfo& tensor) {
  const double steps = std::ldexp(1.0, static_cast<int>(bits_of(tensor.type)));
  const double lowest = (is_unsigned_integer(tensor.type) ? 0 : -steps / 2) -
                        static_cast<double>(zero_point_at(tensor.view.quantization(), 0));
  const double scale = tensor.view.quantization().scales()[0];
  return {scale * lowest + 0.0, scale * (lowest + steps - 1)};
}

// Whether two inputs' ranges are further apart than two samples of the same data would put them:
// 0 to 1 and 0 to 255, or 0 to 1 and -1 to 1.
inline bool needs_other_preprocessing(const TensorInfo& before, const TensorInfo& after) {
  constexpr double kMostFactor = 20;
  if (after.view.quantization().scales().size() != 1 || !is_integer(after.type)) return false;
  const auto [old_low, old_high] = real_range(before);
  const auto [new_low, new_high] = real_range(after);
  const auto is_centred = [](double low, double high) {
    return low < 0 && std::abs(low + high) < (high - low) / 4;
  };
  return relative_difference(old_high - old_low, new_high - new_low) + 1 >= kMostFactor ||
         (old_low == 0 && is_centred(new_low, new_high)) ||
         (new_low == 0 && is_centred(old_low, old_high));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_MEANING_HPP_
