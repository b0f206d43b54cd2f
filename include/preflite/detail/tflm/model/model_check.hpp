// Holds a whole model against a firmware's kernels, with no memory but the stack.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_MODEL_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_MODEL_CHECK_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../firmware.hpp"
#include "call_graph.hpp"
#include "graph_rules.hpp"
#include "node_walk.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The Links of GraphRules, and the Visitor of NodeWalk. It answers the first by searching.
template <class Needed>
class ModelCheck : public Needed, public ModelSearch, public CallGraph<Needed::kFollowsCalls> {
 public:
  constexpr ModelCheck(const Firmware& firmware, Model model, FaultSink& sink)
      : ModelSearch(model, firmware.target), firmware_(firmware), sink_(sink) {
    notes = Notes(room_, Needed::kNotes);
  }

  constexpr void run() {
    if (!this->read_calls(*this)) return report_past_limits(kNoNode);
    NodeWalk<ModelCheck>(*this, *this).run();
    GraphRules<ModelCheck>(*this, firmware_.target, *this).run();
    enter(0);
    if (this->is_recursive(*this)) report(Rule::kRecursion, kNoNode, kNoTensor, 0);
    if (notes.has_lost_one()) report(Rule::kTooManyNotes, kNoNode, kNoTensor, 0);
    if (is_exhausted()) report_past_limits(kNoNode);
  }

  constexpr bool ships_kernel(uint32_t at) const {
    return firmware_.find(*this, at) != firmware_.kernel_count;
  }
  constexpr VariableUse variable_of(uint32_t at) { return VariableSearch(*this).use_by(at); }

  // What a search finds after its budget has ended is no fault.
  PREFLITE_NOINLINE constexpr void report(Rule rule, uint32_t at, int32_t index, int32_t found) {
    if (rule == Rule::kUnreadInput || (is_exhausted() && rule != Rule::kPastLimits)) return;
    if (!sink_.start(*this, rule, at)) return;
    sink_.draft().tensor = index;
    sink_.draft().found = found;
    sink_.send();
  }

  constexpr bool visit(uint32_t at) {
    if (!affords_entry(at)) return false;
    const size_t kernel = firmware_.find(*this, at);
    const bool is_own = firmware_.has_own_kernel(*this, at);
    if (Needed::kCountsRequests && (is_own || kernel == firmware_.kernel_count))
      add_requests(up_to(kMostRequestsOfNode));
    if (kernel == firmware_.kernel_count) {
      if (!is_own) report(Rule::kNoKernel, at, kNoTensor, 0);
      return false;
    }
    make_room_for_notes(at, Needed::kFollowsCalls);
    const bool is_taken = check_rules(at, firmware_.kernels[kernel], is_own);
    if (!is_own) check_requests(at, kernel);
    return is_taken;
  }

 private:
  constexpr void report_past_limits(uint32_t at) { report(Rule::kPastLimits, at, kNoTensor, 0); }

  PREFLITE_NOINLINE constexpr bool check_rules(uint32_t at, const KernelRules& kernel,
                                               bool is_own) {
    ErrorCheck rules(*this, at);
    // A kernel of the firmware's own has rules of its own, but makes what TFLM's does.
    if (!is_own) rules.report_to(sink_);
    describe_on_reference(rules, kernel.on_reference);
    const bool is_taken = !rules.has_error();
    kernel.on_library(rules);
    if (rules.is_unjudged()) report_past_limits(at);
    return is_taken;
  }

  // The reference kernels decide the errors unless a library is named, and their builds come first.
  PREFLITE_NOINLINE constexpr void check_requests(uint32_t at, size_t kernel) {
    const bool counts =
        Needed::kCountsRequests && earlier_requests.high() < kRequestsBeforeConvolved;
    if (!counts && this->is_called(subgraph()) && !has_compressed_tensors()) return;
    const Build* builds = firmware_.builds_for(*this);
    Int most_scratch = 0;
    bool takes_indices = false;
    for (size_t one = 0;
         one < firmware_.build_count && builds[one].target.library == builds[0].target.library;
         ++one) {
      Target build = builds[one].target;
      // A build for size requests scratch for what one for speed keeps.
      if (counts && build.kernels_for_size == BuildFlag::kUnstated)
        build.kernels_for_size = BuildFlag::kOn;
      // It has no notes, so the entry goes by the stored shapes.
      Workings stored(model(), build);
      stored.enter(subgraph());
      const DeviceRequests counting{*this, at, builds[one].decompresses()};
      DeviceMemory memory(stored, at, builds[one].layout, 0, counting);
      builds[one].memory[kernel].prepare(memory);
      most_scratch = greater(most_scratch, memory.scratch_count());
      takes_indices = takes_indices || memory.takes_indices_for_values();
    }
    // It is an error only if the earlier nodes request too few on every build, so the most will do.
    if (counts) add_requests(up_to(most_scratch));
    if (most_scratch != 0 && !this->is_called(subgraph()))
      report(Rule::kUncalledScratch, at, kNoTensor, 0);
    if (takes_indices) report(Rule::kNotDecompressed, at, kNoTensor, 0);
  }

  const Firmware& firmware_;
  FaultSink& sink_;
  Note room_[Needed::kNotes] = {};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_MODEL_CHECK_HPP_
