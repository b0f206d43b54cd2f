/// @file
/// What changed between two models.
#ifndef PREFLITE_HOST_DIFF_HPP_
#define PREFLITE_HOST_DIFF_HPP_

#include <optional>

#include "arena_size.hpp"
#include "op_usage.hpp"
#include "quant.hpp"
#include "summary.hpp"
#include "tflm_target.hpp"

namespace preflite {
namespace host {

/// What diff_models() looks at.
struct DiffOptions {
  double tolerance = 0;          ///< The share by which a scale may drift unreported.
  std::optional<size_t> last{};  ///< Compare only this many of the main subgraph's last layers.
  TflmTarget target{};           ///< The TFLM whose Add methods and arena the findings speak of.
};

/// The differences; none if the models differ only in names and metadata. Errors are changes that
/// firmware must follow. Layers are paired by structure, and nodes are numbered as in `after`
/// (removed ones as in `before`).
inline Findings diff_models(const Graph& before, const Graph& after,
                            const DiffOptions& options = {});

/// For two folders: the `model-added` note for a model that `old_folder` lacks.
inline Finding model_added_finding(const std::string& model, const std::string& old_folder);

/// The `model-removed` error for a model that `new_folder` lacks.
inline Finding model_removed_finding(const std::string& model, const std::string& new_folder);

}  // namespace host
}  // namespace preflite

#include "detail/diff/comparison.hpp"

#endif  // PREFLITE_HOST_DIFF_HPP_
