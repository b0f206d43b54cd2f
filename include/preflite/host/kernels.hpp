/// @file
/// The kernel source files that ops need, in TFLM, LiteRT and TensorFlow.
#ifndef PREFLITE_HOST_KERNELS_HPP_
#define PREFLITE_HOST_KERNELS_HPP_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "op_names.hpp"
#include "tables/litert_ops.hpp"
#include "tables/tensorflow_kernels.hpp"
#include "tables/tflm_sources.hpp"

namespace preflite {
namespace host {

/// The runtimes that preflite knows.
enum class Runtime : uint8_t {
  kTflm,        ///< TensorFlow Lite for Microcontrollers.
  kLitert,      ///< LiteRT, formerly TensorFlow Lite.
  kTensorflow,  ///< TensorFlow's mobile build, which also backs the Flex delegate.
};

/// The release that the runtime's kernel table describes.
inline std::string_view table_release(Runtime runtime) {
  if (runtime == Runtime::kTensorflow) return detail::kTensorflowRelease;
  return runtime == Runtime::kTflm ? detail::kTflmRelease : detail::kLitertRelease;
}

/// What one op needs compiled.
struct KernelSources {
  std::vector<std::string> files;         ///< Paths from the checkout's root; none if not known.
  std::vector<std::string> filegroups{};  ///< For TensorFlow, the mobile filegroups that list them.
  std::optional<bool> flex_allowed{};     ///< For TensorFlow, whether the Flex delegate allows it.
};

/// The names of TFLM's optimized kernel sets.
inline std::set<std::string_view> tflm_variants() {
  std::set<std::string_view> names;
  for (const detail::TflmVariant& variant : detail::kTflmVariants) names.insert(variant.name);
  return names;
}

/// The files that TFLM needs for `op`, beside its core. Where `variant` has its own version of a
/// file, that and its helpers stand in for the reference.
inline KernelSources tflm_sources(std::string_view op, std::string_view variant = "") {
  using detail::cat;
  KernelSources sources;
  for (const detail::TflmSources& row : detail::kTflmSources) {
    if (!detail::among(op, row.ops)) continue;
    for (const std::string_view stem : detail::split(row.files)) {
      const size_t base = stem.rfind('/') + 1;
      std::string folder(base == 0 ? detail::kTflmKernelFolder : stem.substr(0, base));
      std::vector<std::string_view> helpers;
      for (const detail::TflmVariant& optimized : detail::kTflmVariants) {
        if (optimized.name != variant || !detail::among(stem, optimized.replaces)) continue;
        folder += cat(variant, "/");
        helpers = detail::split(optimized.helpers);
      }
      sources.files.push_back(cat(folder, stem.substr(base), ".cc"));
      for (const std::string_view helper : helpers) sources.files.push_back(cat(folder, helper));
    }
    sources.files.push_back(cat(detail::kTflmKernelFolder, "kernel_util.cc"));
  }
  return sources;
}

/// The file that defines LiteRT's kernel for `op`.
inline KernelSources litert_sources(std::string_view op) {
  const detail::LitertOp* row = detail::find_litert_op(op);
  return row == nullptr ? KernelSources{}
                        : KernelSources{{detail::cat(detail::kLitertKernelFolder, row->file)}};
}

/// All of TensorFlow's ops, by their own names, such as "RFFT".
inline const std::map<std::string_view, KernelSources>& tensorflow_sources() {
  static const auto kSources = [] {
    std::map<std::string_view, KernelSources> all;
    for (const detail::TensorflowKernels& row : detail::tensorflow_rows::kRows) {
      for (const std::string_view op : detail::split(row.ops)) {
        KernelSources& sources = all[op.substr(op[0] == '-' ? 1 : 0)];
        sources.flex_allowed = op[0] != '-';
        for (const std::string_view file : detail::split(row.files))
          sources.files.push_back(detail::cat(detail::kTensorflowKernelFolder, file));
        for (const std::string_view group : detail::split(row.filegroups))
          sources.filegroups.emplace_back(group);
      }
    }
    return all;
  }();
  return kSources;
}

/// What TensorFlow needs for the op of that exact name.
inline KernelSources tensorflow_sources(std::string_view op) {
  const auto found = tensorflow_sources().find(op);
  return found == tensorflow_sources().end() ? KernelSources{} : found->second;
}

/// `op` without any "CUSTOM:" and "Flex" before it.
inline std::string tensorflow_name(std::string_view op) {
  if (is_custom(op)) op.remove_prefix(7);
  return std::string(op.substr(detail::starts_with(op, "Flex") ? 4 : 0));
}

/// The TensorFlow op that a person means, in any letter case and with or without "Flex". Throws
/// InputError with the nearest names.
inline std::string parse_tensorflow_op(std::string_view word) {
  std::string name = tensorflow_name(word);
  if (tensorflow_sources().count(name) != 0) return name;
  std::vector<std::string_view> names;
  for (const auto& entry : tensorflow_sources()) {
    if (detail::lower(entry.first) == detail::lower(name)) return std::string(entry.first);
    names.push_back(entry.first);
  }
  throw InputError(detail::cat("unknown TensorFlow op \"", word, "\"; the nearest are ",
                               detail::nearest(name, names, 3)));
}

/// The line that lists a kernel file in a filegroup of `tensorflow/core/kernels/BUILD`. A file in a
/// folder with a BUILD of its own, which `is_package` tells, needs a label.
inline std::string filegroup_line(std::string_view path, bool is_package = true) {
  const std::string_view file = path.substr(detail::kTensorflowKernelFolder.size());
  const size_t slash = path.rfind('/');
  if (!is_package || !detail::has(file, "/")) return detail::cat("\"", file, "\",");
  return detail::cat("\"//", path.substr(0, slash), ":", path.substr(slash + 1), "\",");
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_KERNELS_HPP_
