#include <iostream>
#include <preflite/host/resolver_header.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

ExitCode compare_with_file(const Arguments& arguments, const std::string& header) {
  const InputFile file(arguments.get("--check"));
  const bool is_current = host::is_up_to_date(file.text(), header);
  emit(arguments,
       host::printable(file.name()) +
           (is_current ? " is up to date\n"
                       : " is stale\n  fix: run the same command with -o in place of --check\n"));
  return is_current ? kFine : kFound;
}

ExitCode run_resolver(const Arguments& arguments) {
  arguments.at_most_one_of({"--check", "-o"});
  const bool is_litert = is_for_litert(arguments);
  if (is_litert) arguments.refuse({"--op-set", "--custom"}, "for LiteRT");
  if (arguments.has("--op-set")) arguments.refuse({"--include-root"}, "with --op-set");
  const std::string include_root = arguments.get("--include-root", "tensorflow/lite");
  const std::vector<host::LoadedModel> models = load_models(arguments);
  const host::OpUsage usage = host::op_usage(host::graphs_of(models));
  const std::string name =
      arguments.get("--name", arguments.has("--op-set") ? "kModelOps" : "ModelOps");
  std::string header;
  if (is_litert) {
    header = host::litert_resolver_header(host::litert_op_usage(host::graphs_of(models)), name,
                                          include_root);
  } else {
    const host::TflmTarget target = tflm_target_of(arguments);
    const host::Findings findings = host::check_resolver_ops(host::graphs_of(models), target);
    std::cerr << findings_text(findings, false, models.size() > 1);
    if (exit_code_for(findings) != kFine) return kFound;
    header = arguments.has("--op-set")
                 ? host::op_set_header(usage, name)
                 : host::tflm_resolver_header(usage, name, target.methods, include_root);
  }
  if (arguments.has("--check")) return compare_with_file(arguments, header);
  emit(arguments, header);
  return kFine;
}

}  // namespace

Command resolver_command() {
  return {
      "resolver",
      "MODEL...",
      "Write a header with the smallest resolver for the models.",
      "model.tflite --name KeywordOps -o keyword_ops.h",
      with_target_options(
          {{"--name", "NAME", "the type NAME and the function RegisterNAME (default ModelOps)"},
           {"--op-set", "", "write a constexpr preflite::OpSet instead (default name kModelOps)"},
           {"--check", "FILE", "write nothing; exit 1 if FILE is not what would be written"},
           {"--for", "tflm|litert", "the runtime (default tflm)"},
           {"--include-root", "PATH",
            "how the runtime's includes start (default tensorflow/lite)"}}),
      run_resolver};
}

}  // namespace cli
