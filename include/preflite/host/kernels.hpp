/// @file
/// The kernel source files that ops need, in TFLM, LiteRT and TensorFlow.
#ifndef PREFLITE_HOST_KERNELS_HPP_
#define PREFLITE_HOST_KERNELS_HPP_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "../version.hpp"
#include "op_names.hpp"
#include "runtime.hpp"
#include "tables/litert_ops.hpp"
#include "tables/tensorflow_kernels.hpp"
#include "tables/tflm_sources.hpp"

namespace preflite {
namespace host {

/// The release that the runtime's kernel table describes.
inline std::string_view table_release(Runtime runtime) {
  if (runtime == Runtime::kTensorflow) return detail::kTensorflowRelease;
  return runtime == Runtime::kTflm ? PREFLITE_TFLM_REVISION : detail::kLitertRelease;
}

/// What one op needs compiled.
struct KernelSources {
  std::vector<std::string> files;         ///< Paths from the checkout's root; none if not known.
  std::vector<std::string> filegroups{};  ///< For TensorFlow, the mobile filegroups that list them.
  std::optional<bool> flex_allowed{};     ///< For TensorFlow, whether the Flex delegate allows it.
};

/// The names of TFLM's optimized kernel sets.
inline std::set<std::string_view> tflm_variants();

/// The files that TFLM needs for `op`, beside its core. Where `variant` has its own version of a
/// file, that and its helpers stand in for the reference.
inline KernelSources tflm_sources(std::string_view op, std::string_view variant = "");

/// The file that defines LiteRT's kernel for `op`.
inline KernelSources litert_sources(std::string_view op) {
  const detail::LitertOp* row = detail::find_litert_op(op);
  return row == nullptr ? KernelSources{}
                        : KernelSources{{detail::cat(detail::kLitertKernelFolder, row->file)}};
}

/// All of TensorFlow's ops, by their own names, such as "RFFT".
inline const std::map<std::string_view, KernelSources>& tensorflow_sources();

/// What TensorFlow needs for the op of that exact name.
inline KernelSources tensorflow_sources(std::string_view op);

/// `op` without any "CUSTOM:" and "Flex" before it. Not for new use.
inline std::string tensorflow_name(std::string_view op);

/// The TensorFlow op that a person means, in any letter case and with or without "Flex". Throws
/// InputError with the nearest names.
inline std::string parse_tensorflow_op(std::string_view word);

/// The line that lists a kernel file in a filegroup of `tensorflow/core/kernels/BUILD`. A file in a
/// folder with a BUILD of its own, which `is_package` tells, needs a label. Not for new use.
inline std::string filegroup_line(std::string_view path, bool is_package = true);

}  // namespace host
}  // namespace preflite

#include "detail/project/tensorflow_files.hpp"
#include "detail/project/tflm_files.hpp"

#endif  // PREFLITE_HOST_KERNELS_HPP_
