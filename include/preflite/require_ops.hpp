/// @file
/// A compile-time requirement that one op set covers another.
#ifndef PREFLITE_REQUIRE_OPS_HPP_
#define PREFLITE_REQUIRE_OPS_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>

#include "op_set.hpp"

namespace preflite {

/// @cond
namespace detail {

// Compilers print template arguments, so the op's name goes into them.
template <Op kMissingOp, char... kCustomName>
struct MissingOpIs {
  static_assert(sizeof...(kCustomName) == ~size_t{0},
                "the model needs an op that the set lacks: see MissingOpIs<...> in this message");
};

template <const OpSet& kOps, size_t kIndex, size_t kLeft, char... kTail>
struct SpellMissingOp
    : SpellMissingOp<kOps, kIndex, kLeft - 1,
                     static_cast<char>(kOps[kIndex].custom_name_bytes()[kLeft - 1]), kTail...> {};

template <const OpSet& kOps, size_t kIndex, char... kName>
struct SpellMissingOp<kOps, kIndex, 0, kName...> : MissingOpIs<kOps[kIndex].code(), kName...> {};

constexpr size_t custom_name_length(OpId op) {
  return op.is_custom() ? name_length(op.custom_name_bytes()) : 0;
}

template <const OpSet& kHave, const OpSet& kNeed, size_t kIndex,
          bool kCovered = kHave.contains(kNeed[kIndex])>
struct RequireOp {};

template <const OpSet& kHave, const OpSet& kNeed, size_t kIndex>
struct RequireOp<kHave, kNeed, kIndex, false>
    : SpellMissingOp<kNeed, kIndex, custom_name_length(kNeed[kIndex])> {};

template <const OpSet& kHave, const OpSet& kNeed, size_t kCount>
struct RequireOps : RequireOps<kHave, kNeed, kCount - 1>, RequireOp<kHave, kNeed, kCount - 1> {};

template <const OpSet& kHave, const OpSet& kNeed>
struct RequireOps<kHave, kNeed, 0> {};

}  // namespace detail
/// @endcond

/// Compiles only if `kHave` holds every op of `kNeed`; otherwise the compiler names each that is
/// missing. Write `static_assert(require_ops<kRegistered, kModelOps>(), "")`, with both sets
/// `constexpr` at namespace scope.
template <const OpSet& kHave, const OpSet& kNeed>
constexpr bool require_ops() {
  return sizeof(detail::RequireOps<kHave, kNeed, kNeed.size()>) != 0;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_REQUIRE_OPS_HPP_
