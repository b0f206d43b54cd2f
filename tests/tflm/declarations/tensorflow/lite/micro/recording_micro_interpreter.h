// Declares the interpreter that tells the arena's head from its tail.
#ifndef PREFLITE_TESTS_TFLM_RECORDING_MICRO_INTERPRETER_H_
#define PREFLITE_TESTS_TFLM_RECORDING_MICRO_INTERPRETER_H_

#include "micro_interpreter.h"

namespace tflite {

struct RecordingMicroInterpreter : MicroInterpreter {
  using MicroInterpreter::MicroInterpreter;
  const RecordingMicroInterpreter& GetMicroAllocator() const;
  const RecordingMicroInterpreter* GetSimpleMemoryAllocator() const;
  size_t GetNonPersistentUsedBytes() const;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_RECORDING_MICRO_INTERPRETER_H_
