// Holds a model's ops and their versions against LiteRT's tables.
#ifndef PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_

#include <algorithm>
#include <map>
#include <string>

#include "../../litert_check.hpp"
#include "../../tables/litert_ops.hpp"
#include "scale_check.hpp"

namespace preflite {
namespace host {

namespace detail {

// For an op that LiteRT's table lacks, and that is no Flex op.
inline Finding no_litert_kernel_finding(const std::string& op) {
  if (is_custom(op)) return say(catalogue::kNoLitertCustom, op);
  const bool is_in_schema = std::count(builtin_names().begin(), builtin_names().end(), op) != 0;
  return say(is_in_schema ? catalogue::kNoLitertBuiltin : catalogue::kBuiltinNewerThanTable, op);
}

inline Findings check_versions(const std::string& op, const OpUse& use,
                               const std::optional<Release>& runtime) {
  std::map<int32_t, Finding> by_version;
  for (const int32_t version : use.versions) {
    const std::optional<Release> first = first_release(op, version);
    if (first && (!runtime || *first <= *runtime)) continue;
    // A version that the table lacks may run on a release that it lacks too.
    const bool may_run = !first && (version <= 1 || !runtime || *runtime > kNewestRelease);
    by_version[version] = may_run ? say(catalogue::kOpVersionMayRun, op, {{"version", version}})
                                  : op_version_finding(op, version);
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
  namespace catalogue = detail::catalogue;
  return detail::say(catalogue::kNeedsFlexDelegate, op,
                     {{"subject", op.empty() ? catalogue::kTheModel : op}});
}

inline Finding op_version_finding(const std::string& op, int64_t version) {
  const std::optional<Release> needed = first_release(op, version);
  if (!needed)
    return detail::say(detail::catalogue::kOpVersionUnlisted, op, {{"version", version}});
  return detail::say(detail::catalogue::kOpVersion, op,
                     {{"version", version}, {"release", to_string(*needed)}});
}

inline Findings check_litert(const Graph& graph, const LitertTarget& target) {
  Findings findings;
  for (const auto& [op, use] : litert_op_usage({&graph})) {
    if (is_flex(op)) {
      if (!target.has_flex) findings.push_back(flex_delegate_finding(op).at(use.nodes));
    } else if (detail::find_litert_op(op) == nullptr) {
      if (target.own_kernels.count(op) == 0)
        findings.push_back(detail::no_litert_kernel_finding(op).at(use.nodes));
    } else if (!is_custom(op)) {
      extend(findings, detail::check_versions(op, use, target.runtime));
    }
  }
  detail::Report of_scales(graph.name());
  for (const Node* node : graph.nodes()) detail::check_litert_scales(*node, of_scales);
  extend(findings, of_scales.take());
  if (const std::optional<Release> oldest = oldest_release(graph))
    findings.push_back(
        detail::say(detail::catalogue::kOldestRuntime, "", {{"release", to_string(*oldest)}}));
  for (Finding& finding : findings) finding.model = graph.name();
  sort_findings(findings);
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LITERT_MODEL_CHECK_HPP_
