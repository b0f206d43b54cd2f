// Declares how TFLM sizes a tensor.
#ifndef PREFLITE_TESTS_TFLM_MEMORY_HELPERS_H_
#define PREFLITE_TESTS_TFLM_MEMORY_HELPERS_H_

#include "micro_interpreter.h"

namespace tflite {

TfLiteStatus TfLiteEvalTensorByteLength(const TfLiteEvalTensor* tensor, size_t* bytes);

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_MEMORY_HELPERS_H_
