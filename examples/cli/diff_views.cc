#include "diff_views.hpp"

#include <algorithm>
#include <map>

namespace cli {

namespace {

using host::Change;
using host::Finding;
using host::Findings;

const char* verdict_words(Change change) {
  constexpr const char* kWords[] = {"the same", "retrained only", "structure changed",
                                    "interface changed"};
  return kWords[static_cast<size_t>(change)];
}

std::string standing_of(const DiffOutcome& outcome) {
  return outcome.was_compared() ? verdict_words(outcome.diff.verdict) : outcome.status;
}

// The lower, the sooner it is shown.
int rank_of(const Finding& finding) {
  const Change change = host::change_of(finding);
  if (change == Change::kInterface) return 0;
  if (finding.severity == host::Severity::kError) return 1;
  // A layer that came or went explains the others' changes, however many those are.
  if (finding.code == "layer-added" || finding.code == "layer-removed") return 2;
  if (change == Change::kStructure) return 3;
  return change == Change::kSame && finding.severity == host::Severity::kWarning ? 4
         : change == Change::kRetrained                                          ? 5
                                                                                 : 6;
}

// What is shown of one model.
struct Digest {
  Findings first;
  size_t left_out = 0;  // Of those that would follow them.
  std::vector<host::ChangeSummary> summaries;
  Findings last;
};

// A fused layer's name runs to hundreds of letters, and its first part tells which it is.
Finding with_short_names(Finding finding) {
  for (host::NodeRef& node : finding.nodes)
    node.output = clipped(node.output.substr(0, node.output.find(';')));
  return finding;
}

Digest digest_of(const host::ModelDiff& diff, bool lists_all) {
  constexpr size_t kMostListed = 20;
  constexpr int kFirstRankAfterSummaries = 5;
  Findings findings = diff.findings;
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return rank_of(a) < rank_of(b); });
  if (lists_all) return {std::move(findings), 0, {}, {}};
  Digest digest{{}, 0, diff.summaries, {}};
  for (const Finding& finding : findings) {
    if (rank_of(finding) >= kFirstRankAfterSummaries) {
      if (digest.summaries.empty() || host::change_of(finding) != Change::kRetrained)
        digest.last.push_back(with_short_names(finding));
    } else if (digest.first.size() < kMostListed) {
      digest.first.push_back(with_short_names(finding));
    } else {
      ++digest.left_out;
    }
  }
  return digest;
}

std::string outlier_text(const Finding& outlier) {
  return "outlier: " + finding_headline(with_short_names(outlier));
}

std::string sameness_text(const DiffOutcome& outcome, const DiffStyle& style) {
  const host::ModelDiff& diff = outcome.diff;
  if (outcome.status != "same")
    return cat("verdict: the same, as far as preflite can tell", style.scope, "\n");
  return cat("no differences", style.scope, "\n",
             diff.old_arena_bytes == diff.new_arena_bytes
                 ? ""
                 : cat("the files are laid out otherwise, and the arena in bytes went from ",
                       diff.old_arena_bytes, " to ", diff.new_arena_bytes, "\n"));
}

// The kinds of change, for a model's row.
std::string codes_of(const DiffOutcome& outcome) {
  std::vector<std::string> codes;
  for (const Finding& finding : outcome.diff.findings) {
    if (outcome.status == "changed" && std::count(codes.begin(), codes.end(), finding.code) == 0)
      codes.push_back(finding.code);
  }
  return join(codes);
}

int gravity_of(const DiffOutcome& outcome) {
  constexpr int kPerError = 8;
  const bool has_error = host::count_of(outcome.diff.findings, host::Severity::kError) != 0;
  return (has_error ? kPerError : 0) + 2 * static_cast<int>(outcome.diff.verdict) +
         (outcome.status != "same" ? 1 : 0);
}

std::string markdown_cell(const std::string& text) {
  constexpr size_t kLongestCell = 300;
  return host::markdown_code(clipped(text, kLongestCell));
}

std::string markdown_row(const Finding& finding) {
  return cat("| ", host::severity_name(finding.severity), " | ",
             markdown_cell(finding_headline(finding)), " | ", markdown_cell(finding.fix), " |\n");
}

// "" if not even one row fits into `room` bytes.
std::string markdown_details(const DiffOutcome& outcome, bool lists_all, size_t room) {
  constexpr size_t kLastLineBytes = 64;
  const Digest digest = digest_of(outcome.diff, lists_all);
  std::vector<std::string> rows;
  for (const Finding& finding : digest.first) rows.push_back(markdown_row(finding));
  for (const host::ChangeSummary& summary : digest.summaries) {
    rows.push_back(markdown_row(summary.whole));
    for (const Finding& outlier : summary.outliers)
      rows.push_back(cat("| | ", markdown_cell(outlier_text(outlier)), " | |\n"));
  }
  for (const Finding& finding : digest.last) rows.push_back(markdown_row(finding));
  std::string text = cat("\n#### ", markdown_cell(outcome.model), ": ", standing_of(outcome),
                         "\n\n| Severity | Change | Fix |\n|---|---|---|\n");
  size_t shown = 0;
  for (; shown < rows.size() && text.size() + rows[shown].size() + kLastLineBytes <= room; ++shown)
    text += rows[shown];
  const size_t left_out = digest.left_out + rows.size() - shown;
  return shown == 0 ? "" : text + (left_out != 0 ? cat("\nAnd ", left_out, " more.\n") : "");
}

// "2 retrained only, 40 the same".
std::string standings_tally(const std::vector<const DiffOutcome*>& gravest_first) {
  std::vector<std::string> standings;
  std::map<std::string, size_t> counts;
  for (const DiffOutcome* outcome : gravest_first) {
    if (counts[standing_of(*outcome)]++ == 0) standings.push_back(standing_of(*outcome));
  }
  for (std::string& standing : standings) standing = cat(counts[standing], " ", standing);
  return join(standings);
}

std::vector<const DiffOutcome*> by_gravity(const std::vector<DiffOutcome>& outcomes) {
  std::vector<const DiffOutcome*> sorted;
  for (const DiffOutcome& outcome : outcomes) sorted.push_back(&outcome);
  std::stable_sort(sorted.begin(), sorted.end(), [](const DiffOutcome* a, const DiffOutcome* b) {
    return gravity_of(*a) > gravity_of(*b);
  });
  return sorted;
}

std::string overall_text(const std::vector<DiffOutcome>& outcomes, const DiffStyle& style) {
  const std::optional<Change> verdict = overall_verdict(outcomes);
  return cat(verdict ? verdict_words(*verdict) : "unknown", style.scope,
             outcomes.size() > 1 ? cat(" (", standings_tally(by_gravity(outcomes)), ")") : "");
}

}  // namespace

std::optional<Change> overall_verdict(const std::vector<DiffOutcome>& outcomes) {
  Change gravest = Change::kSame;
  bool is_open = false;
  for (const DiffOutcome& outcome : outcomes) {
    const bool came_or_went = outcome.status == "added" || outcome.status == "removed";
    gravest = std::max(gravest, came_or_went ? Change::kInterface : outcome.diff.verdict);
    is_open = is_open || outcome.status == "unreadable";
  }
  return is_open && gravest != Change::kInterface ? std::nullopt : std::optional(gravest);
}

std::string diff_text(const DiffOutcome& outcome, const DiffStyle& style) {
  const Digest digest = digest_of(outcome.diff, style.lists_all);
  const bool is_same = outcome.was_compared() && outcome.diff.verdict == Change::kSame;
  std::string text = is_same ? sameness_text(outcome, style)
                             : cat("verdict: ", standing_of(outcome), style.scope, "\n");
  text += findings_text(digest.first, style.colour);
  if (digest.left_out != 0) text += cat("and ", digest.left_out, " more\n");
  for (const host::ChangeSummary& summary : digest.summaries) {
    text += findings_text({summary.whole}, style.colour);
    for (const Finding& outlier : summary.outliers)
      text += cat("  ", host::printable(outlier_text(outlier)), "\n");
  }
  text += findings_text(digest.last, style.colour);
  if (outcome.diff.findings.empty()) return text;
  const bool is_abridged = digest.left_out != 0 || !digest.summaries.empty();
  return cat(text, findings_tally(outcome.diff.findings), is_abridged ? "; --all lists each" : "",
             "\n");
}

std::string folder_diff_text(const std::vector<DiffOutcome>& outcomes, const DiffStyle& style) {
  std::vector<Row> rows = {{"MODEL", "STATUS", "VERDICT", "CHANGES"}};
  std::string details;
  for (const DiffOutcome& outcome : outcomes) {
    rows.push_back({outcome.model, outcome.status,
                    outcome.was_compared() ? standing_of(outcome) : "", codes_of(outcome)});
    if (!outcome.diff.findings.empty())
      details += cat("\n", host::printable(outcome.model), ":\n", diff_text(outcome, style));
  }
  return cat("verdict: ", overall_text(outcomes, style), "\n\n", table_text(rows), details);
}

std::string diff_markdown(const std::vector<DiffOutcome>& outcomes, const DiffStyle& style) {
  // GitHub takes 65,536 characters, and a job may add words of its own.
  constexpr size_t kMostBytes = 60'000;
  constexpr size_t kMostTableBytes = 20'000;
  constexpr size_t kLeastShare = 3000;
  const std::vector<const DiffOutcome*> sorted = by_gravity(outcomes);
  std::string text = cat("### Model changes: ", overall_text(outcomes, style),
                         "\n\n| Model | Status | Verdict | Changes |\n|---|---|---|---|\n");
  size_t listed = 0;
  for (; listed < sorted.size() && text.size() < kMostTableBytes; ++listed) {
    const DiffOutcome& outcome = *sorted[listed];
    text +=
        cat("| ", markdown_cell(outcome.model), " | ", outcome.status, " | ",
            outcome.was_compared() ? standing_of(outcome) : "", " | ", codes_of(outcome), " |\n");
  }
  if (listed < sorted.size())
    text +=
        cat("\nAnd ", counted(sorted.size() - listed, "more model"), ", none of them graver.\n");

  const auto has_details = [](const DiffOutcome* outcome) {
    return (outcome->status == "changed" || outcome->status == "unreadable") &&
           !outcome->diff.findings.empty();
  };
  auto left = static_cast<size_t>(std::count_if(sorted.begin(), sorted.end(), has_details));
  for (const DiffOutcome* outcome : sorted) {
    if (!has_details(outcome)) continue;
    const size_t room = kMostBytes - text.size();
    const std::string details = markdown_details(
        *outcome, style.lists_all, std::min(room, std::max(room / left, kLeastShare)));
    if (details.empty()) break;
    text += details;
    --left;
  }
  return left == 0 ? text
                   : cat(text, "\nThe details of ", counted(left, "more model"), " do not fit.\n");
}

}  // namespace cli
