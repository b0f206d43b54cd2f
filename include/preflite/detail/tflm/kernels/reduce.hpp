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
  kernel.needs_value(input(1), 0, axes_of(kernel.rank(input(0))));
  const int64_t axis = axis_in(kernel, input(1));
  if (axis != kUnknown)
    kernel.makes(output(0), kernel.shape(input(0)).without(axis), Stored::kAsserted);
}

PREFLITE_KERNEL(kArgMax, AddArgMax) {
  finds_extreme(kernel);
  parses_type(kernel, PREFLITE_KEY(ArgMaxOptions, output_type));
}

PREFLITE_KERNEL(kArgMin, AddArgMin) {
  finds_extreme(kernel);
  parses_type(kernel, PREFLITE_KEY(ArgMinOptions, output_type));
}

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

template <class Kernel>
constexpr Ints reduced_shape(const Kernel& kernel) {
  const Ints shape = kernel.shape(input(0));
  const Ints axes = kernel.values(input(1));
  Ints kept;
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    const bool is_reduced = axes.has(axis) || axes.has(axis - shape.size());
    if (!is_reduced) kept.push(shape[axis]);
    if (is_reduced && kernel.option(PREFLITE_KEY(ReducerOptions, keep_dims))) kept.push(1);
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
  // An index into each dimension, and the axes without repeats.
  kernel.scratch(kernel.rank(input(0)), kIntBytes);
  kernel.scratch(kernel.elements(input(1)), kIntBytes);
}

template <class Kernel>
constexpr int64_t terms_of_sum(const Kernel& kernel) {
  return quotient(kernel.elements(input(0)), kernel.elements(output(0)));
}

// PrepareMeanOrSumHelper keeps an int32 sum for each output of quantized data.
template <class Kernel>
constexpr void sums(Kernel& kernel, bool is_mean, Stored use) {
  if (kernel.is(input(0), kI8 | kI16)) kernel.scratch(kernel.elements(output(0)), kIntBytes);
  reduces(kernel, kF32 | kI8 | kI16, use);
  kernel.needs_scales();
  // LiteRT refuses these, and the converter writes none.
  kernel.needs_zero_points(kI16, 0, kDoubtful);
  const int64_t terms = terms_of_sum(kernel);
  if (kernel.is(input(0), kI16)) kernel.needs_short_sum(terms, int32_t{1} << 16);
  const double largest_sum = span_of(kernel.type(input(0))) * static_cast<double>(terms);
  const double factor = scale_ratio(kernel);
  kernel.rescales(is_mean ? ratio(factor, static_cast<double>(terms)) : factor, largest_sum);
}

PREFLITE_KERNEL(kMean, AddMean) {
  const Ints axes = kernel.values(input(1));
  const bool is_float = kernel.is(input(0), kF32);
  // The mean of each channel of a float image has a loop of its own.
  const bool is_of_image = is_float && kernel.rank(input(0)) == 4 &&
                           (axes == ints(1, 2) || axes == ints(2, 1)) &&
                           kernel.option(PREFLITE_KEY(ReducerOptions, keep_dims));
  sums(kernel, true, is_of_image ? Stored::kExtended : Stored::kUnread);
  // It copies the axes to an array of four, on the stack; the fifth mostly lands in padding.
  if (is_float) kernel.needs_elements(input(1), up_to(4), kDoubtful);
}

PREFLITE_KERNEL(kSum, AddSum) {
  sums(kernel, false, Stored::kUnread);
  // For 16x8 the converter gives the sum the scale of its terms, whatever the calibration saw.
  if (kernel.is(input(0), kI16) && kernel.scale(output(0)) == kernel.scale(input(0)))
    kernel.needs_short_sum(terms_of_sum(kernel), 1);
}

PREFLITE_KERNEL(kReduceAll, AddReduceAll) { reduces(kernel, kBool); }

template <class Kernel>
constexpr void reduces_to_extreme(Kernel& kernel) {
  reduces(kernel, kF32 | kI8);
  kernel.needs_quantization_of(output(0), input(0));
}

PREFLITE_KERNEL(kReduceMax, AddReduceMax) { reduces_to_extreme(kernel); }
PREFLITE_KERNEL(kReduceMin, AddReduceMin) { reduces_to_extreme(kernel); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_REDUCE_HPP_
