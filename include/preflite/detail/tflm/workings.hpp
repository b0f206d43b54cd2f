// What the checks of a model's nodes share, and what each hands on to the later ones.
#ifndef PREFLITE_DETAIL_TFLM_WORKINGS_HPP_
#define PREFLITE_DETAIL_TFLM_WORKINGS_HPP_

#include <stdint.h>

#include "../../subgraph.hpp"
#include "../../target.hpp"
#include "notes.hpp"
#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct Workings {
  constexpr void add_requests(Range more) {
    earlier_requests = {earlier_requests.low + more.low, earlier_requests.high + more.high};
  }

  List<SubGraph> subgraphs;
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
