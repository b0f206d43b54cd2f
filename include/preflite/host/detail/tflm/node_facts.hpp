// Runs a node through the entries of its kernel, whichever op it has.
#ifndef PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_

#include <cstdint>
#include <vector>

#include "../../../detail/tflm/libraries.hpp"
#include "../../../detail/tflm/node_check.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace tflm = preflite::detail::tflm;

// A sink for tflm::NodeCheck.
struct NodeFacts {
  void runs_subgraph(uint32_t index) { callees.push_back(index); }

  std::vector<uint32_t> callees;
};

using HostCheck = tflm::NodeCheck<NodeFacts>;

using Describe = void (*)(HostCheck&);

template <class Entry>
constexpr Describe describer() {
  if constexpr (Entry::kExists) {
    return &Entry::template describe<HostCheck>;
  } else {
    return nullptr;
  }
}

template <template <uint32_t> class Entry, uint32_t... kNumbers>
void describe_by_number(HostCheck& check, uint32_t number, tflm::NumberList<kNumbers...> /*all*/) {
  static constexpr Describe kDescribers[] = {describer<Entry<kNumbers>>()...};
  if (kDescribers[number] != nullptr) kDescribers[number](check);
}

template <uint32_t kNumber>
using CmsisNnEntry = tflm::LibraryEntry<KernelLibrary::kCmsisNn, kNumber>;
template <uint32_t kNumber>
using EspNnEntry = tflm::LibraryEntry<KernelLibrary::kEspNn, kNumber>;

// The check speaks to `facts`, and reads and adds to `workings`.
inline HostCheck check_on_reference(const Graph& graph, const Node& node, const Target& target,
                                    tflm::Workings& workings, NodeFacts& facts) {
  HostCheck check({graph.model().subgraphs(), node.subgraph, node.index, target, workings}, facts);
  tflm::describe_every_kernel(check);
  describe_by_number<tflm::Entry>(check, tflm::entry_number(node.view.op()), tflm::AllNumbers());
  tflm::describe_every_output(check);
  return check;
}

// `check` is the one on the reference kernel.
inline HostCheck check_on_library(HostCheck check, const Node& node, KernelLibrary library) {
  const uint32_t number = tflm::entry_number(node.view.op());
  if (library == KernelLibrary::kCmsisNn)
    describe_by_number<CmsisNnEntry>(check, number, tflm::AllNumbers());
  if (library == KernelLibrary::kEspNn)
    describe_by_number<EspNnEntry>(check, number, tflm::AllNumbers());
  return check;
}

// By the stored shapes alone.
inline NodeFacts facts_of(const Graph& graph, const Node& node, const Target& target) {
  NodeFacts facts;
  tflm::Workings none;
  check_on_reference(graph, node, target, none, facts);
  return facts;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_
