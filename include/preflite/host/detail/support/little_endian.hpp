// A number in a file format that stores its lowest byte first.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_LITTLE_ENDIAN_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_LITTLE_ENDIAN_HPP_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace preflite {
namespace host {
namespace detail {

// The bytes must be there.
inline uint32_t little_endian(std::string_view bytes, size_t at, size_t size) {
  uint32_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<uint8_t>(bytes[at + size]);
  return value;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_LITTLE_ENDIAN_HPP_
