// Runs models on the TFLM that it is linked with, for runs.py. Nothing here asks preflite.
//
// Each line of input is `MODEL FEEDS ARENA_BYTES plain|guarded|bare`. The answer is a line for each
// stage that the model gets through, and then "end". With --methods it prints what each Add method
// registers instead.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "../support/files.hpp"
#include "guards.hpp"
#include "tensorflow/lite/micro/recording_micro_interpreter.h"

namespace {

using namespace test::guards;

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

void run(const Request& request, const Resolver& resolver) {
  constexpr int kMostVariables = 16;
  const tflite::Model* model = tflite::GetModel(as_in_flash(test::read_file(request.model)));
  Bytes arena(request.arena_bytes);
  Bytes variables_arena;
  tflite::MicroResourceVariables* variables = variables_in(variables_arena, kMostVariables);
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
