// Looks up TFLM's kernel files.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_TFLM_FILES_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_TFLM_FILES_HPP_

#include <set>
#include <string>
#include <vector>

#include "../../kernels.hpp"

namespace preflite {
namespace host {

inline std::set<std::string_view> tflm_variants() {
  std::set<std::string_view> names;
  for (const detail::TflmVariant& variant : detail::kTflmVariants) names.insert(variant.name);
  return names;
}

inline KernelSources tflm_sources(std::string_view op, std::string_view variant) {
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

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_TFLM_FILES_HPP_
