// Compares records with a model.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../records.hpp"

namespace preflite {
namespace host {

namespace detail {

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
    why = catalogue::kMatchesNoTensor;
    if (loose == loose_.end()) return nullptr;
    const Operands& found = exact != exact_.end() ? exact->second : loose->second;
    why = fill(catalogue::kMatchesSeveral, {{"count", found.size()}});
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

// How far a record is from the model, as a share of a value; and in what. No faults means it
// agrees.
struct Mismatch {
  double weight = 0;
  std::vector<std::string> faults;
};

inline Mismatch mismatch_of(const QuantRecord& record, Quantization quantization, size_t channel,
                            double tolerance) {
  const float scale = quantization.scales()[channel];
  const int64_t zero_point = zero_point_at(quantization, channel);
  const bool is_same_float =
      std::abs(record.scale) <= FLT_MAX && static_cast<float>(record.scale) == scale;
  const double share = is_same_float ? 0 : relative_difference(scale, record.scale);
  // A step of the zero point moves values by 1/255 of an 8-bit range.
  const double steps =
      std::abs(static_cast<double>(zero_point) - static_cast<double>(record.zero_point));
  Mismatch mismatch{std::max(share, steps / 255), {}};
  if (share > tolerance)
    mismatch.faults.push_back(
        fill(catalogue::kScalesDiffer,
             {{"model", scale}, {"record", record.scale}, {"share", difference_text(share)}}));
  if (zero_point != record.zero_point)
    mismatch.faults.push_back(
        fill(catalogue::kZeroPointsDiffer, {{"model", zero_point}, {"record", record.zero_point}}));
  return mismatch;
}

}  // namespace detail

inline Findings compare_records(const Graph& graph, const std::vector<QuantRecord>& records,
                                const std::string& file, double tolerance) {
  namespace catalogue = detail::catalogue;
  const auto about = [&](const QuantRecord& record, const detail::Wording& wording,
                         const std::string& op, const detail::Term& cause) {
    Finding finding = detail::say(
        wording, op,
        {{"tensor", record.tensor}, {"channel", detail::or_blank(record.channel)}, cause});
    finding.model = graph.name();
    return finding.in(file, record.line);
  };
  const detail::RecordMatcher matcher(graph);
  std::multimap<double, Finding, std::greater<>> mismatches;
  std::vector<std::pair<const QuantRecord*, std::string>> unmatched;
  for (const QuantRecord& record : records) {
    std::string why;
    const TensorInfo* tensor = matcher.find(record, why);
    const Quantization quantization =
        tensor != nullptr ? tensor->view.quantization() : Quantization();
    const size_t channels = quantization.scales().size();
    const auto channel = static_cast<uint64_t>(record.channel.value_or(channels == 1 ? 0 : -1));
    if (channel >= channels) {
      if (tensor != nullptr) why = detail::fill(catalogue::kNeedsChannel, {{"last", channels - 1}});
      unmatched.emplace_back(&record, why);
      continue;
    }
    const detail::Mismatch mismatch =
        detail::mismatch_of(record, quantization, static_cast<size_t>(channel), tolerance);
    if (mismatch.faults.empty()) continue;
    const Node* layer = layer_of(graph, *tensor);
    Finding finding = about(record, catalogue::kQuantMismatch, layer != nullptr ? layer->op : "",
                            {"faults", detail::join(mismatch.faults, ", and ")});
    if (layer != nullptr) finding.at(*layer);
    mismatches.emplace(mismatch.weight, finding);
  }
  Findings findings;
  for (const auto& entry : mismatches) findings.push_back(entry.second);
  const detail::Wording& wording = unmatched.size() == records.size() ? catalogue::kNoRecordMatches
                                                                      : catalogue::kUnmatchedRecord;
  for (const auto& [record, why] : unmatched)
    findings.push_back(about(*record, wording, "", {"reason", why}));
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
