// What the harnesses measure. Each file in subjects/ defines it.
#ifndef PREFLITE_TESTS_BENCH_SUBJECT_HPP_
#define PREFLITE_TESTS_BENCH_SUBJECT_HPP_

#include <stddef.h>
#include <stdint.h>

// Returns 0 if it accepts the model.
extern "C" int subject(const uint8_t* model, size_t size);

// Stands for a resolver's lookup. The harness defines it, so it is outside every flash figure.
extern "C" const void* find_op(int32_t code, const char* custom_name);

#endif  // PREFLITE_TESTS_BENCH_SUBJECT_HPP_
