// The builds of TFLM that a target leaves open, as far as they differ in the arena.
#ifndef PREFLITE_HOST_DETAIL_ARENA_BUILDS_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_BUILDS_HPP_

#include <algorithm>
#include <vector>

#include "../../../detail/tflm/libraries.hpp"
#include "../../tflm_target.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace tflm = preflite::detail::tflm;

// The first of each run of releases that take the same scratch. Elsewhere, all do.
inline std::vector<LibraryVersion> versions_of(Cpu cpu, KernelLibrary library) {
  if (library == KernelLibrary::kEspNn && cpu == Cpu::kEsp32S3)
    return {tflm::kEspNn112, tflm::kEspNn120, tflm::kEspNn121, tflm::kEspNn123};
  if (library == KernelLibrary::kEspNn && cpu == Cpu::kEsp32P4)
    return {tflm::kEspNn112, tflm::kEspNn123};
  return {LibraryVersion()};
}

// Each states its processor, its library, and the version if that matters.
inline std::vector<Target> builds_of(const Target& target) {
  std::vector<Target> builds;
  const auto add = [&](Cpu cpu, KernelLibrary library) {
    if (target.library != KernelLibrary::kUnstated && target.library != library) return;
    for (const LibraryVersion version :
         target.version.is_stated() ? std::vector{target.version} : versions_of(cpu, library)) {
      Target& build = builds.emplace_back(target);
      build.cpu = cpu;
      build.library = library;
      build.version = version;
    }
  };
  const bool is_any = target.cpu == Cpu::kUnstated;
  // On 32 bits, the reference kernels differ by the width of an enum alone.
  for (const Cpu cpu :
       is_any ? std::vector{Cpu::kCortexM4, Cpu::kRiscv32} : std::vector{target.cpu})
    add(cpu, KernelLibrary::kReference);
  for (const CpuName& family : kCpuNames) {
    if (is_optimized(family.optimized) && (is_any || family.cpu == target.cpu))
      add(family.cpu, family.optimized);
  }
  // A caller may pair a library with a processor that it was not written for.
  if (builds.empty()) add(target.cpu, target.library);
  return builds;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_BUILDS_HPP_
