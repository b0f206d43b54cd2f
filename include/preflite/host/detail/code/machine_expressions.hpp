// How the machine evaluates expressions.
#ifndef PREFLITE_HOST_DETAIL_CODE_MACHINE_EXPRESSIONS_HPP_
#define PREFLITE_HOST_DETAIL_CODE_MACHINE_EXPRESSIONS_HPP_

#include <string>
#include <utility>

#include "machine_statements.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

inline Choices Machine::under(const Choices& choices, Condition condition) {
  Choices narrowed;
  for (const Choice& choice : choices)
    add_choice(narrowed, {choice.datum, conditions_.both(condition, choice.condition)});
  return narrowed;
}

// What it cannot read, it steps over, since there may be calls after that.
inline Operand Machine::evaluate(Range range) {
  Operand last;
  bool is_understood = true;
  while (range.first < range.end && path_ != kNever) {
    const size_t first = range.first;
    last = assignment(range);
    if (range.first >= range.end || take(range, ",")) continue;
    is_understood = false;
    if (range.first == first) ++range.first;
  }
  return is_understood ? last : Operand{};
}

inline Arguments Machine::arguments_at(size_t open) {
  Arguments arguments;
  if (open == kNowhere) return arguments;
  for (const Range& item : code_.items(open, code_.partner(open)))
    arguments.push_back(evaluate(item));
  return arguments;
}

inline Operand Machine::assignment(Range& rest) {
  const Override<int> depth(depth_, depth_ + 1);
  Operand left = binary(rest, 1);
  const size_t op = rest.first;
  if (take(rest, "?")) {
    const auto [yes, no] = sides_of(left.value, op);
    Choices value;
    for (const Condition side : {yes, no}) {
      const Override<Condition> path(path_, side);
      Choices one = assignment(rest).value;
      if (one.empty()) one.emplace_back();
      for (const Choice& choice : under(one, side)) add_choice(value, choice);
      if (!take(rest, ":")) break;
    }
    return {value};
  }
  if (peek(rest).kind != Token::kSymbol || !ends_with(peek(rest).text, "=")) return left;
  ++rest.first;
  Operand right = assignment(rest);
  // In a loop, `n += 2` runs any number of times.
  if (!code_[op].is("=")) right = {};
  assign(left.cells, right.value, op);
  return {right.value};
}

inline Operand Machine::binary(Range& rest, int level) {
  Operand left = unary(rest);
  for (;;) {
    const size_t op = rest.first;
    const bool is_shift = peek(rest).is(">") && code_[op + 1].is(">");
    const Token symbol = is_shift ? Token::made(Token::kSymbol, ">>") : peek(rest);
    const int own_level = precedence(symbol);
    if (own_level < level) return left;
    rest.first += is_shift ? 2 : 1;
    left = {symbol.is("&&") || symbol.is("||")
                ? logical(left.value, op, rest)
                : combine(symbol.text, left.value, binary(rest, own_level + 1).value)};
  }
}

// A call that a status keeps from running is recorded, so that the user can be told why.
inline Choices Machine::logical(const Choices& left, size_t op, Range& rest) {
  const Token& symbol = code_[op];
  Condition condition = path_;
  const bool is_cut_short = truth_of(left) == symbol.is("||");
  if (is_cut_short) {
    const Assumption fails{
        fill(catalogue::kFailureTest, {{"operator", symbol.text}, {"place", code_.place(op)}}),
        true, Assumption::Kind::kEarlierFailure};
    condition = left[0].datum.kind == Datum::kStatus ? conditions_.narrow(path_, fails) : kNever;
  }
  const Override<Condition> path(path_, condition);
  const Choices right = binary(rest, precedence(symbol) + 1).value;
  return combine(symbol.text, left, is_cut_short ? left : right);
}

inline Choices Machine::combine(std::string_view op, const Choices& left, const Choices& right) {
  static const Choices kUnknown(1);
  Choices results;
  for (const Choice& a : left.empty() ? kUnknown : left) {
    for (const Choice& b : right.empty() ? kUnknown : right) {
      const auto is_either = [&](Datum::Kind kind) {
        return a.datum.kind == kind || b.datum.kind == kind;
      };
      const Datum::Kind kind = is_either(Datum::kVariable) ? Datum::kVariable
                               : is_either(Datum::kStatus) ? Datum::kStatus
                                                           : Datum::kConstant;
      const Value number = apply_operator(op, a.datum.integer(), b.datum.integer());
      add_choice(results, number
                              ? Choice{{kind, *number}, conditions_.both(a.condition, b.condition)}
                              : Choice{});
    }
  }
  return results;
}

inline bool Machine::is_cast(size_t open) const {
  const size_t close = code_.partner(open);
  const std::optional<Declaration> type = DeclarationReader(code_, open + 1, close).read();
  if (!type || type->end != close || type->value != kNowhere || type->bounds != kNowhere)
    return false;
  const Token& last = code_[close - 1];
  const Token& next = code_[close + 1];
  return among(last.text, "* &") || is_builtin_type(last.text) || ends_with(last.text, "_t") ||
         (next.kind != Token::kSymbol && next.kind != Token::kEnd);
}

// It is the same thing after a cast, but a tensor's elements then have another type.
inline Operand Machine::cast(const Operand& operand) {
  note_use(operand.value, Access::kAsBytes);
  return sole(operand.value).kind == Datum::kElements ? Operand{} : operand;
}

inline Operand Machine::unary(Range& rest) {
  const Override<int> depth(depth_, depth_ + 1);
  if (!can_go_on(rest)) rest.first = rest.end;
  const size_t op = rest.first;
  const Token& token = peek(rest);
  if (take(rest, "new")) return new_expression(rest);
  if (take(rest, "sizeof")) return {size_of(rest)};
  if (token.is("(") && is_cast(op)) {
    rest.first = code_.after(op);
    return cast(unary(rest));
  }
  if (!among(token.text, "! - + ~ * & ++ -- delete throw")) return postfix(rest);
  ++rest.first;
  Operand operand = unary(rest);
  if (token.is("*")) return dereference(operand);
  if (token.is("!")) return {combine("==", operand.value, constant(0))};
  if (token.is("-") || token.is("+")) return {combine(token.text, constant(0), operand.value)};
  if (token.is("++") || token.is("--")) assign(operand.cells, {}, op);
  if (!token.is("&")) return {};
  // `&tensor->data.f[0]` is only the pointer again.
  if (Datum one = sole(operand.value); one.kind == Datum::kElement && operand.cells.empty()) {
    one.kind = Datum::kElements;
    if (Access* access = access_of(one)) access->use = Access::kTaken;
    return {only(one)};
  }
  if (operand.cells.size() != 1) return operand;
  Cell* cell = operand.cells[0].first;
  const bool holds_value =
      cell->declared.is_pointer || size_of_plain_type(code_[cell->declared.type].text) != 0;
  if (holds_value && cell->declared.bounds == kNowhere)
    operand.value = only({Datum::kAddress, 0, nullptr, cell});
  return operand;
}

inline Operand Machine::postfix(Range& rest) {
  Operand operand = primary(rest);
  while (peek(rest).kind == Token::kSymbol && can_go_on(rest)) {
    const size_t op = rest.first;
    const Token& token = code_[op];
    if (token.is("++") || token.is("--")) {
      if (sole(operand.value).kind != Datum::kElements) assign(operand.cells, {}, op);
      ++rest.first;
    } else if (token.is("[") || token.is("(")) {
      const Arguments arguments = arguments_at(op);
      if (token.is("["))
        operand = element(operand, arguments.empty() ? Choices() : arguments[0].value, op);
      rest.first = code_.after(op);
    } else if (token.is(".") || token.is("->")) {
      Call call{op + (code_[op + 1].is("template") ? 2 : 1)};
      rest.first = call.at + 1;
      if (peek(rest).is("<") && code_[code_.closing_angle(rest.first) + 1].is("("))
        rest.first = code_.closing_angle(call.template_arguments = rest.first) + 1;
      if (peek(rest).is("(")) {
        call.arguments = arguments_at(std::exchange(rest.first, code_.after(rest.first)));
        operand = call_method(operand, call);
      } else {
        operand = member(operand, call.at);
      }
    } else {
      break;
    }
  }
  return operand;
}

inline Operand Machine::primary(Range& rest) {
  take(rest, "::");
  const size_t at = rest.first;
  const Token& token = peek(rest);
  if (token.is_name()) return named(rest);
  if (token.kind == Token::kString) return {string_literal(rest)};
  if (token.is("[")) return lambda(rest);
  if (token.kind == Token::kEnd || (token.kind == Token::kSymbol && code_.partner(at) <= at))
    return {};
  rest.first = code_.after(at);
  if (token.is("(") && code_[at + 1].is("{")) {
    // A statement expression, as macros use.
    const Override<Condition> path(path_, path_);
    block(at + 1);
    return {};
  }
  if (token.kind == Token::kSymbol) {
    const Operand inside = evaluate({at + 1, code_.partner(at)});
    return token.is("(") ? inside : Operand{};
  }
  const Value number = token.kind == Token::kNumber ? integer_of(token.text) : std::nullopt;
  return {number ? constant(*number) : Choices()};
}

// Only names and paths matter, so a long one or one with a NUL is unknown.
inline Choices Machine::string_literal(Range& rest) {
  constexpr size_t kLongest = 1024;
  const size_t first = rest.first;
  while (peek(rest).kind == Token::kString) ++rest.first;
  can_go_on(rest, rest.first - first);
  if (const auto known = literals_.find(first); known != literals_.end())
    return only({Datum::kString, 0, nullptr, nullptr, known->second});
  std::string text;
  for (size_t at = first; at < rest.first; ++at) {
    if (text.size() + code_[at].text.size() > kLongest || !append_literal(text, code_[at].text))
      return {};
  }
  if (text.find('\0') != std::string::npos) return {};
  return only({Datum::kString, 0, nullptr, nullptr,
               literals_[first] = strings_.emplace_back(std::move(text))});
}

inline Operand Machine::named(Range& rest) {
  Call call;
  do {
    call = {rest.first++};
    const size_t close = peek(rest).is("<") ? code_.closing_angle(rest.first) : kNowhere;
    if (close + 1 < rest.end && among(code_[close + 1].text, "( { ::"))
      call.template_arguments = std::exchange(rest.first, close + 1);
  } while (take(rest, "::") && peek(rest).is_name());
  const std::string_view name = code_[call.at].text;
  if (among(name, "nullptr NULL false true")) return {constant(name == "true" ? 1 : 0)};
  if (name == "kTfLiteOk") return {only({Datum::kStatus})};
  if (name == "kTfLiteError") return {constant(1)};
  if (name == "this") return {frame_->self != nullptr ? only(frame_->self) : Choices()};
  if (!peek(rest).is("(") && !peek(rest).is("{"))
    return path_ != kNever ? variable(call.at) : Operand{};
  call.arguments = arguments_at(std::exchange(rest.first, code_.after(rest.first)));
  const Override<Condition> path(path_, here(call.at));
  if (path_ == kNever) return {};
  if (ends_with(name, "_cast") && call.arguments.size() == 1) return cast(call.arguments[0]);
  const Choices result = call_by_name(call);
  return {note_file_name(call).value_or(result)};
}

// It runs where it is written, since whatever it is given to will call it.
inline Operand Machine::lambda(Range& rest) {
  const size_t parameters = code_.after(rest.first);
  const size_t body =
      code_.next_of(parameters, std::min(rest.end, code_.after(parameters) + 32), "{ , ;");
  if (body >= rest.end || !code_[body].is("{")) {
    rest.first = parameters;
    return {};
  }
  rest.first = code_.after(body);
  const Override<Condition> path(path_, path_);
  const Override<Choices> returned(frame_->returned, {});
  const size_t outer_locals = frame_->locals.size();
  for (const Declaration& declared :
       parameters_at(code_, code_[parameters].is("(") ? parameters : kNowhere)) {
    if (declared.name == kNowhere) continue;
    Cell& cell = cell_at(declared.name, declared);
    cell.is_parameter = true;
    frame_->locals.push_back({cell.name, &cell, kAlways});
  }
  block(body);
  frame_->locals.resize(outer_locals);
  return {frame_->returned};
}

inline Operand Machine::new_expression(Range& rest) {
  // The place of a placement new.
  if (peek(rest).is("(")) rest.first = code_.after(rest.first);
  std::optional<Declaration> made = DeclarationReader(code_, rest.first, rest.end).read();
  if (!made) return {};
  rest.first = made->end;
  if (path_ == kNever) return {};
  made->type = made->name;
  // The heap's alignment is not known.
  made->alignment = made->name;
  return {first_value(*made, initializer_of(*made), {made->name})};
}

inline Choices Machine::size_of(Range& rest) {
  const size_t first = rest.first;
  if (peek(rest).is("(") && size_of_plain_type(code_[code_.partner(first) - 1].text) != 0) {
    rest.first = code_.after(first);
    return constant(size_of_plain_type(code_[rest.first - 2].text));
  }
  Range operand = {first, peek(rest).is("(") ? code_.after(first) : rest.end};
  const size_t accesses = trace_.accesses.size();
  const Operand measured = unary(operand);
  trace_.accesses.resize(accesses);
  rest.first = operand.first;
  Choices sizes;
  for (const auto& [cell, condition] : measured.cells) {
    if (cell->declared.bounds == kNowhere || cell->is_parameter) return {};
    for (const Choice& array : things_in(read(*cell))) {
      for (const Choice& size : under(array.datum.thing->size, condition)) add_choice(sizes, size);
    }
  }
  return sizes;
}

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_MACHINE_EXPRESSIONS_HPP_
