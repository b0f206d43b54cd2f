/// @file
/// A model as a C++ array.
#ifndef PREFLITE_HOST_EMBED_HPP_
#define PREFLITE_HOST_EMBED_HPP_

#include <string>

#include "cpp_header.hpp"

namespace preflite {
namespace host {

/// How embed_header() spells the bytes.
enum class ArrayForm : uint8_t {
  kNumbers,  ///< `{0x1c, ...}`, which every compiler takes.
  kString,   ///< A literal: far faster to compile, but `-pedantic` and MSVC limit its length.
};

/// A header with the aligned, constexpr array `name` and its length `name_len`. The string form
/// has one more byte, the literal's NUL, which readers ignore.
inline std::string embed_header(Bytes model, const std::string& name, ArrayForm form) {
  const bool is_string = form == ArrayForm::kString;
  std::string body = detail::cat("alignas(", kTflmAlignment, ") constexpr unsigned char ", name,
                                 "[] =", is_string ? "" : " {");
  const size_t per_line = is_string ? 64 : 16;
  for (size_t at = 0; at < model.size(); at += per_line) {
    const std::string_view line = view_of(model).substr(at, per_line);
    if (is_string) {
      body += "\n    " + cpp_string(line);
      continue;
    }
    body += "\n   ";
    for (const char byte : line) body += " 0x" + detail::hex(static_cast<uint8_t>(byte), 2) + ",";
  }
  body += detail::cat(is_string ? ";\n" : "\n};\n", "constexpr unsigned long ", name,
                      "_len = ", model.size(), ";\n");
  return detail::cpp_header("embed", name, body);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_EMBED_HPP_
