// Splits C++ source into tokens, one at a time, so that a model's array needs no memory of its own.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_LEXER_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_LEXER_HPP_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../text.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Token {
  enum Kind : uint8_t {
    kEnd,
    kName,
    kNumber,
    kString,
    kCharacter,
    kSymbol,
    kEmbedded,     // The name of a file whose bytes #embed puts here.
    kMissingFile,  // The name of one that an initializer includes, and that was not found.
  };

  Kind kind = kEnd;
  bool starts_line = false;
  uint32_t line = 0;
  uint32_t file = 0;       // An index into SourceFiles.
  uint32_t condition = 0;  // What must hold for it to be compiled: an index into Conditions.
  std::string_view text{};

  static Token made(Kind kind, std::string_view text) { return {kind, false, 0, 0, 0, text}; }

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_name() const { return kind == kName; }
};

using Tokens = std::vector<Token>;

class Lexer {
 public:
  explicit Lexer(std::string_view text, uint32_t file = 0) : text_(text), file_(file) {}

  Token next() {
    skip_blanks();
    Token token{Token::kEnd, starts_line_, line_, file_};
    if (at_ == text_.size()) return token;
    starts_line_ = false;
    const size_t start = at_;
    token.kind = scan();
    token.text = text_.substr(start, at_ - start);
    return token;
  }

  // After a number: passes over each further `, number`, far faster than next() would.
  void skip_numbers() {
    const auto skip_spaces = [](Lexer& lexer) {
      while (is_space(lexer.peek())) lexer.step();
    };
    for (Lexer ahead = *this;; *this = ahead) {
      skip_spaces(ahead);
      if (ahead.peek() != ',') return;
      ++ahead.at_;
      skip_spaces(ahead);
      if (ahead.peek() == '-') ++ahead.at_;
      if (!is_digit(ahead.peek())) return;
      while (is_word(ahead.peek()) || ahead.peek() == '.' || ahead.peek() == '-' ||
             ahead.peek() == '+')
        ++ahead.at_;
    }
  }

 private:
  char peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool at_line_end() const { return at_ == text_.size() || peek() == '\n' || peek() == '\r'; }

  // Moves past one character; CRLF counts as one.
  void step() {
    if (at_ == text_.size()) return;
    if (at_line_end()) ++line_;
    at_ += peek() == '\r' && peek(1) == '\n' ? 2U : 1U;
  }

  void step_to(size_t end) {
    while (at_ < std::min(end, text_.size())) step();
  }

  void step_past(std::string_view closing) {
    const size_t found = text_.find(closing, at_);
    step_to(found == std::string_view::npos ? found : found + closing.size());
  }

  // Compilers allow blanks between the backslash and the line's end.
  bool skip_splice() {
    if (peek() != '\\') return false;
    size_t ahead = 1;
    while (peek(ahead) == ' ' || peek(ahead) == '\t') ++ahead;
    if (peek(ahead) != '\n' && peek(ahead) != '\r') return false;
    step_to(at_ + ahead + 1);
    return true;
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      if (peek() == '/' && peek(1) == '/') {
        while (!at_line_end()) {
          if (!skip_splice()) step();
        }
      } else if (peek() == '/' && peek(1) == '*') {
        at_ += 2;
        step_past("*/");
      } else if (is_space(peek()) || static_cast<uint8_t>(peek()) >= 0x80) {
        starts_line_ = starts_line_ || at_line_end();
        step();
      } else if (!skip_splice()) {
        return;
      }
    }
  }

  Token::Kind scan() {
    if (is_digit(peek())) {
      while (is_word(peek()) || peek() == '.' || (peek() == '\'' && is_word(peek(1)))) ++at_;
      return Token::kNumber;
    }
    if (is_word(peek())) {
      const size_t start = at_;
      while (is_word(peek())) ++at_;
      if (peek() != '"' || !among(text_.substr(start, at_ - start), "R u8R")) return Token::kName;
      const std::string_view delimiter = text_.substr(at_ + 1, 17);
      step_past(cat(")", delimiter.substr(0, delimiter.find('(')), "\""));
      return Token::kString;
    }
    if (peek() == '"' || peek() == '\'') return scan_quoted(peek());
    const bool is_pair = peek(1) == '='      ? has("=!<>+-*/%|&^", text_.substr(at_, 1))
                         : peek(1) == peek() ? has(":&|<#+-", text_.substr(at_, 1))
                                             : peek() == '-' && peek(1) == '>';
    at_ = std::min(at_ + (is_pair ? 2 : 1), text_.size());
    return Token::kSymbol;
  }

  // One that is left open ends with its line, as an apostrophe in `#if 0` text must.
  Token::Kind scan_quoted(char quote) {
    ++at_;
    while (!at_line_end() && peek() != quote) {
      if (peek() == '\\') step();
      step();
    }
    if (peek() == quote) ++at_;
    return quote == '"' ? Token::kString : Token::kCharacter;
  }

  std::string_view text_;
  uint32_t file_;
  size_t at_ = 0;
  uint32_t line_ = 1;
  bool starts_line_ = true;
};

inline Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  Lexer lexer(text);
  for (Token token = lexer.next(); token.kind != Token::kEnd; token = lexer.next())
    tokens.push_back(token);
  return tokens;
}

// A literal's characters, or the name between the quotes of an #include.
inline std::string_view unquoted(std::string_view literal) {
  return literal.size() < 2 ? "" : literal.substr(1, literal.size() - 2);
}

// The value of an integer literal in any base, with any suffix.
inline std::optional<int64_t> integer_of(std::string_view text) {
  const std::string plain = has(text, "'") ? replace_all(text, "'", "") : "";
  if (!plain.empty()) text = plain;
  while (!text.empty() && (lower(text.back()) == 'u' || lower(text.back()) == 'l'))
    text.remove_suffix(1);
  int base = text.size() > 1 && text[0] == '0' ? 8 : 10;
  if (base == 8 && (lower(text[1]) == 'x' || lower(text[1]) == 'b')) {
    base = lower(text[1]) == 'x' ? 16 : 2;
    text.remove_prefix(2);
  }
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// Appends the bytes of a string or character literal. False if an escape is over 255.
inline bool append_literal(std::string& out, std::string_view literal) {
  const size_t open = literal.find('(');
  if (literal[0] != '"' && literal[0] != '\'') {
    if (open != std::string_view::npos)
      out += literal.substr(open + 1, literal.rfind(')') - open - 1);
    return true;
  }
  const char* end = literal.data() + literal.size() -
                    (literal.size() > 1 && literal.back() == literal[0] ? 1 : 0);
  for (const char* at = literal.data() + 1; at < end;) {
    if (*at != '\\' || at + 1 == end) {
      out += *at++;
      continue;
    }
    const char kind = *++at;
    uint64_t value = static_cast<uint8_t>(kind);
    if (kind == 'x' || (kind >= '0' && kind <= '7')) {
      const auto read = kind == 'x'
                            ? std::from_chars(at + 1, end, value, 16)
                            : std::from_chars(at, at + std::min<ptrdiff_t>(3, end - at), value, 8);
      if (read.ec != std::errc() || value > 255) return false;
      at = read.ptr;
    } else if (kind == '\n' || kind == '\r') {
      at += kind == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
      continue;
    } else {
      const size_t named = std::string_view("abtnvfr").find(*at++);
      if (named != std::string_view::npos) value = 7 + named;
    }
    out += static_cast<char>(value);
  }
  return true;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_LEXER_HPP_
