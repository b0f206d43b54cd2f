// All the entries, and the way from an op to its own.
#ifndef PREFLITE_DETAIL_TFLM_ENTRIES_HPP_
#define PREFLITE_DETAIL_TFLM_ENTRIES_HPP_

#include <stdint.h>

#include "../../op_id.hpp"
#include "kernels/activation.hpp"
#include "kernels/arithmetic.hpp"
#include "kernels/comparison.hpp"
#include "kernels/control_flow.hpp"
#include "kernels/conversion.hpp"
#include "kernels/convolution.hpp"
#include "kernels/custom.hpp"
#include "kernels/elementwise.hpp"
#include "kernels/gathering.hpp"
#include "kernels/joining.hpp"
#include "kernels/matrix.hpp"
#include "kernels/pooling.hpp"
#include "kernels/recurrent.hpp"
#include "kernels/reduce.hpp"
#include "kernels/shape.hpp"
#include "kernels/signal.hpp"
#include "kernels/slicing.hpp"
#include "kernels/spatial.hpp"
#include "number_list.hpp"

#undef PREFLITE_CUSTOM_MEMORY
#undef PREFLITE_MEMORY
#undef PREFLITE_KERNEL_ENTRY
#undef PREFLITE_CUSTOM_KERNEL
#undef PREFLITE_KERNEL

namespace preflite {
namespace detail {
namespace tflm {

using AllNumbers = NumbersBelow<kEntryNumbers>::Type;

template <class List = AllNumbers>
struct NameTable;
template <uint32_t... kNumbers>
struct NameTable<NumberList<kNumbers...>> {
  static constexpr EntryNames kNames[sizeof...(kNumbers)] = {Entry<kNumbers>::names()...};
};

#if __cplusplus < 201703L
template <uint32_t... kNumbers>
constexpr EntryNames NameTable<NumberList<kNumbers...>>::kNames[sizeof...(kNumbers)];
#endif

// No kernel has this code for its own, so it stands for every op that has no entry.
constexpr auto kNoEntry = static_cast<uint32_t>(Op::kCustom);

// At run time, these two link every entry's names.
constexpr EntryNames names_at(uint32_t number) { return NameTable<>::kNames[number]; }

constexpr uint32_t entry_number(OpId op) {
  const auto code = static_cast<uint32_t>(op.code());
  if (!op.is_custom()) return code < kFirstCustom && names_at(code).op != nullptr ? code : kNoEntry;
  for (uint32_t number = kFirstCustom; number < kEntryNumbers; ++number) {
    if (names_at(number).op != nullptr && op == names_at(number).op) return number;
  }
  return kNoEntry;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ENTRIES_HPP_
