// A sorted set of names in a fixed array, each with its NUL.
#ifndef PREFLITE_DETAIL_OPS_NAME_POOL_HPP_
#define PREFLITE_DETAIL_OPS_NAME_POOL_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../op_id.hpp"

namespace preflite {
namespace detail {

template <size_t kBytes>
class NamePool {
 public:
  constexpr size_t size() const { return count_; }

  constexpr const uint8_t* operator[](size_t index) const {
    size_t at = 0;
    for (; index > 0; --index) at = after(at);
    return bytes_ + at;
  }

  template <class Char>
  constexpr bool contains(const Char* name) const {
    const size_t at = place_of(name);
    return at < used_ && compare_names(bytes_ + at, name) == 0;
  }

  // False, with the pool unchanged, if there is no room.
  template <class Char>
  constexpr bool insert(const Char* name) {
    if (contains(name)) return true;
    const size_t length = name_length(name) + 1;
    if (length > kBytes - used_) return false;
    const size_t at = place_of(name);
    for (size_t i = used_; i > at; --i) bytes_[i - 1 + length] = bytes_[i - 1];
    for (size_t i = 0; i < length; ++i) bytes_[at + i] = static_cast<uint8_t>(name[i]);
    used_ += length;
    ++count_;
    return true;
  }

 private:
  constexpr size_t after(size_t at) const { return at + name_length(bytes_ + at) + 1; }

  // Where `name` is, or belongs.
  template <class Char>
  constexpr size_t place_of(const Char* name) const {
    size_t at = 0;
    while (at < used_ && compare_names(bytes_ + at, name) < 0) at = after(at);
    return at;
  }

  uint8_t bytes_[kBytes] = {};
  size_t count_ = 0;
  size_t used_ = 0;
};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_OPS_NAME_POOL_HPP_
