// The classes, functions, variables and aliases that the code declares outside its statements.
#ifndef PREFLITE_HOST_DETAIL_CODE_OUTLINE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_OUTLINE_HPP_

#include <deque>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "declaration.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

struct Entity {
  enum Kind : uint8_t { kVariable, kFunction, kClass, kAlias };

  Kind kind = kVariable;
  Declaration declared{};
  std::string_view scope{};               // The class or the innermost namespace that it is in.
  const Entity* owner = nullptr;          // The class in whose braces it stands.
  bool is_internal = false;               // Whether other translation units cannot name it.
  size_t template_parameters = kNowhere;  // Their `<`.
  size_t body = kNowhere;                 // The `{` of a function or a class.
  size_t colon = kNowhere;  // Before a constructor's initializers, or a class's bases.
  // An enumerator is this much more than the value at `declared.value`, or than 0.
  std::optional<int64_t> enumerator_offset{};
  std::vector<const Entity*> fields{};  // A class's variables, but for the static ones.

  size_t name() const { return declared.name; }
  // Whether it only promises what is defined elsewhere.
  bool is_promise() const {
    if (kind == kFunction) return body == kNowhere;
    const bool is_elsewhere = declared.is_extern || (declared.is_static && owner != nullptr);
    return kind == kVariable && is_elsewhere && declared.value == kNowhere;
  }
  bool is_field() const {
    return kind == kVariable && owner != nullptr && !declared.is_static && !enumerator_offset;
  }
};

using Entities = std::vector<const Entity*>;

class Outline {
 public:
  explicit Outline(const Code& code) : code_(code) {
    for (const Code::Unit& unit : code.units()) read_scope(unit.first, unit.end, {});
  }

  const std::deque<Entity>& all() const { return entities_; }

  // In the order of the code.
  const Entities& named(std::string_view name) const {
    static const Entities kNone;
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : kNone;
  }

  // Whether some function's body has a call by that name.
  bool is_called(std::string_view name) const { return called_.count(name) != 0; }

 private:
  struct Scope {
    std::string_view name{};
    Entity* owner = nullptr;
    bool is_internal = false;
    bool is_in_function = false;
    int depth = 0;
    size_t template_parameters = kNowhere;
  };

  Entity& add(Entity::Kind kind, const Declaration& declared, const Scope& scope) {
    Entity& entity = entities_.emplace_back(Entity{kind, declared, scope.name, scope.owner});
    const std::string_view qualifier = qualifier_of(code_, declared.name);
    if (!qualifier.empty()) entity.scope = qualifier;
    entity.is_internal = scope.is_internal || (declared.is_static && scope.owner == nullptr);
    entity.template_parameters = scope.template_parameters;
    by_name_[code_[declared.name].text].push_back(&entity);
    return entity;
  }

  void read_scope(size_t at, size_t end, Scope scope) {
    constexpr int kDeepest = 32;
    if (++scope.depth > kDeepest) return;
    scope.template_parameters = kNowhere;
    while (at < end) at = std::max(read_one(at, end, scope), at + 1);
  }

  // Each of these returns the token after what it has read.
  size_t read_one(size_t at, size_t end, Scope scope) {
    while (code_[at].is("template") && code_.closing_angle(at + 1) < end) {
      scope.template_parameters = at + 1;
      at = code_.closing_angle(at + 1) + 1;
    }
    const Token& token = code_[at];
    if (among(token.text, "public private protected ;") ||
        (token.is("inline") && code_[at + 1].is("namespace")))
      return at + (code_[at + 1].is(":") ? 2 : 1);
    const bool is_linkage = token.is("extern") && code_[at + 2].is("{") && !code_[at + 1].is_name();
    if (token.is("namespace") || is_linkage) {
      const size_t open = code_.next_of(at, end, "{ ;");
      if (!is_linkage) scope.name = code_[open - 1].text;
      scope.is_internal = scope.is_internal || (!is_linkage && open == at + 1);
      // One that is never closed goes on to the end.
      if (code_.partner(open) > open) read_scope(open + 1, code_.partner(open), scope);
      return code_.after(open);
    }
    if (token.is("using")) return read_using(at, end, scope);
    if (const size_t next = read_class(at, end, scope); next != kNowhere) return next;
    const std::optional<Declaration> declared = DeclarationReader(code_, at, end).read();
    if (!declared) return code_.after(code_.next_of(at, end, "; {"));
    if (code_[declared->value].is("(") && !declared->is_typedef && has_parameters(*declared))
      return read_function(*declared, end, scope);
    return read_variables(*declared, end, scope);
  }

  size_t read_using(size_t at, size_t end, const Scope& scope) {
    const size_t semicolon = code_.next_of(at, end, ";");
    if (!code_[at + 2].is("=")) return semicolon;
    if (std::optional<Declaration> type = DeclarationReader(code_, at + 3, semicolon).read()) {
      type->type = std::exchange(type->name, at + 1);
      add(Entity::kAlias, *type, scope);
    }
    return semicolon;
  }

  // A class or an enum with its braces, and the variables after them. kNowhere for anything else.
  size_t read_class(size_t at, size_t end, const Scope& scope) {
    Declaration head;
    for (; among(code_[at].text, "typedef static const constexpr volatile"); ++at) {
      head.is_typedef = head.is_typedef || code_[at].is("typedef");
      head.is_static = head.is_static || code_[at].is("static");
    }
    if (!among(code_[at].text, "class struct union enum")) return kNowhere;
    constexpr size_t kLongestHead = 256;
    const size_t head_end = std::min(end, at + kLongestHead);
    const size_t stop = code_.next_of(at, head_end, "{ : ; = * &");
    const size_t open = code_[stop].is(":") ? code_.next_of(stop, head_end, "{ ;") : stop;
    const bool is_function =
        code_[stop - 1].is(")") && !starts_with(code_[code_.partner(stop - 1) - 1].text, "_");
    if (open == head_end || !code_[open].is("{") || is_function || code_.partner(open) == open)
      return kNowhere;
    const size_t next = code_.after(open);
    head.name = code_[stop - 1].is("final") ? stop - 2 : stop - 1;
    // One without a name goes by that of its typedef, or of its variable.
    if (head.name == at || !code_[head.name].is_name()) head.name = next;
    head.type = head.name;
    if (code_[at].is("enum")) {
      read_enumerators(open, scope);
    } else {
      Entity& type = add(Entity::kClass, head, scope);
      type.body = open;
      if (code_[stop].is(":")) type.colon = stop;
      read_scope(open + 1, code_.partner(open),
                 {code_[head.name].text, &type, scope.is_internal, false, scope.depth});
    }
    const std::optional<Declaration> first = DeclarationReader(code_, next, end).read_next(head);
    const bool is_named_by_it = head.is_typedef && head.name == next;
    return first && !is_named_by_it ? read_variables(*first, end, scope) : next;
  }

  void read_enumerators(size_t open, const Scope& scope) {
    Declaration declared;
    declared.is_const = true;
    int64_t offset = 0;
    for (const Code::Range& item : code_.items(open, code_.partner(open))) {
      if (code_[item.first + 1].is("=")) {
        declared.value = item.first + 1;
        declared.end = item.end;
        offset = 0;
      }
      declared.name = item.first;
      add(Entity::kVariable, declared, scope).enumerator_offset = offset++;
    }
  }

  // `Net net(kModel, 4)` is a variable, and `Net make(int size)` a function.
  bool has_parameters(const Declaration& declared) const {
    if (declared.type == kNowhere || !code_[declared.end].is(";")) return true;
    const size_t first = declared.value + 1;
    const std::optional<Declaration> one =
        DeclarationReader(code_, first, code_.partner(declared.value)).read();
    if (!one) return code_[first].is(")") || code_[first].is(".");
    return one->type != kNowhere || one->is_pointer || one->is_reference ||
           is_builtin_type(code_[one->name].text);
  }

  size_t read_function(const Declaration& declared, size_t end, const Scope& scope) {
    size_t stop = code_.next_of(declared.end, end, "{ : ; =");
    // A macro that stands for a whole declaration needs no semicolon.
    if (declared.type == kNowhere && code_[declared.end].is_name() &&
        looks_like_macro(code_[declared.name].text))
      return declared.end;
    Entity& function = add(Entity::kFunction, declared, scope);
    if (code_[stop].is(":")) {
      function.colon = stop;
      // The body's is the first brace that no member's name stands before.
      do {
        stop = code_.next_of(code_.after(stop), end, "{ ;");
      } while (code_[stop].is("{") && stop < end && !among(code_[stop - 1].text, ") }"));
    }
    if (!code_[stop].is("{") || stop >= end) return code_.next_of(stop, end, ";");
    function.body = stop;
    read_body(stop, scope);
    return code_.after(stop);
  }

  // The types and enumerators that a function declares count for its whole translation unit.
  void read_body(size_t open, Scope scope) {
    scope.owner = nullptr;
    scope.is_internal = scope.is_in_function = true;
    scope.template_parameters = kNowhere;
    const size_t close = code_.partner(open);
    for (size_t at = open + 1; at < close; ++at) {
      const Token& token = code_[at];
      if (!token.is_name()) continue;
      const bool has_arguments =
          code_[at + 1].is("<") && code_[code_.closing_angle(at + 1) + 1].is("(");
      if (code_[at + 1].is("(") || has_arguments) called_.insert(token.text);
      if (among(token.text, "using typedef")) {
        at = std::max(read_one(at, close, scope), at + 1) - 1;
      } else if (among(token.text, "class struct enum")) {
        if (const size_t next = read_class(at, close, scope); next != kNowhere)
          at = std::max(next - 1, at);
      }
    }
  }

  size_t read_variables(Declaration declared, size_t end, const Scope& scope) {
    while (declared.type != kNowhere) {
      if (declared.is_typedef || !scope.is_in_function) {
        const Entity& entity =
            add(declared.is_typedef ? Entity::kAlias : Entity::kVariable, declared, scope);
        if (entity.is_field()) scope.owner->fields.push_back(&entity);
      }
      const std::optional<Declaration> next =
          code_[declared.end].is(",")
              ? DeclarationReader(code_, declared.end + 1, end).read_next(declared)
              : std::nullopt;
      if (!next) break;
      declared = *next;
    }
    return code_.after(code_.next_of(declared.end, end, "; {"));
  }

  const Code& code_;
  std::deque<Entity> entities_;
  std::unordered_map<std::string_view, Entities> by_name_;
  std::unordered_set<std::string_view> called_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_OUTLINE_HPP_
