// Which NPU Vela compiled a model for.
#ifndef PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_

#include "../../../detail/tflm/model/npu.hpp"
#include "../../finding.hpp"
#include "../../tflm_target.hpp"
#include "../findings/kernel_catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

inline Npu npu_of(const Graph& graph, const Node& node) {
  using namespace preflite::detail::tflm;
  return npu_of_payload(GraphView(graph.model(), node.subgraph), node.index);
}

// Another NPU than the target's is a fault of tflm::GraphRules.
inline void note_npu(const Graph& graph, const Node& node, Npu npu, Report& report) {
  const Npu compiled = npu_of(graph, node);
  report.add(catalogue::kEthosU, node.op, {{"compiled", npu_name(compiled)}}).at(node);
  if (npu.is_stated() && !compiled.is_stated())
    report.add(catalogue::kUnknownNpu, node.op, {{"npu", npu_name(npu)}}).at(node);
}

}  // namespace detail

inline Npu compiled_npu(const Graph& graph) {
  for (const Node* node : graph.nodes()) {
    if (node->op == "CUSTOM:ethos-u") return detail::npu_of(graph, *node);
  }
  return {};
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_
