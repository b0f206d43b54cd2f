// Holds a whole model against TFLM.
#ifndef PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_

#include <algorithm>
#include <string>
#include <vector>

#include "../../tflm_check.hpp"
#include "../arena/arena_check.hpp"
#include "causes.hpp"
#include "graph_check.hpp"
#include "kernel_check.hpp"

namespace preflite {
namespace host {

namespace detail {

// Subgraphs are checked as they are called, and a node may have one fault in several operands.
inline Findings with_nodes_in_order(Findings findings) {
  const auto place = [](const NodeRef& node) { return std::pair(node.subgraph, node.index); };
  for (Finding& finding : findings) {
    std::vector<NodeRef>& nodes = finding.nodes;
    std::sort(nodes.begin(), nodes.end(),
              [&](const NodeRef& a, const NodeRef& b) { return place(a) < place(b); });
    const auto is_same = [&](const NodeRef& a, const NodeRef& b) { return place(a) == place(b); };
    nodes.erase(std::unique(nodes.begin(), nodes.end(), is_same), nodes.end());
  }
  return findings;
}

}  // namespace detail

inline Finding no_kernel_finding(const std::string& op) {
  return detail::lacking_kernel_finding(op);
}

inline Findings check_tflm_kernels(const Graph& graph, const TflmTarget& target) {
  detail::Report report(graph.name());
  for (const Node* node : graph.nodes()) {
    if (!detail::has_kernel(node->op, target)) report.add(no_kernel_finding(node->op)).at(*node);
  }
  return report.take();
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target, const ArenaPlan& plan) {
  detail::Report report(graph.name());
  detail::Causes causes(graph);
  const bool is_compressed = detail::is_compressed(graph);
  if (is_compressed && target.build.compression != BuildFlag::kOff)
    report.add(detail::catalogue::kCompressed);
  detail::KernelCheck kernels(graph, target, causes, report);
  kernels.run();
  detail::GraphCheck(graph, target, kernels, causes, report).run();
  for (const Finding& cause : causes.findings()) report.add(cause);
  if (plan.is_recursive) report.add(detail::catalogue::kRecursiveSubgraph);
  if (is_compressed || graph.subgraphs().size() > 1)
    detail::RequestCheck(graph, target, report).run();
  if (target.arena_bytes) detail::check_arena_size(graph, target, *target.arena_bytes, report);
  Findings findings = detail::with_nodes_in_order(report.take());
  sort_findings(findings);
  return findings;
}

inline Findings check_tflm(const Graph& graph, const TflmTarget& target) {
  return check_tflm(graph, target, plan_arena(graph, target.build));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_MODEL_CHECK_HPP_
