// Finds and reads the files of a user's checkout.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_CHECKOUT_FILES_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_CHECKOUT_FILES_HPP_

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "../../text.hpp"

namespace preflite {
namespace host {
namespace detail {

inline std::string read_source(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path.string() + ": cannot be read");
  if (std::filesystem::file_size(path) > kMaxSourceMiB << 20)
    throw InputError(cat(path.string(), ": larger than the limit of ", kMaxSourceMiB, " MiB"));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

// The first of `places` that is a file under `root`.
inline std::filesystem::path find_in_checkout(const std::filesystem::path& root,
                                              const char* project,
                                              const std::vector<std::string>& places) {
  for (const std::string& place : places) {
    if (std::filesystem::is_regular_file(root / place)) return root / place;
  }
  throw InputError(
      cat(root.string(), ": not a ", project, " checkout; looked for ", join(places, " and ")));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_CHECKOUT_FILES_HPP_
