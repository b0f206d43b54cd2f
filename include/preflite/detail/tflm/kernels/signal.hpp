// The custom ops of TFLM's Signal library. Their files are in signal/micro/kernels/. Most check
// ranks and types only, and take their sizes from their options.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The operand is a plain list of this type.
template <class Kernel>
constexpr void takes_list(Kernel& kernel, Operand operand, TypeSet type) {
  kernel.takes(operand, type);
  kernel.needs_rank(operand, 1);
}

template <class Kernel>
constexpr void takes_scalar(Kernel& kernel, Operand operand, TypeSet type) {
  kernel.takes(operand, type);
  kernel.needs_rank(operand, 0);
}

// The kernel turns a list into one as long.
template <class Kernel>
constexpr void maps_list(Kernel& kernel, TypeSet from, TypeSet to) {
  takes_list(kernel, input(0), from);
  takes_list(kernel, output(0), to);
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
}

PREFLITE_CUSTOM_KERNEL(4, "SignalDelay", AddDelay) {  // delay.cc
  kernel.needs_operands(1);
  kernel.needs_custom_options();
  kernel.takes_alike({input(0), output(0)}, kI16);
  kernel.needs_rank(input(0), {1, 6});
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
}

PREFLITE_CUSTOM_KERNEL(5, "SignalEnergy", AddEnergy) {  // energy.cc
  kernel.needs_operands(1);
  kernel.needs_custom_options();
  takes_list(kernel, input(0), kI16);
  takes_list(kernel, output(0), kU32);
  // Each output comes of a complex number.
  const int64_t most = lesser(kernel.elements(input(0)) / 2, kernel.elements(output(0)));
  kernel.needs_custom_option("end_index", up_to(most), kWrongNumbers);
}

// fft_auto_scale_kernel.cc, fft_auto_scale_common.cc
PREFLITE_CUSTOM_KERNEL(6, "SignalFftAutoScale", AddFftAutoScale) {
  kernel.needs_operands(1, 2);
  maps_list(kernel, kI16, kI16);
  takes_scalar(kernel, output(1), kI32);
}

PREFLITE_CUSTOM_KERNEL(7, "SignalFilterBank", AddFilterBank) {  // filter_bank.cc
  kernel.needs_operands(6);
  kernel.needs_custom_options();
  takes_list(kernel, input(0), kU32);
  takes_list(kernel, output(0), kU64);
  const int64_t channels = kernel.custom_option("num_channels");
  // The weights and their complements; then each channel's first bin, first weight and width.
  for (int64_t at = 1; at < 6; ++at) {
    takes_list(kernel, input(at), kI16);
    if (at >= 3) kernel.uses_elements(input(at), channels + 1);
  }
  // It copies as many channels as the output holds.
  kernel.needs_elements(output(0), up_to(channels), kWrongNumbers);
  // The channels ascend, so the last one reaches furthest.
  const int64_t width = kernel.value(input(5), channels);
  for (int64_t at = 0; at < 3; ++at) {
    const int64_t start = kernel.value(input(at == 0 ? 3 : 4), channels);
    kernel.needs_elements(input(at), at_least(start + width), kWrongNumbers);
  }
}

PREFLITE_CUSTOM_KERNEL(8, "SignalFilterBankLog", AddFilterBankLog) {  // filter_bank_log.cc
  kernel.needs_operands(1);
  kernel.needs_custom_options();
  maps_list(kernel, kU32, kI16);
}

// filter_bank_spectral_subtraction.cc
PREFLITE_CUSTOM_KERNEL(9, "SignalFilterBankSpectralSubtraction", AddFilterBankSpectralSubtraction) {
  kernel.needs_operands(1, 2);
  kernel.needs_custom_options();
  maps_list(kernel, kU32, kU32);
  takes_list(kernel, output(1), kU32);
  kernel.needs_custom_option("num_channels", kernel.elements(input(0)), kWrongNumbers);
  // It copies as many estimates as the output holds.
  kernel.needs_elements(output(1), up_to(kernel.elements(input(0))), kWrongNumbers);
}

// filter_bank_square_root.cc, filter_bank_square_root_common.cc
PREFLITE_CUSTOM_KERNEL(10, "SignalFilterBankSquareRoot", AddFilterBankSquareRoot) {
  kernel.needs_operands(2);
  maps_list(kernel, kU64, kU32);
  takes_scalar(kernel, input(1), kI32);
}

PREFLITE_CUSTOM_KERNEL(11, "SignalFramer", AddFramer) {  // framer.cc
  kernel.needs_operands(1, 2);
  kernel.takes_alike({input(0), output(0)}, kI16);
  takes_scalar(kernel, output(1), kBool);
  kernel.needs_rank(input(0), {1, 6});
  kernel.needs_rank(output(0), kernel.rank(input(0)) + 1);
  const int64_t step = kernel.custom_option("frame_step");
  kernel.needs_custom_option("frame_step", {1, kernel.size(input(0), -1)});
  kernel.needs_multiple(input(0), -1, step);
  const Ints frames = kernel.shape(input(0)).set(-1, quotient(kernel.size(input(0), -1), step));
  kernel.makes(output(0), Ints(frames).push(kernel.custom_option("frame_size")), Stored::kFlat);
}

// The option "T" picks the kernel, and must be the type of the data.
template <class Kernel>
constexpr void takes_named_type(Kernel& kernel, TypeSet types) {
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, types);
  kernel.needs_custom_option("T", static_cast<int64_t>(kernel.type(input(0))));
}

// rfft.cc, irfft.cc. A spectrum has a complex number for each of half the length and one bins.
template <class Kernel>
constexpr void transforms_rows(Kernel& kernel, int64_t output_row) {
  takes_named_type(kernel, kF32 | kI16 | kI32);
  kernel.needs_rank(input(0), {1, 6});
  kernel.needs_rank(output(0), kernel.rank(input(0)));
  // Kiss FFT transforms an even number of real values only.
  kernel.needs(kernel.custom_option("fft_length") % 2 == 0, Rule::kOddLength);
  kernel.needs_custom_option("fft_length", at_least(2));
  kernel.makes(output(0), kernel.shape(input(0)).set(-1, output_row), Stored::kTrusted);
}

PREFLITE_CUSTOM_KERNEL(12, "SignalIrfft", AddIrfft) {
  const int64_t length = kernel.custom_option("fft_length");
  transforms_rows(kernel, length);
  kernel.needs_size(input(0), -1, length + 2, kWrongNumbers);
}

PREFLITE_CUSTOM_KERNEL(13, "SignalOverlapAdd", AddOverlapAdd) {  // overlap_add.cc
  takes_named_type(kernel, kF32 | kI16);
  const Ints frames = kernel.shape(input(0));
  kernel.needs_rank(input(0), {2, 6});
  kernel.needs_rank(output(0), frames.size() - 1);
  kernel.needs_custom_option("frame_step", {1, frames[-1]});
  const int64_t samples = frames[-2] * kernel.custom_option("frame_step");
  kernel.makes(output(0), frames.without(frames.size() - 1).set(-1, samples), Stored::kFlat);
}

PREFLITE_CUSTOM_KERNEL(14, "SignalPCAN", AddPCAN) {  // pcan.cc
  kernel.needs_operands(3);
  kernel.needs_custom_options();
  maps_list(kernel, kU32, kU32);
  takes_list(kernel, input(1), kU32);
  takes_list(kernel, input(2), kI16);
  kernel.uses_elements(input(1), kernel.elements(input(0)));
  // The table of gains has three entries for each bit of the noise's estimate.
  kernel.needs_elements(input(2), at_least(125), kDependsOnInput);
}

PREFLITE_CUSTOM_KERNEL(15, "SignalRfft", AddRfft) {
  const int64_t length = kernel.custom_option("fft_length");
  transforms_rows(kernel, length + 2);
  // The input is copied, and padded with zeros to the transform's length.
  kernel.needs_size(input(0), -1, up_to(length));
  kernel.scratch(length, element_bytes(kernel.type(input(0))));
}

PREFLITE_CUSTOM_KERNEL(16, "SignalStacker", AddStacker) {  // stacker.cc
  kernel.needs_operands(1, 2);
  takes_list(kernel, input(0), kI16);
  takes_list(kernel, output(0), kI16);
  takes_scalar(kernel, output(1), kBool);
  const int64_t channels = kernel.custom_option("num_channels");
  const int64_t frames = kernel.custom_option("stacker_left_context") + 1 +
                         kernel.custom_option("stacker_right_context");
  kernel.needs_custom_option("stacker_step", {1, frames});
  kernel.uses_elements(input(0), channels);
  kernel.makes(output(0), ints(product(channels, frames)), Stored::kFlat);
}

PREFLITE_CUSTOM_KERNEL(17, "SignalWindow", AddWindow) {  // window.cc
  kernel.needs_operands(2);
  kernel.needs_custom_options();
  kernel.takes_alike({input(0), output(0)}, kI16);
  takes_list(kernel, input(1), kI16);
  kernel.needs_rank(input(0), {1, 6});
  kernel.needs_rank(output(0), kernel.rank(input(0)));
  kernel.needs_multiple(input(0), -1, kernel.elements(input(1)), kWrongNumbers);
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
