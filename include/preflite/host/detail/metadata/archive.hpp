// Lists the zip archive at a model's end, by its directory, as apps do.
#ifndef PREFLITE_HOST_DETAIL_METADATA_ARCHIVE_HPP_
#define PREFLITE_HOST_DETAIL_METADATA_ARCHIVE_HPP_

#include <optional>
#include <string_view>
#include <vector>

#include "../../app_metadata.hpp"
#include "../support/little_endian.hpp"

namespace preflite {
namespace host {
namespace detail {

class Archive {
 public:
  explicit Archive(Bytes file) : bytes_(view_of(file)) {}

  // None if there is no archive; nothing if it is damaged.
  std::optional<std::vector<PackedFile>> files() const {
    std::vector<PackedFile> files;
    const size_t end = find_end_record();
    if (end == std::string_view::npos) return files;
    size_t at = end - number(end + 12, 4);
    // Offsets count from the file's start, or from the archive's if it was merely appended.
    if (number(end + 16, 4) > at) return std::nullopt;
    const size_t origin = at - number(end + 16, 4);
    uint64_t stored = 0;
    for (size_t left = number(end + 10, 2); left != 0; --left) {
      if (!has_header(at, "PK\1\2", kDirectoryEntry, end)) return std::nullopt;
      const std::optional<PackedFile> file = file_at(at, origin, end);
      // Entries that overlap would multiply the work.
      if (!file || (stored += file->data.size()) > bytes_.size()) return std::nullopt;
      if (!ends_with(file->name, "/")) files.push_back(*file);
      at += kDirectoryEntry + number(at + 28, 2) + number(at + 30, 2) + number(at + 32, 2);
    }
    return files;
  }

 private:
  static constexpr size_t kEndRecord = 22;
  static constexpr size_t kDirectoryEntry = 46;
  static constexpr size_t kLocalHeader = 30;

  size_t number(size_t at, size_t width) const { return little_endian(bytes_, at, width); }

  bool has_header(uint64_t at, std::string_view magic, size_t size, size_t end) const {
    return at + size <= end && bytes_.substr(static_cast<size_t>(at), magic.size()) == magic;
  }

  // Weights may hold the record's magic too, but hardly with only its comment and padding behind.
  size_t find_end_record() const {
    constexpr size_t kLongestTail = kEndRecord + 0xffff;
    const size_t start = bytes_.size() - std::min(bytes_.size(), kLongestTail);
    const std::string_view tail = bytes_.substr(start);
    const size_t padding = start + (tail.find_last_not_of('\0') + 1);
    for (size_t found = tail.size(); found != 0;) {
      found = tail.rfind("PK\5\6", found - 1);
      if (found == std::string_view::npos) break;
      const size_t at = start + found;
      if (bytes_.size() - at < kEndRecord) continue;
      const size_t comment_end = at + kEndRecord + number(at + 20, 2);
      if (comment_end >= padding && comment_end <= bytes_.size() && number(at + 12, 4) <= at)
        return at;
    }
    return std::string_view::npos;
  }

  std::optional<PackedFile> file_at(size_t entry, size_t origin, size_t end) const {
    const uint64_t header = uint64_t{origin} + number(entry + 42, 4);
    if (!has_header(header, "PK\3\4", kLocalHeader, end) ||
        number(entry + 28, 2) > end - entry - kDirectoryEntry)
      return std::nullopt;
    const auto local = static_cast<size_t>(header);
    const uint64_t start = header + kLocalHeader + number(local + 26, 2) + number(local + 28, 2);
    const size_t size = number(entry + 20, 4);
    if (start + size > end) return std::nullopt;
    return PackedFile{bytes_.substr(entry + kDirectoryEntry, number(entry + 28, 2)),
                      number(entry + 24, 4),
                      number(entry + 10, 2) != 0,
                      little_endian(bytes_, entry + 16, 4),
                      {bytes_.data() + static_cast<size_t>(start), size}};
  }

  std::string_view bytes_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_METADATA_ARCHIVE_HPP_
