// Ops that pick elements by their indices.
#ifndef PREFLITE_DETAIL_TFLM_KERNELS_GATHERING_HPP_
#define PREFLITE_DETAIL_TFLM_KERNELS_GATHERING_HPP_

#include "shared.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// The kernel writes the right sizes over a copy of the stored ones. More of them overwrite what
// lies behind the copy: padding, or the last node's options.
template <class Kernel>
constexpr void rewrites_any_rank(Kernel& kernel, const Ints& made) {
  const bool has_room = made.size() <= kernel.rank(output(0));
  kernel.makes(output(0), made, has_room ? Stored::kRewritten : Stored::kAsserted);
}

PREFLITE_KERNEL(kGather, AddGather) {  // gather.cc
  constexpr auto kAxis = PREFLITE_OPTION(GatherOptions, axis);
  constexpr auto kBatchRank = PREFLITE_OPTION(GatherOptions, batch_dims);
  kernel.needs_operands(2);
  moves_elements(kernel, kF32 | kI8);
  kernel.takes(input(1), kI32);
  const Ints table = kernel.shape(input(0));
  const Ints indices = kernel.shape(input(1));
  kernel.needs_option(kAxis, axes_of(table.size()));
  const Int axis = from_start(kernel.option(kAxis), table.size());
  const Int most = lesser(axis, indices.size());
  const bool is_from_end = kernel.option(kBatchRank) < 0;
  kernel.needs_option(kBatchRank,
                      is_from_end ? Range(-indices.size(), most - indices.size()) : up_to(most));
  const Int batch_rank = from_start(kernel.option(kBatchRank), indices.size());
  for (int32_t at = 0; at < lesser(batch_rank, Ints::kCapacity); ++at)
    kernel.needs_size(input(1), at, table[at]);
  rewrites_any_rank(
      kernel, Ints().append(table, 0, axis).append(indices, batch_rank).append(table, axis + 1));
  kernel.needs_values(input(1), up_to(table[axis] - 1));
}
PREFLITE_MEMORY(kGather, Options(8), State()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
}

PREFLITE_KERNEL(kGatherNd, AddGatherNd) {  // gather_nd.cc
  kernel.needs_operands(2);
  moves_elements(kernel, kF32 | kI8);
  kernel.takes(input(1), kI32);
  const Ints table = kernel.shape(input(0));
  const Ints indices = kernel.shape(input(1));
  for (int32_t at = 0; at < 2; ++at) kernel.needs_rank(input(at), at_least(1));
  // It divides by the table's sizes.
  kernel.needs_elements(input(0), at_least(1));
  const Int depth = lesser(table.size(), 5);
  kernel.needs_size(input(1), -1, up_to(depth));
  rewrites_any_rank(kernel,
                    Ints().append(indices, 0, indices.size() - 1).append(table, indices[-1]));
  // It checks only where a whole index leads, so a later part of one may overrun unnoticed.
  for (int32_t at = 0; at < lesser(indices[-1], depth); ++at)
    kernel.needs_values(input(1), up_to(table[at] - 1), at == 0 ? kFails : kWrongNumbers, at,
                        indices[-1]);
}
PREFLITE_MEMORY(kGatherNd, Options(), State()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
}

PREFLITE_KERNEL(kEmbeddingLookup, AddEmbeddingLookup) {  // embedding_lookup.cc
  kernel.needs_operands(2);
  kernel.takes_one_of({input(0), input(1), output(0)},
                      {{kI32, kF32, kF32}, {kI32, kI8, kF32 | kI8}});
  const Ints table = kernel.shape(input(1));
  const Ints stored = kernel.shape(output(0));
  kernel.needs_rank(input(0), 1);
  kernel.needs_rank(input(1), at_least(2));
  // It rewrites the output's first sizes, within the bytes that the stored ones give.
  const Ints made = Ints(table).set(0, kernel.size(input(0), 0));
  const bool has_room = stored.size() == made.size() && stored.elements() >= made.elements();
  const bool has_ones_behind = stored.size() > made.size() &&
                               stored.elements() == made.elements() &&
                               Ints().append(stored, made.size()).elements() == 1;
  kernel.makes(output(0), made,
               has_room          ? Stored::kRewritten
               : has_ones_behind ? Stored::kFlat
                                 : Stored::kAsserted);
  kernel.needs_values(input(0), up_to(table[0] - 1));
  kernel.copies_integers(output(0), input(1));
  if (!kernel.is(output(0), kF32)) return;
  kernel.needs_scale(input(1));
  kernel.needs_zero_point(input(1), 0);
}
PREFLITE_MEMORY(kEmbeddingLookup, Options(), State(8, 16).made_late()) {
  memory.opens_operands();
  memory.copies_shape(output(0));
  memory.makes_state();
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_KERNELS_GATHERING_HPP_
