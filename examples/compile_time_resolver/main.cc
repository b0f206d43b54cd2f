// A resolver and an arena that cannot drift from their model: the compiler reads the model and
// picks the kernels, and the build writes the arena's size.
#include <stdio.h>

#include <preflite/preflite.hpp>

#include "ModelOpsArena.h"
#include "keyword_int8_model.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

constexpr auto kOps = preflite::ops_of(keyword_int8_model).value();
static_assert(kOps.contains(preflite::Op::kConv2D), "this firmware expects a convolutional model");

alignas(16) uint8_t arena[kModelOpsArenaBytes];

int main() {
  tflite::MicroMutableOpResolver<kOps.size()> resolver;
  const auto result = preflite::register_ops<kOps>(resolver);
  char line[96];
  printf("%u ops in %u bytes: %s\n", resolver.GetRegistrationLength(), unsigned{sizeof arena},
         preflite::describe(result, line));
  return result.ok() ? 0 : 1;
}
