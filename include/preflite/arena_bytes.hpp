/// @file
/// The size of the arena that TFLM needs for a model.
#ifndef PREFLITE_ARENA_BYTES_HPP_
#define PREFLITE_ARENA_BYTES_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "check_model.hpp"
#include "detail/tflm/arena/arena_sizer.hpp"

namespace preflite {

/// @cond
namespace detail {

// The part of a buffer that starts at a multiple of `alignment`.
struct AlignedPart {
  AlignedPart(void* buffer, size_t size, size_t alignment) {
    const size_t skipped =
        (alignment - reinterpret_cast<uintptr_t>(buffer) % alignment) % alignment;
    if (skipped > size) return;
    words = static_cast<uint32_t*>(static_cast<void*>(static_cast<uint8_t*>(buffer) + skipped));
    bytes = size - skipped;
  }

  uint32_t* words = nullptr;
  size_t bytes = 0;
};

// It fails only if the words do run out, and so may do with fewer than workspace_words().
template <const OpSet& kOps, const Target& kTarget, const OpSet& kOwnOps>
constexpr Result<uint32_t> size_arena_in(Model model, uint32_t* words, size_t count) {
  tflm::ArenaSizer<tflm::PartsOf<kOps, kTarget>> sizer(
      tflm::FirmwareOf<kOps, kTarget, kOwnOps>::kFirmware, model, words, count);
  return sizer.run();
}

}  // namespace detail
/// @endcond

/// How many words of workspace arena_bytes() needs for the model: 4 for each tensor, and some 20
/// for each node. For a real model that is less than its arena. Cost: one pass over the operators.
constexpr size_t workspace_words(Model model) {
  return static_cast<size_t>(detail::smaller(detail::tflm::words_for(model), SIZE_MAX));
}

/// The smallest arena in which TFLM runs the model, if it starts at a multiple of 16: the figure of
/// `preflite memory`. It is the largest of all the builds that `kTarget` leaves open, and leaves
/// out what the kernels of `kOwnOps` take. The template's arguments are those of check_model(),
/// which tells whether the model runs at all.
///
/// The errors are `kMissingOp` for an op that check_model() has no kernel for, `kWorkspaceTooSmall`
/// if `count` is below workspace_words(), and `kPastLimits`.
///
/// Cost: for each build, time linear in the structure, and in the square of the tensors that are
/// not constant, as in TFLM; a bounded stack. What `words` held is lost.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps>
constexpr Result<uint32_t> arena_bytes(Model model, uint32_t* words, size_t count) {
  if (count < detail::tflm::words_for(model)) return Error{ErrorCode::kWorkspaceTooSmall, 0};
  return detail::size_arena_in<kOps, kTarget, kOwnOps>(model, words, count);
}

/// The same with `kWords` of workspace on the stack, or in the compiler:
/// `arena_bytes<kOps, workspace_words(kView)>(kView)`.
template <const OpSet& kOps, size_t kWords, const Target& kTarget = kCompiledTarget,
          const OpSet& kOwnOps = kNoOps>
constexpr Result<uint32_t> arena_bytes(Model model) {
  uint32_t words[kWords != 0 ? kWords : 1] = {};
  return arena_bytes<kOps, kTarget, kOwnOps>(model, words, kWords);
}

/// The same with `size` bytes of workspace at any address, at run time only. An arena serves, while
/// no interpreter uses it.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps,
          class Byte, class = typename detail::EnableIf<sizeof(Byte) == 1>::Type>
Result<uint32_t> arena_bytes(Model model, Byte* arena, size_t size) {
  const detail::AlignedPart part(arena, size, sizeof(uint32_t));
  return arena_bytes<kOps, kTarget, kOwnOps>(model, part.words, part.bytes / sizeof(uint32_t));
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_ARENA_BYTES_HPP_
