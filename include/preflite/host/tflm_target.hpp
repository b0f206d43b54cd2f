/// @file
/// The TFLM that a model is judged against.
#ifndef PREFLITE_HOST_TFLM_TARGET_HPP_
#define PREFLITE_HOST_TFLM_TARGET_HPP_

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "../target.hpp"
#include "defines.hpp"
#include "escape.hpp"
#include "op_names.hpp"
#include "probe.hpp"

namespace preflite {
namespace host {

/// The TFLM that a model is judged against, and what the firmware adds to it.
struct TflmTarget {
  TflmMethods methods = tflm_methods();   ///< The kernels that it ships.
  std::set<std::string> own_kernels{};    ///< Ops that the firmware brings kernels for.
  std::optional<uint64_t> arena_bytes{};  ///< The size of the arena, if known.
  bool is_legacy = false;                 ///< Whether it may be old enough to have uint8 kernels.
  Target build{};                         ///< The processor and the kernel library.
  ProbedSizes probed{};                   ///< Its structs' sizes, where they were measured.
};

/// Reads `CPU[+LIBRARY[@VERSION]][,FLAG]...`, such as "cortex-m55+cmsis_nn,for-size" or
/// "ESP32-S3+esp-nn\@1.1.2", in any letter case. A processor stands for its family. Throws
/// InputError that names the nearest.
inline Target parse_target(std::string_view text);

/// As parse_target() reads it; "" if it states no processor.
inline std::string target_name(const Target& target);

/// The target, with the flags that it leaves unstated taken from TFLM's macros among `defines`.
inline Target with_defines(Target target, const Defines& defines);

/// Reads an NPU as Vela spells it, such as "ethos-u55-64", in any letter case. Throws InputError
/// that names the nearest.
inline Npu parse_npu(std::string_view text);

/// As Vela spells it; "" if it is unstated.
inline std::string npu_name(Npu npu);

/// What a verdict for this target holds for, such as
/// "tensorflow/tflite-micro 90b983c on cortex-m4 (kernels: cmsis_nn)".
inline std::string describe_target(const Target& target);

/// Custom ops' names between commas, with or without "CUSTOM:", as `own_kernels` holds them.
inline std::set<std::string> parse_custom_ops(std::string_view list) {
  std::set<std::string> ops;
  for (const std::string_view name : detail::split(list, ","))
    ops.insert(is_custom(name) ? std::string(name) : detail::cat("CUSTOM:", name));
  return ops;
}

/// The call that registers `op`, such as `AddConv2D()` or `AddCustom("Mine", ...)`; "" if the
/// target has no kernel for it.
inline std::string add_call_for(const std::string& op, const TflmTarget& target) {
  if (const auto method = target.methods.find(op); method != target.methods.end())
    return method->second + "()";
  if (target.own_kernels.count(op) == 0) return "";
  return is_custom(op) ? detail::cat("AddCustom(", cpp_string(custom_name(op)), ", ...)")
                       : detail::cat("AddBuiltin(tflite::BuiltinOperator_", op, ", ...)");
}

}  // namespace host
}  // namespace preflite

#include "detail/tflm/target_spelling.hpp"

#endif  // PREFLITE_HOST_TFLM_TARGET_HPP_
