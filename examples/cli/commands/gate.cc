#include <preflite/host/gate.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

using host::Findings;
using host::Json;
using host::markup_text;
using host::detail::cat;

struct RuleFlag {
  Option option;
  const char* key;
  const char* fixed_value = nullptr;
};

std::vector<RuleFlag> rule_flags() {
  return {{{"--input-shape", "SHAPE", "the first input's shape, such as 1,*,*,3"}, "input.shape"},
          {{"--input-type", "TYPE", "its type"}, "input.type"},
          {{"--output-shape", "SHAPE", "the first output's shape"}, "output.shape"},
          {{"--output-type", "TYPE", "its type"}, "output.type"},
          {{"--allowed-ops", "LIST", "the only ops allowed"}, "allowed_ops"},
          {{"--forbidden-ops", "LIST", "ops that are not allowed"}, "forbidden_ops"},
          {{"--no-custom-ops", "", "allow no custom op"}, "custom_ops", "no"},
          {{"--no-flex-ops", "", "allow no Flex op"}, "flex_ops", "no"},
          {{"--first-layer", "FORMAT", "the first layer's format, such as int8"}, "first_layer"},
          {{"--last-layer", "FORMAT", "the last layer's format"}, "last_layer"},
          {{"--max-size", "BYTES", "a ceiling on the file's size"}, "max_size"},
          {{"--max-parameters", "COUNT", "a ceiling on the parameters"}, "max_parameters"},
          {{"--max-arena", "BYTES", "a ceiling on the arena's head"}, "max_arena"},
          {{"--max-runtime", "RELEASE", "a ceiling on the runtime release that it needs"},
           "max_runtime"},
          {{"--check", "", "it must pass `preflite check`"}, "check", "yes"}};
}

host::Contract contract_of(const Arguments& arguments) {
  host::Contract contract;
  if (arguments.has("--contract"))
    contract = host::parse_contract(InputFile(arguments.get("--contract")).text());
  for (const RuleFlag& flag : rule_flags()) {
    if (!arguments.has(flag.option.name)) continue;
    try {
      contract.push_back(host::parse_rule(flag.key, flag.fixed_value != nullptr
                                                        ? flag.fixed_value
                                                        : arguments.get(flag.option.name)));
    } catch (const host::InputError& error) {
      throw UsageError(cat(flag.option.name, ": ", error.what()));
    }
  }
  if (contract.empty())
    throw UsageError("there is no rule; give --contract FILE, or rules as flags");
  return contract;
}

const char* status_of(const Findings& findings) {
  const ExitCode code = exit_code_for(findings);
  return code == kFine ? "pass" : code == kFound ? "fail" : "unreadable";
}

std::string junit_xml(const std::map<std::string, Findings>& results) {
  size_t counts[3] = {};
  std::string cases;
  for (const auto& [model, findings] : results) {
    const ExitCode code = exit_code_for(findings);
    const char* tag = code == kFound ? "failure" : "error";
    ++counts[code];
    cases += cat("    <testcase classname=\"preflite.gate\" name=\"", markup_text(model), "\">");
    if (code != kFine) {
      cases += cat("<", tag, " type=\"", findings[0].code, "\" message=\"",
                   markup_text(findings[0].message), "\">");
      const std::string text = findings_text(findings, false);
      for (const std::string_view line : host::detail::lines_of(text))
        cases += markup_text(line) + "\n";
      cases += cat("</", tag, ">");
    }
    cases += "</testcase>\n";
  }
  return cat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"preflite "
      "gate\" tests=\"",
      results.size(), "\" failures=\"", counts[kFound], "\" errors=\"", counts[kCouldNotRun],
      "\">\n", cases, "  </testsuite>\n</testsuites>\n");
}

ExitCode run(const Arguments& arguments) {
  const host::Contract contract = contract_of(arguments);
  std::map<std::string, Findings> results;
  const Findings failures = for_each_path(model_paths(arguments), [&](const std::string& path) {
    results[path] = host::gate_model(LoadedModel(path, arguments).graph(), contract);
  });
  for (const host::Finding& failure : failures) results[failure.model] = {failure};
  Findings findings;
  std::vector<Row> rows;
  for (const auto& [model, found] : results) {
    host::extend(findings, found);
    rows.push_back({status_of(found), model});
  }
  if (arguments.has("--junit"))
    write_output(arguments.get("--junit"), [&](std::ostream& out) { out << junit_xml(results); });
  if (arguments.has("--json")) {
    const auto row_json = [](const Row& row) {
      return Json::object({{"model", row[1]}, {"status", row[0]}});
    };
    emit_json(arguments, Json::object()
                             .set("findings", findings_json(findings))
                             .set("models", Json::array(rows, row_json)));
  } else if (arguments.get("--junit") != "-" || arguments.has("-o")) {
    emit(arguments, findings_text(findings, wants_colour(arguments), results.size() > 1) +
                        (findings.empty() ? "" : "\n") + table_text(rows));
  }
  return exit_code_for(findings);
}

}  // namespace

Command gate_command() {
  std::vector<Option> options = {{"--contract", "FILE", "the rules; flags add to them"},
                                 {"--junit", "FILE", "also write JUnit XML"},
                                 kJsonOption};
  for (const RuleFlag& flag : rule_flags()) options.push_back(flag.option);
  return {"gate",
          "MODEL...",
          "Enforce a contract on models, or on folders of them.",
          "models/ --contract model.contract --junit gate.xml",
          options,
          run};
}

}  // namespace cli
