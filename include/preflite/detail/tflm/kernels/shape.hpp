// Ops that give values another shape or order, or make tensors from shapes.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The kernel copies bytes, of any type.
template <class Kernel>
constexpr void keeps_elements(Kernel& kernel) {
  kernel.needs_type_of(output(0), input(0));
  kernel.copies_integers(output(0), input(0));
  kernel.computes(output(0), kernel.values(input(0)));
}

// Puts in place of a size of -1 what the others leave of `elements`.
constexpr void stretch(Ints& shape, Int elements) {
  int32_t axis = 0;
  while (axis < shape.size() && shape[axis] != -1) ++axis;
  shape.set(axis, elements / shape.elements());
}

// It goes by its output's stored shape, and never reads the one in input 1.
PREFLITE_KERNEL(kReshape, AddReshape) {  // reshape.cc, reshape_common.cc
  kernel.needs_operands({1, 2});
  kernel.needs_short_option(PREFLITE_OPTION(ReshapeOptions, new_shape), 8);
  kernel.ignores_surplus(1, Reads::kWhereTheyLie);
  const Int elements = kernel.elements(input(0));
  Ints made = kernel.shape(output(0));
  // It means to mend an old converter's scalar, [0], too; but it does that in the model, in flash.
  if (made.has(-1)) {
    stretch(made, elements);
    kernel.makes(output(0), made, Stored::kRewritten);
  }
  made = kernel.values(input(1));
  stretch(made, elements);
  const bool is_asked =
      kernel.rank(input(1)) == 1 && kernel.knows(input(1)) && made.elements() == elements;
  if (is_asked) kernel.makes(output(0), made, Stored::kCounted);
  kernel.needs_elements(output(0), elements);
  keeps_elements(kernel);
}
PREFLITE_MEMORY(kReshape, Options(36), State()) {
  memory.opens(input(0), output(0));
  for (const int32_t size : memory.tensor(output(0)).shape()) {
    if (size == -1) return memory.copies_shape(output(0));
  }
}

PREFLITE_KERNEL(kSqueeze, AddSqueeze) {  // squeeze.cc
  constexpr auto kAxes = PREFLITE_OPTION(SqueezeOptions, squeeze_dims);
  kernel.needs_operands(1);
  kernel.needs_rank(input(0), up_to(8));
  kernel.needs_short_option(kAxes, 8);
  const Ints shape = kernel.shape(input(0));
  Ints axes;
  for (const int32_t axis : kernel.list_option(kAxes)) {
    if (!axes.is_whole()) break;
    kernel.needs_in_option(kAxes, axis, axes_of(shape.size()));
    kernel.needs_size(input(0), axis, 1);
    axes.push(from_start(axis, shape.size()));
  }
  Ints made;
  for (int32_t axis = 0; axis < shape.size(); ++axis) {
    if (axes.size() == 0 ? shape[axis] != 1 : !axes.has(axis)) made.push(shape[axis]);
  }
  // It asserts that no stored size is below the right one, and that their product is the same.
  const Ints stored = kernel.shape(output(0));
  const bool is_taken =
      stored.size() >= made.size() && Ints().append(stored, 0, made.size()) == made;
  kernel.makes(output(0), made, is_taken ? Stored::kCounted : Stored::kAsserted);
  keeps_elements(kernel);
}
PREFLITE_MEMORY(kSqueeze, Options(36), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kExpandDims, AddExpandDims) {  // expand_dims.cc
  kernel.needs_operands(2);
  kernel.needs_constant(input(1));
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
  kernel.needs_runtime_shapes();
  kernel.needs_rank(input(1), up_to(1));
  const Ints shape = kernel.shape(input(0));
  kernel.needs_value(input(1), 0, axes_of(shape.size() + 1));
  const Int axis = from_start(kernel.value(input(1)), shape.size() + 1);
  if (kernel.knows(input(1)))
    kernel.makes(output(0), shape.with_inserted(axis, 1), Stored::kAsserted);
  kernel.copies_integers(output(0), input(0), kWrongNumbers);
}
PREFLITE_MEMORY(kExpandDims, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kTranspose, AddTranspose) {  // transpose.cc, transpose_common.cc
  kernel.needs_operands(2);
  kernel.needs_constant(input(1));
  moves_elements(kernel, kF32 | kI8 | kI16);
  kernel.takes(input(1), kI32);
  const Ints shape = kernel.shape(input(0));
  kernel.needs_rank(input(0), up_to(5));
  kernel.needs_shape(input(1), ints(shape.size()));
  kernel.needs_values(input(1), up_to(shape.size() - 1));
  if (!kernel.knows(input(1))) return;
  const Ints order = kernel.values(input(1));
  Ints made;
  for (int32_t axis = 0; axis < order.size(); ++axis) {
    kernel.needs(order.has(axis), Rule::kAxes, input(1), kWrongNumbers);
    made.push(shape[order[axis]]);
  }
  kernel.makes(output(0), made, Stored::kIndexed);
  kernel.ignores_surplus(0, Reads::kByStoredSizes);
}
PREFLITE_MEMORY(kTranspose, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kReverseV2, AddReverseV2) {  // reverse.cc
  kernel.needs_operands(2);
  moves_elements(kernel, kF32 | kI8 | kU8 | kI16 | kI32 | kI64 | kBool);
  kernel.takes(input(1), kI32);
  const Int rank = kernel.rank(input(0));
  kernel.needs_rank(input(0), up_to(6));
  kernel.needs_rank(input(1), 1);
  kernel.needs_elements(input(1), {1, rank});
  kernel.needs_values(input(1), axes_of(rank));
  maps_elements_blindly(kernel);
  if (!kernel.knows(input(1))) return;
  // In any order, the axes must be a run without a gap.
  const Ints listed = kernel.values(input(1));
  Int first = rank;
  for (int32_t at = 0; at < listed.size(); ++at)
    first = lesser(first, from_start(listed[at], rank));
  for (Int axis = first; axis < first + listed.size(); axis = axis + 1)
    kernel.needs(axis < rank && (listed.has(axis) || listed.has(axis - rank)), Rule::kAxes,
                 input(1));
}
PREFLITE_MEMORY(kReverseV2, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kShape, AddShape) {  // shape.cc
  kernel.needs_operands(1);
  kernel.takes(output(0), kI32);
  parses_type(kernel, PREFLITE_OPTION(ShapeOptions, out_type));
  kernel.makes(output(0), ints(kernel.rank(input(0))), Stored::kUnread);
  kernel.computes(output(0), kernel.shape(input(0)));
}
PREFLITE_MEMORY(kShape, Options(1, 4), State()) { memory.prepares_nothing(); }

PREFLITE_KERNEL(kBroadcastArgs, AddBroadcastArgs) {  // broadcast_args.cc, broadcast_args.h
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kI32 | kI64);
  for (int32_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), 1);
  kernel.needs_rank(output(0), 1);
  const Ints left = kernel.values(input(0));
  const Ints right = kernel.values(input(1));
  kernel.makes(output(0), ints(greater(kernel.size(input(0), 0), kernel.size(input(1), 0))),
               Stored::kFlat);
  for (int32_t at = -lesser(left.size(), right.size()).value; at < 0; ++at) {
    if (left[at] == 1 || right[at] == 1) continue;
    const Range wanted = left[at] == kUnknown ? Range(1) : Range(left[at]);
    const bool is_sure = left[at] != kUnknown;
    kernel.needs_value(input(1), right.size() + at, wanted, is_sure ? kFails : kDependsOnInput);
  }
  kernel.computes(output(0), broadcast(left, right));
}
PREFLITE_MEMORY(kBroadcastArgs, Options(), State()) { memory.opens_operands(); }

// The input is a constant list of sizes, which the output must have.
template <class Kernel>
constexpr void makes_listed_shape(Kernel& kernel, Operand sizes) {
  kernel.needs_constant(sizes);
  kernel.needs_rank(sizes, 1);
  kernel.needs_runtime_shapes();
  if (kernel.knows(sizes)) kernel.makes(output(0), kernel.values(sizes), Stored::kAsserted);
}

PREFLITE_KERNEL(kBroadcastTo, AddBroadcastTo) {  // broadcast_to.cc
  kernel.needs_operands(2);
  kernel.takes(input(1), kI32 | kI64);
  kernel.needs_type_of(output(0), input(0));
  kernel.copies_integers(output(0), input(0));
  makes_listed_shape(kernel, input(1));
  const Ints made = kernel.shape(output(0));
  kernel.needs_rank(output(0), {kernel.rank(input(0)), 5});
  for (int32_t axis = -made.size(); axis < 0; ++axis) {
    if (kernel.size(input(0), axis) != 1) kernel.needs_size(input(0), axis, made[axis]);
  }
}
PREFLITE_MEMORY(kBroadcastTo, Options(), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kFill, AddFill) {  // fill.cc
  kernel.reads_operands(2);
  kernel.takes(input(0), kI8 | kI16 | kI32 | kI64);
  kernel.takes_alike({input(1), output(0)}, kF32 | kI8 | kI32);
  kernel.needs_rank(input(1), 0);
  makes_listed_shape(kernel, input(0));
  kernel.copies_integers(output(0), input(1), kWrongNumbers);
}
PREFLITE_MEMORY(kFill, Options(), State()) { memory.opens(input(0), input(1), output(0)); }

PREFLITE_KERNEL(kZerosLike, AddZerosLike) {  // zeros_like.cc
  kernel.needs_operands(1);
  kernel.takes_alike({input(0), output(0)}, kF32 | kI8 | kI32 | kI64);
  maps_each_element(kernel);
  // It writes the integer 0.
  kernel.needs_zero_point(output(0), 0, kWrongNumbers);
}
PREFLITE_MEMORY(kZerosLike, Options(), State()) { memory.opens_operands(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SHAPE_HPP_
