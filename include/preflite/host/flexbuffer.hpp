/// @file
/// Reads the FlexBuffers in which custom ops keep their options.
#ifndef PREFLITE_HOST_FLEXBUFFER_HPP_
#define PREFLITE_HOST_FLEXBUFFER_HPP_

#include <cstdint>
#include <optional>
#include <string>

#include "json.hpp"

namespace preflite {
namespace host {

/// The largest FlexBuffer that is decoded. Larger options are compiled code, not settings.
constexpr size_t kMaxFlexBufferBytes = size_t{1} << 20;

/// A FlexBuffer as JSON, which borrows its blobs; nothing if the bytes are not a sound one.
inline std::optional<Json> decode_flexbuffer(Bytes bytes);

}  // namespace host
}  // namespace preflite

#include "detail/support/flex_reader.hpp"

#endif  // PREFLITE_HOST_FLEXBUFFER_HPP_
