// Runs models on the TFLM that it is linked with, for runs.py. Nothing here asks preflite.
//
// Each line of input is `MODEL FEEDS ARENA_BYTES plain|guarded|bare`. The answer is a line for each
// stage that the model gets through, and then "end". With --methods it prints what each Add method
// registers instead.
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "tensorflow/lite/micro/memory_helpers.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"
#include "tensorflow/lite/micro/recording_micro_interpreter.h"

namespace {

using Bytes = std::vector<uint8_t>;
using Resolver = tflite::MicroMutableOpResolver<256>;

constexpr uint8_t kPattern = 0x55;

struct Request {
  std::string model;
  std::string feeds;  // A line of hex digits for each input, which is repeated to fill it.
  size_t arena_bytes = 0;
  std::string manner;  // "bare" leaves out the resource variables.
};

void print_method(const char* method, Resolver& resolver) {
  const TFLMRegistration& added = resolver.registrations_[0];
  if (resolver.GetRegistrationLength() == 0) {
    std::cout << "RECORDED_NOTHING(" << method << ")\n";
  } else if (added.builtin_code == tflite::BuiltinOperator_CUSTOM) {
    std::cout << "RECORDED_CUSTOM(" << method << ", \"" << added.custom_name << "\")\n";
  } else {
    std::cout << "RECORDED_BUILTIN(" << method << ", " << added.builtin_code << ")\n";
  }
}

void print_methods() {
#define ADD_METHOD(method)           \
  {                                  \
    Resolver resolver;               \
    resolver.method();               \
    print_method(#method, resolver); \
  }
#include "add_methods.inc"
#undef ADD_METHOD
}

void add_everything(Resolver& resolver) {
#define ADD_METHOD(method) resolver.method();
#include "add_methods.inc"
#undef ADD_METHOD
}

// Moves each tensor to a block of its own, so that AddressSanitizer sees a kernel step outside it.
// Those in the arena start from a pattern, which shows where nothing writes to them.
void guard_tensors(tflite::MicroInterpreter& interpreter, const tflite::Model& model,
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
std::map<int, size_t> scratch_bytes;

TfLiteStatus note_scratch(TfLiteContext* context, size_t bytes, int* index) {
  const TfLiteStatus status =
      tflite::MicroContextRequestScratchBufferInArena(context, bytes, index);
  if (status == kTfLiteOk) scratch_bytes[*index] = (bytes + 15) / 16 * 16;
  return status;
}

void guard_scratch(tflite::MicroInterpreter& interpreter, std::vector<Bytes>& blocks) {
  for (const auto& [index, bytes] : scratch_bytes) {
    if (bytes != 0)
      interpreter.scratch_buffer_handles_[index].data = blocks.emplace_back(bytes, kPattern).data();
  }
}

TfLiteEvalTensor& tensor_at(tflite::MicroInterpreter& interpreter, int32_t index) {
  return interpreter.graph_.GetAllocations()[0].tensors[index];
}

void feed(tflite::MicroInterpreter& interpreter, const std::string& path) {
  std::ifstream lines(path);
  std::string hex;
  for (size_t i = 0; i < interpreter.inputs_size() && std::getline(lines, hex); ++i) {
    char* data = tensor_at(interpreter, interpreter.inputs().Get(i)).data.raw;
    for (size_t at = 0; !hex.empty() && at < interpreter.input(i)->bytes; ++at)
      data[at] = static_cast<char>(std::stoi(hex.substr(2 * at % hex.size(), 2), nullptr, 16));
  }
}

void print_outputs(tflite::MicroInterpreter& interpreter) {
  for (size_t i = 0; i < interpreter.outputs_size(); ++i) {
    const TfLiteTensor& tensor = *interpreter.output(i);
    // A kernel may have rewritten the shape, and tensor.bytes goes by the stored one.
    const TfLiteEvalTensor& written = tensor_at(interpreter, interpreter.outputs().Get(i));
    size_t bytes = 0;
    tflite::TfLiteEvalTensorByteLength(&written, &bytes);
    const char* data = written.data.raw;
    std::string hex;
    for (size_t at = 0; tensor.type != kTfLiteResource && at < 2 * bytes; ++at)
      hex += "0123456789abcdef"[data[at / 2] >> (at % 2 == 0 ? 4 : 0) & 15];
    std::cout << "output " << TfLiteTypeGetName(tensor.type) << " " << std::setprecision(9)
              << tensor.params.scale << " " << tensor.params.zero_point << " " << hex << "\n";
  }
}

// A write to the model faults. It lies on the heap, where AddressSanitizer sees a read outside it.
const void* as_in_flash(const std::string& path) {
  const auto page = static_cast<size_t>(getpagesize());
  const size_t size = std::filesystem::file_size(path);
  const size_t room = (size / page + 1) * page;
  char* model = static_cast<char*>(std::aligned_alloc(page, room));
  std::ifstream(path, std::ios::binary).read(model, static_cast<std::streamsize>(size));
  ASAN_POISON_MEMORY_REGION(model + size, room - size);
  mprotect(model, room, PROT_READ);
  return model;
}

void run(const Request& request, const Resolver& resolver) {
  constexpr int kMostVariables = 16;
  const tflite::Model* model = tflite::GetModel(as_in_flash(request.model));
  Bytes arena(request.arena_bytes);
  Bytes variables_arena(1 << 16);
  tflite::MicroResourceVariables* variables = tflite::MicroResourceVariables::Create(
      tflite::MicroAllocator::Create(variables_arena.data(), variables_arena.size()),
      kMostVariables);
  tflite::RecordingMicroInterpreter interpreter(model, resolver, arena.data(), arena.size(),
                                                request.manner == "bare" ? nullptr : variables);
  interpreter.context_.RequestScratchBufferInArena = note_scratch;
  // Leaving by _exit spares the interpreter's destructor, which can fault after a refusal.
  if (interpreter.AllocateTensors() != kTfLiteOk) _exit(0);
  std::cout
      << "allocated "
      << interpreter.GetMicroAllocator().GetSimpleMemoryAllocator()->GetNonPersistentUsedBytes()
      << "\n"
      << std::flush;
  std::vector<Bytes> blocks;
  if (request.manner == "guarded") {
    guard_tensors(interpreter, *model, blocks);
    guard_scratch(interpreter, blocks);
  }
  feed(interpreter, request.feeds);
  if (interpreter.Invoke() != kTfLiteOk) _exit(0);
  print_outputs(interpreter);
  std::cout << "invoked\n" << std::flush;
  _exit(0);
}

// Each in a process of its own: a kernel may abort, fault or hang.
void serve() {
  constexpr unsigned kSeconds = 20;
  Resolver resolver;
  add_everything(resolver);
  for (Request next; std::cin >> next.model >> next.feeds >> next.arena_bytes >> next.manner;) {
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot fork");
    if (child == 0) {
      alarm(kSeconds);
      run(next, resolver);
    }
    waitpid(child, nullptr, 0);
    std::cout << "\nend\n" << std::flush;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  argc == 2 && std::string(argv[1]) == "--methods" ? print_methods() : serve();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
