// Layers that keep state between runs.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kSvdf, AddSvdf) {  // svdf.cc, svdf_common.cc
  kernel.takes_one_of({input(0), input(1), input(2)}, {{kF32, kF32, kF32}, {kI8, kI8, kI8 | kI16}});
  const uint64_t batches = kernel.dimension(input(0), 0);
  const uint64_t filters = kernel.dimension(input(1), 0);
  // A sum for each filter, as an int32 or a float.
  const uint64_t filter_sums = times(batches * kIntBytes, filters);
  kernel.scratch(filter_sums);
  // The integer kernel also keeps one for each unit, which is `rank` filters.
  const int32_t rank = kernel.option(PREFLITE_KEY(SVDFOptions, rank)).value_or(1);
  if (kernel.is(input(0), kI8 | kI16))
    kernel.scratch(filter_sums / static_cast<uint64_t>(rank > 1 ? rank : 1));
}

// unidirectional_sequence_lstm.cc
PREFLITE_KERNEL(kUnidirectionalSequenceLstm, AddUnidirectionalSequenceLSTM) {
  kernel.takes_one_of({input(0), input(2), input(19)},
                      {{kF32, kF32, kF32}, {kI8 | kI16, kI8, kI16}});
  // Four buffers for the gates' results, each the size of the cell state.
  const Operand cell = input(19);
  for (int buffer = 0; buffer < 4; ++buffer)
    kernel.scratch(times(kernel.elements(cell), element_bytes(kernel.type(cell))));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_
