// What an entry speaks to in firmware, which wants the errors and none of the warnings.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_

#include <stdint.h>

#include "../../../model_fault.hpp"
#include "../node_check.hpp"
#include "all_nodes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Counts faults, and hands them on. The callback's type is erased, so that the rules are linked
// once however many callers there are.
class FaultSink {
 public:
  using Callback = void (*)(FaultSink&, const ModelFault&);

  constexpr FaultSink(ModelResult& result, Callback callback)
      : result_(result), callback_(callback) {}

  // It fills in the op.
  PREFLITE_NOINLINE constexpr void report(List<SubGraph> subgraphs, ModelFault& fault) {
    if (fault.node != kNoNode) fault.op = subgraphs[fault.subgraph].operators()[fault.node].op();
    result_.add(fault);
    if (callback_ != nullptr) callback_(*this, fault);
  }

 private:
  ModelResult& result_;
  Callback callback_;
};

template <class OnFault>
class CallingSink : public FaultSink {
 public:
  constexpr CallingSink(ModelResult& result, OnFault& on_fault)
      : FaultSink(result, call), on_fault_(on_fault) {}

 private:
  static constexpr void call(FaultSink& sink, const ModelFault& fault) {
    static_cast<CallingSink&>(sink).on_fault_(fault);
  }

  OnFault& on_fault_;
};

class ErrorCheck : public NodeCheck {
 public:
  static constexpr bool kWarns = false;

  // Without a sink, it only makes notes.
  constexpr ErrorCheck(Workings& workings, NodeRef node, FaultSink* sink)
      : NodeCheck(workings, node.subgraph, node.index, hear), sink_(sink) {}

  // The host warns that a node is past what the rules follow. Here it must not pass.
  constexpr bool is_unjudged() const { return is_unjudged_ && !has_error(); }

  // These hide statements that can only warn, so that their code is not linked.
  constexpr void advises(Rule /*need*/) {}
  constexpr void assumes_bias_scales(Operand /*bias*/, Operand /*multiplied*/) {}
  constexpr void needs_zero_point_with_scale(Operand /*operand*/) {}
  constexpr void rescales(double /*factor*/, double /*largest*/) {}
  PREFLITE_INLINE constexpr void copies_integers(Operand operand, Operand source,
                                                 Effect effect = kDoubtful,
                                                 RealRange reals = kAnyReal) {
    if (is_error(effect)) NodeCheck::copies_integers(operand, source, effect, reals);
  }

 private:
  static constexpr Fault* hear(FaultLog& log, const Breach& breach) {
    static_cast<ErrorCheck&>(log).pass_on(breach);
    return nullptr;
  }

  PREFLITE_INLINE constexpr void pass_on(const Breach& breach) {
    if (breach.rule == Rule::kUnjudged) is_unjudged_ = true;
    if (sink_ == nullptr || !is_error(breach.effect)) return;
    const Operand operand = breach.operand;
    ModelFault fault = {breach.rule,
                        breach.effect == kWrongNumbers,
                        operand.side == Operand::kOutput,
                        subgraph_index(),
                        node_index(),
                        OpId(),
                        operand.side == Operand::kNone ? kNoOperand : uint32_t{operand.index},
                        index_of(operand),
                        breach.found,
                        breach.low,
                        breach.high,
                        breach.place};
    sink_->report(subgraphs(), fault);
  }

  bool is_unjudged_ = false;
  FaultSink* sink_;
};

using Describe = void (*)(ErrorCheck&);

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_
