// Compares records with a model.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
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

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_RECORDS_CHECK_HPP_
