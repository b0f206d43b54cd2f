// What every reader of a text file does first.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_TEXT_BODY_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_TEXT_BODY_HPP_

#include <string_view>

#include "../../text.hpp"

namespace preflite {
namespace host {
namespace detail {

// UTF-16 has a NUL in its first line, and nearly every binary format in its header.
inline bool looks_binary(std::string_view text) {
  return text.substr(0, 512).find('\0') != std::string_view::npos;
}

// A file's text without its BOM. Refuses what is too large, or is not UTF-8 text.
inline std::string_view body_of(const TextFile& file, size_t limit_mib) {
  if (file.text.size() > limit_mib << 20) {
    throw InputError(cat(file.name, ": larger than the limit of ", limit_mib, " MiB"));
  }
  if (looks_binary(file.text)) {
    throw InputError(file.name + ": not UTF-8 text (it is binary or UTF-16); save it as UTF-8");
  }
  return file.text.substr(starts_with(file.text, "\xef\xbb\xbf") ? 3 : 0);
}

// The same for a log. A serial port puts NULs before a boot message; only UTF-16 has them
// throughout.
inline std::string serial_text(const TextFile& log, size_t limit_mib) {
  const bool is_wide = starts_with(log.text, "\xff\xfe") || starts_with(log.text, "\xfe\xff");
  return log.text.size() > limit_mib << 20 || is_wide ? std::string(body_of(log, limit_mib))
                                                      : replace_all(log.text, {"\0", 1}, "");
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_TEXT_BODY_HPP_
