/// @file
/// What every judging analysis returns.
#ifndef PREFLITE_HOST_FINDING_HPP_
#define PREFLITE_HOST_FINDING_HPP_

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "graph.hpp"
#include "severity.hpp"

namespace preflite {
namespace host {

/// A node that a finding is about.
struct NodeRef {
  uint32_t subgraph = 0;  ///< Its subgraph.
  uint32_t index = 0;     ///< Its index there.
  std::string output;     ///< Its first output's name, if known.
};

/// Something that is wrong or worth knowing, and what to do about it.
struct Finding {
  Severity severity = Severity::kError;  ///< How much it matters.
  std::string code;                      ///< Its kind, such as "missing-op".
  std::string op;                        ///< The op that it is about, or "".
  std::string message;                   ///< What is wrong. It may quote the model: escape it.
  std::string fix;                       ///< What to do, or "".
  std::vector<NodeRef> nodes{};          ///< The nodes that it is about.
  std::string model{};                   ///< The model's name, or "".
  std::string file{};                    ///< The text file that it points into, or "".
  size_t line = 0;                       ///< The line there, from 1.
  /// For a symptom, the code of the finding about the same model that is its cause; or "". It then
  /// has that finding's fix.
  std::string cause{};

  /// Adds a node.
  Finding& at(const Node& node) {
    nodes.push_back({node.subgraph, node.index, node.label()});
    return *this;
  }
  /// Adds nodes.
  Finding& at(const std::vector<const Node*>& more) {
    for (const Node* node : more) at(*node);
    return *this;
  }
  /// Points it at a line of a file.
  Finding& in(const std::string& file_name, size_t line_number) {
    file = file_name;
    line = line_number;
    return *this;
  }
};

/// Findings, in the order in which to show them.
using Findings = std::vector<Finding>;

/// How many have this severity.
inline size_t count_of(const Findings& findings, Severity severity) {
  return static_cast<size_t>(
      std::count_if(findings.begin(), findings.end(),
                    [&](const Finding& found) { return found.severity == severity; }));
}

/// Appends `more` to `findings`. Not for new use.
inline void extend(Findings& findings, const Findings& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

/// Puts errors first and groups by op; otherwise the order stays.
inline void sort_findings(Findings& findings) {
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.severity, a.op) < std::tie(b.severity, b.op);
  });
}

/// Groups by model, each as sort_findings() leaves it. What is about all models comes first.
inline void sort_by_model(Findings& findings) {
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.model, a.severity, a.op) < std::tie(b.model, b.severity, b.op);
  });
}

/// The error for a model that could not be loaded or analysed, among others that could.
inline Finding unreadable_finding(const std::string& model, const InputError& cause);

/// Whether it is such an error: no verdict on the model, but the lack of one.
inline bool is_unreadable(const Finding& finding);

}  // namespace host
}  // namespace preflite

#include "detail/findings/report.hpp"

#endif  // PREFLITE_HOST_FINDING_HPP_
