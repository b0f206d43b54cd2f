// Tells why an arena's size is not exact, and which way it errs.
#ifndef PREFLITE_HOST_DETAIL_ARENA_CAVEATS_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_CAVEATS_HPP_

#include <string>

#include "../../arena_size.hpp"
#include "../findings/arena_catalogue.hpp"
#include "planner.hpp"

namespace preflite {
namespace host {
namespace detail {

class Caveats {
 public:
  explicit Caveats(const Graph& graph) : graph_(graph), report_(graph.name()) {}

  void note_kernels(const TflmTarget& target) {
    for (const Node* node : graph_.nodes()) {
      if (tflm::entry_number(node->view.op()) == tflm::kNoEntry) {
        add(Accuracy::kLowerBound, catalogue::kUnsizedKernel, node->op).at(*node);
      } else if (target.own_kernels.count(node->op) != 0) {
        add(Accuracy::kEstimate, catalogue::kReplacedKernel, node->op).at(*node);
      }
    }
  }

  void note_version(const Target& target) {
    const bool is_known = target.library == KernelLibrary::kEspNn &&
                          !tflm::is_before(target.version, {{1, 1, 0}}) &&
                          !tflm::is_before(tflm::kEspNn123, target.version);
    if (!target.version.is_stated() || is_known) return;
    add(Accuracy::kEstimate, catalogue::kUnknownVersion, "",
        {{"library", library_name(target.library)},
         {"version", version_name(target.version)},
         {"known", target.library == KernelLibrary::kEspNn ? catalogue::kSizedEspNn
                                                           : catalogue::kSizedCmsisNn}});
  }

  void note_doubts(const Requests& requests) {
    for (const auto& [node, doubt] : requests.doubts) {
      if (doubt == tflm::Doubt::kUnsetStride)
        add(Accuracy::kUpperBound, catalogue::kUnsetStride, node->op).at(*node);
      if (doubt == tflm::Doubt::kHugeRequest)
        add(Accuracy::kLowerBound, catalogue::kHugeRequest, node->op).at(*node);
      if (doubt == tflm::Doubt::kMissingAxis)
        add(Accuracy::kEstimate, catalogue::kMissingAxis, node->op).at(*node);
    }
  }

  // The last of them.
  void finish(ArenaSize& size) {
    if (!size.head.is_placed) add(Accuracy::kLowerBound, catalogue::kUnplaced);
    if (size.least_bytes() != size.arena_bytes)
      add(Accuracy::kUpperBound, catalogue::kLargestOfBuilds, "",
          {{"build", target_name(size.build)}, {"least", size.least_bytes()}});
    size.accuracy = accuracy_;
    size.caveats = report_.take();
    sort_findings(size.caveats);
  }

 private:
  Finding& add(Accuracy errs, const Wording& wording, const std::string& op = "",
               Terms terms = {}) {
    accuracy_ = accuracy_ == Accuracy::kExact || accuracy_ == errs ? errs : Accuracy::kEstimate;
    return report_.add(wording, op, terms);
  }

  const Graph& graph_;
  Report report_;
  Accuracy accuracy_ = Accuracy::kExact;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_CAVEATS_HPP_
