// What the manual and tests/tflm/ use of TFLM, so that they can be compiled where there is none.
#ifndef PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_
#define PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_

#include <stddef.h>

#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

enum TfLiteType { kTfLiteResource };

const char* TfLiteTypeGetName(TfLiteType type);

struct TfLiteEvalTensor {
  union {
    char* raw;
    int8_t* int8;
    void* data;
  } data;
  TfLiteType type;
};

struct TfLiteTensor : TfLiteEvalTensor {
  struct {
    float scale;
    int32_t zero_point;
  } params;
  size_t bytes;
};

struct TfLiteContext {
  TfLiteStatus (*RequestScratchBufferInArena)(TfLiteContext* context, size_t bytes, int* index);
};

namespace tflite {

TfLiteStatus MicroContextRequestScratchBufferInArena(TfLiteContext* context, size_t bytes,
                                                     int* index);

extern const TfLiteStatus kTfLiteAbort;

struct ScratchBufferHandle {
  uint8_t* data;
};

template <class Element>
struct List {
  uint32_t size() const;
  Element Get(size_t index) const;
};

struct Buffer {
  const List<uint8_t>* data() const;
};

struct Tensor {
  uint32_t buffer() const;
  bool is_variable() const;
};

struct SubGraph {
  const List<const Tensor*>* tensors() const;
};

struct Model {
  const List<const SubGraph*>* subgraphs() const;
  const List<const Buffer*>* buffers() const;
};

struct SubgraphAllocations {
  TfLiteEvalTensor* tensors;
};

struct MicroInterpreterGraph {
  SubgraphAllocations* GetAllocations();
};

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

const Model* GetModel(const void* bytes);

struct MicroInterpreter {
  MicroInterpreter(const void* model, const MicroOpResolver& resolver, uint8_t* arena, size_t size,
                   MicroResourceVariables* variables = nullptr);
  TfLiteStatus AllocateTensors();
  TfLiteStatus Invoke();
  TfLiteTensor* input(size_t index);
  TfLiteTensor* output(size_t index);
  const List<int32_t>& inputs() const;
  const List<int32_t>& outputs() const;
  size_t inputs_size() const;
  size_t outputs_size() const;

  MicroInterpreterGraph graph_;
  TfLiteContext context_;
  ScratchBufferHandle* scratch_buffer_handles_;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_MICRO_INTERPRETER_H_
