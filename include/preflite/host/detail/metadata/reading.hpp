// Joins what the metadata says with the files that are packed.
#ifndef PREFLITE_HOST_DETAIL_METADATA_READING_HPP_
#define PREFLITE_HOST_DETAIL_METADATA_READING_HPP_

#include <map>
#include <string>
#include <vector>

#include "../../../names.hpp"
#include "../../app_metadata.hpp"
#include "archive.hpp"
#include "walker.hpp"

namespace preflite {
namespace host {

namespace detail {

inline std::string text_or_empty(const Json& json) { return json.is_null() ? "" : json.text(); }

inline std::vector<float> reals_in(const Json& list) {
  std::vector<float> reals;
  for (const Json& item : list.items()) reals.push_back(parse<float>(item.text()).value_or(0));
  return reals;
}

using NamedFiles = std::map<std::string, FileKind>;

inline void gather_named_files(const Json& json, NamedFiles& files) {
  for (const std::string_view key : {"associated_files", "vocab_file", "sentencePiece_model"}) {
    for (const Json& file : json[key].items()) {
      const std::string& type = file["type"].text();
      const bool is_vocabulary = type == "VOCABULARY" || key != "associated_files";
      const FileKind kind = is_vocabulary                ? FileKind::kVocabulary
                            : ends_with(type, "_LABELS") ? FileKind::kLabels
                                                         : FileKind::kOther;
      FileKind& known = files.emplace(text_or_empty(file["name"]), kind).first->second;
      known = std::min(known, kind);
    }
  }
  for (const Json& item : json.items()) gather_named_files(item, files);
}

inline std::vector<TensorMetadata> tensor_metadata_in(const Json& list) {
  std::vector<TensorMetadata> tensors;
  for (const Json& item : list.items()) {
    TensorMetadata& tensor = tensors.emplace_back(TensorMetadata{text_or_empty(item["name"])});
    for (const Json& unit : item["process_units"].items()) {
      if (unit["options_type"].text() != "NormalizationOptions") continue;
      tensor.mean = reals_in(unit["options"]["mean"]);
      tensor.deviation = reals_in(unit["options"]["std"]);
    }
    NamedFiles files;
    gather_named_files(item, files);
    for (const auto& file : files) tensor.files.push_back(file.first);
  }
  return tensors;
}

inline void read_metadata_fields(Bytes bytes, AppMetadata& metadata) {
  MetadataWalker walker(bytes);
  metadata.fields = walker.root();
  metadata.has_unread_parts = metadata.fields.is_null() || walker.saw_newer_fields();
  if (metadata.fields.is_null()) {
    const Error error = walker.error();
    metadata.faults.push_back(cat("TFLITE_METADATA is damaged: ",
                                  error.code == ErrorCode::kNotTflite
                                      ? "it lacks the identifier M001"
                                      : message_of(error.code),
                                  " (at its byte ", error.offset, ")"));
  }
  metadata.name = text_or_empty(metadata.fields["name"]);
  metadata.version = text_or_empty(metadata.fields["version"]);
  const std::vector<Json>& subgraphs = metadata.fields["subgraph_metadata"].items();
  if (subgraphs.empty()) return;
  metadata.inputs = tensor_metadata_in(subgraphs[0]["input_tensor_metadata"]);
  metadata.outputs = tensor_metadata_in(subgraphs[0]["output_tensor_metadata"]);
}

inline void read_packed_files(Bytes model, AppMetadata& metadata) {
  std::optional<std::vector<PackedFile>> files = Archive(model).files();
  if (!files) {
    metadata.faults.emplace_back("the archive of packed files is damaged");
    metadata.has_unread_parts = true;
    return;
  }
  metadata.files = std::move(*files);
  NamedFiles named;
  gather_named_files(metadata.fields, named);
  NamedFiles missing = named;
  for (PackedFile& file : metadata.files) {
    const auto found = named.find(std::string(file.name));
    if (found != named.end()) {
      file.kind = found->second;
      missing.erase(found->first);
    } else if (ends_with(lower(file.name), ".txt")) {
      file.kind = FileKind::kLabels;
    }
  }
  for (const auto& file : missing)
    metadata.faults.push_back(cat("the metadata names \"", file.first, "\", which is not packed"));
}

}  // namespace detail

inline std::vector<std::string_view> labels_in(const PackedFile& file) {
  constexpr size_t kMostBytes = size_t{16} << 20;
  if (file.is_compressed || file.data.size() > kMostBytes) return {};
  constexpr ptrdiff_t kMostLines = 300'000;
  const std::string_view text = view_of(file.data);
  if (std::count(text.begin(), text.end(), '\n') > kMostLines ||
      std::count(text.begin(), text.end(), '\r') > kMostLines)
    return {};
  std::vector<std::string_view> labels =
      detail::lines_of(text.substr(detail::starts_with(text, "\xef\xbb\xbf") ? 3 : 0));
  for (std::string_view& label : labels) label = detail::trim(label);
  while (!labels.empty() && labels.back().empty()) labels.pop_back();
  return labels;
}

inline AppMetadata read_app_metadata(Model model) {
  AppMetadata metadata;
  const Bytes bytes = model.find_metadata("TFLITE_METADATA");
  if (!bytes.empty()) detail::read_metadata_fields(bytes, metadata);
  detail::read_packed_files(model.bytes(), metadata);
  return metadata;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_METADATA_READING_HPP_
