/// @file
/// The ops that a model uses.
#ifndef PREFLITE_OPS_OF_HPP_
#define PREFLITE_OPS_OF_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/ops/op_walk.hpp"
#include "op_set.hpp"

namespace preflite {
/// @cond
namespace detail {

constexpr Error insert_ops_of(Bytes model, OpSet& ops) {
  OpWalk walk(model);
  uint64_t seen = 0;  // The first 64 op codes are read once only.
  while (walk.next()) {
    const Word index = walk.code_index();
    const uint64_t mask = index < 64 ? uint64_t{1} << index : 0;
    if ((seen & mask) != 0) continue;
    seen |= mask;
    OpId op;
    if (walk.read_code(index, op) && !ops.insert(op)) return {ErrorCode::kOpSetFull, 0};
  }
  return walk.error();
}

}  // namespace detail

inline namespace PREFLITE_ROOM_NAMESPACE {
/// @endcond

/// The ops that the operators of all subgraphs use; op codes that none uses are left out.
///
/// It validates only what it reads, which keeps it within compilers' limits on constant
/// evaluation; open_model() verifies the rest. Cost: one pass over the operators.
constexpr Result<OpSet> ops_of(Bytes model) {
  using Making = detail::InPlace<OpSet>;
  Result<OpSet> ops = Making::start();
  Making::end(ops, detail::insert_ops_of(model, Making::value_of(ops)));
  return ops;
}

/// The union of several models' ops, or the first error. It holds one set on the stack, where
/// `ops_of(a).value() | ops_of(b).value()` holds several.
template <class... More>
constexpr Result<OpSet> ops_of(Bytes first, Bytes second, const More&... more) {
  using Making = detail::InPlace<OpSet>;
  Result<OpSet> ops = Making::start();
  const Bytes models[] = {first, second, Bytes(more)...};
  for (const Bytes model : models) {
    if (ops.ok()) Making::end(ops, detail::insert_ops_of(model, Making::value_of(ops)));
  }
  return ops;
}

/// @cond
}  // namespace PREFLITE_ROOM_NAMESPACE
/// @endcond
}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_OPS_OF_HPP_
