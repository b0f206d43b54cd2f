#include <preflite/host/c_array.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  require(has_model_identifier(pick_array(find_model_arrays(as_text(input)), "input", "").bytes()));
}
