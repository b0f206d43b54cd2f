/// @file
/// From a runtime's error log to what failed, why, and what to change.
#ifndef PREFLITE_HOST_EXPLAIN_HPP_
#define PREFLITE_HOST_EXPLAIN_HPP_

#include <optional>

#include "kernels.hpp"
#include "op_usage.hpp"
#include "release.hpp"
#include "tflm_check.hpp"

namespace preflite {
namespace host {

/// The largest log that is read, in MiB. Not for new use.
constexpr size_t kMaxLogMiB = 16;

/// The failures in a log, each once however often it repeats; none if nothing is recognised.
///
/// @param log The log, with any prefixes, colour codes and wrapping.
/// @param graph The model that failed, or null. It names nodes and hidden custom ops, and adds the
///     failures that would come next.
/// @param runtime The runtime that wrote the log, for the one message that TFLM and LiteRT share.
///     If unset, the rest of the log tells.
/// @param target The TFLM that wrote the log; for LiteRT, only its own kernels count.
/// @return The findings, in the log's order.
inline Findings explain_log(const TextFile& log, const Graph* graph = nullptr,
                            std::optional<Runtime> runtime = std::nullopt,
                            const TflmTarget& target = {});

}  // namespace host
}  // namespace preflite

#include "detail/log/log_refiner.hpp"

#endif  // PREFLITE_HOST_EXPLAIN_HPP_
