// What the layers that apply weights and add a bias have in common.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_WEIGHTED_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_WEIGHTED_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

template <class Kernel>
constexpr void takes_weights(Kernel& kernel) {
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8 | kI4, kI8}, {kI16, kI8, kI16}});
}

// The kernel reads the bias in the type that goes with its data, whatever type it has.
template <class Kernel>
constexpr void takes_bias(Kernel& kernel, Operand bias, TypeSet with_int16) {
  kernel.needs_rank(bias, kRuntimeRanks);
  kernel.takes_one_of({kernel.data(), bias}, {{kF32, kF32}, {kI8, kI32}, {kI16, with_int16}},
                      kWrongNumbers);
}

// The int64 MultiplyByQuantizedMultiplier, in common.cc, asserts that its shift is below 8, and
// that the sum has 48 bits at most.
constexpr RealRange kFactorsOfInt64 = {-1, 128};

// `axis` counts the weights' output channels. 16x8 sums in an int64 unless its bias is an int32.
template <class Kernel>
constexpr void rescales_sums(Kernel& kernel, Int axis, Operand bias) {
  if (!kernel.is(kernel.data(), kQuantized)) return;
  const Operand weights = kernel.weights();
  kernel.needs_scale(kernel.data());
  kernel.needs_channel_scales(weights, axis);
  kernel.needs_scale(output(0));
  kernel.assumes_bias_scales(bias, weights);
  const bool sums_in_int64 = kernel.is(kernel.data(), kI16) && !kernel.is(bias, kI32);
  if (!sums_in_int64 && !Kernel::kWarns) return;
  const double factor = real_product(scale_ratio(kernel), kernel.largest_scale(weights));
  if (sums_in_int64) {
    kernel.needs_factor(factor, kFactorsOfInt64);
    kernel.needs_48_bits(bias);
  } else {
    const Int terms = kernel.elements(weights) / kernel.size(weights, axis);
    kernel.rescales(factor, real_of(terms) * INT8_MAX * span_of(kernel.type(kernel.data())));
  }
}

// Int4 weights are unpacked to a byte each before every run.
template <class Memory>
constexpr void unpacks_int4(Memory& memory) {
  if (memory.is(input(1), kI4)) memory.scratch(memory.elements(input(1)));
}

// A multiplier for each channel, and a shift for each.
template <class Memory>
constexpr void keeps_factors(Memory& memory, Int channels) {
  for (int array = 0; array < 2; ++array) memory.keeps(channels, kIntBytes);
}

template <class Memory>
constexpr void decompresses_weights(Memory& memory, Operand bias) {
  memory.decompresses(input(1));
  memory.decompresses(bias);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_WEIGHTED_HPP_
