/// @file
/// TensorFlow and LiteRT releases, and which of them run a model.
#ifndef PREFLITE_HOST_RELEASE_HPP_
#define PREFLITE_HOST_RELEASE_HPP_

#include <array>
#include <optional>
#include <string>

#include "finding.hpp"
#include "op_usage.hpp"
#include "tables/litert_ops.hpp"
#include "tables/op_versions.hpp"

namespace preflite {
namespace host {

/// A release number: major, minor, patch. It compares as releases do.
using Release = std::array<uint32_t, 3>;

/// "2.15", "2.15.1" or "v2.16.0-rc0" as a release; nothing if it is none.
inline std::optional<Release> parse_release(std::string_view text) {
  text = detail::trim(text);
  if (detail::starts_with(detail::lower(text), "v")) text.remove_prefix(1);
  const auto parts = detail::split(text.substr(0, text.find_first_of("-+")), ".");
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  Release release{};
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::optional<uint32_t> number = detail::parse<uint32_t>(parts[i]);
    if (!number) return std::nullopt;
    release[i] = *number;
  }
  return release;
}

/// "2.15.0".
inline std::string to_string(const Release& release) { return detail::join(release, "."); }

/// The first release that runs this version of a builtin op; nothing if the table lacks it.
inline std::optional<Release> first_release(std::string_view op, int64_t version) {
  for (const detail::OpReleases& row : detail::kOpReleases) {
    if (row.op != op) continue;
    const auto releases = detail::split(row.releases);
    if (version >= 1 && version <= static_cast<int64_t>(releases.size()))
      return parse_release(releases[static_cast<size_t>(version - 1)]);
  }
  return std::nullopt;
}

/// The first release that has the op at all.
inline std::optional<Release> first_release(std::string_view op) {
  const std::optional<Release> first = first_release(op, 1);
  return first ? first : first_release(op, 2);
}

/// The oldest release that runs all the model's builtin ops, leaving out any that the table lacks.
inline std::optional<Release> oldest_release(const Graph& graph) {
  std::optional<Release> oldest;
  for (const auto& [op, use] : litert_op_usage({&graph})) {
    for (const int32_t version : use.versions)
      oldest = std::max(oldest, first_release(op, version));
  }
  return oldest;
}

/// The `min_runtime_version` that the converter wrote, which can be too low; "" if there is none.
inline std::string stated_runtime(Model model) {
  const std::string_view text = view_of(model.find_metadata("min_runtime_version")).substr(0, 64);
  return std::string(text.substr(0, text.find('\0')));
}

/// The `flex-op` error for LiteRT.
inline Finding flex_delegate_finding(const std::string& op) {
  return {Severity::kError, "flex-op", op,
          (op.empty() ? "the model" : op) +
              " needs the Flex delegate (Select TF ops), which the standard runtime lacks",
          "link Select TF ops (org.tensorflow:tensorflow-lite-select-tf-ops, or the "
          "TensorFlowLiteSelectTfOps pod), "
          "or convert without tf.lite.OpsSet.SELECT_TF_OPS"};
}

/// The `op-version` error for a version of an op that the runtime is too old for.
inline Finding op_version_finding(const std::string& op, int64_t version) {
  const std::optional<Release> needed = first_release(op, version);
  const std::string release = needed ? to_string(*needed) : "newer than preflite's table";
  return {Severity::kError, "op-version", op,
          detail::cat(op, " version ", version, " needs runtime ", release),
          detail::cat("update the runtime", needed ? " to " + release + " or later" : "",
                      ", or convert with a TensorFlow no newer than the runtime")};
}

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

/// The LiteRT that a model is judged against.
struct LitertTarget {
  std::optional<Release>
      runtime{};          ///< Its release, numbered as TensorFlow's; the newest if unset.
  bool has_flex = false;  ///< Whether the Flex delegate is linked.
  std::set<std::string> own_kernels{};  ///< Custom ops that the app registers.
};

/// `op-version`, `flex-op` and `no-kernel` findings, and an `oldest-runtime` note.
inline Findings check_litert(const Graph& graph, const LitertTarget& target = {}) {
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

#endif  // PREFLITE_HOST_RELEASE_HPP_
