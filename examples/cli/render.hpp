// The one renderer of findings, and plain-text tables.
#ifndef PREFLITE_CLI_RENDER_HPP_
#define PREFLITE_CLI_RENDER_HPP_

#include <preflite/host/finding.hpp>
#include <preflite/host/json.hpp>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "strings.hpp"

namespace cli {

namespace host = preflite::host;

using Row = std::vector<std::string>;

// Aligns the cells, which it makes printable. Columns of numbers go to the right.
std::string table_text(const std::vector<Row>& rows, const std::string& indent = "");

// 1234567 as "1,234,567".
std::string grouped(uint64_t number);

// "3", or "1:3" outside the main subgraph.
std::string place_text(uint32_t subgraph, uint32_t index);

// The message with the nodes that it is about. Not escaped.
std::string finding_headline(const host::Finding& finding);

// A finding, with those among the others that it is the cause of.
struct FoldedFinding {
  const host::Finding* finding;
  std::vector<const host::Finding*> symptoms{};
};

// In their order. A symptom whose cause is not among them stands alone.
std::vector<FoldedFinding> folded_findings(const host::Findings& findings);

// "2 errors, 1 note", or "" if there are no findings. Folded symptoms do not count.
std::string findings_tally(const host::Findings& findings);

// Each finding with its fix. With `by_model`, under the names of their models.
std::string findings_text(const host::Findings& findings, bool colour, bool by_model = false);

// The line that says what a verdict holds for; "" for none.
std::string judged_against_line(const std::string& what);

// The text, or null if it is empty.
host::Json or_null(const std::string& text);

host::Json findings_json(const host::Findings& findings);

// kCouldNotRun if a model was unreadable, and otherwise kFound if there is an error.
ExitCode exit_code_for(const host::Findings& findings);

// Whether the results go to a terminal that wants colour.
bool wants_colour(const Arguments& arguments);

// These write to where -o says.
void emit(const Arguments& arguments, const std::string& text);
void emit_json(const Arguments& arguments, const host::Json& json);

inline const Option kJsonOption{"--json", "", "write JSON"};

}  // namespace cli

#endif  // PREFLITE_CLI_RENDER_HPP_
