// The builds of TFLM that a target leaves open, as far as they differ in the arena.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_BUILDS_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_BUILDS_HPP_

#include <stddef.h>

#include "../../../target.hpp"
#include "../libraries/esp_nn_scratch.hpp"
#include "layout.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The library that is written for the processor, or else the reference.
constexpr KernelLibrary optimized_library_of(Cpu cpu) {
  const bool is_esp = cpu == Cpu::kEsp32 || cpu == Cpu::kEsp32S3 || cpu == Cpu::kEsp32P4;
  return is_cortex_m(cpu) ? KernelLibrary::kCmsisNn
         : is_esp         ? KernelLibrary::kEspNn
                          : KernelLibrary::kReference;
}

constexpr Target with_compression_stated(Target target, BuildFlag if_unstated) {
  if (target.compression == BuildFlag::kUnstated) target.compression = if_unstated;
  return target;
}

// A compressed model runs with this flag only.
constexpr Target fit_for_compression(const Target& target) {
  return with_compression_stated(target, BuildFlag::kOn);
}

// Each states its processor, its library, and the version if that matters. The reference's come
// first.
class Builds {
 public:
  constexpr explicit Builds(const Target& target) : target_(target) {
    const bool is_any = target.cpu == Cpu::kUnstated;
    // On 32 bits, the reference kernels differ by the width of an enum alone.
    add(is_any ? Cpu::kCortexM4 : target.cpu, KernelLibrary::kReference);
    if (is_any) add(Cpu::kRiscv32, KernelLibrary::kReference);
    constexpr Cpu kWithLibrary[] = {Cpu::kCortexM3, Cpu::kCortexM4, Cpu::kCortexM55,
                                    Cpu::kEsp32,    Cpu::kEsp32S3,  Cpu::kEsp32P4};
    for (const Cpu cpu : kWithLibrary) {
      if (is_any || cpu == target.cpu) add(cpu, optimized_library_of(cpu));
    }
    // A caller may pair a library with a processor that it was not written for.
    if (count_ == 0) add(target.cpu, target.library);
  }

  constexpr size_t size() const { return count_; }
  constexpr const Target* begin() const { return all_; }
  constexpr const Target* end() const { return all_ + count_; }

 private:
  constexpr void add(Cpu cpu, KernelLibrary library) {
    if (target_.library != KernelLibrary::kUnstated && target_.library != library) return;
    const bool has_versions = library == KernelLibrary::kEspNn && !target_.version.is_stated() &&
                              (cpu == Cpu::kEsp32S3 || cpu == Cpu::kEsp32P4);
    if (!has_versions) return add_one(cpu, library, target_.version);
    // The first of each run of releases that take the same scratch.
    add_one(cpu, library, kEspNn112);
    if (cpu == Cpu::kEsp32S3) add_one(cpu, library, kEspNn120);
    if (cpu == Cpu::kEsp32S3) add_one(cpu, library, kEspNn121);
    add_one(cpu, library, kEspNn123);
  }

  constexpr void add_one(Cpu cpu, KernelLibrary library, LibraryVersion version) {
    Target& build = all_[count_++];
    build = target_;
    build.cpu = cpu;
    build.library = library;
    build.version = version;
  }

  // What a target that states nothing may be.
  static constexpr size_t kMostBuilds = 12;

  Target target_;
  Target all_[kMostBuilds] = {};
  size_t count_ = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_BUILDS_HPP_
