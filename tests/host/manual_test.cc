// Holds the tables of the command's manual to the catalogue of findings and the contract's keys.
#include <preflite/host/contract.hpp>
#include <preflite/host/finding.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

using Row = std::vector<std::string_view>;

// The rows of every table whose first column has this heading.
std::vector<Row> rows_under(const std::string& manual, std::string_view heading) {
  std::vector<Row> rows;
  bool is_inside = false;
  for (const std::string_view line : detail::lines_of(manual)) {
    if (!detail::starts_with(line, "|")) {
      is_inside = false;
    } else if (detail::starts_with(line, cat("| ", heading, " |"))) {
      is_inside = true;
    } else if (is_inside && !detail::starts_with(line, "|--")) {
      rows.push_back(detail::split(line, "|"));
    }
  }
  return rows;
}

// "signature.NAME.input.KEY.shape" is the key "signature.input.shape".
std::string without_blanks(std::string_view key) {
  std::vector<std::string_view> parts;
  for (const std::string_view part : detail::split(key, ".")) {
    if (part == detail::lower(part)) parts.push_back(part);
  }
  return join(parts, ".");
}

std::string manual() {
  return read_text(SOURCE_DIR "/examples/cli/README.md") +
         read_text(SOURCE_DIR "/examples/cli/diff-and-gate.md");
}

}  // namespace

TEST_CASE("the manual lists each finding's code once, with its severities") {
  std::map<std::string, std::string> catalogued;
  for (const detail::FindingCode& code : detail::kFindingCodes) {
    std::vector<std::string_view> severities;
    for (const Severity severity : {Severity::kError, Severity::kWarning, Severity::kNote}) {
      if ((code.severities >> static_cast<int>(severity) & 1) != 0)
        severities.emplace_back(severity_name(severity));
    }
    catalogued[std::string(code.name)] = join(severities);
  }
  const std::string text = manual();
  for (const Row& row : rows_under(text, "Code")) {
    for (const std::string_view code : detail::split(row.at(0), "`, ")) {
      CAPTURE(code);
      const auto found = catalogued.find(std::string(code));
      REQUIRE(found != catalogued.end());
      CHECK(row.at(1) == found->second);
      catalogued.erase(found);
    }
  }
  for (const auto& unlisted : catalogued) FAIL_CHECK("the manual lacks ", unlisted.first);
}

TEST_CASE("the manual lists each key of a contract, with its flag") {
  std::map<std::string, std::string> flags;
  const std::string text = manual();
  for (const Row& row : rows_under(text, "Rule")) {
    const Row keys = detail::split(row.at(0), "`, ");
    const Row row_flags = row.size() > 2 ? detail::split(row[2], "`, ") : Row();
    for (size_t i = 0; i < keys.size(); ++i)
      flags[without_blanks(keys[i])] = i < row_flags.size() ? row_flags[i] : "";
  }
  CHECK(flags.size() == std::size(detail::kContractKeys));
  for (const detail::ContractKey& key : detail::kContractKeys) {
    CAPTURE(key.name);
    REQUIRE(flags.count(std::string(key.name)) == 1);
    CHECK(flags[std::string(key.name)] == key.flag.flag);
  }
}
