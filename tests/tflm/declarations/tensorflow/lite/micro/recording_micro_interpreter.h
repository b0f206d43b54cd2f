// What tests/tflm/ uses of TFLM, so that clang-tidy can read it where there is no TFLM.
#ifndef PREFLITE_TESTS_TFLM_DECLARATIONS_H_
#define PREFLITE_TESTS_TFLM_DECLARATIONS_H_

#include <stddef.h>

#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

struct TfLiteTensor {
  struct {
    char* raw;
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

struct RecordingMicroInterpreter {
  RecordingMicroInterpreter(const void* model, const MicroOpResolver& resolver, uint8_t* arena,
                            size_t size, MicroResourceVariables* variables = nullptr);
  TfLiteStatus AllocateTensors();
  TfLiteStatus Invoke();
  TfLiteTensor* input(size_t index);
  TfLiteTensor* output(size_t index);
  size_t outputs_size() const;
  const RecordingMicroInterpreter& GetMicroAllocator() const;
  const RecordingMicroInterpreter* GetSimpleMemoryAllocator() const;
  size_t GetNonPersistentUsedBytes() const;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_DECLARATIONS_H_
