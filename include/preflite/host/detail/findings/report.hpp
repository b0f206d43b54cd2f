// Makes findings from the catalogue, and gathers them.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_REPORT_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_REPORT_HPP_

#include <map>
#include <stdexcept>
#include <string>

#include "../../finding.hpp"
#include "catalogue.hpp"

namespace preflite {
namespace host {

namespace detail {

inline std::string fill(std::string_view text, Terms terms = {}, std::string_view op = "") {
  return fill_blanks(text, [&](std::string_view name) -> std::string_view {
    for (const Term& term : terms) {
      if (term.name == name) return term.text;
    }
    for (const SharedPhrase& phrase : catalogue::kSharedPhrases) {
      if (phrase.name == name) return phrase.text;
    }
    if (name != "op") throw std::logic_error(cat("nothing fills the blank {", name, "}"));
    return op;
  });
}

// The number, or "" so that the part of a wording that holds it is left out.
template <class Number>
std::string or_blank(const std::optional<Number>& number) {
  return number ? cat(*number) : "";
}

inline Finding say(const Wording& wording, const std::string& op = "", Terms terms = {}) {
  return {wording.severity, std::string(wording.code), op, fill(wording.message, terms, op),
          fill(wording.fix, terms, op)};
}

// Whether the finding has the code of any of these wordings.
template <class... Wordings>
bool is_kind(const Finding& finding, const Wordings&... wordings) {
  return ((finding.code == wordings.code) || ...);
}

// Gathers findings about one model. Those that say the same become one, with all their nodes.
class Report {
 public:
  explicit Report(std::string model) : model_(std::move(model)) {}

  Finding& add(Finding finding) {
    const auto [place, is_new] = places_.emplace(
        cat(finding.code, "\n", finding.op, "\n", finding.cause, "\n", finding.message),
        findings_.size());
    finding.model = model_;
    if (is_new) findings_.push_back(std::move(finding));
    return findings_[place->second];
  }

  Finding& add(const Wording& wording, const std::string& op = "", Terms terms = {}) {
    return add(say(wording, op, terms));
  }

  const Findings& findings() const { return findings_; }

  Findings take() { return std::move(findings_); }

 private:
  std::string model_;
  Findings findings_;
  std::map<std::string, size_t> places_;
};

}  // namespace detail

inline Finding unreadable_finding(const std::string& model, const InputError& cause) {
  Finding finding = detail::say(detail::catalogue::kUnreadable, "", {{"cause", cause.what()}});
  finding.model = model;
  return finding;
}

inline bool is_unreadable(const Finding& finding) {
  return detail::is_kind(finding, detail::catalogue::kUnreadable);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_REPORT_HPP_
