// Which subgraphs call which, with a bit for each.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_CALL_GRAPH_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_CALL_GRAPH_HPP_

#include <stdint.h>

#include "all_nodes.hpp"
#include "model_search.hpp"
#include "references.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr uint32_t kMostSubgraphs = 256;

class SubgraphSet {
 public:
  constexpr bool has(uint32_t index) const { return (bits_[index / 32] >> index % 32 & 1) != 0; }
  // Returns whether it is new.
  constexpr bool add(uint32_t index) {
    const bool is_new = !has(index);
    bits_[index / 32] |= uint32_t{1} << index % 32;
    return is_new;
  }

 private:
  uint32_t bits_[kMostSubgraphs / 32] = {};
};

// What the walk over the nodes asks about calls. This one is for firmware that has no such op.
template <bool kFollowsCalls>
class CallGraph {
 public:
  constexpr bool read_calls(ModelSearch& /*search*/) { return true; }
  static constexpr bool is_called(uint32_t subgraph) { return subgraph == 0; }
  static constexpr bool is_recursive(ModelSearch& /*search*/) { return false; }
  static constexpr bool has_one_caller(uint32_t /*subgraph*/) { return false; }
  static constexpr bool is_walked(uint32_t /*subgraph*/) { return false; }
  constexpr void mark_walked(uint32_t /*subgraph*/) {}
};

template <>
class CallGraph<true> {
 public:
  // False if the model has too many subgraphs. No other member may be called then.
  PREFLITE_NOINLINE constexpr bool read_calls(ModelSearch& search) {
    if (search.model().subgraphs().size() > kMostSubgraphs) return false;
    called_.add(0);
    for (bool is_first_round = true, has_grown = true; has_grown; is_first_round = false) {
      has_grown = false;
      for (AllNodes all(search.model().subgraphs()); search.affords(1) && all.next();) {
        const Callees callees = callees_of(all.node());
        for (const uint32_t callee : callees) {
          if (called_.has(all.ref().subgraph) && called_.add(callee)) has_grown = true;
          if (is_first_round && callees.count == 2 && !named_.add(callee)) named_again_.add(callee);
        }
      }
    }
    return true;
  }

  // Whether the main subgraph leads to it.
  constexpr bool is_called(uint32_t subgraph) const { return called_.has(subgraph); }

  // A subgraph comes to an end if all that it calls do.
  PREFLITE_NOINLINE static constexpr bool is_recursive(ModelSearch& search) {
    SubgraphSet ending;
    for (bool has_grown = true; has_grown && !ending.has(0);) {
      has_grown = false;
      for (auto index = static_cast<uint32_t>(search.model().subgraphs().size()); index-- > 0;) {
        if (!ending.has(index) && calls_only(search, index, ending)) has_grown = ending.add(index);
      }
    }
    return !ending.has(0);
  }

  constexpr bool has_one_caller(uint32_t subgraph) const {
    return named_.has(subgraph) && !named_again_.has(subgraph);
  }
  constexpr bool is_walked(uint32_t subgraph) const { return walked_.has(subgraph); }
  constexpr void mark_walked(uint32_t subgraph) { walked_.add(subgraph); }

 private:
  static constexpr bool calls_only(ModelSearch& search, uint32_t index,
                                   const SubgraphSet& allowed) {
    for (const Operator node : search.model().subgraphs()[index].operators()) {
      if (!search.affords(1)) break;
      for (const uint32_t callee : callees_of(node)) {
        if (!allowed.has(callee)) return false;
      }
    }
    return true;
  }

  SubgraphSet called_;
  SubgraphSet named_;  // By IF or WHILE.
  SubgraphSet named_again_;
  SubgraphSet walked_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_CALL_GRAPH_HPP_
