// Recognises small pieces of C++ around a token. Each comment shows the piece, with the token that
// the function is given in capitals.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_CPP_SHAPES_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_CPP_SHAPES_HPP_

#include <algorithm>
#include <cstdint>

#include "scanned_source.hpp"

namespace preflite {
namespace host {
namespace detail {

// A position that holds no token.
inline constexpr size_t kNowhere = SIZE_MAX;

// `object.` or `pointer->`.
inline bool is_member_access(const Token& token) { return among(token.text, ". ->"); }

// `class NAME` or `struct NAME`: where a type is defined, not used.
inline bool is_class_head(const ScannedSource& source, size_t name) {
  return among(source[name - 1].text, "class struct");
}

// The `tflite` of `tflite::ops::NAME`, or the `::` of `new ::NAME`.
inline size_t qualified_start(const ScannedSource& source, size_t name) {
  constexpr int kMostQualifiers = 8;
  size_t start = name;
  for (int seen = 0; seen < kMostQualifiers && source[start - 1].is("::"); ++seen) {
    const Token& before = source[start - 2];
    const bool is_qualifier =
        before.is_name() && !among(before.text, "new typedef public const static");
    start -= is_qualifier ? 2U : 1U;
  }
  return start;
}

// `extern tflite::TYPE name;`
inline bool is_extern(const ScannedSource& source, size_t type) {
  return source[qualified_start(source, type) - 1].is("extern");
}

// The name in `using Name = tflite::TYPE`.
inline size_t using_name(const ScannedSource& source, size_t type) {
  const size_t start = qualified_start(source, type);
  return source[start - 1].is("=") && source[start - 3].is("using") ? start - 2 : kNowhere;
}

// `typedef tflite::TYPE Name`
inline bool is_in_typedef(const ScannedSource& source, size_t type) {
  return source[qualified_start(source, type) - 1].is("typedef");
}

// The name in `class Name : public tflite::TYPE`.
inline size_t subclass_name(const ScannedSource& source, size_t type) {
  const size_t start = qualified_start(source, type);
  const size_t colon = source[start - 1].is("public") ? start - 2 : start - 1;
  return source[colon].is(":") && is_class_head(source, colon - 1) ? colon - 1 : kNowhere;
}

// The `>` of `Name<N>` or of `Name<static_cast<int>(N)>`, given the `<`.
inline size_t closing_angle(const ScannedSource& source, size_t open) {
  const size_t first = source.next_of(open + 1, "> ;");
  return source[open + 1].is("static_cast") ? source.next_of(first + 1, "> ;") : first;
}

// Whether the tokens before `end` are `function()`.
inline bool ends_in_call_of(const ScannedSource& source, size_t end, std::string_view function) {
  return source[end - 3].is(function);
}

// Whether the tokens before `end` are `Scope::name`.
inline bool ends_in_member_of(const ScannedSource& source, size_t end, std::string_view scope) {
  return source[end - 3].is(scope);
}

// From the token after a type, to where a declaration has its name: `Type* const name`,
// `unique_ptr<Type> name` or `Type Owner::name`.
inline size_t declarator_after(const ScannedSource& source, size_t type_end) {
  size_t name = type_end;
  while (among(source[name].text, "* & && > const")) ++name;
  const bool has_owner = source[name].is_name() && source[name + 1].is("::");
  return has_owner ? name + 2 : name;
}

// The name in `name = new TYPE`, `name = TYPE()` or `name = std::make_unique<TYPE>()`.
inline size_t name_assigned_from(const ScannedSource& source, size_t type) {
  constexpr int kMostTokensBetween = 8;
  size_t equals = qualified_start(source, type) - 1;
  for (int seen = 0;
       seen < kMostTokensBetween && equals < type && !among(source[equals].text, "= ; { }"); ++seen)
    equals = std::min(equals, source.partner(equals)) - 1;
  const size_t name = equals - 1;
  const bool is_variable = source[name].is_name() && !source[name - 1].is("using");
  return source[equals].is("=") && is_variable ? name : kNowhere;
}

// `auto NAME =`, `Type& NAME =` or `Type* NAME =`.
inline bool is_initialized_handle(const ScannedSource& source, size_t name) {
  return source[name + 1].is("=") && among(source[name - 1].text, "& * auto");
}

// `object.METHOD` or `pointer->METHOD`, but not `this->METHOD`.
inline bool is_called_on_object(const ScannedSource& source, size_t method) {
  return is_member_access(source[method - 1]) && !source[method - 2].is("this");
}

// The `ops` of `ops.METHOD`, `(*ops).METHOD`, `ops[0].METHOD` or `ops().METHOD`.
inline size_t receiver_of(const ScannedSource& source, size_t method) {
  const size_t last = method - 2;
  if (!among(source[last].text, ") ]")) return last;
  const size_t open = source.partner(last);
  return source[open + 1].is("*") ? last - 1 : open - 1;
}

// The token before `a.b->NAME`.
inline size_t before_member_chain(const ScannedSource& source, size_t name) {
  size_t before = name - 1;
  while (is_member_access(source[before])) before -= 2;
  return before;
}

// `... != kTfLiteOk && ops.METHOD()`, which runs only if the call before it failed.
inline bool follows_failure(const ScannedSource& source, size_t method) {
  const size_t before = before_member_chain(source, method);
  return source[before].is("&&") && source[before - 1].is("kTfLiteOk") &&
         source[before - 2].is("!=");
}

// `NAME`, `NAME()` or `NAME.get()` as a whole argument or a whole right-hand side.
inline bool is_whole_operand(const ScannedSource& source, size_t name) {
  const bool is_call = source[name + 1].is("(") && source[name + 2].is(")");
  const bool is_unwrapped = source[name + 2].is("get");
  const size_t after = name + (is_call ? 3 : is_unwrapped ? 5 : 1);
  return among(source[after].text, ", ) ;");
}

// The token before `NAME`, `&app.NAME` or `*NAME`.
inline size_t before_operand(const ScannedSource& source, size_t name) {
  const size_t before = before_member_chain(source, name);
  return among(source[before].text, "& *") ? before - 1 : before;
}

// The `(` of `function(a, ARGUMENT, c)`.
inline size_t enclosing_bracket(const ScannedSource& source, size_t argument) {
  return source.partner(source.next_of(argument, ""));
}

// The name in `name(` or `name<T>(`, given the `(`.
inline size_t callee_of(const ScannedSource& source, size_t open) {
  constexpr size_t kMostTemplateTokens = 32;
  size_t angle = open - 1;
  if (!source[angle].is(">")) return angle;
  while (angle < open && open - angle < kMostTemplateTokens && !source[angle].is("<")) --angle;
  return angle - 1;
}

// Which argument, from 0, of the brackets that start at `open` holds the token `at`.
inline size_t argument_position(const ScannedSource& source, size_t open, size_t at) {
  constexpr size_t kMostArguments = 64;
  size_t position = 0;
  for (size_t comma = source.next_of(open + 1, ","); comma < at && position < kMostArguments;
       comma = source.next_of(comma + 1, ","))
    ++position;
  return position;
}

// `(a)`, given the `(`.
inline bool has_one_argument(const ScannedSource& source, size_t open) {
  return source.next_of(open + 1, ",") == source.partner(open);
}

// The `Owner` of `Owner::method(`, given the `(`.
inline size_t owner_of(const ScannedSource& source, size_t parameters) {
  return source[parameters - 2].is("::") ? parameters - 3 : kNowhere;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_CPP_SHAPES_HPP_
