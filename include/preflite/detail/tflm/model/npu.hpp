// Reads which NPU Vela compiled a node for.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_NPU_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_NPU_HPP_

#include <stdint.h>

#include "../../../target.hpp"
#include "../graph_view.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// An ethos-u node's first input is the driver's payload, in 32-bit words: "COP1", and then actions.
// Vela's first action holds the CONFIG register that it compiled for, and the driver compares that
// with its NPU's.
constexpr Npu npu_of_payload(const GraphView& graph, uint32_t node) {
  constexpr uint32_t kCop1 = 0x31504f43;
  constexpr uint32_t kConfigAction = 1;
  constexpr uint8_t kProducts[] = {55, 65, 85};
  const int32_t payload = graph.node(node).inputs().at_or(0, kNoTensor);
  if (payload == kNoTensor) return {};
  const Vector<uint32_t> words(graph.data_in(graph.tensor(payload).buffer()));
  if (words.size() < 3 || words[0] != kCop1 || (words[1] & 0xff) != kConfigAction) return {};
  const uint32_t product = words[2] >> 28;
  const uint32_t log2_macs = words[2] & 0xf;
  if (product >= sizeof kProducts) return {};
  return {kProducts[product], static_cast<uint16_t>(uint32_t{1} << log2_macs)};
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_NPU_HPP_
