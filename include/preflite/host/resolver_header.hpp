/// @file
/// Headers that register exactly the ops that some models use.
#ifndef PREFLITE_HOST_RESOLVER_HEADER_HPP_
#define PREFLITE_HOST_RESOLVER_HEADER_HPP_

#include <set>
#include <string>

#include "../op_set.hpp"
#include "cpp_header.hpp"
#include "op_usage.hpp"
#include "tflm_check.hpp"

namespace preflite {
namespace host {

/// What stands in the way of a TFLM resolver for the models: an error for each builtin op that the
/// target lacks, and a warning for each Flex op. Other custom ops only become parameters.
inline Findings check_resolver_ops(const Graphs& graphs, const TflmTarget& target = {});

/// A header with `using Name = MicroMutableOpResolver<N>` and `RegisterName(Name&)`. A custom op
/// that is not in `methods` becomes a parameter; a builtin that is not throws InputError. It
/// includes TFLM's header from below `include_root`, and compiles against any TFLM since June 2020.
inline std::string tflm_resolver_header(const OpUsage& usage, const std::string& name,
                                        const TflmMethods& methods = tflm_methods(),
                                        const std::string& include_root = "tensorflow/lite");

/// A header with `constexpr preflite::OpSet name`, for register_ops() and check_ops(). It does not
/// compile against a release of the library that is older than this one.
inline std::string op_set_header(const OpUsage& usage, const std::string& name);

/// A header with `RegisterName(tflite::MutableOpResolver&)` for a selective LiteRT build, with the
/// versions in `usage`, which comes from litert_op_usage().
/// `include_root` is "tensorflow/lite" or, in LiteRT, "tflite".
/// Flex ops are left to the delegate. A builtin that LiteRT lacks throws InputError.
inline std::string litert_resolver_header(const OpUsage& usage, const std::string& name,
                                          const std::string& include_root = "tensorflow/lite");

/// Whether `file` says what the generated `header` says. Line ends do not count, nor does the
/// release of preflite that wrote it.
inline bool is_up_to_date(const TextFile& file, const std::string& header);

}  // namespace host
}  // namespace preflite

#include "detail/project/litert_header.hpp"
#include "detail/project/tflm_headers.hpp"

#endif  // PREFLITE_HOST_RESOLVER_HEADER_HPP_
