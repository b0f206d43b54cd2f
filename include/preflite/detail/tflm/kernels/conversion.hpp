// Ops that change a tensor's type.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_

#include "../entry.hpp"

namespace preflite {
namespace detail {
namespace tflm {

PREFLITE_KERNEL(kCast, AddCast) {  // cast.cc
  kernel.takes_one_of({input(0), output(0)},
                      {{kF32 | kI8 | kI16 | kI32 | kU32 | kBool, kF32 | kI8 | kI16 | kI32 | kU32}});
}

PREFLITE_KERNEL(kDequantize, AddDequantize) {  // dequantize.cc, dequantize_common.cc
  kernel.takes_one_of({input(0), output(0)}, {{kI8 | kU8 | kI16, kF32}});
  kernel.needs_scales(kI8 | kI16);
}

PREFLITE_KERNEL(kQuantize, AddQuantize) {  // quantize.cc, quantize_common.cc
  kernel.takes_one_of({input(0), output(0)}, {{kF32 | kI32, kI8 | kI16},
                                              {kI16, kI8 | kI16 | kI32},
                                              {kI8, kI8 | kU8 | kI16 | kI32},
                                              {kU8, kI8}});
  kernel.needs_scales(kI8 | kI16);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_CONVERSION_HPP_
