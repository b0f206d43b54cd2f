#include <preflite/host/gate.hpp>
#include <preflite/host/registration.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  if (input.size() % 8 == 0) parse_op_list(as_text(input));
  gate_model(sample_graph(), parse_contract(as_text(input)));
}
