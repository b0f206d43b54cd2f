// Holds an arena against what the model needs, and finds the faults in its kernels' requests.
#ifndef PREFLITE_HOST_DETAIL_ARENA_ARENA_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_ARENA_CHECK_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../arena_size.hpp"
#include "../tflm/kernel_check.hpp"

namespace preflite {
namespace host {
namespace detail {

// It is an error only if it fits no build that the target may be.
inline void check_arena_size(const Graph& graph, const TflmTarget& target, uint64_t arena,
                             Report& report) {
  const ArenaSize size = size_arena(graph, target);
  const bool is_settled = size.least_bytes() == size.arena_bytes;
  const Phrase name_target = is_settled ? "" : catalogue::kNameTarget;
  if (arena < size.least_bytes()) {
    const Node* node =
        size.decided_by == ArenaPeak::kPrepare ? size.prepare_node : size.head.peak_node;
    Finding& finding =
        report.add(catalogue::kArenaTooSmall, node != nullptr ? node->op : "",
                   {{"arena", arena},
                    {"least", size.least_bytes()},
                    {"build", size.builds.size() == 1 ? target_name(size.build) : ""},
                    {"most", is_settled ? "" : cat(size.arena_bytes)},
                    {"enough", size.arena_bytes},
                    {"name_target", name_target}});
    if (node != nullptr) finding.at(*node);
  } else if (arena < size.arena_bytes) {
    std::vector<std::string> builds;
    for (const BuildArena& one : size.builds) {
      if (arena < one.arena_bytes)
        builds.push_back(cat(target_name(one.build), " (", one.arena_bytes, ")"));
    }
    report.add(catalogue::kArenaFitsSome, "",
               {{"arena", arena},
                {"builds", join(builds)},
                {"enough", size.arena_bytes},
                {"name_target", name_target}});
  }
  for (const Finding& caveat : size.caveats) {
    // An op without a kernel has its own error.
    if (caveat.severity == Severity::kWarning &&
        (caveat.op.empty() || has_kernel(caveat.op, target)))
      report.add(caveat);
  }
}

// These faults need a compressed tensor, or a second subgraph.
class RequestCheck {
 public:
  RequestCheck(const Graph& graph, const TflmTarget& target, Report& report)
      : needs_(graph), planner_(needs_), target_(target), report_(report) {}

  void run() {
    const std::vector<const Node*>& nodes = needs_.graph().nodes();
    const auto is_reached = [&](const Node* node) { return planner_.reaches(*node); };
    if (!is_compressed(needs_.graph()) && std::all_of(nodes.begin(), nodes.end(), is_reached))
      return;
    for (const Target& build : builds_for({&needs_.graph()}, target_.build)) {
      const Requests requests = needs_.requests_on(Build(build));
      for (const Request& request : requests.scratch()) {
        if (!planner_.reaches(*request.node))
          add(catalogue::kUnplannedScratch, *request.node, build);
      }
      for (const Node* node : requests.misreading) add(catalogue::kNotDecompressed, *node, build);
    }
  }

 private:
  // The reference kernels come first, and decide the errors unless a library is named.
  void add(const Wording& wording, const Node& node, const Target& build) {
    if (target_.methods.count(node.op) == 0 || target_.own_kernels.count(node.op) != 0) return;
    const bool is_reference = build.library == KernelLibrary::kReference;
    if (is_reference) on_reference_.emplace(&wording, &node);
    if (!is_reference && on_reference_.count({&wording, &node}) != 0) return;
    const bool is_error = is_reference || build.library == target_.build.library;
    report_
        .add(is_error ? wording : wording.as(Severity::kWarning), node.op,
             {{"library", is_reference ? "" : library_name(build.library)}})
        .at(node);
  }

  ModelNeeds needs_;
  ArenaPlanner planner_;
  const TflmTarget& target_;
  Report& report_;
  std::set<std::pair<const Wording*, const Node*>> on_reference_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_ARENA_CHECK_HPP_
