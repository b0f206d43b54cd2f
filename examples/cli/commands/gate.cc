#include <preflite/host/gate.hpp>

#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../output.hpp"
#include "../progress.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::Findings;
using host::Json;
using host::markup_text;

host::Contract contract_of(const Arguments& arguments) {
  host::Contract contract;
  if (arguments.has("--contract"))
    contract = host::parse_contract(InputFile(arguments.get("--contract")).text());
  for (const host::RuleFlag& rule : host::rule_flags()) {
    const std::string flag(rule.flag);
    if (!arguments.has(flag)) continue;
    const std::string value =
        rule.value_name.empty() ? std::string(rule.fixed_value) : arguments.get(flag);
    try {
      contract.push_back(host::parse_rule(rule.key, value));
    } catch (const host::InputError& error) {
      throw UsageError(cat(flag, ": ", error.what()));
    }
  }
  if (contract.empty())
    throw UsageError("there is no rule; give --contract FILE, or rules as flags");
  return contract;
}

const char* status_of(ExitCode code) {
  return code == kFine ? "pass" : code == kFound ? "fail" : "unreadable";
}

std::string junit_xml(const std::map<std::string, Findings>& results, const Judge& judge) {
  size_t counts[3] = {};
  std::string cases;
  for (const auto& [model, findings] : results) {
    const ExitCode code = judge.exit_code(findings);
    const char* tag = code == kFound ? "failure" : "error";
    ++counts[code];
    cases += cat("    <testcase classname=\"preflite.gate\" name=\"", markup_text(model), "\">");
    if (code != kFine) {
      cases += cat("<", tag, " type=\"", findings[0].code, "\" message=\"",
                   markup_text(findings[0].message), "\">");
      for (const std::string& line : lines_of(findings_text(findings, false)))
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

ExitCode run_gate(const Arguments& arguments) {
  Judge judge(arguments);
  if (arguments.get("--junit") == "-" &&
      (arguments.get("--sarif") == "-" || (arguments.has("--github") && !arguments.has("-o"))))
    throw UsageError("only one report can go to standard output");
  const host::Contract contract = contract_of(arguments);
  const host::TflmTarget target = host::target_of(contract, tflm_target_of(arguments));
  std::map<std::string, Findings> results;
  const Findings failures = for_each_path(model_paths(arguments), [&](const std::string& path) {
    results[path] = judge.without_ignored(host::gate_model(
        load_model(path, arguments).graph(), contract, target, judge.least_failing()));
  });
  for (const host::Finding& failure : failures) results[failure.model] = {failure};
  Findings findings;
  std::vector<Row> rows;
  for (const auto& [model, found] : results) {
    host::extend(findings, found);
    rows.push_back({status_of(judge.exit_code(found)), model});
  }

  const std::string judged_against =
      host::asks_for_check(contract) ? host::describe_target(target.build) : "";
  if (arguments.has("--junit"))
    write_output(arguments.get("--junit"),
                 [&](std::ostream& out) { out << junit_xml(results, judge); });
  if (judge.tell_ci(findings)) return judge.exit_code(findings);
  if (arguments.has("--json")) {
    const auto row_json = [](const Row& row) {
      return Json::object({{"model", row[1]}, {"status", row[0]}});
    };
    judge.tell_json(findings, Json::object()
                                  .set("judged_against", or_null(judged_against))
                                  .set("models", Json::array(rows, row_json)));
  } else if (arguments.get("--junit") != "-" || arguments.has("-o")) {
    emit(arguments, findings_text(findings, wants_colour(arguments), results.size() > 1) +
                        (findings.empty() ? "" : "\n") + judged_against_line(judged_against) +
                        judge.ignored_line() + table_text(rows));
  }
  return judge.exit_code(findings);
}

}  // namespace

Command gate_command() {
  std::vector<Option> options = {{"--contract", "FILE", "the rules; flags add to them"},
                                 {"--junit", "FILE", "also write JUnit XML"}};
  for (const host::RuleFlag& rule : host::rule_flags())
    options.push_back(
        {std::string(rule.flag), std::string(rule.value_name), std::string(rule.help)});
  return {"gate",
          "MODEL...",
          "Enforce a contract on models, or on folders of them.",
          "models/ --contract model.contract --junit gate.xml",
          with_target_options(with_judge_options(options)),
          run_gate};
}

}  // namespace cli
