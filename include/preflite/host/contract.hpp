/// @file
/// Contracts: what a model must be like, in a file that people edit.
#ifndef PREFLITE_HOST_CONTRACT_HPP_
#define PREFLITE_HOST_CONTRACT_HPP_

#include <string>
#include <vector>

#include "escape.hpp"
#include "op_usage.hpp"
#include "quant.hpp"
#include "release.hpp"
#include "rule.hpp"
#include "tflm_target.hpp"

namespace preflite {
namespace host {

/// The contract format that this release writes. A file that states none is format 1.
constexpr int kContractFormat = 1;

/// The largest contract that is read, in MiB. Not for new use.
constexpr size_t kMaxContractMiB = 1;

/// The common rules, as options.
inline std::vector<RuleFlag> rule_flags();

/// One rule from its key and value, as a line or a flag gives them. Throws InputError.
inline Rule parse_rule(std::string_view key, std::string_view value);

/// Reads `key = value` lines; `#` starts a comment. Throws InputError, with the line, for an
/// unknown key, a bad value, a repeated rule or a newer format, and if there is no rule.
inline Contract parse_contract(const TextFile& file);

/// A contract that pins what an app depends on: the inputs, the outputs, every signature, the
/// labels and the op set. Scales stay free, so that a retrained model passes.
inline std::string write_contract(const Graph& graph);

/// The same, and it names the target if that states a processor.
inline std::string write_contract_for(const Graph& graph, const Target& target);

}  // namespace host
}  // namespace preflite

#include "detail/contract/reading.hpp"
#include "detail/contract/writing.hpp"

#endif  // PREFLITE_HOST_CONTRACT_HPP_
