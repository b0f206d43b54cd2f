// An iterator over anything that has operator[]. std.hpp gives it the standard traits.
#ifndef PREFLITE_DETAIL_INDEX_ITERATOR_HPP_
#define PREFLITE_DETAIL_INDEX_ITERATOR_HPP_

#include <stddef.h>

namespace preflite {
namespace detail {

// Stands for a container that is too large to copy into an iterator.
template <class Container>
struct Borrowed {
  constexpr auto operator[](size_t index) const { return (*container)[index]; }

  const Container* container = nullptr;
};

// `Source` is a copy of a small view, or a Borrowed container. It yields values, not references.
template <class Source, class Value>
class IndexIterator {
 public:
  constexpr IndexIterator() = default;
  constexpr IndexIterator(Source source, size_t index) : source_(source), index_(index) {}

  constexpr Value operator*() const { return source_[index_]; }
  constexpr Value operator[](ptrdiff_t steps) const { return *(*this + steps); }

  constexpr IndexIterator& operator+=(ptrdiff_t steps) {
    index_ += static_cast<size_t>(steps);
    return *this;
  }
  constexpr IndexIterator& operator-=(ptrdiff_t steps) { return *this += -steps; }
  constexpr IndexIterator& operator++() { return *this += 1; }
  constexpr IndexIterator& operator--() { return *this -= 1; }
  constexpr IndexIterator operator++(int) { return ++*this - 1; }
  constexpr IndexIterator operator--(int) { return --*this + 1; }

  friend constexpr IndexIterator operator+(IndexIterator at, ptrdiff_t steps) {
    return at += steps;
  }
  friend constexpr IndexIterator operator+(ptrdiff_t steps, IndexIterator at) {
    return at += steps;
  }
  friend constexpr IndexIterator operator-(IndexIterator at, ptrdiff_t steps) {
    return at -= steps;
  }
  constexpr ptrdiff_t operator-(const IndexIterator& other) const {
    return static_cast<ptrdiff_t>(index_ - other.index_);
  }

  constexpr bool operator==(const IndexIterator& other) const { return index_ == other.index_; }
  constexpr bool operator!=(const IndexIterator& other) const { return index_ != other.index_; }
  constexpr bool operator<(const IndexIterator& other) const { return index_ < other.index_; }
  constexpr bool operator>(const IndexIterator& other) const { return index_ > other.index_; }
  constexpr bool operator<=(const IndexIterator& other) const { return index_ <= other.index_; }
  constexpr bool operator>=(const IndexIterator& other) const { return index_ >= other.index_; }

 private:
  Source source_{};
  size_t index_ = 0;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_INDEX_ITERATOR_HPP_
