// Ops that cut a block from a tensor, or write one into it.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The output is `count` values of a list, such as a shape.
template <class Kernel>
constexpr void computes_part_of_list(Kernel& kernel, Int first, Int count, Int step) {
  if (kernel.rank(input(0)) != 1 || first == kUnknown) return;
  Ints part;
  for (int32_t at = 0; at < lesser(count, Ints::kCapacity + 1); ++at)
    part.push(kernel.value(input(0), first + at * step));
  kernel.computes(output(0), part);
}

PREFLITE_KERNEL(kSlice, AddSlice) {  // slice.cc, slice.h
  const Operand begins = input(1);
  const Operand sizes = input(2);
  kernel.needs_operands(3);
  moves_elements(kernel, kF32 | kI8 | kI16 | kI32 | kBool);
  kernel.takes_alike({begins, sizes}, kI32 | kI64);
  const Ints shape = kernel.shape(input(0));
  kernel.needs_runtime_shapes();
  kernel.needs_rank(input(0), up_to(5));
  kernel.needs_rank(begins, 1);
  kernel.needs_shape(sizes, kernel.shape(begins));
  kernel.uses_elements(begins, shape.size());
  const Ints seen = kernel.seen_shape(input(0));
  bool takes_surplus = false;
  Ints made;
  for (int32_t axis = 0; axis < lesser(shape.size(), Ints::kCapacity); ++axis) {
    const Int begin = kernel.value(begins, axis);
    const Int size = kernel.value(sizes, axis);
    const Int left = begin == kUnknown ? kUnknown : shape[axis] - begin;
    kernel.needs_value(begins, axis, up_to(shape[axis] - greater(size, 0)));
    kernel.needs_value(sizes, axis, {-1, shape[axis]});
    made.push(size == -1 ? left : size);
    takes_surplus = takes_surplus || (size < 0 && seen[axis] != shape[axis]);
  }
  if (!takes_surplus) kernel.ignores_surplus(0, Reads::kByStoredSizes);
  kernel.makes(output(0), made, Stored::kUnread);
  computes_part_of_list(kernel, kernel.value(begins), made[0], 1);
}
PREFLITE_MEMORY(kSlice, Options(), State()) { memory.opens_operands(); }

// StartForAxis and StopForAxis, in strided_slice_logic.h.
constexpr Int bound_of_slice(Int place, Int size, Int stride) {
  return clamped(from_start(place, size), stride > 0 ? 0 : -1, stride > 0 ? size : size - 1);
}

template <class Kernel>
constexpr bool has_bit(const Kernel& kernel, OptionKey mask, int32_t bit) {
  return (static_cast<uint32_t>(kernel.option(mask).value) >> bit & 1) != 0;
}

struct Cut {
  Int begin;
  Int count;
};

// What a strided slice takes of an axis, were it of this size.
template <class Kernel>
constexpr Cut cut_along(const Kernel& kernel, int32_t axis, Int size) {
  const Int stride = kernel.value(input(3), axis);
  const Int far = stride > 0 ? INT32_MAX : -INT32_MAX;
  const bool is_from_start =
      has_bit(kernel, PREFLITE_OPTION(StridedSliceOptions, begin_mask), axis);
  const bool is_to_end = has_bit(kernel, PREFLITE_OPTION(StridedSliceOptions, end_mask), axis);
  const Int begin =
      bound_of_slice(is_from_start ? -far : kernel.value(input(1), axis), size, stride);
  if (has_bit(kernel, PREFLITE_OPTION(StridedSliceOptions, shrink_axis_mask), axis))
    return {begin, 1};
  const Int end = bound_of_slice(is_to_end ? far : kernel.value(input(2), axis), size, stride);
  const Int count = stride > 0 ? quotient_rounded_up(end - begin, stride)
                               : quotient_rounded_up(begin - end, -stride);
  return {begin, greater(count, 0)};
}

PREFLITE_KERNEL(kStridedSlice, AddStridedSlice) {  // strided_slice.cc, strided_slice_common.cc
  kernel.needs_operands(4);
  moves_elements(kernel, kF32 | kI8 | kI16 | kI32 | kBool);
  const Ints shape = kernel.shape(input(0));
  kernel.needs_rank(input(0), up_to(4));
  bool are_bounds_known = true;
  for (int32_t at = 1; at < 4; ++at) {
    kernel.needs_constant(input(at));
    // It reads an int32 for each axis. The first is also the low half of an int64.
    kernel.takes(input(at), shape.size() == 1 ? kI32 | kI64 : kI32);
    kernel.uses_elements(input(at), shape.size());
    are_bounds_known = are_bounds_known && kernel.knows(input(at));
  }
  if (!are_bounds_known) return;
  const Ints seen = kernel.seen_shape(input(0));
  bool takes_surplus = false;
  Ints made;
  for (int32_t axis = 0; axis < lesser(shape.size(), 4); ++axis) {
    const Int stride = kernel.value(input(3), axis);
    const bool is_dropped =
        has_bit(kernel, PREFLITE_OPTION(StridedSliceOptions, shrink_axis_mask), axis);
    kernel.needs(stride != 0, Rule::kZeroDivisor, input(3));
    // Backwards, or past the end, it picks nothing, and leaves the output as it was.
    if (is_dropped) kernel.needs_value(input(3), axis, at_least(1), kWrongNumbers);
    if (is_dropped && !has_bit(kernel, PREFLITE_OPTION(StridedSliceOptions, begin_mask), axis))
      kernel.needs_value(input(1), axis, {-INT32_MAX, shape[axis] - 1}, kWrongNumbers);
    const Cut cut = cut_along(kernel, axis, shape[axis]);
    const Cut of_seen = cut_along(kernel, axis, seen[axis]);
    takes_surplus = takes_surplus || cut.begin != of_seen.begin || cut.count != of_seen.count;
    if (!is_dropped) made.push(cut.count);
    computes_part_of_list(kernel, cut.begin, cut.count, stride);
  }
  if (!takes_surplus) kernel.ignores_surplus(0, Reads::kByStoredSizes);
  kernel.makes(output(0), made, Stored::kAsserted);
  // It takes these for 0. Where that changes the result, the stored shape mostly shows it.
  kernel.needs_option(PREFLITE_OPTION(StridedSliceOptions, offset), 0, kDoubtful);
  kernel.needs_option(PREFLITE_OPTION(StridedSliceOptions, ellipsis_mask), 0, kDoubtful);
  kernel.needs_option(PREFLITE_OPTION(StridedSliceOptions, new_axis_mask), 0, kDoubtful);
}
PREFLITE_MEMORY(kStridedSlice, Options(24), State(84)) { memory.opens_operands(); }

PREFLITE_KERNEL(kDynamicUpdateSlice, AddDynamicUpdateSlice) {  // dynamic_update_slice.cc
  kernel.needs_operands(3);
  moves_elements(kernel, kF32 | kI8 | kI16 | kI32);
  kernel.needs_type_of(input(1), input(0));
  kernel.copies_integers(output(0), input(1));
  kernel.takes(input(2), kI32 | kI64);
  const Ints shape = kernel.shape(input(0));
  kernel.needs_rank(input(0), up_to(6));
  kernel.needs_rank(input(1), shape.size());
  kernel.needs_shape(input(2), ints(shape.size()));
  for (int32_t axis = 0; axis < lesser(shape.size(), 6); ++axis)
    kernel.needs_size(input(1), axis, up_to(shape[axis]));
  maps_elements_blindly(kernel);
}
PREFLITE_MEMORY(kDynamicUpdateSlice, Options(), State()) { memory.opens_operands(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SLICING_HPP_
