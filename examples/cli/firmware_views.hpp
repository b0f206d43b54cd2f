// What `check` found in firmware, and what it judged against what.
#ifndef PREFLITE_CLI_FIRMWARE_VIEWS_HPP_
#define PREFLITE_CLI_FIRMWARE_VIEWS_HPP_

#include <preflite/host/project.hpp>
#include <string>

#include "render.hpp"

namespace cli {

// Each gives printable lines, or the same as JSON.

std::string pairings_text(const host::FirmwareReport& report, const host::Firmware& firmware,
                          bool is_arena_given);
host::Json pairings_json(const host::FirmwareReport& report, const host::Firmware& firmware);

std::string project_text(const host::Project& project, const host::FirmwareReport& report);
host::Json project_json(const host::Project& project, const host::FirmwareReport& report);

}  // namespace cli

#endif  // PREFLITE_CLI_FIRMWARE_VIEWS_HPP_
