// Compares two models as wholes, and gives the verdict.
#ifndef PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "../../diff.hpp"
#include "../../health.hpp"
#include "../../tflm_check.hpp"
#include "../litert/scale_check.hpp"
#include "metadata_comparison.hpp"
#include "subgraph_comparison.hpp"

namespace preflite {
namespace host {

namespace detail {

inline Change gravest_of(const Findings& findings) {
  Change gravest = Change::kSame;
  for (const Finding& finding : findings) gravest = std::max(gravest, change_of(finding));
  return gravest;
}

// What a retraining can break, as far as that is cheap to see.
inline Findings faults_in_numbers(const Graph& graph) {
  Findings findings = HealthCheck(graph).of_scales_and_types();
  Report of_litert(graph.name());
  for (const Node* node : graph.nodes()) check_litert_scales(*node, of_litert);
  extend(findings, of_litert.take());
  return findings;
}

class Diff {
 public:
  Diff(const Graph& before, const Graph& after, const DiffOptions& options)
      : old_(before), new_(after), state_(before, after, options) {}

  ModelDiff run() {
    compare_total(catalogue::kSchemaVersionChanged, old_.model().version(), new_.model().version());
    compare_ops();
    SubgraphComparison(state_).run();
    state_.values.finish();
    MetadataComparison(state_).run();
    compare_total(catalogue::kSubgraphsChanged, old_.subgraphs().size(), new_.subgraphs().size());
    // Buffers that happen to be equal are shared and count once, so this alone proves nothing.
    if (verdict() >= Change::kStructure || state_.options.last)
      compare_total(catalogue::kParametersChanged, parameters_of(old_), parameters_of(new_));
    if (verdict() < Change::kStructure) tell_of_unread_parts();
    if (verdict() != Change::kSame) {
      tell_of_new_faults();
      tell_if_it_stops_running();
    }

    ModelDiff diff{verdict()};
    compare_arenas(diff);
    diff.findings = state_.report.take();
    std::stable_sort(diff.findings.begin(), diff.findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
    summarize(diff);
    return diff;
  }

 private:
  Change verdict() const { return gravest_of(state_.report.findings()); }

  void compare_total(const Wording& wording, uint64_t before, uint64_t after) {
    if (before != after) state_.report.add(wording, "", {{"old", before}, {"new", after}});
  }

  void compare_ops() {
    const OpUsage before = op_usage({&old_});
    const OpUsage after = op_usage({&new_});
    for (const auto& [op, use] : after) {
      const auto old = before.find(op);
      if (old == before.end()) {
        const std::string call = add_call_for(op, state_.options.target);
        state_.report
            .add(call.empty() ? catalogue::kOpAddedWithoutKernel : catalogue::kOpAdded, op,
                 {{"call", call}, {"size", after.size()}})
            .at(use.nodes);
        continue;
      }
      const OpUse& was = old->second;
      if (was.version() != use.version() && state_.ops_with_new_versions.insert(op).second)
        state_.report.add(catalogue::kOpVersionChanged, op,
                          {{"old", was.version()}, {"new", use.version()}});
      if (was.nodes.size() != use.nodes.size())
        state_.report.add(catalogue::kOpCountChanged, op,
                          {{"old", counted(was.nodes.size(), "node")}, {"new", use.nodes.size()}});
    }
    for (const auto& entry : before) {
      if (after.count(entry.first) == 0) state_.report.add(catalogue::kOpRemoved, entry.first);
    }
  }

  void compare_arenas(ModelDiff& diff) {
    const ArenaSize before = size_arena(old_, state_.options.target);
    const ArenaSize after = size_arena(new_, state_.options.target);
    diff.old_arena_bytes = before.arena_bytes;
    diff.new_arena_bytes = after.arena_bytes;
    const bool has_same_head = before.head.head_bytes == after.head.head_bytes;
    if (diff.verdict == Change::kSame || (before.arena_bytes == after.arena_bytes && has_same_head))
      return;
    state_.report.add(catalogue::kArenaChanged, "",
                      {{"old", before.arena_bytes},
                       {"new", after.arena_bytes},
                       {"target", after.builds.size() == 1 ? target_name(after.build)
                                                           : std::string(catalogue::kWorstTarget)},
                       {"old_head", has_same_head ? "" : cat(before.head.head_bytes)},
                       {"new_head", after.head.head_bytes}});
  }

  void tell_of_unread_parts() {
    const auto is_external = [](const TensorInfo* tensor) {
      return tensor->view.external_buffer() != 0;
    };
    if (std::any_of(new_.tensors().begin(), new_.tensors().end(), is_external))
      state_.report.add(catalogue::kNotCompared, "", {{"what", catalogue::kWeightsElsewhere}});
    if (!are_same_bytes(old_, new_) &&
        (has_newer_parts(old_.model().reflect()) || has_newer_parts(new_.model().reflect())))
      state_.report.add(catalogue::kNotCompared, "", {{"what", catalogue::kNewerFields}});
  }

  // A kind of fault that the old model had too is no regression.
  void tell_of_new_faults() {
    Findings faults = faults_in_numbers(new_);
    std::set<std::pair<std::string, Severity>> known;
    for (const Finding& fault : faults.empty() ? Findings() : faults_in_numbers(old_))
      known.emplace(fault.code, fault.severity);
    // A layer that was added may start dead on purpose, but not one that was only trained.
    const bool was_only_trained = verdict() == Change::kRetrained;
    for (Finding& fault : faults) {
      if (known.count({fault.code, fault.severity}) != 0) continue;
      if (was_only_trained && is_kind(fault, catalogue::kDeadLayer))
        fault.severity = Severity::kError;
      state_.report.add(fault);
    }
  }

  // Told beside any other error, since a user may ignore that one.
  void tell_if_it_stops_running() {
    const TflmTarget& target = state_.options.target;
    const Findings refusals = check_tflm(new_, target);
    if (count_of(refusals, Severity::kError) == 0 ||
        count_of(check_tflm(old_, target), Severity::kError) != 0)
      return;
    const Finding& cause =
        *std::find_if(refusals.begin(), refusals.end(),
                      [](const Finding& found) { return found.severity == Severity::kError; });
    // Without a target, the model may be a phone's that was converted otherwise on purpose.
    const bool is_fault = target.build.cpu != Cpu::kUnstated || verdict() == Change::kRetrained;
    const Severity severity = is_fault ? Severity::kError : Severity::kWarning;
    state_.report
        .add(catalogue::kStopsRunning.as(severity), cause.op,
             {{"cause", cause.message}, {"fix", cause.fix}})
        .nodes = cause.nodes;
  }

  void summarize(ModelDiff& diff) const {
    constexpr ptrdiff_t kFew = 4;
    const auto is_retrained = [](const Finding& finding) {
      return change_of(finding) == Change::kRetrained;
    };
    if (std::count_if(diff.findings.begin(), diff.findings.end(), is_retrained) <= kFew) return;
    diff.summaries = state_.values.summaries();
    std::vector<std::string> data;
    for (const Finding& finding : diff.findings) {
      if (is_kind(finding, catalogue::kDataChanged)) data.push_back(finding.message);
    }
    if (!data.empty())
      diff.summaries.push_back(
          {say(catalogue::kDataSummary, "",
               {{"first", data[0]}, {"count", data.size() > 1 ? cat(data.size() - 1) : ""}})});
    for (ChangeSummary& summary : diff.summaries) summary.whole.model = new_.name();
  }

  const Graph& old_;
  const Graph& new_;
  DiffState state_;
};

}  // namespace detail

inline const char* change_name(Change change) {
  constexpr const char* kNames[] = {"same", "retrained", "structure", "interface"};
  return kNames[static_cast<size_t>(change)];
}

inline Change change_of(const Finding& finding) {
  using namespace detail::catalogue;
  using detail::is_kind;
  if (is_kind(finding, kIoChanged, kIoReordered, kSignatureAdded, kLabelsChanged, kMetadataChanged,
              kModelRemoved) ||
      (is_kind(finding, kInputRangeChanged) && finding.severity == Severity::kError))
    return Change::kInterface;
  if (is_kind(finding, kOpAdded, kOpRemoved, kOpVersionChanged, kOpCountChanged,
              kSchemaVersionChanged, kLayerAdded, kLayerRemoved, kLayerChanged, kConstantChanged,
              kSubgraphsChanged, kParametersChanged))
    return Change::kStructure;
  return is_kind(finding, kWeightsChanged, kQuantDrift, kIoQuantizationChanged, kDataChanged)
             ? Change::kRetrained
             : Change::kSame;
}

inline ModelDiff compare_models(const Graph& before, const Graph& after,
                                const DiffOptions& options) {
  return detail::Diff(before, after, options).run();
}

inline Findings diff_models(const Graph& before, const Graph& after, const DiffOptions& options) {
  return compare_models(before, after, options).findings;
}

inline Finding model_added_finding(const std::string& model, const std::string& old_folder) {
  return detail::Report(model).add(detail::catalogue::kModelAdded, "",
                                   {{"model", model}, {"folder", old_folder}});
}

inline Finding model_removed_finding(const std::string& model, const std::string& new_folder) {
  return detail::Report(model).add(detail::catalogue::kModelRemoved, "",
                                   {{"model", model}, {"folder", new_folder}});
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_COMPARISON_HPP_
