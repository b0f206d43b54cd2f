/// @file
/// Enforces a contract on a model.
#ifndef PREFLITE_HOST_GATE_HPP_
#define PREFLITE_HOST_GATE_HPP_

#include <string>

#include "contract.hpp"
#include "summary.hpp"
#include "tflm_check.hpp"

namespace preflite {
namespace host {

/// An error for each way in which the model breaks the contract; none if it passes. The rules
/// `check` and `max_arena` are about `target`. Throws InputError for a rule with an unknown key.
inline Findings gate_model(const Graph& graph, const Contract& contract,
                           const TflmTarget& target = {});

/// Whether the contract has the rule `check = yes`.
inline bool asks_for_check(const Contract& contract);

}  // namespace host
}  // namespace preflite

#include "detail/contract/enforcement.hpp"

#endif  // PREFLITE_HOST_GATE_HPP_
