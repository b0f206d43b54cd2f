/// @file
/// Macros given from outside a source file.
#ifndef PREFLITE_HOST_DEFINES_HPP_
#define PREFLITE_HOST_DEFINES_HPP_

#include <map>
#include <optional>
#include <string>

#include "text.hpp"

namespace preflite {
namespace host {

/// Macros by name: a value as from `-D`, or nothing as from `-U`. One that is neither here nor in
/// the sources is unknown, not undefined: the build may define it.
using Defines = std::map<std::string, std::optional<std::string>>;

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DEFINES_HPP_
