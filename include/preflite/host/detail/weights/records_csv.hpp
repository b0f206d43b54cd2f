// Writes and reads the CSV of scales and zero points.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CSV_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CSV_HPP_

#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "../../records.hpp"
#include "../support/csv.hpp"

namespace preflite {
namespace host {

namespace detail {

class RecordsReader {
 public:
  explicit RecordsReader(const TextFile& file)
      : name_(file.name), text_(body_of(file, kMaxRecordsMiB)) {}

  using Visit = std::function<void(QuantRecord&)>;

  // The separator is the one with which a header appears, after any title rows.
  void read(const Visit& visit) {
    constexpr size_t kMaxTitleLines = 50;
    for (const char separator : {',', ';', '\t', '|'}) {
      CsvReader csv(text_, separator);
      while (csv.next(cells_) && csv.line() <= kMaxTitleLines) {
        if (read_header(csv.line())) return read_rows(csv, visit);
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

  void read_rows(CsvReader& csv, const Visit& visit) {
    bool has_rows = false;
    while (csv.next(cells_)) {
      const size_t line = csv.line();
      if (csv.has_open_quote()) throw InputError(name_, line, "a quote is never closed");
      if (csv.is_too_long())
        throw InputError(name_, line, "the row is longer than the limit of 1 MiB");
      if (cells_ == header_) continue;
      while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
      if (cells_.empty() || (cells_.size() == 1 && starts_with(cells_[0], "#"))) continue;
      if (cells_.size() > header_.size()) {
        throw InputError(
            name_, line,
            "more cells than the header has; quote names and numbers that hold the separator");
      }
      QuantRecord record{line,
                         cell(kTensor),
                         number(kScale, line),
                         *integer(kZeroPoint, line),
                         integer(kChannel, line),
                         integer(kSubgraph, line),
                         integer(kTensorIndex, line)};
      visit(record);
      has_rows = true;
    }
    if (!has_rows) throw InputError(name_, csv.line(), "there are no rows under the header");
  }

  std::string name_;
  std::string_view text_;
  std::vector<std::string> cells_;
  std::vector<std::string> header_;
  std::map<uint8_t, size_t> columns_;
};

}  // namespace detail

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

inline std::vector<QuantRecord> parse_records(const TextFile& file) {
  std::vector<QuantRecord> records;
  detail::RecordsReader(file).read(
      [&](QuantRecord& record) { records.push_back(std::move(record)); });
  return records;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CSV_HPP_
