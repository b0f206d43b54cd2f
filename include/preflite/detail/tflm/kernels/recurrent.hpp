// Layers that keep state between runs.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_

#include "weighted.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kSvdf, AddSvdf) {  // svdf.cc, svdf_common.cc
  const Operand features = input(1);
  const Operand times = input(2);
  const Operand bias = input(3);
  const Operand state = input(4);
  // Prepare frees the bias, so that is not optional.
  kernel.needs_operands(5);
  kernel.takes_one_of({input(0), features, times}, {{kF32, kF32, kF32}, {kI8, kI8, kI8 | kI16}});
  kernel.takes_one_of({input(0), bias, output(0)}, {{kF32, kF32, kF32}, {kI8, kI32, kI8}});
  kernel.needs_type_of(state, times);
  kernel.needs_variable(state);

  constexpr auto kRank = PREFLITE_OPTION(SVDFOptions, rank);
  const Int batches = kernel.size(input(0), 0);
  const Int filters = kernel.size(features, 0);
  const Int units = filters / kernel.option(kRank);
  const Int memory = kernel.size(times, 1);
  kernel.needs_option(kRank, at_least(1));
  kernel.needs_rank(input(0), 2);
  kernel.needs_shape(features, ints(filters, kernel.size(input(0), 1)));
  kernel.needs_multiple(features, 0, kernel.option(kRank));
  kernel.needs_shape(times, ints(filters, memory));
  kernel.needs_size(bias, 0, units);
  kernel.needs_shape(state, ints(batches, product(memory, filters)));
  kernel.makes(output(0), ints(batches, units), Stored::kAsserted);
  constexpr auto kActivation = PREFLITE_OPTION(SVDFOptions, fused_activation_function);
  kernel.needs_option(kActivation, {kNoActivation, kRelu6}, kDoubtful);
  if (!kernel.is(input(0), kI8 | kI16)) return;

  kernel.needs_scales(5);
  kernel.needs_bias_scale(bias, real_product(kernel.scale(state), kernel.scale(times)), 1e-5);
  // It reads no activation, and no zero point of the weights or the bias. LiteRT has it so too.
  never_clamps(kernel, kActivation, kDoubtful);
  for (int32_t at = 1; at < 4; ++at) kernel.needs_zero_point(input(at), 0, kDoubtful);
  kernel.needs_zero_points(kI16, 0, kDoubtful);
}

template <class Memory>
constexpr void prepares_svdf(Memory& memory) {
  const Int batches = memory.size(input(0), 0);
  memory.opens_operands();
  // A sum for each filter, as an int32 or a float. The integer kernel also has one for each unit.
  memory.scratch(product(batches, memory.size(input(1), 0)), kIntBytes);
  if (memory.is(input(0), kI8)) memory.scratch(memory.elements(output(0)), kIntBytes);
}

PREFLITE_MEMORY(kSvdf, Options(8, 12), State(36)) { prepares_svdf(memory); }

// The places of an LSTM's inputs. Each range is of its four gates, or of three for the peepholes.
struct LstmInputs {
  static constexpr int32_t kWeights = 1;
  static constexpr int32_t kRecurrentWeights = 5;
  static constexpr int32_t kPeepholes = 9;
  static constexpr int32_t kBiases = 12;
  static constexpr int32_t kProjection = 16;
  static constexpr int32_t kHiddenState = 18;
  static constexpr int32_t kCellState = 19;
  static constexpr int32_t kNormalization = 20;
  static constexpr int32_t kCount = 24;
  static constexpr int32_t kGates = 4;
};

// ValidateTensorStatus, in lstm_eval.cc.
template <class Kernel>
constexpr void takes_plain_lstm(Kernel& kernel) {
  using In = LstmInputs;
  kernel.needs_input_count(In::kCount);
  for (int32_t at = 0; at < In::kCount; ++at) {
    const bool is_plain = at < In::kPeepholes || (at >= In::kBiases && at < In::kProjection) ||
                          at == In::kHiddenState || at == In::kCellState;
    if (is_plain) kernel.needs_present(input(at));
    if (!is_plain) kernel.needs_omitted(input(at));
  }
  kernel.takes_one_of({input(0), input(2), input(In::kCellState)},
                      {{kF32, kF32, kF32}, {kI8 | kI16, kI8, kI16}});
  kernel.needs_type_of(input(In::kHiddenState), input(0));
  kernel.needs_type_of(output(0), input(0));
  for (int32_t at = In::kWeights; at < In::kPeepholes; ++at)
    kernel.needs_type_of(input(at), input(2));
  for (int32_t at = In::kBiases; at < In::kProjection; ++at)
    kernel.takes_one_of({input(0), input(at)}, {{kF32, kF32}, {kI8, kI32}, {kI16, kI64}},
                        kWrongNumbers);
  for (int32_t at = In::kHiddenState; at <= In::kCellState; ++at) kernel.needs_variable(input(at));
}

// PrepareGateParametersInteger, in lstm_eval_common.cc.
template <class Kernel>
constexpr void rescales_lstm_gates(Kernel& kernel) {
  using In = LstmInputs;
  const Operand hidden = input(In::kHiddenState);
  const Operand cell = input(In::kCellState);
  kernel.needs_scales(In::kPeepholes);
  for (int32_t at = In::kWeights; at < In::kPeepholes; ++at) {
    kernel.needs(kernel.scale_count(input(at)) <= 1, Rule::kPerChannel, input(at), kWrongNumbers);
    kernel.needs_zero_point(input(at), 0);
    // A gate's sum has 12 bits of fraction.
    const double step = real_product(kernel.scale(at < In::kRecurrentWeights ? input(0) : hidden),
                                     kernel.scale(input(at)));
    if (kernel.is(input(0), kI16)) kernel.needs_factor(step * (1 << 12), kFactorsOfInt64);
  }
  for (int32_t gate = 0; gate < In::kGates; ++gate) {
    kernel.assumes_bias_scales(input(In::kBiases + gate), input(In::kWeights + gate));
    kernel.needs_48_bits(input(In::kBiases + gate));
  }
  kernel.needs_scale(hidden);
  kernel.needs_scale(cell);
  kernel.needs_zero_point(cell, 0, kDoubtful);
  // Its tanh takes the cell's scale for the nearest power of two.
  kernel.needs_fixed_scale(cell, nearest_power_of_two(kernel.scale(cell)), 0.02, kWrongNumbers);
  kernel.copies_integers(output(0), hidden, kWrongNumbers, {-1, 1});  // lstm_eval.h
}

// unidirectional_sequence_lstm.cc, lstm_eval_common.cc
PREFLITE_KERNEL(kUnidirectionalSequenceLstm, AddUnidirectionalSequenceLSTM) {
  using In = LstmInputs;
  kernel.needs_operands(at_least(1));
  takes_plain_lstm(kernel);
  // CalculateLstmGate, in lstm_eval.h, aborts on any other.
  kernel.needs_option(PREFLITE_OPTION(UnidirectionalSequenceLSTMOptions, fused_activation_function),
                      kTanh);
  const Ints sequence = kernel.shape(input(0));
  const bool is_time_major =
      kernel.is_set(PREFLITE_OPTION(UnidirectionalSequenceLSTMOptions, time_major));
  const Int units = kernel.size(input(In::kHiddenState), 1);
  kernel.needs_runtime_shapes();
  kernel.needs_rank(input(0), 3);
  for (int32_t gate = 0; gate < In::kGates; ++gate) {
    kernel.needs_shape(input(In::kWeights + gate), ints(units, sequence[2]));
    kernel.needs_shape(input(In::kRecurrentWeights + gate), ints(units, units));
    kernel.needs_shape(input(In::kBiases + gate), ints(units));
  }
  for (int32_t at = In::kHiddenState; at <= In::kCellState; ++at)
    kernel.needs_elements(input(at), product(sequence[is_time_major ? 1 : 0], units));
  kernel.makes(output(0), ints(sequence[0], sequence[1], units), Stored::kAsserted);
  if (kernel.is(input(0), kQuantized)) rescales_lstm_gates(kernel);
}

// Each buffer is for the results of gates, and has the size of the cell state.
template <class Memory>
constexpr void prepares_lstm(Memory& memory, int buffers) {
  memory.opens_operands();
  for (int at = 0; at < buffers; ++at)
    memory.scratch(memory.data_bytes(input(LstmInputs::kCellState)));
}

PREFLITE_MEMORY(kUnidirectionalSequenceLstm, Options(16), State(688)) { prepares_lstm(memory, 4); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_RECURRENT_HPP_
