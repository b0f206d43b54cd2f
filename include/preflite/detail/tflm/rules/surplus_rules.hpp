// Statements about a tensor that stores a larger shape than its op makes. Whether that does harm is
// up to the nodes that read it.
#ifndef PREFLITE_DETAIL_TFLM_RULES_SURPLUS_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_SURPLUS_RULES_HPP_

#include <stdint.h>

#include "value_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class SurplusRules : public ValueRules {
 public:
  using ValueRules::ValueRules;

  // The shape that the kernel goes by.
  constexpr Ints seen_shape(Operand operand) const {
    return has_surplus(operand) ? stored_shape(tensor(operand)) : shape(operand);
  }
  // The shape whose strides lead to the operand's elements.
  constexpr Ints layout(Operand operand) const {
    return source_of(operand) == Note::kCorner ? seen_shape(operand) : shape(operand);
  }

  // Of these inputs, the kernel reads only the elements that its output calls for.
  constexpr void ignores_surplus(Range inputs, Reads reads) {
    unheeded_inputs_ = inputs;
    reads_ = reads;
  }

  constexpr void needs_written_inputs() {
    for (int32_t at = 0; at < input_count(); ++at) {
      if (!unheeded_inputs_.has(at) || !finds_elements(input(at))) needs_no_surplus(input(at));
    }
  }

  constexpr void needs_no_surplus(Operand operand) {
    needs(!has_surplus(operand), Rule::kSurplus, operand, kWrongNumbers);
  }

 protected:
  constexpr Note::Kind source_of(Operand operand) const { return shape_note(operand).kind; }

 private:
  constexpr bool has_surplus(Operand operand) const {
    return source_of(operand) == Note::kSurplus || source_of(operand) == Note::kCorner;
  }

  constexpr bool finds_elements(Operand operand) const {
    if (reads_ == Reads::kWhereTheyLie || !has_surplus(operand)) return true;
    const Ints made = shape(operand);
    const Ints assumed = reads_ == Reads::kInARow ? made : seen_shape(operand);
    for (int32_t axis = -1; axis >= -made.size(); --axis) {
      if (made[axis] != 1 && assumed.stride(axis) != layout(operand).stride(axis)) return false;
    }
    return assumed.covers(made);
  }

  Range unheeded_inputs_ = -1;
  Reads reads_ = Reads::kInARow;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_SURPLUS_RULES_HPP_
