// Findings in the forms that code hosts show beside the source.
#ifndef PREFLITE_CLI_CI_FORMATS_HPP_
#define PREFLITE_CLI_CI_FORMATS_HPP_

#include <string>

#include "render.hpp"

namespace cli {

// In both, the findings' models are named relative to `folder`.

// A log in SARIF 2.1.0.
host::Json sarif_log(const host::Findings& findings, const std::string& folder);

// A workflow command of GitHub Actions for each finding.
std::string github_annotations(const host::Findings& findings, const std::string& folder);

}  // namespace cli

#endif  // PREFLITE_CLI_CI_FORMATS_HPP_
