// The custom ops that TFLM ships, but for the Signal library's.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// circular_buffer.cc, circular_buffer_common.cc
PREFLITE_CUSTOM_KERNEL(0, "CIRCULAR_BUFFER", AddCircularBuffer) { kernel.takes(input(0), kI8); }

PREFLITE_CUSTOM_KERNEL(1, "TFLM_DECODE", AddDecode) {  // decode.cc
  kernel.takes_any_type();
}

// detection_postprocess.cc
PREFLITE_CUSTOM_KERNEL(2, "TFLite_Detection_PostProcess", AddDetectionPostprocess) {
  kernel.takes_alike({input(0), input(1)}, kF32);
  const uint64_t boxes = kernel.dimension(input(0), 1);
  const uint64_t detections = kernel.custom_option("max_detections");
  const uint64_t classes = kernel.custom_option("num_classes");
  const uint64_t scores = kernel.dimension(input(1), 1) * kernel.dimension(input(1), 2);
  const uint64_t float_per_box = boxes * kFloatBytes;
  const uint64_t int_per_box = boxes * kIntBytes;
  // Each is named as upstream names its index.
  kernel.scratch(boxes);                             // active_candidate
  kernel.scratch(4 * float_per_box);                 // decoded_boxes: four corners
  kernel.scratch(times(scores, kFloatBytes));        // scores
  kernel.scratch(float_per_box);                     // score_buffer
  kernel.scratch(float_per_box);                     // keep_scores
  kernel.scratch(times(detections, float_per_box));  // scores_after_regular_non_max_suppression
  kernel.scratch(times(detections, float_per_box));  // sorted_values
  kernel.scratch(int_per_box);                       // keep_indices
  kernel.scratch(times(detections, int_per_box));    // sorted_indices
  kernel.scratch(times(larger(classes, detections), int_per_box));  // buffer
  kernel.scratch(times(smaller(boxes, detections), int_per_box));   // selected
}

PREFLITE_CUSTOM_KERNEL(3, "ethos-u", AddEthosU) {  // ethosu.cc
  kernel.takes_any_type();
  kernel.advises(Rule::kNeedsEthosU);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
