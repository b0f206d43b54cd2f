/// @file
/// What changed between two models.
#ifndef PREFLITE_HOST_DIFF_HPP_
#define PREFLITE_HOST_DIFF_HPP_

#include <optional>

#include "arena_plan.hpp"
#include "op_usage.hpp"
#include "quant.hpp"
#include "summary.hpp"

namespace preflite {
namespace host {

/// What diff_models() looks at.
struct DiffOptions {
  double tolerance = 0;          ///< The share by which a scale may drift unreported.
  std::optional<size_t> last{};  ///< Compare only this many of the main subgraph's last layers.
};

/// The differences; none if the models differ only in names and metadata. Errors are changes that
/// firmware must follow. Layers are paired by structure, and nodes are numbered as in `after`
/// (removed ones as in `before`).
inline Findings diff_models(const Graph& before, const Graph& after,
                            const DiffOptions& options = {});

}  // namespace host
}  // namespace preflite

#include "detail/diff/comparison.hpp"

#endif  // PREFLITE_HOST_DIFF_HPP_
