// Walks a folder and its links.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_FOLDER_WALK_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_FOLDER_WALK_HPP_

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "../../folder.hpp"

namespace preflite {
namespace host {

namespace detail {

class FolderWalk {
 public:
  FolderWalk(const std::string& root, const std::function<bool(const std::string&)>& should_enter)
      : root_(root), should_enter_(should_enter) {}

  std::vector<FolderEntry> run() {
    for (folders_.emplace_back(); !folders_.empty();) {
      const std::string folder = std::move(folders_.front());
      folders_.pop_front();
      list(folder);
    }
    std::sort(entries_.begin(), entries_.end(),
              [](const FolderEntry& a, const FolderEntry& b) { return a.path < b.path; });
    return std::move(entries_);
  }

 private:
  void list(const std::string& folder) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path real = fs::canonical(root_ / folder, error);
    if (!error && !entered_.insert(real).second) return;
    std::vector<std::string> links;
    for (fs::directory_iterator at(root_ / folder, error), end; !error && at != end;
         at.increment(error))
      add(*at, folder, links);
    // Links wait for the real folders, and the system's order must not decide between two of them.
    std::sort(links.begin(), links.end());
    folders_.insert(folders_.end(), links.begin(), links.end());
    if (!error) return;
    const std::string fault = "cannot be listed: " + error.message();
    if (folder.empty()) throw InputError(cat(root_.string(), ": ", fault));
    entries_.push_back({folder, fault, true});
  }

  void add(const std::filesystem::directory_entry& entry, const std::string& folder,
           std::vector<std::string>& links) {
    if (++count_ > kMaxFolderEntries)
      throw InputError(cat(root_.string(), ": holds more than ", kMaxFolderEntries,
                           " files; name a folder inside it"));
    const std::string name = entry.path().filename().string();
    // Hidden files include the "._name" twins that macOS leaves.
    if (name[0] == '.') return;
    std::string path = folder.empty() ? name : cat(folder, "/", name);
    std::error_code ignored;
    if (entry.is_regular_file(ignored)) {
      entries_.push_back({std::move(path)});
    } else if (!entry.is_directory(ignored)) {
      entries_.push_back({std::move(path), entry.exists(ignored)
                                               ? "is a pipe or a device, not a file"
                                               : "is a link that leads nowhere"});
    } else if (should_enter_ && !should_enter_(path)) {
      return;
    } else if (entry.is_symlink(ignored)) {
      links.push_back(std::move(path));
    } else {
      folders_.push_front(std::move(path));
    }
  }

  std::filesystem::path root_;
  const std::function<bool(const std::string&)>& should_enter_;
  std::deque<std::string> folders_;
  std::set<std::filesystem::path> entered_;
  std::vector<FolderEntry> entries_;
  size_t count_ = 0;
};

}  // namespace detail

inline std::vector<FolderEntry> list_folder(
    const std::string& root, const std::function<bool(const std::string&)>& should_enter) {
  return detail::FolderWalk(root, should_enter).run();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_FOLDER_WALK_HPP_
