/// @file
/// The whole answer of `preflite check`.
#ifndef PREFLITE_HOST_CHECK_HPP_
#define PREFLITE_HOST_CHECK_HPP_

#include <functional>
#include <optional>
#include <vector>

#include "health.hpp"
#include "litert_check.hpp"
#include "loaded_model.hpp"
#include "registration_check.hpp"
#include "tflm_check.hpp"

namespace preflite {
namespace host {

/// What check_models() judges models against.
struct CheckOptions {
  TflmTarget tflm{};  ///< The TFLM, unless `litert` is set.
  /// What the firmware registers with it, from scan_sources() or parse_op_list(). With none,
  /// registration is not judged.
  std::vector<Resolver> resolvers{};
  std::optional<LitertTarget> litert{};          ///< The LiteRT to judge against, in place of TFLM.
  std::function<void(const Graph&)> on_model{};  ///< Called before each model, to show progress.
};

/// All that the runtime will refuse in the models, what check_values() finds, and what is wrong
/// with the firmware's resolvers, in the order of sort_by_model(). A model that is too tangled to
/// analyse gets an unreadable_finding(), and the others go on.
inline Findings check_models(const Graphs& graphs, const CheckOptions& options = {});

/// The same, and what is wrong with the arrays that hold them.
template <class = void>  // So that a braced list of graphs picks the overload above.
Findings check_models(const std::vector<LoadedModel>& models, const CheckOptions& options = {});

}  // namespace host
}  // namespace preflite

#include "detail/project/whole_check.hpp"

#endif  // PREFLITE_HOST_CHECK_HPP_
