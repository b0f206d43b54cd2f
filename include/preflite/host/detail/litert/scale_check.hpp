// The scales with which LiteRT cannot prepare a layer that has 8-bit weights. Its interpreter hands
// such layers to XNNPACK unless told otherwise, and does not fall back if that fails. Each rule was
// measured on TensorFlow 2.19's interpreter.
#ifndef PREFLITE_HOST_DETAIL_LITERT_SCALE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_LITERT_SCALE_CHECK_HPP_

#include <algorithm>
#include <cmath>

#include "../../quant.hpp"
#include "../findings/health_catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

inline bool is_eight_bit_layer(const Node& node) {
  if (node.code != Op::kConv2D && node.code != Op::kDepthwiseConv2D &&
      node.code != Op::kFullyConnected && node.code != Op::kTransposeConv)
    return false;
  for (const TensorInfo* tensor : {node.data_input(), node.weights(), node.output(0)}) {
    if (tensor == nullptr || !is_integer(tensor->type) || bits_of(tensor->type) != 8 ||
        tensor->view.quantization().scales().empty())
      return false;
  }
  return node.weights()->is_constant();
}

inline void check_litert_scales(const Node& node, Report& report) {
  if (!is_eight_bit_layer(node)) return;
  for (const TensorInfo* tensor : {node.data_input(), node.weights(), node.output(0)}) {
    for (const float scale : tensor->view.quantization().scales()) {
      if (std::isnormal(scale) && scale > 0) continue;
      // XNNPACK leaves a convolution with such weights to LiteRT's own kernel.
      if (tensor != node.weights() || node.code == Op::kFullyConnected)
        report
            .add(catalogue::kXnnpackScale, node.op, {{"tensor", tensor->label()}, {"scale", scale}})
            .at(node);
      return;
    }
  }
  const Vector<float> of_weights = node.weights()->view.quantization().scales();
  float largest = 0;
  for (const float scale : of_weights) largest = std::max(largest, scale);
  const float product = node.data_input()->view.quantization().scales()[0] * largest;
  const float of_output = node.output(0)->view.quantization().scales()[0];
  if (product / of_output >= 256)
    report.add(catalogue::kXnnpackFactor, node.op, {{"factor", rounded(product / of_output)}})
        .at(node);
  // kernel_util.cc, GetQuantizedConvolutionMultipler.
  constexpr float kMostBiasError = 0.02F;
  if (node.code != Op::kFullyConnected || of_weights.size() != 1 || node.input(2) == nullptr)
    return;
  const Vector<float> of_bias = node.input(2)->view.quantization().scales();
  if (of_bias.size() == 1 && !(std::abs(product - of_bias[0]) / of_output <= kMostBiasError))
    report.add(catalogue::kLitertBiasScale, node.op, {{"scale", of_bias[0]}, {"product", product}})
        .at(node);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LITERT_SCALE_CHECK_HPP_
