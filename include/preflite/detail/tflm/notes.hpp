// What the rules find out about tensors, beyond what the file stores.
#ifndef PREFLITE_DETAIL_TFLM_NOTES_HPP_
#define PREFLITE_DETAIL_TFLM_NOTES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "ints.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct Note {
  enum Kind : uint8_t {
    kNothing,
    kValues,     // It is a small integer tensor, and has these, in row order.
    kRewritten,  // Its kernel replaces the stored shape with this one.
    kSurplus,    // Its op writes this shape at the start; the other stored elements mean nothing.
    kCorner,     // The same, but each element lies at its index in the stored shape.
    kCorrected,  // Its op makes this shape. A fault has told so, and what follows is not told.
  };

  uint32_t subgraph = 0;
  int32_t tensor = 0;
  Kind kind = kNothing;
  Ints numbers{};
};

template <class = void>
struct NoNote {
  static constexpr Note kNote{};
};

#if __cplusplus < 201703L
template <class T>
constexpr Note NoNote<T>::kNote;
#endif

// A tensor may have one note of its values, and one of its shape. The caller owns the memory.
class Notes {
 public:
  // Without any room, the rules go by the stored shapes and the constants.
  constexpr Notes() = default;
  // Room for a few, which are searched. Few tensors have one, and none needs it for long.
  constexpr Notes(Note* room, size_t capacity) : notes_(room), capacity_(capacity) {}
  // Room for two for each tensor. `first_tensors` counts those before each subgraph.
  static constexpr Notes for_all(Note* room, size_t count, const size_t* first_tensors) {
    Notes notes(room, count);
    notes.count_ = count;
    notes.is_for_all_ = true;
    notes.first_tensors_ = first_tensors;
    return notes;
  }

  // The other kinds tell of shapes that TFLM never sees, or of values that it never looks ahead to.
  constexpr void keep_only_rewritten() { keeps_only_rewritten_ = true; }

  // These give Note::kNothing if there is none.
  constexpr const Note& shape_of(uint32_t subgraph, int32_t tensor) const {
    return note_of(subgraph, tensor, false);
  }
  constexpr const Note& values_of(uint32_t subgraph, int32_t tensor) const {
    return note_of(subgraph, tensor, true);
  }

  constexpr void put(uint32_t subgraph, int32_t tensor, Note::Kind kind, const Ints& numbers) {
    if (tensor < 0 || (keeps_only_rewritten_ && kind != Note::kRewritten)) return;
    const size_t at = find(subgraph, tensor, kind == Note::kValues);
    if (at == count_) {
      if (kind == Note::kValues && !numbers.has_known()) return;
      if (count_ == capacity_) {
        has_lost_one_ = has_lost_one_ || kind != Note::kCorrected;
        return;
      }
      ++count_;
    }
    notes_[at].subgraph = subgraph;
    notes_[at].tensor = tensor;
    notes_[at].kind = kind;
    notes_[at].numbers = numbers;
  }

  // Whether a note that could bear on a verdict has found no room. From then on, a rule may find a
  // fault that is not there.
  constexpr bool has_lost_one() const { return has_lost_one_; }

  // Where room is scarce, drops the notes for which `is_wanted(const Note&)` fails.
  template <class IsWanted>
  constexpr void keep_if(IsWanted&& is_wanted) {
    for (size_t at = is_for_all_ ? 0 : count_; at-- > 0;) {
      if (!is_wanted(notes_[at])) notes_[at] = notes_[--count_];
    }
  }
  constexpr bool is_half_full() const { return 2 * count_ >= capacity_; }

 private:
  constexpr const Note& note_of(uint32_t subgraph, int32_t tensor, bool is_values) const {
    const size_t at = tensor >= 0 ? find(subgraph, tensor, is_values) : count_;
    return at != count_ ? notes_[at] : NoNote<>::kNote;
  }

  // Its place; or the count.
  constexpr size_t find(uint32_t subgraph, int32_t tensor, bool is_values) const {
    if (is_for_all_)
      return 2 * (first_tensors_[subgraph] + static_cast<size_t>(tensor)) + (is_values ? 1 : 0);
    size_t at = 0;
    while (at != count_ && (notes_[at].tensor != tensor || notes_[at].subgraph != subgraph ||
                            (notes_[at].kind == Note::kValues) != is_values))
      ++at;
    return at;
  }

  Note* notes_ = nullptr;
  const size_t* first_tensors_ = nullptr;
  size_t capacity_ = 0;
  size_t count_ = 0;
  bool is_for_all_ = false;
  bool keeps_only_rewritten_ = false;
  bool has_lost_one_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NOTES_HPP_
