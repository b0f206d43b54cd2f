// Plans the arena's head in a caller's words, as ../memory_planner/greedy_memory_planner.cc does.
#ifndef PREFLITE_DETAIL_TFLM_ARENA_HEAD_HPP_
#define PREFLITE_DETAIL_TFLM_ARENA_HEAD_HPP_

#include <stddef.h>
#include <stdint.h>

#include "ledger.hpp"
#include "lifetimes.hpp"

namespace preflite {
namespace detail {
namespace tflm {

constexpr uint32_t kLargestArena = most_bytes<uint32_t>();
// Placing takes time in the square of their number, in TFLM too.
constexpr size_t kMostBlocks = 16384;

// The words hold a record for each subgraph, then one for each node, and then a block for each
// tensor and each scratch buffer. Steps count from 1; at step 0 lies what is never written. Sizes
// and offsets stay below 2 GiB, so two add up within a word.
class Head {
 public:
  enum SubgraphWord : uint8_t {
    kFirstNode,
    kFirstBlock,
    kCallerSubgraph,
    kCallerNode,
    kCalls,
    kSubgraphWords
  };
  enum NodeWord : uint8_t { kStart, kEnd, kNodeWords };
  enum BlockWord : uint8_t { kBytes, kFirst, kLast, kOffset, kBlockWords };

  constexpr Head(uint32_t* words, size_t count) : words_(words), room_(count) {}

  // Makes the records, with each tensor's block empty. Unless is_full(), any member may follow.
  constexpr void lay_out(GraphView& graph) {
    end_ = 0;
    now_ = 0;
    if (!add_records(graph.subgraph_count(), kSubgraphWords)) return;
    for (uint32_t at = 0; graph.enter(at); ++at) {
      record_of(at)[kFirstNode] = static_cast<uint32_t>(end_);
      add_records(graph.node_count(), kNodeWords);
    }
    for (uint32_t at = 0; graph.enter(at); ++at) {
      record_of(at)[kFirstBlock] = static_cast<uint32_t>(end_);
      add_records(static_cast<uint32_t>(graph.tensor_count()), kBlockWords);
    }
  }

  constexpr bool is_full() const { return is_full_; }

  // The caller sets its kBytes, and its kOffset: one that is negative leaves the choice to place().
  PREFLITE_NOINLINE constexpr uint32_t* block_of(uint32_t subgraph, int32_t tensor) const {
    return words_ + record_of(subgraph)[kFirstBlock] + static_cast<uint32_t>(tensor) * kBlockWords;
  }

  constexpr void add_scratch(uint32_t subgraph, uint32_t node, uint32_t bytes) {
    uint32_t* block = words_ + end_;
    if (!add_records(1, kBlockWords)) return;
    const uint32_t* life = life_of(subgraph, node);
    block[kBytes] = bytes;
    block[kFirst] = life[kStart];
    block[kLast] = life[kEnd];
    block[kOffset] = kUnpinned;
  }

  // The Marks of LifetimeWalk. A model that recurses gets a figure, as on the host.
  constexpr void start_step(uint32_t subgraph, uint32_t node) {
    ++now_;
    if (node != kNoNode && life_of(subgraph, node)[kStart] == 0)
      life_of(subgraph, node)[kStart] = now_;
  }
  constexpr void end_node(uint32_t subgraph, uint32_t node) {
    life_of(subgraph, node)[kEnd] = now_;
  }
  constexpr void touch(uint32_t subgraph, int32_t tensor, bool writes) {
    uint32_t* block = block_of(subgraph, tensor);
    if (writes && block[kFirst] == 0) block[kFirst] = now_;
    block[kLast] = now_;
  }
  constexpr Caller caller_of(uint32_t subgraph) const {
    const uint32_t* record = record_of(subgraph);
    return {record[kCallerSubgraph], record[kCallerNode], record[kCalls]};
  }
  constexpr void set_caller(uint32_t subgraph, Caller caller) {
    uint32_t* record = record_of(subgraph);
    record[kCallerSubgraph] = caller.subgraph;
    record[kCallerNode] = caller.node;
    record[kCalls] = caller.calls;
  }
  constexpr void note_recursion() {}

  // Returns the head's size; at least kLargestArena if it is past a limit. It reorders the blocks,
  // so only lay_out() may follow.
  PREFLITE_NOINLINE constexpr uint32_t place() {
    uint32_t* const blocks = words_ + record_of(0)[kFirstBlock];
    uint32_t* const end = without_empty(blocks);
    if (static_cast<size_t>(end - blocks) / kBlockWords > kMostBlocks) return kLargestArena;
    uint32_t head = 0;
    // Those before `next` are placed, and sorted by their offsets. The others keep their order.
    for (uint32_t* next = blocks; next != end && head < kLargestArena; next += kBlockWords) {
      uint32_t* block = next;
      for (uint32_t* other = next; other != end; other += kBlockWords) {
        if (priority_of(other) >= priority_of(block)) block = other;
      }
      if (!is_pinned(block)) block[kOffset] = lowest_gap(blocks, next, block);
      if (block[kOffset] + block[kBytes] > head) head = block[kOffset] + block[kBytes];
      for (; block > next || (block != blocks && block[kOffset - kBlockWords] > block[kOffset]);
           block -= kBlockWords)
        swap(block - kBlockWords, block);
    }
    return head;
  }

 private:
  static constexpr uint32_t kUnpinned = uint32_t{1} << 31;

  static constexpr bool is_pinned(const uint32_t* block) { return block[kOffset] < kUnpinned; }
  // Pinned blocks go first, and then the largest.
  static constexpr uint32_t priority_of(const uint32_t* block) {
    return block[kBytes] | (~block[kOffset] & kUnpinned);
  }

  static constexpr void swap(uint32_t* left, uint32_t* right) {
    for (int at = 0; at < kBlockWords; ++at) {
      const uint32_t word = left[at];
      left[at] = right[at];
      right[at] = word;
    }
  }

  static constexpr uint32_t lowest_gap(const uint32_t* placed, const uint32_t* end,
                                       const uint32_t* block) {
    uint32_t offset = 0;
    for (; placed != end && placed[kOffset] < offset + block[kBytes]; placed += kBlockWords) {
      const bool are_alive_together =
          placed[kFirst] <= block[kLast] && block[kFirst] <= placed[kLast];
      const uint32_t behind = placed[kOffset] + placed[kBytes];
      if (are_alive_together && behind > offset) offset = behind;
    }
    return offset;
  }

  // It also aligns their sizes. Returns their new end.
  constexpr uint32_t* without_empty(uint32_t* blocks) const {
    uint32_t* kept = blocks;
    for (uint32_t* block = blocks; block != words_ + end_; block += kBlockWords) {
      if (block[kBytes] == 0) continue;
      block[kBytes] = aligned(block[kBytes]);
      swap(kept, block);
      kept += kBlockWords;
    }
    return kept;
  }

  PREFLITE_NOINLINE constexpr bool add_records(uint32_t count, uint32_t words_each) {
    if (count > (room_ - end_) / words_each) is_full_ = true;
    if (is_full_) return false;
    for (uint32_t left = count * words_each; left != 0; --left) words_[end_++] = 0;
    return true;
  }

  constexpr uint32_t* record_of(uint32_t subgraph) const {
    return words_ + subgraph * kSubgraphWords;
  }
  constexpr uint32_t* life_of(uint32_t subgraph, uint32_t node) const {
    return words_ + record_of(subgraph)[kFirstNode] + node * kNodeWords;
  }

  uint32_t* words_;
  size_t room_;
  size_t end_ = 0;
  uint32_t now_ = 0;
  bool is_full_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_ARENA_HEAD_HPP_
