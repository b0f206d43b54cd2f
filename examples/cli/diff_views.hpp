// What `diff` found, as text and as Markdown: the verdict, the interface, the structure, and then
// the weights and scales in sum.
#ifndef PREFLITE_CLI_DIFF_VIEWS_HPP_
#define PREFLITE_CLI_DIFF_VIEWS_HPP_

#include <optional>
#include <preflite/host/diff.hpp>
#include <string>
#include <vector>

#include "render.hpp"

namespace cli {

struct DiffOutcome {
  std::string model;
  std::string status;  // "same", "changed", "added", "removed" or "unreadable".
  host::ModelDiff diff;

  bool was_compared() const { return status == "same" || status == "changed"; }
};

struct DiffStyle {
  bool lists_all = false;
  bool colour = false;
  std::string scope{};  // What the options leave out of a verdict, such as "in the last 3 layers".
};

// The verdict's line, and the findings under it.
std::string diff_text(const DiffOutcome& outcome, const DiffStyle& style);

// A table of the models, and then each that is not the same.
std::string folder_diff_text(const std::vector<DiffOutcome>& outcomes, const DiffStyle& style);

// It fits in a pull-request comment, however many models there are. The gravest come first.
std::string diff_markdown(const std::vector<DiffOutcome>& outcomes, const DiffStyle& style);

// The gravest of all, where a model that was added or removed changes the interface. Nothing if one
// was unreadable and the rest leave it open.
std::optional<host::Change> overall_verdict(const std::vector<DiffOutcome>& outcomes);

}  // namespace cli

#endif  // PREFLITE_CLI_DIFF_VIEWS_HPP_
