/// @file
/// Finds all that is needed to judge a folder of firmware, and judges it.
#ifndef PREFLITE_HOST_PROJECT_HPP_
#define PREFLITE_HOST_PROJECT_HPP_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "file_reader.hpp"
#include "firmware_check.hpp"
#include "folder.hpp"
#include "source_scan.hpp"

namespace preflite {
namespace host {

/// How read_project() reads.
struct ProjectOptions {
  Defines defines{};  ///< Macros, which go before those of the project's own settings.
  /// More to leave out: paths below the root, or names at any depth. `*` stands for any text.
  std::vector<std::string> excluded{};
  FileReader reader = read_from_disk;  ///< Gives the files' contents.
  /// Called before each source is looked at, with how many there are, to show progress.
  std::function<void(const std::string& path, size_t total)> on_file{};
};

/// A model that lies in a project.
struct ProjectModel {
  std::string file;     ///< Its file.
  std::string array{};  ///< The array's or the symbol's name, if the file is a source.
  size_t line = 0;      ///< Its line there.
  std::optional<LoadedModel> model{};  ///< The model, unless it is damaged.
  std::string fault{};                 ///< What is wrong with it then.

  /// "FILE" or "FILE:ARRAY", as commands take it.
  std::string name() const { return array.empty() ? file : file + ":" + array; }
};

/// What a project states of its build, for the files below one folder.
struct BuildSettings {
  std::string folder{};       ///< That folder, with a last slash; or "".
  Target target{};            ///< The processor and the kernel library, as far as they are stated.
  std::string target_file{};  ///< The file that states the processor.
  Defines defines{};          ///< The macros that its configuration sets.
};

/// A copy of TFLM in a project.
struct VendoredTflm {
  std::string folder;   ///< The folder that holds `tensorflow/lite`, with a last slash; or "".
  TflmMethods methods;  ///< Its `Add*` methods; none if it is older than those.
};

/// What read_project() found. Its paths start with the root as that was given, unless it is ".".
struct Project {
  std::string root{};                     ///< The root.
  size_t source_count = 0;                ///< How many sources were looked at.
  std::vector<std::string> left_out{};    ///< The folders and files that were not, below the root.
  std::vector<ProjectModel> models{};     ///< Its models.
  Firmware firmware{};                    ///< What its sources do with TFLM.
  std::vector<BuildSettings> settings{};  ///< Outer folders come first.
  std::vector<VendoredTflm> copies{};     ///< Its copies of TFLM.
  std::vector<std::string> markers{};     ///< The files that mark a folder as one program's.
  std::string hint{};  ///< Why it may have no model to check, such as that it is compiled to code.
};

/// The most models that are taken from a project.
constexpr size_t kMaxProjectModels = 1000;

/// Reads the folder, but for tests, build output and vendored code. A file that cannot be read is
/// skipped. Throws InputError if `root` cannot be listed, or past a limit.
inline Project read_project(const std::string& root, const ProjectOptions& options = {});

/// Judges the project's models, paired as its source pairs them; or else `models`, in their place.
/// What `options.tflm` leaves unstated is taken from the project. The report points into both.
/// Throws InputError that says why, if there is nothing to judge.
inline FirmwareReport check_project(const Project& project PREFLITE_BORROWED,
                                    const CheckOptions& options = {},
                                    const std::vector<LoadedModel>* models = nullptr);

}  // namespace host
}  // namespace preflite

#include "detail/firmware/project_judge.hpp"

#endif  // PREFLITE_HOST_PROJECT_HPP_
