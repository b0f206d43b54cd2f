/// @file
/// TensorFlow and LiteRT releases, and the first that runs each op.
#ifndef PREFLITE_HOST_RELEASE_NUMBER_HPP_
#define PREFLITE_HOST_RELEASE_NUMBER_HPP_

#include <array>
#include <optional>
#include <string>

#include "op_usage.hpp"
#include "tables/op_versions.hpp"

namespace preflite {
namespace host {

/// A release number: major, minor, patch. It compares as releases do.
using Release = std::array<uint32_t, 3>;

/// "2.15", "2.15.1" or "v2.16.0-rc0" as a release; nothing if it is none.
inline std::optional<Release> parse_release(std::string_view text) {
  text = detail::trim(text);
  if (detail::starts_with(detail::lower(text), "v")) text.remove_prefix(1);
  const auto parts = detail::split(text.substr(0, text.find_first_of("-+")), ".");
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  Release release{};
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::optional<uint32_t> number = detail::parse<uint32_t>(parts[i]);
    if (!number) return std::nullopt;
    release[i] = *number;
  }
  return release;
}

/// "2.15.0".
inline std::string to_string(const Release& release) { return detail::join(release, "."); }

/// The first release that runs this version of a builtin op; nothing if the table lacks it.
inline std::optional<Release> first_release(std::string_view op, int64_t version) {
  for (const detail::OpReleases& row : detail::kOpReleases) {
    if (row.op != op) continue;
    const auto releases = detail::split(row.releases);
    if (version >= 1 && version <= static_cast<int64_t>(releases.size()))
      return parse_release(releases[static_cast<size_t>(version - 1)]);
  }
  return std::nullopt;
}

/// The first release that has the op at all.
inline std::optional<Release> first_release(std::string_view op) {
  const std::optional<Release> first = first_release(op, 1);
  return first ? first : first_release(op, 2);
}

/// The oldest release that runs all the model's builtin ops, leaving out any that the table lacks.
inline std::optional<Release> oldest_release(const Graph& graph) {
  std::optional<Release> oldest;
  for (const auto& [op, use] : litert_op_usage({&graph})) {
    for (const int32_t version : use.versions)
      oldest = std::max(oldest, first_release(op, version));
  }
  return oldest;
}

/// The `min_runtime_version` that the converter wrote, which can be too low; "" if there is none.
inline std::string stated_runtime(Model model) {
  const std::string_view text = view_of(model.find_metadata("min_runtime_version")).substr(0, 64);
  return std::string(text.substr(0, text.find('\0')));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_RELEASE_NUMBER_HPP_
