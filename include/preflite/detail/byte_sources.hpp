// Which types Bytes can be made from.
#ifndef PREFLITE_DETAIL_BYTE_SOURCES_HPP_
#define PREFLITE_DETAIL_BYTE_SOURCES_HPP_

#include "config.hpp"

namespace preflite {
namespace detail {

template <class T>
T& any_lvalue();

// Whether a T keeps its bytes elsewhere, so that its own address is a slip: a pointer, a container,
// a view or a smart pointer. A std::array, being trivial, holds its own.
template <class T>
constexpr auto points_elsewhere(const T* /*object*/) -> decltype(any_lvalue<T>().data(), true) {
  return !__is_trivial(T);
}
template <class T>
constexpr auto points_elsewhere(const T* /*object*/)
    -> decltype(any_lvalue<T>().reset(), &*any_lvalue<T>().get(), true) {
  return true;
}
template <class T>
constexpr bool points_elsewhere(T* const* /*object*/) {
  return true;
}
constexpr bool points_elsewhere(const void* /*object*/) { return false; }

// std.hpp gives this a member `Type` for containers of bytes; and `Owner` for those that own them.
template <class Container, class = void>
struct ByteContainer;

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_BYTE_SOURCES_HPP_
