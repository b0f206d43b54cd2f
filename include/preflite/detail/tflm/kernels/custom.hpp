// The custom ops that TFLM ships, but for the Signal library's.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// circular_buffer.cc, circular_buffer_common.cc
PREFLITE_CUSTOM_KERNEL(0, "CIRCULAR_BUFFER", AddCircularBuffer) {
  kernel.reads_operands(1);
  moves_elements(kernel, kI8);
  kernel.needs_rank(input(0), 4);
  kernel.needs_size(input(0), 1, 1);
  // The output's height is the number of inputs that it keeps.
  kernel.makes(output(0), kernel.shape(input(0)).set(1, kernel.size(output(0), 1)),
               Stored::kAsserted);
}

// Each output comes of two inputs: the packed data, and a header with what unpacks it.
PREFLITE_CUSTOM_KERNEL(1, "TFLM_DECODE", AddDecode) {  // decode.cc, decode_state.h
  constexpr int64_t kHeaderBytes = 16;
  constexpr int64_t kMethodByte = 0;
  constexpr int64_t kVersionByte = 1;
  constexpr Range kTableOrHuffmanOrPruned = {0, 2};
  kernel.needs_operands(2 * kernel.output_count(), at_least(1));
  for (int64_t at = 0; at < kernel.input_count(); ++at) {
    kernel.needs_constant(input(at));
    kernel.takes(input(at), kU8 | kI8, kDoubtful);
    if (at % 2 == 0) continue;
    kernel.needs_elements(input(at), at_least(kHeaderBytes));
    kernel.needs_value(input(at), kMethodByte, kTableOrHuffmanOrPruned);
    kernel.needs_value(input(at), kVersionByte, 1);
  }
}

template <class Kernel>
constexpr void requests_detection_scratch(Kernel& kernel) {
  const int64_t boxes = kernel.size(input(0), 1);
  const int64_t detections = kernel.custom_option("max_detections");
  const int64_t classes = kernel.custom_option("num_classes");
  const int64_t scores = product(kernel.size(input(1), 1), kernel.size(input(1), 2));
  // Each is named as upstream names its index.
  kernel.scratch(boxes);                            // active_candidate
  kernel.scratch(4 * boxes, kFloatBytes);           // decoded_boxes: four corners
  kernel.scratch(scores, kFloatBytes);              // scores
  kernel.scratch(boxes, kFloatBytes);               // score_buffer
  kernel.scratch(boxes, kFloatBytes);               // keep_scores
  kernel.scratch(detections * boxes, kFloatBytes);  // scores_after_regular_non_max_suppression
  kernel.scratch(detections * boxes, kFloatBytes);  // sorted_values
  kernel.scratch(boxes, kIntBytes);                 // keep_indices
  kernel.scratch(detections * boxes, kIntBytes);    // sorted_indices
  kernel.scratch(greater(classes, detections) * boxes, kIntBytes);  // buffer
  kernel.scratch(lesser(boxes, detections) * boxes, kIntBytes);     // selected
}

// detection_postprocess.cc
PREFLITE_CUSTOM_KERNEL(2, "TFLite_Detection_PostProcess", AddDetectionPostprocess) {
  const Operand encodings = input(0);
  const Operand scores = input(1);
  const Operand anchors = input(2);
  kernel.needs_operands(3, 4);
  kernel.takes_alike({encodings, scores, anchors}, kF32);
  for (int64_t at = 0; at < 4; ++at) kernel.takes(output(at), kF32, kWrongNumbers);
  const int64_t boxes = kernel.size(encodings, 1);
  const int64_t columns = kernel.size(scores, 2);
  kernel.needs_shape(encodings, ints(1, boxes, greater(kernel.size(encodings, 2), 4)));
  kernel.needs_shape(scores, ints(1, boxes, columns));
  kernel.needs_rank(anchors, 2);
  kernel.uses_elements(anchors, 4 * boxes);
  // The first column may be the background's.
  kernel.needs_custom_option("num_classes", {greater(columns - 1, 1), columns});
  kernel.needs_custom_fraction("nms_iou_threshold");
  if (kernel.custom_option("use_regular_nms") == 0) {
    kernel.needs_custom_option("max_classes_per_detection", at_least(1));
    // It counts each class of a box as a box too, and so writes the next ones too far on.
    if (kernel.custom_option("num_classes") > 1)
      kernel.needs_custom_option("max_classes_per_detection", 1, kWrongNumbers);
  }
  // LiteRT sizes the outputs itself, so the converter may store none. TFLM writes to what is
  // stored.
  const int64_t detections = kernel.custom_option("max_detections");
  kernel.needs_elements(output(0), at_least(4 * detections), kWrongNumbers);
  kernel.needs_size(output(0), -1, 4, kDoubtful);
  for (int64_t at = 1; at < 3; ++at)
    kernel.needs_elements(output(at), at_least(detections), kWrongNumbers);
  requests_detection_scratch(kernel);
}

PREFLITE_CUSTOM_KERNEL(3, "ethos-u", AddEthosU) {  // ethos_u/ethosu.cc
  kernel.advises(Rule::kNeedsEthosU);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
