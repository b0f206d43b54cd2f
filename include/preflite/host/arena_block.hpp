/// @file
/// One buffer of an arena plan.
#ifndef PREFLITE_HOST_ARENA_BLOCK_HPP_
#define PREFLITE_HOST_ARENA_BLOCK_HPP_

#include <cstdint>
#include <string>

#include "graph.hpp"

namespace preflite {
namespace host {

/// A tensor or a scratch buffer in the arena's head. It points into its Graph.
struct ArenaBlock {
  const TensorInfo* tensor = nullptr;  ///< The tensor, or null for scratch.
  const Node* node = nullptr;          ///< The node that scratch belongs to, or null.
  uint64_t bytes = 0;                  ///< Its size, rounded up to 16.
  int64_t first = -1;                  ///< The step that writes it; -1 if none does.
  int64_t last = -1;                   ///< The last step that needs it; -1 if none does.
  uint64_t offset = 0;                 ///< Its place in the arena.
  bool is_pinned = false;              ///< Whether an offline plan chose the place.

  /// The tensor's label, or "scratch".
  std::string label() const { return tensor != nullptr ? tensor->label() : "scratch"; }
};

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_ARENA_BLOCK_HPP_
