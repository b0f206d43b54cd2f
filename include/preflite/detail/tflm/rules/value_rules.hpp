// Statements about a node's options, and about the values of its operands.
#ifndef PREFLITE_DETAIL_TFLM_RULES_VALUE_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_VALUE_RULES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "operand_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class ValueRules : public OperandRules {
 public:
  using OperandRules::OperandRules;

  constexpr void needs_option(OptionKey key, Range wanted, Effect effect = kFails) {
    const Int found = option(key);
    if (!wanted.has(found))
      report(has_options(key) ? Rule::kOption : Rule::kNoOptions, effect, {}, found, wanted,
             key.row());
  }

  template <size_t kRow>
  constexpr void needs_in_option(FieldKey<kRow> /*list*/, Int element, Range wanted) {
    if (!wanted.has(element)) report(Rule::kOption, kFails, {}, element, wanted, int32_t{kRow});
  }

  // For an option that holds a list, of which TFLM has room for so many.
  template <size_t kRow>
  constexpr void needs_short_option(FieldKey<kRow> key, Int most) {
    const auto found = list_option(key).size();
    if (found > most) report(Rule::kLongOption, kFails, {}, found, up_to(most), int32_t{kRow});
  }

  // The kernel reads it, and so all in the places before it, and takes any number.
  constexpr void reads_custom_option(CustomKey key) { checked_custom_value(key); }

  constexpr void needs_custom_option(CustomKey key, Range wanted, Effect effect = kFails) {
    const Int found = checked_custom_value(key).whole();
    if (wanted.has(found)) return;
    if (Fault* fault = report(Rule::kCustomOption, effect, {}, found, wanted))
      fault->name = key.name;
  }

  // Above 0, and at most 1.
  constexpr void needs_custom_fraction(CustomKey key) {
    const CustomValue found = checked_custom_value(key);
    if (found.real > 0 && found.real <= 1) return;
    Fault* fault = report(Rule::kCustomOption, kFails, {}, found.whole(), up_to(1));
    tell_reals(fault, found.real, 0, 1);
    if (fault != nullptr) fault->name = key.name;
  }

  constexpr void needs_value(Operand operand, Int place, Range wanted, Effect effect = kFails) {
    const Int found = value(operand, place);
    if (found == kUnknown) {
      // A constant that is too short is told where the tensors are checked.
      if (has(operand) && !is_constant(operand))
        report(Rule::kUnknownValue, kDependsOnInput, operand, 0, wanted, place);
    } else if (!wanted.has(found)) {
      report(Rule::kValue, effect, operand, found, wanted, place);
    }
  }

  // Of every `step`th value, from `first` on.
  constexpr void needs_values(Operand operand, Range wanted, Effect effect = kFails,
                              int32_t first = 0, Int step = 1) {
    const Int count = readable_values(operand);
    for (Int place = first; place < count; place = place + step)
      needs_value(operand, place, wanted, effect);
  }

  // Of an int64 constant, in full; needs_values() sees no further than an int32 reaches.
  constexpr void needs_48_bits(Operand operand) {
    constexpr int64_t kLimit = int64_t{1} << 47;
    const Vector<int64_t> numbers(is(operand, kI64) ? data_of(operand) : Bytes());
    const auto count = numbers.empty() ? 0 : static_cast<size_t>(readable_values(operand));
    for (size_t place = 0; place < count && place < numbers.size(); ++place) {
      const int64_t found = numbers[place];
      if (found < -kLimit || found >= kLimit)
        tell_reals(report(Rule::kValue, kFails, operand), static_cast<double>(found), -kLimit,
                   kLimit - 1);
    }
  }

  constexpr void needs_divisor(Operand operand) {
    needs(knows(operand), Rule::kZeroDivisor, operand, kDependsOnInput);
    const Int zero = zero_point(operand);
    const Vector<float> reals(is(operand, kF32) ? data_of(operand) : Bytes());
    const Int count = readable_values(operand);
    for (int32_t place = 0; place < count; ++place) {
      const auto at = static_cast<size_t>(place);
      const bool is_zero = at < reals.size() ? reals[at] == 0 : value(operand, place) == zero;
      needs(!is_zero, Rule::kZeroDivisor, operand);
    }
  }

  constexpr void needs_short_sum(Int terms, Int most, Effect effect = kDependsOnInput) {
    if (terms > most) report(Rule::kLongSum, effect, data(), terms, up_to(most));
  }

  // The output is a small integer tensor, such as a shape, and has these values.
  constexpr void computes(Operand operand, const Ints& numbers) {
    if (is(operand, kI32 | kI64) && numbers.is_whole() && numbers.size() == elements(operand))
      note(operand, Note::kValues, numbers);
  }

  // How many of the operand's values to read. They are charged to the budget.
  constexpr int32_t readable_values(Operand operand) {
    const Int stored = data_size(operand);
    const int32_t count =
        lesser(elements(operand), stored != 0 ? stored : Ints::kCapacity + 1).value;
    if (count <= 2 * Ints::kCapacity) return count;
    const bool is_affordable = static_cast<uint32_t>(count) <= workings().budget;
    needs(is_affordable, Rule::kUnjudged, operand, kDoubtful);
    if (is_affordable) workings().budget -= static_cast<uint32_t>(count);
    return is_affordable ? count : 0;
  }

 private:
  constexpr CustomValue checked_custom_value(CustomKey key) {
    const CustomValue found = custom_value(key);
    needs(found.is_sound, custom_options().empty() ? Rule::kNoOptions : Rule::kDamagedOptions);
    return found;
  }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_VALUE_RULES_HPP_
