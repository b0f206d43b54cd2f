// Pairs models with the interpreters that run them, and judges each pair. Where the source leaves a
// choice open, a fault is an error only if no choice passes.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../firmware_check.hpp"
#include "interpreter_check.hpp"

namespace preflite {
namespace host {

namespace detail {

// As "wake" in wake_word.tflite and g_wake_model.
inline int shared_words(std::string_view file, std::string_view variable) {
  const std::string plain_file = lower(file);
  const std::string plain_variable = lower(variable);
  const std::vector<std::string_view> theirs = split(plain_variable, "_");
  int count = 0;
  for (const std::string_view word : split(plain_file, "_-.: ")) {
    if (!among(word, "g model data tflite") && std::count(theirs.begin(), theirs.end(), word) != 0)
      ++count;
  }
  return count;
}

class FirmwareJudge {
 public:
  // By a source file of the program; "" for none. What it gives must outlive the judge.
  using TargetOf = std::function<const TflmTarget&(const std::string& program)>;
  // How much a program looks like a model's own; below 0 if it cannot be.
  using Closeness = std::function<int(const std::string& program)>;

  // How a pairing came about.
  enum class Basis : uint8_t {
    kSource,  // The source gives that model to that interpreter.
    kUser,    // The user says that the firmware runs the model.
    kFolder,  // The model only lies in the project.
  };

  // A setup is an interpreter, or after those a resolver that none is seen to use.
  FirmwareJudge(const Firmware& firmware, TargetOf target_of)
      : firmware_(firmware), target_of_(std::move(target_of)), setups_(firmware.interpreters) {
    std::set<size_t> used;
    for (const Interpreter& setup : setups_)
      used.insert(setup.resolver.value_or(firmware.resolvers.size()));
    for (const Resolver& resolver : firmware.resolvers) {
      const size_t index = checks_.size();
      checks_.emplace_back(resolver, target_of_(resolver.program));
      if (used.count(index) != 0) continue;
      loose_resolvers_.push_back(index);
      Interpreter& setup = setups_.emplace_back();
      setup.program = resolver.program;
      setup.resolver = index;
    }
  }

  const std::vector<Interpreter>& setups() const { return setups_; }

  void pair(const LoadedModel& model, size_t setup, Basis basis = Basis::kSource) {
    const Interpreter& interpreter = setups_[setup];
    Trial trial{&model, setup, interpreter.resolver, basis};
    if (!trial.resolver) {
      const OpUsage usage = op_usage({&model.graph()});
      const auto rank = [&](size_t resolver) {
        return std::pair(
            -static_cast<int>(nearness(firmware_.resolvers[resolver].program, interpreter.program)),
            checks_[resolver].distance(usage));
      };
      for (const size_t loose : loose_resolvers_) {
        const bool is_beside =
            are_beside(firmware_.resolvers[loose].program, interpreter.program) ||
            loose_resolvers_.size() == checks_.size();
        if (is_beside && (!trial.resolver || rank(loose) < rank(*trial.resolver)))
          trial.resolver = loose;
      }
    }
    if (trial.resolver) checks_[*trial.resolver].serve(model.graph());
    trials_.push_back(std::move(trial));
  }

  void pair_with_nothing(const LoadedModel& model) {
    trials_.push_back({&model, std::nullopt, std::nullopt, Basis::kUser});
  }

  // With the setup that comes nearest to running it. False if none of `candidates` can be meant.
  bool pair_with_nearest(const LoadedModel& model, const std::vector<size_t>& candidates,
                         Basis basis, const Closeness& closeness) {
    const std::vector<size_t> closest =
        best_of(candidates, [&](size_t setup) { return -closeness(setups_[setup].program); });
    if (closest.empty() || closeness(setups_[closest[0]].program) < 0) return false;
    const OpUsage usage = op_usage({&model.graph()});
    const auto distance = [&](size_t setup) {
      const std::optional<size_t> resolver = setups_[setup].resolver;
      // An interpreter whose resolver is unknown must not be the way out of a missing op.
      if (!resolver) return std::pair(loose_resolvers_.empty() ? 1 : -1, ResolverCheck::Distance());
      return std::pair(0, checks_[*resolver].distance(usage));
    };
    const auto shortage = [&](size_t setup) {
      Findings findings;
      check_variables(model.graph(), setups_[setup], findings);
      return std::tuple(findings.size(), setups_[setup].line == 0,
                        ~setups_[setup].arena.bytes.value_or(~uint64_t{0}));
    };
    const auto unlikeness = [&](size_t setup) {
      return -shared_words(file_name_of(model.graph().name()), setups_[setup].model.name);
    };
    const Interpreter& chosen =
        setups_[best_of(best_of(best_of(closest, distance), unlikeness), shortage)[0]];
    // Where several programs are as near, only a resolver that has its ops speaks for one of them.
    const auto is_elsewhere = [&](size_t setup) {
      return !are_beside(setups_[setup].program, chosen.program);
    };
    const bool is_served =
        chosen.resolver && std::get<0>(checks_[*chosen.resolver].distance(usage)) == 0;
    if (basis == Basis::kFolder && !is_served &&
        std::any_of(closest.begin(), closest.end(), is_elsewhere))
      return false;
    const size_t first = trials_.size();
    for (const size_t setup : closest) {
      const Interpreter& other = setups_[setup];
      const bool is_same_call =
          chosen.line != 0 && other.line != 0 && other.making == chosen.making;
      const bool is_in_its_place = other.resolver == chosen.resolver &&
                                   other.model.name == chosen.model.name &&
                                   exclude_each_other(of_the_build(other.only_if), chosen.only_if);
      if (&other == &chosen || is_same_call || is_in_its_place) pair(model, setup, basis);
    }
    for (const size_t setup : closest) {
      constexpr size_t kMostRivals = 16;
      const std::optional<size_t> rival = setups_[setup].resolver;
      if (rival && (basis == Basis::kUser || !is_elsewhere(setup)) &&
          trials_[first].rivals.size() < kMostRivals)
        trials_[first].rivals.insert(*rival);
    }
    for (size_t i = first; i < trials_.size(); ++i)
      trials_[first].rivals.erase(trials_[i].resolver.value_or(checks_.size()));
    return true;
  }

  bool is_paired(const Interpreter& interpreter) const {
    return std::any_of(trials_.begin(), trials_.end(), [&](const Trial& trial) {
      return trial.setup && setups_[*trial.setup].file == interpreter.file &&
             setups_[*trial.setup].line == interpreter.line &&
             (trial.basis != Basis::kSource ||
              setups_[*trial.setup].program == interpreter.program);
    });
  }

  FirmwareReport judge(const std::function<void(const Graph&)>& on_model) {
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
      const bool has_interpreter = trial.setup && *trial.setup < firmware_.interpreters.size();
      report.pairings.push_back(
          {&trial.model->graph(), has_interpreter ? trial.setup : std::nullopt, trial.resolver,
           trial.setup && trial.basis != Basis::kSource, target_of(trial).build});
    }
    extend(report.findings, firmware_.skipped);
    return report;
  }

 private:
  struct Trial {
    const LoadedModel* model;
    std::optional<size_t> setup;
    std::optional<size_t> resolver;
    Basis basis;
    std::set<size_t> rivals{};  // Resolvers that might have been chosen in its place.
    Findings findings{};

    bool passes() const { return count_of(findings, Severity::kError) == 0; }
  };

  static bool are_beside(const std::string& a, const std::string& b) {
    return folder_of(a) == folder_of(b);
  }

  // Those whose rank is least.
  template <class Rank>
  static std::vector<size_t> best_of(const std::vector<size_t>& setups, const Rank& rank) {
    std::vector<size_t> best;
    decltype(rank(0)) least{};
    for (const size_t setup : setups) {
      const auto own = rank(setup);
      if (best.empty() || own < least) {
        best.clear();
        least = own;
      }
      if (own == least) best.push_back(setup);
    }
    return best;
  }

  const TflmTarget& target_of(const Trial& trial) const {
    return target_of_(trial.setup ? setups_[*trial.setup].program : "");
  }

  Findings try_out(const Trial& trial) {
    static const Interpreter kNone;
    const Interpreter& setup = trial.setup ? setups_[*trial.setup] : kNone;
    const Graph& graph = trial.model->graph();
    TflmTarget target = target_of(trial);
    if (trial.resolver) checks_[*trial.resolver].add_own_kernels(target.own_kernels);
    target.is_legacy =
        target.is_legacy || (trial.resolver && firmware_.resolvers[*trial.resolver].is_legacy);
    // A kernel may be added where the scan cannot see it.
    for (const auto& entry : trial.setup && !trial.resolver ? op_usage({&graph}) : OpUsage()) {
      if (is_custom(entry.first) && !is_flex(entry.first) && target.methods.count(entry.first) == 0)
        target.own_kernels.insert(entry.first);
    }
    const auto [verdict, is_new] =
        verdicts_.try_emplace({&graph, &target_of(trial), target.own_kernels, target.is_legacy});
    if (is_new) verdict->second = check_tflm(graph, target);
    Findings findings = verdict->second;
    extend(findings, trial.model->array_findings());
    check_variables(graph, setup, findings);
    if (!target.arena_bytes) check_source_arena(graph, setup, target, findings);
    check_accesses(
        graph, setup, [&](const TensorAccess& access) { return serves_another_model(access); },
        findings);
    if (trial.setup && !trial.resolver)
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
      for (const TensorAccess& other : setups_[*trial.setup].accesses) {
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
      if (trial.basis != Basis::kSource || !trial.passes() || target_of(trial).arena_bytes)
        continue;
      const Interpreter& setup = setups_[*trial.setup];
      if (setup.arena.allocator == 0 || !setup.arena.bytes) continue;
      std::vector<Trial*>& others = sharers[setup.arena.allocator];
      const auto runs_with_it = [&](const Trial* other) {
        const Interpreter& theirs = setups_[*other->setup];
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
    const Interpreter& last = setups_[*trials.back()->setup];
    TflmTarget target = target_of(*trials.back());
    const uint64_t most = size_arenas(graphs, target).shared_bytes;
    if (last.arena.bytes >= most) return;
    uint64_t least = most;
    for (const BuildArena& one : size_arena(*graphs[0], target).builds) {
      target.build = one.build;
      least = std::min(least, size_arenas(graphs, target).shared_bytes);
    }
    const auto is_certain = [&](const Trial* trial) {
      return setups_[*trial->setup].only_if == last.only_if;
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
    if (finding.severity != Severity::kError || is_unreadable(finding) || !trial.setup)
      return finding;
    const Interpreter& setup = setups_[*trial.setup];
    const Assumptions of_build = of_the_build(setup.only_if);
    for (const Trial& other : trials_) {
      if (!other.passes() || !other.setup) continue;
      const Interpreter& theirs = setups_[*other.setup];
      const bool is_same_call = &theirs == &setup || (setup.line != 0 && theirs.line != 0 &&
                                                      theirs.making == setup.making);
      const bool is_other_build = theirs.program == setup.program &&
                                  exclude_each_other(of_build, theirs.only_if) &&
                                  (other.model == trial.model || trial.basis != Basis::kUser);
      const Wording* wording =
          is_other_build                                  ? &catalogue::kOnlyIf
          : is_same_call && other.model == trial.model    ? &catalogue::kOnlyAtWorst
          : is_same_call && trial.basis == Basis::kFolder ? &catalogue::kOnlyIfLoaded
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

  const Firmware& firmware_;
  TargetOf target_of_;
  std::vector<Interpreter> setups_;
  std::vector<ResolverCheck> checks_;
  std::vector<size_t> loose_resolvers_;
  std::vector<Trial> trials_;
  std::map<std::tuple<const Graph*, const TflmTarget*, std::set<std::string>, bool>, Findings>
      verdicts_;
};

inline std::vector<size_t> indices_below(size_t count) {
  std::vector<size_t> indices(count);
  std::iota(indices.begin(), indices.end(), size_t{0});
  return indices;
}

}  // namespace detail

inline FirmwareReport check_firmware(const std::vector<LoadedModel>& models,
                                     const Firmware& firmware, const CheckOptions& options) {
  using detail::FirmwareJudge;
  FirmwareJudge judge(firmware,
                      [&](const std::string&) -> const TflmTarget& { return options.tflm; });
  const std::vector<size_t> all = detail::indices_below(judge.setups().size());
  for (const LoadedModel& model : models) {
    if (!judge.pair_with_nearest(model, all, FirmwareJudge::Basis::kUser,
                                 [](const std::string&) { return 0; }))
      judge.pair_with_nothing(model);
  }
  FirmwareReport report = judge.judge(options.on_model);
  sort_by_model(report.findings);
  return report;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_JUDGE_HPP_
