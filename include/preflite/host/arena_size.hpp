/// @file
/// The whole of TFLM's arena: the smallest with which a model allocates and runs.
#ifndef PREFLITE_HOST_ARENA_SIZE_HPP_
#define PREFLITE_HOST_ARENA_SIZE_HPP_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arena_plan.hpp"
#include "finding.hpp"
#include "tflm_target.hpp"

namespace preflite {
namespace host {

/// The moments at which TFLM may need the most of its arena.
enum class ArenaPeak : uint8_t {
  kFinal,     ///< The head and the whole tail, as they stay.
  kPlanning,  ///< The planner's own lists, and the tail so far.
  kPrepare,   ///< The tensors that one kernel opens in its Prepare, and the tail so far.
};

/// "final", "planning" or "prepare".
inline const char* peak_name(ArenaPeak peak);

/// How a size stands to the true one.
enum class Accuracy : uint8_t {
  kExact,       ///< It is the true one.
  kUpperBound,  ///< Less may do.
  kLowerBound,  ///< More may be needed.
  kEstimate,    ///< Either.
};

/// "exact", "upper-bound", "lower-bound" or "estimate".
inline const char* accuracy_name(Accuracy accuracy);

/// One kind of thing in the arena's tail.
struct TailPart {
  std::string_view key;      ///< A name for programs, such as "kernels".
  std::string_view meaning;  ///< What it is, for people.
  uint64_t bytes = 0;        ///< Its size.
};

/// What one node costs.
struct LayerMemory {
  const Node* node = nullptr;  ///< The node.
  uint64_t alive_bytes = 0;    ///< All that is alive in the head while it runs.
  uint64_t scratch_bytes = 0;  ///< The part of that which is its kernel's scratch.
  uint64_t tail_bytes = 0;     ///< What it keeps in the tail: its options and its kernel's state.
};

/// The arena on one build.
struct BuildArena {
  Target build{};            ///< It states a processor and a library.
  uint64_t arena_bytes = 0;  ///< The smallest arena there.
};

/// A model's arena, on the build that needs most of those that its target may be. The arena must
/// start at a multiple of 16. This points into the model's Graph.
struct ArenaSize {
  uint64_t arena_bytes = 0;            ///< The smallest with which TFLM allocates and runs.
  Target build{};                      ///< That build.
  std::vector<BuildArena> builds{};    ///< All of them.
  ArenaPlan head{};                    ///< The head.
  uint64_t tail_bytes = 0;             ///< The tail; with the head, `arena_used_bytes()`.
  std::vector<TailPart> tail{};        ///< What is in the tail.
  uint64_t final_bytes = 0;            ///< The arena that ArenaPeak::kFinal takes.
  uint64_t planning_bytes = 0;         ///< The one that ArenaPeak::kPlanning takes.
  uint64_t prepare_bytes = 0;          ///< The one that ArenaPeak::kPrepare takes.
  const Node* prepare_node = nullptr;  ///< The node that is prepared then, or null.
  ArenaPeak decided_by{};              ///< The largest of the three.
  std::vector<LayerMemory> layers{};   ///< Each node, in the order of Graph::nodes().
  size_t variable_count = 0;           ///< The model's resource variables.
  uint64_t variable_arena_bytes = 0;   ///< The arena of their own that those need; 0 for none.
  Accuracy accuracy{};                 ///< Whether `arena_bytes` is exact.
  Findings caveats{};                  ///< Why not: a warning if it may be too small, else a note.

  /// The arena on the build that needs least.
  inline uint64_t least_bytes() const;
  /// The nodes that take the most in the head and the tail together, largest first.
  inline std::vector<LayerMemory> costliest_layers(size_t count) const;
};

/// Sizes the arena. What the target leaves open of its processor, library and version is taken at
/// its worst, and its unstated flags as TFLM's own build files set them. Throws InputError if the
/// model is too tangled to plan, or the target's probe is of another machine.
/// Cost: that of plan_arena() for each build.
inline ArenaSize size_arena(const Graph& graph PREFLITE_BORROWED, const TflmTarget& target = {});

/// @cond
PREFLITE_DANGLES inline ArenaSize size_arena(const Graph&& graph, const TflmTarget& target = {}) {
  return size_arena(graph, target);
}
/// @endcond

/// The arena of firmware that has several models.
struct ArenaSizes {
  std::vector<ArenaSize> models{};    ///< Each one's own.
  uint64_t in_turn_bytes = 0;         ///< If one interpreter at a time uses the arena.
  uint64_t shared_bytes = 0;          ///< If all share a `MicroAllocator`, and allocate in order.
  size_t variable_count = 0;          ///< The most resource variables that any has.
  uint64_t variable_arena_bytes = 0;  ///< The arena for so many.
};

/// The same as size_arena(), for models in one firmware.
inline ArenaSizes size_arenas(const Graphs& graphs, const TflmTarget& target = {});

/// A header with the constants `NAMEBytes`, `NAMEBytesOf[]`, `NAMESharedBytes`, `NAMEVariables` and
/// `NAMEVariableBytes`, from size_arenas(). Where pointers have 64 bits they are a host's, so that
/// the firmware's tests run there too. Throws InputError if `name` is no C++ name, or an arena
/// passes 2 GiB.
inline std::string arena_header(const Graphs& graphs, const std::string& name,
                                const TflmTarget& target = {});

}  // namespace host
}  // namespace preflite

#include "detail/arena/constants.hpp"
#include "detail/arena/sizing.hpp"

#endif  // PREFLITE_HOST_ARENA_SIZE_HPP_
