// Which NPU Vela compiled a model for, and whether that is the target's.
#ifndef PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_

#include <cstdint>
#include <string>

#include "../../finding.hpp"
#include "../../tflm_target.hpp"
#include "../findings/kernel_catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {

// An ethos-u node's first input is the driver's payload, in 32-bit words: "COP1", and then actions.
// Vela's first action holds the CONFIG register that it compiled for, and the driver compares that
// with its NPU's.
inline Npu npu_of_payload(const Node& node) {
  constexpr uint32_t kCop1 = 0x31504f43;
  constexpr uint32_t kConfigAction = 1;
  constexpr uint8_t kProducts[] = {55, 65, 85};
  const Vector<uint32_t> words(node.input(0) != nullptr ? node.input(0)->data : Bytes());
  if (words.size() < 3 || words[0] != kCop1 || (words[1] & 0xff) != kConfigAction) return {};
  const uint32_t product = words[2] >> 28;
  const uint32_t log2_macs = words[2] & 0xf;
  if (product >= std::size(kProducts)) return {};
  return {kProducts[product], static_cast<uint16_t>(1U << log2_macs)};
}

inline void check_npu(const Node& node, Npu npu, Report& report) {
  const Npu compiled = npu_of_payload(node);
  report.add(catalogue::kEthosU, node.op, {{"compiled", npu_name(compiled)}}).at(node);
  if (!npu.is_stated() || npu_name(compiled) == npu_name(npu)) return;
  report
      .add(compiled.is_stated() ? catalogue::kOtherNpu : catalogue::kUnknownNpu, node.op,
           {{"compiled", npu_name(compiled)}, {"npu", npu_name(npu)}})
      .at(node);
}

}  // namespace detail

inline Npu compiled_npu(const Graph& graph) {
  for (const Node* node : graph.nodes()) {
    if (node->op == "CUSTOM:ethos-u") return detail::npu_of_payload(*node);
  }
  return {};
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_NPU_CHECK_HPP_
