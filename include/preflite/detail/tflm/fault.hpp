// The records of a rule that a node breaks.
#ifndef PREFLITE_DETAIL_TFLM_FAULT_HPP_
#define PREFLITE_DETAIL_TFLM_FAULT_HPP_

#include <stdint.h>

#include "../../model_rule.hpp"
#include "ints.hpp"
#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

using Rule = ModelRule;

// A node gets one fault at most on each topic.
enum Topic : uint8_t { kOfConstants, kOfOperands, kOfShapes, kOfScales, kOfFirmware, kTopics };

constexpr Topic topic_of(Rule rule) {
  return rule < Rule::kInputCount               ? kOfConstants
         : rule < Rule::kNegativeSize           ? kOfOperands
         : rule < Rule::kScale                  ? kOfShapes
         : rule < Rule::kNeedsResourceVariables ? kOfScales
                                                : kOfFirmware;
}

constexpr bool is_error(Effect effect) { return effect == kFails || effect == kWrongNumbers; }

// What every statement tells of its fault. It is small, since firmware keeps it on the stack.
struct Breach {
  Rule rule;
  Effect effect;
  Operand operand;
  int32_t found;
  int32_t low;
  int32_t high;
  int32_t place;
};

// The same, with the particulars that only the host's wording needs.
struct Fault {
  constexpr bool is_error() const { return tflm::is_error(effect); }

  Rule rule = Rule::kTypes;
  Effect effect = kFails;
  Operand operand{};
  double found = 0;
  double low = 0;
  double high = 0;
  int32_t place = 0;  // For a builtin option, its row in the schema.
  Operand other{};
  const char* name = nullptr;  // A custom option's.
  Ints wanted_shape{};
  TypeRule types{};  // All that the kernel takes.
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_FAULT_HPP_
