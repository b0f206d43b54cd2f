// A quick look at each source, to pick the few that a scan must read with care.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_SURVEY_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_SURVEY_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "../../op_names.hpp"
#include "../source/cpp_lexer.hpp"
#include "../source/source_files.hpp"

namespace preflite {
namespace host {
namespace detail {

// Calls `test` with the place of each `part`, until it gives true.
template <class Test>
bool any_place_of(std::string_view text, std::string_view part, const Test& test) {
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    if (test(at)) return true;
  }
  return false;
}

// Whether the values after a `{` start as a model does, or come from another file.
inline bool may_start_model(std::string_view values) {
  constexpr size_t kNumbersToSee = 8;
  Lexer lexer(values.substr(0, 1024));
  std::string bytes;
  for (int seen = 0; seen < 80 && bytes.size() < kNumbersToSee; ++seen) {
    const Token token = lexer.next();
    if (token.is("#")) return among(lexer.next().text, "include embed");
    if (token.kind == Token::kNumber)
      bytes += static_cast<char>(integer_of(token.text).value_or(0));
    if (token.kind == Token::kString || token.kind == Token::kCharacter)
      append_literal(bytes, token.text);
    const bool is_cast =
        among(token.text, "( ) char unsigned signed uint8_t int8_t static_cast < >");
    if (token.kind == Token::kEnd || (token.is_name() && !is_cast) || among(token.text, "; }"))
      break;
  }
  return bytes.size() >= kNumbersToSee && bytes.substr(4, 4) == "TFL3";
}

inline bool may_hold_model(std::string_view text) {
  const auto starts_values = [&](size_t equals) {
    const size_t next = text.find_first_not_of(" \t\r\n", equals + 1);
    return next != std::string_view::npos && has("{\"/\\", text.substr(next, 1)) &&
           may_start_model(text.substr(next));
  };
  return any_place_of(text, "=", starts_values) || any_place_of(text, "]", starts_values) ||
         has(text, "INCBIN") || has(text, ".incbin");
}

inline bool speaks_of_tflm(std::string_view text) {
  static const std::set<std::string, std::less<>> kMethods = [] {
    std::set<std::string, std::less<>> methods = {"AddCustom", "AddBuiltin"};
    for (const auto& entry : tflm_methods()) methods.insert(entry.second);
    return methods;
  }();
  const auto is_add_call = [&](size_t at) {
    size_t end = at;
    while (end < text.size() && end - at < 64 && is_word(text[end])) ++end;
    return text.substr(end, 1) == "#" || kMethods.count(text.substr(at, end - at)) != 0;
  };
  return has(text, "OpResolver") || has(text, "OpsResolver") || has(text, "MicroInterpreter") ||
         any_place_of(text, "Add", is_add_call);
}

// The lower-case names, without their folders, of the files that it includes.
inline std::vector<std::string> included_names(std::string_view text) {
  std::vector<std::string> names;
  any_place_of(text, "#", [&](size_t hash) {
    std::string_view rest = text.substr(hash + 1, 256);
    const std::string_view line = trim(take_line(rest));
    if (!starts_with(line, "include")) return false;
    const size_t open = line.find_first_of("\"<");
    const size_t close = open != line.npos ? line.find_first_of("\">", open + 1) : open;
    if (close != line.npos)
      names.push_back(lower(file_name_of(line.substr(open + 1, close - open - 1))));
    return false;
  });
  return names;
}

class Survey {
 public:
  explicit Survey(SourceFiles& files) : files_(files) {}

  void add(FileId file, std::string_view text) {
    Facts& facts = facts_[file];
    facts.speaks_of_tflm = speaks_of_tflm(text);
    facts.may_hold_model = may_hold_model(text);
    facts.may_matter = facts.may_hold_model || has(text, "TfLiteTensor") || has(text, "tflite::");
    for (const std::string& name : included_names(text)) {
      includers_[name].push_back(file);
      facts.included.push_back(&includers_.find(name)->first);
    }
    by_stem_[lower(stem_of(files_.path(file)))].push_back(file);
  }

  size_t size() const { return facts_.size(); }
  bool is_included(FileId file) const {
    return includers_.count(lower(file_name_of(files_.path(file)))) != 0;
  }

  std::vector<FileId> holders_of_models() const {
    std::vector<FileId> holders;
    for (const auto& [file, facts] : facts_) {
      if (facts.may_hold_model) holders.push_back(file);
    }
    return holders;
  }

  struct Ranked {
    FileId file;
    int distance;  // 0 if it speaks of TFLM; more for each step away from one that does.
  };

  static constexpr int kUnrelated = 1000;

  // Every file, the nearest to TFLM first.
  std::vector<Ranked> ranking() {
    std::vector<Ranked> ranked;
    std::set<FileId> seen;
    const auto add_all = [&](bool Facts::*fact, int distance) {
      for (const auto& [file, facts] : facts_) {
        if ((fact == nullptr || facts.*fact) && seen.insert(file).second)
          ranked.push_back({file, distance});
      }
    };
    add_all(&Facts::speaks_of_tflm, 0);
    add_all(&Facts::may_matter, 1);
    std::set<std::pair<const std::vector<FileId>*, std::string_view>> followed;
    for (size_t i = 0; i < ranked.size(); ++i) {
      const Ranked from = ranked[i];
      const auto add_neighbours = [&](const FilesByName& index, const std::string& name) {
        const auto found = index.find(name);
        if (found == index.end() ||
            !followed.emplace(&found->second, files_.program(from.file)).second)
          return;
        for (const FileId file : found->second) {
          if (seen.count(file) != 0 || !files_.may_link(file, from.file)) continue;
          seen.insert(file);
          ranked.push_back({file, from.distance + 1});
        }
      };
      // Its callers, and the sources behind the headers that it includes.
      add_neighbours(includers_, lower(file_name_of(files_.path(from.file))));
      add_neighbours(by_stem_, lower(stem_of(files_.path(from.file))));
      for (size_t k = 0; from.distance < 2 && k < facts_[from.file].included.size(); ++k)
        add_neighbours(by_stem_, std::string(stem_of(*facts_[from.file].included[k])));
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const Ranked& a, const Ranked& b) { return a.distance < b.distance; });
    add_all(nullptr, kUnrelated);
    return ranked;
  }

 private:
  struct Facts {
    bool speaks_of_tflm = false;
    bool may_hold_model = false;
    bool may_matter = false;
    std::vector<const std::string*> included;
  };

  using FilesByName = std::map<std::string, std::vector<FileId>>;

  SourceFiles& files_;
  std::map<FileId, Facts> facts_;
  FilesByName includers_;
  FilesByName by_stem_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_SURVEY_HPP_
