// The set of all ops that TFLM has kernels for.
#ifndef PREFLITE_TESTS_SUPPORT_EVERY_OP_HPP_
#define PREFLITE_TESTS_SUPPORT_EVERY_OP_HPP_

#include <preflite/tflm.hpp>

namespace test {

constexpr preflite::OpSet every_op() {
  namespace device = preflite::detail::tflm;
  preflite::OpSet ops;
  for (uint32_t number = 0; number < device::kEntryNumbers; ++number) {
    if (device::names_at(number).op == nullptr) continue;
    if (number < device::kFirstCustom) ops.insert(static_cast<preflite::Op>(number));
    if (number >= device::kFirstCustom) ops.insert(device::names_at(number).op);
  }
  return ops;
}

constexpr preflite::OpSet kEveryOp = every_op();

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_EVERY_OP_HPP_
