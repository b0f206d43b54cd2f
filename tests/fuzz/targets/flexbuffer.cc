#include <preflite/host/flexbuffer.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  if (const auto json = preflite::host::decode_flexbuffer(input)) require(!json->compact().empty());
  preflite::detail::flex_map_count(input, "fft_length");
}
