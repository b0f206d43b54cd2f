/// @file
/// Finds the resolvers and the interpreters in firmware source.
#ifndef PREFLITE_HOST_SOURCE_SCAN_HPP_
#define PREFLITE_HOST_SOURCE_SCAN_HPP_

#include <string>
#include <vector>

#include "defines.hpp"
#include "file_reader.hpp"
#include "firmware.hpp"
#include "registration.hpp"

namespace preflite {
namespace host {

/// How scan_firmware() reads.
struct ScanOptions {
  Defines defines{};                     ///< The macros.
  TflmMethods methods = tflm_methods();  ///< The `Add*` methods of the firmware's TFLM.
  FileReader reader{};  ///< Gives the files that are included. Without one, only those given are.
};

/// What `files`, which are read together, do with TFLM. This follows the code but is no compiler:
/// what it cannot know is recorded as a doubt. A file that cannot be read is skipped. Throws
/// InputError if there is no resolver.
inline Firmware scan_firmware(const std::vector<TextFile>& files, const ScanOptions& options = {});

/// The resolvers of scan_firmware().
inline std::vector<Resolver> scan_sources(const std::vector<TextFile>& files,
                                          const Defines& defines = {},
                                          const TflmMethods& methods = tflm_methods());

}  // namespace host
}  // namespace preflite

#include "detail/firmware/firmware_scan.hpp"

#endif  // PREFLITE_HOST_SOURCE_SCAN_HPP_
