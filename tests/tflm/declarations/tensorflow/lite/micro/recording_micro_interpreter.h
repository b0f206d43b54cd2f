// What real_tflm_test.cc uses of TFLM, so that clang-tidy can read it where there is no TFLM.
#ifndef PREFLITE_TESTS_TFLM_DECLARATIONS_H_
#define PREFLITE_TESTS_TFLM_DECLARATIONS_H_

#include "ModelOps.h"

namespace tflite {

using MicroOpResolver = ModelOps;

const void* GetModel(const void* bytes);

struct RecordingMicroInterpreter {
  RecordingMicroInterpreter(const void* model, const MicroOpResolver& resolver, uint8_t* arena,
                            size_t size);
  TfLiteStatus AllocateTensors();
  TfLiteStatus Invoke();
  const RecordingMicroInterpreter& GetMicroAllocator() const;
  const RecordingMicroInterpreter* GetSimpleMemoryAllocator() const;
  size_t GetNonPersistentUsedBytes() const;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_DECLARATIONS_H_
