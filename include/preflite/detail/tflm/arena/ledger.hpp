// Follows ../arena_allocator/single_arena_buffer_allocator.cc through an arena whose size is not
// yet known, and tells at any moment how large it must be.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_LEDGER_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_LEDGER_HPP_

#include <stdint.h>

#include "../../saturating.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// MicroArenaBufferAlignment(), in ../micro_arena_constants.h: that of all a kernel asks for.
constexpr uint64_t kArenaAlignment = 16;

// `alignment` is a power of two.
constexpr uint64_t aligned(uint64_t bytes, uint64_t alignment = kArenaAlignment) {
  return plus(bytes, alignment - 1) & ~(alignment - 1);
}

// The arena starts at a multiple of 16, and the head and then the temporaries grow up from there.
// The tail grows down from the end, which may lie anywhere. So it is counted from the end up to its
// first block that is aligned to 16, the anchor, and from that block on.
class Ledger {
 public:
  constexpr explicit Ledger(uint32_t pointer_bytes) : pointer_bytes_(pointer_bytes) {}

  // A block in the tail.
  constexpr void keep(uint64_t bytes, uint64_t alignment = kArenaAlignment) {
    kept_ = plus(kept_, bytes);
    if (alignment == kArenaAlignment && !is_anchored()) {
      anchor_ = plus(depth_, bytes);
      depth_ = 0;
    } else {
      depth_ = aligned(plus(depth_, bytes), alignment);
    }
  }

  // All that was asked of the tail so far, without the padding.
  constexpr uint64_t kept() const { return kept_; }

  // This drops the temporaries.
  constexpr void resize_head(uint64_t bytes) { top_ = bytes; }
  constexpr void add_temporary(uint64_t bytes, uint64_t alignment) {
    top_ = plus(aligned(top_, alignment), bytes);
  }

  // The smallest arena in which the two ends do not overlap now. TFLM itself lets the tail grow
  // into temporaries, and sometimes survives that.
  constexpr uint64_t need() const {
    const uint64_t both = plus(depth_, top_);
    // The tail's first block has a pointer, so TFLM loses what the end has beyond a whole one.
    return aligned(is_anchored() ? plus(anchor_, aligned(both)) : both, pointer_bytes_);
  }

  // The tail's size in an arena of `bytes`, which must be at least need().
  constexpr uint64_t tail_in(uint64_t bytes) const {
    return plus(depth_, is_anchored() ? anchor_ + (bytes - anchor_) % kArenaAlignment : 0);
  }

 private:
  // The allocator itself lies in the tail before any anchor.
  constexpr bool is_anchored() const { return anchor_ != 0; }

  uint64_t anchor_ = 0;
  uint64_t depth_ = 0;
  uint64_t kept_ = 0;
  uint64_t top_ = 0;
  uint32_t pointer_bytes_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_LEDGER_HPP_
