#include <preflite/host/image.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  for (const preflite::host::FoundModel& model : preflite::host::find_models("input", input))
    require(model.fault.empty() == preflite::open_model(model.bytes).ok());
}
