// What examples/probe/ and ../arena/measure.cc use of TFLM's insides, so that they can be linted
// where there is no TFLM. It stands for all the headers that they include.
#ifndef PREFLITE_TESTS_TFLM_INTERNALS_H_
#define PREFLITE_TESTS_TFLM_INTERNALS_H_

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TF_LITE_REMOVE_VIRTUAL_DELETE

enum TfLiteStatus { kTfLiteOk };
enum TfLiteType { kTfLiteInt8, kTfLiteInt32 };

struct TfLiteIntArray {};
struct TfLiteEvalTensor {};
struct TfLiteAffineQuantization {};

struct TfLiteTensor {
  TfLiteType type;
  TfLiteIntArray* dims;
  size_t bytes;
  struct {
    void* data;
  } data;
  struct {
    float scale;
    int32_t zero_point;
  } params;
};

struct TfLiteNode {
  TfLiteIntArray* inputs;
  TfLiteIntArray* outputs;
};

struct TfLiteContext {
  void* impl_;
  void (*AllocatePersistentBuffer)();
  void (*RequestScratchBufferInArena)();
  void (*GetEvalTensor)();
  void (*ReportError)();
};

struct TFLMRegistration {
  void* (*init)(TfLiteContext* context, const char* options, size_t bytes);
  TfLiteStatus (*prepare)(TfLiteContext* context, TfLiteNode* node);
  int32_t builtin_code;
};

void MicroPrintf(const char* format, ...);

namespace tflite {

enum BuiltinOperator : int32_t {
  BuiltinOperator_ADD_N,
  BuiltinOperator_CUMSUM,
  BuiltinOperator_EMBEDDING_LOOKUP,
  BuiltinOperator_LOG_SOFTMAX,
  BuiltinOperator_MAX
};
const char* EnumNameBuiltinOperator(BuiltinOperator op);

struct Model;
struct Operator;
const Model* GetModel(const void* bytes);

// Only their sizes are asked for.
struct AllocationInfo {};
struct DecodeStateHuffman {};
struct DecodeStateLut {};
struct DecodeStatePrune {};
struct NodeAndRegistration {};
struct QuantizationOpDataBatchMatmul {};
struct ScratchBufferHandle {};
struct SubgraphAllocations {};
namespace internal {
struct ScratchBufferRequest {};
}  // namespace internal
namespace tflm_signal {
struct CircularBuffer {};
}  // namespace tflm_signal

void MicroContextAllocatePersistentBuffer();
void MicroContextRequestScratchBufferInArena();
void MicroContextGetEvalTensor();
void MicroContextReportOpError();

struct TfLiteBridgeBuiltinDataAllocator {
  virtual void* Allocate(size_t size, size_t alignment) = 0;
  virtual void Deallocate(void* data) = 0;
};
using TfLiteBridgeBuiltinParseFunction = void (*)();
TfLiteStatus CallBuiltinParseFunction(TfLiteBridgeBuiltinParseFunction parser, const Operator* node,
                                      TfLiteBridgeBuiltinDataAllocator* allocator, void** options);

struct MicroOpResolver {
  const TFLMRegistration* FindOp(BuiltinOperator op) const;
  const TFLMRegistration* FindOp(const char* op) const;
  TfLiteBridgeBuiltinParseFunction GetOpDataParser(BuiltinOperator op) const;
};

template <unsigned kCapacity>
struct MicroMutableOpResolver : MicroOpResolver {
  TfLiteStatus AddAbs();
};

struct SingleArenaBufferAllocator {
  SingleArenaBufferAllocator(uint8_t* arena, size_t bytes);
  static SingleArenaBufferAllocator* Create(uint8_t* arena, size_t bytes);
  virtual uint8_t* AllocatePersistentBuffer(size_t size, size_t alignment);
  virtual uint8_t* AllocateTemp(size_t size, size_t alignment);
  virtual TfLiteStatus ResizeBuffer(uint8_t* block, size_t size, size_t alignment);
  virtual TfLiteStatus ReserveNonPersistentOverlayMemory(size_t size, size_t alignment);

  uint8_t* temp_;
};

struct GreedyMemoryPlanner {
  static size_t per_buffer_size();
};

struct MicroAllocator {
  static MicroAllocator* Create(uint8_t* arena, size_t bytes);
  static MicroAllocator* Create(SingleArenaBufferAllocator* arena, GreedyMemoryPlanner* planner);
  size_t used_bytes() const;

  size_t max_head_buffer_usage_;
};

struct MicroResourceVariables {
  static MicroResourceVariables* Create(MicroAllocator* allocator, int count);

  int num_resource_variables_;
};

struct MicroInterpreterGraph {
  MicroInterpreterGraph(TfLiteContext* context, const Model* model, MicroAllocator* allocator,
                        MicroResourceVariables* variables);
};

struct MicroContext {
  virtual void* AllocatePersistentBuffer(size_t size);
};

struct FakeMicroContext : MicroContext {
  FakeMicroContext(TfLiteTensor* tensors, SingleArenaBufferAllocator* arena,
                   MicroInterpreterGraph* graph);
  void* AllocatePersistentBuffer(size_t size) override;
};

struct MicroInterpreterContext {
  enum class InterpreterState { kMemoryPlanning };
  InterpreterState GetInterpreterState() const;
};

struct MicroInterpreter {
  MicroInterpreter(const Model* model, const MicroOpResolver& resolver, MicroAllocator* allocator,
                   MicroResourceVariables* variables);
  TfLiteStatus AllocateTensors();
  TfLiteStatus Invoke();
  size_t inputs_size() const;
  TfLiteTensor* input(size_t index);

  MicroInterpreterContext micro_context_;
};

}  // namespace tflite

#endif  // PREFLITE_TESTS_TFLM_INTERNALS_H_
