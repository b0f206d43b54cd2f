// Picks the Add* method of an op from its entry, at compile time.
#ifndef PREFLITE_DETAIL_TFLM_ADD_METHODS_HPP_
#define PREFLITE_DETAIL_TFLM_ADD_METHODS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../ops/add_calls.hpp"
#include "entries.hpp"

namespace preflite {
namespace detail {

template <Op kOp, uint32_t kNumber>
struct TflmKernelFor : tflm::Entry<kNumber> {};

// The firmware adds a custom op of its own.
template <Op kOp>
struct TflmKernelFor<kOp, tflm::kNoEntry> {
  static_assert(kOp == Op::kCustom,
                "TFLM has no kernel for this op: see TflmKernelFor<...> in this message");

  template <class Resolver>
  PREFLITE_INLINE static constexpr int add(Resolver& /*resolver*/) {
    return 0;
  }
};

template <const OpSet& kOps, size_t kIndex>
struct AddMethodAt : TflmKernelFor<kOps[kIndex].code(), tflm::entry_number(kOps[kIndex])> {};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ADD_METHODS_HPP_
