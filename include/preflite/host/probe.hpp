/// @file
/// The sizes of TFLM's structs in one build, as `examples/probe/` prints them there.
#ifndef PREFLITE_HOST_PROBE_HPP_
#define PREFLITE_HOST_PROBE_HPP_

#include <cstdint>
#include <map>
#include <string>

#include "text.hpp"

namespace preflite {
namespace host {

/// Bytes by name. A name is in lower case, with letters and digits only: "conv2dstate".
using ProbedSizes = std::map<std::string, uint16_t>;

/// Reads the probe's lines from among any others of a log; the first whole run, if it has several.
/// Throws InputError if there is none, or a line is garbled or lost.
inline ProbedSizes parse_probe(const TextFile& log);

}  // namespace host
}  // namespace preflite

#include "detail/arena/probe_reading.hpp"

#endif  // PREFLITE_HOST_PROBE_HPP_
