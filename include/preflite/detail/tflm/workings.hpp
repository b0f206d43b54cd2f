// What the check of one node hands on to the checks of later ones in its subgraph.
#ifndef PREFLITE_DETAIL_TFLM_WORKINGS_HPP_
#define PREFLITE_DETAIL_TFLM_WORKINGS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "ints.hpp"
#include "vocabulary.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// What is known of a tensor beyond what the file stores.
struct KnownTensor {
  enum Shape : uint8_t {
    kAsStored,
    kRewritten,  // Its kernel replaces the stored shape with `shape`.
    kSurplus,    // Its op writes `shape` at the start, and the other stored elements mean nothing.
    kCorner,     // The same, but each element lies at its index in the stored shape.
    kCorrected,  // Its op makes `shape`. A fault has told so, and what follows from it is not told.
  };

  Shape source = kAsStored;
  Ints shape{};
  Ints values{};  // Of a small integer tensor, in row order; empty if none is known.
};

// The caller owns the memory. Without any, a check goes by the stored shapes and the constants.
struct Workings {
  // Null for an omitted tensor, and for one that there is no room for.
  constexpr KnownTensor* find(int32_t tensor) const {
    return tensor >= 0 && static_cast<size_t>(tensor) < count ? tensors + tensor : nullptr;
  }

  KnownTensor* tensors = nullptr;
  size_t count = 0;
  // How many more constant values may be read. Any number of nodes may share one large constant.
  uint64_t budget = 0;
  // How many scratch buffers the earlier nodes request from TFLM.
  Range earlier_requests = at_least(0);
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_WORKINGS_HPP_
