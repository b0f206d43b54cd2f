// Holds the findings of a log against the model that failed.
#ifndef PREFLITE_HOST_DETAIL_LOG_LOG_REFINER_HPP_
#define PREFLITE_HOST_DETAIL_LOG_LOG_REFINER_HPP_

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "../../explain.hpp"
#include "log_findings.hpp"

namespace preflite {
namespace host {

namespace detail {

// Replaces what the log only hints at with what the model shows, and adds what would fail next.
class LogRefiner {
 public:
  LogRefiner(const Graph& graph, bool is_tflm)
      : graph_(graph),
        is_tflm_(is_tflm),
        usage_(op_usage({&graph})),
        next_(is_tflm ? check_tflm(graph) : check_litert(graph)) {
    next_.erase(
        std::remove_if(next_.begin(), next_.end(),
                       [](const Finding& found) { return found.severity != Severity::kError; }),
        next_.end());
  }

  Findings run(const Findings& from_log, bool predicts) {
    for (const Finding& finding : from_log) refine(finding);
    if (!predicts) next_.clear();
    for (Finding& finding : next_) {
      finding.message = "next: " + finding.message;
      findings_.push_back(finding);
    }
    for (Finding& finding : findings_) finding.model = graph_.name();
    return std::move(findings_);
  }

 private:
  // Moves the model's findings that `fits` into the results, in the log's finding's place.
  template <class Fits>
  bool adopt(const Finding& place, Fits fits) {
    const auto end = std::stable_partition(next_.begin(), next_.end(), fits);
    const bool any = end != next_.begin();
    for (auto at = next_.begin(); at != end; ++at)
      findings_.push_back(at->in(place.file, place.line));
    next_.erase(next_.begin(), end);
    return any;
  }

  // TFLM stopped at the first custom op that is not registered; any later one may be missing too.
  bool name_customs(const Finding& finding) {
    bool any = adopt(finding, [](const Finding& found) {
      return is_custom(found.op) && among(found.code, "flex-op no-kernel");
    });
    const auto customs = std::count_if(usage_.begin(), usage_.end(),
                                       [](const auto& entry) { return is_custom(entry.first); });
    for (const auto& [op, use] : usage_) {
      if (!is_custom(op) || tflm_methods().count(op) == 0) continue;
      Finding missing = missing_op_finding(op).at(use.nodes).in(finding.file, finding.line);
      if (customs > 1) {
        missing.severity = any ? Severity::kWarning : Severity::kError;
        missing.message =
            op + " is a custom op of the model, and at least one of those is not registered";
      }
      findings_.push_back(missing);
    }
    return any || customs != 0;
  }

  void note_later_ops(const OpUse& failed) {
    std::vector<std::string> calls;
    for (const auto& [op, use] : usage_) {
      const auto method = tflm_methods().find(op);
      const bool is_later = std::tie(use.nodes[0]->subgraph, use.nodes[0]->index) >
                            std::tie(failed.nodes[0]->subgraph, failed.nodes[0]->index);
      if (is_later && method != tflm_methods().end()) calls.push_back(method->second + "()");
    }
    if (calls.empty()) return;
    findings_.push_back(
        {Severity::kNote, "unsure", "",
         "TFLM stops at the first missing op, so the model's later ops may be missing too",
         cat("make sure of ", join(calls), "; `preflite check --source` tells")});
  }

  void refine(Finding finding) {
    const bool is_unnamed = finding.op.empty() || finding.op == "CUSTOM";
    if (finding.op == "CUSTOM" && name_customs(finding)) return;
    const char* kind = among(finding.code, "hybrid unsupported-type node-failed")
                           ? "hybrid unsupported-type missing-scale non-constant"
                           : finding.code.c_str();
    const auto fits = [&](const Finding& found) {
      return among(found.code, kind) && (is_unnamed || found.op == finding.op);
    };
    if (adopt(finding, fits)) return;
    auto use = usage_.find(finding.op);
    if (use == usage_.end()) use = usage_.find("CUSTOM:Flex" + finding.op);
    if (use != usage_.end()) {
      for (NodeRef& named : finding.nodes) {
        for (const Node* node : use->second.nodes) {
          if (node->index == named.index && named.output.empty())
            named = {node->subgraph, node->index, node->label()};
        }
      }
      if (finding.nodes.empty()) finding.at(use->second.nodes);
    } else if (!finding.op.empty() && !among(finding.code, "resolver-too-small duplicate-op")) {
      finding.message += "; but this model does not use that op, so the log may be from another";
    }
    if (finding.code == "arena-too-small")
      finding.fix += cat("; this model's head alone takes ", plan_arena(graph_).head_bytes,
                         " bytes, and the tail comes on top");
    if (finding.code == "resolver-too-small")
      finding.fix += cat("; this model needs ", usage_.size());
    if (among(finding.code, "damaged-model not-a-model"))
      finding.message += "; the model given here is sound, so the device's copy differs from it";
    findings_.push_back(finding);
    if (is_tflm_ && finding.code == "missing-op" && use != usage_.end())
      note_later_ops(use->second);
  }

  const Graph& graph_;
  bool is_tflm_;
  OpUsage usage_;
  Findings next_;
  Findings findings_;
};

}  // namespace detail

inline Findings explain_log(const TextFile& log, const Graph* graph,
                            std::optional<Runtime> runtime) {
  // A serial port puts NULs before a boot message; only UTF-16 has them throughout.
  const bool is_wide =
      detail::starts_with(log.text, "\xff\xfe") || detail::starts_with(log.text, "\xfe\xff");
  const std::string text = log.text.size() > kMaxLogMiB << 20 || is_wide
                               ? std::string(detail::body_of(log, kMaxLogMiB))
                               : detail::replace_all(log.text, {"\0", 1}, "");
  detail::LogReading reading(log.name, detail::plain_log(text), runtime);
  Findings findings = reading.findings();
  if (graph == nullptr || findings.empty()) return findings;
  return detail::LogRefiner(*graph, reading.runtime() == Runtime::kTflm)
      .run(findings, reading.runtime() != Runtime::kTensorflow);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LOG_LOG_REFINER_HPP_
