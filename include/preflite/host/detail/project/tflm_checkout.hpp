// Reads the Add methods from TFLM's resolver header.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_TFLM_CHECKOUT_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_TFLM_CHECKOUT_HPP_

#include <optional>
#include <string>
#include <utility>

#include "../../checkout.hpp"
#include "../source/cpp_lexer.hpp"
#include "checkout_files.hpp"

namespace preflite {
namespace host {

namespace detail {

inline TflmMethods add_methods_in(std::string_view text) {
  const Tokens tokens = tokens_of(text);
  TflmMethods methods;
  std::string method;
  for (size_t i = 1; i + 2 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    std::optional<std::string> op;
    if (tokens[i - 1].is("TfLiteStatus") && tokens[i + 1].is("(")) {
      method = starts_with(word, "Add") && !among(word, "AddBuiltin AddCustom") ? word : "";
      op = find_op(method);
    } else if (word == "AddCustom" && tokens[i + 2].kind == Token::kString) {
      append_literal(op.emplace("CUSTOM:"), tokens[i + 2].text);
    } else if (starts_with(word, "BuiltinOperator_")) {
      op = find_op(word);
    }
    if (op && !method.empty()) methods[*op] = std::exchange(method, "");
  }
  return methods;
}

}  // namespace detail

inline TflmMethods read_tflm_methods(const std::filesystem::path& root) {
  const std::string header = "tensorflow/lite/micro/micro_mutable_op_resolver.h";
  const std::filesystem::path path =
      detail::find_in_checkout(root, "TFLM", {header, "src/" + header});
  TflmMethods methods = detail::add_methods_in(detail::read_source(path));
  if (methods.empty()) throw InputError(path.string() + ": defines no Add* method for any op");
  return methods;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_TFLM_CHECKOUT_HPP_
