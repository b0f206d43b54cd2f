// The preprocessed tokens of some translation units, with their brackets matched.
#ifndef PREFLITE_HOST_DETAIL_CODE_CODE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_CODE_HPP_

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "../source/cpp_preprocessor.hpp"
#include "untangle.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

inline constexpr size_t kNowhere = static_cast<size_t>(-1) / 2;

class Code {
 public:
  static constexpr size_t kMaxTokensOfUnit = 1'000'000;

  struct Unit {
    FileId file;
    size_t first;
    size_t end;
  };

  explicit Code(ScanContext& context) : context_(context) {}

  // Reads the rest of `source`, which is the file `file`. If it throws InputError, nothing is kept.
  void add_unit(FileId file, Preprocessor& source) {
    const Tokens tokens = Untangler(read_tokens(file, source), context_.conditions).run();
    const size_t first = size();
    for (const uint32_t partner : match_brackets(tokens))
      partners_.push_back(static_cast<uint32_t>(first + partner));
    tokens_.insert(tokens_.end(), tokens.begin(), tokens.end());
    units_.push_back({file, first, size()});
  }

  size_t size() const { return tokens_.size(); }
  const std::vector<Unit>& units() const { return units_; }

  // Any index is allowed, so that callers can look around freely.
  const Token& operator[](size_t at) const {
    static const Token kNone;
    return at < tokens_.size() ? tokens_[at] : kNone;
  }

  // The other half of the (), [] or {} at `at`; `at` itself for other tokens.
  size_t partner(size_t at) const { return at < partners_.size() ? partners_[at] : at; }
  // The token after `at`, and after all in its brackets if it opens some.
  size_t after(size_t at) const { return std::max(at, partner(at)) + 1; }

  const Unit& unit_of(size_t at) const {
    const auto ends_before = [at](const Unit& unit) { return unit.end <= at; };
    return *std::partition_point(units_.begin(), units_.end() - 1, ends_before);
  }

  const std::string& file_name(size_t at) const { return context_.files.name((*this)[at].file); }
  std::string place(size_t at) const { return cat(file_name(at), ":", (*this)[at].line); }

  // The first of `stops` from `at` on, outside brackets and template arguments; or `end`.
  size_t next_of(size_t at, size_t end, std::string_view stops) const {
    while (at < end) {
      const Token& token = tokens_[at];
      if (token.kind == Token::kSymbol && among(token.text, stops)) return at;
      const size_t close = token.is("<") ? closing_angle(at) : kNowhere;
      at = among((*this)[close + 1].text, "( { ::") ? close + 1 : after(at);
    }
    return end;
  }

  // The `>` of the template arguments that `open` starts; kNowhere if it is a comparison.
  size_t closing_angle(size_t open) const {
    constexpr size_t kLongest = 96;
    int depth = 0;
    size_t at = open;
    for (size_t seen = 0; seen < kLongest && partner(at) >= at; ++seen, at = after(at)) {
      const Token& token = (*this)[at];
      if (token.kind == Token::kEnd || among(token.text, "; { && ||")) break;
      depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
      if (depth == 0) return at;
    }
    return kNowhere;
  }

  struct Range {
    size_t first;
    size_t end;
  };

  // What the commas between two brackets separate.
  std::vector<Range> items(size_t open, size_t close) const {
    std::vector<Range> all;
    for (size_t at = open + 1; at < close; at = all.back().end + 1)
      all.push_back({at, next_of(at, close, ",")});
    return all;
  }

 private:
  Tokens read_tokens(FileId file, Preprocessor& source) const {
    // No call has as many numbers in a row, and of a table's values none matters.
    constexpr size_t kLongestList = 16;
    Tokens tokens;
    size_t listed = 0;
    for (Token token = source.next(); token.kind != Token::kEnd; token = source.next()) {
      if (token.kind == Token::kMissingFile || token.kind == Token::kEmbedded) continue;
      if (tokens.size() == kMaxTokensOfUnit) {
        throw InputError(cat(context_.files.name(file), ": it has more than ", kMaxTokensOfUnit,
                             " tokens of code"));
      }
      tokens.push_back(token);
      listed = token.is(",") || token.is("-") ? listed
               : token.kind == Token::kNumber ? listed + 1
                                              : 0;
      if (listed > kLongestList && token.kind == Token::kSymbol) source.skip_numbers();
    }
    tokens.push_back({Token::kSymbol, true, 0, file, kAlways, ";"});
    return tokens;
  }

  ScanContext& context_;
  std::deque<Token> tokens_;
  std::deque<uint32_t> partners_;
  std::vector<Unit> units_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_CODE_HPP_
