/// @file
/// Everything in a model that TFLM will refuse or get wrong.
#ifndef PREFLITE_HOST_TFLM_CHECK_HPP_
#define PREFLITE_HOST_TFLM_CHECK_HPP_

#include <optional>
#include <set>
#include <string>

#include "../version.hpp"
#include "arena_plan.hpp"
#include "escape.hpp"
#include "finding.hpp"

namespace preflite {
namespace host {

/// The TFLM that a model is judged against.
struct TflmTarget {
  TflmMethods methods = tflm_methods();   ///< The kernels that it ships.
  std::set<std::string> own_kernels{};    ///< Ops that the firmware brings kernels for.
  std::optional<uint64_t> arena_bytes{};  ///< The size of the arena, if known.
  bool is_legacy = false;                 ///< Whether it may be old enough to have uint8 kernels.
};

/// The finding for an op that TFLM ships no kernel for: `flex-op` or `no-kernel`.
inline Finding no_kernel_finding(const std::string& op);

/// A `no-kernel` or `flex-op` error for each op of the model that the target lacks.
inline Findings check_tflm_kernels(const Graph& graph, const TflmTarget& target = {});

/// All findings at once, errors first, grouped by op. The command's manual lists their codes.
inline Findings check_tflm(const Graph& graph, const TflmTarget& target = {});

}  // namespace host
}  // namespace preflite

#include "detail/tflm/model_check.hpp"

#endif  // PREFLITE_HOST_TFLM_CHECK_HPP_
