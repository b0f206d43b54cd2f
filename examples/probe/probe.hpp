// Prints the sizes of TFLM's structs in your own build, for `preflite memory --probe LOG`.
#ifndef PREFLITE_EXAMPLES_PROBE_HPP_
#define PREFLITE_EXAMPLES_PROBE_HPP_

#include "tensorflow/lite/micro/micro_op_resolver.h"

// Compile probe.cc with TFLM's own flags, and call this once with your resolver. It prints through
// MicroPrintf, and works in `arena`, which must hold 4 KB and must not be in use.
void preflite_probe(const tflite::MicroOpResolver& resolver, uint8_t* arena, size_t arena_bytes);

#endif  // PREFLITE_EXAMPLES_PROBE_HPP_
