// What a kernel's PREFLITE_MEMORY speaks to in firmware.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_DEVICE_REQUESTS_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_DEVICE_REQUESTS_HPP_

#include <stdint.h>

#include "../model/variable_search.hpp"
#include "allocation.hpp"
#include "head.hpp"
#include "kernel_memory.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The Sink of NodeMemory. One class serves every purpose, so that each entry is linked once.
struct DeviceRequests {
  // TFLM calls all the kernels' Inits, and then all their Prepares. A check only counts.
  enum Stage : uint8_t { kCounting, kInit, kPrepare };

  constexpr void keep_from_init(uint32_t bytes) const {
    if (stage == kInit) allocation->keep(bytes);
  }
  constexpr void open(int32_t scales) const {
    if (stage == kPrepare) allocation->open_tensor(scales);
  }
  constexpr void keep(uint32_t bytes) const {
    if (stage == kPrepare) allocation->keep(bytes);
  }
  constexpr void scratch(uint32_t bytes) const {
    if (stage != kPrepare) return;
    allocation->request_scratch();
    head->add_scratch(search.subgraph(), node, bytes);
  }
  constexpr void doubt(Doubt /*cause*/) const {}

  constexpr bool gives_variable_memory() const {
    return stage == kPrepare &&
           VariableSearch(search).use_by(node).first_assignment == NodeRef{search.subgraph(), node};
  }
  constexpr bool is_compressed(int32_t tensor) const {
    return decompresses && search.is_compressed(tensor);
  }

  ModelSearch& search;
  uint32_t node;
  bool decompresses;
  Stage stage = kCounting;
  Allocation<uint32_t>* allocation = nullptr;
  Head* head = nullptr;
};

using DeviceMemory = NodeMemory<const DeviceRequests>;

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_DEVICE_REQUESTS_HPP_
