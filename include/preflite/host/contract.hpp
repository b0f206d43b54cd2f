/// @file
/// Contracts: what a model must be like, in a file that people edit.
#ifndef PREFLITE_HOST_CONTRACT_HPP_
#define PREFLITE_HOST_CONTRACT_HPP_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "escape.hpp"
#include "op_usage.hpp"
#include "quant.hpp"
#include "release.hpp"

namespace preflite {
namespace host {

/// The contract format that this release writes. A file that states none is format 1.
constexpr int kContractFormat = 1;

/// The largest contract that is read, in MiB.
constexpr size_t kMaxContractMiB = 1;

/// One rule. Only the fields that its key needs are set.
struct Rule {
  std::string key;                ///< Its key; "input.shape" for "input.2.shape".
  size_t index = 0;               ///< Which input or output it is about.
  std::string file;               ///< The file or flag that gave it.
  size_t line = 0;                ///< Its line there; 0 for a flag.
  uint64_t number = 0;            ///< A count, a ceiling, or 1 for "yes".
  double real = 0;                ///< A scale or a zero point.
  std::vector<int64_t> shape{};   ///< A shape; -1 is any size.
  std::set<std::string> names{};  ///< Ops, types or kinds of quantization.
  Release release{};              ///< A release.
};

/// The rules, all of which must hold.
using Contract = std::vector<Rule>;

/// One rule from its key and value, as a line or a flag gives them. Throws InputError.
inline Rule parse_rule(std::string_view key, std::string_view value);

/// Reads `key = value` lines; `#` starts a comment. Throws InputError, with the line, for an
/// unknown key, a bad value, a repeated rule or a newer format, and if there is no rule.
inline Contract parse_contract(const TextFile& file);

/// A contract that pins what firmware depends on: the inputs, the outputs and the op set. Scales
/// stay free, so that a retrained model passes.
inline std::string write_contract(const Graph& graph);

}  // namespace host
}  // namespace preflite

#include "detail/contract/reading.hpp"
#include "detail/contract/writing.hpp"

#endif  // PREFLITE_HOST_CONTRACT_HPP_
