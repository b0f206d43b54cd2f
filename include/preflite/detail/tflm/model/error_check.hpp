// What an entry speaks to in firmware, which wants the errors and none of the warnings.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_

#include <stdint.h>

#include "../../../model_fault.hpp"
#include "../node_check.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Counts faults, and keeps the first. A callback's type is erased, so that the rules are linked
// once however many callers there are.
class FaultSink {
 public:
  // It drafts the first fault in the result, and only counts the others.
  constexpr explicit FaultSink(ModelResult& result)
      : FaultSink(result, result.first_, hand_to_nobody) {}

  // Returns whether to fill in the rest of draft(), and then call send().
  PREFLITE_NOINLINE constexpr bool start(const GraphView& graph, Rule rule, uint32_t node) {
    if (result_.fault_count_++ != 0 && !has_callback_) return false;
    // Each is set in place, since a whole new one would take its size of the deepest stack.
    draft_.rule = rule;
    draft_.is_silent = draft_.is_output = false;
    draft_.operand = kNoOperand;
    draft_.found = draft_.low = draft_.high = draft_.place = 0;
    draft_.subgraph = graph.subgraph();
    draft_.node = node;
    draft_.op = node != kNoNode ? graph.op_of(node) : OpId();
    return true;
  }
  constexpr ModelFault& draft() const { return draft_; }
  constexpr void send() { callback_(*this); }

 protected:
  using Callback = void (*)(FaultSink&);

  constexpr FaultSink(ModelResult& result, ModelFault& draft, Callback callback,
                      bool has_callback = false)
      : result_(result), draft_(draft), callback_(callback), has_callback_(has_callback) {}

  constexpr void keep_if_first() {
    if (result_.fault_count_ == 1) result_.first_ = draft_;
  }

 private:
  static constexpr void hand_to_nobody(FaultSink& /*sink*/) {}

  ModelResult& result_;
  ModelFault& draft_;
  Callback callback_;
  bool has_callback_;
};

template <class OnFault>
class CallingSink : public FaultSink {
 public:
  constexpr CallingSink(ModelResult& result, ModelFault& draft, OnFault& on_fault)
      : FaultSink(result, draft, call, true), on_fault_(on_fault) {}

 private:
  static constexpr void call(FaultSink& base) {
    auto& sink = static_cast<CallingSink&>(base);
    sink.keep_if_first();
    sink.on_fault_(static_cast<const ModelFault&>(sink.draft()));
  }

  OnFault& on_fault_;
};

class ErrorCheck : public NodeCheck {
 public:
  static constexpr bool kWarns = false;

  // This one only makes notes.
  constexpr ErrorCheck(Workings& workings, uint32_t node) : NodeCheck(workings, node, hear) {}

  constexpr void report_to(FaultSink& sink) {
    is_heard_ = true;
    sink_ = &sink;
  }

  // The host warns that a node is past what the rules follow. Here it must not pass.
  constexpr bool is_unjudged() const { return is_unjudged_ && is_heard_ && !has_error(); }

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
    if (!is_heard_ || !is_error(breach.effect) || workings().notes.has_lost_one() ||
        !sink_->start(workings(), breach.rule, node_index()))
      return;
    ModelFault& fault = sink_->draft();
    fault.is_silent = breach.effect == kWrongNumbers;
    fault.is_output = breach.operand.side == Operand::kOutput;
    if (breach.operand.side != Operand::kNone) fault.operand = breach.operand.index;
    fault.tensor = index_of(breach.operand);
    fault.found = breach.found;
    fault.low = breach.low;
    fault.high = breach.high;
    fault.place = breach.place;
    sink_->send();
  }

  bool is_unjudged_ = false;
  bool is_heard_ = false;
  FaultSink* sink_ = nullptr;
};

using Describe = Describer<ErrorCheck>;

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_ERROR_CHECK_HPP_
