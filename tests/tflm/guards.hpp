// Sets a real TFLM up so that AddressSanitizer sees it step outside a model, a tensor or a scratch
// buffer.
#ifndef PREFLITE_TESTS_TFLM_GUARDS_HPP_
#define PREFLITE_TESTS_TFLM_GUARDS_HPP_

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "tensorflow/lite/micro/memory_helpers.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

namespace test::guards {

using Bytes = std::vector<uint8_t>;
using Resolver = tflite::MicroMutableOpResolver<256>;

constexpr uint8_t kPattern = 0x55;

inline void add_everything(Resolver& resolver) {
#define ADD_METHOD(method) resolver.method();
#include "add_methods.inc"
#undef ADD_METHOD
}

// Moves each tensor to a block of its own, so that AddressSanitizer sees a kernel step outside it.
// Those in the arena start from a pattern, which shows where nothing writes to them.
inline void guard_tensors(tflite::MicroInterpreter& interpreter, const tflite::Model& model,
                          std::vector<Bytes>& blocks) {
  for (uint32_t graph = 0; graph < model.subgraphs()->size(); ++graph) {
    const auto& stored = *model.subgraphs()->Get(graph)->tensors();
    for (uint32_t index = 0; index < stored.size(); ++index) {
      TfLiteEvalTensor& tensor = interpreter.graph_.GetAllocations()[graph].tensors[index];
      if (tensor.data.raw == nullptr || tensor.type == kTfLiteResource) continue;
      const auto* constant = model.buffers()->Get(stored.Get(index)->buffer())->data();
      size_t bytes = 0;
      tflite::TfLiteEvalTensorByteLength(&tensor, &bytes);
      const bool is_constant = constant != nullptr && constant->size() != 0;
      Bytes& block = blocks.emplace_back(is_constant ? constant->size() : bytes, kPattern);
      if (block.empty()) continue;
      if (is_constant || stored.Get(index)->is_variable())
        std::memcpy(block.data(), tensor.data.raw, block.size());
      tensor.data.data = block.data();
    }
  }
}

// The size of each scratch buffer, by its index, as the planner rounds it.
inline std::map<int, size_t> scratch_bytes;

inline TfLiteStatus note_scratch(TfLiteContext* context, size_t bytes, int* index) {
  const TfLiteStatus status =
      tflite::MicroContextRequestScratchBufferInArena(context, bytes, index);
  if (status == kTfLiteOk) scratch_bytes[*index] = (bytes + 15) / 16 * 16;
  return status;
}

inline void guard_scratch(tflite::MicroInterpreter& interpreter, std::vector<Bytes>& blocks) {
  for (const auto& [index, bytes] : scratch_bytes) {
    if (bytes != 0)
      interpreter.scratch_buffer_handles_[index].data = blocks.emplace_back(bytes, kPattern).data();
  }
}

// They lie in `arena`, apart from the model's own.
inline tflite::MicroResourceVariables* variables_in(Bytes& arena, int most) {
  arena.resize(1 << 16);
  return tflite::MicroResourceVariables::Create(
      tflite::MicroAllocator::Create(arena.data(), arena.size()), most);
}

inline TfLiteEvalTensor& tensor_at(tflite::MicroInterpreter& interpreter, int32_t index) {
  return interpreter.graph_.GetAllocations()[0].tensors[index];
}

// A write to the model faults. It lies on the heap, where AddressSanitizer sees a read outside it.
inline const uint8_t* as_in_flash(const Bytes& file) {
  const auto page = static_cast<size_t>(getpagesize());
  const size_t room = (file.size() / page + 1) * page;
  auto* model = static_cast<uint8_t*>(std::aligned_alloc(page, room));
  std::memcpy(model, file.data(), file.size());
  ASAN_POISON_MEMORY_REGION(model + file.size(), room - file.size());
  mprotect(model, room, PROT_READ);
  return model;
}

}  // namespace test::guards

#endif  // PREFLITE_TESTS_TFLM_GUARDS_HPP_
