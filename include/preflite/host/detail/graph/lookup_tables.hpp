// The tables into which the values of TFLM's compressed tensors point.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_LOOKUP_TABLES_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_LOOKUP_TABLES_HPP_

#include <cstdint>
#include <map>

#include "../../../detail/wire/cursor.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

struct LookupTable {
  Bytes values;
  uint32_t index_bits = 0;
};

struct LookupTables {
  std::map<const TensorInfo*, LookupTable> of_tensor;
  bool is_damaged = false;
};

// COMPRESSION_METADATA has a list for each subgraph, of a tensor, a buffer and a width.
inline LookupTables lookup_tables(const Graph& graph) {
  const Bytes metadata = graph.model().find_metadata("COMPRESSION_METADATA");
  preflite::detail::Cursor cursor(metadata);
  if (!cursor.wire().has_header()) return {{}, !metadata.empty()};
  LookupTables found;
  const auto lists = cursor.vector(cursor.follow(0), 1, 2);
  for (size_t subgraph = 0; subgraph < cursor.u32(lists) && cursor.charge(1, lists); ++subgraph) {
    const auto list = cursor.vector(cursor.element(lists, static_cast<uint32_t>(subgraph)), 0, 2);
    for (uint32_t at = 0; at < cursor.u32(list) && cursor.charge(1, list); ++at) {
      const auto entry = cursor.element(list, at);
      const size_t tensor = cursor.u32(cursor.field(entry, 0, 4));
      const size_t buffer = cursor.u32(cursor.field(entry, 1, 4));
      const auto width = cursor.field(entry, 2, 1);
      if (subgraph >= graph.subgraphs().size() ||
          tensor >= graph.subgraphs()[subgraph].tensors.size() ||
          buffer >= graph.model().buffers().size()) {
        found.is_damaged = true;
        continue;
      }
      found.of_tensor[&graph.subgraphs()[subgraph].tensors[tensor]] = {
          graph.model().buffers()[buffer].data(), width != 0 ? cursor.wire().u8(width) : 0U};
    }
  }
  found.is_damaged = found.is_damaged || !cursor.ok();
  return found;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_LOOKUP_TABLES_HPP_
