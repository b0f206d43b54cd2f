#include <iostream>
#include <preflite/host/checkout.hpp>
#include <preflite/host/resolver_header.hpp>
#include <preflite/host/tflm_check.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

// A custom op becomes a parameter, so only a builtin stops the header. Flex ops get a warning.
host::Findings missing_kernels(const host::Graphs& graphs, const host::TflmTarget& target) {
  host::Findings findings;
  for (const host::Graph* graph : graphs) {
    for (host::Finding& finding : host::check_tflm_kernels(*graph, target)) {
      if (host::is_flex(finding.op)) finding.severity = host::Severity::kWarning;
      if (host::is_flex(finding.op) || !host::is_custom(finding.op)) findings.push_back(finding);
    }
  }
  return findings;
}

// Git and editors change line ends, which does not make a file stale.
ExitCode compare(const Arguments& arguments, const std::string& header) {
  using host::detail::lines_of;
  const InputFile file(arguments.get("--check"));
  const bool is_current =
      lines_of(host::detail::body_of(file.text(), host::kMaxSourceMiB)) == lines_of(header);
  emit(arguments,
       host::printable(file.name()) +
           (is_current ? " is up to date\n"
                       : " is stale\n  fix: run the same command with -o in place of --check\n"));
  return is_current ? kFine : kFound;
}

ExitCode run(const Arguments& arguments) {
  arguments.at_most_one_of({"--check", "-o"});
  const bool is_litert = arguments.choice("--for", {"tflm", "litert"}) == "litert";
  arguments.refuse(is_litert ? Row{"--op-set", "--tree"} : Row{"--include-root"},
                   is_litert ? "for LiteRT" : "for TFLM");
  const std::vector<LoadedModel> models = load_models(arguments);
  const host::OpUsage usage = host::op_usage(graphs_of(models));
  const std::string name =
      arguments.get("--name", arguments.has("--op-set") ? "kModelOps" : "ModelOps");
  std::string header;
  if (is_litert) {
    header = host::litert_resolver_header(host::litert_op_usage(graphs_of(models)), name,
                                          arguments.get("--include-root", "tensorflow/lite"));
  } else {
    host::TflmTarget target;
    if (arguments.has("--tree")) target.methods = host::read_tflm_methods(arguments.get("--tree"));
    const host::Findings findings = missing_kernels(graphs_of(models), target);
    std::cerr << findings_text(findings, false, models.size() > 1);
    if (exit_code_for(findings) != kFine) return kFound;
    header = arguments.has("--op-set") ? host::op_set_header(usage, name)
                                       : host::tflm_resolver_header(usage, name, target.methods);
  }
  if (arguments.has("--check")) return compare(arguments, header);
  emit(arguments, header);
  return kFine;
}

}  // namespace

Command resolver_command() {
  return {"resolver",
          "MODEL...",
          "Write a header with the smallest resolver for the models.",
          "model.tflite --name KeywordOps -o keyword_ops.h",
          {{"--name", "NAME", "the type NAME and the function RegisterNAME (default ModelOps)"},
           {"--op-set", "", "write a constexpr preflite::OpSet instead (default name kModelOps)"},
           {"--check", "FILE", "write nothing; exit 1 if FILE is not what would be written"},
           {"--for", "tflm|litert", "the runtime (default tflm)"},
           {"--tree", "DIR", "take the Add methods from this TFLM checkout"},
           {"--include-root", "PATH", "for LiteRT: tensorflow/lite (default) or tflite"}},
          run};
}

}  // namespace cli
