// The names by which people give a target.
#ifndef PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_

#include <algorithm>
#include <string>
#include <vector>

#include "../../../version.hpp"
#include "../../escape.hpp"
#include "../../tflm_target.hpp"

namespace preflite {
namespace host {

namespace detail {

struct CpuName {
  Cpu cpu;
  KernelLibrary optimized;  // The library that is written for it, if there is one.
  std::string_view names;   // Its family's own comes first. "cortex-" may be left out.
};

inline constexpr CpuName kCpuNames[] = {
    {Cpu::kCortexM3, KernelLibrary::kCmsisNn,
     "cortex-m3 cortex-m0 cortex-m0plus cortex-m1 cortex-m23"},
    {Cpu::kCortexM4, KernelLibrary::kCmsisNn,
     "cortex-m4 cortex-m4f cortex-m7 cortex-m7f cortex-m33 cortex-m33f cortex-m35p"},
    {Cpu::kCortexM55, KernelLibrary::kCmsisNn, "cortex-m55 cortex-m52 cortex-m85"},
    {Cpu::kRiscv32, KernelLibrary::kReference, "riscv32 rv32"},
    {Cpu::kEsp32, KernelLibrary::kEspNn,
     "esp32 esp32s2 esp32c2 esp32c3 esp32c5 esp32c6 esp32c61 esp32h2"},
    {Cpu::kEsp32S3, KernelLibrary::kEspNn, "esp32s3"},
    {Cpu::kEsp32P4, KernelLibrary::kEspNn, "esp32p4"},
    {Cpu::kHost64, KernelLibrary::kReference, "host host64 x86_64 amd64 aarch64 arm64"},
};

// In the order of KernelLibrary.
inline constexpr std::string_view kLibraryNames[] = {"", "reference", "cmsis_nn", "esp_nn"};

inline std::string_view library_name(KernelLibrary library) {
  return kLibraryNames[static_cast<size_t>(library)];
}

inline bool is_optimized(KernelLibrary library) {
  return library != KernelLibrary::kUnstated && library != KernelLibrary::kReference;
}

// Those that the target has, or could have.
inline std::vector<KernelLibrary> optimized_libraries_of(const Target& target) {
  if (target.library == KernelLibrary::kReference) return {};
  if (target.library != KernelLibrary::kUnstated) return {target.library};
  for (const CpuName& family : kCpuNames) {
    if (family.cpu == target.cpu)
      return is_optimized(family.optimized) ? std::vector{family.optimized}
                                            : std::vector<KernelLibrary>();
  }
  return {KernelLibrary::kCmsisNn, KernelLibrary::kEspNn};
}

inline constexpr Npu kNpus[] = {{55, 32},  {55, 64},  {55, 128}, {55, 256},  {65, 256}, {65, 512},
                                {85, 128}, {85, 256}, {85, 512}, {85, 1024}, {85, 2048}};

inline const CpuName& parse_cpu(std::string_view text) {
  std::vector<std::string_view> all;
  std::vector<std::string_view> families;
  for (const CpuName& family : kCpuNames) {
    families.push_back(split(family.names)[0]);
    for (const std::string_view name : split(family.names)) {
      if (folded(name) == folded(text) || folded(name) == "cortex" + folded(text)) return family;
      all.push_back(name);
    }
  }
  throw InputError(cat("unknown processor \"", text, "\"; the nearest is ", nearest(text, all),
                       ", and the families are ", join(families)));
}

inline KernelLibrary parse_library(std::string_view text, const CpuName& cpu) {
  std::vector<std::string_view> usable = {library_name(KernelLibrary::kReference)};
  if (is_optimized(cpu.optimized)) usable.push_back(library_name(cpu.optimized));
  for (const KernelLibrary library : {KernelLibrary::kReference, cpu.optimized}) {
    if (folded(library_name(library)) == folded(text)) return library;
  }
  throw InputError(cat("\"", text, "\" is no kernel library for ", split(cpu.names)[0],
                       "; it takes ", join(usable, " or ")));
}

inline LibraryVersion parse_library_version(std::string_view text) {
  const std::vector<std::string_view> parts =
      split(text.substr(starts_with(lower(text), "v") ? 1 : 0), ".");
  LibraryVersion version;
  bool is_sound = parts.size() == 2 || parts.size() == 3;
  for (size_t i = 0; is_sound && i < parts.size(); ++i) {
    const std::optional<uint8_t> part = parse<uint8_t>(parts[i]);
    is_sound = part.has_value();
    version.parts[i] = part.value_or(0);
  }
  if (!is_sound || !version.is_stated())
    throw InputError(cat("\"", text, "\" is not a version such as 1.1.2"));
  return version;
}

}  // namespace detail

inline std::string npu_name(Npu npu) {
  return npu.is_stated() ? detail::cat("ethos-u", unsigned{npu.product}, "-", npu.macs) : "";
}

inline Npu parse_npu(std::string_view text) {
  std::vector<std::string> names;
  for (const Npu npu : detail::kNpus) {
    const std::string name = detail::folded(names.emplace_back(npu_name(npu)));
    if (name == detail::folded(text) || name == "ethos" + detail::folded(text)) return npu;
  }
  throw InputError(
      detail::cat("unknown NPU \"", text, "\"; the nearest is ",
                  detail::nearest(text, std::vector<std::string_view>(names.begin(), names.end())),
                  ", and all are ", detail::join(names)));
}

inline std::string describe_target(const Target& target) {
  std::string text = PREFLITE_TFLM_REVISION;
  for (const detail::CpuName& family : detail::kCpuNames) {
    if (family.cpu == target.cpu) text += detail::cat(" on ", detail::split(family.names)[0]);
  }
  if (target.npu.is_stated()) text += " beside " + npu_name(target.npu);
  std::vector<std::string_view> libraries;
  if (!detail::is_optimized(target.library))
    libraries.push_back(detail::library_name(KernelLibrary::kReference));
  for (const KernelLibrary library : detail::optimized_libraries_of(target))
    libraries.push_back(detail::library_name(library));
  return detail::cat(text, " (kernels: ", detail::join(libraries), ")");
}

inline Target parse_target(std::string_view text) {
  const size_t at_sign = std::min(text.find('@'), text.size());
  const std::string_view names = detail::trim(text.substr(0, at_sign));
  // The last plus, since "cortex-m0+" has one of its own.
  const size_t plus = std::min(names.rfind('+'), names.size());
  const detail::CpuName& cpu = detail::parse_cpu(names.substr(0, plus));
  Target target{cpu.cpu};
  if (plus + 1 < names.size()) target.library = detail::parse_library(names.substr(plus + 1), cpu);
  if (at_sign == text.size()) return target;
  if (!detail::is_optimized(target.library))
    throw InputError("a version belongs to an optimized kernel library, as in esp32+esp_nn@1.1.2");
  target.version = detail::parse_library_version(detail::trim(text.substr(at_sign + 1)));
  return target;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_
