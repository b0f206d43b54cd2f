// Follows resolvers through source code.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_SCAN_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_SCAN_HPP_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "../../source_scan.hpp"
#include "code_scopes.hpp"

namespace preflite {
namespace host {

namespace detail {

// Three passes: the names of resolver types; the variables and parameters that hold resolvers,
// and what is done with each; then the calls that reach each resolver, through the functions
// that it is passed to.
class SourceScan {
 public:
  SourceScan(const std::vector<TextFile>& files, const Defines& defines, const TflmMethods& methods,
             bool reads_macros)
      : source_(files, defines, reads_macros) {
    for (const auto& [op, method] : methods) ops_by_method_[method] = op;
  }

  std::vector<Resolver> run() {
    // Twice, since an alias may use one from a later file.
    for (size_t at = 0; at < 2 * source_.size(); ++at) note_alias(at % source_.size());
    walk(&SourceScan::note_declaration);
    walk(&SourceScan::note_add);
    walk(&SourceScan::note_flow);
    std::vector<Resolver> resolvers;
    for (size_t i = 0; i < holders_.size(); ++i) {
      if (holders_[i].is_reached) continue;
      Resolver resolver = holders_[i].resolver;
      gather(i, {}, resolver, 0);
      if (is_worth_judging(holders_[i], resolver))
        resolvers.push_back(without_shared_assumptions(resolver));
    }
    return resolvers;
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;
  static constexpr size_t kMaxHolders = 1000;
  static constexpr size_t kMaxUses = 10000;

  struct Type {
    Resolver resolver;
    size_t end = 0;  // The token after it.
  };

  // An Add call, a doubt, or the resolver's being passed on to the holder `next`.
  struct Use {
    size_t at = 0;
    AddCall call{};
    size_t next = kNone;
    std::string builtin_doubt{};
    std::string custom_doubt{};
  };

  // A variable, parameter or subclass that stands for a resolver.
  struct Holder {
    Resolver resolver;
    size_t at = 0;
    size_t function = 0;
    size_t visible_until = 0;
    bool is_typed = true;
    bool is_reached = false;
    std::vector<Use> uses{};
  };

  const Token& token(size_t at) const { return source_[at]; }

  void walk(void (SourceScan::*visit)(size_t, const Scope&, const CodeScopes&)) {
    CodeScopes scopes(source_);
    for (size_t at = 0; at < source_.size(); ++at) {
      const Scope scope = scopes.at(at);
      if (token(at).is_name()) (this->*visit)(at, scope, scopes);
    }
  }

  std::optional<Type> type_at(size_t at) const {
    const std::string_view name = token(at).text;
    if (token(at - 1).is("class") || token(at - 1).is("struct")) return std::nullopt;
    if (const auto [first, last] = aliases_.equal_range(name); first != last) {
      auto best = first;
      for (auto alias = first; alias != last; ++alias) {
        if (alias->second.end < at &&
            source_.file_index(alias->second.end) == source_.file_index(at))
          best = alias;
      }
      Type type{best->second.resolver, at + 1};
      if (std::next(first) != last &&
          !implies(source_.assumptions(at), source_.assumptions(best->second.end))) {
        type.resolver = {};
        type.resolver.size_doubt = cat(name, " depends on an #if");
      }
      return type;
    }
    const bool is_sized = name == "MicroMutableOpResolver" || name == "MicroOpResolver";
    Type type{{}, at + 1};
    type.resolver.has_all_ops = name == "AllOpsResolver";
    type.resolver.is_legacy = (is_sized && !token(at + 1).is("<")) || token(at - 2).is("micro") ||
                              name == "MicroOpResolver";
    if (!is_sized || !token(at + 1).is("<"))
      return type.resolver.has_all_ops || name == "MicroMutableOpResolver" ? std::optional(type)
                                                                           : std::nullopt;
    size_t close = source_.next_of(at + 2, "> ;");
    if (token(at + 2).is("static_cast")) close = source_.next_of(close + 1, "> ;");
    type.end = close + 1;
    type.resolver.size = source_.integer(at + 2, close);
    if (!type.resolver.size && !token(close - 3).is("size")) {
      type.resolver.size_doubt =
          cat("the value of ", token(at + 2).text, " is not in the sources, or depends on an #if");
    }
    return type;
  }

  // Moves back over `tflite::` and the like.
  size_t qualified_start(size_t at) const {
    for (int depth = 0; depth < 8 && token(at - 1).is("::"); ++depth)
      at -= token(at - 2).is_name() && !among(token(at - 2).text, "new typedef public const static")
                ? 2U
                : 1U;
    return at;
  }

  void note_alias(size_t at) {
    const std::optional<Type> type = token(at).is_name() ? type_at(at) : std::nullopt;
    if (!type) return;
    const size_t start = qualified_start(at);
    size_t name = kNone;
    if (token(start - 1).is("=") && token(start - 3).is("using")) name = start - 2;
    if (token(start - 1).is("typedef")) name = type->end;
    const size_t colon = token(start - 1).is("public") ? start - 2 : start - 1;
    if (token(colon).is(":") && among(token(colon - 2).text, "class struct")) name = colon - 1;
    if (!token(name).is_name() || !alias_places_.insert(name).second) return;
    if (aliases_.size() > kMaxHolders) too_much(at);
    aliases_.emplace(token(name).text, Type{type->resolver, name});
    if (name == colon - 1) subclasses_[token(name).text] = add_holder(type->resolver, name, {}, 0);
  }

  [[noreturn]] void too_much(size_t at) const {
    throw InputError(source_.file_name(at), token(at).line,
                     cat("more than ", kMaxHolders, " resolvers or ", kMaxUses, " uses of them"));
  }

  size_t add_holder(Resolver resolver, size_t name, const Scope& scope, size_t visible_until) {
    if (holders_.size() == kMaxHolders) too_much(name);
    resolver.name = token(name).text;
    resolver.file = source_.file_name(name);
    resolver.line = token(name).line;
    resolver.only_if = source_.assumptions(name);
    resolver.is_parameter = scope.in_parameters;
    holders_.push_back({resolver, name, scope.function, visible_until});
    by_name_.emplace(token(name).text, holders_.size() - 1);
    return holders_.size() - 1;
  }

  void add_use(size_t holder, Use use, const Scope& scope, const CodeScopes& scopes) {
    if (++use_count_ > kMaxUses) too_much(use.at);
    use.call = {use.call.op, source_.file_name(use.at), token(use.at).line, scope.function,
                source_.assumptions(use.at)};
    for (const Assumption& branch : scopes.branches(scope)) use.call.only_if.push_back(branch);
    if (follows_failure(use.at))
      use.call.only_if.push_back({"the `!= kTfLiteOk` before the && at " + source_.place(use.at)});
    if (use.next != kNone) holders_[use.next].is_reached = true;
    std::vector<Use>& uses = holders_[holder].uses;
    uses.insert(std::upper_bound(uses.begin(), uses.end(), use,
                                 [](const Use& a, const Use& b) { return a.at < b.at; }),
                use);
  }

  // `a.AddX() != kTfLiteOk && a.AddY() ...` runs AddY only if AddX fails.
  bool follows_failure(size_t at) const {
    while (token(at - 1).is(".") || token(at - 1).is("->")) at -= 2;
    return token(at - 1).is("&&") && token(at - 2).is("kTfLiteOk") && token(at - 3).is("!=");
  }

  void note_declaration(size_t at, const Scope& scope, const CodeScopes& scopes) {
    const std::optional<Type> type = type_at(at);
    if (!type || alias_places_.count(at) != 0 || alias_places_.count(type->end) != 0) return;
    size_t name = type->end;
    while (among(token(name).text, "* & && > const")) ++name;
    if (token(name).is_name() && token(name + 1).is("::")) name += 2;
    if (!token(name).is_name()) {
      // `name = new Type`, `= Type()` or `= std::make_unique<Type>()`.
      if (!among(token(name).text, "( { ;")) return;
      name = qualified_start(at) - 1;
      for (int seen = 0; seen < 8 && name < at && !among(token(name).text, "= ; { }"); ++seen)
        name = std::min(name, source_.partner(name)) - 1;
      if (!token(name).is("=") || !token(--name).is_name() || token(name - 1).is("using") ||
          find_holder(name, scope, false) != kNone)
        return;
    } else if ((scope.in_parameters && scope.function == 0) ||
               token(qualified_start(at) - 1).is("extern")) {
      // A prototype holds nothing; an extern stands in until its definition is seen.
      if (!scope.in_parameters) externs_[token(name).text] = type->resolver;
      return;
    }
    const size_t holder = add_holder(type->resolver, name, scope, scopes.visible_until());
    if (const auto base = subclasses_.find(token(at).text);
        base != subclasses_.end() && !scope.in_parameters) {
      add_use(holder, {name, {}, base->second}, scope, scopes);
    }
  }

  // The innermost one in scope; failing that, one outside any function, if `anywhere`.
  size_t find_holder(size_t at, const Scope& scope, bool anywhere = true) {
    size_t best = kNone;
    size_t global = kNone;
    const Assumptions here = source_.assumptions(at);
    const auto [first, last] = by_name_.equal_range(token(at).text);
    for (auto entry = first; entry != last; ++entry) {
      const Holder& holder = holders_[entry->second];
      work_ += 1 + here.size() * holder.resolver.only_if.size();
      if (work_ > kMaxHolders * kMaxUses) too_much(at);
      if (exclude_each_other(holder.resolver.only_if, here)) continue;
      const bool in_scope = holder.at <= at && at <= holder.visible_until &&
                            (holder.function == 0 || holder.function == scope.function);
      if (in_scope && (best == kNone || holders_[best].at < holder.at)) best = entry->second;
      if (holder.function == 0 &&
          (global == kNone || source_.file_index(holder.at) == source_.file_index(at)))
        global = entry->second;
    }
    return best != kNone || !anywhere ? best : global;
  }

  // The holder for a receiver whose type is not plain to see: a template's parameter, an `auto`
  // reference, or a member of a class that is not among the sources.
  size_t untyped_holder(size_t name, const Scope& scope) {
    const auto known = externs_.find(token(name).text);
    Resolver resolver = known != externs_.end() ? known->second : Resolver{};
    if (known == externs_.end()) resolver.size_doubt = "its declaration is not in the sources";
    Scope home;
    size_t visible_until = 0;
    for (size_t at = scope.function; at != 0 && at < name && at < scope.function + 4096; ++at) {
      const bool is_parameter = at < source_.partner(scope.function);
      if (!token(at).is(token(name).text) ||
          !(is_parameter || (token(at + 1).is("=") && among(token(at - 1).text, "& * auto"))))
        continue;
      home = {0, scope.function, 0, 0, is_parameter};
      visible_until = source_.size();
      name = at;
    }
    const size_t holder = add_holder(resolver, name, home, visible_until);
    holders_[holder].is_typed = known != externs_.end();
    return holder;
  }

  // The name before the `.` or `->` at `dot`: `ops`, `(*ops)` or `get_ops()`.
  size_t receiver_name(size_t dot) const {
    if (!token(dot - 1).is(")") && !token(dot - 1).is("]")) return dot - 1;
    const size_t open = source_.partner(dot - 1);
    return token(open + 1).is("*") ? dot - 2 : open - 1;
  }

  Use read_add(size_t at) const {
    const std::string_view method = token(at).text;
    const size_t end = source_.next_of(at + 2, ",");
    Use use{at};
    if (method == "AddCustom") {
      const std::optional<std::string> name =
          token(end - 3).is("GetString_ETHOSU") ? "ethos-u" : source_.string(at + 2, end);
      if (name) use.call.op = "CUSTOM:" + *name;
      if (!name)
        use.custom_doubt =
            "the name given to AddCustom at " + source_.place(at) + " is not a plain constant";
    } else if (method == "AddBuiltin") {
      if (starts_with(token(end - 1).text, "BuiltinOperator_"))
        use.call.op = find_op(token(end - 1).text).value_or("");
      if (use.call.op.empty())
        use.builtin_doubt =
            "the op given to AddBuiltin at " + source_.place(at) + " is not a plain name";
    } else if (const auto known = ops_by_method_.find(method); known != ops_by_method_.end()) {
      use.call.op = known->second;
    } else {
      // A method of another TFLM release.
      use.call.op = find_op(method.substr(3)).value_or("");
      if (use.call.op.empty())
        use.custom_doubt = use.builtin_doubt =
            cat(method, " at ", source_.place(at), " is not a method that preflite knows");
    }
    return use;
  }

  void note_add(size_t at, const Scope& scope, const CodeScopes& scopes) {
    if (!starts_with(token(at).text, "Add") || token(at).text.size() < 4 || !token(at + 1).is("("))
      return;
    const Use use = read_add(at);
    const bool is_member = among(token(at - 1).text, ". ->") && !token(at - 2).is("this");
    size_t holder = kNone;
    if (is_member) {
      const size_t name = receiver_name(at - 1);
      holder = find_holder(name, scope);
      const bool is_telling = !use.call.op.empty() || among(token(at).text, "AddCustom AddBuiltin");
      if (holder == kNone && is_telling && token(name).is_name())
        holder = untyped_holder(name, scope);
    } else if (scope.function != 0) {
      const size_t owner = token(scope.function - 2).is("::") ? scope.function - 3 : scope.type;
      const auto found = subclasses_.find(token(owner).text);
      if (owner != 0 && found != subclasses_.end()) holder = found->second;
    }
    if (holder != kNone) add_use(holder, use, scope, scopes);
  }

  // Where a resolver is named without a call on it: `other = &ops`, `return ops` or `add_all(ops)`.
  void note_flow(size_t at, const Scope& scope, const CodeScopes& scopes) {
    if (by_name_.count(token(at).text) == 0) return;
    const size_t after = token(at + 1).is("(") && token(at + 2).is(")") ? at + 3
                         : token(at + 2).is("get")                      ? at + 5
                                                                        : at + 1;
    const size_t holder = among(token(after).text, ", ) ;") ? find_holder(at, scope) : kNone;
    if (holder == kNone || holders_[holder].at == at) return;
    size_t before = at - 1;
    while (before < at && among(token(before).text, ". ->")) before -= 2;
    if (among(token(before).text, "& *")) --before;
    if (token(before).is("=") || (token(before).is("return") && scope.function != 0)) {
      const size_t other =
          find_holder(token(before).is("=") ? before - 1 : scope.function - 1, scope);
      if (other != kNone && other != holder) add_use(holder, {at, {}, other}, scope, scopes);
    } else if (among(token(before).text, "( ,") && scope.function != 0 && !scope.in_parameters) {
      note_argument(holder, at, source_.partner(source_.next_of(at, "")), scope, scopes);
    }
  }

  size_t argument_position(size_t open, size_t at) const {
    size_t position = 0;
    for (size_t comma = source_.next_of(open + 1, ","); comma < at && position < 64;
         comma = source_.next_of(comma + 1, ","))
      ++position;
    return position;
  }

  void note_argument(size_t holder, size_t at, size_t open, const Scope& scope,
                     const CodeScopes& scopes) {
    size_t callee = open - 1;
    if (token(callee).is(">")) {
      while (callee < open && open - callee < 32 && !token(callee).is("<")) --callee;
      --callee;
    }
    const std::string name = lower(token(callee).text);
    if (name == "register_ops") return note_op_set(holder, open - 2, scope, scopes);
    bool is_found = false;
    for (size_t i = 0; i < holders_.size(); ++i) {
      const Holder& parameter = holders_[i];
      const auto size = holders_[holder].resolver.size;
      const bool matches =
          parameter.resolver.is_parameter && token(parameter.function - 1).is(token(callee).text) &&
          argument_position(parameter.function, parameter.at) == argument_position(open, at) &&
          (!size || parameter.resolver.size.value_or(*size) == size);
      if (matches && i != holder) add_use(holder, {at, {}, i}, scope, scopes);
      is_found = is_found || matches;
    }
    const bool may_add = has(name, "regist") || has(name, "add") || has(name, "resolver") ||
                         has(name, "ops") ||
                         source_.next_of(open + 1, ",") == source_.partner(open);
    if (is_found || !may_add || !token(callee).is_name() || has(name, "interpreter") ||
        among(name, "check_ops if while sizeof move"))
      return;
    const std::string doubt = cat("it is passed to ", token(callee).text, " at ", source_.place(at),
                                  ", which is not in the sources");
    add_use(holder, {at, {}, kNone, doubt, doubt}, scope, scopes);
  }

  // `register_ops<kOps>(ops)`, where kOps is written out, as `preflite resolver --op-set` does.
  void note_op_set(size_t holder, size_t name, const Scope& scope, const CodeScopes& scopes) {
    size_t at = source_.definition(token(name).text, name).value_or(kNone);
    if (at != kNone && !token(at - 1).is("{")) {
      const size_t open = source_.next_of(at, "{ ( ;");
      at = token(open).is("{") ? open + 1 : kNone;
    }
    bool is_read = at != kNone;
    for (size_t end = 0; is_read && !token(at).is("}"); at = token(end).is(",") ? end + 1 : end) {
      end = source_.next_of(at, ",");
      const bool is_builtin = token(end - 3).is("Op");
      const auto op = is_builtin ? find_op(token(end - 1).text.substr(1))
                                 : std::optional("CUSTOM:" + source_.string(at, end).value_or(""));
      is_read = end > at && op && *op != "CUSTOM:";
      // It adds only what TFLM ships and the resolver lacks.
      const std::vector<Use>& uses = holders_[holder].uses;
      const bool is_there =
          std::any_of(uses.begin(), uses.end(), [&](const Use& use) { return use.call.op == op; });
      if (is_read && !is_there && tflm_methods().count(*op) != 0)
        add_use(holder, {name, {*op, ""}}, scope, scopes);
    }
    const std::string doubt = cat("the op set ", token(name).text, " at ", source_.place(name),
                                  " is computed by the compiler");
    if (!is_read) add_use(holder, {name, {}, kNone, doubt, doubt}, scope, scopes);
  }

  void gather(size_t holder, const Assumptions& outer, Resolver& into, int depth) {
    if (depth > 16) return;
    for (const Use& use : holders_[holder].uses) {
      if (++gathered_ > 4 * kMaxUses) too_much(use.at);
      AddCall call = use.call;
      call.only_if = outer;
      for (const Assumption& one : use.call.only_if) {
        if (!is_assumed(one, call.only_if)) call.only_if.push_back(one);
      }
      if (use.next != kNone) gather(use.next, call.only_if, into, depth + 1);
      if (!call.op.empty()) into.calls.push_back(call);
      if (!use.builtin_doubt.empty()) into.builtin_doubt = use.builtin_doubt;
      if (!use.custom_doubt.empty()) into.custom_doubt = use.custom_doubt;
    }
  }

  // One `shapes.AddShape()` on an object of unknown type is no resolver, nor is a parameter that
  // nothing is added to.
  static bool is_worth_judging(const Holder& holder, const Resolver& resolver) {
    if (resolver.is_parameter && resolver.calls.empty()) return false;
    return holder.is_typed || resolver.calls.size() > 1 || has(lower(resolver.name), "resolver") ||
           among(lower(resolver.name), "ops ops_");
  }

  // What the declaration depends on, or a run-time branch around all the calls, is no doubt about
  // any one op.
  static Resolver without_shared_assumptions(Resolver resolver) {
    Assumptions shared = resolver.only_if;
    for (const Assumption& one :
         resolver.calls.empty() ? Assumptions() : resolver.calls[0].only_if) {
      const auto has_it = [&](const AddCall& call) { return is_assumed(one, call.only_if); };
      if (one.kind == Assumption::Kind::kIf &&
          std::all_of(resolver.calls.begin(), resolver.calls.end(), has_it))
        shared.push_back(one);
    }
    for (AddCall& call : resolver.calls) {
      const auto is_shared = [&](const Assumption& one) { return is_assumed(one, shared); };
      call.only_if.erase(std::remove_if(call.only_if.begin(), call.only_if.end(), is_shared),
                         call.only_if.end());
    }
    return resolver;
  }

  ScannedSource source_;
  std::map<std::string_view, std::string> ops_by_method_;
  std::multimap<std::string_view, Type> aliases_;
  std::set<size_t> alias_places_;
  std::map<std::string_view, size_t> subclasses_;
  std::map<std::string_view, Resolver> externs_;
  std::vector<Holder> holders_;
  std::multimap<std::string_view, size_t> by_name_;
  size_t use_count_ = 0;
  size_t gathered_ = 0;
  size_t work_ = 0;
};

}  // namespace detail

inline std::vector<Resolver> scan_sources(const std::vector<TextFile>& files,
                                          const Defines& defines, const TflmMethods& methods) {
  // Some exporters put the whole resolver in a macro, which only their SDK expands.
  for (const bool reads_macros : {false, true}) {
    std::vector<Resolver> resolvers =
        detail::SourceScan(files, defines, methods, reads_macros).run();
    if (!resolvers.empty()) return resolvers;
  }
  std::vector<std::string> names;
  for (const TextFile& file : files) names.push_back(file.name);
  throw InputError(
      detail::join(names) +
      ": no resolver found; looked for MicroMutableOpResolver, AllOpsResolver and Add* calls");
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_SCAN_HPP_
