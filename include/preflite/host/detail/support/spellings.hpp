// The ways in which people spell ops and types.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_SPELLINGS_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_SPELLINGS_HPP_

#include <map>
#include <optional>
#include <string>

#include "../../op_names.hpp"

namespace preflite {
namespace host {

inline std::optional<std::string> find_op(std::string_view word) {
  static const auto kSpellings = [] {
    std::map<std::string, std::string> spellings;
    for (const std::string& name : builtin_names()) {
      if (name == "CUSTOM") continue;
      for (const char* prefix : {"", "builtinoperator", "tflitebuiltinoperator"}) {
        spellings.emplace(prefix + detail::folded(name), name);
      }
    }
    for (const auto& [op, method] : tflm_methods()) {
      spellings.emplace(detail::folded(method), op);
      if (is_custom(op)) spellings.emplace(detail::folded(custom_name(op)), op);
    }
    return spellings;
  }();
  if (is_custom(detail::replace_all(detail::lower(word.substr(0, 7)), "custom:", "CUSTOM:"))) {
    return "CUSTOM:" + custom_name(word);
  }
  if (detail::starts_with(word, "Flex") && word.size() > 4) return detail::cat("CUSTOM:", word);
  if (detail::starts_with(detail::lower(word), "builtin_")) {
    const auto code = detail::parse<int32_t>(word.substr(8));
    if (code && *code >= 0 && static_cast<Op>(*code) != Op::kCustom)
      return op_name(static_cast<Op>(*code));
  }
  const auto found = kSpellings.find(detail::folded(word));
  return found == kSpellings.end() ? std::nullopt : std::optional(found->second);
}

inline std::string parse_op(std::string_view word) {
  if (const auto op = find_op(word)) return *op;
  throw InputError(detail::cat("unknown op \"", word, "\"; the nearest are ",
                               detail::nearest(word, builtin_names(), 3),
                               " (write a custom op as CUSTOM:name)"));
}

inline TensorType parse_type(std::string_view word) {
  const std::string wanted = detail::folded(word) == "float" ? "float32" : detail::folded(word);
  for (int code = INT8_MIN; code <= INT8_MAX; ++code) {
    const auto type = static_cast<TensorType>(code);
    if (detail::lower(word) == detail::lower(type_name(type)) ||
        (*name_of(type) != '\0' && wanted == detail::folded(name_of(type))))
      return type;
  }
  throw InputError(detail::cat("unknown type \"", word, "\"; the nearest is ",
                               detail::nearest(word, preflite::detail::EnumNames<>::kTensorType)));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_SPELLINGS_HPP_
