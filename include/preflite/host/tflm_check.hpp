/// @file
/// Everything in a model that TFLM will refuse or get wrong.
#ifndef PREFLITE_HOST_TFLM_CHECK_HPP_
#define PREFLITE_HOST_TFLM_CHECK_HPP_

#include <optional>
#include <set>
#include <string>

#include "../version.hpp"
#include "arena_size.hpp"
#include "escape.hpp"
#include "finding.hpp"
#include "tflm_target.hpp"

namespace preflite {
namespace host {

/// The finding for an op that TFLM ships no kernel for: `flex-op` or `no-kernel`. Not for new use.
inline Finding no_kernel_finding(const std::string& op);

/// A `no-kernel` or `flex-op` error for each op of the model that the target lacks.
inline Findings check_tflm_kernels(const Graph& graph, const TflmTarget& target = {});

/// The NPU that Vela compiled the model for. It is unstated for any other model.
inline Npu compiled_npu(const Graph& graph);

/// All findings at once, errors first, grouped by op. The command's manual lists their codes.
inline Findings check_tflm(const Graph& graph, const TflmTarget& target = {});

/// The same, for a caller that already has plan_arena() of this graph and target.
inline Findings check_tflm(const Graph& graph, const TflmTarget& target, const ArenaPlan& plan);

}  // namespace host
}  // namespace preflite

#include "detail/tflm/model_check.hpp"

#endif  // PREFLITE_HOST_TFLM_CHECK_HPP_
