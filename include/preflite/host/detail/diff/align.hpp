// Pairs up the equal items of two sequences, keeping their order.
#ifndef PREFLITE_HOST_DETAIL_DIFF_ALIGN_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_ALIGN_HPP_

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace preflite {
namespace host {
namespace detail {

using Keys = std::vector<uint32_t>;
using Pairs = std::vector<std::pair<size_t, size_t>>;

// The items from `a` up to `a_end` of one sequence, and from `b` up to `b_end` of the other.
struct Stretch {
  size_t a = 0;
  size_t a_end = 0;
  size_t b = 0;
  size_t b_end = 0;
};

// Myers' shortest edit script. After kMaxEdits it keeps the path that got furthest and starts
// afresh from there, so that unlike models cost linear time too.
class Aligner {
 public:
  Aligner(const Keys& a, const Keys& b) : a_(a), b_(b) {}

  Pairs align(Stretch stretch) {
    Pairs pairs;
    while (stretch.a < stretch.a_end && stretch.b < stretch.b_end) {
      const ptrdiff_t diagonal = search(stretch);
      const ptrdiff_t x = reach_.back()[slot(diagonal)];
      trace(stretch, diagonal, pairs);
      stretch.a += static_cast<size_t>(x);
      stretch.b += static_cast<size_t>(x - diagonal);
    }
    return pairs;
  }

 private:
  static constexpr ptrdiff_t kMaxEdits = 400;
  static constexpr ptrdiff_t kUnreached = -1;

  static size_t slot(ptrdiff_t diagonal) { return static_cast<size_t>(diagonal + kMaxEdits + 1); }

  // The diagonal that the best path to this one comes from, and the x at which it arrives.
  std::pair<ptrdiff_t, ptrdiff_t> step_into(size_t edits, ptrdiff_t diagonal) const {
    if (edits == 0) return {0, 0};
    const ptrdiff_t down = reach_[edits - 1][slot(diagonal + 1)];
    const ptrdiff_t right = reach_[edits - 1][slot(diagonal - 1)];
    const bool can_go_down = down != kUnreached && down - diagonal <= height_;
    const bool can_go_right = right != kUnreached && right < width_;
    if (can_go_right && (!can_go_down || right >= down)) return {diagonal - 1, right + 1};
    return {diagonal + 1, can_go_down ? down : kUnreached};
  }

  ptrdiff_t search(const Stretch& stretch) {
    width_ = static_cast<ptrdiff_t>(stretch.a_end - stretch.a);
    height_ = static_cast<ptrdiff_t>(stretch.b_end - stretch.b);
    reach_.clear();
    for (ptrdiff_t edits = 0;; ++edits) {
      reach_.emplace_back(slot(kMaxEdits + 2), kUnreached);
      std::pair<ptrdiff_t, ptrdiff_t> best{-1, 0};
      for (ptrdiff_t diagonal = -edits; diagonal <= edits; diagonal += 2) {
        ptrdiff_t x = step_into(static_cast<size_t>(edits), diagonal).second;
        if (x == kUnreached) continue;
        while (x < width_ && x - diagonal < height_ &&
               a_[stretch.a + static_cast<size_t>(x)] ==
                   b_[stretch.b + static_cast<size_t>(x - diagonal)])
          ++x;
        reach_.back()[slot(diagonal)] = x;
        best = std::max(best, {2 * x - diagonal, diagonal});
      }
      if (best.first == width_ + height_ || edits == kMaxEdits) return best.second;
    }
  }

  void trace(const Stretch& stretch, ptrdiff_t diagonal, Pairs& pairs) const {
    const auto start = static_cast<ptrdiff_t>(pairs.size());
    for (size_t edits = reach_.size(); edits-- > 0;) {
      const auto [from, first] = step_into(edits, diagonal);
      for (ptrdiff_t x = reach_[edits][slot(diagonal)]; x-- > first;) {
        pairs.emplace_back(stretch.a + static_cast<size_t>(x),
                           stretch.b + static_cast<size_t>(x - diagonal));
      }
      diagonal = from;
    }
    std::reverse(pairs.begin() + start, pairs.end());
  }

  const Keys& a_;
  const Keys& b_;
  ptrdiff_t width_ = 0;
  ptrdiff_t height_ = 0;
  std::vector<std::vector<ptrdiff_t>> reach_;  // For each count of edits, the x on each diagonal.
};

// Aligns by the keys of `level`, then what is left between those pairs by the looser keys after it.
inline void align_by_levels(const std::vector<std::pair<Keys, Keys>>& levels, size_t level,
                            Stretch stretch, Pairs& pairs) {
  if (level == levels.size() || stretch.a == stretch.a_end || stretch.b == stretch.b_end) return;
  for (const auto& [a, b] : Aligner(levels[level].first, levels[level].second).align(stretch)) {
    align_by_levels(levels, level + 1, {stretch.a, a, stretch.b, b}, pairs);
    pairs.emplace_back(a, b);
    stretch.a = a + 1;
    stretch.b = b + 1;
  }
  align_by_levels(levels, level + 1, stretch, pairs);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_ALIGN_HPP_
