/// @file
/// The codes that findings can have.
#ifndef PREFLITE_HOST_FINDING_CODES_HPP_
#define PREFLITE_HOST_FINDING_CODES_HPP_

#include <string>
#include <vector>

#include "contract.hpp"
#include "finding.hpp"

namespace preflite {
namespace host {

/// Every code, those of a contract's rules included.
inline std::vector<std::string> finding_codes() {
  std::vector<std::string> codes;
  for (const detail::FindingCode& code : detail::kFindingCodes) codes.emplace_back(code.name);
  for (const detail::ContractKey& key : detail::kContractKeys) codes.push_back(key.code());
  return codes;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_FINDING_CODES_HPP_
