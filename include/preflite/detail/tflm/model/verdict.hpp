// A bool that makes a failed static_assert tell why.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_VERDICT_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_VERDICT_HPP_

#include <stdint.h>

#include "../../../model_rule.hpp"
#include "../../config.hpp"
#include "../number_list.hpp"

namespace preflite {
namespace detail {

// Each of these stops a constant expression in a way that has the compiler print what it was given.
// The first is not constexpr.
template <ModelRule kRule>
int the_model_breaks() {
  return 0;
}

#if defined(__clang__) || !defined(__GNUC__)
// Clang lists the arguments of the calls that led to it.
template <ModelRule kRule>
constexpr int at_subgraph_and_node(uint32_t /*subgraph*/, uint32_t node) {
  return node != kNoNode ? the_model_breaks<kRule>() : 0;
}
#else
// GCC lists the calls' template arguments, but prints a number only as a subscript out of bounds.
template <ModelRule kRule>
constexpr int at_subgraph_and_node(uint32_t subgraph, uint32_t node) {
  __extension__ const int node_of_the_main_subgraph[0] = {};
  __extension__ const int node_of_another_subgraph[0] = {};
  return subgraph == 0 ? node_of_the_main_subgraph[node] : node_of_another_subgraph[node];
}
#endif

// It is a template so that a program which never tests one does not pay for compiling all that.
template <class Rules = ModelRule>
class Verdict {
 public:
  constexpr Verdict(bool is_ok, ModelRule rule, uint32_t subgraph, uint32_t node)
      : is_ok_(is_ok), rule_(rule), subgraph_(subgraph), node_(node) {}

  constexpr operator bool() const& { return is_ok_; }
  constexpr bool operator!() const { return !is_ok_; }

  // Only a condition picks this one.
  constexpr explicit operator bool() && {
    using AllRules =
        typename tflm::NumbersBelow<static_cast<uint32_t>(Rules::kPastLimits) + 1>::Type;
    if (PREFLITE_IS_COMPILING() && !is_ok_) name_the_fault(AllRules());
    return is_ok_;
  }

 private:
  template <uint32_t... kNumbers>
  constexpr void name_the_fault(tflm::NumberList<kNumbers...> /*all*/) const {
    const int each[] = {
        (rule_ != static_cast<ModelRule>(kNumbers) ? 0
         : node_ == kNoNode
             ? the_model_breaks<static_cast<ModelRule>(kNumbers)>()
             : at_subgraph_and_node<static_cast<ModelRule>(kNumbers)>(subgraph_, node_))...};
    static_cast<void>(each);
  }

  bool is_ok_;
  ModelRule rule_;
  uint32_t subgraph_;
  uint32_t node_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_VERDICT_HPP_
