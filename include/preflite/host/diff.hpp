/// @file
/// What changed between two models.
#ifndef PREFLITE_HOST_DIFF_HPP_
#define PREFLITE_HOST_DIFF_HPP_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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

/// How deep a change goes, from the least to the gravest.
enum class Change : uint8_t {
  kSame,       ///< They compute the same thing through the same interface.
  kRetrained,  ///< Only trained values differ: weights, scales and what is calibrated.
  kStructure,  ///< The layers, their options, their wiring or their constants of logic differ.
  kInterface,  ///< What an app fills, reads or calls by name differs.
};

/// "same", "retrained", "structure" or "interface".
inline const char* change_name(Change change);

/// The kind of change that a finding of diff_models() tells of. It is `kSame` for one that tells
/// only of a consequence, such as a NaN or the arena's size.
inline Change change_of(const Finding& finding);

/// One line in place of many findings of one code.
struct ChangeSummary {
  Finding whole;        ///< How many there are, and how far they go.
  Findings outliers{};  ///< Up to three that go much further than the rest, the furthest first.
};

/// All that compare_models() finds.
struct ModelDiff {
  Change verdict = Change::kSame;  ///< The gravest change.
  Findings findings{};             ///< As diff_models() gives them.
  /// What stands for all the findings that are `kRetrained`; nothing if those are few.
  std::vector<ChangeSummary> summaries{};
  /// The arenas. Models that are the same may still differ here, by the order of their tables.
  uint64_t old_arena_bytes = 0;
  uint64_t new_arena_bytes = 0;  ///< See `old_arena_bytes`.
};

/// The differences, errors first. With the default options, there are none only if the two compute
/// the same thing through the same interface; names of tensors, the order of tables and
/// descriptions play no part. Errors are changes that an app must follow. Layers are paired by
/// structure, and nodes are numbered as in `after` (removed ones as in `before`).
inline Findings diff_models(const Graph& before, const Graph& after,
                            const DiffOptions& options = {});

/// The same, with a verdict and a summary.
inline ModelDiff compare_models(const Graph& before, const Graph& after,
                                const DiffOptions& options = {});

/// For two folders: the `model-added` note for a model that `old_folder` lacks.
inline Finding model_added_finding(const std::string& model, const std::string& old_folder);

/// The `model-removed` error for a model that `new_folder` lacks.
inline Finding model_removed_finding(const std::string& model, const std::string& new_folder);

}  // namespace host
}  // namespace preflite

#include "detail/diff/comparison.hpp"

#endif  // PREFLITE_HOST_DIFF_HPP_
