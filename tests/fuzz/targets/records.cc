#include <preflite/host/records.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  compare_records(sample_graph(), parse_records(as_text(input)), "input", 0.01);
  compare_records_file(sample_graph(), as_text(input), {0.01, true, 2});
}
