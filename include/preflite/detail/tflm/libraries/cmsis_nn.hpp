// Where CMSIS-NN differs from the reference. The files are in kernels/cmsis_nn/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_

#include "cmsis_nn_convolution.hpp"
#include "cmsis_nn_processors.hpp"
#include "cmsis_nn_scratch.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kAdd) { kernel.needs_zero_points(kI16, 0); }  // add.cc

// A dense layer over a sequence becomes a convolution of 1x1.
template <class Kernel>
constexpr bool is_convolved(const Kernel& kernel) {
  return kernel.is(input(0), kI8) && kernel.is(input(1), kI8) && kernel.rank(output(0)) > 2 &&
         kernel.size(input(1), -1) % 4 == 0;
}

// That one means to assert that it has its scratch buffer, but compares the buffer's index with 4.
constexpr int32_t kRequestsBeforeConvolved = 4;

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kFullyConnected) {  // fully_connected.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.needs_rank(output(0), {2, 4});
  const bool is_per_channel = kernel.scale_count(input(1)) > 1;
  if (kernel.is(input(0), kI16)) {
    kernel.needs(!is_per_channel, Rule::kPerChannel, input(1));
    kernel.takes(input(2), kI64, kWrongNumbers);
    kernel.needs_zero_points(kI16, 0);
  }
  const Range earlier = kernel.earlier_requests();
  if (is_convolved(kernel) && !is_per_channel)
    kernel.needs(earlier.low() >= kRequestsBeforeConvolved, Rule::kEarlyScratch, {},
                 earlier.high() < kRequestsBeforeConvolved ? kFails : kDoubtful);
}

// Helium's kernels take the sum of each row of the weights. For speed, it is made once and kept.
template <class Memory>
constexpr void sums_rows(Memory& memory, Int rows, bool can_keep) {
  if (!has_helium(memory)) return;
  if (can_keep && memory.target().kernels_for_size != BuildFlag::kOn)
    return memory.keeps(rows, kIntBytes);
  memory.scratch(rows, kIntBytes);
}

PREFLITE_LIBRARY_MEMORY(kCmsisNn, kFullyConnected, State(72, 96).decompressing(2)) {
  const Int units = memory.size(output(0), -1);
  prepares_dense(memory);
  if (is_convolved(memory)) {
    // The convolution takes a multiplier and a shift for each channel.
    if (memory.scale_count(input(1)) <= 1) memory.scratch(2 * units, kIntBytes);
    memory.scratch_if_any(pointwise_bytes(memory, memory.size(input(1), -1)));
  } else if (memory.is(input(0), kI8) && memory.is(input(1), kI8)) {
    const bool has_fixed_bias = !memory.has(input(2)) || memory.is_constant(input(2));
    sums_rows(memory, units, memory.is_constant(input(1)) && has_fixed_bias);
  }
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSoftmax) {  // softmax.cc
  // arm_softmax_s16.c does not saturate, and a lone class comes to just above 1.
  if (kernel.is(input(0), kI16)) kernel.needs_size(input(0), -1, at_least(2), kWrongNumbers);
}
PREFLITE_LIBRARY_MEMORY(kCmsisNn, kSoftmax, State(64, 88)) { prepares_softmax(memory); }

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kBatchMatmul) {  // batch_matmul.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  for (int32_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), {2, 4});
}
PREFLITE_LIBRARY_MEMORY(kCmsisNn, kBatchMatmul, State(36, 56)) {
  prepares_matrix_product(memory);
  const bool turns_right = memory.is_set(PREFLITE_KEY(BatchMatMulOptions, adj_y));
  if (memory.is(input(0), kI8))
    sums_rows(memory, memory.size(input(1), turns_right ? -2 : -1), false);
}

PREFLITE_LIBRARY_MEMORY(kCmsisNn, kAveragePool2D, State(36)) {  // pooling.cc
  memory.opens(input(0), output(0), input(0), output(0));
  // A sum for each channel.
  if (memory.is(input(0), kQuantized) && has_dsp_alone(memory))
    memory.scratch(memory.size(input(0), 3), kIntBytes);
}
PREFLITE_LIBRARY_MEMORY(kCmsisNn, kMaxPool2D, State(36)) { memory.opens(input(0), output(0)); }

// maximum_minimum.cc extends every shape to rank 4, whatever the type.
template <class Kernel>
constexpr void extends_to_rank_4(Kernel& kernel) {
  for (int32_t at = 0; at < kernel.operand_count(); ++at) {
    kernel.needs_rank(kernel.operand_at(at), up_to(4));
    if (kernel.is(input(0), kI8)) kernel.needs_no_surplus(kernel.operand_at(at));
  }
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kMaximum) { extends_to_rank_4(kernel); }
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kMinimum) { extends_to_rank_4(kernel); }

// pad.cc sees the last four axes only.
template <class Kernel>
constexpr void pads_rank_4(Kernel& kernel) {
  if (kernel.is(input(0), kI8) && kernel.size(output(0), -5) != 1)
    kernel.needs_rank(input(0), up_to(4), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kPad) { pads_rank_4(kernel); }
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kPadV2) { pads_rank_4(kernel); }

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kTranspose) {  // transpose.cc
  if (!kernel.is(input(0), kI8)) return;
  kernel.needs_no_surplus(input(0));
  // Its Eval drops the error of its int8 helper, and leaves the output as it was.
  kernel.needs_rank(input(0), up_to(4), kWrongNumbers);
  // arm_transpose_s8.c swaps two axes, whatever their order.
  if (kernel.rank(input(0)) == 2 && !kernel.shape(input(0)).has(1))
    kernel.needs_value(input(1), 0, 1, kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSvdf) {  // svdf.cc
  is_fast_if(kernel, kernel.is(input(0), kI8));
  // Built for speed, Helium's kernel sums the rows once, in its Prepare.
  const Cpu cpu = kernel.target().cpu;
  if (kernel.is(input(0), kI8) && may_have_helium(kernel) &&
      kernel.target().kernels_for_size != BuildFlag::kOn)
    kernel.needs(kernel.is_constant(input(1)), Rule::kConstant, input(1),
                 cpu == Cpu::kUnstated ? kDoubtful : kFails);
  if (!kernel.is(input(4), kI8)) return;
  kernel.needs_zero_point(input(4), 0, kWrongNumbers);
  // Built for size, it sums the rows in every run, but requests room for that with Helium only.
  if (kernel.target().kernels_for_size == BuildFlag::kOn)
    kernel.needs(cpu == Cpu::kCortexM55, Rule::kNoScratch, {},
                 cpu == Cpu::kUnstated ? kDoubtful : kFails);
}
PREFLITE_LIBRARY_MEMORY(kCmsisNn, kSvdf, State(40, 48).for_size(4)) {
  prepares_svdf(memory);
  if (memory.is(input(0), kI8)) sums_rows(memory, memory.size(input(1), 0), true);
}

// unidirectional_sequence_lstm.cc
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kUnidirectionalSequenceLstm) {
  using In = LstmInputs;
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  for (int32_t at = In::kWeights; at < In::kProjection; ++at) kernel.needs_constant(input(at));
  if (kernel.is(input(0), kQuantized)) kernel.advises(Rule::kLosesState);
}
PREFLITE_LIBRARY_MEMORY(kCmsisNn, kUnidirectionalSequenceLstm, State(912, 1008)) {
  const bool is_quantized = memory.is(input(0), kQuantized);
  prepares_lstm(memory, is_quantized ? 3 : 4);
  if (!is_quantized) return;
  // The sum of each row of each gate's two matrices.
  const Int units = memory.size(input(LstmInputs::kHiddenState), 1);
  const Int sum_bytes = memory.is(input(0), kI8) ? kIntBytes : kInt64Bytes;
  memory.keeps_blocks(2 * LstmInputs::kGates, units * sum_bytes);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
