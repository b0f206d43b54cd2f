// What holds for every kernel of TFLM, even for one of another release that has no entry here.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_

#include "../fault.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Before the kernel's own entry.
template <class Kernel>
constexpr void describe_every_kernel(Kernel& kernel) {
  // "Hybrid models are not supported on TFLite Micro", in conv_common.cc and its like.
  kernel.refuses_hybrid();
  kernel.refuses_custom_options_on_builtins();  // ../micro_interpreter.cc
  kernel.needs_writable_operands();
  for (int32_t at = 0; at < kernel.input_count(); ++at) kernel.needs_sound_sizes(input(at));
}

// After it, since it may rewrite an output's shape, or leave part of an input alone.
template <class Kernel>
constexpr void describe_every_output(Kernel& kernel) {
  kernel.needs_written_inputs();
  for (int32_t at = 0; at < kernel.operand_count(); ++at)
    kernel.needs_zero_point_with_scale(kernel.operand_at(at));
  for (int32_t at = 0; at < kernel.output_count(); ++at) {
    kernel.needs_sound_sizes(output(at));
    // CheckDynamicTensors, in ../micro_interpreter_graph.cc, takes [0] for an old scalar.
    kernel.needs(!kernel.shape(output(at)).has(0) || kernel.rank(output(at)) == 1, Rule::kEmpty,
                 output(at));
  }
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_EVERY_KERNEL_HPP_
