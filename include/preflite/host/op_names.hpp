/// @file
/// Ops and types by name, as findings, JSON and contracts spell them: "CONV_2D", "CUSTOM:name", or
/// "BUILTIN_300" for a code from a newer schema.
#ifndef PREFLITE_HOST_OP_NAMES_HPP_
#define PREFLITE_HOST_OP_NAMES_HPP_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../names.hpp"
#include "text.hpp"

namespace preflite {
namespace host {

/// The op's name.
inline std::string op_name(OpId op) {
  if (op.has_name()) return detail::cat("CUSTOM:", op.custom_name());
  const char* name = name_of(op.code());
  return *name != '\0' ? name : detail::cat("BUILTIN_", static_cast<int32_t>(op.code()));
}

/// The type's name, or "TYPE_40" for one from a newer schema.
inline std::string type_name(TensorType type) {
  const char* name = name_of(type);
  return *name != '\0' ? name : detail::cat("TYPE_", static_cast<int>(type));
}

/// Whether `op` names a custom op.
inline bool is_custom(std::string_view op) { return detail::starts_with(op, "CUSTOM:"); }

/// A custom op's name without "CUSTOM:".
inline std::string custom_name(std::string_view op) { return std::string(op.substr(7)); }

/// Whether `op` is a TensorFlow op that needs the Flex delegate.
inline bool is_flex(std::string_view op) { return detail::starts_with(op, "CUSTOM:Flex"); }

/// The names of the builtin ops, indexed by code.
inline const std::vector<std::string>& builtin_names() {
  static const std::vector<std::string> kNames(
      std::begin(preflite::detail::EnumNames<>::kBuiltinOperator),
      std::end(preflite::detail::EnumNames<>::kBuiltinOperator));
  return kNames;
}

/// The `Add*` method of each op that a TFLM can register.
using TflmMethods = std::map<std::string, std::string, std::less<>>;

/// The methods of the TFLM release that preflite describes.
inline const TflmMethods& tflm_methods() {
  static const TflmMethods kMethods = [] {
    namespace tflm = preflite::detail::tflm;
    TflmMethods methods;
    for (uint32_t number = 0; number < tflm::kEntryNumbers; ++number) {
      const tflm::EntryNames names = tflm::names_at(number);
      if (names.op == nullptr) continue;
      const OpId op =
          number < tflm::kFirstCustom ? OpId(static_cast<Op>(number)) : OpId::custom(names.op);
      methods[op_name(op)] = names.method;
    }
    return methods;
  }();
  return kMethods;
}

/// The op that a person means by `word`: "CONV_2D", "conv2d", "AddConv2D",
/// "BuiltinOperator_CONV_2D", "CUSTOM:name", "FlexErf", or one of TFLM's own custom names.
inline std::optional<std::string> find_op(std::string_view word);

/// find_op(), throwing InputError with the nearest names if there is none.
inline std::string parse_op(std::string_view word);

/// The type that `word` names, in any letter case; throws InputError with the nearest if none.
inline TensorType parse_type(std::string_view word);

}  // namespace host
}  // namespace preflite

#include "detail/support/spellings.hpp"

#endif  // PREFLITE_HOST_OP_NAMES_HPP_
