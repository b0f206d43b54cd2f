/// @file
/// A model as a C or C++ array.
#ifndef PREFLITE_HOST_EMBED_HPP_
#define PREFLITE_HOST_EMBED_HPP_

#include <ostream>
#include <string>

#include "cpp_header.hpp"

namespace preflite {
namespace host {

/// How embed_header() spells the bytes.
enum class ArrayForm : uint8_t {
  kNumbers,  ///< `{0x1c, ...}`, which every compiler takes.
  kString,   ///< A literal: far faster to compile, but `-pedantic` and MSVC limit its length.
};

/// What embed_source() writes.
struct EmbedOptions {
  ArrayForm form = ArrayForm::kNumbers;  ///< How the bytes are spelt.
  /// Whether it is a C source, to be compiled once, and not a C++ header. Its array has external
  /// linkage, and is `const` but not constexpr.
  bool is_c = false;
  std::string section{};  ///< The linker's section for the array, or "".
};

/// The aligned array `name` and its length `name_len`. The string form has one more byte, the
/// literal's NUL, which readers ignore. Throws InputError for a name or a section that cannot be.
inline std::string embed_source(Bytes model, const std::string& name, const EmbedOptions& options);

/// The same, written piece by piece, in constant memory. It throws before it writes anything.
inline void write_embedded(std::ostream& out, Bytes model, const std::string& name,
                           const EmbedOptions& options);

/// embed_source() for a C++ header, whose array is constexpr.
inline std::string embed_header(Bytes model, const std::string& name, ArrayForm form) {
  return embed_source(model, name, {form});
}

}  // namespace host
}  // namespace preflite

#include "detail/project/array_writer.hpp"

#endif  // PREFLITE_HOST_EMBED_HPP_
