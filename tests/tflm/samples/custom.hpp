// The custom ops that TFLM ships.
#ifndef PREFLITE_TESTS_TFLM_SAMPLES_CUSTOM_HPP_
#define PREFLITE_TESTS_TFLM_SAMPLES_CUSTOM_HPP_

#include "../sample.hpp"

namespace test::tflm {

inline void add_transform(Sample& sample, const FlexMap& settings) {
  sample.unscaled().with_custom(settings).names_type = true;
}

inline void add_signal_ops(Samples& samples) {
  const auto signal = [&](const std::string& name, TensorType data) -> Sample& {
    return samples.of("Signal" + name).typed({{kData, data}}).unscaled();
  };
  signal("Delay", kI16).in(kData, {4}).out(kI16, {4}).with_custom({{"delay_length", 1}});
  signal("Energy", kI16)
      .in(kData, {4})
      .out(kU32, {2})
      .with_custom({{"start_index", 0}, {"end_index", 2}});
  signal("FftAutoScale", kI16).in(kData, {4}).out(kI16, {4}).out(kI32, {});
  signal("Framer", kI16)
      .in(kData, {2})
      .out(kI16, {1, 2})
      .out(kBool, {})
      .with_custom({{"frame_size", 2}, {"frame_step", 2}, {"prefill", 0}});
  signal("Stacker", kI16)
      .in(kData, {2})
      .out(kI16, {2})
      .out(kBool, {})
      .with_custom({{"num_channels", 2},
                    {"stacker_left_context", 0},
                    {"stacker_right_context", 0},
                    {"stacker_step", 1}});
  signal("Window", kI16)
      .in(kData, {4})
      .constant(kI16, {4})
      .out(kI16, {4})
      .with_custom({{"shift", 0}});
  // Weights, their complements, and each channel's first bin, first weight and width.
  signal("FilterBank", kU32)
      .in(kData, {2})
      .constant(kI16, {2})
      .constant(kI16, {2})
      .constant(kI16, {2}, {0, 1})
      .constant(kI16, {2}, {0, 1})
      .constant(kI16, {2}, {1})
      .out(kU64, {1})
      .with_custom({{"num_channels", 1}});
  signal("FilterBankLog", kU32)
      .in(kData, {2})
      .out(kI16, {2})
      .with_custom({{"input_correction_bits", 3}, {"output_scale", 64}});
  signal("FilterBankSpectralSubtraction", kU32)
      .in(kData, {2})
      .out(kU32, {2})
      .out(kU32, {2})
      .with_custom({{"alternate_one_minus_smoothing", 15401},
                    {"alternate_smoothing", 983},
                    {"clamping", 0},
                    {"min_signal_remaining", 819},
                    {"num_channels", 2},
                    {"one_minus_smoothing", 15975},
                    {"smoothing", 409},
                    {"smoothing_bits", 10},
                    {"spectral_subtraction_bits", 14}});
  signal("FilterBankSquareRoot", kU64).in(kData, {2}).in(kI32, {}, {0}).out(kU32, {2});
  signal("PCAN", kU32)
      .in(kData, {2})
      .in(kU32, {2})
      .constant(kI16, {125})
      .out(kU32, {2})
      .with_custom({{"snr_shift", 6}});
  add_transform(samples.of("SignalRfft").in(kData, {16}).out(kData, {18}), {{"fft_length", 16}});
  add_transform(samples.of("SignalIrfft").in(kData, {18}).out(kData, {16}), {{"fft_length", 16}});
  add_transform(samples.of("SignalOverlapAdd").in(kData, {1, 4}).out(kData, {2}),
                {{"frame_step", 2}});
}

inline void add_custom_ops(Samples& samples) {
  add_signal_ops(samples);
  samples.of("CIRCULAR_BUFFER")
      .in(kData, {1, 1, 1, 2})
      .out(kData, {1, 1, 1, 2})
      .typed({{kData, kI8}})
      .with_custom({{"cycles_max", 1}});
  // Nine boxes, three classes and a background, five detections: sizes that tell its buffers apart.
  // No boxes overlap and no scores tie, so each detection is written, and in one order.
  Reals scores;
  Reals anchors;
  for (int at = 0; at < 9 * 4; ++at) {
    scores.push_back(1 + at * 7 % 36);
    anchors.push_back(at % 4 == 0 ? at : 1);
  }
  samples.of("TFLite_Detection_PostProcess")
      .in(kData, {1, 9, 4}, {0})
      .in(kState, {1, 9, 4}, scores)
      .constant(kF32, {9, 4}, anchors)
      .out(kF32, {1, 5, 4})
      .out(kF32, {1, 5})
      .out(kF32, {1, 5})
      .out(kF32, {1})
      .with_custom({{"max_detections", 5},
                    {"max_classes_per_detection", 1},
                    {"num_classes", 3},
                    {"nms_score_threshold", 0.0F},
                    {"nms_iou_threshold", 0.5F},
                    {"y_scale", 10.0F},
                    {"x_scale", 10.0F},
                    {"h_scale", 5.0F},
                    {"w_scale", 5.0F}});
  // One-bit indices, and a 16-byte header (a lookup table, version 1, two values) before the table.
  samples.of("TFLM_DECODE")
      .constant(kU8, {1}, {0x5a})
      .constant(kU8, {18}, {0, 1, 0, 0, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 9})
      .out(kI8, {8});
  samples.of("ethos-u").in(kI8, {4}).out(kI8, {4}).needs = "ethos-u";
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_SAMPLES_CUSTOM_HPP_
