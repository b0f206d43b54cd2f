// Applies #if and #define to a file's tokens. Where a test cannot be decided, both sides are kept,
// and each token records what it depends on. #include is not followed.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "../../defines.hpp"
#include "conditions.hpp"
#include "cpp_expression.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Macro {
  enum State : uint8_t { kDefined, kUndefined, kUncertain };

  State state = kDefined;
  bool is_function = false;
  std::vector<std::string_view> parameters{};
  Tokens body{};
  uint32_t condition = 0;
  const TextFile* origin = nullptr;

  bool adds_ops() const {
    return std::any_of(body.begin(), body.end(),
                       [](const Token& token) { return starts_with(token.text, "Add"); });
  }
};

using Macros = std::map<std::string_view, Macro>;

// What the files of one scan share. Tokens point into it.
struct ScanContext {
  Conditions conditions;
  std::deque<std::string> pasted;
  Macros from_headers;
};

class Preprocessor {
 public:
  Preprocessor(const TextFile& file, const Defines& defines, ScanContext& context)
      : file_(file),
        lexer_(body_of(file, kMaxSourceMiB)),
        context_(context),
        budget_(file.text.size() + (1 << 20)),
        ahead_(lexer_.next()) {
    macros_["__cplusplus"].body = tokens_of("201703");
    for (const auto& [name, value] : defines) {
      macros_[name] =
          value ? Macro{Macro::kDefined, false, {}, tokens_of(*value)} : Macro{Macro::kUndefined};
    }
  }

  // Adds the macros that the file defined to `shared`. Those that files disagree on are uncertain.
  void share_macros(Macros& shared) const {
    const auto same = [](const Token& a, const Token& b) { return a.text == b.text; };
    for (const auto& [name, macro] : macros_) {
      if (macro.origin != &file_) continue;
      Macro& kept = shared.emplace(name, macro).first->second;
      if (!std::equal(kept.body.begin(), kept.body.end(), macro.body.begin(), macro.body.end(),
                      same))
        kept.state = Macro::kUncertain;
    }
  }

  // Goes on with the bodies of the file's own macros that add ops.
  void expand_own_macros() {
    Tokens tokens;
    for (const auto& entry : macros_) {
      const Macro& macro = entry.second;
      if (macro.origin == &file_ && !macro.is_function && macro.adds_ops())
        tokens.insert(tokens.end(), macro.body.begin(), macro.body.end());
    }
    expansions_.push_back({"", Tokens(tokens.rbegin(), tokens.rend())});
  }

  Token next() {
    for (;;) {
      const Token token = take();
      if (!token.is_name() || !expand(token)) return token;
    }
  }

 private:
  struct Group {
    bool is_live = true;   // Whether the current branch may be compiled.
    bool is_done = false;  // Whether an earlier branch is certain to be.
    uint32_t condition = 0;
    uint32_t otherwise = 0;  // What later branches depend on.
  };

  // Tokens that a macro produced, last first. A macro does not expand within itself.
  struct Expansion {
    std::string_view macro;
    Tokens tokens;
  };

  // Null for an unknown name.
  const Macro* find(std::string_view name) const {
    if (const auto own = macros_.find(name); own != macros_.end()) return &own->second;
    const auto shared = context_.from_headers.find(name);
    return shared != context_.from_headers.end() && shared->second.origin != &file_
               ? &shared->second
               : nullptr;
  }

  Token raw() { return std::exchange(ahead_, lexer_.next()); }

  Token take() {
    while (!expansions_.empty() && expansions_.back().tokens.empty()) expansions_.pop_back();
    if (!expansions_.empty()) {
      const Token token = expansions_.back().tokens.back();
      expansions_.back().tokens.pop_back();
      return token;
    }
    for (;;) {
      Token token = raw();
      token.condition = groups_.back().condition;
      if (token.starts_line && token.is("#")) {
        directive();
      } else if (groups_.back().is_live || token.kind == Token::kEnd) {
        return token;
      }
    }
  }

  void spend(size_t tokens, const Token& at) {
    constexpr size_t kMaxNesting = 200;
    if (tokens > budget_ || expansions_.size() > kMaxNesting)
      throw InputError(file_.name, at.line, "its macros expand to too much");
    budget_ -= tokens;
  }

  std::vector<Tokens> take_arguments(const Macro& macro) {
    std::vector<Tokens> arguments(1);
    int depth = 0;
    for (Token token = take(); token.kind != Token::kEnd && (depth != 0 || !token.is(")"));
         token = take()) {
      spend(1, token);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(",") && arguments.size() < macro.parameters.size()) {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(token);
      }
    }
    arguments.resize(macro.parameters.size());
    return arguments;
  }

  Token made_from(std::string text, const Token& at) {
    spend(text.size(), at);
    return Lexer(context_.pasted.emplace_back(std::move(text))).next();
  }

  Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, const Token& at) {
    Tokens out;
    for (size_t i = 0; i < macro.body.size(); ++i) {
      const Token& token = macro.body[i];
      if (token.is("##") || token.is("#")) continue;
      const auto parameter =
          std::find(macro.parameters.begin(), macro.parameters.end(), token.text);
      Tokens piece = parameter == macro.parameters.end()
                         ? Tokens{token}
                         : arguments[static_cast<size_t>(parameter - macro.parameters.begin())];
      spend(piece.size() + 1 + macro.parameters.size() / 8, at);
      if (piece.empty()) continue;
      if (i > 0 && macro.body[i - 1].is("#"))
        piece = {made_from(cat("\"", piece[0].text, "\""), at)};
      if (i > 0 && macro.body[i - 1].is("##") && !out.empty() && !out.back().is(",")) {
        piece[0] = made_from(cat(out.back().text, piece[0].text), at);
        out.pop_back();
      }
      out.insert(out.end(), piece.begin(), piece.end());
    }
    return out;
  }

  bool expand(const Token& name) {
    const Macro* found = find(name.text);
    if (found == nullptr || found->state == Macro::kUndefined) return false;
    spend(1 + found->body.size(), name);
    // A copy: a directive among the arguments may redefine it.
    const Macro macro = *found;
    if (macro.state == Macro::kUncertain && !macro.adds_ops()) return false;
    for (const Expansion& active : expansions_) {
      if (active.macro == name.text) return false;
    }
    std::vector<Tokens> arguments;
    if (macro.is_function) {
      const Token open = take();
      if (!open.is("(")) {
        expansions_.push_back({"", {open}});
        return false;
      }
      arguments = take_arguments(macro);
    }
    uint32_t condition = name.condition;
    if (macro.state == Macro::kUncertain) {
      for (const Assumption& one : context_.conditions.list(macro.condition))
        condition = context_.conditions.narrow(condition, one);
    }
    Tokens tokens = substitute(macro, arguments, name);
    for (Token& token : tokens) token = {token.kind, false, name.line, condition, token.text};
    expansions_.push_back({name.text, Tokens(tokens.rbegin(), tokens.rend())});
    return true;
  }

  void directive() {
    Tokens line;
    while (ahead_.kind != Token::kEnd && !ahead_.starts_line) line.push_back(raw());
    if (line.empty()) return;
    const std::string_view word = line[0].text;
    line.erase(line.begin());
    const std::string_view guard = std::exchange(guard_, "");
    if (among(word, "if ifdef ifndef")) {
      const Group& outer = groups_.back();
      groups_.push_back({false, !outer.is_live, outer.condition, outer.condition});
      branch(word, line);
    } else if (among(word, "elif else elifdef elifndef") && groups_.size() > 1) {
      branch(word == "else" ? word : word.substr(2), line);
    } else if (word == "endif" && groups_.size() > 1) {
      groups_.pop_back();
    } else if (among(word, "define undef") && groups_.back().is_live && !line.empty()) {
      // `#ifndef X` and then `#define X` is an include guard or a default: take it as true.
      if (word == "define" && line[0].is(guard))
        groups_.back() = {true, true, groups_[groups_.size() - 2].condition};
      define(line, word == "define");
    }
  }

  void branch(std::string_view word, Tokens test) {
    Group& group = groups_.back();
    group.is_live = false;
    group.condition = group.otherwise;
    if (group.is_done) return;
    if (ends_with(word, "def"))
      test.insert(test.begin(), Token{Token::kName, false, 0, 0, "defined"});
    // `#ifdef X`, `#if defined(X)` and `#if !defined X` are all one test.
    const auto is_parenthesis = [](const Token& token) { return token.is("(") || token.is(")"); };
    if (test.size() <= 5)
      test.erase(std::remove_if(test.begin(), test.end(), is_parenthesis), test.end());
    bool is_negated = word == "ifndef";
    if (test.size() > 1 && test[0].is("!") && test.size() == (test[1].is("defined") ? 3U : 2U)) {
      is_negated = true;
      test.erase(test.begin());
    }
    const Value value = word == "else" ? 1 : evaluate(test, 0);
    group.is_live = !value || (*value != 0) != is_negated;
    group.is_done = value && group.is_live;
    if (value) return;
    std::vector<std::string_view> words;
    for (size_t i = 0; i < test.size() && i < 32; ++i) words.push_back(test[i].text.substr(0, 80));
    group.condition =
        context_.conditions.narrow(group.otherwise, {"`" + join(words, " ") + "`", !is_negated});
    group.otherwise =
        context_.conditions.narrow(group.otherwise, {"`" + join(words, " ") + "`", is_negated});
    if (is_negated && test.size() == 2) guard_ = test[1].text;
  }

  Value evaluate(const Tokens& test, int depth) {
    constexpr int kMaxDepth = 16;
    Tokens plain;
    for (size_t i = 0; i < test.size(); ++i) {
      plain.push_back(test[i]);
      if (!test[i].is("defined") || i + 1 == test.size()) continue;
      const bool has_parentheses = test[i + 1].is("(") && i + 3 < test.size();
      const Macro* found = find(test[i + (has_parentheses ? 2 : 1)].text);
      i += has_parentheses ? 3 : 1;
      if (found == nullptr || found->state == Macro::kUncertain) continue;
      plain.back().text = found->state == Macro::kDefined ? "true" : "false";
    }
    return Expression::evaluate(plain, [&](const Token& name) -> Value {
      const Macro* found = find(name.text);
      if (found == nullptr || found->state == Macro::kUncertain || depth > kMaxDepth)
        return std::nullopt;
      spend(found->body.size(), name);
      return found->state == Macro::kUndefined ? 0 : evaluate(found->body, depth + 1);
    });
  }

  void define(const Tokens& line, bool is_defined) {
    Macro macro{is_defined ? Macro::kDefined : Macro::kUndefined};
    macro.condition = groups_.back().condition;
    if (macro.condition != 0) macro.state = Macro::kUncertain;
    size_t at = 1;
    macro.is_function = line.size() > 1 && line[1].is("(") &&
                        line[1].text.data() == line[0].text.data() + line[0].text.size();
    for (; macro.is_function && at < line.size() && !line[at - 1].is(")"); ++at) {
      if (line[at].is_name()) macro.parameters.push_back(line[at].text);
      if (line[at].is(".") && !line[at - 1].is(".")) macro.parameters.emplace_back("__VA_ARGS__");
    }
    macro.body.assign(line.begin() + static_cast<ptrdiff_t>(at), line.end());
    macro.origin = &file_;
    Macro& slot = macros_[line[0].text];
    // Of two uncertain definitions, keep the one that matters.
    if (macro.state != Macro::kUncertain || slot.state != Macro::kUncertain || !slot.adds_ops())
      slot = macro;
  }

  const TextFile& file_;
  Lexer lexer_;
  Macros macros_;
  ScanContext& context_;
  size_t budget_;
  Token ahead_;
  std::vector<Group> groups_{1};
  std::vector<Expansion> expansions_;
  std::string_view guard_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_PREPROCESSOR_HPP_
