/// @file
/// Enforces a contract on a model.
#ifndef PREFLITE_HOST_GATE_HPP_
#define PREFLITE_HOST_GATE_HPP_

#include <string>

#include "contract.hpp"
#include "health.hpp"
#include "summary.hpp"
#include "tflm_check.hpp"

namespace preflite {
namespace host {

/// An error for each way in which the model breaks the contract; none if it passes. The rules
/// `check`, `max_arena` and `max_whole_arena` are about target_of() the two. Warnings follow the
/// errors if that last size may be too low, or if a ceiling is on a figure from a dynamic shape.
/// Throws InputError for a rule with an unknown key.
inline Findings gate_model(const Graph& graph, const Contract& contract,
                           const TflmTarget& target = {});

/// The same, but the rule `check` passes on all findings down to the severity `least`, and a note
/// tells of such a ceiling if only the batch is dynamic.
inline Findings gate_model(const Graph& graph, const Contract& contract, const TflmTarget& target,
                           Severity least);

/// `target`; but with the contract's processor, library and flags if it states no processor itself.
inline TflmTarget target_of(const Contract& contract, TflmTarget target);

/// Whether the contract has the rule `check = yes`.
inline bool asks_for_check(const Contract& contract);

}  // namespace host
}  // namespace preflite

#include "detail/contract/enforcement.hpp"

#endif  // PREFLITE_HOST_GATE_HPP_
