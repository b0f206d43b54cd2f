// What the rules find out about tensors, beyond what the file stores.
#ifndef PREFLITE_DETAIL_TFLM_NOTES_HPP_
#define PREFLITE_DETAIL_TFLM_NOTES_HPP_

#include <stddef.h>
#include <stdint.h>

#include "ints.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct TensorRef {
  uint32_t subgraph;
  int32_t index;  // Negative for an omitted tensor.
};

struct Note {
  enum Kind : uint8_t {
    kNothing,
    kValues,     // It is a small integer tensor, and has these, in row order.
    kRewritten,  // Its kernel replaces the stored shape with this one.
    kSurplus,    // Its op writes this shape at the start; the other stored elements mean nothing.
    kCorner,     // The same, but each element lies at its index in the stored shape.
    kCorrected,  // Its op makes this shape. A fault has told so, and what follows is not told.
  };

  TensorRef tensor{};
  Kind kind = kNothing;
  Ints numbers{};
};

// A tensor may have one note of its values, and one of its shape. The caller owns the memory.
class Notes {
 public:
  // Without any room, the rules go by the stored shapes and the constants.
  constexpr Notes() = default;
  // Room for a few, which are searched. Few tensors have one, and none needs it for long.
  constexpr Notes(Note* room, size_t capacity) : notes_(room), capacity_(capacity) {}
  // Room for two for each tensor. `first_tensors` counts those before each subgraph.
  static constexpr Notes for_all(Note* room, const size_t* first_tensors) {
    Notes notes(room, 0);
    notes.first_tensors_ = first_tensors;
    return notes;
  }

  // The other kinds tell of shapes that TFLM never sees, or of values that it never looks ahead to.
  constexpr void keep_only_rewritten() { keeps_only_rewritten_ = true; }

  // These give null if there is none.
  constexpr const Note* shape_of(TensorRef tensor) const { return find(tensor, false); }
  constexpr const Note* values_of(TensorRef tensor) const { return find(tensor, true); }

  constexpr void put(TensorRef tensor, Note::Kind kind, const Ints& numbers) {
    if (tensor.index < 0 || (keeps_only_rewritten_ && kind != Note::kRewritten)) return;
    const bool is_values = kind == Note::kValues;
    Note* note =
        first_tensors_ != nullptr ? &own_place(tensor, is_values) : find(tensor, is_values);
    if (note == nullptr && is_values && !numbers.has_known()) return;
    if (note == nullptr && count_ != capacity_) note = notes_ + count_++;
    if (note == nullptr) {
      has_lost_one_ = has_lost_one_ || kind != Note::kCorrected;
      return;
    }
    note->tensor = tensor;
    note->kind = kind;
    note->numbers = numbers;
  }

  // Whether a note that could bear on a verdict has found no room since this was last asked.
  constexpr bool take_loss() {
    const bool had_lost_one = has_lost_one_;
    has_lost_one_ = false;
    return had_lost_one;
  }

  // Once room runs short, drops the notes for which `is_wanted(TensorRef)` fails.
  template <class IsWanted>
  constexpr void make_room(IsWanted&& is_wanted) {
    if (2 * count_ < capacity_) return;
    for (size_t at = count_; at-- > 0;) {
      if (!is_wanted(notes_[at].tensor)) notes_[at] = notes_[--count_];
    }
  }

  // Frees the room that a subgraph's notes take, where room is scarce.
  constexpr void forget(uint32_t subgraph) {
    for (size_t at = count_; at-- > 0;) {
      if (notes_[at].tensor.subgraph == subgraph) notes_[at] = notes_[--count_];
    }
  }

 private:
  constexpr Note& own_place(TensorRef tensor, bool is_values) const {
    const size_t number = first_tensors_[tensor.subgraph] + static_cast<size_t>(tensor.index);
    return notes_[2 * number + (is_values ? 1 : 0)];
  }

  constexpr Note* find(TensorRef tensor, bool is_values) const {
    if (first_tensors_ != nullptr && tensor.index >= 0) {
      Note& note = own_place(tensor, is_values);
      return note.kind != Note::kNothing ? &note : nullptr;
    }
    for (size_t at = 0; at < count_; ++at) {
      Note& note = notes_[at];
      if (note.tensor.index == tensor.index && note.tensor.subgraph == tensor.subgraph &&
          (note.kind == Note::kValues) == is_values)
        return &note;
    }
    return nullptr;
  }

  Note* notes_ = nullptr;
  const size_t* first_tensors_ = nullptr;
  size_t capacity_ = 0;
  size_t count_ = 0;
  bool keeps_only_rewritten_ = false;
  bool has_lost_one_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_NOTES_HPP_
