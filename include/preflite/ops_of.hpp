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
inline namespace PREFLITE_ROOM_NAMESPACE {
/// @endcond

/// The ops that the operators of all subgraphs use; op codes that none uses are left out.
///
/// It validates only what it reads, which keeps it within compilers' limits on constant
/// evaluation; open_model() verifies the rest. Cost: one pass over the operators.
constexpr Result<OpSet> ops_of(Bytes model) {
  OpSet ops;
  detail::OpWalk walk(model);
  uint64_t seen = 0;  // The first 64 op codes are read once only.
  while (walk.next()) {
    const detail::Word index = walk.code_index();
    const uint64_t mask = index < 64 ? uint64_t{1} << index : 0;
    if ((seen & mask) != 0) continue;
    seen |= mask;
    OpId op;
    if (walk.read_code(index, op) && !ops.insert(op)) return Error{ErrorCode::kOpSetFull, 0};
  }
  if (!walk.ok()) return walk.error();
  return ops;
}

/// @cond
}  // namespace PREFLITE_ROOM_NAMESPACE
/// @endcond
}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_OPS_OF_HPP_
