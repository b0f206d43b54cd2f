/// @file
/// The build of TFLM that a model is judged for.
#ifndef PREFLITE_TARGET_HPP_
#define PREFLITE_TARGET_HPP_

#include <stdint.h>

namespace preflite {

/// A family of processors on which TFLM behaves alike.
enum class Cpu : uint8_t {
  kUnstated,   ///< Any 32-bit microcontroller.
  kCortexM3,   ///< Cortex-M without DSP instructions: M0, M0+, M1, M3 and M23.
  kCortexM4,   ///< Cortex-M with them: M4, M7, M33 and M35P.
  kCortexM55,  ///< Cortex-M with Helium (MVE): M52, M55 and M85.
  kRiscv32,    ///< 32-bit RISC-V.
  kEsp32,      ///< An ESP32 without vector instructions: the first, the S2, and the C and H series.
  kEsp32S3,    ///< The ESP32-S3.
  kEsp32P4,    ///< The ESP32-P4.
  kHost64,     ///< A 64-bit computer, where people test.
};

/// The kernels that TFLM is built with.
enum class KernelLibrary : uint8_t {
  kUnstated,   ///< Any that the processor can run; the reference kernels decide the errors.
  kReference,  ///< TFLM's own portable kernels.
  kCmsisNn,    ///< Arm's CMSIS-NN.
  kEspNn,      ///< Espressif's ESP-NN.
};

/// A kernel library's version.
struct LibraryVersion {
  /// Major, minor and patch; all 0 if unstated. SDKs define those words as macros.
  uint8_t parts[3] = {};

  /// Whether a version is given.
  constexpr bool is_stated() const { return parts[0] != 0 || parts[1] != 0 || parts[2] != 0; }
};

/// Whether TFLM is built with a macro or an option.
enum class BuildFlag : uint8_t {
  kUnstated,  ///< Either; for the arena's size, as TFLM's own build files have it.
  kOff,       ///< Without it.
  kOn,        ///< With it.
};

/// A release of TFLM.
enum class TflmRelease : uint8_t {
  kDescribed,  ///< The one that PREFLITE_TFLM_REVISION names.
};

/// An Arm Ethos-U NPU, as Vela's `--accelerator-config` names it.
struct Npu {
  uint8_t product = 0;  ///< 55, 65 or 85; 0 if unstated.
  uint16_t macs = 0;    ///< Its multiply-accumulates per cycle.

  /// Whether an NPU is given.
  constexpr bool is_stated() const { return product != 0; }
};

/// A build of TFLM. What is left unstated is taken at its worst. Fields are only ever appended.
struct Target {
  Cpu cpu = Cpu::kUnstated;                           ///< The processor.
  KernelLibrary library = KernelLibrary::kUnstated;   ///< The kernels.
  LibraryVersion version{};                           ///< Their version.
  BuildFlag static_memory = BuildFlag::kUnstated;     ///< `TF_LITE_STATIC_MEMORY`.
  BuildFlag compression = BuildFlag::kUnstated;       ///< `USE_TFLM_COMPRESSION`.
  BuildFlag kernels_for_size = BuildFlag::kUnstated;  ///< `KERNELS_OPTIMIZED_FOR_SIZE`.
  TflmRelease release = TflmRelease::kDescribed;      ///< TFLM's release.
  Npu npu{};                                          ///< The NPU beside the processor.
  BuildFlag short_enums = BuildFlag::kUnstated;       ///< `-fshort-enums`.
  BuildFlag arm_compiler = BuildFlag::kUnstated;      ///< Arm Compiler 6, in place of GCC or Clang.

  /// The size of a pointer there.
  constexpr uint32_t pointer_bytes() const { return cpu == Cpu::kHost64 ? 8 : 4; }
};

}  // namespace preflite

#endif  // PREFLITE_TARGET_HPP_
