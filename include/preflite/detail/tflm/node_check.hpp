// What an entry speaks to: the statements of rules/, and those about the subgraphs that it runs.
#ifndef PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_

#include <stddef.h>
#include <stdint.h>

#include "rules/call_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The faults stay in the check. A `Sink` hears runs_subgraph(uint32_t index), in the order in which
// the planner visits them.
template <class Sink>
class NodeCheck : public CallRules {
 public:
  constexpr NodeCheck(const NodeView& view, Sink& sink) : CallRules(view), sink_(&sink) {}

  // The verifier has held the option, if the node has it, below the number of subgraphs.
  template <size_t kRow>
  constexpr void runs_subgraph(FieldKey<kRow> key) {
    static_assert(row_at(kRow).role == Role::kSubgraph, "the option must be a subgraph's index");
    needs(has_options(key), Rule::kNoOptions);
    if (has_options(key)) sink_->runs_subgraph(static_cast<uint32_t>(option(key)));
  }

 private:
  Sink* sink_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
