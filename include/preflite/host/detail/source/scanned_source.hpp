// The preprocessed tokens of some source files, with their brackets matched and their constants.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_SCANNED_SOURCE_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_SCANNED_SOURCE_HPP_

#include <map>
#include <string>
#include <vector>

#include "cpp_preprocessor.hpp"

namespace preflite {
namespace host {
namespace detail {

class ScannedSource {
 public:
  // Headers' macros apply to every file, as if each included them all. With `reads_macros`, those
  // that add ops are expanded at the end of the file that defines them.
  ScannedSource(const std::vector<TextFile>& files, const Defines& defines, bool reads_macros)
      : files_(files) {
    Macros from_headers;
    for (const TextFile& file : files) {
      if (!among(lower(file.name.substr(file.name.rfind('.') + 1)), "h hh hpp hxx inc")) continue;
      Preprocessor header(file, defines, context_);
      while (header.next().kind != Token::kEnd) {
      }
      header.share_macros(from_headers);
    }
    context_.from_headers = std::move(from_headers);
    for (const TextFile& file : files) read(file, defines, reads_macros);
    for (size_t at = 0; at < tokens_.size(); ++at) note_constant(at);
  }

  size_t size() const { return tokens_.size(); }

  // Any index is allowed, so that callers can look around freely.
  const Token& operator[](size_t at) const {
    static const Token kNone;
    return at < tokens_.size() ? tokens_[at] : kNone;
  }

  // The other half of the (), [] or {} at `at`; `at` itself for other tokens.
  size_t partner(size_t at) const { return at < partners_.size() ? partners_[at] : at; }

  size_t file_index(size_t at) const {
    return static_cast<size_t>(std::upper_bound(file_ends_.begin(), file_ends_.end(), at) -
                               file_ends_.begin());
  }
  const std::string& file_name(size_t at) const { return files_[file_index(at)].name; }
  size_t file_end(size_t at) const { return file_ends_[file_index(at)]; }
  std::string place(size_t at) const { return cat(file_name(at), ":", (*this)[at].line); }
  Assumptions assumptions(size_t at) const {
    return context_.conditions.list((*this)[at].condition);
  }

  // The first of `stops` from `at` on, outside any brackets that open there; or the bracket that
  // closes around it.
  size_t next_of(size_t at, std::string_view stops) const {
    constexpr size_t kFurthest = 512;
    for (size_t seen = 0;
         at < size() && seen < kFurthest && !among(tokens_[at].text, stops) && partner(at) >= at;
         ++seen)
      at = partner(at) + 1;
    return at;
  }

  // The integer that the tokens from `first` up to `end` come to.
  Value integer(size_t first, size_t end, int depth = 0) const {
    if (end - first > 256 || depth > 8 || end > size()) return std::nullopt;
    const Tokens tokens(tokens_.begin() + static_cast<ptrdiff_t>(first),
                        tokens_.begin() + static_cast<ptrdiff_t>(end));
    return Expression::evaluate(tokens, [&](const Token& name) -> Value {
      const std::optional<size_t> start = definition(name.text, first);
      if (!start) return std::nullopt;
      const auto [known, is_new] = integers_.emplace(*start, std::nullopt);
      if (is_new) known->second = integer(*start, next_of(*start, "; ,"), depth + 1);
      return known->second;
    });
  }

  // The string that a literal, or a constant's name, from `first` up to `end` comes to.
  std::optional<std::string> string(size_t first, size_t end) const {
    if ((*this)[end - 1].is_name()) {
      const std::optional<size_t> start = definition((*this)[end - 1].text, first);
      if (!start) return std::nullopt;
      first = *start;
      end = next_of(first, "; ,");
    }
    std::string text;
    for (size_t at = first; at < end; ++at) {
      if ((*this)[at].kind != Token::kString || !append_literal(text, tokens_[at].text))
        return std::nullopt;
    }
    return first < end ? std::optional(text) : std::nullopt;
  }

  // Where the value of the constant `name` starts, as seen from `use`: the last before it in its
  // file, or the only one anywhere. Nothing if that depends on an #if.
  std::optional<size_t> definition(std::string_view name, size_t use) const {
    const auto found = constants_.find(name);
    if (found == constants_.end()) return std::nullopt;
    const std::vector<size_t>& places = found->second;
    if (places.size() == 1) return places[0];
    const auto after = std::lower_bound(places.begin(), places.end(), use);
    if (after == places.begin() || file_index(after[-1]) != file_index(use)) return std::nullopt;
    return implies(assumptions(use), assumptions(after[-1])) ? std::optional(after[-1])
                                                             : std::nullopt;
  }

 private:
  static constexpr size_t kMaxTokens = 4'000'000;

  void read(const TextFile& file, const Defines& defines, bool reads_macros) {
    Preprocessor source(file, defines, context_);
    const auto next = [&] {
      const Token token = source.next();
      if (token.kind != Token::kEnd || !std::exchange(reads_macros, false)) return token;
      source.expand_own_macros();
      return source.next();
    };
    std::vector<size_t> open;
    for (Token token = next(); token.kind != Token::kEnd; token = next()) {
      const size_t at = tokens_.size();
      // Of a long list of numbers, such as a model, two are enough.
      if (token.kind == Token::kNumber && (*this)[at - 1].is(",") &&
          (*this)[at - 2].kind == Token::kNumber && (*this)[at - 3].is(",")) {
        tokens_.pop_back();
        partners_.pop_back();
        continue;
      }
      if (at == kMaxTokens)
        throw InputError(file.name, token.line,
                         cat("the sources have more than ", kMaxTokens, " tokens of code"));
      tokens_.push_back(token);
      partners_.push_back(at);
      if (token.kind != Token::kSymbol) continue;
      if (among(token.text, "( [ {")) open.push_back(at);
      if (!open.empty() && among(cat(tokens_[open.back()].text, token.text), "() [] {}")) {
        std::swap(partners_[at], partners_[open.back()]);
        open.pop_back();
      }
    }
    tokens_.push_back({Token::kSymbol, true, 0, 0, ";"});
    partners_.push_back(partners_.size());
    file_ends_.push_back(tokens_.size());
  }

  // `name = value`, `name[] = value` or `name{value}`, in a declaration or an enum.
  void note_constant(size_t at) {
    if (!tokens_[at].is_name()) return;
    const size_t after = (*this)[at + 1].is("[") ? partner(at + 1) + 1 : at + 1;
    const Token& before = (*this)[at - 1];
    if (((*this)[after].is("=") && (before.is_name() || among(before.text, "* { ,"))) ||
        ((*this)[after].is("{") && before.is_name())) {
      constants_[tokens_[at].text].push_back(after + 1);
    }
  }

  const std::vector<TextFile>& files_;
  ScanContext context_;
  Tokens tokens_;
  std::vector<size_t> partners_;
  std::vector<size_t> file_ends_;
  std::map<std::string_view, std::vector<size_t>> constants_;
  mutable std::map<size_t, Value> integers_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_SCANNED_SOURCE_HPP_
