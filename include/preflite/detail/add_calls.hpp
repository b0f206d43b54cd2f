// Picks a resolver's Add* method for each op of a set, at compile time. A method is named only in
// a template of its own, so a TFLM that lacks the unused ones still builds.
#ifndef PREFLITE_DETAIL_ADD_CALLS_HPP_
#define PREFLITE_DETAIL_ADD_CALLS_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../op_set.hpp"
#include "tflm_ops.hpp"

namespace preflite {
namespace detail {

enum class TflmCustom : uint8_t {
  kNone,
#define PREFLITE_ROW(name, method) k##method,
  PREFLITE_TFLM_CUSTOMS(PREFLITE_ROW)
#undef PREFLITE_ROW
};

constexpr TflmCustom tflm_custom(OpId op) {
#define PREFLITE_ROW(name, method) \
  if (op == (name)) return TflmCustom::k##method;
  PREFLITE_TFLM_CUSTOMS(PREFLITE_ROW)
#undef PREFLITE_ROW
  return TflmCustom::kNone;
}

template <Op kOp, TflmCustom kCustom>
struct TflmKernelFor {
  static_assert(kOp == Op::kCustom,
                "TFLM has no kernel for this op: see TflmKernelFor<...> in this message");

  template <class Resolver>
  PREFLITE_INLINE static constexpr int add(Resolver& /*resolver*/) {
    return 0;
  }
};

#define PREFLITE_KERNEL(code, custom, method)                      \
  template <>                                                      \
  struct TflmKernelFor<Op::code, TflmCustom::custom> {             \
    template <class Resolver>                                      \
    PREFLITE_INLINE static constexpr int add(Resolver& resolver) { \
      return static_cast<int>(resolver.method());                  \
    }                                                              \
  };
#define PREFLITE_BUILTIN(code, method) PREFLITE_KERNEL(code, kNone, method)
#define PREFLITE_CUSTOM(name, method) PREFLITE_KERNEL(kCustom, k##method, method)
PREFLITE_TFLM_BUILTINS(PREFLITE_BUILTIN)
PREFLITE_TFLM_CUSTOMS(PREFLITE_CUSTOM)
#undef PREFLITE_CUSTOM
#undef PREFLITE_BUILTIN
#undef PREFLITE_KERNEL

// call(resolver, i) adds op i of the set, for i in [kFirst, kEnd). True on kTfLiteOk.
template <const OpSet& kOps, size_t kFirst, size_t kEnd>
struct AddCalls {
  template <class Resolver>
  PREFLITE_INLINE static constexpr bool call(Resolver& resolver, size_t index) {
    using Kernel = TflmKernelFor<kOps[kFirst].code(), tflm_custom(kOps[kFirst])>;
    if (index == kFirst || kFirst + 1 == kEnd) return Kernel::add(resolver) == 0;
    return AddCalls<kOps, kFirst + 1, kEnd>::call(resolver, index);
  }
};

template <const OpSet& kOps, size_t kEnd>
struct AddCalls<kOps, kEnd, kEnd> {
  template <class Resolver>
  PREFLITE_INLINE static constexpr bool call(Resolver& /*resolver*/, size_t /*index*/) {
    return true;
  }
};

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

#endif  // PREFLITE_DETAIL_ADD_CALLS_HPP_
