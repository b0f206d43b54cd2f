#include <preflite/host/arena_size.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  TflmTarget target;
  target.build = parse_target("riscv32");
  target.probed = parse_probe(as_text(input));
  const ArenaSize size = size_arena(sample_graph(), target);
  require(size.arena_bytes >= size.head.head_bytes);
}
