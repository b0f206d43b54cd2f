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
      : ModelSearch(model), firmware_(firmware), sink_(sink) {}

  constexpr void run() {
    if (!this->read(*this)) return report_past_limits();
    check_kernels();
    GraphRules<ModelCheck>(model(), firmware_.target, *this).run();
    if (this->is_recursive(*this)) report(Rule::kRecursion, {0, kNoNode}, kNoTensor, 0);
    if (is_exhausted()) report_past_limits();
  }

  constexpr bool ships_kernel(NodeRef at) const {
    return firmware_.find(node(at).op()) != firmware_.kernel_count;
  }
  constexpr VariableUse variable_of(NodeRef at) { return VariableSearch(*this).use_by(at); }

  // What a search finds after its budget has ended is no fault.
  PREFLITE_NOINLINE constexpr void report(Rule rule, NodeRef at, int32_t index, int32_t found) {
    if (rule == Rule::kUnreadInput || (is_exhausted() && rule != Rule::kPastLimits)) return;
    ModelFault fault = {rule,   is_silent(rule), false, at.subgraph, at.index,
                        OpId(), kNoOperand,      index, found};
    sink_.report(model().subgraphs(), fault);
  }

  constexpr bool visit(uint32_t subgraph, uint32_t index) {
    const NodeRef at = {subgraph, index};
    if (!affords_entry(at)) return false;
    const size_t kernel = firmware_.find(node(at).op());
    const bool is_own = firmware_.is_own(node(at).op());
    if (Needed::kCountsRequests && (is_own || kernel == firmware_.kernel_count))
      workings_->add_requests(up_to(kMostRequestsOfNode));
    if (kernel == firmware_.kernel_count) {
      if (!is_own) report(Rule::kNoKernel, at, kNoTensor, 0);
      return false;
    }
    workings_->notes.make_room(IsStillUsed{*this, at, Needed::kFollowsCalls});
    // A kernel of the firmware's own has rules of its own, but makes what TFLM's does.
    const bool is_taken = check_rules(at, firmware_.kernels[kernel], is_own ? nullptr : &sink_);
    if (!is_own) check_requests(at, kernel);
    return is_taken;
  }

 private:
  static constexpr bool is_silent(Rule rule) {
    return (rule >= Rule::kNotDecompressed && rule <= Rule::kUnwrittenOutput) ||
           (rule >= Rule::kConstantVariable && rule <= Rule::kUnplannedCall);
  }

  constexpr void report_past_limits(NodeRef at = {0, kNoNode}) {
    report(Rule::kPastLimits, at, kNoTensor, 0);
  }

  PREFLITE_NOINLINE constexpr void check_kernels() {
    Note notes[Needed::kNotes] = {};
    Workings workings{model().subgraphs(), &firmware_.target, {notes, Needed::kNotes}};
    workings_ = &workings;
    NodeWalk<ModelCheck>(model(), workings, *this).run();
    workings_ = nullptr;
  }

  PREFLITE_NOINLINE constexpr bool check_rules(NodeRef at, const KernelRules& kernel,
                                               FaultSink* sink) {
    ErrorCheck check(*workings_, at, sink);
    describe_on_reference(check, kernel.on_reference);
    const bool is_taken = !check.has_error();
    if (kernel.on_library != nullptr) kernel.on_library(check);
    if (workings_->notes.take_loss() || (check.is_unjudged() && sink != nullptr))
      report_past_limits(at);
    return is_taken;
  }

  struct RequestFacts {
    Int scratch_count;
    bool takes_indices;
  };

  // By the stored shapes.
  constexpr RequestFacts requests_of(NodeRef at, size_t kernel, const Build& build,
                                     const Target& target) {
    Workings stored{model().subgraphs(), &target};
    const DeviceRequests counting{*this, at, build.decompresses()};
    DeviceMemory memory(stored, at.subgraph, at.index, build.layout, 0, counting);
    build.memory[kernel].prepare(memory);
    return {memory.scratch_count(), build.decompresses() && memory.takes_indices_for_values()};
  }

  // The reference kernels decide the errors unless a library is named, and their builds come first.
  PREFLITE_NOINLINE constexpr void check_requests(NodeRef at, size_t kernel) {
    if (Needed::kCountsRequests) count_requests(at, kernel);
    if (this->is_called(at.subgraph) && !has_compressed_tensors()) return;
    const Build* builds = firmware_.builds_for(*this);
    RequestFacts worst = {0, false};
    for (size_t one = 0;
         one < firmware_.build_count && builds[one].target.library == builds[0].target.library;
         ++one) {
      const RequestFacts facts = requests_of(at, kernel, builds[one], builds[one].target);
      worst = {worst.scratch_count + facts.scratch_count,
               worst.takes_indices || facts.takes_indices};
    }
    if (worst.scratch_count != 0 && !this->is_called(at.subgraph))
      report(Rule::kUncalledScratch, at, kNoTensor, 0);
    if (worst.takes_indices) report(Rule::kNotDecompressed, at, kNoTensor, 0);
  }

  // It is an error only if the earlier nodes request too few on every build, so the most will do.
  constexpr void count_requests(NodeRef at, size_t kernel) {
    if (workings_->earlier_requests.high >= kRequestsBeforeConvolved) return;
    Int most = 0;
    for (size_t one = 0; one < firmware_.build_count; ++one) {
      // A build for size requests scratch for what one for speed keeps.
      Target target = firmware_.builds[one].target;
      if (target.kernels_for_size == BuildFlag::kUnstated) target.kernels_for_size = BuildFlag::kOn;
      most = greater(most, requests_of(at, kernel, firmware_.builds[one], target).scratch_count);
    }
    workings_->add_requests(up_to(most));
  }

  const Firmware& firmware_;
  FaultSink& sink_;
  Workings* workings_ = nullptr;  // While the kernels are checked.
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_MODEL_CHECK_HPP_
