// Writes a model as an array.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_

#include <algorithm>
#include <string>

#include "../../embed.hpp"

namespace preflite {
namespace host {

namespace detail {

// From after the `=` to the end of the statement.
inline std::string array_values(std::string_view bytes, ArrayForm form) {
  const bool is_string = form == ArrayForm::kString;
  const size_t per_line = is_string ? 64 : 16;
  std::string text = is_string ? "" : " {";
  for (size_t at = 0; at < bytes.size(); at += per_line) {
    const std::string_view line = bytes.substr(at, per_line);
    if (is_string) {
      text += "\n    " + cpp_string(line);
      continue;
    }
    text += "\n   ";
    for (const char byte : line) text += " 0x" + hex(static_cast<uint8_t>(byte), 2) + ",";
  }
  return text + (is_string ? ";\n" : "\n};\n");
}

// A compiler hands the name to the assembler as it is, so escaping would not keep it text.
inline std::string section_attribute(const std::string& section) {
  const auto is_allowed = [](char c) { return is_word(c) || has(".$,", {&c, 1}); };
  if (!std::all_of(section.begin(), section.end(), is_allowed))
    throw InputError(cat("\"", section, "\" cannot be a section; use letters, digits and _.$,"));
  return section.empty() ? "" : cat(" __attribute__((section(\"", section, "\")))");
}

}  // namespace detail

inline std::string embed_source(Bytes model, const std::string& name, const EmbedOptions& options) {
  using detail::cat;
  const std::string rest = cat(detail::section_attribute(options.section), " =",
                               detail::array_values(view_of(model), options.form));
  const std::string length = cat(" unsigned long ", name, "_len");
  if (!options.is_c) {
    return detail::cpp_header("embed", name,
                              cat("alignas(", kTflmAlignment, ") constexpr unsigned char ", name,
                                  "[]", rest, "constexpr", length, " = ", model.size(), ";\n"));
  }
  // The declarations give it the same linkage under a C++ compiler. C has no `alignas` before C11.
  return detail::cpp_header(
      "embed --c", name,
      cat("#ifdef __cplusplus\nextern \"C\" {\n#endif\nextern const unsigned char ", name,
          "[];\nextern const", length, ";\n#ifdef __cplusplus\n}\n#endif\n\nconst unsigned char ",
          name, "[] __attribute__((aligned(", kTflmAlignment, ")))", rest, "const", length, " = ",
          model.size(), ";\n"));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_
