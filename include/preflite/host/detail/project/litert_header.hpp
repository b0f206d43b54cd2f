// Writes the registration for a selective LiteRT build.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_LITERT_HEADER_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_LITERT_HEADER_HPP_

#include <set>
#include <string>

#include "../../resolver_header.hpp"
#include "../../tables/litert_ops.hpp"
#include "kernel_parameter.hpp"

namespace preflite {
namespace host {

inline std::string litert_resolver_header(const OpUsage& usage, const std::string& name,
                                          const std::string& include_root) {
  using detail::cat;
  std::string declarations;
  std::string parameters;
  std::string calls;
  std::set<std::string> taken;
  for (const auto& [op, use] : usage) {
    const detail::LitertOp* known = detail::find_litert_op(op);
    const std::string range = cat(", ", *use.versions.begin(), ", ", use.version(), ");\n");
    if (is_flex(op)) {
      calls += cat("  // ", cpp_string(custom_name(op)), " is run by the Flex delegate.\n");
    } else if (is_custom(op)) {
      const std::string kernel = known != nullptr
                                     ? cat("tflite::ops::custom::", known->function(), "()")
                                     : detail::kernel_parameter(op, taken);
      if (known != nullptr) declarations += cat("TfLiteRegistration* ", known->function(), "();\n");
      if (known == nullptr) parameters += cat(",\n    const TfLiteRegistration* ", kernel);
      calls += cat("  resolver.AddCustom(", cpp_string(custom_name(op)), ", ", kernel, range);
    } else if (known != nullptr) {
      calls +=
          cat("  resolver.AddBuiltin(tflite::BuiltinOperator_", op,
              ",\n                      tflite::ops::builtin::", known->function(), "()", range);
    } else {
      throw InputError("LiteRT's builtin resolver has no kernel for " + op);
    }
  }
  if (!declarations.empty())
    declarations = "namespace tflite::ops::custom {\n" + declarations + "}\n\n";
  return detail::cpp_header(
      "resolver --for litert", name,
      cat(detail::include_line(include_root, "kernels/builtin_op_kernels.h"),
          detail::include_line(include_root, "mutable_op_resolver.h"), "\n", declarations,
          "inline void Register", name, "([[maybe_unused]] tflite::MutableOpResolver& resolver",
          parameters, ") {\n", calls, "}\n"));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_LITERT_HEADER_HPP_
