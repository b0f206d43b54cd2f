// Reads a declaration by its shape alone, since most of the types in it are unknown.
#ifndef PREFLITE_HOST_DETAIL_CODE_DECLARATION_HPP_
#define PREFLITE_HOST_DETAIL_CODE_DECLARATION_HPP_

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "code.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// Of a variable, a parameter or a function. Each position is a token, or kNowhere.
struct Declaration {
  size_t type = kNowhere;  // The last name in it, which template arguments may follow.
  size_t name = kNowhere;
  size_t bounds = kNowhere;     // The first `[`.
  size_t value = kNowhere;      // The `=`, `(` or `{` after the name.
  size_t label = kNowhere;      // The string of `asm("symbol")`.
  size_t alignment = kNowhere;  // A word that speaks of it, or a macro that may.
  size_t end = kNowhere;        // The token after it all.
  bool is_pointer = false;
  bool is_reference = false;
  bool is_const = false;
  bool is_static = false;
  bool is_extern = false;
  bool is_typedef = false;
};

// On a 32-bit target; 0 if it is no such type.
inline int64_t size_of_plain_type(std::string_view name) {
  if (among(name, "char bool byte uint8_t int8_t u8 s8")) return 1;
  if (among(name, "short uint16_t int16_t u16 s16")) return 2;
  if (among(name, "int unsigned signed long float size_t uint32_t int32_t u32 s32")) return 4;
  return among(name, "double uint64_t int64_t") ? 8 : 0;
}

inline bool is_builtin_type(std::string_view name) {
  return size_of_plain_type(name) != 0 || among(name, "void auto");
}

inline bool looks_like_macro(std::string_view name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  return starts_with(name, "__") ||
         (name.size() > 2 && std::none_of(name.begin(), name.end(), is_small));
}

class DeclarationReader {
 public:
  DeclarationReader(const Code& code, size_t first, size_t end)
      : code_(code), at_(first), end_(end) {}

  // One word alone, as a constructor or a call starts, is a name without a type.
  std::optional<Declaration> read() {
    if (!read_words() || words_.empty()) return std::nullopt;
    // `uint8_t arena PROGMEM`
    while (words_.size() > 2 && looks_like_macro(text(words_.back())) &&
           may_be_name(words_.end()[-2]) && code_[words_.back() - 1].is_name())
      drop_macro(words_.size() - 1);
    // `uint8_t PROGMEM arena`
    while (words_.size() > 2 && looks_like_macro(text(words_.end()[-2])))
      drop_macro(words_.size() - 2);
    // `DRAM_ATTR uint8_t arena`
    while (words_.size() > 2 && looks_like_macro(text(words_[0]))) drop_macro(0);
    found_.name = words_.back();
    if (words_.size() > 1) found_.type = words_.end()[-2];
    read_rest();
    return found_;
  }

  // The declarator after a comma, or after the braces of a class, whose type `first` has.
  std::optional<Declaration> read_next(const Declaration& first) {
    found_ = {first.type};
    found_.is_const = first.is_const;
    found_.is_static = first.is_static;
    found_.is_extern = first.is_extern;
    found_.is_typedef = first.is_typedef;
    words_ = {first.type};
    std::optional<Declaration> next = read();
    return words_.size() > 1 ? next : std::nullopt;
  }

 private:
  std::string_view text(size_t at) const { return at < end_ ? code_[at].text : ""; }

  bool may_be_name(size_t word) const {
    return !is_builtin_type(text(word)) && !ends_with(text(word), "_t") &&
           !looks_like_macro(text(word)) && text(word + 1) != "<" && text(word - 1) != "::";
  }

  void drop_macro(size_t index) {
    note_attribute(words_[index], words_[index] + 1);
    words_.erase(words_.begin() + static_cast<ptrdiff_t>(index));
  }

  void note_attribute(size_t first, size_t end) {
    for (size_t at = first; at < std::min(end, first + 64); ++at) {
      const bool is_unknown_macro =
          at == first && looks_like_macro(text(at)) && !starts_with(text(at), "__a");
      if (code_[at].is_name() && (is_unknown_macro || has(lower(text(at)), "align")) &&
          !has(lower(text(found_.alignment)), "align"))
        found_.alignment = at;
      if (among(text(at), "asm __asm __asm__") && code_[at + 2].kind == Token::kString)
        found_.label = at + 2;
    }
  }

  void skip_attribute() {
    const size_t next = code_.after(text(at_ + 1) == "(" && text(at_) != "[" ? at_ + 1 : at_);
    note_attribute(at_, next);
    at_ = next;
  }

  bool is_at_attribute() const {
    if (text(at_) == "[") return text(at_ + 1) == "[";
    if (text(at_ + 1) != "(") return false;
    if (among(text(at_), "alignas _Alignas _Pragma __attribute__ __declspec asm")) return true;
    if (!looks_like_macro(text(at_))) return false;
    const size_t next = code_.after(at_ + 1);
    const bool leads_a_name =
        next < end_ && code_[next].is_name() && !among(text(next), "const override noexcept final");
    return leads_a_name || (words_.size() > 1 && may_be_name(words_.back()));
  }

  bool take_specifier() {
    const std::string_view word = text(at_);
    if (!among(word,
               "const constexpr static extern typedef inline volatile mutable virtual explicit "
               "friend struct class enum union typename thread_local register constinit"))
      return false;
    found_.is_const = found_.is_const || word == "const" || word == "constexpr";
    found_.is_static = found_.is_static || word == "static";
    found_.is_extern = found_.is_extern || word == "extern";
    found_.is_typedef = found_.is_typedef || word == "typedef";
    ++at_;
    return true;
  }

  // False if it is certainly something else.
  bool read_words() {
    constexpr size_t kMostWords = 16;
    for (bool follows_word = false; at_ < end_ && words_.size() < kMostWords;) {
      const Token& token = code_[at_];
      const bool was_word = std::exchange(follows_word, false);
      if (token.is("::") || token.is("~")) {
        if (was_word && token.is("::")) words_.pop_back();
        ++at_;
      } else if (among(token.text, "* & &&")) {
        if (words_.empty()) return false;
        (token.is("*") ? found_.is_pointer : found_.is_reference) = true;
        found_.is_const = found_.is_const && !token.is("*");
        ++at_;
      } else if (token.kind == Token::kString && found_.is_extern) {
        ++at_;
      } else if (is_at_attribute()) {
        skip_attribute();
      } else if (!token.is_name()) {
        break;
      } else if (among(token.text,
                       "return new delete throw sizeof case goto else do if while for switch")) {
        return false;
      } else if (!take_specifier()) {
        take_word();
        follows_word = true;
      }
    }
    return true;
  }

  void take_word() {
    words_.push_back(at_++);
    if (text(at_ - 1) == "operator") {
      at_ = std::min(code_.after(at_), end_);
      for (int i = 0; i < 4 && at_ < end_ && text(at_) != "("; ++i) ++at_;
    } else if (text(at_ - 1) == "decltype") {
      at_ = code_.after(at_);
    } else if (text(at_) == "<" && code_.closing_angle(at_) < end_) {
      at_ = code_.closing_angle(at_) + 1;
    }
  }

  void read_rest() {
    if (text(at_) == "[") found_.bounds = at_;
    while (text(at_) == "[" && text(at_ + 1) != "[") at_ = code_.after(at_);
    while (at_ < end_ && (code_[at_].is_name() || text(at_) == "[")) skip_attribute();
    if (among(text(at_), "= ( {")) found_.value = at_;
    if (text(at_) == "=") {
      at_ = code_.next_of(at_, end_, ", ;");
    } else if (found_.value != kNowhere) {
      at_ = code_.after(at_);
    }
    found_.end = std::min(at_, end_);
  }

  const Code& code_;
  size_t at_;
  size_t end_;
  std::vector<size_t> words_;
  Declaration found_;
};

// "Net" for the `Init` of `Net::Init` or `Net<4>::Init`; "" for a name that stands alone.
inline std::string_view qualifier_of(const Code& code, size_t name) {
  size_t at = code[name - 1].is("~") ? name - 2 : name - 1;
  if (!code[at].is("::")) return "";
  --at;
  for (int depth = 0, seen = 0; (depth > 0 || code[at].is(">")) && seen < 64; --at, ++seen)
    depth += code[at].is(">") ? 1 : code[at].is("<") ? -1 : 0;
  return code[at].is_name() ? code[at].text : "";
}

// One for each parameter in the parentheses at `open`. An unnamed one has only a type.
inline std::vector<Declaration> parameters_at(const Code& code, size_t open) {
  std::vector<Declaration> all;
  const size_t close = code.partner(open);
  for (size_t at = open + 1; at < close;) {
    Declaration one = DeclarationReader(code, at, close).read().value_or(Declaration{});
    if (one.type == kNowhere) std::swap(one.type, one.name);
    at = code.next_of(one.end == kNowhere ? at : one.end, close, ",") + 1;
    if (!code[one.type].is("void") || one.is_pointer) all.push_back(one);
  }
  return all;
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_DECLARATION_HPP_
