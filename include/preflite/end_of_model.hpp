/// @file
/// Where a model ends.
#ifndef PREFLITE_END_OF_MODEL_HPP_
#define PREFLITE_END_OF_MODEL_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>

#include "model.hpp"

namespace preflite {

/// How many bytes the model takes, for one that lies at the start of a flash partition or of any
/// longer run of bytes: the fewest with which it opens, and the padding up to a multiple of 4. The
/// file may have gone on with more padding, or with an archive of labels, which no runtime reads.
///
/// A field from a newer schema does not count. Cost: open_model(), once for each bit of the size.
constexpr size_t end_of_model(Model model) {
  const Bytes whole = model.bytes();
  size_t too_few = 0;
  size_t enough = whole.size();
  while (enough - too_few > 1) {
    const size_t middle = too_few + (enough - too_few) / 2;
    (open_model({whole.data(), middle}).ok() ? enough : too_few) = middle;
  }
  const size_t padding = (4 - enough % 4) % 4;
  return padding <= whole.size() - enough ? enough + padding : whole.size();
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_END_OF_MODEL_HPP_
