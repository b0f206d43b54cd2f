/// @file
/// Fills a TFLM resolver from a compile-time op set.
#ifndef PREFLITE_REGISTER_OPS_HPP_
#define PREFLITE_REGISTER_OPS_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "detail/ops/op_lookup.hpp"
#include "detail/tflm/add_methods.hpp"
#include "op_set.hpp"

namespace preflite {

/// What register_ops() did.
class RegisterResult {
 public:
  /// A success.
  constexpr RegisterResult() = default;
  /// A failure of `op`.
  constexpr RegisterResult(ErrorCode code, OpId op) : code_(code), op_(op) {}

  /// Whether the resolver now has every op of the set.
  constexpr bool ok() const { return code_ == ErrorCode::kNone; }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }
  /// `kAddFailed` if the resolver is full, or `kMissingOp` for a custom op that nobody registered.
  constexpr Error error() const { return {code_, 0}; }
  /// The op that failed. Traps on success.
  constexpr OpId op() const {
    detail::expect(!ok());
    return op_;
  }

 private:
  ErrorCode code_ = ErrorCode::kNone;
  OpId op_;
};

namespace detail {

template <const OpSet& kOps, class Resolver>
PREFLITE_INLINE constexpr RegisterResult register_customs(Resolver& /*resolver*/,
                                                          Flag<false> /*any*/) {
  return {};
}

template <const OpSet& kOps, class Resolver>
constexpr RegisterResult register_customs(Resolver& resolver, Flag<true> /*any*/) {
  using Plan = AddPlan<kOps>;
  RegisterResult result;
  const uint8_t* name = Plan::kList.names;
  for (size_t i = Plan::kBuiltins; i < Plan::kSize; ++i, name += name_length(name) + 1) {
    const OpId op = OpId::custom(name);
    if (has_op(resolver, op)) continue;
    if (add_op<kOps, Plan::kBuiltins, Plan::kSize>(resolver, i) != 0) {
      return {ErrorCode::kAddFailed, op};
    }
    // Nothing adds the user's own ops, and AddEthosU() succeeds without its port.
    if (result.ok() && !has_op(resolver, op)) result = {ErrorCode::kMissingOp, op};
  }
  return result;
}

}  // namespace detail

/// Makes the `Add*` calls that `kOps` needs and no others, so no other kernel is linked.
///
/// `kOps` must be `constexpr` at namespace scope (from C++17, `static constexpr` in a function also
/// serves). A builtin that TFLM lacks is a compile error. Ops already in the resolver are left
/// alone: add your own custom ops and optimized kernels first. Cost: one `FindOp` for each op.
template <const OpSet& kOps, class Resolver>
constexpr RegisterResult register_ops(Resolver& resolver) {
  using Plan = detail::AddPlan<kOps>;
  for (size_t i = 0; i != Plan::kBuiltins; ++i) {
    const auto code = static_cast<Op>(Plan::kList.codes[i]);
    if (resolver.FindOp(detail::AnyEnum{code}) == nullptr &&
        detail::add_op<kOps, 0, Plan::kBuiltins>(resolver, i) != 0) {
      return {ErrorCode::kAddFailed, code};
    }
  }
  return detail::register_customs<kOps>(resolver, detail::Flag<Plan::kBuiltins != Plan::kSize>{});
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_REGISTER_OPS_HPP_
