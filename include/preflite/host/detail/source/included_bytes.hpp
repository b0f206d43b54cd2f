// The ways in which a source has the assembler include a file's bytes.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_INCLUDED_BYTES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_INCLUDED_BYTES_HPP_

#include <algorithm>
#include <optional>
#include <string>

#include "cpp_lexer.hpp"

namespace preflite {
namespace host {
namespace detail {

struct IncludedBytes {
  std::string symbol;
  std::string file;
  bool is_aligned = false;
};

// From assembler that ends in `.incbin "file"`: the symbol is the last label before that.
inline std::optional<IncludedBytes> incbin_directive(const Tokens& before, const Token& file) {
  if (file.kind != Token::kString || before.size() < 2 || !before.back().is("incbin"))
    return std::nullopt;
  IncludedBytes included{"the data", std::string(unquoted(file.text))};
  for (size_t at = 0; at + 1 < before.size(); ++at) {
    if (before[at].is_name() && before[at + 1].is(":")) included.symbol = before[at].text;
    included.is_aligned = included.is_aligned || has(before[at].text, "align");
  }
  return included;
}

// `asm("name: .incbin \"file\"")`, whose text may be in many literals.
inline std::optional<IncludedBytes> inline_assembler(const Tokens& statement) {
  const auto is_asm = [](const Token& token) { return among(token.text, "asm __asm __asm__"); };
  if (std::none_of(statement.begin(), statement.end(), is_asm)) return std::nullopt;
  std::string text;
  for (const Token& token : statement) {
    if (token.kind == Token::kString) append_literal(text, token.text);
  }
  Tokens before;
  for (const Token& token : tokens_of(text)) {
    if (std::optional<IncludedBytes> included = incbin_directive(before, token)) return included;
    before.push_back(token);
  }
  return std::nullopt;
}

// What `next` completes after the tokens of `statement`, if anything.
inline std::optional<IncludedBytes> included_bytes(const Tokens& statement, const Token& next) {
  if (next.is(";")) return inline_assembler(statement);
  // `INCBIN(name, "file")` or `INCBIN(type, name, "file")`, which aligns it.
  const auto is_incbin = [](const Token& token) { return token.is("INCBIN"); };
  if (next.kind == Token::kString && statement.size() >= 4 && statement.back().is(",") &&
      std::any_of(statement.begin(), statement.end(), is_incbin)) {
    return IncludedBytes{std::string(statement[statement.size() - 2].text),
                         std::string(unquoted(next.text)), true};
  }
  return incbin_directive(statement, next);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_INCLUDED_BYTES_HPP_
