// The scratch buffers that TFLM's reference kernels ask for (tensorflow/tflite-micro 90b983c), on
// a 32-bit target.
#ifndef PREFLITE_HOST_DETAIL_TFLM_TFLM_SCRATCH_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_TFLM_SCRATCH_HPP_

#include <cstdint>
#include <vector>

#include "../../flexbuffer.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

// TFLM unpacks int4 to a byte each, and holds a resource as a 32-bit id.
inline uint64_t tflm_element_bytes(TensorType type) {
  return type == TensorType::kResource ? 4 : (bits_of(type) + 7) / 8;
}

inline uint64_t custom_option(const Node& node, std::string_view key) {
  const std::optional<Json> options = decode_flexbuffer(node.view.custom_options());
  return options ? parse<uint32_t>((*options)[key].text()).value_or(0) : 0;
}

inline std::vector<uint64_t> detection_scratch(const Node& node, const TensorInfo& encodings,
                                               const TensorInfo& classes) {
  const uint64_t boxes = encodings.dimension(1);
  const uint64_t detections = custom_option(node, "max_detections");
  const uint64_t row = 4 * boxes;
  const uint64_t table = times(detections, row);
  return {boxes,
          4 * row,
          times(4 * classes.dimension(1), classes.dimension(2)),
          row,
          row,
          table,
          table,
          row,
          table,
          times(std::max(custom_option(node, "num_classes"), detections), row),
          times(std::min(boxes, detections), row)};
}

// Their sizes, in the order of the requests.
inline std::vector<uint64_t> tflm_scratch(const Node& node) {
  const TensorInfo* input = node.activation();
  const TensorInfo* second = node.input(1);
  const TensorInfo* output = node.output(0);
  if (input == nullptr || output == nullptr) return {};
  const bool is_quantized = input->type == TensorType::kInt8 || input->type == TensorType::kInt16;
  const uint64_t rank_words = 4 * input->shape.size();
  const std::string& op = node.op;

  if (op == "ADD_N") return {4 * node.inputs.size()};
  if (op == "CUSTOM:SignalRfft")
    return {custom_option(node, "fft_length") * tflm_element_bytes(input->type)};
  if (op == "UNIDIRECTIONAL_SEQUENCE_LSTM" && node.input(19) != nullptr) {
    const TensorInfo& cell = *node.input(19);
    const uint64_t gate = times(cell.elements, tflm_element_bytes(cell.type));
    return {gate, gate, gate, gate};
  }
  if (second == nullptr) return {};
  if (op == "MIRROR_PAD") return {rank_words, rank_words};
  if (among(op, "MEAN SUM") && is_quantized)
    return {times(4, output->elements), rank_words, times(4, second->elements)};
  if (among(op, "MEAN SUM REDUCE_MAX REDUCE_MIN REDUCE_ALL"))
    return {rank_words, times(4, second->elements)};
  if (among(op, "CONV_2D DEPTHWISE_CONV_2D FULLY_CONNECTED") && second->type == TensorType::kInt4)
    return {second->elements};
  if (op == "SVDF") {
    const uint64_t filters = times(4 * input->dimension(0), second->dimension(0));
    const auto rank = static_cast<uint64_t>(std::max<int64_t>(node.option("rank", 1), 1));
    if (is_quantized) return {filters, filters / rank};
    return {filters};
  }
  if (op == "TRANSPOSE_CONV" && is_quantized) {
    const uint64_t sums = times(output->elements, input->type == TensorType::kInt8 ? 4 : 8);
    const TensorInfo* bias = node.input(3);
    if (bias != nullptr && bias->type == TensorType::kInt16)
      return {times(8, bias->elements), sums};
    return {sums};
  }
  if (op == "CUSTOM:TFLite_Detection_PostProcess") return detection_scratch(node, *input, *second);
  return {};
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_TFLM_SCRATCH_HPP_
