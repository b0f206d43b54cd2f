/// @file
/// What a model costs: parameters, arithmetic and bytes.
#ifndef PREFLITE_HOST_SUMMARY_HPP_
#define PREFLITE_HOST_SUMMARY_HPP_

#include <set>
#include <string>

#include "dump.hpp"
#include "flexbuffer.hpp"
#include "graph.hpp"

namespace preflite {
namespace host {

/// The trained values that a layer uses. Those that DEQUANTIZE or DENSIFY unpack count for the
/// layer that then reads them.
inline uint64_t parameters_of(const Graph& graph, const Node& node);

/// The model's trained values; shared ones count once.
inline uint64_t parameters_of(const Graph& graph);

/// The multiply-accumulates of one run of a layer with weights; 0 for other ops.
inline uint64_t macs_of(const Node& node);

/// The sum for these layers.
inline uint64_t macs_of(const std::vector<const Node*>& nodes);

/// The multiply-accumulates of all layers, each run once.
inline uint64_t macs_of(const Graph& graph);

/// An input of the model or of a signature that has a dynamic dimension; null if none has. MACs and
/// the arena then hold only for the stored shape. One that is dynamic beyond its batch comes first.
inline const TensorInfo* dynamic_input(const Graph& graph PREFLITE_BORROWED);

/// Whether the tensor's only dynamic dimension is the first of several, and is stored as 1.
inline bool has_only_dynamic_batch(const TensorInfo& tensor);

/// How a file's bytes divide.
struct FlashSplit {
  uint64_t total = 0;      ///< The file's size.
  uint64_t weights = 0;    ///< The data of its tensors; a shared buffer counts once.
  uint64_t structure = 0;  ///< The rest: graph, names, scales, metadata and padding.
};

/// The split of the model's file.
inline FlashSplit flash_split(const Graph& graph);

/// The TensorFlow version that converted the model; "" if it is not recorded.
inline std::string converter_version(Model model);

}  // namespace host
}  // namespace preflite

#include "detail/graph/conversion_metadata.hpp"
#include "detail/graph/costs.hpp"

#endif  // PREFLITE_HOST_SUMMARY_HPP_
