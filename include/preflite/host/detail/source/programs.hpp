// Tells the programs in one tree apart, such as a library's examples, which use the same names.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_PROGRAMS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_PROGRAMS_HPP_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "../support/paths.hpp"

namespace preflite {
namespace host {
namespace detail {

class Programs {
 public:
  Programs() = default;
  explicit Programs(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) note(path);
  }

  static bool is_marker(std::string_view path) {
    const std::string name = lower(file_name_of(path));
    return ends_with(name, ".ino") ||
           among(name, "platformio.ini prj.conf sdkconfig sdkconfig.defaults");
  }

  // Every marker must be noted before any path is asked about.
  void note(std::string_view path) {
    if (is_marker(path)) folders_.emplace(folder_of(path));
    if (is_main_sketch(path)) sketch_folders_.emplace(folder_of(path));
  }

  // The one that has its folder's name. Arduino appends the folder's other sketches to it.
  static bool is_main_sketch(std::string_view path) {
    const std::string_view folder = folder_of(path);
    return extension_of(path) == "ino" && !folder.empty() &&
           stem_of(path) == file_name_of(folder.substr(0, folder.size() - 1));
  }

  // The folder of the program that the file belongs to; "" if any may use it. A sketch that has no
  // folder of its own stands for itself.
  std::string_view of(std::string_view path) const {
    if (extension_of(path) == "ino" && sketch_folders_.count(folder_of(path)) == 0) return path;
    std::string_view folder = folder_of(path);
    while (!folder.empty() && folders_.count(folder) == 0 && !is_one_of_many(folder))
      folder = parent_of(folder);
    return folder;
  }

  // Whether two programs, as of() gives them, can share a file.
  static bool overlap(std::string_view a, std::string_view b) {
    return starts_with(a, b) || starts_with(b, a);
  }

 private:
  static bool is_one_of_many(std::string_view folder) {
    const auto name_of_folder = [](std::string_view path) {
      return lower(file_name_of(path.substr(0, path.empty() ? 0 : path.size() - 1)));
    };
    const std::string parent = name_of_folder(parent_of(folder));
    const bool holds_programs =
        among(parent, "examples samples apps applications demos projects") ||
        ends_with(parent, "_app") || ends_with(parent, "_examples");
    return holds_programs && !among(name_of_folder(folder),
                                    "common shared util utils lib libs include inc src source "
                                    "model models components");
  }

  std::set<std::string, std::less<>> folders_;
  std::set<std::string, std::less<>> sketch_folders_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_PROGRAMS_HPP_
