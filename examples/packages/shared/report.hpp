// Checks a model while compiling, and again when the firmware runs.
#ifndef PREFLITE_EXAMPLE_REPORT_HPP_
#define PREFLITE_EXAMPLE_REPORT_HPP_

#include <stdio.h>

#include <preflite/tflm.hpp>

#include "model.h"

// With TFLM, give these to preflite::register_ops, and size the arena by kArenaBytes.
constexpr auto kOps = preflite::ops_of(kModel).value();
constexpr auto kView = preflite::open_model(kModel).value();
static_assert(preflite::check_model<kOps>(kView).ok(), "TFLM would not run the model");
constexpr auto kArenaBytes =
    preflite::arena_bytes<kOps, preflite::workspace_words(kView)>(kView).value();

// `bytes` might as well have come over the air.
inline void report_on(preflite::Bytes bytes, void (*print_line)(const char*)) {
  char line[128];
  const auto model = preflite::open_model(bytes);
  if (!model.ok()) {
    print_line("the model is damaged");
    return;
  }
  const auto verdict = preflite::check_model<kOps>(
      model.value(),
      [&](const preflite::ModelFault& fault) { print_line(preflite::describe(fault, line)); });
  if (!verdict.ok()) return;
  snprintf(line, sizeof line, "ok: %u ops, in an arena of %u bytes",
           static_cast<unsigned>(kOps.size()), static_cast<unsigned>(kArenaBytes));
  print_line(line);
}

#endif  // PREFLITE_EXAMPLE_REPORT_HPP_
