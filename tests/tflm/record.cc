// Records what the TFLM that PREFLITE_TFLM_LIBRARY names does with each case, and what each of its
// Add methods registers. Nothing here asks preflite. Usage: record RELEASE
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>

#include "cases.hpp"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"
#include "tensorflow/lite/micro/recording_micro_interpreter.h"

namespace {

using namespace test;
using namespace test::tflm;
using Resolver = tflite::MicroMutableOpResolver<256>;

struct Run {
  enum Stage : uint8_t { kAllocating, kInvoking, kDone };

  Stage stage = kAllocating;
  bool has_returned = false;
  size_t head = 0;
  size_t output_bytes = 0;
  uint8_t output[512] = {};
};

void add_everything(Resolver& resolver) {
#define ADD_METHOD(method) resolver.method();
#include "add_methods.inc"
#undef ADD_METHOD
}

std::string method_row(const char* method, Resolver& resolver) {
  const std::string name = method;
  if (resolver.GetRegistrationLength() == 0) return "RECORDED_NOTHING(" + name + ")\n";
  const TFLMRegistration& added = resolver.registrations_[0];
  if (added.builtin_code == tflite::BuiltinOperator_CUSTOM)
    return "RECORDED_CUSTOM(" + name + ", \"" + added.custom_name + "\")\n";
  return "RECORDED_BUILTIN(" + name + ", " + std::to_string(added.builtin_code) + ")\n";
}

std::string record_methods() {
  std::string rows;
#define ADD_METHOD(method)                 \
  {                                        \
    Resolver resolver;                     \
    resolver.method();                     \
    rows += method_row(#method, resolver); \
  }
#include "add_methods.inc"
#undef ADD_METHOD
  return rows;
}

// Calls `report` after each stage, since the next may never return.
void run_here(const Case& one, const std::function<void(const Run&)>& report) {
  alignas(16) static uint8_t model[1 << 16];
  alignas(16) static uint8_t arena[1 << 18];
  alignas(16) static uint8_t variables_arena[1 << 12];
  std::vector<File> feeds;
  const File file = one.build(&feeds);
  std::copy(file.begin(), file.end(), model);
  Resolver resolver;
  add_everything(resolver);
  tflite::MicroResourceVariables* variables = tflite::MicroResourceVariables::Create(
      tflite::MicroAllocator::Create(variables_arena, sizeof variables_arena), 1);
  tflite::RecordingMicroInterpreter interpreter(tflite::GetModel(model), resolver, arena,
                                                sizeof arena,
                                                one.variation.is_bare ? nullptr : variables);
  Run run;
  if (interpreter.AllocateTensors() == kTfLiteOk) {
    run.stage = Run::kInvoking;
    run.head =
        interpreter.GetMicroAllocator().GetSimpleMemoryAllocator()->GetNonPersistentUsedBytes();
    report(run);
    for (size_t i = 0; i < feeds.size(); ++i)
      std::memcpy(interpreter.input(i)->data.raw, feeds[i].data(), feeds[i].size());
    if (interpreter.Invoke() == kTfLiteOk) run.stage = Run::kDone;
  }
  if (run.stage == Run::kDone && interpreter.outputs_size() != 0) {
    run.output_bytes = std::min(interpreter.output(0)->bytes, sizeof run.output);
    std::memcpy(run.output, interpreter.output(0)->data.raw, run.output_bytes);
  }
  run.has_returned = true;
  report(run);
  _exit(0);
}

// In a process of its own: a kernel may abort, fault or hang.
Run run_apart(const Case& one) {
  constexpr unsigned kSeconds = 5;
  int ends[2] = {};
  if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child == 0) {
    alarm(kSeconds);
    run_here(one, [&](const Run& run) {
      if (write(ends[1], &run, sizeof run) < 0) _exit(1);
    });
  }
  close(ends[1]);
  Run last;
  for (Run next; read(ends[0], &next, sizeof next) == sizeof next;) last = next;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return last;
}

struct Output {
  Reals values;
  double step = 0;  // How far its type may move a right value.
  bool is_bool = false;
};

Output output_of(const Case& one, const Run& run) {
  for (const Operand& operand : one.sample.operands) {
    if (operand.source != Operand::kWritten) continue;
    const TensorType type = one.type_of(operand.kind);
    const Scale scale = one.scale_of(operand.kind, true);
    const bool is_exact = type == kF32 || type == kF16 || type == kBool;
    // A plain integer may be truncated. One that has lost its scale must at least be the nearest.
    const double integer_step = one.variation.drops_scales ? 0.5 : 0.99;
    const double step = one.is_scaled(operand.kind) ? 2 * scale.scale : integer_step;
    return {decode(File(run.output, run.output + run.output_bytes), type, scale),
            is_exact ? 0 : step, type == kBool};
  }
  return {};
}

bool agree(const Output& output, const Output& baseline) {
  const auto is_near = [&](double value, double right) {
    if (output.is_bool) return (value != 0) == (right != 0);
    return std::abs(value - right) <= std::max(output.step, baseline.step) + 0.02 * std::abs(right);
  };
  return std::equal(output.values.begin(), output.values.end(), baseline.values.begin(),
                    baseline.values.end(), is_near);
}

std::string outcome_of(const Case& one, const Run& run, const Output& baseline) {
  if (run.stage == Run::kAllocating) return run.has_returned ? "allocate-fails" : "allocate-aborts";
  if (run.stage == Run::kInvoking) return run.has_returned ? "invoke-fails" : "invoke-aborts";
  const bool is_right = one.sample.numbers_follow_type || agree(output_of(one, run), baseline);
  return is_right ? "runs" : "wrong-numbers";
}

std::string record_cases() {
  std::string rows;
  const Samples samples = all_samples();
  for (const Sample& sample : samples.all) {
    const std::vector<Case> cases = cases_of(sample);
    const Output baseline = output_of(cases[0], run_apart(cases[0]));
    for (const Case& one : cases) {
      std::cerr << "== " << one.name() << "\n";  // TFLM's own messages follow.
      const Run run = run_apart(one);
      rows += one.name() + " " + fingerprint(one.build()) + " " + outcome_of(one, run, baseline) +
              " " + (run.stage == Run::kAllocating ? "-" : std::to_string(run.head)) + "\n";
    }
  }
  return rows;
}

void save(const std::string& name, const std::string& text) {
  const std::string path = SOURCE_DIR "/" + name;
  const bool is_written = static_cast<bool>(std::ofstream(path + ".new") << text << std::flush);
  if (!is_written || std::rename((path + ".new").c_str(), path.c_str()) != 0)
    throw std::runtime_error("cannot write " + path);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: record RELEASE");
  const std::string credit = "Recorded by tests/tflm/record.cc from " + std::string(argv[1]);
  save("examples/stand_in/tensorflow/lite/micro/recorded_methods.inc",
       "// " + credit + ": what each method adds.\n" + record_methods());
  save("testdata/tflm/recordings.txt",
       "# " + credit + ", with the reference kernels.\n" +
           "# A row is a case, its model's fingerprint, the outcome, and the arena's head.\n" +
           "pointer-bytes " + std::to_string(sizeof(void*)) + "\n" + record_cases());
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
