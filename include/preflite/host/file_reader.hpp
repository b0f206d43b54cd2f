/// @file
/// How an analysis gets at the files that another one names.
#ifndef PREFLITE_HOST_FILE_READER_HPP_
#define PREFLITE_HOST_FILE_READER_HPP_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "text.hpp"

namespace preflite {
namespace host {

/// A file's bytes.
struct FileContents {
  Bytes bytes;                          ///< The bytes.
  std::shared_ptr<const void> owner{};  ///< What keeps them alive.
};

/// Gives a file by its path, or nothing if no regular file is there. Throws InputError if one is,
/// and cannot be read.
using FileReader = std::function<std::optional<FileContents>(const std::string& path)>;

/// A FileReader for the file system. It copies the file, and so refuses one of 1 GiB or more.
inline std::optional<FileContents> read_from_disk(const std::string& path);

}  // namespace host
}  // namespace preflite

#include "detail/support/disk.hpp"

#endif  // PREFLITE_HOST_FILE_READER_HPP_
