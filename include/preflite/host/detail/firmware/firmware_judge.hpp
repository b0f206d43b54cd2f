// Judges each trial of a model. Where the source leaves a choice open, a fault is an error only if
// no choice passes.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../firmware_check.hpp"
#include "pairer.hpp"

namespace preflite {
namespace host {

namespace detail {

class FirmwareJudge {
 public:
  explicit FirmwareJudge(Pairer& pairer)
      : pairer_(pairer), trials_(pairer.trials()), checks_(pairer.checks()) {}

  FirmwareReport run(const std::function<void(const Graph&)>& on_model) {
    std::set<const LoadedModel*> shown;
    for (Trial& trial : trials_) {
      if (on_model && shown.insert(trial.model).second) on_model(trial.model->graph());
      try {
        trial.findings = try_out(trial);
      } catch (const InputError& cause) {
        trial.findings = {unreadable_finding(trial.model->graph().name(), cause)};
      }
    }
    check_shared_allocators();
    FirmwareReport report;
    std::set<std::string> seen;
    for (const Trial& trial : trials_) {
      for (const Finding& found : trial.findings) {
        Finding finding = weighed(found, trial);
        const std::string key = cat(found.model, "\n", finding.code, "\n", found.op, "\n",
                                    found.message, "\n", found.file, ":", found.line);
        if (seen.insert(key).second) report.findings.push_back(std::move(finding));
      }
      report.pairings.push_back(pairing_of(trial));
    }
    extend(report.findings, pairer_.firmware().skipped);
    sort_by_model(report.findings);
    return report;
  }

 private:
  Pairing pairing_of(const Trial& trial) const {
    Pairing pairing{&trial.model->graph(), std::nullopt, trial.resolver,
                    trial.setup != nullptr && trial.basis != Basis::kSource,
                    pairer_.target_of(trial).build};
    if (trial.setup != nullptr && trial.setup->line != 0)
      pairing.interpreter =
          static_cast<size_t>(trial.setup - pairer_.firmware().interpreters.data());
    return pairing;
  }

  Findings try_out(const Trial& trial) {
    static const Interpreter kNone;
    const Interpreter& setup = trial.setup != nullptr ? *trial.setup : kNone;
    const Graph& graph = trial.model->graph();
    const bool is_resolver_unseen = trial.setup != nullptr && !trial.resolver;
    TflmTarget target = pairer_.target_of(trial);
    if (trial.resolver) checks_[*trial.resolver].add_own_kernels(target.own_kernels);
    target.is_legacy =
        target.is_legacy || (trial.resolver && checks_[*trial.resolver].resolver().is_legacy);
    // A kernel may be added where the scan cannot see it.
    for (const auto& entry : is_resolver_unseen ? op_usage({&graph}) : OpUsage()) {
      if (is_custom(entry.first) && !is_flex(entry.first) && target.methods.count(entry.first) == 0)
        target.own_kernels.insert(entry.first);
    }
    const auto key =
        std::tuple(&graph, &pairer_.target_of(trial), target.own_kernels, target.is_legacy);
    if (verdicts_.count(key) == 0)
      extend(verdicts_.emplace(key, check_tflm(graph, target)).first->second, check_values(graph));
    Findings findings = verdicts_.at(key);
    extend(findings, trial.model->array_findings());
    check_variables(graph, setup, findings);
    if (!target.arena_bytes) check_source_arena(graph, setup, target, findings);
    check_accesses(
        graph, setup, [&](const TensorAccess& access) { return serves_another_model(access); },
        findings);
    if (is_resolver_unseen)
      findings.push_back(say(catalogue::kResolverUnseen).in(setup.file, setup.line));
    for (Finding& finding : findings) finding.model = graph.name();
    if (!trial.resolver) return findings;
    ResolverCheck& check = checks_[*trial.resolver];
    extend(findings, check.missing_ops(graph, setup.only_if, checks_));
    extend(findings, check.own_faults());
    for (const size_t rival : trial.rivals) extend(findings, check.warn_of(checks_[rival], graph));
    return findings;
  }

  // As through a pointer that is set to one interpreter after another.
  bool serves_another_model(const TensorAccess& access) const {
    for (const Trial& trial : trials_) {
      if (trial.basis != Basis::kSource) continue;
      for (const TensorAccess& other : trial.setup->accesses) {
        if (other.line == access.line && other.file == access.file && other.type == access.type &&
            other.is_output == access.is_output && other.index == access.index &&
            is_right_for(trial.model->graph(), other))
          return true;
      }
    }
    return false;
  }

  void check_shared_allocators() {
    std::map<uint64_t, std::vector<Trial*>> sharers;
    for (Trial& trial : trials_) {
      if (trial.basis != Basis::kSource || !trial.passes() || pairer_.target_of(trial).arena_bytes)
        continue;
      const Interpreter& setup = *trial.setup;
      if (setup.arena.allocator == 0 || !setup.arena.bytes) continue;
      std::vector<Trial*>& others = sharers[setup.arena.allocator];
      const auto runs_with_it = [&](const Trial* other) {
        const Interpreter& theirs = *other->setup;
        return theirs.making != setup.making && !exclude_each_other(theirs.only_if, setup.only_if);
      };
      if (std::all_of(others.begin(), others.end(), runs_with_it)) others.push_back(&trial);
    }
    for (const auto& entry : sharers) check_shared_allocator(entry.second);
  }

  void check_shared_allocator(const std::vector<Trial*>& trials) {
    if (trials.size() < 2) return;
    Graphs graphs;
    for (const Trial* trial : trials) graphs.push_back(&trial->model->graph());
    const Interpreter& last = *trials.back()->setup;
    TflmTarget target = pairer_.target_of(*trials.back());
    const uint64_t most = size_arenas(graphs, target).shared_bytes;
    if (last.arena.bytes >= most) return;
    uint64_t least = most;
    for (const BuildArena& one : size_arena(*graphs[0], target).builds) {
      target.build = one.build;
      least = std::min(least, size_arenas(graphs, target).shared_bytes);
    }
    const auto is_certain = [&](const Trial* trial) {
      return trial->setup->only_if == last.only_if;
    };
    const bool is_sure = last.arena.bytes < least && !last.is_old &&
                         std::all_of(trials.begin(), trials.end(), is_certain);
    trials.back()->findings.push_back(
        say(is_sure ? catalogue::kSharedArenaTooSmall : catalogue::kSharedArenaMayBeTooSmall, "",
            {{"arena", last.arena.bytes.value_or(0)},
             {"count", trials.size()},
             {"least", is_sure ? least : most},
             {"enough", most}})
            .in(last.arena.file, last.arena.line));
  }

  // The finding, or a warning in its place if the firmware may well be built or used otherwise.
  Finding weighed(const Finding& finding, const Trial& trial) const {
    if (finding.severity != Severity::kError || is_unreadable(finding) || trial.setup == nullptr)
      return finding;
    const Interpreter& setup = *trial.setup;
    const Assumptions of_build = of_the_build(setup.only_if);
    for (const Trial& other : trials_) {
      if (!other.passes() || other.setup == nullptr) continue;
      const Interpreter& theirs = *other.setup;
      const bool is_same = is_same_call(theirs, setup);
      const bool is_other_build = theirs.program == setup.program &&
                                  exclude_each_other(of_build, theirs.only_if) &&
                                  (other.model == trial.model || trial.basis != Basis::kUser);
      const Wording* wording = is_other_build                          ? &catalogue::kOnlyIf
                               : is_same && other.model == trial.model ? &catalogue::kOnlyAtWorst
                               : is_same && trial.basis == Basis::kFolder
                                   ? &catalogue::kOnlyIfLoaded
                                   : nullptr;
      if (wording == nullptr) continue;
      Finding warning = say(*wording, finding.op,
                            {{"conditions", wording_of(without(of_build, theirs.only_if))},
                             {"place", cat(setup.file, ":", setup.line)},
                             {"message", finding.message},
                             {"fix", finding.fix}});
      warning.nodes = finding.nodes;
      warning.model = finding.model;
      return warning.in(finding.file, finding.line);
    }
    return finding;
  }

  const Pairer& pairer_;
  std::vector<Trial>& trials_;
  std::vector<ResolverCheck>& checks_;
  std::map<std::tuple<const Graph*, const TflmTarget*, std::set<std::string>, bool>, Findings>
      verdicts_;
};

}  // namespace detail

inline FirmwareReport check_firmware(const std::vector<LoadedModel>& models,
                                     const Firmware& firmware, const CheckOptions& options) {
  detail::Pairer pairer(firmware,
                        [&](const std::string&) -> const TflmTarget& { return options.tflm; });
  for (const LoadedModel& model : models) pairer.pair_with_any(model);
  return detail::FirmwareJudge(pairer).run(options.on_model);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_
