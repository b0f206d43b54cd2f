#include "render.hpp"

#include <cstdlib>
#include <map>

#include "files.hpp"
#include "output.hpp"

namespace cli {

using host::Finding;
using host::Json;
using host::Severity;

namespace {

size_t display_width(const std::string& text) {
  return static_cast<size_t>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

bool is_number(const std::string& text) {
  return text.find_first_not_of("0123456789,") == std::string::npos;
}

}  // namespace

std::string table_text(const std::vector<Row>& rows, const std::string& indent) {
  // One long name must not push a whole column off the screen.
  constexpr size_t kWidest = 48;
  std::vector<size_t> widths;
  std::vector<bool> numeric;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    numeric.resize(widths.size(), rows.size() > 1);
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(display_width(host::printable(row[i])), kWidest));
      if (&row != rows.data() && !is_number(row[i])) numeric[i] = false;
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line = indent;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = host::printable(row[i]);
      const std::string padding(widths[i] - std::min(widths[i], display_width(cell)), ' ');
      line += numeric[i] ? cat(padding, cell, "  ") : cat(cell, padding, "  ");
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string grouped(uint64_t number) {
  std::string text = cat(number);
  for (size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string place_text(uint32_t subgraph, uint32_t index) {
  return subgraph == 0 ? cat(index) : cat(subgraph, ":", index);
}

std::string finding_headline(const Finding& finding) {
  constexpr size_t kMostNodes = 12;
  const auto& nodes = finding.nodes;
  if (nodes.empty()) return finding.message;
  std::vector<std::string> places;
  for (size_t i = 0; i < std::min(nodes.size(), kMostNodes); ++i)
    places.push_back(place_text(nodes[i].subgraph, nodes[i].index));
  return cat(
      finding.message, nodes.size() == 1 ? " (node " : " (nodes ", join(places),
      nodes.size() > kMostNodes ? cat(" and ", nodes.size() - kMostNodes, " more") : "",
      nodes.size() == 1 && !nodes[0].output.empty() ? ", output \"" + nodes[0].output + "\"" : "",
      ")");
}

std::vector<FoldedFinding> folded_findings(const host::Findings& findings) {
  using ModelAndCode = std::pair<std::string_view, std::string_view>;
  std::map<ModelAndCode, const Finding*> causes;
  for (const Finding& finding : findings) {
    if (finding.cause.empty()) causes.emplace(ModelAndCode(finding.model, finding.code), &finding);
  }
  std::vector<FoldedFinding> leading;
  std::map<const Finding*, std::vector<const Finding*>> symptoms;
  for (const Finding& finding : findings) {
    const auto cause = causes.find(ModelAndCode(finding.model, finding.cause));
    if (cause == causes.end()) {
      leading.push_back({&finding});
    } else {
      symptoms[cause->second].push_back(&finding);
    }
  }
  for (FoldedFinding& one : leading) one.symptoms = std::move(symptoms[one.finding]);
  return leading;
}

std::string findings_tally(const host::Findings& findings) {
  std::map<Severity, size_t> counts;
  for (const FoldedFinding& folded : folded_findings(findings)) ++counts[folded.finding->severity];
  std::vector<std::string> parts;
  for (const auto& [severity, count] : counts)
    parts.push_back(counted(count, host::severity_name(severity)));
  return join(parts);
}

std::string findings_text(const host::Findings& findings, bool colour, bool by_model) {
  std::string text;
  const std::string* model = nullptr;
  for (const FoldedFinding& folded : folded_findings(findings)) {
    const Finding& finding = *folded.finding;
    if (by_model && (model == nullptr || *model != finding.model)) {
      text += cat(model == nullptr ? "" : "\n",
                  finding.model.empty() ? "all models" : host::printable(finding.model), ":\n");
    }
    model = &finding.model;
    const char* tint = finding.severity == Severity::kError     ? "\x1b[1;31m"
                       : finding.severity == Severity::kWarning ? "\x1b[1;33m"
                                                                : "\x1b[1;36m";
    const std::string place =
        finding.line == 0 ? "" : host::printable(cat(" (", finding.file, ":", finding.line, ")"));
    text += cat(colour ? tint : "", host::severity_name(finding.severity), ":",
                colour ? "\x1b[0m " : " ", host::printable(finding_headline(finding)), " [",
                finding.code, "]",
                finding.fix.empty() ? "" : "\n  fix: ", host::printable(finding.fix), place, "\n");
    for (const Finding* symptom : folded.symptoms)
      text +=
          cat("  so: ", host::printable(finding_headline(*symptom)), " [", symptom->code, "]\n");
  }
  return text;
}

std::string judged_against_line(const std::string& what) {
  return what.empty() ? "" : cat("judged against ", host::printable(what), "\n");
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json findings_json(const host::Findings& findings) {
  return Json::array(findings, [](const Finding& finding) {
    return Json::object(
        {{"code", finding.code},
         {"severity", host::severity_name(finding.severity)},
         {"op", or_null(finding.op)},
         {"nodes",
          Json::array(finding.nodes, [](const host::NodeRef& node) { return node.index; })},
         {"subgraphs",
          Json::array(finding.nodes, [](const host::NodeRef& node) { return node.subgraph; })},
         {"message", finding.message},
         {"fix", finding.fix},
         {"cause", or_null(finding.cause)},
         {"model", or_null(finding.model)},
         {"file", or_null(finding.file)},
         {"line", finding.line == 0 ? Json() : Json(finding.line)}});
  });
}

ExitCode exit_code_for(const host::Findings& findings) {
  if (std::any_of(findings.begin(), findings.end(), host::is_unreadable)) return kCouldNotRun;
  return host::count_of(findings, Severity::kError) != 0 ? kFound : kFine;
}

bool wants_colour(const Arguments& arguments) {
  const char* no_colour = std::getenv("NO_COLOR");
  return arguments.get("-o", "-") == "-" && is_terminal(stdout) &&
         (no_colour == nullptr || *no_colour == '\0');
}

void emit(const Arguments& arguments, const std::string& text) {
  write_output(arguments.get("-o"), [&](std::ostream& out) { out << text; });
}

void emit_json(const Arguments& arguments, const Json& json) {
  write_output(arguments.get("-o"), [&](std::ostream& out) {
    json.write(out);
    out << "\n";
  });
}

}  // namespace cli
