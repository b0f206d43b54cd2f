// Layers that multiply matrices.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_MATRIX_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_MATRIX_HPP_

#include "../../../target.hpp"
#include "weighted.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// fully_connected.cc, fully_connected_common.cc, fully_connected.h
PREFLITE_KERNEL(kFullyConnected, AddFullyConnected) {
  kernel.reads_operands(2);
  takes_weights(kernel);
  takes_bias(kernel, input(2), kI32 | kI64);
  kernel.needs_runtime_shapes();
  kernel.needs_rank(input(1), at_least(2));
  kernel.needs_rank(output(0), at_least(1));
  parses_type(kernel, PREFLITE_OPTION(FullyConnectedOptions, quantized_bias_type));
  // The parser knows shuffled weights too, and the kernel reads them as plain ones.
  constexpr auto kFormat = PREFLITE_OPTION(FullyConnectedOptions, weights_format);
  kernel.needs_option(kFormat, 0, kernel.option(kFormat) == 1 ? kWrongNumbers : kFails);
  // It takes the number of rows from its output, and never looks at its input's shape.
  kernel.ignores_surplus(0, Reads::kInARow);
  const Int units = kernel.size(input(1), -2);
  const Int depth = kernel.size(input(1), -1);
  const Int rows = kernel.elements(input(0)) / depth;
  const bool asks_for_rank = kernel.is_set(PREFLITE_OPTION(FullyConnectedOptions, keep_num_dims));
  // LiteRT too leaves out what fills no row, unless it is to keep the rank.
  if (product(rows, depth) != kernel.elements(input(0)))
    kernel.needs_multiple(input(0), -1, depth, asks_for_rank ? kWrongNumbers : kDoubtful);
  kernel.uses_elements(input(2), units);
  const bool keeps_rank = asks_for_rank && kernel.size(input(0), -1) == depth;
  const Ints made = keeps_rank ? kernel.shape(input(0)).set(-1, units) : ints(rows, units);
  const Int stored_units = kernel.size(output(0), -1);
  const bool asserts = kernel.is(input(0), kF32) ? stored_units != units : stored_units > units;
  kernel.makes(output(0), made,
               asserts                 ? Stored::kAsserted
               : stored_units == units ? Stored::kFlat
                                       : Stored::kTrusted);

  rescales_sums(kernel, kernel.rank(input(1)) - 2, input(2));
  kernel.needs_zero_point(input(1), 0);
  clamps_by_activation(kernel, PREFLITE_OPTION(FullyConnectedOptions, fused_activation_function));
  if (!kernel.is(input(0), kQuantized)) return;
  if (kernel.scale_count(input(1)) <= 1) {
    // GetQuantizedConvolutionMultipler, in ../../kernels/kernel_util.cc.
    kernel.needs_bias_scale(input(2), real_product(kernel.scale(input(0)), kernel.scale(input(1))),
                            0.02 * kernel.scale(output(0)));
    return;
  }
  kernel.needs(!kernel.is(input(1), kI4), Rule::kPerChannel, input(1));
  // Older releases take the first channel's scale for all, and say nothing. No release of an
  // optimized library takes them for 16x8, so there a newer one is no cure.
  if (kernel.is(input(0), kI8) || kernel.target().library == KernelLibrary::kReference)
    kernel.advises(Rule::kNeedsPerChannelKernel);
}

template <class Memory>
constexpr void prepares_dense(Memory& memory) {
  memory.opens(input(0), input(1), input(2), output(0));
  const Int scales = memory.scale_count(input(1));
  if (!memory.is(input(0), kF32) && scales > 1) keeps_factors(memory, scales);
}

PREFLITE_MEMORY(kFullyConnected, Options(5, 16), State(48, 64).decompressing(2)) {
  prepares_dense(memory);
  unpacks_int4(memory);
  decompresses_weights(memory, input(2));
}

PREFLITE_KERNEL(kBatchMatmul, AddBatchMatMul) {  // batch_matmul.cc, batch_matmul_common.cc
  kernel.needs_operands(2);
  kernel.takes_alike({input(0), input(1), output(0)}, kF32 | kI8 | kI16);
  for (int32_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), {2, 5});
  const Ints left = kernel.shape(input(0));
  const Ints right = kernel.shape(input(1));
  const bool turns_left = kernel.is_set(PREFLITE_OPTION(BatchMatMulOptions, adj_x));
  const bool turns_right = kernel.is_set(PREFLITE_OPTION(BatchMatMulOptions, adj_y));
  const Int depth = left[turns_left ? -2 : -1];
  kernel.needs_size(input(1), turns_right ? -1 : -2, depth);
  for (int32_t axis = -3; axis >= -5; --axis) {
    if (left[axis] != 1 && right[axis] != 1) kernel.needs_size(input(1), axis, left[axis]);
  }
  const Ints made = broadcast(left, right)
                        .set(-2, left[turns_left ? -1 : -2])
                        .set(-1, right[turns_right ? -2 : -1]);
  // It rewrites the output's sizes, within their rank and their product.
  const bool has_room = kernel.rank(output(0)) >= made.size() &&
                        kernel.elements(output(0)) == made.elements() &&
                        !kernel.shape(output(0)).has_negative();
  kernel.makes(output(0), made, has_room ? Stored::kRewritten : Stored::kAsserted);
  kernel.needs_scales(2);
  kernel.needs_zero_points(kI16, 0);
  const double factor = real_product(scale_ratio(kernel), kernel.scale(input(1)));
  if (kernel.is(input(0), kI16)) kernel.needs_factor(factor, kFactorsOfInt64);
  if (kernel.is(input(0), kI8)) kernel.rescales(factor, real_of(depth) * UINT8_MAX * UINT8_MAX);
}

// A whole tensor, with its last two axes swapped, which stays for good.
template <class Memory>
constexpr void keeps_transposed(Memory& memory, Operand operand) {
  memory.keeps(memory.size_of(Struct::kTfLiteEvalTensor));
  memory.keeps(int_array_bytes(memory.rank(operand)));
  memory.keeps(memory.data_bytes(operand));
}

template <class Memory>
constexpr void prepares_matrix_product(Memory& memory) {
  memory.opens_operands();
  if (memory.is(input(0), kQuantized))
    memory.keeps(memory.size_of(Struct::kQuantizationOpDataBatchMatmul));
  if (memory.is_set(PREFLITE_KEY(BatchMatMulOptions, adj_x))) keeps_transposed(memory, input(0));
  if (!memory.is_set(PREFLITE_KEY(BatchMatMulOptions, adj_y))) keeps_transposed(memory, input(1));
  memory.copies_shape(output(0));
}

PREFLITE_MEMORY(kBatchMatmul, Options(3), State(16, 32)) { prepares_matrix_product(memory); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_MATRIX_HPP_
