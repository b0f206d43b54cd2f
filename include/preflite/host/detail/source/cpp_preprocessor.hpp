// Expands the macros in a translation unit. A name with several definitions expands to each of
// them, under conditions that exclude each other.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cpp_directives.hpp"

namespace preflite {
namespace host {
namespace detail {

class Preprocessor {
 public:
  // `defines` must outlive the tokens. Throws InputError, as next() does.
  Preprocessor(const std::vector<FileId>& files, const Defines& defines, ScanContext& context)
      : source_(files, defines, context), context_(context) {}

  Token next() {
    for (;;) {
      const Token token = take();
      if (token.kind == Token::kEnd && file_to_expand_) {
        expand_macros_of(*std::exchange(file_to_expand_, std::nullopt));
        continue;
      }
      if (!token.is_name() || !source_.macros().knows(token.text) || !expand(token)) return token;
    }
  }

  // If the next token is a number in a list, leaves out those that follow it.
  void skip_numbers() {
    if (expansions_.empty()) source_.skip_numbers();
  }

  std::vector<FileId> files_read() const { return source_.files_read(); }
  std::vector<Macro> macros_defined_in(FileId file) { return source_.macros().defined_in(file); }

  // After the last token, there is then a function for each of the file's macros that adds ops.
  void expand_macros_at_end_of(FileId file) { file_to_expand_ = file; }

 private:
  // Tokens that a macro produced, last first. A macro does not expand within itself.
  struct Expansion {
    std::string_view macro;
    Tokens tokens;
  };

  using Arguments = std::vector<Tokens>;

  void expand_macros_of(FileId file) {
    Tokens tokens;
    for (const Macro& macro : macros_defined_in(file)) {
      if (macro.is_function || !macro.adds_ops()) continue;
      for (Token token : tokens_of(keep(cat("void expanded(){", macro.text, "\n;}")))) {
        token = {token.kind, false, macro.name.line, file, macro.condition, token.text};
        tokens.push_back(token);
      }
    }
    expansions_.push_back({"", Tokens(tokens.rbegin(), tokens.rend())});
  }

  Token take() {
    while (!expansions_.empty() && expansions_.back().tokens.empty()) expansions_.pop_back();
    if (expansions_.empty()) return source_.next();
    const Token token = expansions_.back().tokens.back();
    expansions_.back().tokens.pop_back();
    return token;
  }

  std::string_view keep(std::string text) {
    return context_.made_text.emplace_back(std::move(text));
  }

  void spend(size_t amount, const Token& at) { source_.allowance().spend(amount, at); }

  // All between the parentheses.
  Tokens take_arguments(const Token& name) {
    Tokens tokens;
    int depth = 0;
    for (Token token = take(); token.kind != Token::kEnd && (depth != 0 || !token.is(")"));
         token = take()) {
      spend(1, name);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      tokens.push_back(token);
    }
    return tokens;
  }

  static Arguments split_arguments(const Tokens& tokens, size_t count) {
    Arguments arguments(1);
    int depth = 0;
    for (const Token& token : tokens) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(",") && arguments.size() < count) {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(token);
      }
    }
    arguments.resize(count);
    return arguments;
  }

  Token made_from(std::string text, const Token& at) {
    spend(text.size() + sizeof(std::string), at);
    return Lexer(keep(std::move(text))).next();
  }

  Tokens substitute(const Macro& macro, const Tokens& between, const Token& at) {
    spend(macro.text.size() + between.size() + 1, at);
    const MacroBody body(macro);
    const Arguments arguments = split_arguments(between, body.parameters.size());
    Tokens out;
    for (size_t i = 0; i < body.tokens.size(); ++i) {
      const Token& token = body.tokens[i];
      if (token.is("##") || token.is("#")) continue;
      const auto parameter = std::find(body.parameters.begin(), body.parameters.end(), token.text);
      Tokens piece = parameter == body.parameters.end()
                         ? Tokens{token}
                         : arguments[static_cast<size_t>(parameter - body.parameters.begin())];
      spend(piece.size() + body.parameters.size() / 8, at);
      if (piece.empty()) continue;
      if (i > 0 && body.tokens[i - 1].is("#"))
        piece = {made_from(cat("\"", piece[0].text, "\""), at)};
      if (i > 0 && body.tokens[i - 1].is("##") && !out.empty() && !out.back().is(",")) {
        piece[0] = made_from(cat(out.back().text, piece[0].text), at);
        out.pop_back();
      }
      out.insert(out.end(), piece.begin(), piece.end());
    }
    return out;
  }

  // What each definition's tokens depend on. Where there is only one, code that uses it would not
  // compile without it.
  std::vector<Condition> conditions_of(const std::vector<Macro>& macros, const Token& name) {
    Conditions& conditions = context_.conditions;
    if (macros.size() == 1 && !macros[0].adds_ops()) return {name.condition};
    std::vector<Condition> own;
    bool are_apart = true;
    for (const Macro& macro : macros) {
      for (const Condition other : own)
        are_apart = are_apart && conditions.exclude(other, macro.condition);
      own.push_back(conditions.both(name.condition, macro.condition));
    }
    Condition otherwise = name.condition;
    for (size_t i = 0; i < macros.size() && !are_apart; ++i) {
      const Token& defined = macros[i].name;
      const std::string test =
          fill(catalogue::kMacroIsAsAt, {{"name", name.text},
                                         {"file", context_.files.name(defined.file)},
                                         {"line", defined.line != 0 ? cat(defined.line) : ""},
                                         {"text", trim(macros[i].text).substr(0, 80)}});
      own[i] = i + 1 == macros.size() ? otherwise : conditions.narrow(otherwise, {test, true});
      otherwise = conditions.narrow(otherwise, {test, false});
    }
    return own;
  }

  bool expand(const Token& name) {
    constexpr size_t kMaxNesting = 200;
    if (expansions_.size() > kMaxNesting) source_.allowance().refuse(name);
    const auto is_active = [&](const Expansion& active) { return active.macro == name.text; };
    // The assembler that INCBIN expands to says less than its arguments do.
    if (name.is("INCBIN") || std::any_of(expansions_.begin(), expansions_.end(), is_active))
      return false;
    std::vector<Macro> macros = source_.macros().find(name.text, name.condition).definitions;
    if (macros.empty()) return false;
    // Each compiler has its own, and a declaration need not be read once for each.
    if (std::all_of(macros.begin(), macros.end(),
                    [](const Macro& macro) { return macro.only_decorates(); })) {
      const auto says_less = [](const Macro& a, const Macro& b) {
        return a.text.size() < b.text.size();
      };
      macros = {*std::max_element(macros.begin(), macros.end(), says_less)};
    }
    Tokens between;
    if (macros[0].is_function) {
      const Token open = take();
      if (!open.is("(")) {
        expansions_.push_back({"", {open}});
        return false;
      }
      between = take_arguments(name);
    }
    const std::vector<Condition> conditions = conditions_of(macros, name);
    Tokens tokens;
    for (size_t i = 0; i < macros.size(); ++i) {
      for (const Token& token : substitute(macros[i], between, name)) {
        const Condition condition = context_.conditions.both(conditions[i], token.condition);
        if (condition != kNever)
          tokens.push_back({token.kind, false, name.line, name.file, condition, token.text});
      }
    }
    expansions_.push_back({name.text, Tokens(tokens.rbegin(), tokens.rend())});
    return true;
  }

  Directives source_;
  ScanContext& context_;
  std::vector<Expansion> expansions_;
  std::optional<FileId> file_to_expand_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_
