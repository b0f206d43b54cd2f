// How an optimized library's entry is written. It speaks after the reference kernel's own, and
// states only what differs:
//
//   PREFLITE_LIBRARY_KERNEL(kCmsisNn, kPad) {  // pad.cc
//     if (kernel.is(input(0), kI8)) kernel.needs_rank(input(0), up_to(4), kWrongNumbers);
//   }
//
// A PREFLITE_LIBRARY_MEMORY takes the place of the reference kernel's, but for its options.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_LIBRARY_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_LIBRARY_HPP_

#include "../../../target.hpp"
#include "../arena/node_memory.hpp"
#include "../entries.hpp"

namespace preflite {
namespace detail {
namespace tflm {

template <KernelLibrary kLibrary, uint32_t kNumber>
struct LibraryEntry {
  static constexpr bool kExists = false;
};

#define PREFLITE_LIBRARY_KERNEL(library, op)                                                    \
  template <>                                                                                   \
  struct LibraryEntry<KernelLibrary::library, static_cast<uint32_t>(Op::op)> {                  \
    static constexpr bool kExists = true;                                                       \
    template <class Kernel>                                                                     \
    static constexpr void describe(Kernel& kernel);                                             \
  };                                                                                            \
  template <class Kernel>                                                                       \
  constexpr void LibraryEntry<KernelLibrary::library, static_cast<uint32_t>(Op::op)>::describe( \
      Kernel& kernel)

#define PREFLITE_LIBRARY_MEMORY(library, op, state) \
  PREFLITE_MEMORY_ENTRY(                            \
      library, static_cast<uint32_t>(Op::op),       \
      (MemoryEntry<KernelLibrary::kReference, static_cast<uint32_t>(Op::op)>::options()), state)

// A product of sizes.
template <class... Sizes>
constexpr Int volume(Sizes... sizes) {
  const Int factors[] = {sizes...};
  Int all = 1;
  for (const Int factor : factors) all = product(all, factor);
  return all;
}

constexpr Int rounded_up(Int size, Int step) { return quotient_rounded_up(size, step) * step; }

// The library takes these sizes as uint16_t. `first_axis` counts from the end.
template <class Kernel>
constexpr void narrows_sizes(Kernel& kernel, Operand operand, int32_t first_axis,
                             Effect effect = kWrongNumbers) {
  for (int32_t axis = first_axis; axis < 0; ++axis)
    kernel.needs_size(operand, axis, up_to(UINT16_MAX), effect);
}

// The library takes all 32 bits of a depthwise convolution's multiplier.
template <class Kernel>
constexpr void trusts_depth_multiplier(Kernel& kernel) {
  kernel.needs_option(PREFLITE_OPTION(DepthwiseConv2DOptions, depth_multiplier),
                      depth_multiplier_of(kernel));
}

// The library's loops go by the input's sizes in places, and by the output's in others.
template <class Kernel>
constexpr void trusts_both_shapes(Kernel& kernel) {
  kernel.needs_no_surplus(input(0));
  kernel.needs_no_surplus(output(0));
}

// For a heavy layer. The library leaves it to the reference kernel unless this holds.
template <class Kernel>
constexpr void is_fast_if(Kernel& kernel, bool is_optimized) {
  if (!is_optimized) kernel.advises(Rule::kSlowKernel);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_LIBRARY_HPP_
