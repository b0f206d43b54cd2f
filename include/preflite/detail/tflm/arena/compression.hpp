// Reads which tensors are compressed: ../compression/metadata.fbs.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_COMPRESSION_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_COMPRESSION_HPP_

#include <stdint.h>

#include "../../wire/cursor.hpp"
#include "../graph_view.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr Bytes compression_metadata(const GraphView& graph) {
  Bytes metadata;
  uint32_t at = 0;
  graph.find_metadata("COMPRESSION_METADATA", at, metadata);
  return metadata;
}

// Calls visit(subgraph, tensor) for each that is listed; neither index is checked. It stops where
// the metadata is damaged.
template <class Visit>
constexpr void for_each_compressed(Bytes metadata, Visit&& visit) {
  constexpr Word kSubgraphsSlot = 1;
  constexpr Word kLutTensorsSlot = 0;
  constexpr Word kTensorSlot = 0;
  Cursor cursor(metadata);
  // It has no identifier.
  const Word root = cursor.wire().has_header() ? cursor.follow(0) : 0;
  if (root == 0) return;
  const Word subgraphs = cursor.vector(root, kSubgraphsSlot, 2);
  for (Word subgraph = 0; subgraph < cursor.u32(subgraphs) && cursor.charge(1, subgraphs);
       ++subgraph) {
    const Word tables = cursor.vector(cursor.element(subgraphs, subgraph), kLutTensorsSlot, 2);
    for (Word at = 0; at < cursor.u32(tables) && cursor.charge(1, tables); ++at) {
      const Word tensor = cursor.u32(cursor.field(cursor.element(tables, at), kTensorSlot, 4));
      if (cursor.ok()) visit(static_cast<uint32_t>(subgraph), static_cast<uint32_t>(tensor));
    }
  }
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_COMPRESSION_HPP_
