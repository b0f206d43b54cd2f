// What an entry speaks to: all the statements of rules/.
#ifndef PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
#define PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_

#include "kernels/every_kernel.hpp"
#include "rules/call_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

using NodeCheck = CallRules;

template <class Kernel>
using Describer = void (*)(Kernel&);

// Stands for an entry that there is not. GCC cannot always compare a function's address with null
// in a constant expression.
template <class Kernel>
constexpr void describe_nothing(Kernel& /*kernel*/) {}

template <class Kernel, class Entry, bool kExists = Entry::kExists>
struct DescribeOf {
  static constexpr Describer<Kernel> value() { return &Entry::template describe<Kernel>; }
};
template <class Kernel, class Entry>
struct DescribeOf<Kernel, Entry, false> {
  static constexpr Describer<Kernel> value() { return &describe_nothing<Kernel>; }
};

// `describe` is the kernel's entry. An optimized library's may follow.
template <class Kernel>
constexpr void describe_on_reference(Kernel& kernel, Describer<Kernel> describe) {
  describe_every_kernel(kernel);
  describe(kernel);
  describe_every_output(kernel);
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NODE_CHECK_HPP_
