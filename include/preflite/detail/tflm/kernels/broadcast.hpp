// How a kernel pairs the elements of two inputs: ../../kernels/internal/reference/broadcast_loop.h.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_BROADCAST_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_BROADCAST_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// One input of that loop, followed from the last axis to the first.
struct BroadcastInput {
  constexpr bool is_stretched_along(Int axis) const { return seen[axis] == 1; }
  constexpr bool goes_on_along(Int axis) const {
    return is_stretched_along(axis) == (next_step == 0);
  }

  // Returns whether the steps along an axis of the output's lead to the right elements.
  constexpr bool steps_along(int32_t axis, Int size, bool is_joined) {
    const Int step = is_stretched_along(axis) ? 0 : is_joined ? next_step : seen.stride(axis);
    next_step = product(step, size);
    return made[axis] == 1 ? step == 0 : made[axis] == size && step == layout.stride(axis);
  }

  Ints made;
  Ints seen;
  Ints layout;
  Int next_step = 1;
};

// The loop goes by the output's stored sizes, and checks nothing. It joins an axis to the one after
// unless an input starts or stops being stretched there, whatever the inputs' own sizes.
template <class Kernel>
constexpr bool loop_finds_each_element(const Kernel& kernel) {
  BroadcastInput left{kernel.shape(input(0)), kernel.seen_shape(input(0)), kernel.layout(input(0))};
  BroadcastInput right{kernel.shape(input(1)), kernel.seen_shape(input(1)),
                       kernel.layout(input(1))};
  const Ints result = kernel.shape(output(0));
  // It asserts that one input moves along the last axis.
  if (result[-1] != 1 && left.is_stretched_along(-1) && right.is_stretched_along(-1)) return false;
  for (int32_t axis = -1; axis >= -lesser(result.size(), Ints::kCapacity); --axis) {
    if (result[axis] == 1) continue;
    const bool is_joined = left.goes_on_along(axis) && right.goes_on_along(axis);
    if (!left.steps_along(axis, result[axis], is_joined)) return false;
    if (!right.steps_along(axis, result[axis], is_joined)) return false;
  }
  return true;
}

template <class Kernel>
constexpr void makes_broadcast(Kernel& kernel, Stored use, bool fills_corner = false) {
  kernel.needs_runtime_shapes();
  kernel.needs_broadcast(input(1), input(0), kWrongNumbers);
  kernel.makes(output(0), broadcast(kernel.shape(input(0)), kernel.shape(input(1))), use,
               fills_corner);
}

// Which inputs a kernel takes for alike. It gives those to a simpler loop, which checks the output.
enum class Alike : uint8_t { kIfEqual, kButForLeadingOnes };

template <class Kernel>
constexpr void broadcasts(Kernel& kernel, Stored of_simple_loop, Alike alike = Alike::kIfEqual) {
  const Ints left = kernel.seen_shape(input(0));
  const Ints right = kernel.seen_shape(input(1));
  const bool is_simple = alike == Alike::kIfEqual ? left == right : left.extends_to(right);
  const bool loops_right = !is_simple && loop_finds_each_element(kernel);
  makes_broadcast(kernel, is_simple ? of_simple_loop : Stored::kTrusted, loops_right);
  if (loops_right) kernel.ignores_surplus({0, 1}, Reads::kWhereTheyLie);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_BROADCAST_HPP_
