#include "ci_formats.hpp"

#include <cctype>
#include <filesystem>
#include <preflite/version.hpp>
#include <set>

#include "files.hpp"
#include "models.hpp"

namespace cli {

using host::Finding;
using host::Json;

namespace {

// The file to show a finding at: its source, or else its model's; "" if that is no file. Code hosts
// want it relative to the checkout, which is where CI runs.
std::string file_to_show(const Finding& finding, const std::string& folder) {
  namespace fs = std::filesystem;
  const std::string model = (fs::path(folder) / finding.model).string();
  const std::string path = is_file(finding.file) ? finding.file : file_of_model(model);
  if (!is_file(path)) return "";
  const fs::path whole = fs::absolute(path).lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path());
  return (relative.empty() || *relative.begin() == ".." ? whole : relative).generic_string();
}

size_t line_to_show(const Finding& finding) {
  return is_file(finding.file) ? std::max<size_t>(finding.line, 1) : 1;
}

std::string whole_message(const FoldedFinding& folded) {
  const Finding& finding = *folded.finding;
  std::string text = host::printable(
      cat(finding.model, finding.model.empty() ? "" : ": ", finding_headline(finding)));
  if (!finding.fix.empty()) text += "\nfix: " + host::printable(finding.fix);
  for (const Finding* symptom : folded.symptoms)
    text += "\nso: " + host::printable(finding_headline(*symptom));
  return text;
}

template <class Predicate>
std::string percent_encoded(const std::string& text, const Predicate& must_encode) {
  constexpr const char* kDigits = "0123456789ABCDEF";
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    out += must_encode(byte) ? std::string{'%', kDigits[byte >> 4], kDigits[byte & 15]}
                             : std::string(1, c);
  }
  return out;
}

std::string uri_of(const std::string& path) {
  const bool is_absolute = std::filesystem::path(path).is_absolute();
  const std::string_view plain = is_absolute ? "/-._~:" : "/-._~";
  return cat(!is_absolute     ? ""
             : path[0] == '/' ? "file://"
                              : "file:///",
             percent_encoded(path, [&](unsigned char c) {
               return std::isalnum(c) == 0 && plain.find(static_cast<char>(c)) == plain.npos;
             }));
}

// In SARIF's plain text, [words](address) is a link and {0} a placeholder.
std::string sarif_text(const std::string& text) {
  std::string out;
  for (const char c : text) {
    if (c == '(' && ends_with(out, "]")) out += ' ';
    out.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return out;
}

Json sarif_result(const FoldedFinding& folded, const std::string& folder) {
  const Finding& finding = *folded.finding;
  const std::string file = file_to_show(finding, folder);
  Json locations = Json::array();
  if (!file.empty()) {
    const Json place =
        Json::object({{"artifactLocation", Json::object({{"uri", uri_of(file)}})},
                      {"region", Json::object({{"startLine", line_to_show(finding)}})}});
    locations.push(Json::object({{"physicalLocation", place}}));
  }
  return Json::object({{"ruleId", finding.code},
                       {"level", host::severity_name(finding.severity)},
                       {"message", Json::object({{"text", sarif_text(whole_message(folded))}})},
                       {"locations", locations}});
}

std::string github_escaped(const std::string& text, std::string_view special) {
  return percent_encoded(
      text, [&](unsigned char c) { return special.find(static_cast<char>(c)) != special.npos; });
}

}  // namespace

Json sarif_log(const host::Findings& findings, const std::string& folder) {
  std::set<std::string> codes;
  Json results = Json::array();
  for (const FoldedFinding& folded : folded_findings(findings)) {
    codes.insert(folded.finding->code);
    results.push(sarif_result(folded, folder));
  }
  const auto rule = [](const std::string& code) { return Json::object({{"id", code}}); };
  const Json driver = Json::object(
      {{"name", "preflite"}, {"version", PREFLITE_VERSION}, {"rules", Json::array(codes, rule)}});
  Json runs = Json::array();
  runs.push(Json::object({{"tool", Json::object({{"driver", driver}})}})
                .set("results", std::move(results)));
  return Json::object(
             {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}})
      .set("runs", std::move(runs));
}

std::string github_annotations(const host::Findings& findings, const std::string& folder) {
  std::string text;
  for (const FoldedFinding& folded : folded_findings(findings)) {
    const Finding& finding = *folded.finding;
    const std::string file = host::printable(file_to_show(finding, folder));
    const bool is_note = finding.severity == host::Severity::kNote;
    text += cat(
        "::", is_note ? "notice" : host::severity_name(finding.severity), " ",
        file.empty()
            ? ""
            : cat("file=", github_escaped(file, "%:,"), ",line=", line_to_show(finding), ","),
        "title=preflite ", finding.code, "::", github_escaped(whole_message(folded), "%\n"), "\n");
  }
  return text;
}

}  // namespace cli
