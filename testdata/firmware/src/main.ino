// The manual's project. It has two faults: SOFTMAX is not added, and the arena is too small.
#include "incbin.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

INCBIN(Keyword, "../../keyword_int8.tflite");
alignas(16) uint8_t arena[1024];

void setup() {
  static tflite::MicroMutableOpResolver<4> ops;
  ops.AddConv2D();
  ops.AddDepthwiseConv2D();
  ops.AddReshape();
  ops.AddFullyConnected();
  static tflite::MicroInterpreter net(tflite::GetModel(gKeywordData), ops, arena, sizeof arena);
  net.AllocateTensors();
}

void loop() {}
