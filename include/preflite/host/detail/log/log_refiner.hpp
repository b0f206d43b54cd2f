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
  LogRefiner(const Graph& graph, bool is_tflm, const TflmTarget& target)
      : graph_(graph),
        target_(target),
        is_tflm_(is_tflm),
        usage_(op_usage({&graph})),
        next_(is_tflm ? check_tflm(graph, target)
                      : check_litert(graph, {std::nullopt, false, target.own_kernels})) {
    next_.erase(
        std::remove_if(next_.begin(), next_.end(),
                       [](const Finding& found) { return found.severity != Severity::kError; }),
        next_.end());
  }

  Findings run(const Findings& from_log, bool predicts) {
    for (const Finding& finding : from_log) refine(finding);
    if (!predicts) next_.clear();
    for (Finding& finding : next_) {
      finding.message = fill(catalogue::kNextFailure, {{"message", finding.message}});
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
    const bool any = adopt(finding, [](const Finding& found) {
      return is_custom(found.op) && is_kind(found, catalogue::kFlexOnTflm, catalogue::kNoKernel);
    });
    const auto customs = std::count_if(usage_.begin(), usage_.end(),
                                       [](const auto& entry) { return is_custom(entry.first); });
    const Wording& of_several =
        any ? catalogue::kLogCustomMayBeMissing : catalogue::kLogOneCustomMissing;
    for (const auto& [op, use] : usage_) {
      if (!is_custom(op) || !has_kernel(op, target_)) continue;
      Finding missing =
          missing_op_finding(op, target_, customs > 1 ? of_several : catalogue::kLogMissingOp);
      findings_.push_back(missing.at(use.nodes).in(finding.file, finding.line));
    }
    return any || customs != 0;
  }

  void note_later_ops(const OpUse& failed) {
    std::vector<std::string> calls;
    for (const auto& [op, use] : usage_) {
      const std::string call = add_call_for(op, target_);
      const bool is_later = std::tie(use.nodes[0]->subgraph, use.nodes[0]->index) >
                            std::tie(failed.nodes[0]->subgraph, failed.nodes[0]->index);
      if (is_later && !call.empty()) calls.push_back(call);
    }
    if (!calls.empty())
      findings_.push_back(say(catalogue::kLaterOpsMayBeMissing, "", {{"calls", join(calls)}}));
  }

  // A kernel's complaint is vague: any of the kernel's rules may be behind it.
  static bool may_be_cause(const Finding& found, const Finding& logged) {
    if (!is_kind(logged, catalogue::kHybrid, catalogue::kWrongTypes, catalogue::kLogNodeFailed))
      return found.code == logged.code;
    return is_kind(found, catalogue::kHybrid, catalogue::kWrongTypes, catalogue::kMissingScale,
                   catalogue::kNotConstant);
  }

  std::string arena_fix() const {
    const ArenaSize size = size_arena(graph_, target_);
    const bool may_be_short = count_of(size.caveats, Severity::kWarning) != 0;
    return fill(catalogue::kModelNeedsArena,
                {{"bytes", size.arena_bytes},
                 {"build", target_name(size.build)},
                 {"least", size.least_bytes() == size.arena_bytes ? "" : cat(size.least_bytes())},
                 {"caveat", may_be_short ? size.caveats[0].message : ""}});
  }

  void refine(Finding finding) {
    const bool is_hidden_custom = finding.op == name_of(Op::kCustom);
    if (is_hidden_custom && name_customs(finding)) return;
    const auto fits = [&](const Finding& found) {
      return may_be_cause(found, finding) &&
             (finding.op.empty() || is_hidden_custom || found.op == finding.op);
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
    } else if (!finding.op.empty() &&
               !is_kind(finding, catalogue::kLogResolverFull, catalogue::kLogDuplicate)) {
      finding.message += catalogue::kModelLacksOp;
    }
    if (is_kind(finding, catalogue::kLogArena)) finding.fix = arena_fix();
    if (is_kind(finding, catalogue::kLogResolverFull))
      finding.fix += fill(catalogue::kModelNeedsSize, {{"size", usage_.size()}});
    if (is_kind(finding, catalogue::kLogBadCodeIndex, catalogue::kLogNotAModel))
      finding.message += catalogue::kModelIsSound;
    findings_.push_back(finding);
    if (is_tflm_ && is_kind(finding, catalogue::kMissingOp) && use != usage_.end())
      note_later_ops(use->second);
  }

  const Graph& graph_;
  const TflmTarget& target_;
  bool is_tflm_;
  OpUsage usage_;
  Findings next_;
  Findings findings_;
};

}  // namespace detail

inline Findings explain_log(const TextFile& log, const Graph* graph, std::optional<Runtime> runtime,
                            const TflmTarget& target) {
  const std::string text = detail::serial_text(log, kMaxLogMiB);
  detail::LogReading reading(log.name, detail::plain_log(text), runtime, target);
  Findings findings = reading.findings();
  if (graph == nullptr || findings.empty()) return findings;
  return detail::LogRefiner(*graph, reading.runtime() == Runtime::kTflm, target)
      .run(findings, reading.runtime() != Runtime::kTensorflow);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LOG_LOG_REFINER_HPP_
