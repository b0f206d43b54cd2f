// Makes seeded changes to models, and runs each that check_update() accepts on the TFLM that it is
// linked with, in exactly the arena that the call gives. LIBRARY names that TFLM's kernels.
//
// Usage: update_trial FIRST_SEED COUNT MODEL...
// It prints a line for each change that TFLM does not get through, and then the counts.
#include <sys/wait.h>

#include <cstdio>
#include <iostream>
#include <map>
#include <string>

#include "../support/any_update.hpp"
#include "../support/changes.hpp"
#include "guards.hpp"

namespace {

using namespace test::guards;

constexpr preflite::Target kTarget = preflite::compiled_with(preflite::KernelLibrary::LIBRARY);
constexpr size_t kLargestArena = 4 << 20;

// The child's exit status, unless it aborts, faults or hangs.
enum Status : int { kRuns = 0, kRefuses = 100 };

void feed(tflite::MicroInterpreter& interpreter, preflite::SubGraph graph) {
  for (size_t at = 0; at < interpreter.inputs_size(); ++at) {
    // A small float, or any 8 or 16 bits; but 0 for what may be an index or a count.
    const preflite::TensorType type = graph.tensors()[graph.inputs()[at]].type();
    const bool is_real =
        type == preflite::TensorType::kFloat32 || type == preflite::TensorType::kInt8 ||
        type == preflite::TensorType::kUInt8 || type == preflite::TensorType::kInt16;
    std::memset(tensor_at(interpreter, graph.inputs()[at]).data.raw, is_real ? 0x3d : 0,
                interpreter.input(at)->bytes);
  }
}

[[noreturn]] void run(const Bytes& file, size_t arena_bytes, const Resolver& resolver) {
  constexpr int kMostVariables = 64;
  const tflite::Model* model = tflite::GetModel(as_in_flash(file));
  Bytes arena(arena_bytes);
  Bytes variables_arena;
  tflite::MicroResourceVariables* variables = variables_in(variables_arena, kMostVariables);
  tflite::MicroInterpreter interpreter(model, resolver, arena.data(), arena.size(), variables);
  interpreter.context_.RequestScratchBufferInArena = note_scratch;
  if (interpreter.AllocateTensors() != kTfLiteOk) _exit(kRefuses);
  std::cerr << "allocated\n";
  std::vector<Bytes> blocks;
  guard_tensors(interpreter, *model, blocks);
  guard_scratch(interpreter, blocks);
  feed(interpreter, preflite::open_model(test::bytes_of(file)).value().subgraphs()[0]);
  // CIRCULAR_BUFFER ends a run that way until it has enough frames.
  const TfLiteStatus status = interpreter.Invoke();
  _exit(status == kTfLiteOk || status == tflite::kTfLiteAbort ? kRuns : kRefuses);
}

struct Outcome {
  std::string what;   // "runs", or the call and what went wrong in it.
  std::string words;  // What TFLM or the sanitizer printed.
};

Outcome outcome_of(const Bytes& file, size_t arena_bytes, const Resolver& resolver) {
  constexpr unsigned kSeconds = 60;
  int ends[2] = {};
  if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    alarm(kSeconds);
    run(file, arena_bytes, resolver);
  }
  close(ends[1]);
  std::string words;
  char piece[4096];
  for (ssize_t got = 0; (got = read(ends[0], piece, sizeof piece)) > 0;)
    words.append(piece, static_cast<size_t>(got));
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kRuns) return {"runs", ""};
  const char* call =
      words.find("allocated\n") == std::string::npos ? "AllocateTensors " : "Invoke ";
  const char* fault = WIFEXITED(status)
                          ? (WEXITSTATUS(status) == kRefuses ? "refuses" : "steps out of bounds")
                      : WTERMSIG(status) == SIGALRM ? "hangs"
                                                    : "aborts";
  return {std::string(call) + fault, words};
}

struct Subject {
  std::string path;
  test::Changes changes;
  test::AnyUpdate update;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) throw std::runtime_error("usage: update_trial FIRST_SEED COUNT MODEL...");
  Resolver resolver;
  add_everything(resolver);
  Bytes arena(kLargestArena);
  std::vector<Subject> subjects;
  for (int at = 3; at < argc; ++at) {
    const Bytes file = test::read_file(argv[at]);
    const auto model = preflite::open_model(test::bytes_of(file));
    if (!model.ok()) continue;
    const test::AnyUpdate update(model.value());
    if (!update.is_supported()) continue;
    const preflite::UpdateResult result = update.check<kTarget>(test::bytes_of(file), arena);
    if (!result.ok() || !preflite::check_ops(test::bytes_of(file), resolver).ok()) continue;
    const Outcome outcome = outcome_of(file, result.arena_bytes, resolver);
    if (outcome.what == "runs") {
      subjects.push_back({argv[at], test::Changes(file), update});
    } else {
      std::cout << "left out, since " << outcome.what << ": " << argv[at] << "\n" << std::flush;
    }
  }
  if (subjects.empty()) throw std::runtime_error("none of the models runs");
  std::map<std::string, int> counts = {{"models", static_cast<int>(subjects.size())}};
  const auto first = static_cast<uint32_t>(std::stoul(argv[1]));
  for (uint32_t seed = first; seed - first < std::stoul(argv[2]); ++seed) {
    const Subject& subject = subjects[seed % subjects.size()];
    const Bytes file = subject.changes.changed(seed);
    const preflite::UpdateResult result =
        subject.update.check<kTarget>(test::bytes_of(file), arena);
    const Outcome outcome =
        result.ok() ? outcome_of(file, result.arena_bytes, resolver) : Outcome{"not accepted", ""};
    ++counts[outcome.what];
    if (result.ok() && outcome.what != "runs")
      std::cout << "== " << outcome.what << ": " << subject.path << " " << seed << "\n"
                << outcome.words << std::flush;
  }
  for (const auto& [what, count] : counts) std::cout << count << " " << what << "\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
