// The parts of a path, as text.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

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

// "src/" of "src/net/"; "" of "src/".
inline std::string_view parent_of(std::string_view folder) {
  return folder_of(folder.substr(0, folder.empty() ? 0 : folder.size() - 1));
}

// With slashes, and without the "." and ".." that can go.
inline std::string normal_path(std::string_view path) {
  std::vector<std::string_view> parts;
  for (size_t at = 0, end = 0; at < path.size(); at = end + 1) {
    end = std::min(path.find_first_of("/\\", at), path.size());
    const std::string_view part = path.substr(at, end - at);
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  return cat(starts_with(path, "/") ? "/" : "", join(parts, "/"));
}

// How many folders, from the top, two paths share.
inline size_t nearness(std::string_view a, std::string_view b) {
  const auto shared_end = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
  return static_cast<size_t>(std::count(a.begin(), shared_end, '/'));
}

inline bool is_header(std::string_view path) { return among(extension_of(path), "h hh hpp hxx"); }
inline bool is_compiled(std::string_view path) {
  return among(extension_of(path), "c cc cpp cxx c++ ino");
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_PATHS_HPP_
