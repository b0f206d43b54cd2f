// What the manual and tests/tflm/ use of TFLM, so that they can be compiled where there is none.
#ifndef PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_
#define PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_

#include <stddef.h>

#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

struct TfLiteTensor {
  struct {
    char* raw;
    int8_t* int8;
  } data;
  size_t bytes;
};

namespace tflite {

struct MicroOpResolver {
  template <unsigned int kCapacity>
  MicroOpResolver(const MicroMutableOpResolver<kCapacity>& resolver);
  const TFLMRegistration* FindOp(BuiltinOperator op) const;
  const TFLMRegistration* FindOp(const char* op) const;
};

struct MicroAllocator {
  static MicroAllocator* Create(uint8_t* arena, size_t size);
};

struct MicroResourceVariables {
  static MicroResourceVariables* Create(MicroAllocator* allocator, int count);
};

const void* GetModel(const void* bytes);

struct MicroInterpreter {
  MicroInterpreter(const void* model, const MicroOpResolver& resolver, uint8_t* arena, size_t size,
                   MicroResourceVariables* variables = nullptr);
  TfLiteStatus AllocateTensors();
  TfLiteStatus Invoke();
  TfLiteTensor* input(size_t index);
  TfLiteTensor* output(size_t index);
  size_t outputs_size() const;
  size_t arena_used_bytes() const;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_
