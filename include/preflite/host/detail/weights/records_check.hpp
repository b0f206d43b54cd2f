// Compares records with a model, one at a time.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../records.hpp"
#include "record_matcher.hpp"
#include "records_csv.hpp"

namespace preflite {
namespace host {

namespace detail {

class RecordsCheck {
 public:
  RecordsCheck(const Graph& graph, std::string file, const RecordsOptions& options)
      : graph_(graph),
        file_(std::move(file)),
        options_(options),
        matcher_(graph, options.tolerance) {}

  void add(const QuantRecord& record) {
    ++record_count_;
    std::string why;
    const TensorInfo* tensor = matcher_.find(record, why);
    if (tensor == nullptr) return add_unmatched(record, why);
    const std::optional<size_t> channel = channel_in(*tensor, record);
    if (!channel)
      return add_unmatched(record,
                           fill(catalogue::kNeedsChannel, {{"last", channels_of(*tensor) - 1}}));
    const Mismatch mismatch =
        mismatch_of(record, tensor->view.quantization(), *channel, options_.tolerance);
    if (!mismatch.faults.empty()) add_mismatch(record, *tensor, mismatch);
  }

  RecordsReport finish() {
    Findings findings;
    size_t listed = 0;
    for (const auto& [weight, rows] : mismatches_) {
      const Node* layer = layer_of(graph_, *rows.tensor);
      const size_t count = options_.folds_channels ? folds_.at(rows.tensor).count : 1;
      findings.push_back(about(rows,
                               count > 1 ? catalogue::kQuantMismatches : catalogue::kQuantMismatch,
                               layer != nullptr ? layer->op : "", count));
      if (layer != nullptr) findings.back().at(*layer);
      listed += count;
    }
    count_rest(catalogue::kMoreMismatches, mismatch_count_ - listed, findings);
    const Severity severity =
        unmatched_count_ == record_count_ ? Severity::kError : Severity::kWarning;
    listed = 0;
    for (const auto& [rows, count] : unmatched_) {
      const Wording& wording =
          count > 1 ? catalogue::kUnmatchedRecords : catalogue::kUnmatchedRecord;
      findings.push_back(about(rows, wording.as(severity), "", count));
      listed += count;
    }
    count_rest(catalogue::kMoreUnmatched.as(severity), unmatched_count_ - listed, findings);
    return {record_count_, std::move(findings)};
  }

 private:
  // The row that stands for one or several.
  struct Example {
    Example(const QuantRecord& record, std::string what, const TensorInfo* matched = nullptr)
        : name(record.tensor.substr(0, kLongestName)),
          channel(record.channel),
          line(record.line),
          cause(std::move(what)),
          tensor(matched) {}

    std::string name;
    std::optional<int64_t> channel;
    size_t line;
    std::string cause;
    const TensorInfo* tensor;
  };

  using WorstFirst = std::multimap<double, Example, std::greater<>>;

  struct Fold {
    size_t count = 0;
    std::optional<WorstFirst::iterator> listed{};
  };

  static constexpr size_t kLongestName = 1000;

  void add_mismatch(const QuantRecord& record, const TensorInfo& tensor, const Mismatch& mismatch) {
    ++mismatch_count_;
    Fold& fold = folds_[&tensor];
    ++fold.count;
    if (options_.folds_channels && fold.listed) {
      if (mismatch.weight <= (*fold.listed)->first) return;
      mismatches_.erase(*fold.listed);
    }
    fold.listed = mismatches_.emplace(mismatch.weight,
                                      Example(record, join(mismatch.faults, ", and "), &tensor));
    if (mismatches_.size() <= options_.most_findings) return;
    const auto least = std::prev(mismatches_.end());
    folds_[least->second.tensor].listed.reset();
    mismatches_.erase(least);
  }

  void add_unmatched(const QuantRecord& record, const std::string& why) {
    ++unmatched_count_;
    Example example(record, why);
    const std::pair key(example.name, why);
    if (const auto known = unmatched_places_.find(key); known != unmatched_places_.end()) {
      ++unmatched_[known->second].second;
    } else if (unmatched_.size() < options_.most_findings) {
      if (options_.folds_channels) unmatched_places_.emplace(key, unmatched_.size());
      unmatched_.emplace_back(std::move(example), 1);
    }
  }

  Finding about(const Example& row, const Wording& wording, const std::string& op,
                size_t count) const {
    Finding finding = say(wording, op,
                          {{"tensor", row.name},
                           {"channel", or_blank(row.channel)},
                           {"cause", row.cause},
                           {"count", count}});
    finding.model = graph_.name();
    return finding.in(file_, row.line);
  }

  void count_rest(const Wording& wording, size_t count, Findings& findings) const {
    if (count == 0) return;
    findings.emplace_back(say(wording, "", {{"rows", counted(count, "more row")}})).model =
        graph_.name();
  }

  const Graph& graph_;
  std::string file_;
  RecordsOptions options_;
  RecordMatcher matcher_;
  size_t record_count_ = 0;
  size_t mismatch_count_ = 0;
  size_t unmatched_count_ = 0;
  WorstFirst mismatches_;
  std::map<const TensorInfo*, Fold> folds_;
  std::vector<std::pair<Example, size_t>> unmatched_;
  std::map<std::pair<std::string, std::string>, size_t> unmatched_places_;
};

}  // namespace detail

inline Findings compare_records(const Graph& graph, const std::vector<QuantRecord>& records,
                                const std::string& file, double tolerance) {
  detail::RecordsCheck check(graph, file, {tolerance, false, SIZE_MAX});
  for (const QuantRecord& record : records) check.add(record);
  return check.finish().findings;
}

inline RecordsReport compare_records_file(const Graph& graph, const TextFile& file,
                                          const RecordsOptions& options) {
  detail::RecordsCheck check(graph, file.name, options);
  detail::RecordsReader(file).read([&](QuantRecord& record) { check.add(record); });
  return check.finish();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
