// Input files, folders and terminals. Only this and output.cc know the operating system.
#ifndef PREFLITE_CLI_FILES_HPP_
#define PREFLITE_CLI_FILES_HPP_

#include <cstdio>
#include <memory>
#include <optional>
#include <preflite/host/file_reader.hpp>
#include <string>
#include <vector>

namespace cli {

// A file's contents, mapped so that only the parts that are read take memory. "-" is standard
// input.
class InputFile {
 public:
  // Throws InputError.
  explicit InputFile(const std::string& path);

  preflite::Bytes bytes() const { return {data_.get(), size_}; }
  preflite::host::TextFile text() const { return {name_, preflite::host::view_of(bytes())}; }
  const std::string& name() const { return name_; }
  // What keeps bytes() valid.
  std::shared_ptr<const void> owner() const { return data_; }

 private:
  bool map(const std::string& path);
  void read_stream(std::FILE* stream);

  std::string name_;
  std::shared_ptr<const void> data_;
  size_t size_ = 0;
};

// A FileReader whose files count as inputs.
std::optional<preflite::host::FileContents> read_input(const std::string& path);

// Whether that file was read as an InputFile, under any name.
bool was_read(const std::string& path);
bool was_read(std::FILE* stream);

// Whether the stream leads to that very file.
bool is_open_as(const std::string& path, std::FILE* stream);

void use_binary(std::FILE* stream);

// "NAME: cannot be WHAT", with the cause that `errno` gives.
preflite::host::InputError system_error(const std::string& name, const char* what);

bool is_folder(const std::string& path);
bool is_file(const std::string& path);

using Extensions = std::vector<std::string>;

// The files below `folder` with one of the lower-case `extensions`, relative to it, sorted.
// What lies there and cannot be read is among them, and InputFile says why.
std::vector<std::string> files_in(const std::string& folder, const Extensions& extensions);

// `paths` with each folder replaced by files_in() it. Throws InputError for one that has none.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const Extensions& extensions);

bool is_terminal(std::FILE* stream);

}  // namespace cli

#endif  // PREFLITE_CLI_FILES_HPP_
