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
constexpr uint32_t kArenaAlignment = 16;

// The host counts bytes in a uint64_t, and firmware in a uint32_t. A `Size` stops at this, so the
// sum of two cannot wrap.
template <class Size>
constexpr Size most_bytes() {
  return static_cast<Size>(sizeof(Size) == 8 ? kHuge : 0x80000000 - kArenaAlignment);
}

template <class Size>
constexpr Size sum_of(Size a, Size b) {
  return a + b < most_bytes<Size>() ? a + b : most_bytes<Size>();
}

// No file holds so many of anything that the product could wrap.
template <class Size>
constexpr Size multiple_of(Size count, uint32_t bytes_each) {
  return static_cast<Size>(smaller(uint64_t{count} * bytes_each, most_bytes<Size>()));
}

// `alignment` is a power of two.
template <class Size>
constexpr Size aligned(Size bytes, uint32_t alignment = kArenaAlignment) {
  return sum_of<Size>(bytes, alignment - 1) & ~Size{alignment - 1};
}

// The arena starts at a multiple of 16, and the head and then the temporaries grow up from there.
// The tail grows down from the end, which may lie anywhere. So it is counted from the end up to its
// first block that is aligned to 16, the anchor, and from that block on.
template <class Size>
class Ledger {
 public:
  constexpr explicit Ledger(uint32_t pointer_bytes) : pointer_bytes_(pointer_bytes) {}

  // A block in the tail.
  constexpr void keep(Size bytes, uint32_t alignment = kArenaAlignment) {
    kept_ = sum_of<Size>(kept_, bytes);
    if (alignment == kArenaAlignment && !is_anchored()) {
      anchor_ = sum_of<Size>(depth_, bytes);
      depth_ = 0;
    } else {
      depth_ = aligned(sum_of<Size>(depth_, bytes), alignment);
    }
  }

  // All that was asked of the tail so far, without the padding.
  constexpr Size kept() const { return kept_; }

  // This drops the temporaries.
  constexpr void resize_head(Size bytes) { top_ = bytes; }
  constexpr void add_temporary(Size bytes, uint32_t alignment) {
    top_ = sum_of<Size>(aligned(top_, alignment), bytes);
  }

  // The smallest arena in which the two ends do not overlap now. TFLM itself lets the tail grow
  // into temporaries, and sometimes survives that.
  constexpr Size need() const {
    const Size both = sum_of<Size>(depth_, top_);
    // The tail's first block has a pointer, so TFLM loses what the end has beyond a whole one.
    return aligned(is_anchored() ? sum_of<Size>(anchor_, aligned(both)) : both, pointer_bytes_);
  }

  // The tail's size in an arena of `bytes`, which must be at least need().
  constexpr Size tail_in(Size bytes) const {
    return sum_of<Size>(depth_, is_anchored() ? anchor_ + (bytes - anchor_) % kArenaAlignment : 0);
  }

 private:
  // The allocator itself lies in the tail before any anchor.
  constexpr bool is_anchored() const { return anchor_ != 0; }

  Size anchor_ = 0;
  Size depth_ = 0;
  Size kept_ = 0;
  Size top_ = 0;
  uint32_t pointer_bytes_;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_LEDGER_HPP_
