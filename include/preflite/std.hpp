/// @file
/// Opt in to the standard library: views work with `<algorithm>`, and Bytes takes containers.
///
/// It is the one header outside `host/` that includes standard headers, so preflite.hpp leaves it
/// out. Iterators give values, not references, and are otherwise random-access.
#ifndef PREFLITE_STD_HPP_
#define PREFLITE_STD_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "preflite.hpp"

/// @cond
namespace preflite {
namespace detail {

template <class Container,
          bool kIsView = std::is_trivially_copyable<Container>::value && !__is_trivial(Container)>
struct Ownership {};

template <class Container>
struct Ownership<Container, false> {
  using Owner = Container;
};

template <class Container>
struct ByteContainer<Container,
                     std::enable_if_t<sizeof(*std::declval<const Container&>().data()) == 1 &&
                                      sizeof(std::declval<const Container&>().size()) != 0>>
    : Ownership<Container> {
  using Type = Container;
};

}  // namespace detail
}  // namespace preflite

namespace std {

template <class Source, class Value>
struct iterator_traits<preflite::detail::IndexIterator<Source, Value>> {
  using iterator_category = random_access_iterator_tag;
  using value_type = Value;
  using difference_type = ptrdiff_t;
  using reference = Value;
  using pointer = void;
};

}  // namespace std
/// @endcond

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_STD_HPP_
