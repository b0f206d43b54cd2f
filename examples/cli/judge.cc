#include "judge.hpp"

#include <algorithm>
#include <preflite/host/finding_codes.hpp>
#include <sstream>

#include "ci_formats.hpp"
#include "output.hpp"

namespace cli {

using host::Finding;
using host::Findings;
using host::Json;
using host::Severity;

namespace {

std::string known_code(const std::string& word) {
  std::string code = lower(word);
  std::replace(code.begin(), code.end(), '_', '-');
  const std::vector<std::string> codes = host::finding_codes();
  if (std::count(codes.begin(), codes.end(), code) == 0)
    throw UsageError(cat("--ignore: no finding has the code \"", word, "\"; the nearest is ",
                         host::nearest_name(code, codes)));
  Finding example;
  example.code = code;
  if (host::is_unreadable(example))
    throw UsageError("--ignore: a model that is unreadable has no verdict, so it cannot pass");
  return code;
}

}  // namespace

std::vector<Option> with_judge_options(std::vector<Option> options) {
  options.push_back({"--ignore", "CODE", "leave out the findings with these codes", true});
  options.push_back({"--fail-on", "LEVEL", "error, warning or any: what makes the status 1"});
  options.push_back({"--sarif", "FILE", "also write the findings as SARIF"});
  options.push_back({"--github", "", "write the findings as annotations for GitHub Actions"});
  options.push_back(kJsonOption);
  return options;
}

Judge::Judge(const Arguments& arguments, Severity least)
    : arguments_(arguments), least_failing_(least) {
  arguments.at_most_one_of({"--github", "--json"});
  if (arguments.has("--fail-on")) {
    const std::string level = arguments.choice("--fail-on", {"error", "warning", "any"});
    least_failing_ = level == "error"     ? Severity::kError
                     : level == "warning" ? Severity::kWarning
                                          : Severity::kNote;
  }
  std::string list = join(arguments.all("--ignore"));
  std::replace(list.begin(), list.end(), ',', ' ');
  std::istringstream words(list);
  for (std::string word; words >> word;) ignored_codes_.insert(known_code(word));
}

bool Judge::is_for_programs() const {
  return arguments_.has("--json") || arguments_.has("--sarif") || arguments_.has("--github");
}

Findings Judge::without_ignored(Findings findings) {
  const auto is_ignored = [&](const Finding& finding) { return ignores(finding); };
  const auto end = std::remove_if(findings.begin(), findings.end(), is_ignored);
  ignored_count_ += static_cast<size_t>(findings.end() - end);
  findings.erase(end, findings.end());
  return findings;
}

ExitCode Judge::exit_code(const Findings& findings) const {
  const auto fails = [&](const Finding& finding) { return finding.severity <= least_failing_; };
  return std::any_of(findings.begin(), findings.end(), fails)
             ? std::max(kFound, exit_code_for(findings))
             : kFine;
}

bool Judge::tell_ci(const Findings& findings, const std::string& folder) const {
  if (arguments_.has("--sarif")) {
    write_output(arguments_.get("--sarif"), [&](std::ostream& out) {
      sarif_log(findings, folder).write(out);
      out << "\n";
    });
  }
  if (arguments_.get("--sarif") == "-" && !arguments_.has("-o")) return true;
  if (!arguments_.has("--github")) return false;
  emit(arguments_, cat(github_annotations(findings, folder), ignored_line(),
                       findings.empty() ? "no findings" : findings_tally(findings), "\n"));
  return true;
}

std::string Judge::ignored_line() const {
  return ignored_count_ == 0 ? "" : cat("ignored: ", counted(ignored_count_, "finding"), "\n");
}

void Judge::tell_json(const Findings& findings, const Json& members) const {
  Json json = Json::object().set("findings", findings_json(findings));
  if (!ignored_codes_.empty()) json.set("ignored", ignored_count_);
  for (const std::string& key : members.keys()) json.set(key, members[key]);
  emit_json(arguments_, json);
}

ExitCode Judge::tell(const Findings& findings, const std::string& if_none, bool by_model,
                     const VerdictNotes& notes) const {
  if (tell_ci(findings)) return exit_code(findings);
  if (arguments_.has("--json")) {
    Json members = notes.members;
    if (!notes.judged_against.empty()) members.set("judged_against", notes.judged_against);
    tell_json(findings, members);
  } else {
    const bool has_error = exit_code_for(findings) != kFine;
    const std::string none = ignored_count_ == 0 ? if_none : "nothing else found";
    emit(arguments_, cat(notes.preface, findings_text(findings, wants_colour(arguments_), by_model),
                         has_error ? "" : judged_against_line(notes.judged_against) + notes.lines,
                         ignored_line(), findings.empty() ? none : findings_tally(findings), "\n"));
  }
  return exit_code(findings);
}

}  // namespace cli
