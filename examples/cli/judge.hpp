// What every command that judges shares: which findings count, and how they are told.
#ifndef PREFLITE_CLI_JUDGE_HPP_
#define PREFLITE_CLI_JUDGE_HPP_

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "render.hpp"

namespace cli {

// A command's own options, with --ignore, --fail-on, --sarif, --github and --json.
std::vector<Option> with_judge_options(std::vector<Option> options);

// What goes with a verdict. It is told in JSON, and in a text that has no error.
struct VerdictNotes {
  std::string judged_against{};
  std::string lines{};  // Already printable.
  host::Json members = host::Json::object();
  std::string preface{};  // Printable lines that start the text, whatever the verdict.
};

class Judge {
 public:
  // Unless --fail-on says otherwise, findings down to `least` fail. Throws UsageError.
  explicit Judge(const Arguments& arguments, host::Severity least = host::Severity::kError);

  host::Severity least_failing() const { return least_failing_; }

  // Whether the findings go to a program, which needs them even if there is no verdict.
  bool is_for_programs() const;

  bool ignores(const host::Finding& finding) const {
    return ignored_codes_.count(finding.code) != 0;
  }

  // Without those that --ignore names, which it counts.
  host::Findings without_ignored(host::Findings findings);

  ExitCode exit_code(const host::Findings& findings) const;

  // Writes what --sarif and --github ask for. True if that takes the place of the usual output.
  // The findings' models are named relative to `folder`.
  bool tell_ci(const host::Findings& findings, const std::string& folder = "") const;

  // "ignored: 2 findings", as a line; "" if there were none.
  std::string ignored_line() const;

  // Writes an object of the findings and `members`.
  void tell_json(const host::Findings& findings, const host::Json& members) const;

  // Writes the findings as the options ask; as text, with a last line that is the tally or
  // `if_none`. Returns the exit code.
  ExitCode tell(const host::Findings& findings, const std::string& if_none, bool by_model = false,
                const VerdictNotes& notes = {}) const;

 private:
  const Arguments& arguments_;
  host::Severity least_failing_;
  std::set<std::string> ignored_codes_;
  size_t ignored_count_ = 0;
};

}  // namespace cli

#endif  // PREFLITE_CLI_JUDGE_HPP_
