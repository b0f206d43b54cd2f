// Which function, block and run-time branch each token of a source lies in.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CODE_SCOPES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CODE_SCOPES_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "scanned_source.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Scope {
  size_t end = 0;          // The token that closes it.
  size_t function = 0;     // The "(" of the enclosing function's parameters; 0 outside any.
  size_t type = 0;         // The name of the enclosing class; 0 outside any.
  uint32_t condition = 0;  // The run-time branches around it.
  bool in_parameters = false;
};

// Follows a walk over the tokens: call step_to() with each index in turn.
class CodeScopes {
 public:
  explicit CodeScopes(const ScannedSource& source) : source_(source) {}

  void step_to(size_t index) {
    while (!scopes_.empty() && scopes_.back().end < index) scopes_.pop_back();
    if (scopes_.empty()) scopes_.push_back({source_.file_end(index) - 1});
    if (const auto found = branches_.find(index); found != branches_.end())
      open_branch(index, found->second);
    const Token& token = source_[index];
    if (token.is("(") && scopes_.back().function == 0 && !scopes_.back().in_parameters)
      open_function(index);
    if (token.is("{"))
      enter(source_.partner(index) > index ? source_.partner(index) : scopes_.back().end);
    if (among(token.text, "class struct") && source_[index + 1].is_name()) open_class(index + 1);
    if ((token.is("if") || token.is("switch")) && source_[index + 1].is("(")) note_branch(index);
    follow_cases(index);
  }

  Scope current() const { return scopes_.back(); }

  // The end of the innermost scope that is more than a parameter list.
  size_t visible_until() const {
    return scopes_[scopes_.size() - (scopes_.back().in_parameters ? 2 : 1)].end;
  }

  // The run-time branches around the current token.
  Assumptions branches() const { return conditions_.list(current().condition); }

 private:
  // A `switch` whose body the walk is in.
  struct Switch {
    size_t end = 0;
    size_t depth = 0;  // The number of scopes at its labels.
    uint32_t outer_condition = 0;
    Assumption current;
    bool has_left = false;  // Whether the current case is certain not to fall through.
  };

  void open_branch(size_t body, const Assumption& assumption) {
    const uint32_t outer = scopes_.back().condition;
    Scope& scope = enter(statement_end(body));
    scope.condition = conditions_.narrow(outer, assumption);
    // Its braces will be one more scope.
    if (assumption.kind == Assumption::Kind::kSwitch)
      switches_.push_back({scope.end, scopes_.size() + 1, outer, assumption});
  }

  void follow_cases(size_t index) {
    while (!switches_.empty() && switches_.back().end < index) switches_.pop_back();
    if (switches_.empty() || scopes_.size() < switches_.back().depth) return;
    Switch& inner = switches_.back();
    uint32_t& case_condition = scopes_[inner.depth - 1].condition;
    const Token& token = source_[index];
    const bool is_unconditional = scopes_.back().condition == case_condition;
    if (is_unconditional && among(token.text, "break continue goto return")) inner.has_left = true;
    if (scopes_.size() != inner.depth || !among(token.text, "case default")) return;
    if (std::exchange(inner.has_left, false)) ++inner.current.branch;
    inner.current.label = label_at(index);
    case_condition = conditions_.narrow(inner.outer_condition, inner.current);
  }

  // "case Kind::kA", or "default".
  std::string label_at(size_t keyword) const {
    constexpr size_t kLongest = 80;
    std::string value;
    for (size_t at = keyword + 1;
         at < source_.size() && !source_[at].is(":") && value.size() < kLongest; ++at)
      value += source_[at].text.substr(0, kLongest);
    return cat(source_[keyword].text, value.empty() ? "" : " ", value);
  }

  Scope& enter(size_t end) {
    Scope scope = scopes_.back();
    scope.end = std::min(end, scope.end);
    return scopes_.emplace_back(scope);
  }

  size_t statement_end(size_t start) const {
    const size_t end = source_.next_of(start, "; {");
    return source_[end].is("{") ? source_.partner(end) : end;
  }

  void open_function(size_t open) {
    const size_t close = source_.partner(open);
    const size_t stop = source_.next_of(close + 1, "; { =");
    if (!source_[open - 1].is_name() || close == open) return;
    const bool has_body =
        source_[stop].is("{") &&
        (stop == close + 1 || among(source_[close + 1].text, ": const noexcept override final ->"));
    if (has_body) {
      size_t body = stop;
      // Skip the braces of `: member{value}`.
      while (source_[close + 1].is(":") && source_[body].is("{") && source_[body - 1].is_name())
        body = source_.next_of(source_.partner(body) + 1, "; {");
      enter(source_.partner(body) > body ? source_.partner(body) : scopes_.back().end).function =
          open;
    }
    enter(close).in_parameters = true;
  }

  void open_class(size_t name) {
    const size_t body = source_.next_of(name, "; { ( > , =");
    const size_t open = source_[name + 1].is(":") ? source_.next_of(name, "; {") : body;
    if (source_[open].is("{")) enter(source_.partner(open)).type = name;
  }

  void note_branch(size_t keyword) {
    const size_t body = source_.partner(keyword + 1) + 1;
    const std::string test = fill(catalogue::kRunTimeTest, {{"keyword", source_[keyword].text},
                                                            {"place", source_.place(keyword)}});
    const bool is_if = source_[keyword].is("if");
    branches_[body] = {test, true, is_if ? Assumption::Kind::kIf : Assumption::Kind::kSwitch};
    const size_t after = statement_end(body) + 1;
    // `else if` is how a chain of status checks goes on, so only a last `else` is a branch.
    if (is_if && source_[after].is("else") && !source_[after + 1].is("if"))
      branches_[after + 1] = {test, false, Assumption::Kind::kIf};
  }

  const ScannedSource& source_;
  Conditions conditions_;
  std::vector<Scope> scopes_;
  std::vector<Switch> switches_;
  std::map<size_t, Assumption> branches_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CODE_SCOPES_HPP_
