// Arithmetic on the elements of two tensors, or of more.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_ARITHMETIC_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_ARITHMETIC_HPP_

#include "broadcast.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr Int result_of(Op op, Int a, Int b) {
  if (a == kUnknown || b == kUnknown || (op == Op::kDiv && b == 0)) return kUnknown;
  return op == Op::kAdd       ? a + b
         : op == Op::kSub     ? a - b
         : op == Op::kMul     ? a * b
         : op == Op::kDiv     ? (b < 0 ? -a / -b : a / b)
         : op == Op::kMaximum ? greater(a, b)
                              : lesser(a, b);
}

// Graphs compute shapes with these ops: of two lists alike, or of a list and one number.
template <class Kernel>
constexpr void computes_integers(Kernel& kernel, Op op, Int activation = kNoActivation) {
  if (!kernel.is(output(0), kI32 | kI64) || activation != kNoActivation) return;
  const Ints left = kernel.values(input(0));
  const Ints right = kernel.values(input(1));
  Ints results;
  for (int32_t at = 0; at < greater(left.size(), right.size()); ++at)
    results.push(result_of(op, left[left.size() == 1 ? 0 : at], right[right.size() == 1 ? 0 : at]));
  kernel.computes(output(0), results);
}

template <class Kernel>
constexpr void takes_plain_int32(Kernel& kernel) {
  if (!kernel.is(output(0), kI32)) return;
  for (int32_t at = 0; at < 2; ++at) kernel.needs_no_scale(input(at));
}

// A sum is made at half the larger input's scale, with `bits` more of fraction. What is left to
// multiply by must be below 1: QuantizeMultiplierSmallerThanOneExp, in quantization_util.cc.
template <class Kernel>
constexpr void rescales_sum(Kernel& kernel, double input_scale) {
  const int bits = kernel.is(output(0), kI16) ? 15 : 20;
  if (kernel.is(output(0), kQuantized))
    kernel.needs_factor(ratio(input_scale, kernel.scale(output(0))),
                        {0, 1.0 * (int32_t{1} << (bits - 1))});
}

template <class Kernel>
constexpr void adds_or_subtracts(Kernel& kernel) {
  kernel.reads_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  broadcasts(kernel, Stored::kCounted,
             kernel.is(output(0), kQuantized) ? Alike::kButForLeadingOnes : Alike::kIfEqual);
  takes_plain_int32(kernel);
  kernel.needs_scales(2);
  rescales_sum(kernel, larger_real(kernel.scale(input(0)), kernel.scale(input(1))));
}

PREFLITE_KERNEL(kAdd, AddAdd) {  // add.cc, add_common.cc
  constexpr auto kActivation = PREFLITE_OPTION(AddOptions, fused_activation_function);
  adds_or_subtracts(kernel);
  // CheckArithmeticParams, in integer_ops/add.h.
  for (int32_t at = 0; at < 2; ++at) {
    if (kernel.is(input(at), kI8)) kernel.needs_zero_point(input(at), kInt8Range);
  }
  clamps_by_activation(kernel, kActivation);
  // It does not clamp plain integers.
  if (kernel.is(output(0), kI32) && Range(kRelu, kRelu6).has(kernel.option(kActivation)))
    kernel.needs_option(kActivation, kNoActivation, kWrongNumbers);
  computes_integers(kernel, Op::kAdd, kernel.option(kActivation));
}
PREFLITE_MEMORY(kAdd, Options(2, 8), State(60)) { memory.opens(input(0), input(1), output(0)); }

PREFLITE_KERNEL(kSub, AddSub) {  // sub.cc, sub_common.cc, sub.h
  constexpr auto kActivation = PREFLITE_OPTION(SubOptions, fused_activation_function);
  adds_or_subtracts(kernel);
  clamps_by_activation(kernel, kActivation);
  if (kernel.is(output(0), kI32)) kernel.needs_no_scale(output(0));
  if (kernel.shape(input(0)).extends_to(kernel.shape(input(1)))) {
    const Range zero = kernel.is(output(0), kI16) ? Range(0) : Range(-128, 128);
    for (int32_t at = 0; at < 2; ++at) kernel.needs_zero_point(input(at), zero);
  }
  computes_integers(kernel, Op::kSub, kernel.option(kActivation));
}
PREFLITE_MEMORY(kSub, Options(2, 8), State(52)) { memory.opens(input(0), input(1), output(0)); }

PREFLITE_KERNEL(kMul, AddMul) {  // mul.cc, mul_common.cc
  constexpr auto kActivation = PREFLITE_OPTION(MulOptions, fused_activation_function);
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  broadcasts(kernel, kernel.is(output(0), kQuantized) ? Stored::kCounted : Stored::kExtended,
             Alike::kButForLeadingOnes);
  kernel.needs_scales(2);
  kernel.needs_zero_points(kI16, 0);
  clamps_by_activation(kernel, kActivation);
  computes_integers(kernel, Op::kMul, kernel.option(kActivation));
  if (!kernel.is(output(0), kQuantized)) return;
  const double span = span_of(kernel.type(output(0)));
  kernel.rescales(real_product(scale_ratio(kernel), kernel.scale(input(1))), span * span);
}
PREFLITE_MEMORY(kMul, Options(1, 4), State(36)) { memory.opens_operands(); }

PREFLITE_KERNEL(kDiv, AddDiv) {  // div.cc, div.h
  constexpr auto kActivation = PREFLITE_OPTION(DivOptions, fused_activation_function);
  kernel.reads_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI32);
  broadcasts(kernel, Stored::kCounted, Alike::kButForLeadingOnes);
  takes_plain_int32(kernel);
  kernel.needs_scales(2);
  kernel.needs_zero_points(kI8, {-255, 255});
  clamps_by_activation(kernel, kActivation);
  if (!kernel.is(input(1), kF32)) kernel.needs_divisor(input(1));
  computes_integers(kernel, Op::kDiv, kernel.option(kActivation));
}
PREFLITE_MEMORY(kDiv, Options(1, 4), State(28)) { memory.opens(input(0), input(1), output(0)); }

template <class Kernel>
constexpr void divides_floats(Kernel& kernel) {
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32);
  broadcasts(kernel, Stored::kAsserted);
}

PREFLITE_KERNEL(kFloorDiv, AddFloorDiv) {  // floor_div.cc
  divides_floats(kernel);
  kernel.needs_divisor(input(1));
}
PREFLITE_MEMORY(kFloorDiv, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kFloorMod, AddFloorMod) { divides_floats(kernel); }  // floor_mod.cc
PREFLITE_MEMORY(kFloorMod, Options(), State()) { memory.opens_operands(); }

// maximum_minimum.cc compares the integers as they are, and so does LiteRT.
template <class Kernel>
constexpr void picks_extreme(Kernel& kernel, Op op) {
  kernel.reads_operands(2);
  moves_elements(kernel, kF32 | kI8 | kI16 | kI32 | kI64);
  kernel.needs_type_of(input(1), input(0));
  kernel.copies_integers(output(0), input(1));
  broadcasts(kernel, Stored::kCounted);
  computes_integers(kernel, op);
}

PREFLITE_KERNEL(kMaximum, AddMaximum) { picks_extreme(kernel, Op::kMaximum); }
PREFLITE_MEMORY(kMaximum, Options(), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kMinimum, AddMinimum) { picks_extreme(kernel, Op::kMinimum); }
PREFLITE_MEMORY(kMinimum, Options(), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kSquaredDifference, AddSquaredDifference) {  // squared_difference.cc
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16 | kI32);
  broadcasts(kernel, kernel.is(output(0), kQuantized) ? Stored::kFlat : Stored::kAsserted);
  kernel.needs_scales(2);
  kernel.needs_zero_points(kI8, kInt8Range);
  kernel.needs_zero_points(kI16, 0);
  // The factor's denominator is 2^14 for int8, where the difference has 7 bits more.
  const double twice = 2 * larger_real(kernel.scale(input(0)), kernel.scale(input(1)));
  const double factor = ratio(real_product(twice, twice), kernel.scale(output(0)));
  if (kernel.is(output(0), kQuantized))
    kernel.rescales(kernel.is(output(0), kI8) ? factor / (1 << 14) : factor, int32_t{1} << 30);
}
PREFLITE_MEMORY(kSquaredDifference, Options(), State(112)) { memory.opens_operands(); }

// An int8 term takes up to 27 bits of the int32 that holds the sum.
constexpr int32_t kMostInt8Terms = 16;

// add_n.h and cumsum.h start an int8 sum from the zero point's negative, and not from 0.
template <class Kernel>
constexpr void starts_sum_off_zero(Kernel& kernel) {
  const double harmless =
      RealRange{0, INT8_MAX}.nearest(ratio(slack_of(TensorType::kInt8), scale_ratio(kernel)));
  const auto most = static_cast<int32_t>(harmless);
  kernel.needs_zero_point(input(0), {-most, most}, kWrongNumbers);
}

PREFLITE_KERNEL(kAddN, AddAddN) {  // add_n.cc, add_n.h
  kernel.needs_operands(at_least(2));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.needs_runtime_shapes();
  kernel.needs_scales();
  for (int32_t at = 1; at < kernel.input_count(); ++at) {
    kernel.needs_present(input(at));
    kernel.needs_type_of(input(at), input(0));
    kernel.needs_shape(input(at), kernel.shape(input(0)));
    kernel.needs_quantization_of(input(at), input(0));
  }
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kFlat);
  if (!kernel.is(input(0), kI8)) return;
  rescales_sum(kernel, kernel.scale(input(0)));
  kernel.needs_short_sum(kernel.input_count(), kMostInt8Terms);
  starts_sum_off_zero(kernel);
}
PREFLITE_MEMORY(kAddN, Options(), State(40).made_late()) {
  memory.opens(input(0), output(0));
  for (int32_t at = 1; at < memory.input_count(); ++at) memory.opens(input(at));
  if (memory.is(input(0), kI8)) memory.makes_state();
  // An array of pointers to its inputs.
  memory.scratch(memory.input_count(), memory.size_of(Struct::kPointer));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_ARITHMETIC_HPP_
