// Runs the command, and the compiler, in a folder of their own.
#ifndef PREFLITE_TESTS_SUPPORT_COMMAND_HPP_
#define PREFLITE_TESTS_SUPPORT_COMMAND_HPP_

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "host.hpp"
#include "json_reader.hpp"

namespace test {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  Json json() const { return JsonReader::parse(out); }

  // As gist(), without the nodes.
  std::string findings() const {
    std::vector<std::string> parts;
    const Json all = json();
    for (const Json& found : all["findings"].items())
      parts.push_back(cat(found["severity"].text(), " ", found["code"].text(),
                          found["op"].is_null() ? "" : " " + found["op"].text()));
    return join(parts, "; ");
  }
};

// In it, `testdata` and `shared` lead to those folders.
class Folder {
 public:
  Folder() : path_((std::filesystem::temp_directory_path() / "preflite-XXXXXX").string()) {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
    std::filesystem::create_directory_symlink(SOURCE_DIR "/testdata", path_ + "/testdata");
    std::filesystem::create_directory_symlink(shared_path(""), path_ + "/shared");
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  void write(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories(std::filesystem::path(path_ + "/" + name).parent_path());
    std::ofstream(path_ + "/" + name, std::ios::binary) << contents;
  }
  void write_model(const std::string& name, const File& file) const {
    write(name, view_of(bytes_of(file)));
  }
  std::string read(const std::string& name) const { return read_text(path_ + "/" + name); }

  Outcome shell(const std::string& line) const {
    const int status =
        std::system(cat("cd '", path_, "' && preflite() { '" PREFLITE_COMMAND "' \"$@\"; } && (",
                        line, ") </dev/null >.out 2>.err")
                        .c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  }

  Outcome run(const std::string& arguments) const { return shell("preflite " + arguments); }

  // Compiles `source`, after the library's include, as firmware would; runs it if that works.
  Outcome compile(const std::string& source, const std::string& flags = "") const {
    write("main.cc",
          "#include <preflite/preflite.hpp>\n#include "
          "\"tensorflow/lite/micro/micro_mutable_op_resolver.h\"\nusing namespace preflite;\n" +
              source);
    return shell("'" CXX_COMMAND "' -std=c++14 -Wall -Werror -I'" SOURCE_DIR
                 "/include' -I'" SOURCE_DIR "/examples/stand_in' main.cc -o main " +
                 flags + " && ./main");
  }

 private:
  std::string path_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_COMMAND_HPP_
