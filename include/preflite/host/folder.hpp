/// @file
/// The files below a folder.
#ifndef PREFLITE_HOST_FOLDER_HPP_
#define PREFLITE_HOST_FOLDER_HPP_

#include <functional>
#include <string>
#include <vector>

#include "text.hpp"

namespace preflite {
namespace host {

/// Something below a folder that is no folder itself, or one that could not be entered.
struct FolderEntry {
  std::string path;  ///< Relative to the folder, with `/` between its parts.
  /// Why it must not be opened, such as "is a pipe or a device"; "" for a regular file.
  std::string fault{};
  bool is_folder = false;  ///< Whether it is a folder that could not be listed.
};

/// The most files and folders that list_folder() goes through.
constexpr size_t kMaxFolderEntries = 200'000;

/// All that is below `root`, sorted, but for names that start with a dot. It follows links, and
/// enters each folder once, by its real path if that is below `root`. `should_enter`, if given, is
/// asked about each folder's relative path. Throws InputError if `root` cannot be listed, or past
/// kMaxFolderEntries.
inline std::vector<FolderEntry> list_folder(
    const std::string& root, const std::function<bool(const std::string&)>& should_enter = {});

}  // namespace host
}  // namespace preflite

#include "detail/support/folder_walk.hpp"

#endif  // PREFLITE_HOST_FOLDER_HPP_
