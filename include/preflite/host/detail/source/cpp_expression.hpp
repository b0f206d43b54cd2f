// Evaluates integer expressions in which some names are unknown.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_EXPRESSION_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_EXPRESSION_HPP_

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "cpp_lexer.hpp"

namespace preflite {
namespace host {
namespace detail {

using Value = std::optional<int64_t>;
using NameLookup = std::function<Value(const Token&)>;

// Of a binary operator, from 1 for the loosest; 0 for any other token.
inline int precedence(const Token& token) {
  if (token.kind != Token::kSymbol || has("(),;[].", token.text)) return 0;
  int level = 1;
  for (const char* ops :
       {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"}) {
    if (among(token.text, ops)) return level;
    ++level;
  }
  return 0;
}

inline Value arithmetic(std::string_view op, int64_t a, int64_t b) {
  constexpr int64_t kLimit = int64_t{1} << 31;
  if (a < -kLimit || a > kLimit || b < -kLimit || b > kLimit) return std::nullopt;
  if (op == "+" || op == "-") return op == "+" ? a + b : a - b;
  if (op == "*") return a * b;
  if (op == "|" || op == "&" || op == "^") return op == "|" ? a | b : op == "&" ? a & b : a ^ b;
  if (op == "<<" || op == ">>") {
    if (a < 0 || b < 0 || b > 30) return std::nullopt;
    return op == "<<" ? a << b : a >> b;
  }
  if (b == 0) return std::nullopt;
  return op == "/" ? a / b : a % b;
}

inline Value apply_operator(std::string_view op, Value a, Value b) {
  if (op == "&&" && (a == 0 || b == 0)) return 0;
  if (op == "||" && (a.value_or(0) != 0 || b.value_or(0) != 0)) return 1;
  if (!a || !b) return std::nullopt;
  if (op == "&&" || op == "||") return op == "&&";
  if (op == "==" || op == "!=") return (*a == *b) == (op == "==");
  if (op == "<" || op == ">=") return (*a < *b) == (op == "<");
  if (op == ">" || op == "<=") return (*a > *b) == (op == ">");
  return arithmetic(op, *a, *b);
}

class Expression {
 public:
  // Nothing if the value depends on an unknown name, or the tokens are no such expression.
  static Value evaluate(const Tokens& tokens, const NameLookup& lookup) {
    constexpr size_t kMaxTokens = 256;
    if (tokens.size() > kMaxTokens) return std::nullopt;
    Expression expression(tokens, lookup);
    const Value value = expression.conditional();
    return expression.at_ == tokens.size() ? value : std::nullopt;
  }

 private:
  Expression(const Tokens& tokens, const NameLookup& lookup) : tokens_(tokens), lookup_(lookup) {}

  Token peek() const { return at_ < tokens_.size() ? tokens_[at_] : Token{}; }

  bool take(std::string_view text) {
    if (!peek().is(text)) return false;
    ++at_;
    return true;
  }

  Value conditional() {
    const Value test = binary(1);
    if (!take("?")) return test;
    const Value yes = conditional();
    const Value no = take(":") ? conditional() : std::nullopt;
    if (!test) return std::nullopt;
    return *test != 0 ? yes : no;
  }

  Value binary(int level) {
    Value value = unary();
    while (precedence(peek()) >= level) {
      const Token& op = tokens_[at_++];
      value = apply_operator(op.text, value, binary(precedence(op) + 1));
    }
    return value;
  }

  Value unary() {
    if (take("static_cast")) {
      while (at_ < tokens_.size() && !take(">")) ++at_;
    }
    if (take("!")) return apply_operator("==", unary(), 0);
    if (take("-")) return apply_operator("-", 0, unary());
    if (take("(")) {
      const Value value = conditional();
      return take(")") ? value : std::nullopt;
    }
    Token token = peek();
    if (token.kind == Token::kEnd) return std::nullopt;
    ++at_;
    if (token.kind == Token::kNumber) return integer_of(token.text);
    while (take("::") && peek().is_name()) token = tokens_[at_++];
    if (token.is("true") || token.is("false")) return token.is("true");
    return token.is_name() ? lookup_(token) : std::nullopt;
  }

  const Tokens& tokens_;
  const NameLookup& lookup_;
  size_t at_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_EXPRESSION_HPP_
