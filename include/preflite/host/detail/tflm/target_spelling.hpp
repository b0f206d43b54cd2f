// The names by which people give a target.
#ifndef PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_

#include <algorithm>
#include <string>
#include <vector>

#include "../../../detail/tflm/arena/builds.hpp"
#include "../../../version.hpp"
#include "../../escape.hpp"
#include "../../tflm_target.hpp"

namespace preflite {
namespace host {

namespace detail {

using preflite::detail::tflm::optimized_library_of;

struct CpuName {
  Cpu cpu;
  std::string_view names;  // Its family's own comes first. "cortex-" may be left out.
};

inline constexpr CpuName kCpuNames[] = {
    {Cpu::kCortexM3, "cortex-m3 cortex-m0 cortex-m0plus cortex-m1 cortex-m23"},
    {Cpu::kCortexM4,
     "cortex-m4 cortex-m4f cortex-m7 cortex-m7f cortex-m33 cortex-m33f cortex-m35p"},
    {Cpu::kCortexM55, "cortex-m55 cortex-m52 cortex-m85"},
    {Cpu::kRiscv32, "riscv32 rv32"},
    {Cpu::kEsp32, "esp32 esp32s2 esp32c2 esp32c3 esp32c5 esp32c6 esp32c61 esp32h2"},
    {Cpu::kEsp32S3, "esp32s3"},
    {Cpu::kEsp32P4, "esp32p4"},
    {Cpu::kHost64, "host host64 x86_64 amd64 aarch64 arm64"},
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
  if (target.cpu == Cpu::kUnstated) return {KernelLibrary::kCmsisNn, KernelLibrary::kEspNn};
  const KernelLibrary library = optimized_library_of(target.cpu);
  return is_optimized(library) ? std::vector{library} : std::vector<KernelLibrary>();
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
  if (is_optimized(optimized_library_of(cpu.cpu)))
    usable.push_back(library_name(optimized_library_of(cpu.cpu)));
  for (const KernelLibrary library : {KernelLibrary::kReference, optimized_library_of(cpu.cpu)}) {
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

struct FlagName {
  BuildFlag Target::*flag;
  std::string_view name;      // "no-" before it turns it off.
  std::string_view in_build;  // The macro or the option, which may stand for the name.
  std::string_view opposites;
};

inline constexpr FlagName kFlagNames[] = {
    {&Target::kernels_for_size, "for-size", "KERNELS_OPTIMIZED_FOR_SIZE",
     "for-speed KERNELS_OPTIMIZED_FOR_SPEED"},
    {&Target::static_memory, "static-memory", "TF_LITE_STATIC_MEMORY", ""},
    {&Target::compression, "compression", "USE_TFLM_COMPRESSION", ""},
    {&Target::short_enums, "short-enums", "-fshort-enums", "-fno-short-enums"},
    {&Target::arm_compiler, "armclang", "__ARMCC_VERSION", ""},
};

inline void set_flag(std::string_view text, Target& target) {
  std::vector<std::string_view> names;
  const std::string plain = folded(text);
  for (const FlagName& known : kFlagNames) {
    names.push_back(known.name);
    const auto is_spelt = [&](std::string_view start, std::string_view word) {
      return plain == cat(start, folded(word));
    };
    const std::vector<std::string_view> opposites = split(known.opposites);
    const bool is_on = is_spelt("", known.name) || is_spelt("", known.in_build);
    const bool is_off = is_spelt("no", known.name) || is_spelt("no", known.in_build) ||
                        std::any_of(opposites.begin(), opposites.end(),
                                    [&](std::string_view word) { return is_spelt("", word); });
    if (!is_on && !is_off) continue;
    if (target.*known.flag == (is_on ? BuildFlag::kOff : BuildFlag::kOn))
      throw InputError(cat(known.name, " is given both on and off"));
    target.*known.flag = is_on ? BuildFlag::kOn : BuildFlag::kOff;
    return;
  }
  throw InputError(cat("unknown flag \"", trim(text), "\"; the nearest is ", nearest(text, names),
                       ", and all are ", join(names), ", each also with \"no-\" before it"));
}

inline std::vector<std::string> stated_flags(const Target& target) {
  std::vector<std::string> names;
  for (const FlagName& known : kFlagNames) {
    if (target.*known.flag != BuildFlag::kUnstated)
      names.push_back(cat(target.*known.flag == BuildFlag::kOn ? "" : "no-", known.name));
  }
  return names;
}

inline std::string_view cpu_name(Cpu cpu) {
  for (const CpuName& family : kCpuNames) {
    if (family.cpu == cpu) return split(family.names)[0];
  }
  return "";
}

inline std::string version_name(LibraryVersion version) {
  return cat(unsigned{version.parts[0]}, ".", unsigned{version.parts[1]}, ".",
             unsigned{version.parts[2]});
}

inline Target parse_flagless_target(std::string_view text) {
  const size_t at_sign = std::min(text.find('@'), text.size());
  const std::string_view names = trim(text.substr(0, at_sign));
  // The last plus, since "cortex-m0+" has one of its own.
  const size_t plus = std::min(names.rfind('+'), names.size());
  const CpuName& cpu = parse_cpu(names.substr(0, plus));
  Target target{cpu.cpu};
  if (plus + 1 < names.size()) target.library = parse_library(names.substr(plus + 1), cpu);
  if (at_sign == text.size()) return target;
  if (!is_optimized(target.library))
    throw InputError("a version belongs to an optimized kernel library, as in esp32+esp_nn@1.1.2");
  target.version = parse_library_version(trim(text.substr(at_sign + 1)));
  return target;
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
  if (target.cpu != Cpu::kUnstated) text += detail::cat(" on ", detail::cpu_name(target.cpu));
  if (target.npu.is_stated()) text += " beside " + npu_name(target.npu);
  std::vector<std::string_view> libraries;
  if (!detail::is_optimized(target.library))
    libraries.push_back(detail::library_name(KernelLibrary::kReference));
  for (const KernelLibrary library : detail::optimized_libraries_of(target))
    libraries.push_back(detail::library_name(library));
  const std::vector<std::string> flags = detail::stated_flags(target);
  return detail::cat(text, " (kernels: ", detail::join(libraries),
                     flags.empty() ? "" : "; flags: ", detail::join(flags), ")");
}

inline Target parse_target(std::string_view text) {
  const size_t end = std::min(text.find_first_of(",;"), text.size());
  Target target = detail::parse_flagless_target(text.substr(0, end));
  for (const std::string_view flag : detail::split(text.substr(end), ",; \t"))
    detail::set_flag(flag, target);
  if (target.cpu == Cpu::kHost64 && target.short_enums == BuildFlag::kOn)
    throw InputError("short-enums is for 32-bit processors");
  return target;
}

inline std::string target_name(const Target& target) {
  if (target.cpu == Cpu::kUnstated) return "";
  std::string name(detail::cpu_name(target.cpu));
  if (target.library != KernelLibrary::kUnstated)
    name += detail::cat("+", detail::library_name(target.library));
  if (target.version.is_stated()) name += "@" + detail::version_name(target.version);
  for (const std::string& flag : detail::stated_flags(target)) name += "," + flag;
  return name;
}

inline Target with_defines(Target target, const Defines& defines) {
  for (const detail::FlagName& known : detail::kFlagNames) {
    const auto macro = defines.find(std::string(known.in_build));
    if (macro != defines.end() && target.*known.flag == BuildFlag::kUnstated)
      target.*known.flag = macro->second ? BuildFlag::kOn : BuildFlag::kOff;
  }
  return target;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_TARGET_SPELLING_HPP_
