// Holds one resolver against the models that it serves.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_CHECK_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "../../registration_check.hpp"
#include "assumptions.hpp"
#include "programs.hpp"

namespace preflite {
namespace host {

namespace detail {

class ResolverCheck {
 public:
  ResolverCheck(const Resolver& resolver, const TflmTarget& target)
      : resolver_(resolver), target_(target) {
    for (const AddCall& call : resolver.calls)
      (chain_that_skips(call) != nullptr ? skipped_calls_ : calls_)[call.op].push_back(&call);
  }

  const Resolver& resolver() const { return resolver_; }
  bool serves_any() const { return !graphs_.empty(); }
  const Graphs& graphs() const { return graphs_; }

  // How far it is from serving the model: ops that are missing, in doubt, and unused.
  using Distance = std::tuple<size_t, size_t, size_t>;

  Distance distance(const OpUsage& usage) const {
    size_t missing = 0;
    size_t unsure = 0;
    for (const auto& entry : usage) {
      if (!is_certain(entry.first)) ++(doubt_about(entry.first).empty() ? missing : unsure);
    }
    const size_t held = resolver_.has_all_ops ? target_.methods.size() : calls_.size();
    return {missing, unsure,
            held + missing + unsure - std::min(held + missing + unsure, usage.size())};
  }

  // Those that are only in doubt count.
  bool has_all_of(const OpUsage& usage) const { return std::get<0>(distance(usage)) == 0; }

  void serve(const Graph& graph) {
    if (std::count(graphs_.begin(), graphs_.end(), &graph) != 0) return;
    graphs_.push_back(&graph);
    usage_ = op_usage(graphs_);
  }

  // The ops of its models that it may bring kernels for, though TFLM ships none.
  void add_own_kernels(std::set<std::string>& ops) const {
    for (const auto& entry : usage_) {
      const bool may_have = calls_.count(entry.first) != 0 ||
                            (is_custom(entry.first) && !resolver_.custom_doubt.empty());
      if (may_have && target_.methods.count(entry.first) == 0 && !is_flex(entry.first))
        ops.insert(entry.first);
    }
  }

  // The ops of one of its models that it lacks, or may lack, where `given` holds. These and the
  // next two are to be asked once it has all its models.
  Findings missing_ops(const Graph& graph, const Assumptions& given,
                       const std::vector<ResolverCheck>& all) {
    given_ = given;
    for (const auto& [op, use] : op_usage({&graph})) check_op(op, use, all);
    given_.clear();
    for (Finding& finding : findings_) finding.model = graph.name();
    return std::exchange(findings_, {});
  }

  // What is wrong with it, whichever model runs.
  Findings own_faults() {
    check_size();
    for (const auto& entry : calls_) check_duplicates(entry.second);
    check_unused();
    return std::exchange(findings_, {});
  }

  // Where it is only a guess that this one runs the model: a warning if `other` would not.
  Findings warn_of(const ResolverCheck& other, const Graph& graph) const {
    const Resolver& theirs = other.resolver_;
    const OpUsage usage = op_usage({&graph});
    if (&other == this || other.distance(usage) <= distance(usage) || other.has_all_of(usage))
      return {};
    Finding finding;
    if (exclude_each_other(resolver_.only_if, theirs.only_if)) {
      finding =
          say(catalogue::kOtherResolverLacksOps, "", {{"conditions", wording_of(theirs.only_if)}});
    } else if (other.serves_any() || !has_all_of(usage)) {
      return {};
    } else {
      std::vector<std::string> lacking;
      for (const auto& entry : usage) {
        if (!other.is_certain(entry.first)) lacking.push_back(entry.first);
      }
      finding =
          say(catalogue::kOtherResolverFails, "",
              {{"chosen", cat(resolver_.name, " (", resolver_.file, ":", resolver_.line, ")")},
               {"resolver", theirs.name},
               {"ops", join(lacking)}});
    }
    finding.model = graph.name();
    return {finding.in(theirs.file, theirs.line)};
  }

 private:
  static const Assumption* chain_that_skips(const AddCall& call) {
    const auto found = std::find_if(
        call.only_if.begin(), call.only_if.end(),
        [](const Assumption& one) { return one.kind == Assumption::Kind::kEarlierFailure; });
    return found != call.only_if.end() ? &*found : nullptr;
  }

  // What is left open for each call that may add the op.
  std::vector<Assumptions> cases_for(const std::string& op) const {
    std::vector<Assumptions> cases;
    const auto found = calls_.find(op);
    for (size_t i = 0; found != calls_.end() && i < found->second.size(); ++i) {
      const Assumptions& only_if = found->second[i]->only_if;
      if (!exclude_each_other(only_if, given_)) cases.push_back(without(only_if, given_));
    }
    return cases;
  }

  bool is_certain(const std::string& op) const {
    // AllOpsResolver does not have the Signal ops.
    if (resolver_.has_all_ops && target_.methods.count(op) != 0 &&
        !starts_with(op, "CUSTOM:Signal"))
      return true;
    return cover_everything(cases_for(op));
  }

  std::string doubt_about(const std::string& op) const {
    if (const std::vector<Assumptions> cases = cases_for(op); !cases.empty())
      return fill(catalogue::kAddedOnlyIf, {{"conditions", wording_of(cases[0])}});
    return is_custom(op) ? resolver_.custom_doubt : resolver_.builtin_doubt;
  }

  Finding& add(const Wording& wording, const std::string& op, Terms terms) {
    Finding& finding = findings_.emplace_back(say(wording, op, terms));
    if (graphs_.size() == 1) finding.model = graphs_[0]->name();
    return finding.in(resolver_.file, resolver_.line);
  }

  std::string resize(int64_t size) const {
    return fill(size > *resolver_.size ? catalogue::kRaiseSize : catalogue::kShrinkSize,
                {{"from", *resolver_.size}, {"to", size}});
  }

  Finding& add_missing(const std::string& op) {
    if (const auto skipped = skipped_calls_.find(op); skipped != skipped_calls_.end()) {
      const AddCall& call = *skipped->second[0];
      return add(catalogue::kNeverAdded, op, {{"chain", chain_that_skips(call)->test}})
          .in(call.file, call.line);
    }
    const auto is_spare = [&](const auto& entry) { return usage_.count(entry.first) == 0; };
    const int64_t spare = std::count_if(calls_.begin(), calls_.end(), is_spare);
    const auto needed = static_cast<int64_t>(usage_.size());
    const bool must_grow = resolver_.size && needed > *resolver_.size;
    const bool must_drop_spares = resolver_.size && spare != 0 && needed + spare > *resolver_.size;
    const char* ops_are = spare == 1 ? "op is" : "ops are";
    return add(catalogue::kMissingOp, op,
               {{"resolver", resolver_.name.empty() ? "resolver" : resolver_.name},
                {"call", add_call_for(op, target_)},
                {"resize", must_grow ? resize(needed) : ""},
                {"ops_are", must_drop_spares ? ops_are : ""}});
  }

  bool may_be_linked(const Resolver& other) const {
    const Programs programs(std::vector{resolver_.program, other.program});
    return Programs::overlap(programs.of(resolver_.program), programs.of(other.program));
  }

  // Two functions that each take a resolver of one type may well be given the same one.
  std::string doubt_from_others(const std::string& op,
                                const std::vector<ResolverCheck>& all) const {
    for (const ResolverCheck& other : all) {
      const Resolver& theirs = other.resolver_;
      const bool may_be_same =
          (theirs.is_parameter || theirs.is_undeclared || resolver_.is_parameter) &&
          may_be_linked(theirs) &&
          (!theirs.size || !resolver_.size || theirs.size == resolver_.size);
      if (&other != this && may_be_same && !exclude_each_other(resolver_.only_if, theirs.only_if) &&
          other.calls_.count(op) != 0) {
        return fill(catalogue::kAddedToAnother,
                    {{"resolver", theirs.name}, {"file", theirs.file}, {"line", theirs.line}});
      }
    }
    return "";
  }

  void check_op(const std::string& op, const OpUse& use, const std::vector<ResolverCheck>& all) {
    std::string doubt = doubt_about(op);
    // An op with no kernel is check_tflm's to report.
    const bool may_be_own = !doubt.empty() && is_custom(op) && !is_flex(op);
    if (is_certain(op) || (add_call_for(op, target_).empty() && !may_be_own)) return;
    if (doubt.empty()) doubt = doubt_from_others(op, all);
    if (doubt.empty()) {
      add_missing(op).at(use.nodes);
      return;
    }
    Finding& finding = add(catalogue::kMayBeMissing, op, {{"doubt", doubt}}).at(use.nodes);
    if (calls_.count(op) != 0) finding.in(calls_.at(op)[0]->file, calls_.at(op)[0]->line);
  }

  void check_size() {
    if (!resolver_.size_doubt.empty()) {
      add(catalogue::kSizeUnknown, "",
          {{"resolver", resolver_.name}, {"doubt", resolver_.size_doubt}, {"size", calls_.size()}});
    }
    if (!resolver_.size || static_cast<int64_t>(calls_.size()) <= *resolver_.size) return;
    std::set<std::string> seen;
    std::vector<std::string> dropped;
    const AddCall* first_dropped = nullptr;
    for (const AddCall& call : resolver_.calls) {
      if (!is_certain(call.op) || !seen.insert(call.op).second ||
          static_cast<int64_t>(seen.size()) <= *resolver_.size)
        continue;
      dropped.push_back(call.op);
      if (first_dropped == nullptr) first_dropped = &call;
    }
    const std::string fix = resize(static_cast<int64_t>(calls_.size()));
    if (first_dropped == nullptr) {
      add(catalogue::kMayBeTooSmall, "",
          {{"size", *resolver_.size}, {"count", calls_.size()}, {"resize", fix}});
      return;
    }
    Finding& finding = add(catalogue::kResolverTooSmall, first_dropped->op,
                           {{"count", seen.size()},
                            {"size", *resolver_.size},
                            {"dropped", join(dropped)},
                            {"is_or_are", dropped.size() == 1 ? "is" : "are"},
                            {"resize", fix}})
                           .in(first_dropped->file, first_dropped->line);
    if (const auto use = usage_.find(first_dropped->op); use != usage_.end())
      finding.at(use->second.nodes);
  }

  void check_duplicates(const std::vector<const AddCall*>& calls) {
    // Every pair is compared, and nobody needs to hear of more repeats than this.
    constexpr size_t kMostCompared = 16;
    for (size_t later = 1; later < std::min(calls.size(), kMostCompared); ++later) {
      const AddCall& second = *calls[later];
      for (size_t earlier = 0; earlier < later; ++earlier) {
        const AddCall& first = *calls[earlier];
        if (second.is_repeat || exclude_each_other(first.only_if, second.only_if)) continue;
        const bool is_sure =
            first.function == second.function && first.only_if.empty() && second.only_if.empty();
        add(is_sure ? catalogue::kDuplicateOp : catalogue::kDuplicateIfBothRun, second.op,
            {{"file", first.file}, {"line", first.line}})
            .in(second.file, second.line);
        break;
      }
    }
  }

  void check_unused() {
    if (resolver_.has_all_ops) {
      std::vector<std::string> used;
      for (const auto& entry : usage_) used.push_back(entry.first);
      add(catalogue::kAllOpsResolver, "", {{"used", join(used)}, {"size", usage_.size()}});
    }
    const bool can_shrink = resolver_.size && static_cast<int64_t>(usage_.size()) < *resolver_.size;
    for (const auto& [op, calls] : calls_) {
      const auto is_compiled = [](const AddCall* call) {
        return of_the_build(call->only_if).empty();
      };
      if (usage_.count(op) != 0 ||
          (!is_certain(op) && std::none_of(calls.begin(), calls.end(), is_compiled)))
        continue;
      const std::string new_size = can_shrink
                                       ? resize(static_cast<int64_t>(usage_.size()))
                                       : fill(catalogue::kSizeMustBe, {{"to", usage_.size()}});
      add(graphs_.size() == 1 ? catalogue::kUnusedOp : catalogue::kUnusedByAll, op,
          {{"resize", new_size}})
          .in(calls[0]->file, calls[0]->line);
    }
  }

  const Resolver& resolver_;
  const TflmTarget& target_;
  std::map<std::string, std::vector<const AddCall*>> calls_;
  std::map<std::string, std::vector<const AddCall*>> skipped_calls_;
  Graphs graphs_;
  OpUsage usage_;
  Assumptions given_;
  Findings findings_;
};

}  // namespace detail

inline RegistrationReport check_registration(const Graphs& graphs,
                                             const std::vector<Resolver>& resolvers,
                                             const TflmMethods& methods) {
  return check_registration(graphs, resolvers, TflmTarget{methods});
}

template <class>
RegistrationReport check_registration(const Graphs& graphs, const std::vector<Resolver>& resolvers,
                                      const TflmTarget& target) {
  std::vector<detail::ResolverCheck> checks;
  checks.reserve(resolvers.size());
  for (const Resolver& resolver : resolvers) checks.emplace_back(resolver, target);
  RegistrationReport report;
  if (checks.empty()) return report;
  report.is_legacy = std::all_of(resolvers.begin(), resolvers.end(),
                                 [](const Resolver& resolver) { return resolver.is_legacy; });
  for (const Graph* graph : graphs) {
    const OpUsage usage = op_usage({graph});
    const auto is_nearer = [&](const auto& a, const auto& b) {
      return a.distance(usage) < b.distance(usage);
    };
    std::min_element(checks.begin(), checks.end(), is_nearer)->serve(*graph);
  }
  for (detail::ResolverCheck& check : checks) {
    for (const Graph* graph : check.graphs()) {
      extend(report.findings, check.missing_ops(*graph, {}, checks));
      for (const detail::ResolverCheck& other : checks)
        extend(report.findings, check.warn_of(other, *graph));
    }
    if (check.serves_any()) extend(report.findings, check.own_faults());
    check.add_own_kernels(report.own_kernels);
  }
  return report;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_CHECK_HPP_
