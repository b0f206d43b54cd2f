// Finds the smallest arena for models, on the TFLM that it is linked with. It runs on the bare
// metal, so it keeps to C's library. Nothing here asks preflite.
//
// Each line of the file "requests" names a model, or several that share an allocator. A model's
// inputs come from the file of its name and ".feeds", or else are zeros. The answer is a line of
// numbers, as README.md lists them, or "fails".
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <new>

#include "../../../examples/probe/probe.hpp"
#include "tensorflow/lite/micro/memory_planner/greedy_memory_planner.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

namespace {

using tflite::MicroAllocator;
using tflite::MicroInterpreter;
using tflite::MicroResourceVariables;
using Allocator = tflite::SingleArenaBufferAllocator;

// Fits the boards' largest RAM, 16 MB, beside the models.
constexpr size_t kRoom = 10 << 20;
constexpr size_t kMostModels = 4;
constexpr int kMostVariables = 64;

alignas(16) uint8_t arena[kRoom];
alignas(16) uint8_t files[5 << 20];
alignas(16) uint8_t variables_arena[1 << 14];

tflite::MicroMutableOpResolver<128>* resolver;
const char* paths[kMostModels];
const tflite::Model* models[kMostModels];
size_t model_count;

// How far AllocateTensors got with the last of the models.
enum Stage { kStarted, kPrepared, kPlanned, kAllocated };
Stage stage;
MicroInterpreter* last_interpreter;
jmp_buf out_of_room;

// TFLM's own allocator, but it leaves at the first request that fails or that overlaps another.
// TFLM would go on from there, and fault or not by chance.
class Watched : public Allocator {
 public:
  explicit Watched(const Allocator& plain) : Allocator(plain) {}

  uint8_t* AllocatePersistentBuffer(size_t size, size_t alignment) override {
    uint8_t* block = Allocator::AllocatePersistentBuffer(size, alignment);
    leave_unless(block != nullptr && block >= temp_);
    return block;
  }
  uint8_t* AllocateTemp(size_t size, size_t alignment) override {
    uint8_t* block = Allocator::AllocateTemp(size, alignment);
    // The planner asks for all that is left, and that wraps around if nothing is.
    leave_unless(block != nullptr && size <= kRoom);
    return block;
  }
  TfLiteStatus ResizeBuffer(uint8_t* block, size_t size, size_t alignment) override {
    leave_unless(Allocator::ResizeBuffer(block, size, alignment) == kTfLiteOk);
    return kTfLiteOk;
  }
  TfLiteStatus ReserveNonPersistentOverlayMemory(size_t size, size_t alignment) override {
    if (last_interpreter != nullptr) stage = kPlanned;
    return Allocator::ReserveNonPersistentOverlayMemory(size, alignment);
  }

 private:
  static void leave_unless(bool has_room) {
    using State = tflite::MicroInterpreterContext::InterpreterState;
    if (stage == kStarted && last_interpreter != nullptr &&
        last_interpreter->micro_context_.GetInterpreterState() == State::kMemoryPlanning)
      stage = kPrepared;
    if (!has_room) longjmp(out_of_room, 1);
  }
};

// As MicroAllocator::Create(arena, bytes) does it. Null if the allocator itself does not fit.
MicroAllocator* watched_allocator(size_t bytes) {
  static_assert(sizeof(Watched) == sizeof(Allocator), "it takes the other's place");
  if (bytes < sizeof(Allocator)) return nullptr;
  Allocator* plain = Allocator::Create(arena, bytes);
  Allocator* watched = new (plain) Watched(Allocator(*plain));
  using Planner = tflite::GreedyMemoryPlanner;
  uint8_t* planner = watched->AllocatePersistentBuffer(sizeof(Planner), alignof(Planner));
  return MicroAllocator::Create(watched, new (planner) Planner);
}

// Nothing destroys them: after a refusal, the destructor can fault.
alignas(MicroInterpreter) uint8_t places[kMostModels][sizeof(MicroInterpreter)];
MicroInterpreter* interpreters[kMostModels];
MicroResourceVariables* variables[kMostModels];

bool allocate_all(MicroAllocator* allocator) {
  MicroAllocator* of_variables = MicroAllocator::Create(variables_arena, sizeof variables_arena);
  for (size_t at = 0; at < model_count; ++at) {
    variables[at] = MicroResourceVariables::Create(of_variables, kMostVariables);
    interpreters[at] =
        new (places[at]) MicroInterpreter(models[at], *resolver, allocator, variables[at]);
    if (at + 1 == model_count) last_interpreter = interpreters[at];
    if (interpreters[at]->AllocateTensors() != kTfLiteOk) return false;
  }
  return true;
}

template <Stage kWanted>
bool reaches(size_t bytes) {
  stage = kStarted;
  last_interpreter = nullptr;
  if (setjmp(out_of_room) == 0) {
    MicroAllocator* allocator = watched_allocator(bytes);
    if (allocator != nullptr && allocate_all(allocator)) stage = kAllocated;
  }
  return stage >= kWanted;
}

int variable_count;

bool holds_variables(size_t bytes) {
  last_interpreter = nullptr;
  if (setjmp(out_of_room) != 0) return false;
  MicroAllocator* allocator = watched_allocator(bytes);
  return allocator != nullptr &&
         MicroResourceVariables::Create(allocator, variable_count) != nullptr;
}

unsigned long smallest(bool (*is_enough)(size_t), size_t enough) {
  for (size_t too_small = 0; enough - too_small > 1;) {
    const size_t middle = too_small + (enough - too_small) / 2;
    (is_enough(middle) ? enough : too_small) = middle;
  }
  return enough;
}

bool feed_and_invoke(size_t model) {
  char path[256];
  snprintf(path, sizeof path, "%s.feeds", paths[model]);
  FILE* feeds = fopen(path, "rb");
  MicroInterpreter& interpreter = *interpreters[model];
  for (size_t at = 0; at < interpreter.inputs_size(); ++at) {
    TfLiteTensor& input = *interpreter.input(at);
    memset(input.data.data, 0, input.bytes);
    if (feeds != nullptr) fread(input.data.data, 1, input.bytes, feeds);
  }
  if (feeds != nullptr) fclose(feeds);
  return interpreter.Invoke() == kTfLiteOk;
}

bool measure() {
  if (!reaches<kAllocated>(kRoom)) return false;
  const unsigned long whole = smallest(reaches<kAllocated>, kRoom);
  const unsigned long planned = smallest(reaches<kPlanned>, whole);
  const unsigned long prepared = smallest(reaches<kPrepared>, planned);
  // The verdict is that of TFLM as firmware has it, with nothing watched.
  MicroAllocator* allocator = MicroAllocator::Create(arena, whole);
  if (!allocate_all(allocator)) return false;
  for (size_t at = 0; at < model_count; ++at) {
    if (!feed_and_invoke(at)) return false;
  }
  const unsigned long used = allocator->used_bytes();
  const unsigned long head = allocator->max_head_buffer_usage_;
  variable_count = variables[0]->num_resource_variables_;
  const unsigned long for_variables = variable_count == 0 ? 0 : smallest(holds_variables, kRoom);
  printf("measured %lu %lu %lu %lu %lu %d %lu\n", whole, planned, prepared, used, head,
         variable_count, for_variables);
  return true;
}

bool load(char* request) {
  size_t used = 0;
  model_count = 0;
  for (char* path = strtok(request, " \n"); path != nullptr; path = strtok(nullptr, " \n")) {
    FILE* file = model_count < kMostModels ? fopen(path, "rb") : nullptr;
    if (file == nullptr) return false;
    const size_t bytes = fread(files + used, 1, sizeof files - used, file);
    fclose(file);
    paths[model_count] = path;
    models[model_count++] = tflite::GetModel(files + used);
    used += (bytes + 15) / 16 * 16;
  }
  return used < sizeof files;
}

bool is_probing;

}  // namespace

// The refusals of a search would fill the log.
extern "C" void DebugLog(const char* format, va_list arguments) {
  if (is_probing) vprintf(format, arguments);
}
extern "C" int DebugVsnprintf(char* text, size_t room, const char* format, va_list arguments) {
  return vsnprintf(text, room, format, arguments);
}

int main() {
  tflite::MicroMutableOpResolver<128> everything;
#define ADD_METHOD(method) everything.method();
#include "add_methods.inc"
#undef ADD_METHOD
  resolver = &everything;
  FILE* requests = fopen("requests", "r");
  if (requests == nullptr) return 2;
  for (char request[1024]; fgets(request, sizeof request, requests) != nullptr; fflush(stdout)) {
    is_probing = strcmp(request, "probe\n") == 0;
    if (is_probing) {
      preflite_probe(everything, arena, 4096);
    } else if (!load(request) || !measure()) {
      puts("fails");
    }
  }
  return 0;
}
