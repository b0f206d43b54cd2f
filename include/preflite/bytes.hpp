/// @file
/// A model's bytes.
#ifndef PREFLITE_BYTES_HPP_
#define PREFLITE_BYTES_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "detail/byte_sources.hpp"

namespace preflite {

/// A borrowed run of bytes at any address. They must outlive, unchanged, all that is read from
/// them.
class Bytes {
 public:
  /// No bytes.
  constexpr Bytes() = default;

  /// `size` bytes at `data`. Any integer type serves as the size; a negative one means none.
  template <class Size>
  constexpr Bytes(const uint8_t* data, Size size)
      : data_(data), size_(size > 0 ? static_cast<size_t>(size) : 0) {}

  /// The same for `char` and other buffers, at run time only. The size is still in bytes.
  template <class Element, class Size>
  Bytes(const Element* data, Size size)
      : Bytes(static_cast<const uint8_t*>(static_cast<const void*>(data)), size) {
    static_assert(!detail::points_elsewhere(static_cast<const Element*>(nullptr)),
                  "this is the address of a pointer or a container: pass the address of its bytes");
  }

  /// With `<preflite/std.hpp>`: a `vector`, `array`, `string`, `string_view` or `span` of bytes.
  template <class Container, class = typename detail::ByteContainer<Container>::Type>
  constexpr Bytes(const Container& container) : Bytes(container.data(), container.size()) {}
  /// The bytes of a temporary container would be gone before they are read.
  template <class Container, class = typename detail::ByteContainer<Container>::Owner>
  Bytes(const Container&& container) = delete;

  /// A whole array.
  template <size_t kSize>
  constexpr Bytes(const uint8_t (&array)[kSize]) : data_(array), size_(kSize) {}

  /// The first byte's address.
  constexpr const uint8_t* data() const { return data_; }
  /// The number of bytes.
  constexpr size_t size() const { return size_; }
  /// Whether there are no bytes.
  constexpr bool empty() const { return size_ == 0; }
  /// The start, for range-for.
  constexpr const uint8_t* begin() const { return data_; }
  /// The end, for range-for.
  constexpr const uint8_t* end() const { return data_ + size_; }

 private:
  const uint8_t* data_ = nullptr;
  size_t size_ = 0;
};

/// The alignment that TFLM expects of a model's first byte. preflite itself needs none.
constexpr size_t kTflmAlignment = 16;

/// Whether the model lies where TFLM can read it. At an odd address TFLM faults a Cortex-M0.
inline bool is_aligned_for_tflm(Bytes model) {
  return reinterpret_cast<uintptr_t>(model.data()) % kTflmAlignment == 0;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_BYTES_HPP_
