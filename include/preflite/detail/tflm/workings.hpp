// What the checks of a model's nodes share, and what each hands on to the later ones.
#ifndef PREFLITE_DETAIL_TFLM_WORKINGS_HPP_
#define PREFLITE_DETAIL_TFLM_WORKINGS_HPP_

#include <stdint.h>

#include "../../target.hpp"
#include "graph_view.hpp"
#include "notes.hpp"
#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// It stands in the subgraph of the node that is being checked.
struct Workings : GraphView {
  constexpr Workings(Model model, const Target& build) : GraphView(model), target(&build) {}

  PREFLITE_NOINLINE constexpr const Note& shape_note(int32_t index) const {
    return notes.shape_of(subgraph(), index);
  }

  constexpr void add_requests(Range more) {
    earlier_requests = {earlier_requests.low() + more.low(), earlier_requests.high() + more.high()};
  }

  const Target* target;
  Notes notes{};
  // How many more constant values may be read. Any number of nodes may share one large constant.
  uint32_t budget = 0;
  // How many scratch buffers the earlier nodes request from TFLM.
  Range earlier_requests = at_least(0);
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_WORKINGS_HPP_
