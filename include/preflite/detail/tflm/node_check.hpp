// What an entry speaks to: all the statements of rules/.
#ifndef PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_

#include "kernels/every_kernel.hpp"
#include "rules/call_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

using NodeCheck = CallRules;

// `describe` is the kernel's entry, or null if it has none. An optimized library's entry follows.
template <class Kernel>
constexpr void describe_on_reference(Kernel& kernel, void (*describe)(Kernel&)) {
  describe_every_kernel(kernel);
  if (describe != nullptr) describe(kernel);
  describe_every_output(kernel);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
