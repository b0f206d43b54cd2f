// At boot, name every op that the model needs and the resolver lacks.
#include <stdio.h>

#include <preflite/preflite.hpp>

#include "keyword_int8_model.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

int main() {
  tflite::MicroMutableOpResolver<5> resolver;
  resolver.AddConv2D();
  resolver.AddFullyConnected();
  resolver.AddReshape();
#ifndef FORGET_OPS
  resolver.AddDepthwiseConv2D();
  resolver.AddSoftmax();
#endif

  const preflite::Bytes model{keyword_int8_model, keyword_int8_model_len};
  if (!preflite::is_aligned_for_tflm(model)) puts("the model is not aligned");

  char line[96];
  const auto result = preflite::check_ops(model, resolver, [&](const preflite::MissingOp& missing) {
    puts(preflite::describe(missing, line));
  });
  if (result.error().code != preflite::ErrorCode::kMissingOp)
    puts(preflite::describe(result, line));
  return result.ok() ? 0 : 1;
}
