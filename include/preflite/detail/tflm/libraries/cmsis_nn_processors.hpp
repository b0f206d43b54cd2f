// CMSIS-NN has three versions of many kernels. The rules go by those that GCC and Clang build;
// Arm Compiler's differ in a few choices.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_

#include "library.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// For a rule, which must allow for a processor that is not stated.
template <class Kernel>
constexpr bool may_have_helium(const Kernel& kernel) {
  return kernel.target().cpu == Cpu::kUnstated || kernel.target().cpu == Cpu::kCortexM55;
}

// For a size, which is of one processor.
template <class Memory>
constexpr bool has_helium(const Memory& memory) {
  return memory.target().cpu == Cpu::kCortexM55;
}
template <class Memory>
constexpr bool has_dsp_alone(const Memory& memory) {
  return memory.target().cpu == Cpu::kCortexM4;
}
template <class Memory>
constexpr bool is_by_arm_compiler(const Memory& memory) {
  return memory.target().arm_compiler == BuildFlag::kOn;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_
