// Most kernels keep their structs to themselves, so this runs each one's parser and Init, and notes
// what they ask for.
#include "probe.hpp"

#include "signal/src/circular_buffer.h"
#include "tensorflow/lite/micro/fake_micro_context.h"
#include "tensorflow/lite/micro/kernels/batch_matmul.h"
#include "tensorflow/lite/micro/kernels/decode_state_huffman.h"
#include "tensorflow/lite/micro/kernels/decode_state_lut.h"
#include "tensorflow/lite/micro/kernels/decode_state_prune.h"
#include "tensorflow/lite/micro/memory_planner/greedy_memory_planner.h"
#include "tensorflow/lite/micro/micro_allocation_info.h"
#include "tensorflow/lite/micro/micro_interpreter_graph.h"
#include "tensorflow/lite/micro/micro_log.h"
#include "tensorflow/lite/micro/micro_resource_variable.h"

namespace {

using tflite::BuiltinOperator;

const char* const kCustomOps[] = {"CIRCULAR_BUFFER",
                                  "TFLite_Detection_PostProcess",
                                  "ethos-u",
                                  "SignalDelay",
                                  "SignalEnergy",
                                  "SignalFilterBank",
                                  "SignalFilterBankLog",
                                  "SignalFilterBankSpectralSubtraction",
                                  "SignalFramer",
                                  "SignalIrfft",
                                  "SignalOverlapAdd",
                                  "SignalPCAN",
                                  "SignalRfft",
                                  "SignalStacker",
                                  "SignalWindow"};

// The FlexBuffer {"T": 0, "n": 2}. Kernels read their options by place, so a Fourier transform
// finds floats and a length of 2 here.
const uint8_t kCustomOptions[] = {'T', 0, 'n', 0, 2, 5, 4, 2, 1, 2, 0, 2, 4, 4, 4, 36, 1};

// An Operator with no fields: its vtable, and then the distance back to that.
alignas(4) const uint8_t kEmptyOperator[] = {4, 0, 4, 0, 4, 0, 0, 0};

// Hands out the arena, and notes the first requests.
class Requests : public tflite::FakeMicroContext, public tflite::TfLiteBridgeBuiltinDataAllocator {
 public:
  Requests(uint8_t* arena, size_t arena_bytes)
      : FakeMicroContext(tensors, &blocks_, &no_graph_), blocks_(arena, arena_bytes) {
    context.impl_ = static_cast<tflite::MicroContext*>(this);
    context.AllocatePersistentBuffer = tflite::MicroContextAllocatePersistentBuffer;
    context.RequestScratchBufferInArena = tflite::MicroContextRequestScratchBufferInArena;
    context.GetEvalTensor = tflite::MicroContextGetEvalTensor;
    context.ReportError = tflite::MicroContextReportOpError;
  }

  void* AllocatePersistentBuffer(size_t size) override {
    if (count < 2) sizes[count++] = size;
    return FakeMicroContext::AllocatePersistentBuffer(size);
  }

  void* Allocate(size_t size, size_t /*alignment*/) override {
    return AllocatePersistentBuffer(size);
  }
  void Deallocate(void* /*data*/) override {}
  TF_LITE_REMOVE_VIRTUAL_DELETE

  TfLiteContext context = {};
  TfLiteTensor tensors[3] = {};
  size_t sizes[2] = {};
  size_t count = 0;

 private:
  tflite::SingleArenaBufferAllocator blocks_;
  tflite::MicroInterpreterGraph no_graph_{nullptr, nullptr, nullptr, nullptr};
};

// These four make their state in Prepare, if they have integers.
bool makes_state_late(int32_t op) {
  return op == tflite::BuiltinOperator_ADD_N || op == tflite::BuiltinOperator_CUMSUM ||
         op == tflite::BuiltinOperator_EMBEDDING_LOOKUP ||
         op == tflite::BuiltinOperator_LOG_SOFTMAX;
}

// Prepares a node of two inputs, or one, that any of those four accepts.
void prepare_int8_node(const TFLMRegistration& kernel, Requests& requests) {
  const int32_t op = kernel.builtin_code;
  int matrix[] = {2, 1, 1};
  int list[] = {1, 1};
  int inputs[] = {op == tflite::BuiltinOperator_LOG_SOFTMAX ? 1 : 2, 0, 1};
  int outputs[] = {1, 2};
  for (TfLiteTensor& tensor : requests.tensors) {
    tensor.type = kTfLiteInt8;
    tensor.dims = reinterpret_cast<TfLiteIntArray*>(matrix);
    tensor.bytes = 1;
    tensor.params = {1.0F / 16, INT8_MAX};
  }
  if (op == tflite::BuiltinOperator_CUMSUM || op == tflite::BuiltinOperator_EMBEDDING_LOOKUP) {
    TfLiteTensor& indices = requests.tensors[op == tflite::BuiltinOperator_CUMSUM ? 1 : 0];
    indices.type = kTfLiteInt32;
    indices.dims = reinterpret_cast<TfLiteIntArray*>(list);
  }
  TfLiteNode node = {};
  node.inputs = reinterpret_cast<TfLiteIntArray*>(inputs);
  node.outputs = reinterpret_cast<TfLiteIntArray*>(outputs);
  kernel.prepare(&requests.context, &node);
}

class Probe {
 public:
  Probe(uint8_t* arena, size_t arena_bytes) : arena_(arena), arena_bytes_(arena_bytes) {}

  void print(const char* name, const char* part, size_t bytes) {
    MicroPrintf("preflite-probe: %s%s %d", name, part, static_cast<int>(bytes));
    ++lines_;
  }

  // The count shows a log that has lost lines.
  void finish() { print("end", "", lines_); }

  void print_runtime() {
#define PRINT_SIZE(space, type) print(#type, "", sizeof(space::type))
    print("pointer", "", sizeof(void*));
    PRINT_SIZE(tflite, SingleArenaBufferAllocator);
    PRINT_SIZE(tflite, GreedyMemoryPlanner);
    PRINT_SIZE(tflite, MicroAllocator);
    // TFLM's own is private. It adds one pointer to this.
    print("MicroBuiltinDataAllocator", "",
          sizeof(tflite::TfLiteBridgeBuiltinDataAllocator) + sizeof(void*));
    PRINT_SIZE(tflite, SubgraphAllocations);
    PRINT_SIZE(, TfLiteEvalTensor);
    PRINT_SIZE(tflite, NodeAndRegistration);
    PRINT_SIZE(, TfLiteTensor);
    PRINT_SIZE(, TfLiteAffineQuantization);
    PRINT_SIZE(tflite::internal, ScratchBufferRequest);
    PRINT_SIZE(tflite, ScratchBufferHandle);
    PRINT_SIZE(tflite, AllocationInfo);
    print("GreedyMemoryPlanner", ".buffer", tflite::GreedyMemoryPlanner::per_buffer_size());
    PRINT_SIZE(tflite, MicroResourceVariables);
    print("MicroResourceVariable", "", bytes_per_variable());
    PRINT_SIZE(tflite, QuantizationOpDataBatchMatmul);
    PRINT_SIZE(tflite, DecodeStateLut);
    PRINT_SIZE(tflite, DecodeStateHuffman);
    PRINT_SIZE(tflite, DecodeStatePrune);
    PRINT_SIZE(tflite::tflm_signal, CircularBuffer);
#ifdef USE_TFLM_COMPRESSION
    PRINT_SIZE(tflite, CompressionTensorData);
    PRINT_SIZE(tflite, LookupTableData);
#endif
#undef PRINT_SIZE
  }

  void print_options(const char* name, tflite::TfLiteBridgeBuiltinParseFunction parser) {
    Requests requests(arena_, arena_bytes_);
    void* options = nullptr;
    tflite::CallBuiltinParseFunction(
        parser, reinterpret_cast<const tflite::Operator*>(kEmptyOperator + 4), &requests, &options);
    if (requests.count != 0) print(name, ".options", requests.sizes[0]);
  }

  void print_state(const char* name, const TFLMRegistration& kernel) {
    Requests requests(arena_, arena_bytes_);
    if (kernel.init != nullptr)
      kernel.init(&requests.context, reinterpret_cast<const char*>(kCustomOptions),
                  sizeof kCustomOptions);
    if (makes_state_late(kernel.builtin_code)) prepare_int8_node(kernel, requests);
    // A copy of the output's shape comes first.
    const size_t place = kernel.builtin_code == tflite::BuiltinOperator_EMBEDDING_LOOKUP ? 1 : 0;
    if (place < requests.count) print(name, ".state", requests.sizes[place]);
    // Kiss FFT's state for two floats holds two complex numbers.
    if (strcmp(name, "SignalRfft") == 0)
      print("kiss_fftr_state", "", requests.sizes[1] - 4 * sizeof(float));
  }

 private:
  // TFLM's struct is private too. Sixteen of them need no padding.
  size_t bytes_per_variable() {
    size_t used[2] = {};
    for (int more = 0; more < 2; ++more) {
      tflite::MicroAllocator* allocator = tflite::MicroAllocator::Create(arena_, arena_bytes_);
      tflite::MicroResourceVariables::Create(allocator, 16 * more);
      used[more] = allocator->used_bytes();
    }
    return (used[1] - used[0]) / 16;
  }

  uint8_t* arena_;
  size_t arena_bytes_;
  size_t lines_ = 0;
};

}  // namespace

void preflite_probe(const tflite::MicroOpResolver& resolver, uint8_t* arena, size_t arena_bytes) {
  Probe probe(arena, arena_bytes);
  probe.print_runtime();
  for (int32_t code = 0; code <= tflite::BuiltinOperator_MAX; ++code) {
    const auto op = static_cast<BuiltinOperator>(code);
    const TFLMRegistration* kernel = resolver.FindOp(op);
    if (kernel == nullptr) continue;
    probe.print_options(tflite::EnumNameBuiltinOperator(op), resolver.GetOpDataParser(op));
    probe.print_state(tflite::EnumNameBuiltinOperator(op), *kernel);
  }
  for (const char* name : kCustomOps) {
    if (const TFLMRegistration* kernel = resolver.FindOp(name)) probe.print_state(name, *kernel);
  }
  probe.finish();
}
