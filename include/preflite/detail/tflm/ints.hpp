// A short list of whole numbers: a shape, or the values of a tensor that describes one.
#ifndef PREFLITE_DETAIL_TFLM_INTS_HPP_
#define PREFLITE_DETAIL_TFLM_INTS_HPP_

#include <stdint.h>

#include "../saturating.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Stands for a number that only a run can tell.
constexpr int64_t kUnknown = INT32_MIN;

constexpr int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
constexpr int64_t greater(int64_t a, int64_t b) { return a < b ? b : a; }
constexpr int64_t clamped(int64_t value, int64_t low, int64_t high) {
  return greater(low, lesser(value, high));
}

constexpr int32_t narrowed(int64_t value) {
  return static_cast<int32_t>(clamped(value, INT32_MIN, INT32_MAX));
}

// Of two sizes; it stops at kHuge, and a negative size counts as 1.
constexpr int64_t product(int64_t a, int64_t b) {
  return static_cast<int64_t>(
      times(static_cast<uint64_t>(a < 0 ? 1 : a), static_cast<uint64_t>(b < 0 ? 1 : b)));
}

// A model may hold any divisor. A rule refuses one that is not positive, so the result is moot.
constexpr int64_t quotient(int64_t a, int64_t b) { return b > 0 ? a / b : a; }
constexpr int64_t quotient_rounded_up(int64_t a, int64_t b) { return quotient(a + b - 1, b); }

class Ints {
 public:
  static constexpr int64_t kCapacity = 8;

  // It counts the numbers past its capacity, but does not keep them.
  constexpr int64_t size() const { return size_; }
  constexpr bool is_whole() const { return size_ <= kCapacity; }

  // A negative place counts from the end. Outside the list is 1, as broadcasting has it.
  constexpr int64_t operator[](int64_t place) const {
    return holds(place) ? numbers_[place < 0 ? place + size_ : place] : 1;
  }

  // Numbers stop at the limits of an int32, which no real size reaches.
  constexpr Ints& set(int64_t place, int64_t number) {
    const int64_t kept = number == kUnknown ? kUnknown : clamped(number, -INT32_MAX, INT32_MAX);
    if (holds(place)) numbers_[place < 0 ? place + size_ : place] = static_cast<int32_t>(kept);
    return *this;
  }
  constexpr Ints& push(int64_t number) {
    if (size_ < INT32_MAX) ++size_;
    return set(-1, number);
  }
  // Appends the numbers of `other` from place `from` up to, but without, place `to`.
  constexpr Ints& append(const Ints& other, int64_t from = 0, int64_t to = INT32_MAX) {
    for (int64_t at = greater(from, 0); at < lesser(to, other.size_); ++at) push(other[at]);
    return *this;
  }

  // Counts so many more numbers, past the capacity.
  constexpr void count_in(int32_t more) { size_ += more; }

  constexpr Ints without(int64_t place) const {
    return Ints().append(*this, 0, place).append(*this, place + 1);
  }
  constexpr Ints with_inserted(int64_t place, int64_t number) const {
    return Ints().append(*this, 0, place).push(number).append(*this, place);
  }
  constexpr Ints without_ones() const {
    Ints kept;
    for (int64_t at = 0; at < size_; ++at) {
      if ((*this)[at] != 1) kept.push((*this)[at]);
    }
    return kept;
  }

  constexpr bool has(int64_t number) const {
    for (int64_t at = 0; at < lesser(size_, kCapacity); ++at) {
      if (numbers_[at] == number) return true;
    }
    return false;
  }

  constexpr bool has_known() const {
    for (int64_t at = 0; at < lesser(size_, kCapacity); ++at) {
      if (numbers_[at] != kUnknown) return true;
    }
    return false;
  }

  constexpr int64_t elements() const {
    int64_t count = 1;
    for (int64_t at = 0; at < lesser(size_, kCapacity); ++at) count = product(count, numbers_[at]);
    return count;
  }

  // As a shape: how many elements lie in one step along an axis, which counts from the end.
  constexpr int64_t stride(int64_t axis) const {
    int64_t count = 1;
    for (int64_t at = -1; at > axis; --at) count = product(count, (*this)[at]);
    return count;
  }

  // As shapes: whether this has the rank of `other`, and is nowhere smaller.
  constexpr bool covers(const Ints& other) const {
    for (int64_t at = 0; at < lesser(size_, kCapacity); ++at) {
      if (numbers_[at] < other[at]) return false;
    }
    return size_ == other.size_;
  }
  // As shapes: whether they differ by leading 1s at most.
  constexpr bool extends_to(const Ints& other) const {
    for (int64_t at = -1; at >= -greater(size_, other.size_); --at) {
      if ((*this)[at] != other[at]) return false;
    }
    return true;
  }
  // As shapes: whether this is `other` with any number of 1s behind it.
  constexpr bool adds_ones_to(const Ints& other) const {
    return size_ >= other.size_ && Ints().append(*this, 0, other.size_) == other &&
           Ints().append(*this, other.size_).elements() == 1;
  }

  friend constexpr bool operator==(const Ints& a, const Ints& b) {
    return a.size_ == b.size_ && a.extends_to(b);
  }
  friend constexpr bool operator!=(const Ints& a, const Ints& b) { return !(a == b); }

 private:
  constexpr bool holds(int64_t place) const {
    const int64_t at = place < 0 ? place + size_ : place;
    return at >= 0 && at < size_ && at < kCapacity;
  }

  int32_t size_ = 0;
  int32_t numbers_[kCapacity] = {};
};

template <class... Numbers>
constexpr Ints ints(Numbers... numbers) {
  const int64_t listed[] = {static_cast<int64_t>(numbers)...};
  Ints all;
  for (const int64_t number : listed) all.push(number);
  return all;
}

// A shape of which only the rank is known.
constexpr Ints unknown_like(Ints shape) {
  for (int64_t axis = 0; axis < lesser(shape.size(), Ints::kCapacity); ++axis)
    shape.set(axis, kUnknown);
  return shape;
}

constexpr bool can_broadcast(const Ints& a, const Ints& b) {
  for (int64_t at = -1; at >= -lesser(a.size(), b.size()); --at) {
    if (a[at] != b[at] && a[at] != 1 && b[at] != 1) return false;
  }
  return true;
}

constexpr Ints broadcast(const Ints& a, const Ints& b) {
  Ints both;
  for (int64_t at = -greater(a.size(), b.size()); at < 0; ++at)
    both.push(a[at] == 1 ? b[at] : a[at]);
  return both;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_INTS_HPP_
