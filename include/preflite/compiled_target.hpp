/// @file
/// The Target that the compiler's macros tell of.
#ifndef PREFLITE_COMPILED_TARGET_HPP_
#define PREFLITE_COMPILED_TARGET_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include "target.hpp"

namespace preflite {

/// @cond
namespace detail {

// These are static, since files of one program may have different macros.
static constexpr Cpu compiled_cpu() {
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__ARM_FEATURE_MVE)
  return Cpu::kCortexM55;
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__ARM_FEATURE_DSP)
  return Cpu::kCortexM4;
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
  return Cpu::kCortexM3;
#elif defined(CONFIG_IDF_TARGET_ESP32S3)
  return Cpu::kEsp32S3;
#elif defined(CONFIG_IDF_TARGET_ESP32P4)
  return Cpu::kEsp32P4;
#elif defined(CONFIG_IDF_TARGET)
  return Cpu::kEsp32;
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(ESP_PLATFORM)
  return Cpu::kRiscv32;
#else
  return sizeof(void*) == 8 ? Cpu::kHost64 : Cpu::kUnstated;
#endif
}

enum SmallestEnum { kItsOnlyValue };

static constexpr Target compiled_target() {
  Target target;
  target.cpu = compiled_cpu();
  // An enum's width is the one thing that the compiler itself always knows.
  if (target.cpu != Cpu::kUnstated)
    target.short_enums = sizeof(SmallestEnum) == 1 ? BuildFlag::kOn : BuildFlag::kOff;
#if defined(CMSIS_NN)
  target.library = KernelLibrary::kCmsisNn;
#elif defined(ESP_NN)
  target.library = KernelLibrary::kEspNn;
#endif
#if defined(TF_LITE_STATIC_MEMORY)
  target.static_memory = BuildFlag::kOn;
#endif
#if defined(USE_TFLM_COMPRESSION)
  target.compression = BuildFlag::kOn;
#endif
#if defined(KERNELS_OPTIMIZED_FOR_SIZE)
  target.kernels_for_size = BuildFlag::kOn;
#elif defined(KERNELS_OPTIMIZED_FOR_SPEED)
  target.kernels_for_size = BuildFlag::kOff;
#endif
#if defined(__ARMCC_VERSION)
  target.arm_compiler = BuildFlag::kOn;
#endif
  return target;
}

}  // namespace detail
/// @endcond

/// The processor that this file is compiled for, and what TFLM's own macros say of its build. A
/// macro that is absent proves nothing, and leaves its part unstated. For an ESP32's chip, include
/// `sdkconfig.h` first.
constexpr Target kCompiledTarget = detail::compiled_target();

/// That target with a kernel library, as in
/// `constexpr auto kTarget = compiled_with(KernelLibrary::kCmsisNn)`.
static constexpr Target compiled_with(KernelLibrary library) {
  Target target = kCompiledTarget;
  target.library = library;
  return target;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_COMPILED_TARGET_HPP_
