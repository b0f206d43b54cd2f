// Runs a node through the entries of its kernel, whichever op it has, and keeps its faults.
#ifndef PREFLITE_HOST_DETAIL_TFLM_HOST_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_HOST_CHECK_HPP_

#include <cstdint>
#include <optional>
#include <vector>

#include "../../../detail/tflm/libraries.hpp"
#include "../../../detail/tflm/node_check.hpp"
#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

namespace tflm = preflite::detail::tflm;

// Workings with room for notes on every tensor.
class HostWorkings : public tflm::Workings {
 public:
  HostWorkings(const Graph& graph, const Target& build)
      : Workings(graph.model(), build), room_(2 * graph.tensors().size()) {
    size_t count = 0;
    for (const SubgraphInfo& subgraph : graph.subgraphs()) {
      first_tensors_.push_back(count);
      count += subgraph.tensors.size();
    }
    notes = tflm::Notes::for_all(room_.data(), room_.size(), first_tensors_.data());
  }
  // The notes point to the members.
  HostWorkings(const HostWorkings&) = delete;
  HostWorkings& operator=(const HostWorkings&) = delete;

 private:
  std::vector<tflm::Note> room_;
  std::vector<size_t> first_tensors_;
};

class HostCheck : public tflm::NodeCheck {
 public:
  HostCheck(tflm::Workings& workings, uint32_t node) : tflm::NodeCheck(workings, node, keep) {}

  // Null if there is none. A node that has an error has no warnings: they would be noise.
  const tflm::Fault* fault_on(tflm::Topic topic) const {
    const std::optional<tflm::Fault>& fault = faults_[topic];
    const bool is_told =
        fault && (fault->is_error() || fault->effect == tflm::kAdvice || !has_error());
    return is_told ? &*fault : nullptr;
  }

 private:
  // The first error is kept, or else the first warning.
  static tflm::Fault* keep(tflm::FaultLog& log, const tflm::Breach& breach) {
    std::optional<tflm::Fault>& kept =
        static_cast<HostCheck&>(log).faults_[tflm::topic_of(breach.rule)];
    if (kept && !tflm::is_error(breach.effect)) return nullptr;
    return &kept.emplace(tflm::Fault{
        breach.rule, breach.effect, breach.operand, static_cast<double>(breach.found),
        static_cast<double>(breach.low), static_cast<double>(breach.high), breach.place});
  }

  std::optional<tflm::Fault> faults_[tflm::kTopics];
};

using Describe = tflm::Describer<HostCheck>;

template <template <uint32_t> class Entry, uint32_t... kNumbers>
Describe describer_of(const Node& node, tflm::NumberList<kNumbers...> /*all*/) {
  static constexpr Describe kDescribers[] = {
      tflm::DescribeOf<HostCheck, Entry<kNumbers>>::value()...};
  return kDescribers[tflm::entry_number(node.view.op())];
}

template <uint32_t kNumber>
using CmsisNnEntry = tflm::LibraryEntry<KernelLibrary::kCmsisNn, kNumber>;
template <uint32_t kNumber>
using EspNnEntry = tflm::LibraryEntry<KernelLibrary::kEspNn, kNumber>;

// The check reads and adds to `workings`, and holds until those enter another subgraph.
inline HostCheck check_on_reference(tflm::Workings& workings, const Node& node) {
  workings.enter(node.subgraph);
  HostCheck check(workings, node.index);
  tflm::describe_on_reference(check, describer_of<tflm::Entry>(node, tflm::AllNumbers()));
  return check;
}

// `check` is the one on the reference kernel, and `library` an optimized one.
inline HostCheck check_on_library(HostCheck check, const Node& node, KernelLibrary library) {
  const Describe describe = library == KernelLibrary::kCmsisNn
                                ? describer_of<CmsisNnEntry>(node, tflm::AllNumbers())
                                : describer_of<EspNnEntry>(node, tflm::AllNumbers());
  describe(check);
  return check;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_HOST_CHECK_HPP_
