/// @file
/// The training side's scales and zero points, as CSV.
#ifndef PREFLITE_HOST_RECORDS_HPP_
#define PREFLITE_HOST_RECORDS_HPP_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "detail/support/csv.hpp"
#include "escape.hpp"
#include "quant.hpp"

namespace preflite {
namespace host {

/// One row of records.
struct QuantRecord {
  size_t line = 0;                      ///< Its line in the file.
  std::string tensor;                   ///< The tensor's name.
  double scale = 0;                     ///< The scale.
  int64_t zero_point = 0;               ///< The zero point.
  std::optional<int64_t> channel;       ///< The channel, for a per-channel tensor.
  std::optional<int64_t> subgraph;      ///< The subgraph, to tell same-named tensors apart.
  std::optional<int64_t> tensor_index;  ///< The index there, for the same purpose.
};

/// The largest records file that is read, in MiB.
constexpr size_t kMaxRecordsMiB = 256;

/// The rows as CSV that parse_records() reads back, with floats that round-trip.
inline std::string quant_csv(const std::vector<QuantRow>& rows) {
  std::string csv = "tensor,scale,zero_point,channel,type,subgraph,tensor_index,node,op\n";
  for (const QuantRow& row : rows) {
    csv += detail::cat(
        csv_cell(row.tensor->name), ",", row.scale, ",", row.zero_point, ",",
        row.channel ? detail::cat(*row.channel) : "", ",", type_name(row.tensor->type), ",",
        row.tensor->subgraph, ",", row.tensor->index, ",",
        row.layer != nullptr ? detail::cat(row.layer->index, ",", csv_cell(row.layer->op)) : ",",
        "\n");
  }
  return csv;
}

namespace detail {

class RecordsReader {
 public:
  explicit RecordsReader(const TextFile& file)
      : name_(file.name), text_(body_of(file, kMaxRecordsMiB)) {}

  // The separator is the one with which a header appears, after any title rows.
  std::vector<QuantRecord> read() {
    constexpr size_t kMaxTitleLines = 50;
    for (const char separator : {',', ';', '\t', '|'}) {
      CsvReader csv(text_, separator);
      while (csv.next(cells_) && csv.line() <= kMaxTitleLines) {
        if (read_header(csv.line())) return read_rows(csv);
      }
    }
    throw InputError(
        name_, 1,
        "no header row with the columns tensor, scale and zero_point (channel is optional)");
  }

 private:
  enum Column : uint8_t { kTensor, kScale, kZeroPoint, kChannel, kSubgraph, kTensorIndex };
  static constexpr std::string_view kHeadings[] = {
      "tensor tensorname name", "scale scales", "zeropoint zeropoints zp",
      "channel channelindex",   "subgraph",     "tensorindex"};

  bool read_header(size_t line) {
    columns_.clear();
    std::string twice;
    for (size_t i = 0; i < cells_.size(); ++i) {
      for (uint8_t column = kTensor; column <= kTensorIndex; ++column) {
        if (among(folded(cells_[i]), kHeadings[column]) && !columns_.emplace(column, i).second)
          twice = cells_[i];
      }
    }
    if (columns_.count(kTensor) + columns_.count(kScale) + columns_.count(kZeroPoint) != 3)
      return false;
    if (!twice.empty())
      throw InputError(name_, line, "two columns mean the same as \"" + twice + "\"; rename one");
    header_ = cells_;
    return true;
  }

  std::string cell(Column column) const {
    const auto found = columns_.find(column);
    return found != columns_.end() && found->second < cells_.size() ? cells_[found->second] : "";
  }

  // Spreadsheets write decimal commas, and may write a true minus sign.
  double number(Column column, size_t line) const {
    const std::string text =
        replace_all(replace_all(trim(cell(column)), "\xe2\x88\x92", "-"), ",", ".");
    const std::optional<double> value = parse<double>(text);
    if (!value)
      throw InputError(
          name_, line,
          cat("the ", header_[columns_.at(column)], " \"", cell(column), "\" is not a number"));
    return *value;
  }

  std::optional<int64_t> integer(Column column, size_t line) const {
    const std::string text(trim(cell(column)));
    if (column != kZeroPoint && text.empty()) return std::nullopt;
    if (const std::optional<int64_t> exact = parse<int64_t>(text)) return exact;
    const double value = number(column, line);
    // In "1,000" the comma may group digits.
    const bool may_be_grouped =
        text.size() > 4 && has(",.", text.substr(text.size() - 4, 1)) && value != 0;
    if (may_be_grouped || !(std::abs(value) < 0x1p53) || value != std::floor(value)) {
      throw InputError(
          name_, line,
          cat("the ", header_[columns_.at(column)], " \"", text, "\" is not a plain whole number"));
    }
    return static_cast<int64_t>(value);
  }

  std::vector<QuantRecord> read_rows(CsvReader& csv) {
    std::vector<QuantRecord> records;
    while (csv.next(cells_)) {
      const size_t line = csv.line();
      if (csv.has_open_quote()) throw InputError(name_, line, "a quote is never closed");
      if (cells_ == header_) continue;
      while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
      if (cells_.empty() || (cells_.size() == 1 && starts_with(cells_[0], "#"))) continue;
      if (cells_.size() > header_.size()) {
        throw InputError(
            name_, line,
            "more cells than the header has; quote names and numbers that hold the separator");
      }
      records.push_back({line, cell(kTensor), number(kScale, line), *integer(kZeroPoint, line),
                         integer(kChannel, line), integer(kSubgraph, line),
                         integer(kTensorIndex, line)});
    }
    if (records.empty()) throw InputError(name_, csv.line(), "there are no rows under the header");
    return records;
  }

  std::string name_;
  std::string_view text_;
  std::vector<std::string> cells_;
  std::vector<std::string> header_;
  std::map<uint8_t, size_t> columns_;
};

// Finds the quantized tensor that a record means.
class RecordMatcher {
 public:
  explicit RecordMatcher(const Graph& graph) : graph_(graph) {
    for (const TensorInfo* tensor : graph.tensors()) {
      if (tensor->view.quantization().scales().empty()) continue;
      exact_[std::string(tensor->name)].push_back(tensor);
      loose_[loosened(tensor->name)].push_back(tensor);
    }
  }

  // Null, with the reason in `why`, unless exactly one fits.
  const TensorInfo* find(const QuantRecord& record, std::string& why) const {
    const auto exact = exact_.find(record.tensor);
    const auto loose = loose_.find(loosened(record.tensor));
    if (const TensorInfo* placed = at_index(record);
        placed != nullptr && loosened(placed->name) == loosened(record.tensor))
      return placed;
    why = "matches no quantized tensor";
    if (loose == loose_.end()) return nullptr;
    const Operands& found = exact != exact_.end() ? exact->second : loose->second;
    why = cat("matches ", found.size(), " tensors; add subgraph and tensor_index columns");
    return found.size() == 1 ? found[0] : nullptr;
  }

 private:
  // The export escapes names, and people change their case.
  static std::string loosened(std::string_view name) {
    const std::string text = printable(name);
    return lower(trim(std::string_view(text).substr(starts_with(text, "'") ? 1 : 0)));
  }

  const TensorInfo* at_index(const QuantRecord& record) const {
    const auto subgraph = static_cast<uint64_t>(record.subgraph.value_or(0));
    const auto index = static_cast<uint64_t>(record.tensor_index.value_or(-1));
    if (subgraph >= graph_.subgraphs().size()) return nullptr;
    const std::vector<TensorInfo>& tensors =
        graph_.subgraphs()[static_cast<size_t>(subgraph)].tensors;
    const TensorInfo* tensor =
        index < tensors.size() ? &tensors[static_cast<size_t>(index)] : nullptr;
    return tensor != nullptr && !tensor->view.quantization().scales().empty() ? tensor : nullptr;
  }

  const Graph& graph_;
  std::map<std::string, Operands> exact_;
  std::map<std::string, Operands> loose_;
};

}  // namespace detail

/// Reads records: CSV with the columns tensor, scale, zero_point and optionally channel, in any
/// order and letter case, split by commas, semicolons or tabs. Throws InputError with the line.
inline std::vector<QuantRecord> parse_records(const TextFile& file) {
  return detail::RecordsReader(file).read();
}

/// Compares records from `file` with the model: `quant-mismatch` errors, worst first, then an
/// `unmatched-record` for each row that fits no tensor. Scales may differ by the share `tolerance`.
/// Unmatched rows are warnings, since converters fuse tensors away, unless no row matches at all.
inline Findings compare_records(const Graph& graph, const std::vector<QuantRecord>& records,
                                const std::string& file, double tolerance) {
  using detail::cat;
  const detail::RecordMatcher matcher(graph);
  std::multimap<double, Finding, std::greater<>> mismatches;
  Findings unmatched;
  for (const QuantRecord& record : records) {
    std::string why;
    const TensorInfo* tensor = matcher.find(record, why);
    const Quantization quantization =
        tensor != nullptr ? tensor->view.quantization() : Quantization();
    const size_t channels = quantization.scales().size();
    const auto channel = static_cast<uint64_t>(record.channel.value_or(channels == 1 ? 0 : -1));
    const std::string subject =
        cat("\"", record.tensor, "\"", record.channel ? cat(" channel ", *record.channel) : "");
    if (channel >= channels) {
      if (tensor != nullptr) why = cat("needs a channel from 0 to ", channels - 1);
      unmatched.push_back({Severity::kWarning,
                           "unmatched-record",
                           "",
                           cat(subject, " ", why),
                           "`preflite quant` lists the model's names",
                           {},
                           graph.name(),
                           file,
                           record.line});
      continue;
    }
    const float scale = quantization.scales()[static_cast<size_t>(channel)];
    const int64_t zero_point = zero_point_at(quantization, static_cast<size_t>(channel));
    const bool is_same_float =
        std::abs(record.scale) <= 0x1.fffffep127 && static_cast<float>(record.scale) == scale;
    const double share = is_same_float ? 0 : relative_difference(scale, record.scale);
    std::vector<std::string> faults;
    if (share > tolerance)
      faults.push_back(cat("scale ", scale, " in the model and ", record.scale,
                           " in the records (off by ", detail::difference_text(share), ")"));
    if (zero_point != record.zero_point)
      faults.push_back(cat("zero point ", zero_point, " in the model and ", record.zero_point,
                           " in the records"));
    if (faults.empty()) continue;
    const Node* layer = layer_of(graph, *tensor);
    Finding finding{Severity::kError,
                    "quant-mismatch",
                    layer != nullptr ? layer->op : "",
                    cat(subject, " has ", detail::join(faults, ", and ")),
                    "check that the model was converted from the run that the records describe",
                    {},
                    graph.name(),
                    file,
                    record.line};
    if (layer != nullptr) finding.at(*layer);
    // A step of the zero point moves values by 1/255 of an 8-bit range.
    mismatches.emplace(std::max(share, std::abs(static_cast<double>(zero_point) -
                                                static_cast<double>(record.zero_point)) /
                                           255),
                       finding);
  }
  Findings findings;
  for (const auto& entry : mismatches) findings.push_back(entry.second);
  if (unmatched.size() == records.size()) {
    for (Finding& finding : unmatched) finding.severity = Severity::kError;
  }
  extend(findings, unmatched);
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_RECORDS_HPP_
