// A short list of whole numbers: a shape, or the values of a tensor that describes one.
#ifndef PREFLITE_DETAIL_TFLM_INTS_HPP_
#define PREFLITE_DETAIL_TFLM_INTS_HPP_

#include <stdint.h>

#include "../saturating.hpp"
#include "int.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class Ints {
 public:
  static constexpr int32_t kCapacity = 8;

  // It counts the numbers past its capacity, but does not keep them.
  constexpr int32_t size() const { return size_; }
  constexpr bool is_whole() const { return size_ <= kCapacity; }

  // A negative place counts from the end. Outside the list is 1, as broadcasting has it.
  constexpr Int operator[](Int place) const {
    const uint32_t at = index_of(place);
    return at < held() ? numbers_[at] : 1;
  }

  constexpr Ints& set(Int place, Int number) {
    const uint32_t at = index_of(place);
    if (at < held()) numbers_[at] = number.value;
    return *this;
  }
  constexpr Ints& push(Int number) {
    if (size_ < kCapacity) numbers_[size_] = number.value;
    if (size_ < INT32_MAX) ++size_;
    return *this;
  }
  // Appends the numbers of `other` from place `from` up to, but without, place `to`.
  constexpr Ints& append(const Ints& other, Int from = 0, Int to = INT32_MAX) {
    for (int32_t at = greater(from, 0).value; at < other.size_ && at < to.value; ++at)
      push(other[at]);
    return *this;
  }

  constexpr Ints without(Int place) const {
    return Ints().append(*this, 0, place).append(*this, place + 1);
  }
  constexpr Ints with_inserted(Int place, Int number) const {
    return Ints().append(*this, 0, place).push(number).append(*this, place);
  }

  // How many of those that it keeps are `number`.
  constexpr uint32_t count_of(Int number) const {
    uint32_t count = 0;
    for (uint32_t at = 0; at < held(); ++at) count += numbers_[at] == number.value ? 1U : 0U;
    return count;
  }
  constexpr bool has(Int number) const { return count_of(number) != 0; }
  constexpr bool has_negative() const {
    for (uint32_t at = 0; at < held(); ++at) {
      if (numbers_[at] < 0) return true;
    }
    return false;
  }
  constexpr bool has_known() const { return count_of(kUnknown) != held(); }

  // As a shape: how many elements lie in one step along an axis, which counts from the end.
  constexpr Int stride(int32_t axis) const {
    Int count = 1;
    for (int32_t at = -1; at > axis; --at) count = product(count, (*this)[at]);
    return count;
  }
  constexpr Int elements() const { return stride(-1 - size_); }

  // As shapes: whether this has the rank of `other`, and is nowhere smaller.
  constexpr bool covers(const Ints& other) const {
    for (uint32_t at = 0; at < held(); ++at) {
      if (numbers_[at] < other.numbers_[at]) return false;
    }
    return size_ == other.size_;
  }
  // As shapes: whether they differ by leading 1s at most.
  constexpr bool extends_to(const Ints& other) const {
    for (int32_t at = -1; at >= -size_ || at >= -other.size_; --at) {
      if ((*this)[at] != other[at]) return false;
    }
    return true;
  }
  // As shapes: whether this is `other` with any number of 1s behind it.
  constexpr bool adds_ones_to(const Ints& other) const {
    for (int32_t at = 0; at < size_; ++at) {
      if ((*this)[at] != other[at]) return false;
    }
    return size_ >= other.size_;
  }
  // As shapes: whether they differ by 1s at most, wherever those are.
  constexpr bool has_layout_of(const Ints& other) const {
    for (int32_t at = 0, theirs = 0; at < size_ || theirs < other.size_; ++at, ++theirs) {
      while (at < size_ && (*this)[at] == 1) ++at;
      while (theirs < other.size_ && other[theirs] == 1) ++theirs;
      if ((*this)[at] != other[theirs]) return false;
    }
    return true;
  }

  friend constexpr bool operator==(const Ints& a, const Ints& b) {
    return a.size_ == b.size_ && a.extends_to(b);
  }
  friend constexpr bool operator!=(const Ints& a, const Ints& b) { return !(a == b); }

 private:
  constexpr uint32_t held() const {
    return static_cast<uint32_t>(size_ < kCapacity ? size_ : kCapacity);
  }
  // A place before the start wraps to far past the end.
  constexpr uint32_t index_of(Int place) const {
    return static_cast<uint32_t>(place.value < 0 ? place.value + size_ : place.value);
  }

  int32_t size_ = 0;
  int32_t numbers_[kCapacity] = {};
};

template <class... Numbers>
constexpr Ints ints(Numbers... numbers) {
  const Int listed[] = {numbers...};
  Ints all;
  for (const Int number : listed) all.push(number);
  return all;
}

// A shape of which only the rank is known.
constexpr Ints unknown_like(Ints shape) {
  for (int32_t axis = 0; axis < Ints::kCapacity; ++axis) shape.set(axis, kUnknown);
  return shape;
}

constexpr bool can_broadcast(const Ints& a, const Ints& b) {
  for (int32_t at = -1; at >= -a.size() && at >= -b.size(); --at) {
    if (a[at] != b[at] && a[at] != 1 && b[at] != 1) return false;
  }
  return true;
}

constexpr Ints broadcast(const Ints& a, const Ints& b) {
  Ints both;
  for (int32_t at = -greater(a.size(), b.size()).value; at < 0; ++at)
    both.push(a[at] == 1 ? b[at] : a[at]);
  return both;
}

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_INTS_HPP_
