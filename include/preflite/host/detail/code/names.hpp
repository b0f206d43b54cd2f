// Finds what a name means: in its own translation unit as a compiler would, and else in the nearest
// one that may be linked with it, since the build's list of files is not known.
#ifndef PREFLITE_HOST_DETAIL_CODE_NAMES_HPP_
#define PREFLITE_HOST_DETAIL_CODE_NAMES_HPP_

#include <algorithm>
#include <string_view>
#include <vector>

#include "outline.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// One meaning of a name, and what must hold for it to be the one.
struct Meaning {
  const Entity* entity;
  Condition condition;
  bool starts_program = false;  // Whether each of its meanings is in a program of its own.
};

struct NameQuery {
  std::string_view name;
  unsigned kinds = 0;  // A bit for each Entity::Kind.
  size_t at = 0;       // Where it is used.
  Condition where = kAlways;
  std::string_view scope{};  // Its qualifier, or else the scope that it is used in.
  bool is_qualified = false;
  bool is_member = false;  // Whether only a member of the class `scope` will do.
};

inline constexpr unsigned kVariables = 1U << Entity::kVariable;
inline constexpr unsigned kFunctions = 1U << Entity::kFunction;
inline constexpr unsigned kTypes = 1U << Entity::kClass | 1U << Entity::kAlias;

inline bool is_entry_point(std::string_view name) { return among(name, "main app_main setup"); }

class Names {
 public:
  Names(const Code& code, const Outline& outline, ScanContext& context)
      : code_(code), outline_(outline), files_(context.files), conditions_(context.conditions) {}

  // `program` is a file of the program that runs. Functions come with all their overloads.
  std::vector<Meaning> find(const NameQuery& query, FileId program) {
    const Code::Unit& unit = code_.unit_of(query.at);
    const auto is_own = [&](const Entity* entity) {
      return entity->name() >= unit.first && entity->name() < unit.end;
    };
    const Entities& namesakes = outline_.named(query.name);
    Entities own;
    for (const Entity* entity : namesakes) {
      if (is_own(entity) && suits(*entity, query)) own.push_back(entity);
    }
    if (keep_scope(own, query.scope) || (!own.empty() && !query.is_qualified))
      return latest(own, query);
    Entities others;
    for (const Entity* entity : namesakes) {
      if (!is_own(entity) && suits(*entity, query) && may_link(*entity, program))
        others.push_back(entity);
    }
    // The qualifier may be an alias, or a namespace that uses another.
    if (!keep_scope(others, query.scope) && !own.empty()) return latest(own, query);
    return nearest(others, query, program);
  }

 private:
  bool suits(const Entity& entity, const NameQuery& query) {
    if ((query.kinds >> entity.kind & 1) == 0 || entity.is_promise() ||
        conditions_.exclude(query.where, code_[entity.name()].condition))
      return false;
    if (entity.scope == query.scope) return query.is_member || !entity.is_field();
    const bool is_runtime_name = query.is_qualified && among(query.scope, "std tflite preflite");
    const bool is_any_type = query.kinds == kTypes;
    return !query.is_member && !is_runtime_name && (is_any_type || !is_member(entity));
  }

  bool is_member(const Entity& entity) const {
    const Entities& scopes = outline_.named(entity.scope);
    const auto is_class = [](const Entity* scope) { return scope->kind == Entity::kClass; };
    return entity.owner != nullptr || std::any_of(scopes.begin(), scopes.end(), is_class);
  }

  // Keeps those in that scope, if there are any.
  static bool keep_scope(Entities& entities, std::string_view scope) {
    const auto is_outside = [&](const Entity* entity) { return entity->scope != scope; };
    if (std::all_of(entities.begin(), entities.end(), is_outside)) return false;
    entities.erase(std::remove_if(entities.begin(), entities.end(), is_outside), entities.end());
    return true;
  }

  // What a header declares may be meant, since an #include of it may not have been followed.
  bool may_link(const Entity& entity, FileId program) {
    const FileId unit = code_.unit_of(entity.name()).file;
    const std::string& file = code_.file_name(entity.name());
    if (!files_.may_link(unit, program)) return false;
    if (!is_compiled(file)) return true;
    if (entity.is_internal || entity.kind == Entity::kAlias) return false;
    const bool is_constant = entity.kind == Entity::kVariable && entity.declared.is_const &&
                             entity.declared.bounds == kNowhere && extension_of(file) != "c";
    const Entities& namesakes = outline_.named(code_[entity.name()].text);
    return !is_constant || entity.declared.is_extern ||
           std::any_of(namesakes.begin(), namesakes.end(),
                       [](const Entity* other) { return other->is_promise(); });
  }

  // The last before the use, and those before that which may be compiled in its place.
  std::vector<Meaning> latest(Entities entities, const NameQuery& query) {
    const auto is_before = [&](const Entity* entity) { return entity->name() <= query.at; };
    std::reverse(entities.begin(),
                 std::stable_partition(entities.begin(), entities.end(), is_before));
    std::vector<Meaning> meanings;
    for (const Entity* entity : entities) {
      const Condition condition = code_[entity->name()].condition;
      const auto is_apart = [&](const Meaning& other) {
        return conditions_.exclude(other.condition, condition);
      };
      if (query.kinds == kFunctions || std::all_of(meanings.begin(), meanings.end(), is_apart))
        meanings.push_back({entity, condition});
      if (meanings.size() == kMostMeanings) break;
    }
    return meanings;
  }

  std::vector<Meaning> nearest(const Entities& entities, const NameQuery& query, FileId program) {
    const auto unit_file = [&](const Entity* entity) { return code_.unit_of(entity->name()).file; };
    const auto rank = [&](const Entity* entity) {
      const std::string& path = files_.path(unit_file(entity));
      return std::pair(nearness(path, files_.path(program)),
                       nearness(path, files_.path(code_.unit_of(query.at).file)));
    };
    std::pair<size_t, size_t> best;
    for (const Entity* entity : entities) best = std::max(best, rank(entity));
    // By the file that declares them. A header's are in each unit that includes it.
    std::vector<Entities> rivals;
    for (const Entity* entity : entities) {
      if (rank(entity) != best) continue;
      const auto same_file = std::find_if(rivals.begin(), rivals.end(), [&](const Entities& rival) {
        return code_[rival[0]->name()].file == code_[entity->name()].file;
      });
      if (same_file == rivals.end()) {
        if (rivals.size() < kMostMeanings) rivals.push_back({entity});
      } else if (unit_file((*same_file)[0]) == unit_file(entity)) {
        same_file->push_back(entity);
      }
    }
    return one_of(rivals, query);
  }

  // Only one of several definitions can be linked. In one folder they are choices for one program.
  // In several, or if they are entry points, each is some program's own.
  std::vector<Meaning> one_of(const std::vector<Entities>& rivals, const NameQuery& query) {
    std::vector<Meaning> meanings;
    const auto folder = [&](const Entities& rival) {
      return folder_of(code_.file_name(rival[0]->name()));
    };
    const bool are_apart = std::any_of(rivals.begin(), rivals.end(), [&](const Entities& rival) {
      return folder(rival) != folder(rivals[0]);
    });
    const bool are_programs =
        query.kinds == kFunctions && (are_apart || is_entry_point(query.name));
    const Assumption::Kind kind =
        are_programs ? Assumption::Kind::kIf : Assumption::Kind::kPreprocessor;
    Condition otherwise = kAlways;
    for (const Entities& rival : rivals) {
      Condition is_linked = otherwise;
      if (&rival != &rivals.back()) {
        const std::string test =
            fill(catalogue::kFileIsLinked, {{"file", code_.file_name(rival[0]->name())}});
        is_linked = conditions_.narrow(otherwise, {test, true, kind});
        otherwise = conditions_.narrow(otherwise, {test, false, kind});
      }
      for (const Meaning& one : latest(rival, query))
        meanings.push_back({one.entity, conditions_.both(is_linked, one.condition), are_programs});
    }
    return meanings;
  }

  static constexpr size_t kMostMeanings = 16;

  const Code& code_;
  const Outline& outline_;
  SourceFiles& files_;
  Conditions& conditions_;
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_NAMES_HPP_
