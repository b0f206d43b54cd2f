// The files that a scan may read, and which of them an #include means.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_SOURCE_FILES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_SOURCE_FILES_HPP_

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "../../file_reader.hpp"
#include "programs.hpp"

namespace preflite {
namespace host {
namespace detail {

using FileId = uint32_t;

class SourceFiles {
 public:
  // Without a reader, only the files that come with their text can be read.
  explicit SourceFiles(FileReader reader) : reader_(std::move(reader)) {}

  // One that is read when it is needed.
  FileId add(const std::string& name) {
    const auto [known, is_new] = by_path_.emplace(normal_path(name), size());
    if (!is_new) return known->second;
    const File& file = files_.emplace_back(File{name, known->first});
    by_file_name_[lower(file_name_of(file.path))].push_back(known->second);
    programs_.note(file.path);
    return known->second;
  }

  FileId add(const TextFile& given) {
    const FileId id = add(given.name);
    files_[id].contents = FileContents{{given.text.data(), given.text.size()}};
    return id;
  }

  FileId size() const { return static_cast<FileId>(files_.size()); }
  const std::string& name(FileId id) const { return files_[id].name; }
  // Its normal_path().
  const std::string& path(FileId id) const { return files_[id].path; }

  std::string_view program(FileId id) {
    if (!files_[id].program) files_[id].program = programs_.of(path(id));
    return *files_[id].program;
  }

  bool may_link(FileId a, FileId b) { return Programs::overlap(program(a), program(b)); }

  // It is not kept, so that a survey of every file takes the memory of one. Throws InputError.
  FileContents peek(FileId id) const {
    std::optional<FileContents> contents = files_[id].contents;
    if (!contents && reader_) contents = reader_(name(id));
    if (!contents) throw InputError(name(id) + ": is not there");
    return *contents;
  }

  // It stays valid, since tokens point into it. Throws InputError.
  std::string_view text(FileId id) {
    return body_of({name(id), view_of(files_[id].contents.emplace(peek(id)).bytes)}, kMaxSourceMiB);
  }

  // The file that `written` names in the file `from`. The build's include paths are not known, so
  // failing one beside it, this is the one of that name which is nearest to the file `unit`.
  std::optional<FileId> find(std::string_view written, FileId from, FileId unit) {
    const std::string beside = normal_path(
        starts_with(written, "/") ? std::string(written) : cat(folder_of(path(from)), written));
    if (const auto known = by_path_.find(beside); known != by_path_.end()) return known->second;
    if (const std::optional<FileId> nearest = nearest_named(written, unit)) return nearest;
    if (!reader_) return std::nullopt;
    const std::optional<FileContents> contents = reader_(beside);
    if (!contents) return std::nullopt;
    const FileId id = add(beside);
    files_[id].contents = contents;
    return id;
  }

 private:
  struct File {
    std::string name;
    std::string path;
    std::optional<FileContents> contents{};
    std::optional<std::string_view> program{};
  };

  // Letter case does not count, as on Windows and macOS.
  std::optional<FileId> nearest_named(std::string_view written, FileId unit) {
    std::string tail = lower(normal_path(written));
    while (starts_with(tail, "../")) tail.erase(0, 3);
    const auto named = by_file_name_.find(std::string(file_name_of(tail)));
    if (named == by_file_name_.end()) return std::nullopt;
    std::optional<FileId> best;
    for (const FileId id : named->second) {
      const bool is_nearer =
          !best || nearness(path(id), path(unit)) > nearness(path(*best), path(unit));
      if (is_nearer && may_link(id, unit) && ends_with("/" + lower(path(id)), "/" + tail))
        best = id;
    }
    return best;
  }

  FileReader reader_;
  std::deque<File> files_;
  std::unordered_map<std::string, FileId> by_path_;
  std::unordered_map<std::string, std::vector<FileId>> by_file_name_;
  Programs programs_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_SOURCE_FILES_HPP_
