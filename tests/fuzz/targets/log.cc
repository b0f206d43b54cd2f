#include <preflite/host/explain.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  preflite::host::explain_log(as_text(input), input.size() % 2 == 0 ? &sample_graph() : nullptr);
}
