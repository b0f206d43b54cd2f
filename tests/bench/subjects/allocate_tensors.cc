// TFLM's own AllocateTensors, for the ops of person_detect, on a TFLM that you have built.
#include <stdarg.h>

#include "../subject.hpp"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

extern "C" void DebugLog(const char* /*format*/, va_list /*arguments*/) {}

int subject(const uint8_t* model, size_t /*size*/) {
  // The image has too little RAM, so the arena lies in the PSRAM of QEMU's mps2-an386.
  constexpr uintptr_t kPsram = 0x21000000;
  constexpr size_t kArenaBytes = 1000000;
  tflite::MicroMutableOpResolver<5> resolver;
  resolver.AddAveragePool2D();
  resolver.AddConv2D();
  resolver.AddDepthwiseConv2D();
  resolver.AddReshape();
  resolver.AddSoftmax();
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* arena = reinterpret_cast<uint8_t*>(kPsram);
  tflite::MicroInterpreter interpreter(tflite::GetModel(model), resolver, arena, kArenaBytes);
  return interpreter.AllocateTensors();
}
