// The macros of one translation unit. Where an #if is not decided, a name may have several.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_MACROS_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_MACROS_HPP_

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "conditions.hpp"
#include "cpp_lexer.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Macro {
  bool is_defined = true;
  bool is_function = false;
  // All after its name. An SDK has thousands that are never used, so they stay text.
  std::string_view text{};
  Condition condition = kAlways;
  Token name{};

  bool adds_ops() const { return has(text, "Add"); }
  // Whether it is at most an attribute, on which no value depends.
  bool only_decorates() const {
    const std::string_view body = trim(is_function ? text.substr(text.find(')') + 1) : text);
    const std::string_view word = body.substr(0, body.find_first_of("( \t"));
    return body.empty() ||
           among(word,
                 "__attribute__ __declspec _Pragma alignas aligned section inline __inline "
                 "__inline__") ||
           ends_with(word, "ATTRIBUTE") || ends_with(word, "_ATTR");
  }
  bool says_the_same_as(const Macro& other) const {
    return is_function == other.is_function && trim(text) == trim(other.text);
  }
};

// A macro's text as tokens.
struct MacroBody {
  explicit MacroBody(const Macro& macro) : tokens(tokens_of(macro.text)) {
    if (!macro.is_function) return;
    size_t at = 1;
    for (; at < tokens.size() && !tokens[at - 1].is(")"); ++at) {
      if (tokens[at].is_name()) parameters.push_back(tokens[at].text);
      const bool starts_ellipsis = tokens[at].is(".") && among(tokens[at - 1].text, "( ,");
      if (starts_ellipsis) parameters.emplace_back("__VA_ARGS__");
    }
    tokens.erase(tokens.begin(), tokens.begin() + static_cast<ptrdiff_t>(at));
  }

  Tokens tokens;
  std::vector<std::string_view> parameters;
};

// What a name may be at some place.
struct Meanings {
  std::vector<Macro> definitions;  // The latest first; only one if all say the same.
  bool may_be_undefined = false;
  bool may_be_unknown = false;  // Whether the build, or a file that was not read, has a say.
};

class Macros {
 public:
  explicit Macros(Conditions& conditions) : conditions_(conditions) {}

  // A default yields to the definitions that there may already be.
  void define(const Macro& macro, bool is_default = false) {
    constexpr size_t kMostDefinitions = 8;
    std::vector<Macro>& all = by_name_[macro.name.text];
    const auto is_replaced = [&](const Macro& old) {
      return (!is_default || !old.is_defined) &&
             conditions_.implies(old.condition, macro.condition);
    };
    all.erase(std::remove_if(all.begin(), all.end(), is_replaced), all.end());
    all.insert(is_default ? all.end() : all.begin(), macro);
    if (all.size() > kMostDefinitions) all.pop_back();
  }

  bool knows(std::string_view name) const { return by_name_.count(name) != 0; }

  Meanings find(std::string_view name, Condition where) {
    Meanings meanings;
    std::vector<Condition> cases;
    static const std::vector<Macro> kNone;
    const auto found = by_name_.find(name);
    for (const Macro& macro : found != by_name_.end() ? found->second : kNone) {
      if (conditions_.exclude(where, macro.condition)) continue;
      meanings.may_be_undefined = meanings.may_be_undefined || !macro.is_defined;
      if (macro.is_defined) meanings.definitions.push_back(macro);
      cases.push_back(macro.condition);
      if (conditions_.implies(where, macro.condition)) break;
    }
    meanings.may_be_unknown = !conditions_.cover(cases, where);
    std::vector<Macro>& all = meanings.definitions;
    const auto is_like_first = [&](const Macro& macro) { return macro.says_the_same_as(all[0]); };
    if (!all.empty() && std::all_of(all.begin(), all.end(), is_like_first)) all.resize(1);
    return meanings;
  }

  // In the order of the source.
  std::vector<Macro> defined_in(uint32_t file) const {
    std::vector<Macro> macros;
    for (const auto& entry : by_name_) {
      for (const Macro& macro : entry.second) {
        if (macro.name.line != 0 && macro.name.file == file) macros.push_back(macro);
      }
    }
    std::sort(macros.begin(), macros.end(),
              [](const Macro& a, const Macro& b) { return a.name.line < b.name.line; });
    return macros;
  }

 private:
  Conditions& conditions_;
  std::unordered_map<std::string_view, std::vector<Macro>> by_name_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_MACROS_HPP_
