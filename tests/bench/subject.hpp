// What the harnesses measure. Each file in subjects/ defines it.
#ifndef PREFLITE_TESTS_BENCH_SUBJECT_HPP_
#define PREFLITE_TESTS_BENCH_SUBJECT_HPP_

#include <stddef.h>
#include <stdint.h>

// Returns 0 if it accepts the model.
extern "C" int subject(const uint8_t* model, size_t size);

// Stands for a resolver's lookup. The harness defines it, so it is outside every flash figure.
extern "C" const void* find_op(int32_t code, const char* custom_name);

struct Registered {
  enum Builtin : int32_t {};

  static const void* FindOp(Builtin code) { return find_op(code, nullptr); }
  static const void* FindOp(const char* name) { return find_op(32, name); }
};

// Stands for the arena, which firmware has anyway. The harness defines it too.
constexpr size_t kWorkspaceWords = 1024;
extern "C" uint32_t workspace[kWorkspaceWords];

#endif  // PREFLITE_TESTS_BENCH_SUBJECT_HPP_
