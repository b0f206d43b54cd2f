// The form of the catalogue's entries, and how their blanks are filled.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_WORDING_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_WORDING_HPP_

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

#include "../../severity.hpp"
#include "../support/strings.hpp"
#include "codes.hpp"

namespace preflite {
namespace host {
namespace detail {

// One way to tell one kind of finding. In the texts, {name} is a blank, and [[a part]] is left out
// if a blank in it is empty.
struct Wording {
  // A code or a severity that codes.hpp does not list is a compile error.
  constexpr Wording(std::string_view listed_code, Severity level, std::string_view what,
                    std::string_view remedy = "")
      : code(listed_code), severity(level), message(what), fix(remedy) {
    bool is_listed = code == kCodeOfKey;
    for (const FindingCode& known : kFindingCodes) {
      if (known.name == code && (known.severities >> static_cast<int>(level) & 1) != 0)
        is_listed = true;
    }
    if (!is_listed) throw std::logic_error("list the code and its severity in codes.hpp");
  }

  constexpr Wording as(Severity other) const { return {code, other, message, fix}; }
  constexpr Wording saying(std::string_view other) const { return {code, severity, other, fix}; }
  constexpr Wording fixed_by(std::string_view other) const {
    return {code, severity, message, other};
  }

  std::string_view code;
  Severity severity;
  std::string_view message;
  std::string_view fix;
};

// Words that go into a blank, or onto the end of a text. They may have blanks too.
using Phrase = std::string_view;

// Advice that several wordings give. Any of them may have a blank of this name.
struct SharedPhrase {
  std::string_view name;
  Phrase text;
};

// What goes into a blank: text or a number. It is never itself searched for blanks.
struct Term {
  template <class Value>
  Term(std::string_view blank, const Value& value) : name(blank), text(cat(value)) {}

  std::string_view name;
  std::string text;
};

using Terms = std::initializer_list<Term>;

// `look_up` gives the text for a blank's name.
template <class LookUp>
std::string fill_blanks(std::string_view text, const LookUp& look_up) {
  std::string out;
  size_t part_start = 0;
  bool has_empty_blank = false;
  while (!text.empty()) {
    size_t used = 1;
    if (starts_with(text, "[[")) {
      part_start = out.size();
      has_empty_blank = false;
      used = 2;
    } else if (starts_with(text, "]]")) {
      if (has_empty_blank) out.resize(part_start);
      used = 2;
    } else if (text[0] == '{') {
      used = text.find('}') + 1;
      const std::string_view value = look_up(text.substr(1, used - 2));
      has_empty_blank = has_empty_blank || value.empty();
      out += value;
    } else {
      used = std::max<size_t>(std::min(text.find_first_of("{[]"), text.size()), 1);
      out += text.substr(0, used);
    }
    text.remove_prefix(used);
  }
  return out;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_WORDING_HPP_
