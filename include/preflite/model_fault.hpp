/// @file
/// What check_model() finds.
#ifndef PREFLITE_MODEL_FAULT_HPP_
#define PREFLITE_MODEL_FAULT_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/tflm/model/verdict.hpp"
#include "error.hpp"
#include "model_rule.hpp"
#include "op_id.hpp"
#include "subgraph.hpp"

namespace preflite {

/// @cond
namespace detail {
namespace tflm {
class FaultSink;
}  // namespace tflm
}  // namespace detail
/// @endcond

/// Stands for no input or output.
constexpr uint32_t kNoOperand = UINT32_MAX;

/// A rule that a model breaks, and where. describe() words it. The rule's comment tells which of
/// the numbers it sets; the others are 0.
struct ModelFault {
  ModelRule rule = ModelRule::kConstant;  ///< The rule.
  bool is_silent = false;   ///< Whether the kernel is known to give wrong numbers without a word.
  bool is_output = false;   ///< Whether `operand` counts the node's outputs, and not its inputs.
  uint32_t subgraph = 0;    ///< The subgraph.
  uint32_t node = kNoNode;  ///< The operator's index there, or kNoNode.
  OpId op{};                ///< Its op, if there is a node. A custom name points into the model.
  uint32_t operand = kNoOperand;  ///< Which of its inputs or outputs, or kNoOperand.
  int32_t tensor = kNoTensor;     ///< The tensor's index in the subgraph, or kNoTensor.
  int32_t found = 0;  ///< What the model has. Like `low` and `high`, it stops at an int32's limits.
  int32_t low = 0;    ///< The least that the kernel takes.
  int32_t high = 0;   ///< The most; `INT32_MAX` if there is no limit.
  int32_t place = 0;  ///< An axis, an element or a subgraph.
};

/// The schema's name for the option in a fault of ModelRule::kOption or ModelRule::kLongOption,
/// such as "stride_w"; otherwise "". It links all of the schema's names.
constexpr const char* option_name(const ModelFault& fault) {
  const bool is_of_option =
      fault.rule == ModelRule::kOption || fault.rule == ModelRule::kLongOption;
  const bool is_row = fault.place >= 0 &&
                      static_cast<size_t>(fault.place) < detail::heading_row(detail::kTableCount);
  return is_of_option && is_row ? detail::row_at(static_cast<size_t>(fault.place)).name : "";
}

/// What check_model() found.
class ModelResult {
 public:
  /// Whether TFLM takes the model.
  constexpr bool ok() const& { return fault_count_ == 0; }
  /// The same, straight from the call: `check_model<kOps>(model).ok()`. It serves as a `bool`. As
  /// the condition of a `static_assert` that fails, it has the compiler name the rule and the node.
  /// So does any other condition in a constant expression, but for one with `!` before it.
  constexpr detail::Verdict<> ok() const&& {
    return {ok(), first_.rule, first_.subgraph, first_.node};
  }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }
  /// `kBrokenRule` if there is a fault.
  constexpr Error error() const { return {ok() ? ErrorCode::kNone : ErrorCode::kBrokenRule, 0}; }
  /// How many faults there are.
  constexpr uint32_t fault_count() const { return fault_count_; }
  /// The first that was reported. Traps if there is none.
  constexpr ModelFault first_fault() const {
    detail::expect(!ok());
    return first_;
  }

 private:
  friend class detail::tflm::FaultSink;

  uint32_t fault_count_ = 0;
  ModelFault first_;
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_MODEL_FAULT_HPP_
