#include "metadata_views.hpp"

namespace cli {

namespace {

using host::Json;

std::string reals_text(const std::vector<float>& reals) {
  std::vector<std::string> parts;
  for (const float real : reals) parts.push_back(cat(real));
  return reals.size() == 1 ? parts[0] : cat("[", first_few(parts), "]");
}

std::string tensor_metadata_text(const host::TensorMetadata& tensor) {
  std::vector<std::string> parts = {tensor.name.empty() ? "(no name)" : clipped(tensor.name)};
  if (!tensor.mean.empty() || !tensor.deviation.empty())
    parts.push_back(cat("normalization: mean ", reals_text(tensor.mean), ", std ",
                        reals_text(tensor.deviation)));
  if (!tensor.files.empty()) parts.push_back(first_few(tensor.files));
  return join(parts, "; ");
}

std::vector<std::string_view> labels_if_any(const host::PackedFile& file) {
  return file.kind == host::FileKind::kLabels ? host::labels_in(file)
                                              : std::vector<std::string_view>();
}

std::string packed_file_text(const host::PackedFile& file) {
  std::vector<std::string> labels;
  for (const std::string_view label : labels_if_any(file)) labels.push_back(clipped(label));
  return cat(
      clipped(file.name), " (", file.size, " B", file.is_compressed ? ", compressed)" : ")",
      labels.empty() ? "" : cat(", ", counted(labels.size(), "label"), ": ", first_few(labels)));
}

// One screen must do, however many there are.
void add_first_rows(std::vector<Row>& rows, const std::vector<Row>& more, const char* label) {
  constexpr size_t kMostRows = 8;
  for (size_t i = 0; i < std::min(more.size(), kMostRows); ++i) rows.push_back(more[i]);
  if (more.size() > kMostRows)
    rows.push_back({label, cat("and ", more.size() - kMostRows, " more; --json lists them all")});
}

}  // namespace

std::vector<Row> metadata_rows(const host::AppMetadata& metadata) {
  std::vector<Row> rows;
  if (!metadata.name.empty()) rows.push_back({"name", clipped(metadata.name)});
  if (!metadata.version.empty()) rows.push_back({"version", clipped(metadata.version)});
  for (const auto& [side, tensors] :
       {std::pair("input", &metadata.inputs), std::pair("output", &metadata.outputs)}) {
    std::vector<Row> ends;
    for (const host::TensorMetadata& tensor : *tensors)
      ends.push_back({cat(side, " ", ends.size()), tensor_metadata_text(tensor)});
    add_first_rows(rows, ends, side);
  }
  std::vector<Row> files;
  for (const host::PackedFile& file : metadata.files)
    files.push_back({"packed file", packed_file_text(file)});
  add_first_rows(rows, files, "packed file");
  if (!metadata.faults.empty()) rows.push_back({"fault", first_few(metadata.faults)});
  return rows;
}

Json app_metadata_json(const host::AppMetadata& metadata) {
  if (metadata.fields.is_null() && metadata.files.empty() && metadata.faults.empty()) return {};
  const auto end_json = [](const host::TensorMetadata& tensor) {
    return Json::object({{"name", tensor.name},
                         {"mean", Json::array(tensor.mean)},
                         {"std", Json::array(tensor.deviation)},
                         {"files", Json::array(tensor.files)}});
  };
  const auto file_json = [](const host::PackedFile& file) {
    return Json::object(
               {{"name", file.name}, {"bytes", file.size}, {"compressed", file.is_compressed}})
        .set("labels", Json::array(labels_if_any(file)));
  };
  return Json::object({{"name", or_null(metadata.name)},
                       {"version", or_null(metadata.version)},
                       {"inputs", Json::array(metadata.inputs, end_json)},
                       {"outputs", Json::array(metadata.outputs, end_json)},
                       {"files", Json::array(metadata.files, file_json)},
                       {"faults", Json::array(metadata.faults)},
                       {"fields", metadata.fields}});
}

}  // namespace cli
