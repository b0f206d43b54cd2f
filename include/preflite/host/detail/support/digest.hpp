// A short stand-in for bytes that nobody wants to read.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_DIGEST_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_DIGEST_HPP_

#include <cstdint>
#include <string>
#include <string_view>

#include "code_points.hpp"
#include "strings.hpp"

namespace preflite {
namespace host {
namespace detail {

// FNV-1a. Contracts store it, so it never changes.
inline uint64_t hash_of(std::string_view bytes, uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

inline std::string hash_text(uint64_t hash) {
  return hex(static_cast<uint32_t>(hash >> 32), 8) + hex(static_cast<uint32_t>(hash), 8);
}

inline std::string size_and_hash(std::string_view bytes) {
  return cat(counted(bytes.size(), "byte"), ", hash ", hash_text(hash_of(bytes)).substr(8));
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_DIGEST_HPP_
