// Activation functions and normalizations.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_

#include "broadcast.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kElu, AddElu) {  // elu.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  maps_each_element(kernel);
  kernel.needs_scales();
}
PREFLITE_MEMORY(kElu, Options(), State(256)) { memory.opens_operands(); }

PREFLITE_KERNEL(kHardSwish, AddHardSwish) {  // hard_swish.cc, hard_swish_common.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  maps_each_element(kernel);
  kernel.needs_scales();
  kernel.needs_factor(scale_ratio(kernel), {0, 128});
}
PREFLITE_MEMORY(kHardSwish, Options(), State(20)) { memory.opens_operands(); }

PREFLITE_KERNEL(kL2Normalization, AddL2Normalization) {  // l2norm.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_rank(input(0), {1, 4});
  refuses_activation(kernel, PREFLITE_OPTION(L2NormOptions, fused_activation_function));
  maps_each_row(kernel);
  kernel.needs_scale(output(0));
  kernel.assumes_quantization(output(0), 1.0 / 128, 0);
  if (!kernel.is(input(0), kI8)) return;
  // It adds up the squares in an int32, and asserts that their sum is not negative.
  const Int zero = kernel.zero_point(input(0));
  const Int largest = greater(INT8_MAX - zero, zero - INT8_MIN);
  kernel.needs_short_sum(kernel.size(input(0), -1), INT32_MAX / largest / largest);
}
PREFLITE_MEMORY(kL2Normalization, Options(1, 4), State(4)) { memory.opens_operands(); }

PREFLITE_KERNEL(kLeakyRelu, AddLeakyRelu) {  // leaky_relu.cc, leaky_relu_common.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  maps_each_element(kernel);
  kernel.needs_scales();
  rescales_data(kernel);
}
PREFLITE_MEMORY(kLeakyRelu, Options(4), State(24)) { memory.opens_operands(); }

// The int16 sigmoid and tanh look their results up in one table.
template <class Kernel>
constexpr void looks_up_int16_sigmoid(Kernel& kernel) {
  if (!kernel.is(input(0), kI16)) return;
  kernel.needs_zero_points(kI16, 0);
  // CheckedLog2 allows a thousandth in the exponent.
  kernel.needs_fixed_scale(output(0), 1.0 / 32768, 0.00069);
  const double factor = real_product(kernel.scale(input(0)), 4096 * 3);
  kernel.needs_factor(factor, {0, 32768});
  // After 31 doublings a finer one is still 0, which stands for a power of two.
  kernel.needs_factor(factor, {0.5 / (int32_t{1} << 30), kHugeReal}, kWrongNumbers);
}

// The int8 ones saturate outside CalculateInputRadius, which is 0 from this scale on.
template <class Kernel>
constexpr void computes_int8_sigmoid(Kernel& kernel, double output_scale, Int output_zero) {
  kernel.needs_factor(kernel.scale(input(0)), {0, 8}, kWrongNumbers);
  kernel.assumes_quantization(output(0), output_scale, output_zero);
}

PREFLITE_KERNEL(kLogistic, AddLogistic) {  // logistic.cc, logistic_common.cc
  kernel.reads_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  if (kernel.is(input(0), kF32)) maps_each_element(kernel);
  maps_elements_blindly(kernel);
  kernel.needs_scales();
  looks_up_int16_sigmoid(kernel);
  if (!kernel.is(input(0), kI8)) return;
  kernel.needs_zero_point(output(0), INT8_MIN);
  computes_int8_sigmoid(kernel, 1.0 / 256, INT8_MIN);
}
PREFLITE_MEMORY(kLogistic, Options(), State(16)) { memory.opens(input(0), output(0)); }

PREFLITE_KERNEL(kTanh, AddTanh) {  // tanh.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  maps_each_element(kernel);
  kernel.needs_scales();
  looks_up_int16_sigmoid(kernel);
  if (kernel.is(input(0), kI8)) computes_int8_sigmoid(kernel, 1.0 / 128, 0);
}
PREFLITE_MEMORY(kTanh, Options(), State(16)) { memory.opens(input(0), input(0), output(0)); }

PREFLITE_KERNEL(kPrelu, AddPrelu) {  // prelu.cc, prelu_common.cc
  kernel.reads_operands(2);
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kF32, kF32, kF32}, {kI8, kI8, kI8}, {kI16, kI8, kI16}});
  if (kernel.is(input(0), kF32)) {
    for (int32_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), up_to(4));
  }
  makes_broadcast(kernel, Stored::kTrusted);
  // Floats have an older loop, which asserts on the stored sizes, and steps by them.
  const bool is_float = kernel.is(input(0), kF32);
  const bool is_refused =
      is_float && !can_broadcast(kernel.seen_shape(input(0)), kernel.seen_shape(input(1)));
  if (!is_refused && loop_finds_each_element(kernel))
    kernel.ignores_surplus({0, 1}, is_float ? Reads::kByStoredSizes : Reads::kWhereTheyLie);
  kernel.needs_scales(2);
  rescales_data(kernel);
}
PREFLITE_MEMORY(kPrelu, Options(), State(28)) { memory.opens(input(0), input(1), output(0)); }

PREFLITE_KERNEL(kRelu, AddRelu) {  // activations.cc, activations_common.cc
  kernel.reads_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  maps_each_element(kernel);
  kernel.needs_scales();
  kernel.needs_zero_points(kI16, 0);
  rescales_data(kernel);
}
PREFLITE_MEMORY(kRelu, Options(), State(28)) { memory.opens(input(0), output(0)); }

PREFLITE_KERNEL(kRelu6, AddRelu6) {  // activations.cc, activations_common.cc
  kernel.reads_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  maps_each_element(kernel);
  kernel.needs_scales();
  // It only clamps, where LiteRT also rescales.
  kernel.copies_integers(output(0), input(0), kWrongNumbers, {0, 6});
}
PREFLITE_MEMORY(kRelu6, Options(), State(8)) { memory.opens(input(0)); }

// PreprocessSoftmaxScaling, in quantization_util.cc, keeps 26 bits of fraction.
template <class Kernel>
constexpr void scales_int8_exponents(Kernel& kernel, double beta) {
  kernel.needs_factor(real_product(beta, kernel.scale(input(0))),
                      {1.0 / (int32_t{1} << 26), kHugeReal});
}

// Each exponential is at most 1, and their sum has 12 bits before the point.
constexpr int32_t kMostSoftmaxTerms = 4095;

PREFLITE_KERNEL(kLogSoftmax, AddLogSoftmax) {  // log_softmax.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_rank(input(0), at_least(1));
  maps_each_element(kernel);
  if (!kernel.is(input(0), kI8)) return;
  kernel.needs_scales();
  kernel.needs_fixed_scale(output(0), 16.0 / 256);
  kernel.needs_zero_point(output(0), INT8_MAX);
  scales_int8_exponents(kernel, 1);
  kernel.needs_short_sum(kernel.size(input(0), -1), kMostSoftmaxTerms);
}
PREFLITE_MEMORY(kLogSoftmax, Options(), State(28, 40).made_late()) {
  memory.opens_operands();
  if (memory.is(input(0), kI8)) memory.makes_state();
}

// A little below e to the power of -x.
constexpr double decay(double x) {
  constexpr int kSquarings = 10;
  double result = RealRange{0, 1}.nearest(1 - x / (int32_t{1} << kSquarings));
  for (int i = 0; i < kSquarings && result > 1e-9; ++i) result *= result;
  return result > 1e-9 ? result : 0;
}

PREFLITE_KERNEL(kSoftmax, AddSoftmax) {  // softmax.cc, softmax_common.cc, softmax.h
  kernel.needs_operands(1);
  kernel.takes_one_of({input(0), output(0)}, {{kF32, kF32}, {kI8, kI8 | kI16}, {kI16, kI16}});
  kernel.needs_rank(input(0), at_least(1));
  maps_each_row(kernel);
  kernel.needs_scales();
  if (kernel.is(input(0), kI16)) {
    kernel.needs_zero_points(kI16, 0);
    kernel.needs_fixed_scale(output(0), 1.0 / 32768, 0.001);
  }
  if (!kernel.is(input(0), kI8)) return;
  const bool widens = kernel.is(output(0), kI16);
  kernel.needs_zero_point(output(0), widens ? INT16_MIN : INT8_MIN);
  kernel.needs_fixed_scale(output(0), widens ? 1.0 / 65536 : 1.0 / 256, widens ? 0.001 : 0);
  const auto beta = kernel.real_option(PREFLITE_OPTION(SoftmaxOptions, beta));
  scales_int8_exponents(kernel, beta);
  // For int8 it asserts on a shift that passes 31 once the sum of the exponentials reaches 512.
  // With a fine scale, even the least of them is so near 1 that every input gets there.
  const Int classes = kernel.size(input(0), -1);
  const Int most = widens ? kMostSoftmaxTerms : 511;
  if (classes <= most) return;
  const double least_term = decay(UINT8_MAX * real_product(beta, kernel.scale(input(0))));
  const bool is_certain = real_of(classes) * least_term > real_of(most + 1);
  kernel.needs_short_sum(classes, most, is_certain ? kFails : kDependsOnInput);
}

// For int16 it fills two tables: of exponentials, and of reciprocals.
template <class Memory>
constexpr void prepares_softmax(Memory& memory) {
  constexpr int32_t kTableEntries = 513;
  memory.opens_operands();
  if (!memory.is(input(0), kI16)) return;
  for (int table = 0; table < 2; ++table) memory.keeps(kTableEntries, kInt16Bytes);
}

PREFLITE_MEMORY(kSoftmax, Options(4), State(56, 80)) { prepares_softmax(memory); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_ACTIVATION_HPP_
