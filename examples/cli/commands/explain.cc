#include <preflite/host/explain.hpp>

#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

ExitCode run_explain(const Arguments& arguments) {
  Judge judge(arguments);
  std::optional<host::Runtime> runtime;
  if (arguments.has("--for"))
    runtime = is_for_litert(arguments) ? host::Runtime::kLitert : host::Runtime::kTflm;
  const host::TflmTarget target = tflm_target_of(arguments);
  std::optional<host::LoadedModel> model;
  if (arguments.has("--model")) model = load_model(arguments.get("--model"), arguments);
  const InputFile log(arguments.operands().empty() ? "-" : arguments.operands()[0]);
  const host::Findings findings =
      host::explain_log(log.text(), model ? &model->graph() : nullptr, runtime, target);
  if (findings.empty()) {
    throw host::InputError(log.name() +
                           ": nothing recognised; paste the lines before the last error too, or "
                           "run `preflite check MODEL`");
  }
  return judge.tell(judge.without_ignored(findings), "");
}

}  // namespace

Command explain_command() {
  return {
      "explain",
      "[LOG]",
      "Say what failed in a runtime's log, and what to change.\nWithout LOG, it reads standard "
      "input.",
      "serial.log --model model.tflite",
      with_target_options(with_judge_options(
          {{"--model", "MODEL",
            "name the nodes and hidden ops, and add the failures that would come next"},
           {"--for", "tflm|litert", "the runtime that wrote the log, if the log does not tell"}})),
      run_explain};
}

}  // namespace cli
