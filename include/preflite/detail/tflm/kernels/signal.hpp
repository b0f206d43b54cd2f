// The custom ops of TFLM's Signal library. Their files are in signal/micro/kernels/.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_CUSTOM_KERNEL(4, "SignalDelay", AddDelay) {  // delay.cc
  kernel.takes(input(0), kI16);
}

PREFLITE_CUSTOM_KERNEL(5, "SignalEnergy", AddEnergy) {  // energy.cc
  kernel.takes(input(0), kI16);
}

PREFLITE_CUSTOM_KERNEL(6, "SignalFftAutoScale", AddFftAutoScale) {  // fft_auto_scale_kernel.cc
  kernel.takes(input(0), kI16);
}

PREFLITE_CUSTOM_KERNEL(7, "SignalFilterBank", AddFilterBank) {  // filter_bank.cc
  kernel.takes(input(0), kU32);
}

PREFLITE_CUSTOM_KERNEL(8, "SignalFilterBankLog", AddFilterBankLog) {  // filter_bank_log.cc
  kernel.takes(input(0), kU32);
}

// filter_bank_spectral_subtraction.cc
PREFLITE_CUSTOM_KERNEL(9, "SignalFilterBankSpectralSubtraction", AddFilterBankSpectralSubtraction) {
  kernel.takes(input(0), kU32);
}

// filter_bank_square_root.cc
PREFLITE_CUSTOM_KERNEL(10, "SignalFilterBankSquareRoot", AddFilterBankSquareRoot) {
  kernel.takes(input(0), kU64);
}

PREFLITE_CUSTOM_KERNEL(11, "SignalFramer", AddFramer) {  // framer.cc
  kernel.takes(input(0), kI16);
}

PREFLITE_CUSTOM_KERNEL(12, "SignalIrfft", AddIrfft) {  // irfft.cc
  kernel.takes(input(0), kF32 | kI16 | kI32);
}

PREFLITE_CUSTOM_KERNEL(13, "SignalOverlapAdd", AddOverlapAdd) {  // overlap_add.cc
  kernel.takes(input(0), kF32 | kI16);
}

PREFLITE_CUSTOM_KERNEL(14, "SignalPCAN", AddPCAN) {  // pcan.cc
  kernel.takes(input(0), kU32);
}

PREFLITE_CUSTOM_KERNEL(15, "SignalRfft", AddRfft) {  // rfft.cc
  kernel.takes(input(0), kF32 | kI16 | kI32);
  // The input is copied, and padded with zeros to the transform's length.
  kernel.scratch(kernel.custom_option("fft_length") * element_bytes(kernel.type(input(0))));
}

PREFLITE_CUSTOM_KERNEL(16, "SignalStacker", AddStacker) {  // stacker.cc
  kernel.takes(input(0), kI16);
}

PREFLITE_CUSTOM_KERNEL(17, "SignalWindow", AddWindow) {  // window.cc
  kernel.takes(input(0), kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SIGNAL_HPP_
