// Applies #if, #define and #include to a file's tokens. Where a test cannot be decided, both sides
// are kept, and each token records what it depends on.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_DIRECTIVES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_DIRECTIVES_HPP_

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../../defines.hpp"
#include "cpp_expression.hpp"
#include "cpp_macros.hpp"
#include "source_files.hpp"

namespace preflite {
namespace host {
namespace detail {

// What the translation units of one scan share. Tokens point into it.
struct ScanContext {
  explicit ScanContext(FileReader reader) : files(std::move(reader)) {}

  SourceFiles files;
  Conditions conditions;
  std::deque<std::string> made_text;
  // What every unit starts with: those of build scripts, or of headers that nothing includes.
  std::vector<Macro> ambient_macros;
  size_t bytes_read = 0;
  std::map<FileId, std::string> skipped;  // With the cause.
};

// Bounds the work on a translation unit by the size of the files that it reads.
class Allowance {
 public:
  explicit Allowance(const SourceFiles& files) : files_(files) {}

  void earn(size_t amount) { left_ += amount; }

  void spend(size_t amount, const Token& at) {
    if (amount > left_) refuse(at);
    left_ -= amount;
  }

  [[noreturn]] void refuse(const Token& at) const {
    throw InputError(files_.name(at.file), at.line, "its macros expand to too much");
  }

 private:
  const SourceFiles& files_;
  size_t left_ = 4 << 20;
};

class Directives {
 public:
  // The files follow each other, as a sketch's tabs do.
  Directives(const std::vector<FileId>& files, const Defines& defines, ScanContext& context)
      : context_(context), unit_(files[0]), macros_(context.conditions), allowance_(context.files) {
    for (const Macro& macro : context.ambient_macros) {
      // What CMake surely defines, it does for the sources below it.
      const std::string& origin = context.files.path(macro.name.file);
      const bool applies = lower(file_name_of(origin)) != "cmakelists.txt" ||
                           macro.condition != kAlways ||
                           starts_with(context.files.path(unit_), folder_of(origin));
      if (applies && macro.name.file != unit_ && context.files.may_link(macro.name.file, unit_))
        macros_.define(macro);
    }
    macros_.define({true, false, "201703", kAlways, Token::made(Token::kName, "__cplusplus")});
    for (const auto& [name, value] : defines) {
      macros_.define({value.has_value(), false, value ? std::string_view(*value) : "", kAlways,
                      Token::made(Token::kName, name)});
    }
    for (auto file = files.rbegin(); file != files.rend(); ++file) open(*file);
  }

  Macros& macros() { return macros_; }
  Allowance& allowance() { return allowance_; }

  std::vector<FileId> files_read() const {
    std::vector<FileId> files;
    for (const auto& entry : inclusions_) files.push_back(entry.first);
    return files;
  }

  Token next() {
    for (;;) {
      Token token = raw();
      token.condition = groups_.back().condition;
      if (token.starts_line && token.is("#")) {
        if (const std::optional<Token> made = directive(token)) return *made;
      } else if (token.kind == Token::kEnd && open_files_.size() > 1) {
        groups_.resize(open_files_.back().groups);
        open_files_.pop_back();
      } else if (groups_.back().is_live || token.kind == Token::kEnd) {
        note(token);
        return token;
      }
    }
  }

  // See Lexer::skip_numbers().
  void skip_numbers() {
    if (open_files_.back().ahead.kind == Token::kNumber) open_files_.back().lexer.skip_numbers();
  }

 private:
  struct OpenFile {
    Lexer lexer;
    Token ahead;
    size_t groups;  // How many were open before it.
  };

  struct Group {
    bool is_live = true;   // Whether the current branch may be compiled.
    bool is_done = false;  // Whether no later branch is to be read.
    Condition condition = kAlways;
    Condition otherwise = kAlways;  // What later branches depend on.
    int64_t depth = 0;              // Of the brackets around its start.
  };

  Token raw() { return std::exchange(open_files_.back().ahead, open_files_.back().lexer.next()); }

  void note(const Token& token) {
    const char symbol =
        token.kind == Token::kSymbol && token.text.size() == 1 ? token.text[0] : ' ';
    depth_ += symbol == '(' || symbol == '{' ? 1 : symbol == ')' || symbol == '}' ? -1 : 0;
    expects_values_ = symbol == '=' || symbol == ',' || (symbol == '{' && may_open_values_);
    may_open_values_ = symbol == '=' || symbol == ']';
    guard_ = "";
  }

  void open(FileId file) {
    const std::string_view text = context_.files.text(file);
    context_.bytes_read += text.size();
    std::vector<Condition>& earlier = inclusions_[file];
    if (earlier.empty()) {
      allowance_.earn(text.size());
    } else {
      allowance_.spend(text.size() / 8 + 64, open_files_.back().ahead);
    }
    earlier.push_back(groups_.back().condition);
    Lexer lexer(text, file);
    const Token first = lexer.next();
    open_files_.push_back({lexer, first, groups_.size()});
  }

  // Gives a token if the directive stands for one.
  std::optional<Token> directive(const Token& hash) {
    Tokens line;
    while (open_files_.back().ahead.kind != Token::kEnd && !open_files_.back().ahead.starts_line)
      line.push_back(raw());
    if (line.empty()) return std::nullopt;
    const std::string_view word = line[0].text;
    line.erase(line.begin());
    const std::string_view guard = std::exchange(guard_, "");
    const bool is_in_group = groups_.size() > open_files_.back().groups;
    if (among(word, "if ifdef ifndef")) {
      const Group& outer = groups_.back();
      groups_.push_back({false, !outer.is_live, outer.condition, outer.condition, depth_});
      branch(word, line);
    } else if (among(word, "elif else elifdef elifndef") && is_in_group) {
      branch(word == "else" ? word : word.substr(2), line);
    } else if (word == "endif" && is_in_group) {
      groups_.pop_back();
    } else if (!groups_.back().is_live || line.empty()) {
      return std::nullopt;
    } else if (among(word, "define undef")) {
      define(line, word == "define", word == "define" && line[0].is(guard));
    } else if (among(word, "include embed")) {
      const std::string_view name = file_named_by(line, 0);
      if (word == "include" && (include(name, hash.file) || !expects_values_)) return std::nullopt;
      return Token{word == "embed" ? Token::kEmbedded : Token::kMissingFile,
                   false,
                   hash.line,
                   hash.file,
                   hash.condition,
                   name};
    }
    return std::nullopt;
  }

  static std::string_view text_between(const Token& before, const Token& last) {
    const char* start = before.text.data() + before.text.size();
    return {start, static_cast<size_t>(last.text.data() + last.text.size() - start)};
  }

  // `"name"`, `<name>`, or a macro for either.
  std::string_view file_named_by(const Tokens& line, int depth) {
    if (line.empty() || depth > 4) return "";
    if (line[0].kind == Token::kString) return unquoted(line[0].text);
    if (line[0].is("<") && line.size() > 2) return text_between(line[0], line[line.size() - 2]);
    const Meanings meanings = macros_.find(line[0].text, groups_.back().condition);
    return meanings.definitions.size() == 1
               ? file_named_by(tokens_of(meanings.definitions[0].text), depth + 1)
               : "";
  }

  // What the runtime's headers declare is known, and would take long to read.
  static bool is_runtime_header(std::string_view name) {
    return (has(name, "tensorflow/lite/") && !has(name, "/examples/")) ||
           has(name, "flatbuffers/") || starts_with(name, "preflite/") ||
           file_name_of(name) == "incbin.h";
  }

  // False if the file cannot be had.
  bool include(std::string_view name, FileId from) {
    constexpr size_t kDeepest = 64;
    if (name.empty() || is_runtime_header(name) || open_files_.size() > kDeepest) return false;
    allowance_.spend(16, open_files_.back().ahead);
    const std::optional<FileId> file = context_.files.find(name, from, unit_);
    if (!file) return false;
    if (is_guarded(*file)) return true;
    try {
      context_.files.text(*file);
    } catch (const InputError& cause) {
      context_.skipped.emplace(*file, cause.what());
      return false;
    }
    open(*file);
    return true;
  }

  // A header is taken to have a guard, whose macro need not be certain. Values have none.
  bool is_guarded(FileId file) {
    const auto is_it = [&](const OpenFile& open) { return open.ahead.file == file; };
    if (std::any_of(open_files_.begin(), open_files_.end(), is_it)) return true;
    if (inclusions_.count(file) == 0 || expects_values_ || !is_header(context_.files.name(file)))
      return false;
    const std::vector<Condition>& earlier = inclusions_[file];
    return !std::all_of(earlier.begin(), earlier.end(), [&](Condition condition) {
      return context_.conditions.exclude(condition, groups_.back().condition);
    });
  }

  void branch(std::string_view word, Tokens test) {
    Group& group = groups_.back();
    // Two branches that each open a bracket cannot both be kept.
    group.is_done = group.is_done || depth_ != group.depth;
    group.is_live = false;
    group.condition = group.otherwise;
    if (group.is_done) return;
    if (ends_with(word, "def")) test.insert(test.begin(), Token::made(Token::kName, "defined"));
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
    const std::string text = "`" + join(words, " ") + "`";
    group.condition = context_.conditions.narrow(group.otherwise, {text, !is_negated});
    group.otherwise = context_.conditions.narrow(group.otherwise, {text, is_negated});
    group.is_live = group.condition != kNever;
    group.is_done = group.otherwise == kNever;
    if (is_negated && test.size() == 2) guard_ = test[1].text;
  }

  Value evaluate(const Tokens& test, int depth) {
    constexpr int kMaxDepth = 16;
    const Condition where = groups_.back().condition;
    Tokens plain;
    for (size_t i = 0; i < test.size(); ++i) {
      plain.push_back(test[i]);
      if (!test[i].is("defined") || i + 1 == test.size()) continue;
      const bool has_parentheses = test[i + 1].is("(") && i + 3 < test.size();
      const Meanings found = macros_.find(test[i + (has_parentheses ? 2 : 1)].text, where);
      i += has_parentheses ? 3 : 1;
      if (!found.may_be_unknown && found.may_be_undefined == found.definitions.empty())
        plain.back().text = found.may_be_undefined ? "false" : "true";
    }
    return Expression::evaluate(plain, [&](const Token& name) -> Value {
      const Meanings found = macros_.find(name.text, where);
      const size_t count = found.definitions.size() + (found.may_be_undefined ? 1 : 0);
      if (found.may_be_unknown || count != 1 || depth > kMaxDepth) return std::nullopt;
      if (found.may_be_undefined) return 0;
      allowance_.spend(found.definitions[0].text.size() + 1, open_files_.back().ahead);
      return evaluate(tokens_of(found.definitions[0].text), depth + 1);
    });
  }

  // `#ifndef X` and then `#define X` is an include guard or a default: it is taken as true.
  void define(const Tokens& line, bool is_defined, bool is_default) {
    if (is_default) {
      const Condition outer = groups_[groups_.size() - 2].condition;
      groups_.back() = {true, true, outer, outer, depth_};
    }
    const std::string_view text = text_between(line[0], line.back());
    macros_.define({is_defined, starts_with(text, "("), text, groups_.back().condition, line[0]},
                   is_default);
  }

  ScanContext& context_;
  FileId unit_;
  Macros macros_;
  Allowance allowance_;
  std::vector<OpenFile> open_files_;
  std::map<FileId, std::vector<Condition>> inclusions_;
  std::vector<Group> groups_{1};
  int64_t depth_ = 0;
  bool may_open_values_ = false;
  bool expects_values_ = false;
  std::string_view guard_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_DIRECTIVES_HPP_
