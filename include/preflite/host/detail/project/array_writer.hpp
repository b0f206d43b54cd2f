// Writes a model as an array.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_

#include <algorithm>
#include <ostream>
#include <sstream>
#include <string>

#include "../../embed.hpp"

namespace preflite {
namespace host {

namespace detail {

// From after the `=` to the end of the statement.
inline void write_array_values(std::ostream& out, std::string_view bytes, ArrayForm form) {
  const bool is_string = form == ArrayForm::kString;
  const size_t per_line = is_string ? 64 : 16;
  std::string text;
  out << (is_string ? "" : " {");
  for (size_t at = 0; at < bytes.size() && out; at += per_line) {
    const std::string_view line = bytes.substr(at, per_line);
    text = is_string ? "\n    " + cpp_string(line) : "\n   ";
    for (const char byte : is_string ? "" : line)
      text.append(" 0x").append(hex(static_cast<uint8_t>(byte), 2)) += ',';
    out << text;
  }
  out << (is_string ? ";\n" : "\n};\n");
}

// A compiler hands the name to the assembler as it is, so escaping would not keep it text.
inline std::string section_attribute(const std::string& section) {
  const auto is_allowed = [](char c) { return is_word(c) || has(".$,", {&c, 1}); };
  if (!std::all_of(section.begin(), section.end(), is_allowed))
    throw InputError(cat("\"", section, "\" cannot be a section; use letters, digits and _.$,"));
  return section.empty() ? "" : cat(" __attribute__((section(\"", section, "\")))");
}

}  // namespace detail

inline void write_embedded(std::ostream& out, Bytes model, const std::string& name,
                           const EmbedOptions& options) {
  using detail::cat;
  const std::string length = cat(" unsigned long ", name, "_len");
  // The declarations give it the same linkage under a C++ compiler. C has no `alignas` before C11.
  const std::string declaration =
      options.is_c ? cat("#ifdef __cplusplus\nextern \"C\" {\n#endif\nextern const unsigned char ",
                         name, "[];\nextern const", length,
                         ";\n#ifdef __cplusplus\n}\n#endif\n\nconst unsigned char ", name,
                         "[] __attribute__((aligned(", kTflmAlignment, ")))")
                   : cat("alignas(", kTflmAlignment, ") constexpr unsigned char ", name, "[]");
  out << cat(detail::header_start(options.is_c ? "embed --c" : "embed", name), declaration,
             detail::section_attribute(options.section), " =");
  detail::write_array_values(out, view_of(model), options.form);
  out << cat(options.is_c ? "const" : "constexpr", length, " = ", model.size(), ";\n",
             detail::header_end(name));
}

inline std::string embed_source(Bytes model, const std::string& name, const EmbedOptions& options) {
  std::ostringstream out;
  write_embedded(out, model, name, options);
  return out.str();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_ARRAY_WRITER_HPP_
