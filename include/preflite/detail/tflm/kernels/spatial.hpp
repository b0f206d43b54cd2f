// Ops that pad, resize or rearrange an image.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Input 1 holds what is added before and after each axis.
template <class Kernel>
constexpr Ints padded_shape(const Kernel& kernel) {
  Ints shape = kernel.shape(input(0));
  for (int32_t axis = 0; axis < lesser(shape.size(), Ints::kCapacity); ++axis) {
    const Int before = kernel.value(input(1), 2 * axis);
    const Int after = kernel.value(input(1), 2 * axis + 1);
    shape.set(axis,
              before == kUnknown || after == kUnknown ? kUnknown : before + shape[axis] + after);
  }
  return shape;
}

// pad.cc, pad_common.cc
template <class Kernel>
constexpr void pads(Kernel& kernel) {
  const Operand filler = input(2);
  kernel.needs_operands({2, 3});
  kernel.needs_constant(input(1));
  moves_elements(kernel, kF32 | kI8 | kI16 | kI32);
  kernel.takes(input(1), kI32);
  kernel.needs_type_of(filler, input(0));
  kernel.needs_rank(input(0), up_to(5));
  kernel.needs_rank(input(1), kRuntimeRanks);
  kernel.needs_elements(filler, 1);
  kernel.needs_elements(input(1), 2 * kernel.rank(input(0)));
  kernel.needs_values(input(1), at_least(0), kWrongNumbers);
  kernel.makes(output(0), padded_shape(kernel), Stored::kAsserted);
  if (kernel.is(input(0), kI8)) kernel.needs_quantization_of(filler, output(0));
  kernel.copies_integers(output(0), filler, kWrongNumbers);
  if (kernel.has(filler)) return;
  // It pads int8 with the zero point, and int16 with 0.
  const bool is_int8 = kernel.is(output(0), kI8);
  kernel.needs_zero_point(output(0), is_int8 ? kInt8Range : Range(-256, 256),
                          is_int8 ? kFails : kWrongNumbers);
}

PREFLITE_KERNEL(kPad, AddPad) { pads(kernel); }
PREFLITE_MEMORY(kPad, Options(), State(56)) { memory.opens_operands(); }

PREFLITE_KERNEL(kPadV2, AddPadV2) { pads(kernel); }
PREFLITE_MEMORY(kPadV2, Options(), State(56)) { memory.opens_operands(); }

// It mirrors each axis at its stored end.
template <class Kernel>
constexpr bool mirrors_surplus(const Kernel& kernel) {
  const Ints made = kernel.shape(input(0));
  const Ints seen = kernel.seen_shape(input(0));
  for (int32_t axis = 0; axis < lesser(made.size(), Ints::kCapacity); ++axis) {
    if (seen[axis] != made[axis] && kernel.value(input(1), 2 * axis + 1) != 0) return true;
  }
  return seen.size() != made.size();
}

PREFLITE_KERNEL(kMirrorPad, AddMirrorPad) {  // mirror_pad.cc
  kernel.reads_operands(2);
  moves_elements(kernel, kF32 | kI8, kWrongNumbers);
  kernel.takes(input(1), kI32 | kI64);
  const Int rank = kernel.rank(input(0));
  kernel.needs_rank(input(1), 2);
  kernel.needs_size(input(1), 0, rank);
  kernel.uses_elements(input(1), 2 * rank);
  // Without options it repeats the edge, where the schema's default leaves the edge out.
  constexpr auto kMode = PREFLITE_OPTION(MirrorPadOptions, mode);
  kernel.needs(kernel.has_options(kMode), Rule::kNoOptions, {}, kDoubtful);
  // It mirrors the input once only.
  const bool repeats_edge = !kernel.has_options(kMode) || kernel.option(kMode) != 0;
  for (int32_t at = 0; at < 2 * lesser(rank, Ints::kCapacity); ++at)
    kernel.needs_value(input(1), at, up_to(kernel.size(input(0), at / 2) - (repeats_edge ? 0 : 1)),
                       kWrongNumbers);
  // Past the padding it repeats an element of the input, so it keeps within that.
  kernel.makes(output(0), padded_shape(kernel), Stored::kIndexed, kernel.rank(output(0)) == rank);
  if (!mirrors_surplus(kernel)) kernel.ignores_surplus(0, Reads::kByStoredSizes);
}
PREFLITE_MEMORY(kMirrorPad, Options(1, 4), State(20)) {
  memory.opens(input(0), input(1), output(0));
  // The stride of each dimension, in the output and in the input.
  for (int side = 0; side < 2; ++side) memory.scratch(memory.rank(input(0)), kIntBytes);
}

// resize_bilinear.cc, resize_nearest_neighbor.cc
template <class Kernel>
constexpr void resizes(Kernel& kernel, TypeSet types) {
  kernel.needs_operands(2);
  kernel.needs_constant(input(1));
  moves_elements(kernel, types);
  kernel.takes(input(1), kI32);
  kernel.needs_rank(input(0), 4);
  kernel.needs_elements(input(0), at_least(1));
  kernel.needs_shape(input(1), ints(2));
  const Ints made =
      kernel.shape(input(0)).set(1, kernel.value(input(1), 0)).set(2, kernel.value(input(1), 1));
  const Ints stored = kernel.shape(output(0));
  const bool is_extended = stored.size() < 4 && stored.extends_to(made);
  kernel.makes(output(0), made, is_extended ? Stored::kExtended : Stored::kImage);
}

PREFLITE_KERNEL(kResizeBilinear, AddResizeBilinear) {
  resizes(kernel, kF32 | kI8);
  if (kernel.is_set(PREFLITE_OPTION(ResizeBilinearOptions, half_pixel_centers)))
    kernel.needs_option(PREFLITE_OPTION(ResizeBilinearOptions, align_corners), 0);
}
PREFLITE_MEMORY(kResizeBilinear, Options(2), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kResizeNearestNeighbor, AddResizeNearestNeighbor) {
  resizes(kernel, kF32 | kI8 | kI16);
}
PREFLITE_MEMORY(kResizeNearestNeighbor, Options(2), State()) { memory.opens_operands(); }

// depth_to_space.cc, space_to_depth.cc
template <class Kernel>
constexpr void rearranges_depth(Kernel& kernel, OptionKey block_size) {
  kernel.needs_operands(1);
  moves_elements(kernel, kF32 | kI8);
  kernel.needs_rank(input(0), 4);
  kernel.needs_rank(output(0), 4);
  kernel.needs_option(block_size, at_least(1));
}

PREFLITE_KERNEL(kDepthToSpace, AddDepthToSpace) {
  constexpr auto kBlock = PREFLITE_OPTION(DepthToSpaceOptions, block_size);
  rearranges_depth(kernel, kBlock);
  const Int block = kernel.option(kBlock);
  const Ints image = kernel.shape(input(0));
  kernel.needs_multiple(input(0), 3, block * block);
  kernel.makes(output(0),
               ints(image[0], image[1] * block, image[2] * block, image[3] / (block * block)),
               Stored::kRewritten);
}
PREFLITE_MEMORY(kDepthToSpace, Options(4), State()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
}

PREFLITE_KERNEL(kSpaceToDepth, AddSpaceToDepth) {
  constexpr auto kBlock = PREFLITE_OPTION(SpaceToDepthOptions, block_size);
  rearranges_depth(kernel, kBlock);
  const Int block = kernel.option(kBlock);
  const Ints image = kernel.shape(input(0));
  for (int32_t axis = 1; axis < 3; ++axis) kernel.needs_multiple(input(0), axis, block);
  kernel.makes(output(0),
               ints(image[0], image[1] / block, image[2] / block, product(image[3], block * block)),
               Stored::kRewritten);
}
PREFLITE_MEMORY(kSpaceToDepth, Options(4), State()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
}

// batch_to_space_nd.cc, space_to_batch_nd.cc. Input 1 has a block's size along each axis but the
// first and the last, and input 2 what is cropped or padded at both ends of each.
template <class Kernel>
constexpr void rearranges_batch(Kernel& kernel) {
  kernel.needs_operands(3);
  moves_elements(kernel, kF32 | kI8, kWrongNumbers);
  for (int32_t at = 1; at < 3; ++at) {
    kernel.takes(input(at), kI32);
    kernel.needs_rank(input(at), kRuntimeRanks);
    kernel.uses_elements(input(at), at * (kernel.rank(input(0)) - 2));
    kernel.needs_values(input(at), at_least(at == 1 ? 1 : 0), kWrongNumbers);
  }
  kernel.needs_rank(input(0), {3, 4});
  kernel.needs_rank(output(0), kernel.rank(input(0)));
}

template <class Kernel>
constexpr Int margins_along(const Kernel& kernel, Int axis) {
  return kernel.value(input(2), 2 * axis - 2) + kernel.value(input(2), 2 * axis - 1);
}

PREFLITE_KERNEL(kBatchToSpaceNd, AddBatchToSpaceNd) {
  rearranges_batch(kernel);
  if (!kernel.knows(input(1)) || !kernel.knows(input(2))) return;
  const Ints block = kernel.values(input(1));
  Ints made = kernel.shape(input(0));
  kernel.needs_multiple(input(0), 0, block.elements(), kWrongNumbers);
  made.set(0, made[0] / block.elements());
  for (int32_t axis = 1; axis < lesser(made.size(), 4) - 1; ++axis)
    made.set(axis, made[axis] * block[axis - 1] - margins_along(kernel, axis));
  kernel.makes(output(0), made, Stored::kTrusted);
}
PREFLITE_MEMORY(kBatchToSpaceNd, Options(), State()) { memory.opens(input(0), output(0)); }

PREFLITE_KERNEL(kSpaceToBatchNd, AddSpaceToBatchNd) {
  rearranges_batch(kernel);
  if (!kernel.knows(input(1)) || !kernel.knows(input(2))) return;
  const Ints block = kernel.values(input(1));
  Ints made = kernel.shape(input(0));
  made.set(0, product(made[0], block.elements()));
  bool pads_any = false;
  for (int32_t axis = 1; axis < lesser(made.size(), 4) - 1; ++axis) {
    pads_any = pads_any || margins_along(kernel, axis) != 0;
    made.set(axis, (made[axis] + margins_along(kernel, axis)) / block[axis - 1]);
  }
  kernel.makes(output(0), made, Stored::kTrusted);
  // It pads with a field of its state that nothing sets: 0 in a fresh arena.
  if (pads_any)
    kernel.needs(kernel.zero_point(output(0)) == 0, Rule::kPadValue, output(0), kWrongNumbers);
}
PREFLITE_MEMORY(kSpaceToBatchNd, Options(), State(4)) { memory.opens(input(0), output(0)); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SPATIAL_HPP_
