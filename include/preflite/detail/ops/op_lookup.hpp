// Asks a TFLM resolver, an op set or a predicate whether it has an op.
#ifndef PREFLITE_DETAIL_OPS_OP_LOOKUP_HPP_
#define PREFLITE_DETAIL_OPS_OP_LOOKUP_HPP_

#include <stdint.h>

#include "../../op_id.hpp"
#include "../config.hpp"

namespace preflite {
namespace detail {

// FindOp is overloaded on const char* and on an enum that cannot be named without including TFLM.
struct AnyEnum {
  Op code;

  template <class Enum, class = typename EnableIf<__is_enum(Enum)>::Type>
  constexpr operator Enum() const {
    return static_cast<Enum>(code);
  }
};

template <class Resolver>
constexpr auto has_op(Resolver& resolver, OpId op) -> decltype(resolver.FindOp("") != nullptr) {
  return (op.has_name() ? resolver.FindOp(op.custom_name())
                        : resolver.FindOp(AnyEnum{op.code(AsStored())})) != nullptr;
}

template <class Set>
constexpr auto has_op(Set& set, OpId op) -> decltype(static_cast<bool>(set.contains(op))) {
  return set.contains(op);
}

template <class Predicate>
constexpr auto has_op(Predicate& predicate, OpId op) -> decltype(static_cast<bool>(predicate(op))) {
  return static_cast<bool>(predicate(op));
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_OPS_OP_LOOKUP_HPP_
