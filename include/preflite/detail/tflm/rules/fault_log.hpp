// Sifts a node's faults so that one cause gets one. Each file in this folder adds, in a class of
// its own, the statements that an entry can make on one subject. A statement about an operand that
// the node lacks always holds.
#ifndef PREFLITE_DETAIL_TFLM_RULES_FAULT_LOG_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_FAULT_LOG_HPP_

#include <stdint.h>

#include "../fault.hpp"
#include "../node_view.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class FaultLog : public NodeView {
 public:
  // An entry may ask, to spare firmware the work that only a warning needs.
  static constexpr bool kWarns = true;

  // Hears each fault, up to the first error on its topic. It returns where the fault's particulars
  // go, or null. A virtual function could not be constexpr.
  using Listener = Fault* (*)(FaultLog&, const Breach&);

  constexpr FaultLog(Workings& workings, uint32_t node, Listener listener)
      : NodeView(workings, node), listener_(listener) {}

  // For a rule that has no statement of its own.
  constexpr void needs(bool holds, Rule rule, Operand operand = {}, Effect effect = kFails) {
    if (!holds) report(rule, effect, operand);
  }

  constexpr void advises(Rule need) { report(need, kAdvice, {}); }

  constexpr bool has_error() const { return topics_with_error_ != 0; }

 protected:
  constexpr bool has_error_on(Topic topic) const { return (topics_with_error_ >> topic & 1) != 0; }

  // Wrong operands hide the faults of shapes and scales, which would follow from them.
  constexpr Fault* report(const Breach& breach) {
    const Topic topic = topic_of(breach.rule);
    const bool follows = (topic == kOfShapes || topic == kOfScales) && has_error_on(kOfOperands);
    if (follows || has_error_on(topic)) return nullptr;
    if (is_error(breach.effect)) topics_with_error_ |= static_cast<uint8_t>(1U << topic);
    return listener_(*this, breach);
  }
  constexpr Fault* report(Rule rule, Effect effect, Operand operand) {
    return report({rule, effect, operand, 0, 0, 0, 0});
  }
  constexpr Fault* report(Rule rule, Effect effect, Operand operand, Int found, Range wanted,
                          Int place = 0) {
    return report(
        {rule, effect, operand, found.value, wanted.low().value, wanted.high().value, place.value});
  }

  // These add particulars to what report() returns.
  static constexpr void tell_reals(Fault* fault, double found, double low, double high) {
    if (fault == nullptr) return;
    fault->found = found;
    fault->low = low;
    fault->high = high;
  }
  static constexpr void tell_other(Fault* fault, Operand other) {
    if (fault != nullptr) fault->other = other;
  }

 private:
  Listener listener_;
  uint8_t topics_with_error_ = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_FAULT_LOG_HPP_
