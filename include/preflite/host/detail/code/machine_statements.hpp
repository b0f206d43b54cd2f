// How the machine runs statements.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_STATEMENTS_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_STATEMENTS_HPP_

#include <string>
#include <utility>

#include "machine.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// The test's truth, if nothing unseen can change it.
inline std::optional<bool> truth_of(const Choices& test) {
  std::optional<bool> truth;
  for (const Choice& choice : test) {
    const bool is_settled =
        choice.datum.kind == Datum::kConstant || choice.datum.kind == Datum::kStatus;
    if (!is_settled || (truth && *truth != (choice.datum.number != 0))) return std::nullopt;
    truth = choice.datum.number != 0;
  }
  return truth;
}

inline void Machine::block(size_t open) {
  if (path_ == kNever) return;
  const size_t outer_locals = frame_->locals.size();
  const Condition entry = path_;
  const size_t close = code_.partner(open);
  for (size_t at = open + 1; at < close;) {
    const bool is_label = code_[at].is_name() && code_[at + 1].is(":");
    if (is_label && path_ == kNever) path_ = entry;
    at = std::max(statement(at, close), at + 1);
  }
  frame_->locals.resize(outer_locals);
}

inline size_t Machine::statement(size_t at, size_t end) {
  const Override<int> depth(depth_, depth_ + 1);
  if (at >= end || !can_go_on({at, end})) return end;
  const Token& first = code_[at];
  if (first.is("{")) block(at);
  if (among(first.text, "{ ; else try")) return code_.after(at);
  if (first.is("if")) return if_statement(at, end);
  if (first.is("switch")) return switch_statement(at, end);
  if (among(first.text, "for while do catch")) return loop_statement(at, end);
  if (among(first.text, "return break continue goto")) return jump_statement(at, end);
  if (first.is("case") || (first.is_name() && code_[at + 1].is(":")))
    return code_.next_of(at, end, ": ;") + 1;
  // An unknown macro may stand for the head of a loop.
  const bool heads_block = code_[at + 1].is("(") && code_[code_.after(at + 1)].is("{");
  const size_t stop = heads_block ? code_.after(at + 1) : code_.next_of(at, end, ";");
  if (path_ != kNever && !among(first.text, "using typedef")) simple_statement({at, stop});
  return heads_block ? stop : stop + 1;
}

// What follows is on the same path as before, unless the branch is certain and leaves.
inline size_t Machine::branch(size_t at, size_t end, Condition condition) {
  const Condition outer = std::exchange(path_, condition);
  const size_t next = statement(at, end);
  is_guarded_ = is_guarded_ || (path_ == kNever && condition != kNever);
  if (condition != outer) path_ = outer;
  return next;
}

inline Conditions::Premise Machine::run_time_test(size_t at) {
  if (const auto known = tests_.find(at); known != tests_.end()) return known->second;
  const Token& keyword = code_[at];
  const int number = ++tests_on_line_[{code_.unit_of(at).first, keyword.file, keyword.line}];
  const std::string test =
      fill(catalogue::kRunTimeTest, {{"keyword", keyword.text},
                                     {"place", code_.place(at)},
                                     {"number", number > 1 ? cat(number) : ""}});
  return tests_[at] = conditions_.premise(
             {test, true,
              keyword.is("switch") ? Assumption::Kind::kSwitch : Assumption::Kind::kIf});
}

// The paths on which the test at `at` is true, and false.
inline std::pair<Condition, Condition> Machine::sides_of(const Choices& test, size_t at) {
  if (path_ == kNever) return {kNever, kNever};

  const std::optional<bool> truth = here(at) != kNever ? truth_of(test) : std::nullopt;
  if (truth) return *truth ? std::pair(path_, kNever) : std::pair(kNever, path_);
  // A constant that an #if sets either way.
  if (test.size() == 2 && conditions_.exclude(test[0].condition, test[1].condition) &&
      truth_of({test[0]}) && truth_of({test[1]})) {
    const size_t yes = test[0].datum.number != 0 ? 0 : 1;
    return {conditions_.both(path_, test[yes].condition),
            conditions_.both(path_, test[1 - yes].condition)};
  }
  const Conditions::Premise holds = run_time_test(at);
  return {conditions_.narrow(path_, holds), conditions_.narrow(path_, conditions_.opposite(holds))};
}

// A chain of `else if` is a loop here, since it may be long.
inline size_t Machine::if_statement(size_t at, size_t end) {
  const Condition outer = path_;
  for (;;) {
    const size_t open = at + (code_[at + 1].is("constexpr") ? 2 : 1);
    if (!code_[open].is("(")) {
      path_ = outer;
      return open;
    }
    const auto [yes, no] = sides_of(simple_statements({open + 1, code_.partner(open)}), at);
    const bool is_certain = path_ == outer && here(at) == outer;
    at = branch(code_.after(open), end, yes);
    const bool has_else = at < end && code_[at].is("else");
    if (has_else && code_[at + 1].is("if") && path_ != kNever) {
      path_ = no;
      ++at;
      continue;
    }
    if (has_else) at = branch(at + 1, end, path_ == kNever ? kNever : no);
    if (!is_certain) path_ = outer;
    return at;
  }
}

inline size_t Machine::switch_statement(size_t at, size_t end) {
  const size_t open = code_.after(at + 1);
  if (!code_[at + 1].is("(") || !code_[open].is("{") || open >= end) return at + 1;
  if (path_ == kNever) return code_.after(open);
  simple_statements({at + 2, open - 1});
  const Override<Condition> path(path_, path_);
  const Condition outer = path_;
  Assumption reached = conditions_.assumption(run_time_test(at));
  const size_t close = code_.partner(open);
  for (size_t next = open + 1; next < close;) {
    const size_t first = next;
    const bool is_label = among(code_[first].text, "case default");
    next = std::max(statement(first, close), first + 1);
    if (!is_label) continue;
    // Cases that fall through into each other are one branch.
    if (path_ == kNever) ++reached.branch;
    constexpr size_t kLongestLabel = 80;
    reached.label = cat(code_[first].text, code_[first].is("case") ? " " : "");
    for (size_t word = first + 1; word + 1 < next && reached.label.size() < kLongestLabel; ++word)
      reached.label += code_[word].text.substr(0, kLongestLabel);
    path_ = conditions_.narrow(outer, reached);
  }
  return code_.after(open);
}

inline size_t Machine::loop_statement(size_t at, size_t end) {
  const Override<Condition> path(path_, path_);
  size_t body = at + 1;
  if (!code_[at].is("do") && code_[body].is("(")) {
    // The step runs before the body too, so that a counter is not taken for its first value.
    simple_statements({body + 1, code_.partner(body)});
    body = code_.after(body);
  }
  const Condition before = path_;
  const size_t next = statement(body, end);
  is_guarded_ = is_guarded_ || path_ != before;
  if (!code_[at].is("do") || !code_[next].is("while")) return next;
  path_ = before;
  return loop_statement(next, std::min(end, code_.after(next + 1) + 1));
}

inline size_t Machine::jump_statement(size_t at, size_t end) {
  const size_t stop = code_.next_of(at, end, ";");
  const Condition condition = here(at);
  if (code_[at].is("return") && condition != kNever) {
    Choices value = evaluate({at + 1, stop}).value;
    if (value.empty()) value.emplace_back();
    for (const Choice& choice : under(value, condition)) add_choice(frame_->returned, choice);
  }
  if (condition == path_) path_ = kNever;
  return stop + 1;
}

// The value of the last of some statements in parentheses.
inline Choices Machine::simple_statements(Range range) {
  Choices value;
  while (range.first < range.end && path_ != kNever) {
    const size_t stop = code_.next_of(range.first, range.end, ";");
    value = simple_statement({range.first, stop});
    range.first = stop + 1;
  }
  return value;
}

inline Choices Machine::simple_statement(Range range) {
  std::optional<Declaration> declared = DeclarationReader(code_, range.first, range.end).read();
  const bool is_declaration = declared && declared->type != kNowhere &&
                              (among(code_[declared->end].text, "; , :") ||
                               (declared->end == range.end && code_[declared->value].is("=")));
  if (!is_declaration) return evaluate(range).value;
  Choices value;
  while (declared && can_go_on(range)) {
    value = declare_local(*declared, range.end);
    if (declared->end >= range.end || !code_[declared->end].is(",")) break;
    declared = DeclarationReader(code_, declared->end + 1, range.end).read_next(*declared);
  }
  return value;
}

inline Choices Machine::declare_local(const Declaration& declared, size_t end) {
  const bool is_prototype = code_[declared.value].is("(") &&
                            (code_[declared.value + 1].is(")") || code_[declared.type].is("void"));
  const Override<Condition> path(path_, here(declared.name));
  if (declared.is_extern || is_prototype || path_ == kNever) return {};
  const Override<bool> guard(is_guarded_, is_guarded_ || declared.is_static);
  Cell& cell = cell_at(declared.name, declared);
  cell.is_local = !declared.is_static;
  const bool is_over_range = declared.end < end && code_[declared.end].is(":");
  const Choices value =
      is_over_range ? element(evaluate({declared.end + 1, end}), {}, declared.name).value
                    : first_value(declared, initializer_of(declared),
                                  {declared.name, cell.name, declared.is_static, cell.is_local});
  cell.stores.resize(cell.is_local ? 1 : std::max<size_t>(cell.stores.size(), 1));
  cell.stores[0] = {value, kAlways, declared.name, 0};
  frame_->locals.push_back({cell.name, &cell, code_[declared.name].condition});
  return read(cell);
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_STATEMENTS_HPP_
