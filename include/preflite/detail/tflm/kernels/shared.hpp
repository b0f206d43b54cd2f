// What kernels of several families have in common.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_SHARED_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_SHARED_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The schema's ActivationFunctionType.
enum Activation : int32_t { kNoActivation, kRelu, kReluN1To1, kRelu6, kTanh, kSignBit };

constexpr RealRange range_of_activation(Int activation) {
  return activation == kRelu        ? RealRange{0, kHugeReal}
         : activation == kReluN1To1 ? RealRange{-1, 1}
         : activation == kRelu6     ? RealRange{0, 6}
                                    : kAnyReal;
}

// CalculateActivationRange, in ../../kernels/kernel_util.cc, passes over any other, in LiteRT too.
template <class Kernel>
constexpr void clamps_by_activation(Kernel& kernel, OptionKey activation) {
  kernel.needs_option(activation, {kNoActivation, kRelu6}, kDoubtful);
  // It quantizes each bound, which must fit an int32.
  const double bound = range_of_activation(kernel.option(activation)).high;
  if (kernel.is(output(0), kQuantized) && bound < kHugeReal)
    kernel.needs_factor(ratio(bound, kernel.scale(output(0))), {-1, INT32_MAX});
}

// ConvertActivation, in ../../core/api/flatbuffer_conversions.cc, takes one that it lacks for none.
template <class Kernel>
constexpr void refuses_activation(Kernel& kernel, OptionKey activation) {
  const bool is_known = Range(kNoActivation, kSignBit).has(kernel.option(activation));
  kernel.needs_option(activation, kNoActivation, is_known ? kFails : kDoubtful);
}

// It never clamps, which is harmless where the range of the quantized output lies within the
// activation's.
template <class Kernel>
constexpr void never_clamps(Kernel& kernel, OptionKey activation, Effect effect) {
  const RealRange allowed = range_of_activation(kernel.option(activation));
  const Range stored = stored_range(kernel.type(output(0)));
  const auto slack = static_cast<int32_t>(slack_of(kernel.type(output(0))));
  const RealRange reals = reals_of({stored.low() + slack, stored.high() - slack},
                                   kernel.scale(output(0)), kernel.zero_point(output(0)));
  if (reals.low < allowed.low || reals.high > allowed.high)
    kernel.needs_option(activation, kNoActivation, effect);
}

// ConvertTensorType, in ../../core/api/flatbuffer_conversions.cc, refuses a type that it lacks.
template <class Kernel>
constexpr void parses_type(Kernel& kernel, OptionKey type) {
  kernel.needs_option(type, up_to(static_cast<int32_t>(TensorType::kFloat8E5M2)));
}

// MatchingFlatSize, in types.h, compares the whole shapes.
template <class Kernel>
constexpr void maps_each_element(Kernel& kernel) {
  kernel.needs_runtime_shapes();
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kAsserted);
}

// The kernel works along the last axis. MatchingFlatSizeSkipDim reads only as many of the output's
// sizes as the input has.
template <class Kernel>
constexpr void maps_each_row(Kernel& kernel) {
  kernel.needs_runtime_shapes();
  const Ints made = kernel.shape(input(0));
  kernel.makes(output(0), made,
               kernel.shape(output(0)).adds_ones_to(made) ? Stored::kFlat : Stored::kAsserted);
}

// The kernel counts its input's elements, and writes as many.
template <class Kernel>
constexpr void maps_elements_blindly(Kernel& kernel) {
  kernel.makes(output(0), kernel.shape(input(0)), Stored::kUnread);
}

// What the input's integers are multiplied by to give the output's.
template <class Kernel>
constexpr double scale_ratio(const Kernel& kernel) {
  return ratio(kernel.scale(kernel.data()), kernel.scale(output(0)));
}

template <class Kernel>
constexpr void rescales_data(Kernel& kernel) {
  kernel.rescales(scale_ratio(kernel), span_of(kernel.type(input(0))));
}

// The kernel moves its data's elements to the output, and never reads a scale.
template <class Kernel>
constexpr void moves_elements(Kernel& kernel, TypeSet types, Effect of_other_scale = kDoubtful) {
  kernel.takes(kernel.data(), types);
  kernel.needs_type_of(output(0), kernel.data());
  kernel.copies_integers(output(0), kernel.data(), of_other_scale);
}

// The axis that an operand gives for the data, counted from the start; or kUnknown.
template <class Kernel>
constexpr Int axis_in(const Kernel& kernel, Operand operand) {
  const Int axis = kernel.value(operand);
  return axis == kUnknown ? kUnknown : from_start(axis, kernel.rank(kernel.data()));
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_SHARED_HPP_
