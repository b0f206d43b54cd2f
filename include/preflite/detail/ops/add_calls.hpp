// Calls a resolver's Add* method for each op of a set, in as little flash as it can.
#ifndef PREFLITE_DETAIL_OPS_ADD_CALLS_HPP_
#define PREFLITE_DETAIL_OPS_ADD_CALLS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../op_set.hpp"

namespace preflite {
namespace detail {

// Its add(resolver) adds op kIndex of the set. The kernels' entries define it.
template <const OpSet& kOps, size_t kIndex>
struct AddMethodAt;

// call(resolver, i) adds op i of the set, for i in [kFirst, kEnd), and returns the status. With a
// real switch, the compiler shares the common end of the calls, which pays for the lookups.
template <const OpSet& kOps, size_t kFirst, size_t kEnd>
struct AddCalls {
  static constexpr size_t kCases = 16;

  template <size_t kIndex>
  using Kernel = AddMethodAt<kOps, kIndex>;

  template <class Resolver>
  PREFLITE_INLINE static constexpr int call(Resolver& resolver, size_t index) {
#define PREFLITE_CASE(n)                 \
  case n:                                \
    if (kFirst + (n) + 1 >= kEnd) break; \
    return Kernel<(kFirst + (n) < kEnd ? kFirst + (n) : kFirst)>::add(resolver);
    // clang-format off
    switch (index - kFirst) {
      PREFLITE_CASE(0) PREFLITE_CASE(1) PREFLITE_CASE(2) PREFLITE_CASE(3)
      PREFLITE_CASE(4) PREFLITE_CASE(5) PREFLITE_CASE(6) PREFLITE_CASE(7)
      PREFLITE_CASE(8) PREFLITE_CASE(9) PREFLITE_CASE(10) PREFLITE_CASE(11)
      PREFLITE_CASE(12) PREFLITE_CASE(13) PREFLITE_CASE(14) PREFLITE_CASE(15)
      default: break;
    }
    // clang-format on
#undef PREFLITE_CASE
    if (kFirst + kCases >= kEnd) return Kernel<kEnd - 1>::add(resolver);
    return AddCalls<kOps, (kFirst + kCases < kEnd ? kFirst + kCases : kEnd), kEnd>::call(resolver,
                                                                                         index);
  }
};

template <const OpSet& kOps, size_t kEnd>
struct AddCalls<kOps, kEnd, kEnd> {
  template <class Resolver>
  PREFLITE_INLINE static constexpr int call(Resolver& /*resolver*/, size_t /*index*/) {
    return 0;
  }
};

// Out of line, so that the caller's test of the status is not copied into every case.
template <const OpSet& kOps, size_t kFirst, size_t kEnd, class Resolver>
PREFLITE_NOINLINE constexpr int add_op(Resolver& resolver, size_t index) {
  return AddCalls<kOps, kFirst, kEnd>::call(resolver, index);
}

constexpr size_t builtin_count(const OpSet& ops) {
  size_t count = 0;
  for (const OpId op : ops) count += op.is_custom() ? 0U : 1U;
  return count;
}

constexpr size_t custom_name_bytes(const OpSet& ops) {
  size_t bytes = 0;
  for (const OpId op : ops) bytes += op.is_custom() ? name_length(op.custom_name_bytes()) + 1 : 0;
  return bytes;
}

// A set cut to size, so that the OpSet itself stays out of flash. TFLM's codes fit a byte.
template <size_t kBuiltins, size_t kNameBytes>
struct OpList {
  uint8_t codes[kBuiltins != 0 ? kBuiltins : 1] = {};
  uint8_t names[kNameBytes != 0 ? kNameBytes : 1] = {};

  constexpr explicit OpList(const OpSet& ops) {
    size_t code_at = 0;
    size_t name_at = 0;
    for (const OpId op : ops) {
      if (op.is_custom()) {
        for (const uint8_t* in = op.custom_name_bytes(); *in != 0; ++in) names[name_at++] = *in;
        ++name_at;
      } else {
        codes[code_at++] = static_cast<uint8_t>(op.code());
      }
    }
  }
};

template <const OpSet& kOps>
struct AddPlan {
  static constexpr size_t kSize = kOps.size();
  static constexpr size_t kBuiltins = builtin_count(kOps);
  using List = OpList<kBuiltins, custom_name_bytes(kOps)>;
  static constexpr List kList{kOps};
};

#if __cplusplus < 201703L
template <const OpSet& kOps>
constexpr typename AddPlan<kOps>::List AddPlan<kOps>::kList;
#endif

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_OPS_ADD_CALLS_HPP_
