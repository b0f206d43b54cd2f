// The custom ops that TFLM ships, but for the Signal library's.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_

#include "../custom_key.hpp"
#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// circular_buffer.cc, circular_buffer_common.cc
PREFLITE_CUSTOM_KERNEL(0, "CIRCULAR_BUFFER", AddCircularBuffer) {
  kernel.reads_operands(1);
  if (!kernel.custom_options().empty()) kernel.reads_custom_option({"cycles_max", 0});
  moves_elements(kernel, kI8);
  kernel.needs_rank(input(0), 4);
  kernel.needs_size(input(0), 1, 1);
  // The output's height is the number of inputs that it keeps.
  kernel.makes(output(0), kernel.shape(input(0)).set(1, kernel.size(output(0), 1)),
               Stored::kAsserted);
}
PREFLITE_CUSTOM_MEMORY(0, State(8)) { memory.opens(input(0), output(0)); }

// decode_state.h
enum DecodeMethod : int32_t { kByTable, kHuffman, kPruned };
constexpr int32_t kDecodeMethodByte = 0;

// Each output comes of two inputs: the packed data, and a header with what unpacks it.
PREFLITE_CUSTOM_KERNEL(1, "TFLM_DECODE", AddDecode) {  // decode.cc, decode_state.h
  constexpr int32_t kHeaderBytes = 16;
  constexpr int32_t kVersionByte = 1;
  kernel.needs_operands(2 * kernel.output_count(), at_least(1));
  for (int32_t at = 0; at < kernel.input_count(); ++at) {
    kernel.needs_constant(input(at));
    kernel.takes(input(at), kU8 | kI8, kDoubtful);
    if (at % 2 == 0) continue;
    kernel.needs_elements(input(at), at_least(kHeaderBytes));
    kernel.needs_value(input(at), kDecodeMethodByte, {kByTable, kPruned});
    kernel.needs_value(input(at), kVersionByte, 1);
  }
}

// decode_state_prune.cc copies the output's zero points if it has several, and any is not 0.
template <class Memory>
constexpr void keeps_zero_points(Memory& memory, Operand operand) {
  const Int channels = memory.scale_count(operand);
  const Vector<int64_t> zeros = memory.whole_tensor(operand).quantization().zero_points();
  // TFLM repeats the first if their number is not that of the scales.
  const size_t distinct = static_cast<int32_t>(zeros.size()) == channels ? zeros.size() : 1;
  for (size_t at = 0; channels > 1 && at < distinct; ++at) {
    if (zeros[at] != 0) return memory.keeps(channels);
  }
}

PREFLITE_CUSTOM_MEMORY(1, State()) {
  memory.keeps(memory.output_count(), memory.size_of(Struct::kPointer));
  for (int32_t at = 0; at < memory.output_count(); ++at) {
    const Operand header = input(2 * at + 1);
    const Int method = memory.value(header, kDecodeMethodByte);
    memory.opens(input(2 * at), header, output(at));
    memory.keeps(memory.size_of(method == kByTable   ? Struct::kDecodeStateLut
                                : method == kHuffman ? Struct::kDecodeStateHuffman
                                                     : Struct::kDecodeStatePrune));
    if (method == kPruned) keeps_zero_points(memory, output(at));
  }
}

// Of the options that have no range. The kernel divides the boxes' encodings by the four scales.
template <class Kernel>
constexpr bool has_sound_box_options(const Kernel& kernel) {
  const CustomKey scales[] = {"y_scale", "x_scale", "h_scale", "w_scale"};
  const CustomKey others[] = {"nms_score_threshold", "use_regular_nms", "detections_per_class",
                              "max_classes_per_detection"};
  bool is_sound = true;
  for (const CustomKey key : scales) is_sound = is_sound && kernel.custom_value(key).real != 0;
  for (const CustomKey key : others) is_sound = is_sound && kernel.custom_value(key).is_sound;
  return is_sound;
}

// detection_postprocess.cc
PREFLITE_CUSTOM_KERNEL(2, "TFLite_Detection_PostProcess", AddDetectionPostprocess) {
  const Operand encodings = input(0);
  const Operand scores = input(1);
  const Operand anchors = input(2);
  kernel.needs_operands(3, 4);
  kernel.takes_alike({encodings, scores, anchors}, kF32);
  for (int32_t at = 0; at < 4; ++at) kernel.takes(output(at), kF32, kWrongNumbers);
  const Int boxes = kernel.size(encodings, 1);
  const Int columns = kernel.size(scores, 2);
  kernel.needs_shape(encodings, ints(1, boxes, greater(kernel.size(encodings, 2), 4)));
  kernel.needs_shape(scores, ints(1, boxes, columns));
  kernel.needs_rank(anchors, 2);
  kernel.uses_elements(anchors, 4 * boxes);
  // The first column may be the background's.
  kernel.needs_custom_option("num_classes", {greater(columns - 1, 1), columns});
  kernel.needs_custom_fraction("nms_iou_threshold");
  kernel.needs(has_sound_box_options(kernel), Rule::kDamagedOptions);
  kernel.needs_custom_option("max_detections", at_least(0));
  if (kernel.custom_option("use_regular_nms") != 0) {
    if (kernel.custom_value("detections_per_class").is_present)
      kernel.needs_custom_option("detections_per_class", at_least(1));
  } else {
    kernel.needs_custom_option("max_classes_per_detection", at_least(1));
    // It counts each class of a box as a box too, and so writes the next ones too far on.
    if (kernel.custom_option("num_classes") > 1)
      kernel.needs_custom_option("max_classes_per_detection", 1, kWrongNumbers);
  }
  // LiteRT sizes the outputs itself, so the converter may store none. TFLM writes to what is
  // stored.
  const Int detections = kernel.custom_option("max_detections");
  kernel.needs_elements(output(0), at_least(4 * detections), kWrongNumbers);
  kernel.needs_size(output(0), -1, 4, kDoubtful);
  for (int32_t at = 1; at < 3; ++at)
    kernel.needs_elements(output(at), at_least(detections), kWrongNumbers);
  kernel.needs_elements(output(3), at_least(1));
}
PREFLITE_CUSTOM_MEMORY(2, State(112)) {
  const Int boxes = memory.size(input(0), 1);
  const Int detections = memory.custom_option("max_detections");
  const Int classes = memory.custom_option("num_classes");
  const Int scores = product(memory.size(input(1), 1), memory.size(input(1), 2));
  memory.opens(input(0), input(1), input(2));
  // Each is named as upstream names its index.
  memory.scratch(boxes);                            // active_candidate
  memory.scratch(4 * boxes, kFloatBytes);           // decoded_boxes: four corners
  memory.scratch(scores, kFloatBytes);              // scores
  memory.scratch(boxes, kFloatBytes);               // score_buffer
  memory.scratch(boxes, kFloatBytes);               // keep_scores
  memory.scratch(detections * boxes, kFloatBytes);  // scores_after_regular_non_max_suppression
  memory.scratch(detections * boxes, kFloatBytes);  // sorted_values
  memory.scratch(boxes, kIntBytes);                 // keep_indices
  memory.scratch(detections * boxes, kIntBytes);    // sorted_indices
  memory.scratch(greater(classes, detections) * boxes, kIntBytes);  // buffer
  memory.scratch(lesser(boxes, detections) * boxes, kIntBytes);     // selected
}

PREFLITE_CUSTOM_KERNEL(3, "ethos-u", AddEthosU) {  // ethos_u/ethosu.cc
  kernel.advises(Rule::kNeedsEthosU);
}
PREFLITE_CUSTOM_MEMORY(3, State(12)) {
  // Each operand's address, and its size, for the driver.
  memory.scratch(memory.operand_count(), kInt64Bytes);
  memory.scratch(memory.operand_count(), memory.size_of(Struct::kPointer));
  memory.opens(input(0));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CUSTOM_HPP_
