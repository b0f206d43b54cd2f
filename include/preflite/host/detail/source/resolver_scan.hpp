// Finds the resolvers in source code, and the calls that reach each.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_SCAN_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_RESOLVER_SCAN_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../source_scan.hpp"
#include "resolver_flow.hpp"
#include "resolver_types.hpp"

namespace preflite {
namespace host {

namespace detail {

// Each pass goes over all the files, since a name may be used in one and defined in a later one.
class SourceScan {
 public:
  SourceScan(const std::vector<TextFile>& files, const Defines& defines, const TflmMethods& methods,
             bool reads_macros)
      : source_(files, defines, reads_macros),
        types_(source_),
        holders_(source_),
        adds_(source_, methods),
        flow_(source_, methods, holders_) {}

  std::vector<Resolver> run() {
    // Twice, since an alias may use one from a later file.
    for (size_t at = 0; at < 2 * source_.size(); ++at) note_alias(at % source_.size());
    for_each_name([&](size_t at, const CodeScopes& scopes) { note_declaration(at, scopes); });
    for_each_name([&](size_t at, const CodeScopes& scopes) { note_add(at, scopes); });
    for_each_name([&](size_t at, const CodeScopes& scopes) { flow_.note(at, scopes); });
    std::vector<Resolver> resolvers;
    for (size_t holder = 0; holder < holders_.size(); ++holder) {
      if (holders_[holder].is_reached) continue;
      const Resolver resolver = holders_.gathered(holder);
      if (is_worth_judging(holders_[holder], resolver))
        resolvers.push_back(without_shared_assumptions(resolver));
    }
    return resolvers;
  }

 private:
  template <class Visit>
  void for_each_name(const Visit& visit) {
    CodeScopes scopes(source_);
    for (size_t at = 0; at < source_.size(); ++at) {
      scopes.step_to(at);
      if (source_[at].is_name()) visit(at, scopes);
    }
  }

  // `using Ops = TYPE`, `typedef TYPE Ops` or `class Ops : public TYPE`.
  void note_alias(size_t at) {
    const std::optional<ResolverType> type = source_[at].is_name() ? types_.at(at) : std::nullopt;
    if (!type) return;
    const bool is_typedef = is_in_typedef(source_, at);
    size_t name = is_typedef ? type->end : using_name(source_, at);
    if (name == kNowhere) name = subclass_name(source_, at);
    if (!source_[name].is_name() || !types_.add_alias(name, *type)) return;
    if (types_.alias_count() > ResolverHolders::kMaxHolders) holders_.refuse_as_too_many(at);
    // A subclass holds the calls that its own methods make. A `using` name is a holder too, and so
    // is judged, with no calls, if the sources declare no variable of it.
    if (!is_typedef) subclasses_[source_[name].text] = holders_.add(type->resolver, name, {}, 0);
  }

  // `TYPE ops`, as a variable, a member or a parameter; or `ops = new TYPE`.
  void note_declaration(size_t at, const CodeScopes& scopes) {
    const std::optional<ResolverType> type = types_.at(at);
    if (!type || types_.defines_alias(at) || types_.defines_alias(type->end)) return;
    const Scope scope = scopes.current();
    size_t name = declarator_after(source_, type->end);
    const bool is_in_prototype = scope.in_parameters && scope.function == 0;
    if (!source_[name].is_name()) {
      const bool is_constructed = among(source_[name].text, "( { ;");
      name = is_constructed ? name_assigned_from(source_, at) : kNowhere;
      if (name == kNowhere || holders_.find_in_scope(name, scope) != kNowhere) return;
    } else if (is_in_prototype || is_extern(source_, at)) {
      // Neither holds anything, but an extern stands in until its definition is seen.
      if (!scope.in_parameters) externs_[source_[name].text] = type->resolver;
      return;
    }
    const size_t holder = holders_.add(type->resolver, name, scope, scopes.visible_until());
    const auto subclass = subclasses_.find(source_[at].text);
    if (subclass != subclasses_.end() && !scope.in_parameters)
      holders_.add_use(holder, ResolverUse::passing_on(name, subclass->second), scopes);
  }

  // `ops.AddX()`, or `AddX()` in a subclass.
  void note_add(size_t at, const CodeScopes& scopes) {
    if (!is_add_call(source_, at)) return;
    const ResolverUse use = adds_.read_call(at);
    const size_t holder = is_called_on_object(source_, at) ? holder_called_on(use, scopes.current())
                                                           : enclosing_subclass(scopes.current());
    if (holder != kNowhere) holders_.add_use(holder, use, scopes);
  }

  size_t holder_called_on(const ResolverUse& use, const Scope& scope) {
    const size_t name = receiver_of(source_, use.at);
    const size_t holder = holders_.find(name, scope);
    const bool only_a_resolver_has_it =
        !use.call.op.empty() || among(source_[use.at].text, "AddCustom AddBuiltin");
    if (holder != kNowhere || !only_a_resolver_has_it || !source_[name].is_name()) return holder;
    return add_undeclared_holder(name, scope);
  }

  // For a method, whether it is defined inside its class or as `Owner::method()`.
  size_t enclosing_subclass(const Scope& scope) const {
    if (scope.function == 0) return kNowhere;
    const size_t owner = owner_of(source_, scope.function);
    if (owner == kNowhere && scope.type == 0) return kNowhere;
    const auto found = subclasses_.find(source_[owner != kNowhere ? owner : scope.type].text);
    return found != subclasses_.end() ? found->second : kNowhere;
  }

  // The holder for a receiver whose type is not plain to see: an extern, a template's parameter,
  // an `auto` reference, or a member of a class that is not among the sources.
  size_t add_undeclared_holder(size_t name, const Scope& scope) {
    const auto known = externs_.find(source_[name].text);
    const bool is_typed = known != externs_.end();
    Resolver resolver = is_typed ? known->second : Resolver{};
    if (!is_typed) resolver.size_doubt = fill(catalogue::kDeclarationUnseen);
    const size_t local = local_declaration(name, scope.function);
    if (local == kNowhere) return holders_.add(resolver, name, {}, 0, is_typed);
    Scope home;
    home.function = scope.function;
    home.in_parameters = local < source_.partner(scope.function);
    return holders_.add(resolver, local, home, source_.size(), is_typed);
  }

  // Where the function has that name as a parameter, or first binds it.
  size_t local_declaration(size_t name, size_t function) const {
    // So that a huge function is not searched again for each name in it.
    constexpr size_t kFurthest = 4096;
    for (size_t at = function; at != 0 && at < name && at < function + kFurthest; ++at) {
      const bool is_parameter = at < source_.partner(function);
      if (source_[at].is(source_[name].text) &&
          (is_parameter || is_initialized_handle(source_, at)))
        return at;
    }
    return kNowhere;
  }

  // One `shapes.AddShape()` on an object of unknown type is no resolver, nor is a parameter that
  // nothing is added to.
  static bool is_worth_judging(const ResolverHolder& holder, const Resolver& resolver) {
    if (resolver.is_parameter && resolver.calls.empty()) return false;
    const bool is_named_like_one =
        has(lower(resolver.name), "resolver") || among(lower(resolver.name), "ops ops_");
    return holder.is_typed || resolver.calls.size() > 1 || is_named_like_one;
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
  ResolverTypes types_;
  ResolverHolders holders_;
  AddReader adds_;
  ResolverFlow flow_;
  std::map<std::string_view, size_t> subclasses_;  // Their holders.
  std::map<std::string_view, Resolver> externs_;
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
