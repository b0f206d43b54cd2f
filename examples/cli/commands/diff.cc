#include <preflite/host/diff.hpp>

#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../progress.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::Findings;
using host::Json;

struct Outcome {
  std::string model;
  std::string status;  // "same", "changed", "added", "removed" or "unreadable".
  Findings findings;
};

Outcome compare_files(const std::string& name, const std::string& old_path,
                      const std::string& new_path, const Arguments& arguments,
                      const host::DiffOptions& options) {
  const host::LoadedModel before = load_model(old_path, arguments);
  const host::LoadedModel after = load_model(new_path, arguments);
  Findings findings = host::diff_models(before.graph(), after.graph(), options);
  for (host::Finding& finding : findings) finding.model = name;
  return {name, findings.empty() ? "same" : "changed", findings};
}

std::vector<Outcome> compare_folders(const std::string& old_folder, const std::string& new_folder,
                                     const Arguments& arguments, const host::DiffOptions& options) {
  const std::vector<std::string> before = files_in(old_folder, {".tflite"});
  const std::vector<std::string> after = files_in(new_folder, {".tflite"});
  std::vector<std::string> names;
  std::set_union(before.begin(), before.end(), after.begin(), after.end(),
                 std::back_inserter(names));
  if (names.empty())
    throw host::InputError(cat("neither ", old_folder, " nor ", new_folder, " has a .tflite file"));
  std::vector<Outcome> outcomes;
  const Findings failures = for_each_path(names, [&](const std::string& name) {
    if (!std::binary_search(before.begin(), before.end(), name)) {
      outcomes.push_back({name, "added", {host::model_added_finding(name, old_folder)}});
    } else if (!std::binary_search(after.begin(), after.end(), name)) {
      outcomes.push_back({name, "removed", {host::model_removed_finding(name, new_folder)}});
    } else {
      outcomes.push_back(compare_files(name, cat(old_folder, "/", name), cat(new_folder, "/", name),
                                       arguments, options));
    }
  });
  for (const host::Finding& failure : failures)
    outcomes.push_back({failure.model, "unreadable", {failure}});
  std::sort(outcomes.begin(), outcomes.end(),
            [](const Outcome& a, const Outcome& b) { return a.model < b.model; });
  return outcomes;
}

// The kinds of change, for a model's row.
std::string gist(const Outcome& outcome) {
  std::vector<std::string> codes;
  for (const host::Finding& finding : outcome.findings) {
    if (outcome.status == "changed" && std::count(codes.begin(), codes.end(), finding.code) == 0)
      codes.push_back(finding.code);
  }
  return join(codes);
}

std::string markdown(const std::vector<Outcome>& outcomes) {
  // A comment holds some 65,000 characters.
  const size_t most_rows = std::max<size_t>(5, 200 / outcomes.size());
  std::string text = "### Model changes\n\n| Model | Status | Changes |\n|---|---|---|\n";
  for (const Outcome& outcome : outcomes)
    text += cat("| ", host::markdown_code(outcome.model), " | ", outcome.status, " | ",
                gist(outcome), " |\n");
  for (const Outcome& outcome : outcomes) {
    if ((outcome.status != "changed" && outcome.status != "unreadable") || outcome.findings.empty())
      continue;
    text += cat("\n#### ", host::markdown_code(outcome.model),
                "\n\n| Severity | Change | Fix |\n|---|---|---|\n");
    for (size_t i = 0; i < std::min(outcome.findings.size(), most_rows); ++i) {
      const host::Finding& finding = outcome.findings[i];
      text += cat("| ", host::severity_name(finding.severity), " | ",
                  host::markdown_code(finding_headline(finding)), " | ", finding.fix, " |\n");
    }
    if (outcome.findings.size() > most_rows)
      text += cat("\nAnd ", outcome.findings.size() - most_rows, " more.\n");
  }
  return text;
}

ExitCode run_diff(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--markdown", "--github"});
  Judge judge(arguments, host::Severity::kNote);
  const std::string& before = arguments.operands()[0];
  const std::string& after = arguments.operands()[1];
  const bool are_folders = is_folder(before);
  if (are_folders != is_folder(after))
    throw UsageError(
        cat("give two models or two folders; ", are_folders ? after : before, " is not a folder"));
  const host::DiffOptions options{arguments.share("--tolerance", 0),
                                  arguments.count("--last", "layers"), tflm_target_of(arguments)};
  std::vector<Outcome> outcomes =
      are_folders ? compare_folders(before, after, arguments, options)
                  : std::vector{compare_files(after, before, after, arguments, options)};
  Findings findings;
  std::vector<Row> rows = {{"MODEL", "STATUS", "CHANGES"}};
  for (Outcome& outcome : outcomes) {
    outcome.findings = judge.without_ignored(outcome.findings);
    host::extend(findings, outcome.findings);
    rows.push_back({outcome.model, outcome.status, gist(outcome)});
  }
  if (!are_folders && !arguments.has("--json") && !arguments.has("--markdown"))
    return judge.tell(findings, "no differences");
  if (judge.tell_ci(findings, are_folders ? after : "")) return judge.exit_code(findings);
  if (arguments.has("--json")) {
    const auto row_json = [](const Outcome& outcome) {
      return Json::object({{"model", outcome.model}, {"status", outcome.status}});
    };
    judge.tell_json(findings, Json::object().set("models", Json::array(outcomes, row_json)));
  } else if (arguments.has("--markdown")) {
    emit(arguments, markdown(outcomes));
  } else {
    emit(arguments, findings_text(findings, wants_colour(arguments), true) +
                        (findings.empty() ? "" : "\n") + judge.ignored_line() + table_text(rows));
  }
  return judge.exit_code(findings);
}

}  // namespace

Command diff_command() {
  return {"diff",
          "OLD NEW",
          "Compare two models, or two folders of models paired by name.",
          "old.tflite new.tflite --last 3 --tolerance 5%",
          with_target_options(with_judge_options(
              {{"--last", "N", "compare only the last N layers"},
               {"--tolerance", "SHARE", "how far a scale may drift unreported (default 0)"},
               {"--markdown", "", "write Markdown, for a pull-request comment"}})),
          run_diff};
}

}  // namespace cli
