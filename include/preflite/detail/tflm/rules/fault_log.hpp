// Keeps a node's faults so that one cause gets one. Each file in this folder adds, in a class of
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
  constexpr explicit FaultLog(const NodeView& view) : NodeView(view) {}

  // For a rule that has no statement of its own.
  constexpr void needs(bool holds, Rule rule, Operand operand = {}, Effect effect = kFails) {
    if (!holds) report({rule, effect, operand});
  }

  constexpr void advises(Rule need) { report({need, kAdvice}); }

  // Null if there is none. A node that has an error has no warnings: they would be noise.
  constexpr const Fault* fault_on(Topic topic) const {
    if (!is_set_[topic]) return nullptr;
    const Fault& fault = faults_[topic];
    return fault.is_error() || fault.effect == kAdvice || !has_error() ? &fault : nullptr;
  }

  constexpr bool has_error() const {
    return has_error_on(kOfConstants) || has_error_on(kOfOperands) || has_error_on(kOfShapes) ||
           has_error_on(kOfScales);
  }

 protected:
  constexpr bool has_error_on(Topic topic) const {
    return is_set_[topic] && faults_[topic].is_error();
  }

  // Returns whether the fault is kept: the first error is, or else the first warning. Wrong
  // operands hide the faults of shapes and scales, which would follow from them.
  constexpr bool report(const Fault& fault) {
    const Topic topic = topic_of(fault.rule);
    const bool follows = (topic == kOfShapes || topic == kOfScales) && has_error_on(kOfOperands);
    if (follows || has_error_on(topic) || (is_set_[topic] && !fault.is_error())) return false;
    is_set_[topic] = true;
    faults_[topic] = fault;
    faults_[topic].subgraph = subgraph_index();
    faults_[topic].node = node_index();
    return true;
  }

  static constexpr Fault outside(Rule rule, Effect effect, Operand operand, int64_t found,
                                 Range wanted, int64_t place = 0) {
    return {rule,
            effect,
            operand,
            static_cast<double>(found),
            static_cast<double>(wanted.low),
            static_cast<double>(wanted.high),
            place};
  }

 private:
  Fault faults_[kTopics] = {};
  bool is_set_[kTopics] = {};
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_FAULT_LOG_HPP_
