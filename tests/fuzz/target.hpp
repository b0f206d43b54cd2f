// What the fuzz targets share. Each defines fuzz(); refusing its input with InputError is fine.
#ifndef PREFLITE_TESTS_FUZZ_TARGET_HPP_
#define PREFLITE_TESTS_FUZZ_TARGET_HPP_

#include <cstdlib>
#include <preflite/host/graph.hpp>

#include "../support/files.hpp"

void fuzz(preflite::Bytes input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline preflite::host::TextFile as_text(preflite::Bytes input) {
  return {"input.h", preflite::host::view_of(input)};
}

// A sound model, for the targets that judge text against one.
const preflite::host::Graph& sample_graph();

#endif  // PREFLITE_TESTS_FUZZ_TARGET_HPP_
