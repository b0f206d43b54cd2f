/// @file
/// Headers that register exactly the ops that some models use.
#ifndef PREFLITE_HOST_RESOLVER_HEADER_HPP_
#define PREFLITE_HOST_RESOLVER_HEADER_HPP_

#include <set>
#include <string>

#include "../op_set.hpp"
#include "cpp_header.hpp"
#include "op_usage.hpp"
#include "tables/litert_ops.hpp"

namespace preflite {
namespace host {

namespace detail {

// A parameter's name for a custom op's kernel. Different ops get different names.
inline std::string kernel_parameter(const std::string& op, std::set<std::string>& taken) {
  const std::string stem = lower(to_identifier(custom_name(op) + " kernel"));
  std::string name = stem;
  while (!taken.insert(name).second) name = cat(stem, taken.size(), name.substr(stem.size()));
  return name;
}

// "kConv2D" for the builtin ops that TFLM has, and a cast for the others.
inline std::string op_expression(const Node& node) {
#define PREFLITE_ROW(code, method) \
  if (node.view.op() == Op::code) return "preflite::Op::" #code;
  PREFLITE_TFLM_BUILTINS(PREFLITE_ROW)
#undef PREFLITE_ROW
  if (is_custom(node.op)) return cpp_string(custom_name(node.op));
  return cat("static_cast<preflite::Op>(", static_cast<int32_t>(node.view.op().code()), ")");
}

}  // namespace detail

/// A header with `using Name = MicroMutableOpResolver<N>` and `RegisterName(Name&)`. A custom op
/// that is not in `methods` becomes a parameter; a builtin that is not throws InputError.
inline std::string tflm_resolver_header(const OpUsage& usage, const std::string& name,
                                        const TflmMethods& methods = tflm_methods()) {
  using detail::cat;
  std::string parameters;
  std::string calls;
  std::set<std::string> taken;
  for (const auto& entry : usage) {
    const std::string& op = entry.first;
    const auto method = methods.find(op);
    if (method != methods.end()) {
      calls += cat("  TF_LITE_ENSURE_STATUS(resolver.", method->second, "());\n");
    } else if (is_custom(op)) {
      const std::string kernel = detail::kernel_parameter(op, taken);
      parameters += cat(",\n    const TFLMRegistration* ", kernel);
      calls += cat("  if (", kernel,
                   " == nullptr) return kTfLiteError;\n  TF_LITE_ENSURE_STATUS(resolver.AddCustom(",
                   cpp_string(custom_name(op)), ", ", kernel, "));\n");
    } else {
      throw InputError("TFLM has no kernel for " + op);
    }
  }
  // An array cannot be empty.
  const size_t size = std::max<size_t>(usage.size(), 1);
  return detail::cpp_header(
      "resolver", name,
      cat("#include \"tensorflow/lite/micro/micro_mutable_op_resolver.h\"\n\nusing ", name,
          " = tflite::MicroMutableOpResolver<", size, ">;\n\ninline TfLiteStatus Register", name,
          "(", name, usage.empty() ? "&" : "& resolver", parameters, ") {\n", calls,
          "  return kTfLiteOk;\n}\n"));
}

/// A header with `constexpr preflite::OpSet name`, for register_ops() and check_ops().
inline std::string op_set_header(const OpUsage& usage, const std::string& name) {
  std::string items;
  size_t name_bytes = 0;
  for (const auto& [op, use] : usage) {
    items += "\n    " + detail::op_expression(*use.nodes[0]) + ",";
    if (is_custom(op)) name_bytes += custom_name(op).size() + 1;
  }
  const std::string room = name_bytes <= PREFLITE_DEFAULT_OP_NAME_BYTES
                               ? ""
                               : detail::cat("static_assert(PREFLITE_OP_NAME_BYTES >= ", name_bytes,
                                             ", \"raise it for these names\");\n");
  return detail::cpp_header("resolver --op-set", name,
                            detail::cat("#include <preflite/op_set.hpp>\n\n", room,
                                        "constexpr preflite::OpSet ", name, "{", items, "\n};\n"));
}

/// A header with `RegisterName(tflite::MutableOpResolver&)` for a selective LiteRT build, with the
/// versions in `usage`, which comes from litert_op_usage().
/// `include_root` is "tensorflow/lite" or, in LiteRT, "tflite".
/// Flex ops are left to the delegate. A builtin that LiteRT lacks throws InputError.
inline std::string litert_resolver_header(const OpUsage& usage, const std::string& name,
                                          const std::string& include_root = "tensorflow/lite") {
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
      cat("#include ", cpp_string(include_root + "/kernels/builtin_op_kernels.h"), "\n#include ",
          cpp_string(include_root + "/mutable_op_resolver.h"), "\n\n", declarations,
          "inline void Register", name, "([[maybe_unused]] tflite::MutableOpResolver& resolver",
          parameters, ") {\n", calls, "}\n"));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_RESOLVER_HEADER_HPP_
