/// @file
/// Judges what firmware registers against what its models use.
#ifndef PREFLITE_HOST_REGISTRATION_CHECK_HPP_
#define PREFLITE_HOST_REGISTRATION_CHECK_HPP_

#include <set>
#include <string>
#include <vector>

#include "escape.hpp"
#include "finding.hpp"
#include "op_usage.hpp"
#include "registration.hpp"
#include "tflm_target.hpp"

namespace preflite {
namespace host {

/// What check_registration() found.
struct RegistrationReport {
  Findings findings;                  ///< `missing-op`, `unused-op`, `resolver-too-small`,
                                      ///< `duplicate-op`, `other-resolver` and `unsure`.
  std::set<std::string> own_kernels;  ///< The ops that TFLM lacks and the firmware brings.
  bool is_legacy = false;             ///< Whether every resolver uses the API of 2019.
};

/// Judges each model against the one resolver that comes nearest to serving it, never against
/// their union. An op is unused if none of that resolver's models uses it.
inline RegistrationReport check_registration(const Graphs& graphs,
                                             const std::vector<Resolver>& resolvers,
                                             const TflmMethods& methods = tflm_methods());

/// The same for a target. Having a kernel does not register it, so its own kernels must be added
/// too.
template <class = void>  // So that a braced list of methods picks the overload above.
RegistrationReport check_registration(const Graphs& graphs, const std::vector<Resolver>& resolvers,
                                      const TflmTarget& target);

}  // namespace host
}  // namespace preflite

#include "detail/source/resolver_check.hpp"

#endif  // PREFLITE_HOST_REGISTRATION_CHECK_HPP_
