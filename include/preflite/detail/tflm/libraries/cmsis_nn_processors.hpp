// CMSIS-NN has three versions of many kernels. The entries go by those that GCC and Clang build;
// Arm Compiler's differ in a few choices.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_

#include "library.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// As bits of a set.
enum ArmVersions : unsigned {
  kPortable = 1,
  kDsp = 2,
  kHelium = 4,
  kDspOrHelium = 6,
  kEveryVersion = 7
};

// Those that the target may have.
constexpr unsigned arm_versions_of(Cpu cpu) {
  return cpu == Cpu::kUnstated    ? kEveryVersion
         : cpu == Cpu::kCortexM55 ? kHelium
         : cpu == Cpu::kCortexM4  ? kDsp
                                  : kPortable;
}

template <class Kernel>
constexpr bool may_have_helium(const Kernel& kernel) {
  return (arm_versions_of(kernel.target().cpu) & kHelium) != 0;
}

// These versions request one scratch buffer, and the others none.
template <class Kernel>
constexpr void requests_one_with(Kernel& kernel, unsigned versions) {
  const unsigned possible = arm_versions_of(kernel.target().cpu);
  const unsigned requesting = possible & versions;
  kernel.requests_instead({requesting == possible ? 1 : 0, requesting != 0 ? 1 : 0});
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_CMSIS_NN_PROCESSORS_HPP_
