#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <preflite/host/folder.hpp>

#include "strings.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace cli {

namespace fs = std::filesystem;
using preflite::host::InputError;

namespace {

constexpr size_t kMaxStreamMiB = 2048;

std::vector<std::string>& paths_read() {
  static std::vector<std::string> paths;
  return paths;
}

// A pipe that is named is read, but one that merely lies in a folder may never be written to.
std::map<fs::path, std::string>& faults_in_folders() {
  static std::map<fs::path, std::string> faults;
  return faults;
}

}  // namespace

InputFile::InputFile(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  const auto fault = faults_in_folders().find(fs::path(path).lexically_normal());
  if (fault != faults_in_folders().end()) throw InputError(cat(path, ": ", fault->second));
  if (path == "-") {
    if (std::count(paths_read().begin(), paths_read().end(), path) != 0)
      throw InputError("standard input is named twice");
    use_binary(stdin);
    read_stream(stdin);
  } else if (is_folder(path)) {
    throw InputError(path + ": is a folder, and a file is needed here");
  } else if (!is_file(path) || !map(path)) {
    // A pipe, or an empty file, cannot be mapped.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"),
                                                                 std::fclose);
    if (!stream) throw system_error(path, "read");
    read_stream(stream.get());
  }
  paths_read().push_back(path);
}

bool InputFile::map(const std::string& path) {
  const uintmax_t size = fs::file_size(path);
  size_ = static_cast<size_t>(size);
  if (size_ != size) throw InputError(path + ": too large for a 32-bit program");
#ifdef _WIN32
  HANDLE file =
      CreateFileA(path.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  HANDLE mapping = CreateFileMappingA(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
  CloseHandle(file);
  if (mapping == nullptr) return false;
  void* view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  if (view == nullptr) return false;
  data_.reset(view, UnmapViewOfFile);
#else
  const int file = open(path.c_str(), O_RDONLY);
  void* view = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (view == MAP_FAILED) return false;
  data_.reset(view, [length = size_](void* start) { munmap(start, length); });
#endif
  return true;
}

void InputFile::read_stream(std::FILE* stream) {
  const auto contents = std::make_shared<std::string>();
  char chunk[1 << 16];
  while (const size_t count = std::fread(chunk, 1, sizeof chunk, stream)) {
    if (contents->size() + count >= kMaxStreamMiB << 20)
      throw InputError(cat(name_, ": more than ", kMaxStreamMiB, " MiB; give it as a file"));
    contents->append(chunk, count);
  }
  if (std::ferror(stream) != 0) throw system_error(name_, "read");
  data_ = {contents, contents->data()};
  size_ = contents->size();
}

std::optional<preflite::host::FileContents> read_input(const std::string& path) {
  if (path == "-" || !is_file(path)) return std::nullopt;
  const InputFile file(path);
  return preflite::host::FileContents{file.bytes(), file.owner()};
}

bool was_read(const std::string& path) {
  return std::any_of(paths_read().begin(), paths_read().end(), [&](const std::string& input) {
    std::error_code ignored;
    return input == "-" ? is_open_as(path, stdin) : fs::equivalent(input, path, ignored);
  });
}

bool was_read(std::FILE* stream) {
  return std::any_of(paths_read().begin(), paths_read().end(), [&](const std::string& input) {
    const std::string path = input == "-" ? "/dev/stdin" : input;
    return is_file(path) && is_open_as(path, stream);
  });
}

bool is_open_as([[maybe_unused]] const std::string& path, [[maybe_unused]] std::FILE* stream) {
#ifdef _WIN32
  // There, a file that the shell holds open cannot be replaced in any case.
  return false;
#else
  struct stat named = {};
  struct stat opened = {};
  return stat(path.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
#endif
}

void use_binary([[maybe_unused]] std::FILE* stream) {
#ifdef _WIN32
  _setmode(_fileno(stream), _O_BINARY);
#endif
}

InputError system_error(const std::string& name, const char* what) {
  return InputError(cat(name, ": cannot be ", what, ": ", std::strerror(errno)));
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::vector<std::string> files_in(const std::string& folder, const Extensions& extensions) {
  std::vector<std::string> files;
  for (const preflite::host::FolderEntry& entry : preflite::host::list_folder(folder)) {
    const std::string extension = lower(fs::path(entry.path).extension().string());
    if (!entry.is_folder && std::count(extensions.begin(), extensions.end(), extension) == 0)
      continue;
    files.push_back(entry.path);
    if (!entry.fault.empty())
      faults_in_folders()[(fs::path(folder) / entry.path).lexically_normal()] = entry.fault;
  }
  return files;
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const Extensions& extensions) {
  std::vector<std::string> all;
  for (const std::string& path : paths) {
    if (!is_folder(path)) {
      all.push_back(path);
      continue;
    }
    const std::vector<std::string> files = files_in(path, extensions);
    if (files.empty())
      throw InputError(cat(path, ": the folder has no ", join(extensions, " or "), " file"));
    for (const std::string& file : files) all.push_back((fs::path(path) / file).generic_string());
  }
  return all;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace cli
