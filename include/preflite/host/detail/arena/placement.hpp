// TFLM's greedy placement of buffers with known lifetimes, without its quadratic searches.
#ifndef PREFLITE_HOST_DETAIL_ARENA_PLACEMENT_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_PLACEMENT_HPP_

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "../../arena_block.hpp"

namespace preflite {
namespace host {
namespace detail {

// Finds the placed blocks that are alive during an interval, in time that grows with their number.
// It is a tree over the blocks, sorted by first step, that holds the latest last step placed.
class PlacedBlocks {
 public:
  explicit PlacedBlocks(const std::vector<ArenaBlock>& blocks)
      : blocks_(blocks), by_first_(blocks.size()), leaf_of_(blocks.size()) {
    std::iota(by_first_.begin(), by_first_.end(), size_t{0});
    std::sort(by_first_.begin(), by_first_.end(),
              [&](size_t a, size_t b) { return blocks[a].first < blocks[b].first; });
    while (leaves_ < blocks.size()) leaves_ *= 2;
    latest_.assign(2 * leaves_, INT64_MIN);
    for (size_t i = 0; i < by_first_.size(); ++i) leaf_of_[by_first_[i]] = leaves_ + i;
  }

  void add(size_t block) {
    for (size_t at = leaf_of_[block]; at != 0; at /= 2)
      latest_[at] = std::max(latest_[at], blocks_[block].last);
  }

  // The lowest offset at which `block` meets none of them.
  uint64_t lowest_gap(const ArenaBlock& block) {
    spans_.clear();
    collect(1, 0, leaves_, block);
    std::sort(spans_.begin(), spans_.end());
    uint64_t offset = 0;
    for (const auto& [start, end] : spans_) {
      if (start >= plus(offset, block.bytes)) break;
      offset = std::max(offset, end);
    }
    return offset;
  }

  // The pairs of blocks that are alive together: what placing them all costs.
  uint64_t overlapping_pairs() const {
    uint64_t pairs = 0;
    for (auto at = by_first_.begin(); at != by_first_.end(); ++at) {
      const auto end = std::partition_point(at, by_first_.end(), [&](size_t other) {
        return blocks_[other].first <= blocks_[*at].last;
      });
      pairs += static_cast<uint64_t>(end - at);
    }
    return pairs;
  }

 private:
  void collect(size_t at, size_t start, size_t count, const ArenaBlock& block) {
    if (latest_[at] < block.first) return;
    const ArenaBlock& earliest = blocks_[by_first_[start]];
    if (earliest.first > block.last) return;
    if (count == 1) {
      spans_.emplace_back(earliest.offset, plus(earliest.offset, earliest.bytes));
      return;
    }
    collect(2 * at, start, count / 2, block);
    collect(2 * at + 1, start + count / 2, count / 2, block);
  }

  const std::vector<ArenaBlock>& blocks_;
  std::vector<size_t> by_first_;
  std::vector<size_t> leaf_of_;
  size_t leaves_ = 1;
  std::vector<int64_t> latest_;
  std::vector<std::pair<uint64_t, uint64_t>> spans_;
};

// Placing costs a little for each such pair, so a hostile model needs a limit. This one is some
// 6,000 tensors all alive at once, where real models have a few dozen.
constexpr uint64_t kMaxOverlappingPairs = 20'000'000;

// Pinned blocks go first; then the largest, with ties to the later one. False past the limit.
inline bool place_blocks(std::vector<ArenaBlock>& blocks) {
  PlacedBlocks placed(blocks);
  if (placed.overlapping_pairs() > kMaxOverlappingPairs) return false;
  std::vector<size_t> order(blocks.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return std::tie(blocks[a].is_pinned, blocks[a].bytes, a) >
           std::tie(blocks[b].is_pinned, blocks[b].bytes, b);
  });
  for (const size_t at : order) {
    if (!blocks[at].is_pinned) blocks[at].offset = placed.lowest_gap(blocks[at]);
    placed.add(at);
  }
  return true;
}

}  // namespace detail

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_PLACEMENT_HPP_
