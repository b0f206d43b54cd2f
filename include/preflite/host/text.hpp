/// @file
/// Text that people give: files, sizes and names; and the error for what cannot be used.
#ifndef PREFLITE_HOST_TEXT_HPP_
#define PREFLITE_HOST_TEXT_HPP_

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "../vector.hpp"
#include "detail/support/strings.hpp"

namespace preflite {
namespace host {

/// Input that cannot be used. The message names the cause and, where there is one, the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// An error at a line of a text file.
  InputError(const std::string& file, size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// A text file's name, for messages, and its contents.
struct TextFile {
  std::string name;       ///< The name.
  std::string_view text;  ///< The contents, borrowed: UTF-8 with any line ends.
};

/// The largest source file that is read, in MiB. A 20 MB model's array takes about 125.
/// Not for new use.
constexpr size_t kMaxSourceMiB = 256;

/// Bytes as text.
inline std::string_view view_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A model's string as text.
inline std::string_view view_of(String string) { return view_of(string.bytes()); }

/// A count of bytes as people type it: "65536", "0x10000", "64K", "64 KiB", "1.5MB" or "64*1024".
/// K, M and G are powers of 1024.
inline std::optional<uint64_t> parse_size(std::string_view text);

/// The one of `names` that is most like `word`, to offer for a misspelling.
inline std::string nearest_name(std::string_view word, const std::vector<std::string>& names);

}  // namespace host
}  // namespace preflite

#include "detail/support/nearest.hpp"
#include "detail/support/sizes.hpp"
#include "detail/support/text_body.hpp"

#endif  // PREFLITE_HOST_TEXT_HPP_
