// Runs a node through its kernel's entry, and keeps all that the entry states.
#ifndef PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_

#include <cstdint>
#include <vector>

#include "../../../detail/tflm/entries.hpp"
#include "../../../detail/tflm/node_check.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace tflm = preflite::detail::tflm;

// A sink for tflm::NodeCheck.
struct NodeFacts {
  void fault(const tflm::Fault& found) { faults.push_back(found); }
  void wrong_types(const tflm::Fault& found, const tflm::TypeRule& rule) {
    faults.push_back(found);
    broken_type_rule = rule;
  }
  void scratch(uint64_t bytes) { scratch_bytes.push_back(bytes); }
  void runs_subgraph(uint32_t index) { callees.push_back(index); }

  std::vector<tflm::Fault> faults;
  tflm::TypeRule broken_type_rule;  // A node breaks one at most.
  std::vector<uint64_t> scratch_bytes;
  std::vector<uint32_t> callees;
};

using HostCheck = tflm::NodeCheck<NodeFacts>;
using Describe = void (*)(HostCheck&);

template <uint32_t kNumber>
constexpr Describe describer() {
  if constexpr (tflm::Entry<kNumber>::kExists) {
    return &tflm::Entry<kNumber>::template describe<HostCheck>;
  } else {
    return nullptr;
  }
}

template <uint32_t... kNumbers>
Describe describer_at(uint32_t number, tflm::NumberList<kNumbers...> /*all*/) {
  static constexpr Describe kDescribers[] = {describer<kNumbers>()...};
  return kDescribers[number];
}

inline NodeFacts facts_of(const Graph& graph, const Node& node, const Target& target) {
  NodeFacts facts;
  HostCheck check({graph.model().subgraphs()[node.subgraph], node.view, target}, node.subgraph,
                  node.index, facts);
  tflm::describe_every_kernel(check);
  if (const Describe describe =
          describer_at(tflm::entry_number(node.view.op()), tflm::AllNumbers()))
    describe(check);
  return facts;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_NODE_FACTS_HPP_
