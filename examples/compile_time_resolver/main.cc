// A resolver that cannot drift from its model: the compiler reads the model and picks the kernels.
#include <stdio.h>

#include <preflite/preflite.hpp>

#include "keyword_int8_model.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

constexpr auto kOps = preflite::ops_of(keyword_int8_model).value();
static_assert(kOps.contains(preflite::Op::kConv2D), "this firmware expects a convolutional model");

int main() {
  tflite::MicroMutableOpResolver<kOps.size()> resolver;
  const auto result = preflite::register_ops<kOps>(resolver);
  char line[96];
  printf("%u ops: %s\n", resolver.GetRegistrationLength(), preflite::describe(result, line));
  return result.ok() ? 0 : 1;
}
