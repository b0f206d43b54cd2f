// Finds a tensor by its name or its place.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_FIND_TENSOR_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_FIND_TENSOR_HPP_

#include <string>
#include <vector>

#include "../../weights.hpp"

namespace preflite {
namespace host {

inline const TensorInfo& find_tensor(const Graph& graph, std::string_view wanted) {
  Operands named;
  std::vector<std::string_view> constants;
  for (const TensorInfo* tensor : graph.tensors()) {
    if (tensor->name == wanted) named.push_back(tensor);
    if (tensor->is_constant() && !tensor->name.empty()) constants.push_back(tensor->name);
  }
  if (named.size() == 1) return *named[0];
  std::vector<std::string> places;
  for (const TensorInfo* tensor : graph.tensors()) {
    const std::string place = detail::cat(tensor->subgraph, ":", tensor->index);
    if (tensor->name == wanted && places.size() < 8) places.push_back(place);
    if (wanted == place ||
        (tensor->subgraph == 0 && (wanted == place.substr(2) || wanted == "#" + place.substr(2))))
      return *tensor;
  }
  if (!named.empty())
    throw InputError(detail::cat(named.size(), " tensors are called \"", wanted,
                                 "\"; pick one as subgraph:index: ", detail::join(places)));
  throw InputError(detail::cat(
      "no tensor \"", wanted, "\"",
      constants.empty() ? ""
                        : "; the nearest constants are " + detail::nearest(wanted, constants, 3),
      "; indices run below ", graph.main().tensors.size()));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_FIND_TENSOR_HPP_
