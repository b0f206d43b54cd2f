#include <preflite/detail/tflm/custom_key.hpp>
#include <preflite/host/flexbuffer.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  if (const auto json = preflite::host::decode_flexbuffer(input)) require(!json->compact().empty());
  using preflite::detail::tflm::CustomKey;
  for (const CustomKey key : {CustomKey("T"), CustomKey("fft_length", 1)}) {
    const auto value = key.value_in(input);
    require(value.is_sound || value.whole() == 0);
  }
}
