// Ops that change a tensor's type.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kCast, AddCast) {  // cast.cc
  kernel.needs_operands(1);
  kernel.takes_one_of({input(0), output(0)},
                      {{kF32 | kI8 | kI16 | kI32 | kU32 | kBool, kF32 | kI8 | kI16 | kI32 | kU32}});
  parses_type(kernel, PREFLITE_OPTION(CastOptions, in_data_type));
  parses_type(kernel, PREFLITE_OPTION(CastOptions, out_data_type));
  maps_each_element(kernel);
  kernel.computes(output(0), kernel.values(input(0)));
}
PREFLITE_MEMORY(kCast, Options(2, 8), State()) { memory.opens_operands(); }

PREFLITE_KERNEL(kDequantize, AddDequantize) {  // dequantize.cc, dequantize_common.cc
  kernel.needs_operands(1);
  kernel.takes_one_of({input(0), output(0)}, {{kI8 | kU8 | kI16, kF32}});
  maps_each_element(kernel);
  kernel.needs_scales();
}
PREFLITE_MEMORY(kDequantize, Options(), State(32)) { memory.opens_operands(); }

PREFLITE_KERNEL(kQuantize, AddQuantize) {  // quantize.cc, quantize_common.cc
  kernel.needs_operands(1);
  kernel.takes_one_of({input(0), output(0)}, {{kF32 | kI32, kI8 | kI16},
                                              {kI16, kI8 | kI16 | kI32},
                                              {kI8, kI8 | kU8 | kI16 | kI32},
                                              {kU8, kI8}});
  if (kernel.is(input(0), kF32)) maps_each_element(kernel);
  maps_elements_blindly(kernel);
  kernel.needs(kernel.scale_count(output(0)) <= 1, Rule::kPerChannel, output(0));
  kernel.needs_scale(input(0), kQuantized | kI32);
  kernel.needs_scale(output(0), kQuantized | kI32);
  rescales_data(kernel);
}
PREFLITE_MEMORY(kQuantize, Options(), State(32)) { memory.opens_operands(); }

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_
