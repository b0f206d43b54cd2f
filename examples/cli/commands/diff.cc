#include <cstdlib>
#include <preflite/host/diff.hpp>

#include "../commands.hpp"
#include "../diff_views.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../progress.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::Findings;
using host::Json;

DiffOutcome uncompared(const std::string& status, const host::Finding& finding) {
  return {finding.model, status, {host::Change::kSame, {finding}}};
}

DiffOutcome compare_files(const std::string& name, const std::string& old_path,
                          const std::string& new_path, const Arguments& arguments,
                          const host::DiffOptions& options) {
  const host::LoadedModel before = load_model(old_path, arguments);
  const host::LoadedModel after = load_model(new_path, arguments);
  host::ModelDiff diff = host::compare_models(before.graph(), after.graph(), options);
  for (host::Finding& finding : diff.findings) finding.model = name;
  return {name, diff.findings.empty() ? "same" : "changed", std::move(diff)};
}

std::vector<DiffOutcome> compare_folders(const std::string& old_folder,
                                         const std::string& new_folder, const Arguments& arguments,
                                         const host::DiffOptions& options) {
  const std::vector<std::string> before = files_in(old_folder, {".tflite"});
  const std::vector<std::string> after = files_in(new_folder, {".tflite"});
  std::vector<std::string> names;
  std::set_union(before.begin(), before.end(), after.begin(), after.end(),
                 std::back_inserter(names));
  if (names.empty())
    throw host::InputError(cat("neither ", old_folder, " nor ", new_folder, " has a .tflite file"));
  std::vector<DiffOutcome> outcomes;
  const Findings failures = for_each_path(names, [&](const std::string& name) {
    if (!std::binary_search(before.begin(), before.end(), name)) {
      outcomes.push_back(uncompared("added", host::model_added_finding(name, old_folder)));
    } else if (!std::binary_search(after.begin(), after.end(), name)) {
      outcomes.push_back(uncompared("removed", host::model_removed_finding(name, new_folder)));
    } else {
      outcomes.push_back(compare_files(name, cat(old_folder, "/", name), cat(new_folder, "/", name),
                                       arguments, options));
    }
  });
  for (const host::Finding& failure : failures)
    outcomes.push_back(uncompared("unreadable", failure));
  std::sort(outcomes.begin(), outcomes.end(),
            [](const DiffOutcome& a, const DiffOutcome& b) { return a.model < b.model; });
  return outcomes;
}

// The verdict stays, so that it never calls two models the same that are not.
void leave_out_ignored(Judge& judge, host::ModelDiff& diff) {
  diff.findings = judge.without_ignored(std::move(diff.findings));
  const auto is_ignored = [&](const host::ChangeSummary& summary) {
    return judge.ignores(summary.whole);
  };
  diff.summaries.erase(std::remove_if(diff.summaries.begin(), diff.summaries.end(), is_ignored),
                       diff.summaries.end());
}

DiffStyle style_of(const Arguments& arguments, const host::DiffOptions& options) {
  return {arguments.has("--all"), wants_colour(arguments),
          cat(options.last ? cat(" in the last ", counted(*options.last, "layer")) : "",
              options.tolerance > 0 ? ", beyond the tolerance" : "")};
}

Json outcomes_json(const std::vector<DiffOutcome>& outcomes) {
  const auto row_json = [](const DiffOutcome& outcome) {
    const auto if_compared = [&](const Json& value) {
      return outcome.was_compared() ? value : Json();
    };
    return Json::object({{"model", outcome.model},
                         {"status", outcome.status},
                         {"verdict", if_compared(host::change_name(outcome.diff.verdict))},
                         {"old_arena_bytes", if_compared(outcome.diff.old_arena_bytes)},
                         {"new_arena_bytes", if_compared(outcome.diff.new_arena_bytes)}});
  };
  const std::optional<host::Change> verdict = overall_verdict(outcomes);
  return Json::object({{"verdict", verdict ? Json(host::change_name(*verdict)) : Json()}})
      .set("models", Json::array(outcomes, row_json));
}

// Git gives PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE, and for a renamed file its
// new path and a note. For a conflict it gives PATH alone.
bool is_called_by_git(const std::vector<std::string>& operands) {
  const auto is_mode = [](const std::string& word) {
    return word == "." ||
           (word.size() == 6 && word.find_first_not_of("01234567") == std::string::npos);
  };
  if (operands.size() == 1) return std::getenv("GIT_DIFF_PATH_COUNTER") != nullptr;
  return operands.size() >= 7 && operands.size() <= 9 && is_mode(operands[3]) &&
         is_mode(operands[6]);
}

std::string text_for_git(const Arguments& arguments, const host::DiffOptions& options) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() == 1) return "verdict: not merged\n";
  if (operands[3] == ".") return "verdict: added\n";
  if (operands[6] == ".") return "verdict: removed\n";
  Judge judge(arguments);
  try {
    DiffOutcome outcome = compare_files(operands[0], operands[1], operands[4], arguments, options);
    leave_out_ignored(judge, outcome.diff);
    return diff_text(outcome, style_of(arguments, options)) + judge.ignored_line();
  } catch (const host::InputError& cause) {
    return diff_text(uncompared("unreadable", host::unreadable_finding(operands[0], cause)),
                     style_of(arguments, options));
  }
}

// Git gives up on all the files that are left if a driver fails, so this one does not.
ExitCode serve_git(const Arguments& arguments, const host::DiffOptions& options) {
  arguments.refuse({"--json", "--markdown", "--github", "--sarif", "--fail-on"},
                   "as git's diff driver");
  const std::vector<std::string>& operands = arguments.operands();
  emit(arguments, cat("preflite diff a/", host::printable(operands[0]), " b/",
                      host::printable(operands[operands.size() > 7 ? 7 : 0]), "\n",
                      text_for_git(arguments, options)));
  return kFine;
}

ExitCode run_diff(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--markdown", "--github"});
  const host::DiffOptions options{arguments.share("--tolerance", 0),
                                  arguments.count("--last", "layers"), tflm_target_of(arguments)};
  if (is_called_by_git(arguments.operands())) return serve_git(arguments, options);
  Judge judge(arguments, host::Severity::kNote);
  const std::string& before = arguments.operands()[0];
  const std::string& after = arguments.operands()[1];
  const bool are_folders = is_folder(before);
  if (are_folders != is_folder(after))
    throw UsageError(
        cat("give two models or two folders; ", are_folders ? after : before, " is not a folder"));
  std::vector<DiffOutcome> outcomes =
      are_folders ? compare_folders(before, after, arguments, options)
                  : std::vector{compare_files(after, before, after, arguments, options)};
  Findings findings;
  for (DiffOutcome& outcome : outcomes) {
    leave_out_ignored(judge, outcome.diff);
    host::extend(findings, outcome.diff.findings);
  }
  if (judge.tell_ci(findings, are_folders ? after : "")) return judge.exit_code(findings);
  const DiffStyle style = style_of(arguments, options);
  if (arguments.has("--json")) {
    judge.tell_json(findings, outcomes_json(outcomes));
  } else if (arguments.has("--markdown")) {
    emit(arguments, diff_markdown(outcomes, style));
  } else {
    emit(arguments,
         (are_folders ? folder_diff_text(outcomes, style) : diff_text(outcomes[0], style)) +
             judge.ignored_line());
  }
  return judge.exit_code(findings);
}

}  // namespace

Command diff_command() {
  return {"diff",
          "OLD NEW",
          "Compare two models, or two folders of models paired by name.\nIt also takes the "
          "arguments that git gives a diff driver.",
          "old.tflite new.tflite --fail-on error",
          with_target_options(with_judge_options(
              {{"--all", "", "list every finding, and not the weights and scales in sum"},
               {"--last", "N", "compare only the last N layers"},
               {"--tolerance", "SHARE", "how far a scale may drift unreported (default 0)"},
               {"--markdown", "", "write Markdown, for a pull-request comment"}})),
          run_diff,
          is_called_by_git};
}

}  // namespace cli
