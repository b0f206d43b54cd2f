// Takes the #if out of statements. One whose parts depend on conditions that exclude each other is
// written once for each way to compile it, so that whatever reads it sees plain C++.
#ifndef PREFLITE_HOST_DETAIL_CODE_UNTANGLE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_UNTANGLE_HPP_

#include <algorithm>
#include <vector>

#include "../source/conditions.hpp"
#include "../source/cpp_lexer.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// For each token, the other half of its (), [] or {}; itself if it has none.
inline std::vector<uint32_t> match_brackets(const Tokens& tokens) {
  std::vector<uint32_t> partners(tokens.size());
  std::vector<uint32_t> open;
  for (uint32_t at = 0; at < tokens.size(); ++at) {
    partners[at] = at;
    const char symbol = tokens[at].kind == Token::kSymbol ? tokens[at].text[0] : ' ';
    if (symbol == '(' || symbol == '[' || symbol == '{') open.push_back(at);
    const char opener = symbol == ')' ? '(' : symbol == ']' ? '[' : symbol == '}' ? '{' : ' ';
    // A parenthesis that is left open must not take the rest of the file with it.
    while (opener == '{' && !open.empty() && !tokens[open.back()].is("{")) open.pop_back();
    if (open.empty() || tokens[open.back()].text[0] != opener) continue;
    std::swap(partners[at], partners[open.back()]);
    open.pop_back();
  }
  return partners;
}

class Untangler {
 public:
  Untangler(const Tokens& tokens, Conditions& conditions)
      : tokens_(tokens), partners_(match_brackets(tokens)), conditions_(conditions) {}

  Tokens run() {
    out_.reserve(tokens_.size());
    size_t first = 0;
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].is("{") && holds_values(at)) {
        at = partners_[at];
      } else if (tokens_[at].is(";") || tokens_[at].is("{") || tokens_[at].is("}")) {
        write_statement(std::exchange(first, at + 1), at);
      }
    }
    if (first < tokens_.size()) write_statement(first, tokens_.size() - 1);
    return std::move(out_);
  }

 private:
  static constexpr size_t kMostCopies = 8;
  static constexpr size_t kLongestCopied = 400;

  // As an initializer's or an enum's braces do, and a block's do not.
  bool holds_values(size_t open) const {
    const size_t close = partners_[open];
    if (open == 0 || close == open || close - open > kLongestCopied) return false;
    const Token& before = tokens_[open - 1];
    if (among(before.text, ") ; { } : else do const")) return false;
    for (size_t at = open; at < close; ++at) {
      if (tokens_[at].is(";")) return false;
    }
    return close + 1 < tokens_.size() && !tokens_[close + 1].is("}");
  }

  void write_statement(size_t first, size_t last) {
    bool is_whole = tokens_[last].is(";") && last - first < kLongestCopied;
    bool is_tangled = false;
    for (size_t at = first; at <= last; ++at) {
      is_whole = is_whole && partners_[at] >= first && partners_[at] <= last;
      is_tangled =
          is_tangled || !conditions_.implies(tokens_[last].condition, tokens_[at].condition);
    }
    const std::vector<Condition> ways =
        is_tangled ? ways_to_compile(first, last, is_whole ? kMostCopies : 1)
                   : std::vector{tokens_[last].condition};
    for (const Condition way : ways) {
      for (size_t at = first; at <= last; ++at) {
        if (!conditions_.implies(way, tokens_[at].condition)) continue;
        out_.push_back(tokens_[at]);
        if (ways.size() > 1) out_.back().condition = way;
      }
    }
  }

  // Each decides every token. With too many, the last ones take each open test as it comes.
  std::vector<Condition> ways_to_compile(size_t first, size_t last, size_t most) {
    std::vector<Condition> ways = {tokens_[last].condition};
    for (size_t i = 0; i < ways.size(); ++i) {
      for (size_t at = first; at < last; ++at) {
        const Condition own = tokens_[at].condition;
        if (conditions_.implies(ways[i], own) || conditions_.exclude(ways[i], own)) continue;
        for (const Conditions::Premise one : conditions_.premises_of(own, ways[i])) {
          if (ways.size() < most)
            ways.push_back(conditions_.narrow(ways[i], conditions_.opposite(one)));
          ways[i] = conditions_.narrow(ways[i], one);
        }
      }
    }
    return ways;
  }

  const Tokens& tokens_;
  std::vector<uint32_t> partners_;
  Conditions& conditions_;
  Tokens out_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_UNTANGLE_HPP_
