// Reads the firmware that the arguments name.
#ifndef PREFLITE_CLI_SOURCES_HPP_
#define PREFLITE_CLI_SOURCES_HPP_

#include <preflite/host/project.hpp>

#include "arguments.hpp"

namespace cli {

namespace host = preflite::host;

// Those of --source. Throws InputError.
host::Firmware scan_given_sources(const Arguments& arguments, const host::TflmMethods& methods);

// That of --project, or else the current folder. Throws InputError.
host::Project read_given_project(const Arguments& arguments);

}  // namespace cli

#endif  // PREFLITE_CLI_SOURCES_HPP_
