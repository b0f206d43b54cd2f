// Compares what two models carry beside their graphs: metadata, labels and other packed files.
#ifndef PREFLITE_HOST_DETAIL_DIFF_METADATA_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_METADATA_COMPARISON_HPP_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../app_metadata.hpp"
#include "diff_state.hpp"

namespace preflite {
namespace host {
namespace detail {

class MetadataComparison {
 public:
  explicit MetadataComparison(DiffState& state)
      : state_(state),
        old_(read_app_metadata(state.before.graph().model())),
        new_(read_app_metadata(state.after.graph().model())) {}

  void run() {
    compare_fields();
    compare_files();
    compare_entries();
    if ((old_.has_unread_parts || new_.has_unread_parts) &&
        !are_same_bytes(state_.before.graph(), state_.after.graph()))
      state_.report.add(catalogue::kNotCompared, "", {{"what", catalogue::kUnreadMetadata}});
  }

 private:
  struct Setting {
    std::string whole{};
    std::string brief = "null";
    bool is_calibrated = false;
  };

  using Settings = std::map<std::string, Setting>;

  // What is written for people, or by the tool, is left out.
  static bool only_describes(std::string_view key, std::string_view owner) {
    return among(key, "description author license min_parser_version version options_type") ||
           (key == "name" && (owner.empty() || owner == "subgraph_metadata"));
  }

  static bool is_table(const Json& json) { return !json.keys().empty() || json.compact() == "{}"; }

  static std::string item_path(const std::string& path, std::string_view key, size_t at,
                               const Json& item) {
    if (key == "subgraph_metadata") return at == 0 ? "" : cat("subgraph ", at, " ");
    if (ends_with(key, "_tensor_metadata"))
      return cat(path, key.substr(0, key.find('_')), " ", at, " ");
    if (key == "process_units") return cat(path, item["options_type"].text(), ".");
    return cat(path, key, "[", at, "].",
               item["options_type"].is_null() ? "" : item["options_type"].text() + ".");
  }

  static void flatten(const Json& table, const std::string& path, std::string_view owner,
                      Settings& settings) {
    for (size_t i = 0; i < table.keys().size(); ++i) {
      const std::string& key = table.keys()[i];
      const Json& value = table.items()[i];
      const bool is_data = !value.bytes().empty();
      if (only_describes(key, owner) ||
          (!is_data && value.items().empty() && among(value.compact(), "[] {}")))
        continue;
      if (value.keys().empty() && !value.items().empty() && is_table(value.items()[0])) {
        for (size_t at = 0; at < value.items().size(); ++at)
          flatten(value.items()[at], item_path(path, key, at, value.items()[at]), key, settings);
      } else if (!value.keys().empty()) {
        flatten(value, key == "options" ? path : cat(path, key, "."), key, settings);
      } else {
        Setting& setting = settings[path + key];
        setting.whole += is_data ? std::string(view_of(value.bytes())) : value.compact();
        setting.brief = in_brief(value).compact();
        setting.is_calibrated =
            owner == "stats" || among(key, "global_score_threshold default_score data");
      }
    }
  }

  void compare_fields() {
    if (old_.fields.is_null() != new_.fields.is_null()) {
      state_.report.add(
          old_.fields.is_null() ? catalogue::kMetadataAdded : catalogue::kMetadataRemoved, "",
          {{"subject", catalogue::kTheMetadata},
           {"cause", new_.faults.empty() ? "" : new_.faults[0]}});
      return;
    }
    Settings old;
    Settings now;
    flatten(old_.fields, "", "", old);
    flatten(new_.fields, "", "", now);
    for (const auto& entry : old) now[entry.first];
    for (const auto& [name, setting] : now) {
      const Setting& was = old[name];
      if (was.whole == setting.whole) continue;
      const bool is_calibrated = was.is_calibrated || setting.is_calibrated;
      state_.report.add(is_calibrated ? catalogue::kDataChanged : catalogue::kMetadataChanged, "",
                        {{"name", name},
                         {"subject", "the metadata's " + name},
                         {"old", was.brief},
                         {"new", setting.brief}});
    }
  }

  static std::string brief_text(std::string_view text) { return in_brief(Json(text)).compact(); }

  static std::string file_digest(const PackedFile& file) {
    return file.is_compressed ? cat(counted(file.size, "byte"), ", CRC ", hex(file.checksum, 8))
                              : size_and_hash(view_of(file.data));
  }

  void compare_files() {
    std::map<std::string_view, const PackedFile*> old;
    std::map<std::string_view, const PackedFile*> now;
    for (const PackedFile& file : old_.files) old[file.name] = &file;
    for (const PackedFile& file : new_.files) now[file.name] = &file;
    for (const auto& entry : old) now.emplace(entry.first, nullptr);
    for (const auto& [name, file] : now) {
      const std::string subject = fill(catalogue::kPackedFile, {{"name", name}});
      const PackedFile* was = old[name];
      if (was == nullptr || file == nullptr) {
        state_.report.add(was == nullptr ? catalogue::kMetadataAdded : catalogue::kMetadataRemoved,
                          "", {{"subject", subject}, {"cause", ""}});
      } else {
        compare_file(subject, *was, *file);
      }
    }
  }

  void compare_file(const std::string& subject, const PackedFile& old, const PackedFile& now) {
    if (now.is_compressed && !old.is_compressed)
      state_.report.add(catalogue::kFileCompressed, "", {{"subject", subject}});
    const bool is_same = old.is_compressed || now.is_compressed
                             ? old.size == now.size && old.checksum == now.checksum
                             : view_of(old.data) == view_of(now.data);
    if (is_same) return;
    if (old.kind == FileKind::kOther && now.kind == FileKind::kOther) {
      state_.report.add(
          catalogue::kDataChanged, "",
          {{"subject", subject}, {"old", file_digest(old)}, {"new", file_digest(now)}});
    } else {
      compare_labels(cat(now.name), old, now);
    }
  }

  void compare_labels(const std::string& name, const PackedFile& old, const PackedFile& now) {
    const std::vector<std::string_view> before = labels_in(old);
    const std::vector<std::string_view> after = labels_in(now);
    if (before.empty() || after.empty()) {
      state_.report.add(catalogue::kLabelsChanged, "",
                        {{"file", name},
                         {"change", fill(catalogue::kWent,
                                         {{"old", file_digest(old)}, {"new", file_digest(now)}})}});
    } else if (before == after) {
      state_.report.add(catalogue::kLabelsRespaced, "", {{"file", name}});
    } else {
      state_.report.add(catalogue::kLabelsChanged, "",
                        {{"file", name}, {"change", label_change(before, after)}});
    }
  }

  static std::string label_change(std::vector<std::string_view> before,
                                  std::vector<std::string_view> after) {
    const auto at = static_cast<size_t>(
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
        before.begin());
    const std::string old = at < before.size() ? brief_text(before[at]) : "none";
    const std::string now = at < after.size() ? brief_text(after[at]) : "none";
    std::sort(before.begin(), before.end());
    std::sort(after.begin(), after.end());
    return fill(catalogue::kLineWent,
                {{"old_count", before.size() != after.size() ? cat(before.size()) : ""},
                 {"new_count", after.size()},
                 {"line", at + 1},
                 {"old", old},
                 {"new", now},
                 {"order", before == after ? catalogue::kOnlyReordered : ""}});
  }

  // The entries that are neither the converter's notes on itself, nor compared elsewhere.
  static std::map<std::string_view, std::vector<Bytes>> other_entries(const ModelFacts& model) {
    std::map<std::string_view, std::vector<Bytes>> entries;
    for (const Metadata entry : model.graph().model().metadata())
      entries[view_of(entry.name())].push_back(entry.data());
    for (const char* name : {"min_runtime_version", "CONVERSION_METADATA", "debug_metadata",
                             "vela_version", "TFLITE_METADATA"})
      entries.erase(name);
    if (!model.has_bad_plan()) entries.erase("OfflineMemoryAllocation");
    if (!model.has_bad_tables()) entries.erase("COMPRESSION_METADATA");
    return entries;
  }

  void compare_entries() {
    auto old = other_entries(state_.before);
    auto now = other_entries(state_.after);
    for (const auto& entry : old) now[entry.first];
    const auto is_same = [&](Bytes a, Bytes b) {
      return state_.numbers.of(a) == state_.numbers.of(b);
    };
    for (const auto& [name, values] : now) {
      const std::vector<Bytes>& were = old[name];
      const auto [was, is] =
          std::mismatch(were.begin(), were.end(), values.begin(), values.end(), is_same);
      if (was == were.end() && is == values.end()) continue;
      const std::string subject = fill(catalogue::kMetadataEntry, {{"name", name}});
      const Bytes before = was != were.end() ? *was : Bytes();
      const Bytes after = is != values.end() ? *is : Bytes();
      if (!were.empty() && has(lower(name), "label")) {
        compare_labels(subject, {name, before.size(), false, 0, before},
                       {name, after.size(), false, 0, after});
      } else {
        state_.report.add(catalogue::kDataChanged, "",
                          {{"subject", subject},
                           {"old", was != were.end() ? brief_text(view_of(before)) : "none"},
                           {"new", is != values.end() ? brief_text(view_of(after)) : "none"}});
      }
    }
  }

  DiffState& state_;
  AppMetadata old_;
  AppMetadata new_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_METADATA_COMPARISON_HPP_
