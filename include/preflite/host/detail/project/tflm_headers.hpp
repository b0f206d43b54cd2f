// Writes the resolver header and the op set header.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_TFLM_HEADERS_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_TFLM_HEADERS_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "../../resolver_header.hpp"
#include "kernel_parameter.hpp"

namespace preflite {
namespace host {

namespace detail {

// "kConv2D" for the builtin ops that TFLM has, and a cast for the others.
inline std::string op_expression(const Node& node) {
  if (node.code == Op::kCustom) return cpp_string(custom_name(node.op));
  namespace tflm = preflite::detail::tflm;
  const char* enumerator = tflm::names_at(tflm::entry_number(node.code)).op;
  if (enumerator != nullptr) return cat("preflite::Op::", enumerator);
  return cat("static_cast<preflite::Op>(", static_cast<int32_t>(node.code), ")");
}

inline constexpr std::string_view kVersionTest =
    "#if !defined(PREFLITE_VERSION_NUMBER) || PREFLITE_VERSION_NUMBER < ";

// An older library may lack an op's enumerator, which would be a far less clear error. A patch
// release adds no names, so its number is left out.
inline std::string version_check() {
  const int major_number = PREFLITE_VERSION_NUMBER / 10000;
  const int minor_number = PREFLITE_VERSION_NUMBER / 100 % 100;
  return cat(
      kVersionTest, PREFLITE_VERSION_NUMBER / 100 * 100, "\n#error \"this header needs preflite ",
      major_number, ".", minor_number,
      " or later: update the library, or generate the header with its own command\"\n#endif\n");
}

// A kernel is a TfLiteRegistration, a TfLiteRegistration_V1 or a TFLMRegistration, by release.
// Older ones take it without const, though they only copy it.
inline constexpr std::string_view kTypeTraits = "#include <type_traits>\n\n";
inline constexpr std::string_view kKernelType =
    "using PrefliteKernel = std::remove_const<std::remove_pointer<\n"
    "    decltype(tflite::MicroMutableOpResolver<1>().FindOp(\"\"))>::type>::type;\n";
inline constexpr std::string_view kWithoutConst = "const_cast<PrefliteKernel*>(";

// Headers that name TFLMRegistration outright say the same, and users have them stored.
inline std::string with_plain_kernel_type(std::string_view header) {
  std::string plain;
  for (const std::string_view line : lines_of(header)) {
    const bool has_cast = has(line, kWithoutConst);
    plain += cat(has_cast ? replace_all(replace_all(line, kWithoutConst, ""), ")));", "));")
                          : replace_all(line, "const PrefliteKernel*", "const TFLMRegistration*"),
                 "\n");
  }
  return replace_all(replace_all(plain, kTypeTraits, ""), kKernelType, "");
}

inline std::vector<std::string_view> lines_without_version_check(std::string_view header) {
  constexpr ptrdiff_t kLinesOfCheck = 3;
  std::vector<std::string_view> lines = lines_of(header);
  const auto check = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
    return starts_with(line, kVersionTest);
  });
  if (lines.end() - check >= kLinesOfCheck) lines.erase(check, check + kLinesOfCheck);
  return lines;
}

}  // namespace detail

inline Findings check_resolver_ops(const Graphs& graphs, const TflmTarget& target) {
  Findings findings;
  for (const Graph* graph : graphs) {
    detail::Report report(graph->name());
    for (const Node* node : graph->nodes()) {
      const bool is_parameter = is_custom(node->op) && !is_flex(node->op);
      if (!is_parameter && !detail::has_kernel(node->op, target))
        report.add(detail::lacking_kernel_finding(node->op, detail::catalogue::kFlexInResolver))
            .at(*node);
    }
    extend(findings, report.take());
  }
  return findings;
}

inline bool is_up_to_date(const TextFile& file, const std::string& header) {
  const std::string stored = detail::with_plain_kernel_type(detail::body_of(file, kMaxSourceMiB));
  const std::string fresh = detail::with_plain_kernel_type(header);
  return detail::lines_without_version_check(stored) == detail::lines_without_version_check(fresh);
}

inline std::string tflm_resolver_header(const OpUsage& usage, const std::string& name,
                                        const TflmMethods& methods,
                                        const std::string& include_root) {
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
      parameters += cat(",\n    const PrefliteKernel* ", kernel);
      calls += cat("  if (", kernel,
                   " == nullptr) return kTfLiteError;\n  TF_LITE_ENSURE_STATUS(resolver.AddCustom(",
                   cpp_string(custom_name(op)), ", ", detail::kWithoutConst, kernel, ")));\n");
    } else {
      throw InputError("TFLM has no kernel for " + op);
    }
  }
  // An array cannot be empty.
  const size_t size = std::max<size_t>(usage.size(), 1);
  return detail::cpp_header(
      "resolver", name,
      cat(parameters.empty() ? "" : detail::kTypeTraits,
          detail::include_line(include_root, "micro/micro_mutable_op_resolver.h"), "\n",
          parameters.empty() ? "" : detail::kKernelType, "using ", name,
          " = tflite::MicroMutableOpResolver<", size, ">;\n\ninline TfLiteStatus Register", name,
          "(", name, usage.empty() ? "&" : "& resolver", parameters, ") {\n", calls,
          "  return kTfLiteOk;\n}\n"));
}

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
  return detail::cpp_header(
      "resolver --op-set", name,
      detail::cat("#include <preflite/op_set.hpp>\n", detail::version_check(), "\n", room,
                  "constexpr preflite::OpSet ", name, "{", items, "\n};\n"));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_TFLM_HEADERS_HPP_
