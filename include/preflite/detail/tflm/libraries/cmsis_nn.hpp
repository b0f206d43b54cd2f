// Where CMSIS-NN differs from the reference. The files are in kernels/cmsis_nn/.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_

#include "cmsis_nn_convolution.hpp"
#include "cmsis_nn_processors.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kAdd) { kernel.needs_zero_points(kI16, 0); }  // add.cc

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kFullyConnected) {  // fully_connected.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  kernel.needs_rank(output(0), {2, 4});
  const bool is_per_channel = kernel.scale_count(input(1)) > 1;
  if (kernel.is(input(0), kI16)) {
    kernel.needs(!is_per_channel, Rule::kPerChannel, input(1));
    kernel.takes(input(2), kI64, kWrongNumbers);
    kernel.needs_zero_points(kI16, 0);
  }
  const bool is_int8 = kernel.is(input(0), kI8) && kernel.is(input(1), kI8);
  const bool is_convolved =
      is_int8 && kernel.rank(output(0)) > 2 && kernel.size(input(1), -1) % 4 == 0;
  // Helium keeps sums of the weights.
  const bool may_keep_sums = is_int8 && may_have_helium(kernel);
  kernel.requests_instead(is_convolved ? Range(is_per_channel ? 0 : 1)
                                       : up_to(may_keep_sums ? 1 : 0));
  // It means to assert that it has the buffer, but compares the buffer's index with 4.
  const Range earlier = kernel.earlier_requests();
  if (is_convolved && !is_per_channel)
    kernel.needs(earlier.low >= 4, Rule::kEarlyScratch, {}, earlier.high < 4 ? kFails : kDoubtful);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSoftmax) {  // softmax.cc
  // arm_softmax_s16.c does not saturate, and a lone class comes to just above 1.
  if (kernel.is(input(0), kI16)) kernel.needs_size(input(0), -1, at_least(2), kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kBatchMatmul) {  // batch_matmul.cc
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  if (kernel.is(input(0), kI8)) requests_one_with(kernel, kHelium);
  for (int64_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), {2, 4});
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kAveragePool2D) {  // pooling.cc
  if (kernel.is(input(0), kQuantized)) requests_one_with(kernel, kDsp);
}

// maximum_minimum.cc extends every shape to rank 4, whatever the type.
template <class Kernel>
constexpr void extends_to_rank_4(Kernel& kernel) {
  for (int64_t at = 0; at < kernel.operand_count(); ++at) {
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
  if (kernel.shape(input(0)).without_ones().size() == 2 && kernel.rank(input(0)) == 2)
    kernel.needs_value(input(1), 0, 1, kWrongNumbers);
}

PREFLITE_LIBRARY_KERNEL(kCmsisNn, kSvdf) {  // svdf.cc
  is_fast_if(kernel, kernel.is(input(0), kI8));
  if (kernel.is(input(4), kI8)) kernel.needs_zero_point(input(4), 0, kWrongNumbers);
}

// unidirectional_sequence_lstm.cc
PREFLITE_LIBRARY_KERNEL(kCmsisNn, kUnidirectionalSequenceLstm) {
  using In = LstmInputs;
  is_fast_if(kernel, kernel.is(input(0), kQuantized));
  for (int64_t at = In::kWeights; at < In::kProjection; ++at) kernel.needs_constant(input(at));
  if (!kernel.is(input(0), kQuantized)) return;
  kernel.requests_instead(3);
  kernel.advises(Rule::kLosesState);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_HPP_
