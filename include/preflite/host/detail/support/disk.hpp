// Reads a whole file.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_DISK_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_DISK_HPP_

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "../../file_reader.hpp"

namespace preflite {
namespace host {

inline std::optional<FileContents> read_from_disk(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (size >= uintmax_t{1} << 30) throw InputError(path + ": larger than the limit of 1 GiB");
  const auto bytes = std::make_shared<std::string>(static_cast<size_t>(size), '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes->data(), static_cast<std::streamsize>(bytes->size())))
    throw InputError(path + ": cannot be read");
  return FileContents{{bytes->data(), bytes->size()}, bytes};
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_DISK_HPP_
