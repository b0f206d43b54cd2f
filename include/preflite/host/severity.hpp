/// @file
/// How much a finding matters.
#ifndef PREFLITE_HOST_SEVERITY_HPP_
#define PREFLITE_HOST_SEVERITY_HPP_

#include "detail/support/needs_cxx17.hpp"

#include <cstdint>

namespace preflite {
namespace host {

/// How much a finding matters.
enum class Severity : uint8_t {
  kError,    ///< It will fail, or it breaks the contract.
  kWarning,  ///< It may fail, or preflite cannot know.
  kNote,     ///< It is worth knowing.
};

/// "error", "warning" or "note".
inline const char* severity_name(Severity severity) {
  return severity == Severity::kError     ? "error"
         : severity == Severity::kWarning ? "warning"
                                          : "note";
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_SEVERITY_HPP_
