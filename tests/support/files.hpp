// Where the tests find their inputs.
#ifndef PREFLITE_TESTS_SUPPORT_FILES_HPP_
#define PREFLITE_TESTS_SUPPORT_FILES_HPP_

#include <cstdint>
#include <fstream>
#include <iterator>
#include <preflite/preflite.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace test {

// Exactly as large as its contents, so that a sanitizer sees a read past the end.
using File = std::vector<uint8_t>;

inline preflite::Bytes bytes_of(const File& file) { return {file.data(), file.size()}; }

inline std::string read_text(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

inline File read_file(const std::string& path) {
  const std::string text = read_text(path);
  return {text.begin(), text.end()};
}

inline std::string model_path(const std::string& name) {
  return SOURCE_DIR "/testdata/" + name + ".tflite";
}

inline std::string shared_path(const std::string& name) { return SOURCE_DIR "/../shared/" + name; }

// The folder of real models and cases beside the checkout is optional.
inline bool has_shared() { return std::ifstream(shared_path("models/expected.json")).good(); }

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_FILES_HPP_
