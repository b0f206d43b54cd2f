// Ops that work along axes.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_

#include "arithmetic.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// arg_min_max.cc, arg_min_max.h
template <class Kernel>
constexpr void finds_extreme(Kernel& kernel) {
  kernel.reads_operands(2);
  kernel.takes_one_of({input(0), input(1), output(0)}, {{kF32 | kI8, kI32, kI32}});
  kernel.needs_rank(input(0), kRuntimeRanks);
  kernel.needs_elements(input(0), at_least(1));
  kernel.needs_value(input(1), 0, axes_of(kernel.rank(input(0))));
  const Int axis = axis_in(kernel, input(1));
  if (axis != kUnknown)
    kernel.makes(output(0), kernel.shape(input(0)).without(axis), Stored::kAsserted);
}

PREFLITE_KERNEL(kArgMax, AddArgMax) {
  finds_extreme(kernel);
  parses_type(kernel, PREFLITE_OPTION(ArgMaxOptions, output_type));
}
PREFLITE_MEMORY(kArgMax, Options(1, 4), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kArgMin, AddArgMin) {
  finds_extreme(kernel);
  parses_type(kernel, PREFLITE_OPTION(ArgMinOptions, output_type));
}
PREFLITE_MEMORY(kArgMin, Options(1, 4), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kCumsum, AddCumSum) {  // cumsum.cc, cumsum.h
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8);
  kernel.takes(input(1), kI32);
  kernel.needs_elements(input(1), 1);
  kernel.needs_value(input(1), 0, axes_of(kernel.rank(input(0))));
  maps_each_element(kernel);
  if (!kernel.is(input(0), kI8)) return;
  kernel.needs_scales();
  rescales_sum(kernel, kernel.scale(input(0)));
  kernel.needs_short_sum(kernel.size(input(0), axis_in(kernel, input(1))), kMostInt8Terms);
  starts_sum_off_zero(kernel);
}
PREFLITE_MEMORY(kCumsum, Options(2), State(36).made_late()) {
  memory.opens_operands();
  if (memory.is(input(0), kI8)) memory.makes_state();
}

template <class Kernel>
constexpr Ints reduced_shape(const Kernel& kernel) {
  const Ints shape = kernel.shape(input(0));
  const Ints axes = kernel.values(input(1));
  Ints kept;
  for (int32_t axis = 0; axis < shape.size(); ++axis) {
    const bool is_reduced = axes.has(axis) || axes.has(axis - shape.size());
    if (!is_reduced) kept.push(shape[axis]);
    if (is_reduced && kernel.is_set(PREFLITE_OPTION(ReducerOptions, keep_dims))) kept.push(1);
  }
  return kept;
}

// reduce.cc, reduce_common.cc, reduce.h
template <class Kernel>
constexpr void reduces(Kernel& kernel, TypeSet types, Stored use = Stored::kUnread) {
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), output(0)}, types);
  kernel.takes(input(1), kI32);
  // A scalar's axes are never read.
  if (kernel.rank(input(0)) > 0) kernel.needs_values(input(1), axes_of(kernel.rank(input(0))));
  const bool are_axes_known = kernel.knows(input(1)) && kernel.values(input(1)).is_whole();
  kernel.makes(output(0),
               are_axes_known ? reduced_shape(kernel) : unknown_like(kernel.shape(output(0))), use);
}

template <class Kernel>
constexpr Int terms_of_sum(const Kernel& kernel) {
  return kernel.elements(input(0)) / kernel.elements(output(0));
}

template <class Kernel>
constexpr void sums(Kernel& kernel, bool is_mean, Stored use) {
  reduces(kernel, kF32 | kI8 | kI16, use);
  kernel.needs_scales();
  // LiteRT refuses these, and the converter writes none.
  kernel.needs_zero_points(kI16, 0, kDoubtful);
  const Int terms = terms_of_sum(kernel);
  if (kernel.is(input(0), kI16)) kernel.needs_short_sum(terms, int32_t{1} << 16);
  const double largest_sum = span_of(kernel.type(input(0))) * real_of(terms);
  const double factor = scale_ratio(kernel);
  kernel.rescales(is_mean ? ratio(factor, real_of(terms)) : factor, largest_sum);
}

PREFLITE_KERNEL(kMean, AddMean) {
  const Ints axes = kernel.values(input(1));
  const bool is_float = kernel.is(input(0), kF32);
  // The mean of each channel of a float image has a loop of its own.
  const bool is_of_image = is_float && kernel.rank(input(0)) == 4 &&
                           (axes == ints(1, 2) || axes == ints(2, 1)) &&
                           kernel.is_set(PREFLITE_OPTION(ReducerOptions, keep_dims));
  sums(kernel, true, is_of_image ? Stored::kExtended : Stored::kUnread);
  // The mean of no floats reads one, and that of no integers is no mean.
  kernel.needs_elements(input(0), at_least(1));
  // It copies the axes to an array of four, on the stack; the fifth mostly lands in padding.
  if (is_float) kernel.needs_elements(input(1), up_to(4), kDoubtful);
}

template <class Memory>
constexpr void prepares_reduction(Memory& memory) {
  memory.opens_operands();
  memory.opens(input(0), input(1), memory.is(input(0), kI8) ? output(0) : Operand());
  // An index into each dimension, and the axes without repeats.
  memory.scratch(memory.rank(input(0)), kIntBytes);
  memory.scratch(memory.elements(input(1)), kIntBytes);
}

// Quantized data has an int32 for each output.
template <class Memory>
constexpr void prepares_sum(Memory& memory) {
  if (memory.is(input(0), kQuantized)) memory.scratch(memory.elements(output(0)), kIntBytes);
  prepares_reduction(memory);
}

PREFLITE_MEMORY(kMean, Options(1), State(44)) { prepares_sum(memory); }

PREFLITE_KERNEL(kSum, AddSum) {
  sums(kernel, false, Stored::kUnread);
  // For 16x8 the converter gives the sum the scale of its terms, whatever the calibration saw.
  if (kernel.is(input(0), kI16) && kernel.scale(output(0)) == kernel.scale(input(0)))
    kernel.needs_short_sum(terms_of_sum(kernel), 1);
}
PREFLITE_MEMORY(kSum, Options(1), State(44)) { prepares_sum(memory); }

PREFLITE_KERNEL(kReduceAll, AddReduceAll) { reduces(kernel, kBool); }
PREFLITE_MEMORY(kReduceAll, Options(1), State(44)) { prepares_reduction(memory); }

template <class Kernel>
constexpr void reduces_to_extreme(Kernel& kernel) {
  reduces(kernel, kF32 | kI8);
  kernel.needs_quantization_of(output(0), input(0));
  // PrepareSimple quantizes the scales' ratio. What integer a NaN makes depends on the processor:
  // Arm's and x86's pass its assertion, and RISC-V's does not. Xtensa's is untried.
  const Cpu cpu = kernel.target().cpu;
  if (!kernel.is(input(0), kI8) || is_cortex_m(cpu) || cpu == Cpu::kHost64) return;
  const bool is_riscv = cpu == Cpu::kRiscv32 || cpu == Cpu::kEsp32P4;
  kernel.needs(kernel.scale_count(input(0)) != 0, Rule::kNoRatio, input(0),
               is_riscv ? kFails : kDoubtful);
}

PREFLITE_KERNEL(kReduceMax, AddReduceMax) { reduces_to_extreme(kernel); }
PREFLITE_MEMORY(kReduceMax, Options(1), State(44)) { prepares_reduction(memory); }

PREFLITE_KERNEL(kReduceMin, AddReduceMin) { reduces_to_extreme(kernel); }
PREFLITE_MEMORY(kReduceMin, Options(1), State(44)) { prepares_reduction(memory); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_
