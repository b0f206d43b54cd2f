// Holds a model's ops and their versions against LiteRT's tables.
#ifndef PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_

#include <map>
#include <string>

#include "../../litert_check.hpp"
#include "../../tables/litert_ops.hpp"

namespace preflite {
namespace host {

namespace detail {

inline Findings check_versions(const std::string& op, const OpUse& use,
                               const std::optional<Release>& runtime) {
  std::map<int32_t, Finding> by_version;
  for (const int32_t version : use.versions) {
    const std::optional<Release> first = first_release(op, version);
    if (first && (!runtime || *first <= *runtime)) continue;
    Finding& finding = by_version[version] = op_version_finding(op, version);
    // A version that the table lacks may run on a release that it lacks too.
    if (!first && (version <= 1 || !runtime || *runtime > kNewestRelease))
      finding.severity = Severity::kWarning;
  }
  for (const Node* node : use.nodes) {
    const auto found = by_version.find(node->view.code().version());
    if (found != by_version.end()) found->second.at(*node);
  }
  Findings findings;
  for (const auto& entry : by_version) findings.push_back(entry.second);
  return findings;
}

}  // namespace detail

inline Finding flex_delegate_finding(const std::string& op) {
  return {Severity::kError, "flex-op", op,
          (op.empty() ? "the model" : op) +
              " needs the Flex delegate (Select TF ops), which the standard runtime lacks",
          "link Select TF ops (org.tensorflow:tensorflow-lite-select-tf-ops, or the "
          "TensorFlowLiteSelectTfOps pod), "
          "or convert without tf.lite.OpsSet.SELECT_TF_OPS"};
}

inline Finding op_version_finding(const std::string& op, int64_t version) {
  const std::optional<Release> needed = first_release(op, version);
  const std::string release = needed ? to_string(*needed) : "newer than preflite's table";
  return {Severity::kError, "op-version", op,
          detail::cat(op, " version ", version, " needs runtime ", release),
          detail::cat("update the runtime", needed ? " to " + release + " or later" : "",
                      ", or convert with a TensorFlow no newer than the runtime")};
}

inline Findings check_litert(const Graph& graph, const LitertTarget& target) {
  Findings findings;
  for (const auto& [op, use] : litert_op_usage({&graph})) {
    if (is_flex(op)) {
      if (!target.has_flex) findings.push_back(flex_delegate_finding(op).at(use.nodes));
    } else if (detail::find_litert_op(op) == nullptr) {
      if (target.own_kernels.count(op) != 0) continue;
      findings.push_back({Severity::kWarning, "no-kernel", op,
                          "LiteRT's builtin resolver has no kernel for " + op,
                          "register one with AddCustom and declare it with --custom, or use a "
                          "delegate that runs it"});
      findings.back().at(use.nodes);
    } else if (!is_custom(op)) {
      extend(findings, detail::check_versions(op, use, target.runtime));
    }
  }
  if (const std::optional<Release> oldest = oldest_release(graph)) {
    findings.push_back(
        {Severity::kNote, "oldest-runtime", "",
         "the oldest release that runs the model's builtin ops is " + to_string(*oldest), ""});
  }
  for (Finding& finding : findings) finding.model = graph.name();
  sort_findings(findings);
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_
