// The parts of a path, as text.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_

#include <string>
#include <string_view>

#include "strings.hpp"

namespace preflite {
namespace host {
namespace detail {

// "main.cc" of "src/main.cc".
inline std::string_view file_name_of(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// "src/" of "src/main.cc"; "" of "main.cc".
inline std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.size() - file_name_of(path).size());
}

// "main" of "src/main.cc".
inline std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(0, name.rfind('.'));
}

// "cc" of "src/main.CC".
inline std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower(name.substr(dot + 1));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_
