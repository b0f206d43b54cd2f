#include "sources.hpp"

#include <optional>

#include "models.hpp"
#include "progress.hpp"

namespace cli {

host::Firmware scan_given_sources(const Arguments& arguments, const host::TflmMethods& methods) {
  const Extensions extensions = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".ino"};
  std::vector<InputFile> files;
  std::vector<host::TextFile> texts;
  host::Findings skipped;
  for (const std::string& source : arguments.all("--source")) {
    for (const std::string& path : expand_folders({source}, extensions)) {
      // A project's copy of TFLM is full of its tests' resolvers.
      if (path.find("tensorflow/lite/", source.size()) != std::string::npos) continue;
      try {
        texts.push_back(files.emplace_back(path).text());
      } catch (const host::InputError& cause) {
        if (path == source) throw;
        skipped.push_back(host::skipped_finding(path, cause));
      }
    }
  }
  host::Firmware firmware =
      host::scan_firmware(texts, {defines_of(arguments), methods, read_input});
  host::extend(firmware.skipped, skipped);
  return firmware;
}

host::Project read_given_project(const Arguments& arguments) {
  const std::string root = arguments.get("--project", ".");
  if (!is_folder(root)) throw host::InputError(root + ": is no folder");
  std::optional<Progress> progress;
  return host::read_project(root, {defines_of(arguments), arguments.all("--exclude"), read_input,
                                   [&](const std::string& path, size_t total) {
                                     if (!progress) progress.emplace(total);
                                     progress->start_next(path);
                                   }});
}

}  // namespace cli
