// Range-for over anything that has operator[].
#ifndef PREFLITE_DETAIL_INDEX_ITERATOR_HPP_
#define PREFLITE_DETAIL_INDEX_ITERATOR_HPP_

#include <stddef.h>

namespace preflite {
namespace detail {

// `Source` is a copy of a small view, or a reference to a container.
template <class Source, class Value>
class IndexIterator {
 public:
  constexpr IndexIterator(Source source, size_t index) : source_(source), index_(index) {}

  constexpr Value operator*() const { return source_[index_]; }
  constexpr IndexIterator& operator++() {
    ++index_;
    return *this;
  }
  constexpr bool operator==(const IndexIterator& other) const { return index_ == other.index_; }
  constexpr bool operator!=(const IndexIterator& other) const { return index_ != other.index_; }

 private:
  Source source_;
  size_t index_;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_INDEX_ITERATOR_HPP_
