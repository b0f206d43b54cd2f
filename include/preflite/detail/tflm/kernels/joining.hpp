// Ops that join tensors, or split them.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_JOINING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_JOINING_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Lists of sizes are joined by writing one after another.
template <class Kernel>
constexpr void computes_joined_list(Kernel& kernel) {
  if (kernel.rank(output(0)) != 1 || kernel.elements(output(0)) > Ints::kCapacity) return;
  Ints joined;
  for (int32_t at = 0; at < kernel.input_count(); ++at) joined.append(kernel.values(input(at)));
  kernel.computes(output(0), joined);
}

PREFLITE_KERNEL(kConcatenation, AddConcatenation) {  // concatenation.cc, concatenation.h
  constexpr auto kAxis = PREFLITE_OPTION(ConcatenationOptions, axis);
  kernel.needs_operands({1, 10});
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64 | kBool);
  kernel.needs_runtime_shapes();
  refuses_activation(kernel, PREFLITE_OPTION(ConcatenationOptions, fused_activation_function));
  Ints made = kernel.shape(input(0));
  kernel.needs_option(kAxis, axes_of(made.size()));
  const Int axis = kernel.option(kAxis);
  Int total = 0;
  for (int32_t at = 0; at < kernel.input_count(); ++at) {
    kernel.needs_present(input(at));
    kernel.needs_type_of(input(at), output(0));
    kernel.needs_shape(input(at), made.set(axis, kernel.size(input(at), axis)));
    total = total + kernel.size(input(at), axis);
    if (kernel.is(output(0), kI8)) kernel.needs_quantization_of(input(at), output(0));
    kernel.copies_integers(output(0), input(at), kWrongNumbers);
  }
  kernel.needs_zero_points(kI16, 0);
  kernel.makes(output(0), made.set(axis, total), Stored::kAsserted);
  computes_joined_list(kernel);
}
PREFLITE_MEMORY(kConcatenation, Options(8), State(24, 40).decompressing(10)) {
  memory.opens(input(0), output(0));
  for (int32_t at = 0; at < memory.input_count(); ++at) {
    memory.opens(input(at));
    memory.decompresses(input(at));
  }
}

PREFLITE_KERNEL(kPack, AddPack) {  // pack.cc
  constexpr auto kAxis = PREFLITE_OPTION(PackOptions, axis);
  constexpr auto kCount = PREFLITE_OPTION(PackOptions, values_count);
  kernel.reads_operands(1);
  kernel.takes(input(0), kF32 | kI8 | kI16 | kI32 | kI64);
  const Ints shape = kernel.shape(input(0));
  const Int count = kernel.input_count();
  kernel.needs_option(kCount, count, kernel.option(kCount) < count ? kWrongNumbers : kFails);
  kernel.needs_option(kAxis, axes_of(shape.size() + 1));
  for (int32_t at = 0; at < count; ++at) {
    kernel.needs_present(input(at));
    kernel.needs_type_of(input(at), output(0));
    kernel.uses_elements(input(at), kernel.elements(input(0)));
    kernel.copies_integers(output(0), input(at), kWrongNumbers);
  }
  kernel.ignores_surplus(at_least(1), Reads::kInARow);
  const Int axis = from_start(kernel.option(kAxis), shape.size() + 1);
  // It reads every stored size of its output but the one along the axis.
  const Ints stored = kernel.shape(output(0));
  const bool has_same_parts = stored == shape.with_inserted(axis, stored[axis]);
  kernel.makes(output(0), shape.with_inserted(axis, count),
               has_same_parts ? Stored::kUnread : Stored::kIndexed);
  computes_joined_list(kernel);
}
PREFLITE_MEMORY(kPack, Options(8), State()) { memory.prepares_nothing(); }

// The kernel copies parts of its data to any number of outputs.
template <class Kernel>
constexpr void deals_out(Kernel& kernel, Effect of_other_scale) {
  kernel.takes(kernel.data(), kF32 | kI8 | kI16 | kI32);
  for (int32_t at = 0; at < kernel.output_count(); ++at) {
    kernel.needs_type_of(output(at), kernel.data());
    kernel.copies_integers(output(at), kernel.data(), of_other_scale);
  }
}

PREFLITE_KERNEL(kUnpack, AddUnpack) {  // unpack.cc
  constexpr auto kAxis = PREFLITE_OPTION(UnpackOptions, axis);
  constexpr auto kCount = PREFLITE_OPTION(UnpackOptions, num);
  kernel.needs_operands(at_least(1), at_least(1));
  deals_out(kernel, kWrongNumbers);
  const Ints shape = kernel.shape(input(0));
  const Int count = kernel.output_count();
  kernel.needs_option(kCount, count, kernel.option(kCount) < count ? kWrongNumbers : kFails);
  kernel.needs_option(kAxis, axes_of(shape.size()));
  const Int axis = from_start(kernel.option(kAxis), shape.size());
  kernel.needs_size(input(0), axis, count, kWrongNumbers);
  for (int32_t at = 0; at < count; ++at) {
    kernel.makes(output(at), shape.without(axis), at == 0 ? Stored::kCounted : Stored::kUnread);
    if (shape.size() == 1) kernel.computes(output(at), ints(kernel.value(input(0), at)));
  }
}
PREFLITE_MEMORY(kUnpack, Options(8), State()) { memory.prepares_nothing(); }

template <class Kernel>
constexpr void splits_along(Kernel& kernel, Operand axis) {
  kernel.needs_constant(axis);
  // It reads an int32, which is also the low half of an int64.
  kernel.takes(axis, kI32 | kI64);
  deals_out(kernel, kDoubtful);
  kernel.needs_value(axis, 0, axes_of(kernel.rank(kernel.data())));
  kernel.needs_rank(output(0), kernel.rank(kernel.data()));
}

PREFLITE_KERNEL(kSplit, AddSplit) {  // split.cc
  kernel.needs_operands(at_least(2), at_least(1));
  splits_along(kernel, input(0));
  const Int axis = axis_in(kernel, input(0));
  if (axis == kUnknown) return;
  const Int count = kernel.output_count();
  kernel.needs_multiple(input(1), axis, count);
  const Ints part = kernel.shape(input(1)).set(axis, kernel.size(input(1), axis) / count);
  // It asserts on the first output's size along the axis, and reads no other.
  const bool is_refused = kernel.size(output(0), axis) != part[axis];
  for (int32_t at = 0; at < count; ++at)
    kernel.makes(output(at), part, is_refused ? Stored::kAsserted : Stored::kUnread);
}
PREFLITE_MEMORY(kSplit, Options(4), State()) { memory.opens(input(0)); }

// It splits by its outputs' stored sizes, and never reads those in input 1.
PREFLITE_KERNEL(kSplitV, AddSplitV) {  // split_v.cc
  kernel.needs_operands(3, at_least(1));
  splits_along(kernel, input(2));
  const Int axis = axis_in(kernel, input(2));
  if (axis == kUnknown) return;
  const Int whole = kernel.size(input(0), axis);
  Int stored_total = 0;
  Int asked_total = 0;
  for (int32_t at = 0; at < kernel.output_count(); ++at) {
    stored_total = stored_total + kernel.size(output(at), axis);
    asked_total = asked_total + greater(kernel.value(input(1), at), 0);
  }
  for (int32_t at = 0; at < kernel.output_count(); ++at) {
    kernel.needs_rank(output(at), at_least(axis + 1));
    const Int asked = kernel.value(input(1), at);
    const Int rest = kernel.knows(input(1)) ? whole - asked_total : kUnknown;
    const Ints part = kernel.shape(input(0)).set(axis, asked == -1 ? rest : asked);
    kernel.makes(output(at), part, stored_total == whole ? Stored::kFlat : Stored::kAsserted);
  }
  kernel.needs_size(input(0), axis, stored_total);
}
PREFLITE_MEMORY(kSplitV, Options(4), State()) { memory.opens(input(2)); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_JOINING_HPP_
