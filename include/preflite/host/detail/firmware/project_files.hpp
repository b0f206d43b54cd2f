// Which of a project's files are its firmware's own.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_FILES_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_FILES_HPP_

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "../../folder.hpp"
#include "../support/paths.hpp"

namespace preflite {
namespace host {
namespace detail {

// `*` stands for any text, and `?` for one character. Letter case does not count.
inline bool matches_pattern(std::string_view text, std::string_view pattern) {
  size_t at = 0;
  size_t in_pattern = 0;
  size_t star = std::string_view::npos;
  size_t resume = 0;
  while (at < text.size()) {
    const char wanted = in_pattern < pattern.size() ? pattern[in_pattern] : '\0';
    if (wanted == '*') {
      star = in_pattern++;
      resume = at;
    } else if (wanted == '?' || lower(wanted) == lower(text[at])) {
      ++at;
      ++in_pattern;
    } else if (star != std::string_view::npos) {
      in_pattern = star + 1;
      at = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

inline bool matches_any(std::string_view name, std::string_view patterns) {
  const std::vector<std::string_view> all = split(patterns);
  return std::any_of(all.begin(), all.end(),
                     [&](std::string_view pattern) { return matches_pattern(name, pattern); });
}

struct ProjectFile {
  std::string path;  // Below the root.
  // Then it is read only if the firmware includes it.
  bool is_left_out = false;
  std::string fault{};
};

class ProjectFiles {
 public:
  ProjectFiles(const std::string& root, const std::vector<std::string>& excluded) : root_(root) {
    const std::string prefix = normal_path(root) + "/";
    for (const std::string& pattern : excluded) {
      const std::string plain = normal_path(pattern);
      patterns_.push_back(plain);
      // As a shell completes it.
      if (starts_with(plain, prefix)) patterns_.push_back(plain.substr(prefix.size()));
    }
    std::vector<FolderEntry> entries =
        list_folder(root, [this](const std::string& folder) { return should_enter(folder); });
    for (const std::string& copy : tflm_folders) leave_out_library_around(copy);
    for (FolderEntry& entry : entries) {
      if (is_excluded(entry.path)) {
        left_out.push_back(entry.path);
        continue;
      }

      const bool is_in_vendored = is_vendored(entry.path);
      const bool is_test = is_compiled(entry.path) && extension_of(entry.path) != "ino" &&
                           matches_any(stem_of(entry.path), kTestFiles);
      if (is_test && !is_in_vendored) left_out.push_back(entry.path);
      if (entry.fault.empty() || !is_in_vendored)
        files.push_back({std::move(entry.path), is_in_vendored || is_test, entry.fault});
    }
    std::sort(left_out.begin(), left_out.end());
    std::sort(tflm_folders.begin(), tflm_folders.end());
  }

  std::vector<ProjectFile> files;
  std::vector<std::string> left_out;
  std::vector<std::string> tflm_folders;  // Each holds `tensorflow/lite`.

 private:
  static constexpr std::string_view kTestFiles = "*_test *_tests *_unittest *-test test_* *.test";
  static constexpr std::string_view kTestFolders =
      "test tests testing unittest unittests unit_test* *_test *_tests test_apps";
  static constexpr std::string_view kOutputFolders =
      "build build-* build_* _build cmake-build-* bazel-* twister-out* node_modules site-packages "
      "__pycache__";
  static constexpr std::string_view kVendoredFolders =
      "third_party third-party thirdparty 3rdparty 3rd_party external extern vendor deps _deps "
      "managed_components edge-impulse-sdk";

  bool exists(const std::string& path) const {
    std::error_code ignored;
    return std::filesystem::exists(root_ / path, ignored);
  }

  bool is_excluded(std::string_view path) const {
    return std::any_of(patterns_.begin(), patterns_.end(), [&](const std::string& pattern) {
      return matches_pattern(path, pattern) || matches_pattern(file_name_of(path), pattern);
    });
  }

  bool is_vendored(std::string_view folder) const {
    return std::any_of(vendored_.begin(), vendored_.end(),
                       [&](const std::string& outer) { return starts_with(folder, outer); });
  }

  // Vendored code is entered for its headers, its models and its copy of TFLM.
  bool should_enter(const std::string& folder) {
    const std::string_view name = file_name_of(folder);
    const bool is_in_vendored = is_vendored(folder);
    // A project may keep files of its own under that path.
    const bool is_tflm =
        ends_with("/" + folder, "/tensorflow/lite") &&
        (exists(folder + "/schema") || exists(folder + "/micro/micro_interpreter.h") ||
         exists(folder + "/micro/micro_mutable_op_resolver.h"));
    if (is_tflm) tflm_folders.emplace_back(parent_of(folder_of(folder)));
    const bool is_output = matches_any(name, kOutputFolders) || exists(folder + "/CMakeCache.txt");
    const bool is_skipped = is_output || is_excluded(folder) || matches_any(name, kTestFolders);
    if (is_in_vendored || (!is_skipped && !is_tflm && !matches_any(name, kVendoredFolders)))
      return !is_skipped;
    left_out.push_back(folder + "/");
    if (!is_skipped) vendored_.push_back(folder + "/");
    return !is_skipped;
  }

  // A library's own examples are not the firmware, unless the library is the project.
  void leave_out_library_around(const std::string& copy) {
    const std::string library(ends_with("/" + copy, "/src/") ? parent_of(copy) : copy);
    for (const std::string& folder :
         {copy + "signal/", copy + "tensorflow/", library + "examples/"}) {
      const bool is_project_itself = library.empty() && folder == "examples/";
      if (is_project_itself || is_vendored(folder) || !exists(folder)) continue;
      vendored_.push_back(folder);
      if (!ends_with(folder, "tensorflow/")) left_out.push_back(folder);
    }
  }

  std::filesystem::path root_;
  std::vector<std::string> patterns_;
  std::vector<std::string> vendored_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_FILES_HPP_
