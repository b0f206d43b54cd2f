// How many bytes the pinned blocks take at each step. An offline plan may lay several over each
// other, as Vela does with its scratch, so their sizes do not add up.
#ifndef PREFLITE_HOST_DETAIL_ARENA_COVERAGE_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_COVERAGE_HPP_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../../arena_block.hpp"

namespace preflite {
namespace host {
namespace detail {

// A segment tree over the offsets at which blocks start and end.
class Coverage {
 public:
  explicit Coverage(std::vector<uint64_t> edges) : edges_(std::move(edges)) {
    std::sort(edges_.begin(), edges_.end());
    spans_.resize(4 * edges_.size());
  }

  uint64_t bytes() const { return spans_.empty() ? 0 : spans_[1].covered; }

  // `change` is 1 for a block that comes, and -1 for one that goes.
  void add(uint64_t start, uint64_t end, int change) {
    update(1, 0, edges_.size() - 1, {start, end, change});
  }

 private:
  struct Span {
    int64_t whole_covers = 0;
    uint64_t covered = 0;
  };

  struct Update {
    uint64_t start;
    uint64_t end;
    int change;
  };

  void update(size_t at, size_t low, size_t high, const Update& block) {
    if (block.end <= edges_[low] || edges_[high] <= block.start) return;
    Span& span = spans_[at];
    if (block.start <= edges_[low] && edges_[high] <= block.end) {
      span.whole_covers += block.change;
    } else {
      update(2 * at, low, (low + high) / 2, block);
      update(2 * at + 1, (low + high) / 2, high, block);
    }
    const uint64_t of_halves =
        high - low > 1 ? spans_[2 * at].covered + spans_[2 * at + 1].covered : 0;
    span.covered = span.whole_covers != 0 ? edges_[high] - edges_[low] : of_halves;
  }

  std::vector<uint64_t> edges_;
  std::vector<Span> spans_;
};

// Entry 0 is for the step -1.
inline std::vector<uint64_t> pinned_bytes(const std::vector<ArenaBlock>& blocks,
                                          size_t step_count) {
  struct Event {
    int64_t step;
    int change;
    uint64_t start;
    uint64_t end;
  };
  std::vector<Event> events;
  std::vector<uint64_t> edges;
  for (const ArenaBlock& block : blocks) {
    if (!block.is_pinned) continue;
    const uint64_t end = plus(block.offset, std::min(block.bytes, kHuge / blocks.size()));
    events.insert(events.end(),
                  {{block.first, 1, block.offset, end}, {block.last + 1, -1, block.offset, end}});
    edges.insert(edges.end(), {block.offset, end});
  }
  std::sort(events.begin(), events.end(),
            [](const Event& a, const Event& b) { return a.step < b.step; });
  Coverage coverage(std::move(edges));
  std::vector<uint64_t> bytes;
  auto event = events.begin();
  for (int64_t step = -1; step < static_cast<int64_t>(step_count); ++step) {
    for (; event != events.end() && event->step <= step; ++event)
      coverage.add(event->start, event->end, event->change);
    bytes.push_back(coverage.bytes());
  }
  return bytes;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_COVERAGE_HPP_
