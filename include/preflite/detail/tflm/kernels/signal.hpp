// The custom ops of TFLM's Signal library. Their files are in signal/micro/kernels/. Most check
// ranks and types only, and take their sizes from their options.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_

#include "../custom_key.hpp"
#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The options that both an entry's rules and its memory read.
constexpr CustomKey kDelayLength{"delay_length", 0};
constexpr CustomKey kChannels{"num_channels", 0};
constexpr CustomKey kEstimatedChannels{"num_channels", 4};
constexpr CustomKey kFrameSize{"frame_size", 0};
constexpr CustomKey kFrameStep{"frame_step", 1};
constexpr CustomKey kFftLength{"fft_length", 1};
constexpr CustomKey kRightContext{"stacker_right_context", 2};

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

// The kernel divides by the length of a row.
template <class Kernel>
constexpr void takes_rows(Kernel& kernel, Int least_rank = 1) {
  kernel.needs_rank(input(0), {least_rank, 6});
  kernel.needs_elements(input(0), at_least(1));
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
  kernel.needs_custom_option(kDelayLength, at_least(0));
  kernel.takes_alike({input(0), output(0)}, kI16);
  takes_rows(kernel);
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
}

// ../../src/circular_buffer.cc holds each sample twice.
template <class Memory>
constexpr Int ring_bytes(const Memory& memory, Int samples) {
  return memory.size_of(Struct::kCircularBuffer) + product(samples, 2 * kInt16Bytes);
}

// A ring for each row of the input, and two lists of pointers to them.
template <class Memory>
constexpr void keeps_rings(Memory& memory, Int samples) {
  const Int rows = memory.elements(input(0)) / memory.size(input(0), -1);
  memory.opens_operands();
  for (int list = 0; list < 2; ++list) memory.keeps(rows, memory.size_of(Struct::kPointer));
  memory.keeps_blocks(rows, ring_bytes(memory, samples));
}

PREFLITE_CUSTOM_MEMORY(4, State(20, 32)) {
  keeps_rings(memory, memory.size(input(0), -1) + memory.custom_option(kDelayLength));
}

PREFLITE_CUSTOM_KERNEL(5, "SignalEnergy", AddEnergy) {  // energy.cc
  kernel.needs_operands(1);
  takes_list(kernel, input(0), kI16);
  takes_list(kernel, output(0), kU32);
  // Each output comes of a complex number.
  const Int most = lesser(kernel.elements(input(0)) / 2, kernel.elements(output(0)));
  kernel.needs_custom_option({"start_index", 1}, at_least(0), kWrongNumbers);
  kernel.needs_custom_option({"end_index", 0}, up_to(most), kWrongNumbers);
}
PREFLITE_CUSTOM_MEMORY(5, State(8)) { memory.opens_operands(); }

// fft_auto_scale_kernel.cc, fft_auto_scale_common.cc
PREFLITE_CUSTOM_KERNEL(6, "SignalFftAutoScale", AddFftAutoScale) {
  kernel.needs_operands(1, 2);
  maps_list(kernel, kI16, kI16);
  takes_scalar(kernel, output(1), kI32);
}
PREFLITE_CUSTOM_MEMORY(6, State()) { memory.opens_operands(); }

PREFLITE_CUSTOM_KERNEL(7, "SignalFilterBank", AddFilterBank) {  // filter_bank.cc
  kernel.needs_operands(6);
  kernel.reads_custom_option(kChannels);
  takes_list(kernel, input(0), kU32);
  takes_list(kernel, output(0), kU64);
  const Int channels = kernel.custom_option(kChannels);
  // The weights and their complements; then each channel's first bin, first weight and width.
  for (int32_t at = 1; at < 6; ++at) {
    takes_list(kernel, input(at), kI16);
    if (at >= 3) kernel.uses_elements(input(at), channels + 1);
  }
  // It copies as many channels as the output holds.
  kernel.needs_elements(output(0), up_to(channels), kWrongNumbers);
  const Int known = lesser(channels + 1, kernel.readable_values(input(5)));
  for (int32_t channel = 0; channel < known; ++channel) {
    const Int width = kernel.value(input(5), channel);
    for (int32_t at = 0; at < 3 && width > 0; ++at) {
      const Operand starts = input(at == 0 ? 3 : 4);
      const Int start = kernel.value(starts, channel);
      if (start != kUnknown) kernel.needs_value(starts, channel, at_least(0), kWrongNumbers);
      kernel.needs_elements(input(at), at_least(start + width), kWrongNumbers);
    }
  }
}
PREFLITE_CUSTOM_MEMORY(7, State(36, 64)) {
  memory.keeps_from_init(memory.custom_option(kChannels) + 1, kInt64Bytes);
  memory.opens_operands();
}

PREFLITE_CUSTOM_KERNEL(8, "SignalFilterBankLog", AddFilterBankLog) {  // filter_bank_log.cc
  kernel.needs_operands(1);
  kernel.reads_custom_option({"output_scale", 1});
  maps_list(kernel, kU32, kI16);
}
PREFLITE_CUSTOM_MEMORY(8, State(8)) { memory.opens_operands(); }

// filter_bank_spectral_subtraction.cc
PREFLITE_CUSTOM_KERNEL(9, "SignalFilterBankSpectralSubtraction", AddFilterBankSpectralSubtraction) {
  kernel.needs_operands(1, 2);
  kernel.reads_custom_option({"spectral_subtraction_bits", 8});
  maps_list(kernel, kU32, kU32);
  takes_list(kernel, output(1), kU32);
  kernel.needs_custom_option(kEstimatedChannels, kernel.elements(input(0)), kWrongNumbers);
  // It copies as many estimates as the output holds.
  kernel.needs_elements(output(1), up_to(kernel.elements(input(0))), kWrongNumbers);
}
PREFLITE_CUSTOM_MEMORY(9, State(44, 56)) {
  memory.keeps_from_init(memory.custom_option(kEstimatedChannels), kIntBytes);
  memory.opens_operands();
}

// filter_bank_square_root.cc, filter_bank_square_root_common.cc
PREFLITE_CUSTOM_KERNEL(10, "SignalFilterBankSquareRoot", AddFilterBankSquareRoot) {
  kernel.needs_operands(2);
  maps_list(kernel, kU64, kU32);
  takes_scalar(kernel, input(1), kI32);
}
PREFLITE_CUSTOM_MEMORY(10, State()) { memory.opens_operands(); }

PREFLITE_CUSTOM_KERNEL(11, "SignalFramer", AddFramer) {  // framer.cc
  kernel.needs_operands(1, 2);
  kernel.takes_alike({input(0), output(0)}, kI16);
  takes_scalar(kernel, output(1), kBool);
  kernel.needs_rank(input(0), {1, 6});
  kernel.needs_rank(output(0), kernel.rank(input(0)) + 1);
  constexpr CustomKey kPrefill{"prefill", 2};
  kernel.reads_custom_option(kPrefill);
  const Int step = kernel.custom_option(kFrameStep);
  kernel.needs_custom_option(kFrameStep, {1, kernel.size(input(0), -1)});
  // To prefill, it writes as many zeros as a frame is longer than a step.
  kernel.needs_custom_option(kFrameSize, at_least(kernel.custom_option(kPrefill) != 0 ? step : 1));
  kernel.needs_multiple(input(0), -1, step);
  const Ints frames = kernel.shape(input(0)).set(-1, kernel.size(input(0), -1) / step);
  kernel.makes(output(0), Ints(frames).push(kernel.custom_option(kFrameSize)), Stored::kFlat);
}
PREFLITE_CUSTOM_MEMORY(11, State(28, 40)) {
  const Int step = memory.custom_option(kFrameStep);
  keeps_rings(memory, quotient_rounded_up(memory.custom_option(kFrameSize), step) * step);
}

// The option "T" picks the kernel, and must be the type of the data.
template <class Kernel>
constexpr void takes_named_type(Kernel& kernel, TypeSet types) {
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, types);
  kernel.needs_custom_option("T", static_cast<int32_t>(kernel.type(input(0))));
}

// rfft.cc, irfft.cc. A spectrum has a complex number for each of half the length and one bins.
template <class Kernel>
constexpr void transforms_rows(Kernel& kernel, Int output_row) {
  takes_named_type(kernel, kF32 | kI16 | kI32);
  takes_rows(kernel);
  kernel.needs_rank(output(0), kernel.rank(input(0)));
  // Kiss FFT transforms an even number of real values only.
  kernel.needs(kernel.custom_option(kFftLength) % 2 == 0, Rule::kOddLength);
  kernel.needs_custom_option(kFftLength, at_least(2));
  kernel.makes(output(0), kernel.shape(input(0)).set(-1, output_row), Stored::kTrusted);
}

PREFLITE_CUSTOM_KERNEL(12, "SignalIrfft", AddIrfft) {
  const Int length = kernel.custom_option(kFftLength);
  transforms_rows(kernel, length);
  kernel.needs_size(input(0), -1, length + 2, kWrongNumbers);
}

// Kiss FFT makes a complex transform of half the length. It has a twiddle for each of those places,
// and one and a half more numbers for each.
template <class Memory>
constexpr void keeps_transform(Memory& memory, Int more_bytes = 0) {
  const Int half = memory.custom_option(kFftLength) / 2;
  const Int complex_bytes = 2 * memory.element_size(input(0));
  memory.keeps_from_init(more_bytes + memory.size_of(Struct::kKissFftrState) +
                         (half + half * 3 / 2) * complex_bytes);
  memory.opens_operands();
}

PREFLITE_CUSTOM_MEMORY(12, State(24, 32)) {
  // ../../src/irfft_float.cc puts the length and a pointer in front.
  keeps_transform(memory, memory.is(input(0), kF32) ? 2 * memory.size_of(Struct::kPointer) : 0);
}

PREFLITE_CUSTOM_KERNEL(13, "SignalOverlapAdd", AddOverlapAdd) {  // overlap_add.cc
  takes_named_type(kernel, kF32 | kI16);
  const Ints frames = kernel.shape(input(0));
  takes_rows(kernel, 2);
  kernel.needs_rank(output(0), frames.size() - 1);
  kernel.needs_custom_option(kFrameStep, {1, frames[-1]});
  const Int samples = frames[-2] * kernel.custom_option(kFrameStep);
  kernel.makes(output(0), frames.without(frames.size() - 1).set(-1, samples), Stored::kFlat);
}
PREFLITE_CUSTOM_MEMORY(13, State(24, 32)) {
  const Int frame = memory.size(input(0), -1);
  const Int rows = memory.elements(input(0)) / (frame * memory.size(input(0), -2));
  memory.opens_operands();
  memory.keeps(rows, memory.size_of(Struct::kPointer));
  memory.keeps_blocks(rows, frame * memory.element_size(input(0)));
}

PREFLITE_CUSTOM_KERNEL(14, "SignalPCAN", AddPCAN) {  // pcan.cc
  kernel.needs_operands(3);
  kernel.reads_custom_option({"snr_shift", 0});
  maps_list(kernel, kU32, kU32);
  takes_list(kernel, input(1), kU32);
  takes_list(kernel, input(2), kI16);
  kernel.uses_elements(input(1), kernel.elements(input(0)));
  // The table of gains has three entries for each bit of the noise's estimate.
  kernel.needs_elements(input(2), at_least(125), kDependsOnInput);
}
PREFLITE_CUSTOM_MEMORY(14, State(4)) { memory.opens_operands(); }

PREFLITE_CUSTOM_KERNEL(15, "SignalRfft", AddRfft) {
  const Int length = kernel.custom_option(kFftLength);
  transforms_rows(kernel, length + 2);
  // The input is copied, and padded with zeros to the transform's length.
  kernel.needs_size(input(0), -1, up_to(length));
}
PREFLITE_CUSTOM_MEMORY(15, State(32, 48)) {
  keeps_transform(memory);
  memory.scratch(memory.custom_option(kFftLength), memory.element_size(input(0)));
}

template <class Kernel>
constexpr Int stacked_frames(const Kernel& kernel) {
  return kernel.custom_option({"stacker_left_context", 1}) + 1 +
         kernel.custom_option(kRightContext);
}

PREFLITE_CUSTOM_KERNEL(16, "SignalStacker", AddStacker) {  // stacker.cc
  kernel.needs_operands(1, 2);
  takes_list(kernel, input(0), kI16);
  takes_list(kernel, output(0), kI16);
  takes_scalar(kernel, output(1), kBool);
  const Int channels = kernel.custom_option(kChannels);
  const Int frames = stacked_frames(kernel);
  kernel.needs_custom_option(kChannels, at_least(1));
  kernel.needs_custom_option(kRightContext, at_least(0));
  kernel.needs_custom_option({"stacker_step", 3}, {1, frames});
  kernel.uses_elements(input(0), channels);
  kernel.makes(output(0), ints(product(channels, frames)), Stored::kFlat);
}
PREFLITE_CUSTOM_MEMORY(16, State(36, 56)) {
  const Int samples = product(memory.custom_option(kChannels), stacked_frames(memory));
  memory.keeps_from_init(ring_bytes(memory, samples));
  memory.opens_operands();
}

PREFLITE_CUSTOM_KERNEL(17, "SignalWindow", AddWindow) {  // window.cc
  kernel.needs_operands(2);
  kernel.reads_custom_option({"shift", 0});
  kernel.takes_alike({input(0), output(0)}, kI16);
  takes_list(kernel, input(1), kI16);
  kernel.needs_rank(input(0), {1, 6});
  kernel.needs_rank(output(0), kernel.rank(input(0)));
  kernel.needs_multiple(input(0), -1, kernel.elements(input(1)), kWrongNumbers);
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
}
PREFLITE_CUSTOM_MEMORY(17, State(8)) { memory.opens_operands(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
