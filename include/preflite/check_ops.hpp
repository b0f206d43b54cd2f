/// @file
/// The boot check.
#ifndef PREFLITE_CHECK_OPS_HPP_
#define PREFLITE_CHECK_OPS_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/ops/op_lookup.hpp"
#include "detail/ops/op_walk.hpp"

namespace preflite {

/// An op that is not registered, and where the model first uses it.
struct MissingOp {
  OpId op;                ///< The op. A custom name points into the model.
  uint32_t subgraph = 0;  ///< The first subgraph that uses it.
  uint32_t node = 0;      ///< The first such operator in that subgraph.
};

/// What check_ops() found.
class CheckResult {
 public:
  /// Whether all that was read is sound, and every op is registered.
  constexpr bool ok() const { return error_.code == ErrorCode::kNone; }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }
  /// `kMissingOp`, or the damage (see Error::is_damage), which takes precedence.
  constexpr Error error() const { return error_; }
  /// How many different ops are missing.
  constexpr uint32_t missing_count() const { return missing_count_; }
  /// The first that was reported. Traps if missing_count() is 0.
  constexpr MissingOp first_missing() const {
    detail::expect(missing_count_ != 0);
    return first_;
  }

 private:
  template <class Registered, class OnMissing>
  friend constexpr CheckResult check_ops(Bytes model, Registered&& registered,
                                         OnMissing&& on_missing);

  Error error_;
  uint32_t missing_count_ = 0;
  MissingOp first_;
};

namespace detail {

struct IgnoreMissing {
  constexpr void operator()(const MissingOp& /*missing*/) const {}
};

// Moves `walk` to the first use of `op`, and tells whether that is through op code `index`. Models
// may list an op under several codes; this holds for one of them at most.
PREFLITE_INLINE constexpr bool find_first_use(OpWalk& walk, OpId op, Word index) {
  walk.rewind();
  OpId used;
  while (walk.next() && walk.read_code(walk.code_index(), used)) {
    if (used == op) return walk.code_index() == index;
  }
  return false;
}

}  // namespace detail

/// Checks that every op that the model uses is registered.
///
/// It validates only what it reads: op codes, subgraphs and operators. Call open_model() too on
/// bytes that you do not trust. Cost: one pass over the operators, and one more for each op code
/// that is not registered; constant stack.
///
/// @param model The .tflite file's bytes, at any alignment.
/// @param registered A TFLM resolver, an OpSet, or a predicate `bool(OpId)`. It is asked about each
///     op code that the model lists, used or not.
/// @param on_missing Called with a `const MissingOp&` once for each op that is used and missing.
/// @return The outcome, with the count of missing ops and the first of them.
template <class Registered, class OnMissing>
constexpr CheckResult check_ops(Bytes model, Registered&& registered, OnMissing&& on_missing) {
  CheckResult result;
  detail::OpWalk walk(model);
  while (walk.next()) {
  }
  OpId op;
  for (detail::Word index = 0; index < walk.code_count() && walk.read_code(index, op); ++index) {
    if (detail::has_op(registered, op) || !detail::find_first_use(walk, op, index)) continue;
    const MissingOp missing{op, walk.subgraph_index(), walk.node_index()};
    if (result.missing_count_++ == 0) result.first_ = missing;
    on_missing(missing);
  }
  result.error_ = walk.error();
  if (walk.ok() && result.missing_count_ != 0) result.error_.code = ErrorCode::kMissingOp;
  return result;
}

/// The same without a callback.
template <class Registered>
constexpr CheckResult check_ops(Bytes model, Registered&& registered) {
  return check_ops(model, registered, detail::IgnoreMissing{});
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_CHECK_OPS_HPP_
