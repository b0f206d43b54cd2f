// Finds the quantized tensor that a record means, and how far the two are apart.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_RECORD_MATCHER_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_RECORD_MATCHER_HPP_

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "../../records.hpp"

namespace preflite {
namespace host {
namespace detail {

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

inline size_t channels_of(const TensorInfo& tensor) {
  return tensor.view.quantization().scales().size();
}

// Nothing if the tensor has no such channel, or the record names none of several.
inline std::optional<size_t> channel_in(const TensorInfo& tensor, const QuantRecord& record) {
  const auto channel =
      static_cast<uint64_t>(record.channel.value_or(channels_of(tensor) == 1 ? 0 : -1));
  return channel < channels_of(tensor) ? std::optional(static_cast<size_t>(channel)) : std::nullopt;
}

class RecordMatcher {
 public:
  RecordMatcher(const Graph& graph, double tolerance) : graph_(graph), tolerance_(tolerance) {
    for (const TensorInfo* tensor : graph.tensors()) {
      if (channels_of(*tensor) == 0) continue;
      const std::string name = loosened(tensor->name);
      exact_[tensor->name].push_back(tensor);
      loose_[name].push_back(tensor);
      for (const std::string_view part : split(name, ";")) {
        Operands& holders = by_part_[std::string(part)];
        if (holders.empty() || holders.back() != tensor) holders.push_back(tensor);
      }
    }
  }

  // Null, with the reason in `why`, unless exactly one fits.
  const TensorInfo* find(const QuantRecord& record, std::string& why) const {
    const std::string name = loosened(record.tensor);
    const auto loose = loose_.find(name);
    if (const TensorInfo* placed = at_index(record);
        placed != nullptr && loose != loose_.end() && holds(loose->second, placed))
      return placed;
    if (loose == loose_.end()) return find_by_parts(record, split(name, ";"), why);
    const auto exact = exact_.find(record.tensor);
    return only_one(exact != exact_.end() ? exact->second : loose->second, why);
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

  // Each list is in the order of the graph's tensors.
  static bool holds(const Operands& tensors, const TensorInfo* tensor) {
    return std::binary_search(
        tensors.begin(), tensors.end(), tensor, [](const TensorInfo* a, const TensorInfo* b) {
          return std::pair(a->subgraph, a->index) < std::pair(b->subgraph, b->index);
        });
  }

  static const TensorInfo* only_one(const Operands& found, std::string& why) {
    if (found.size() == 1) return found[0];
    why = found.empty() ? cat(catalogue::kMatchesNoTensor)
                        : fill(catalogue::kMatchesSeveral, {{"count", found.size()}});
    return nullptr;
  }

  // The converter names a fused layer's output after all its ops, and its weights and bias after
  // some of them.
  const TensorInfo* find_by_parts(const QuantRecord& record,
                                  const std::vector<std::string_view>& parts,
                                  std::string& why) const {
    constexpr size_t kMostCandidates = 16;
    std::vector<const Operands*> lists;
    for (const std::string_view part : parts) {
      const auto found = by_part_.find(part);
      if (found == by_part_.end()) return only_one({}, why);
      lists.push_back(&found->second);
    }
    if (lists.empty()) return only_one({}, why);
    const auto is_shorter = [](const Operands* a, const Operands* b) {
      return a->size() < b->size();
    };
    const Operands& fewest = **std::min_element(lists.begin(), lists.end(), is_shorter);
    if (const TensorInfo* placed = at_index(record); placed != nullptr && is_in_all(lists, placed))
      return placed;
    if (fewest.size() > kMostCandidates) return only_one(fewest, why);
    Operands found;
    std::copy_if(fewest.begin(), fewest.end(), std::back_inserter(found),
                 [&](const TensorInfo* tensor) { return is_in_all(lists, tensor); });
    prefer(found,
           [&](const TensorInfo* tensor) { return channel_in(*tensor, record).has_value(); });
    prefer(found, [&](const TensorInfo* tensor) { return agrees(*tensor, record); });
    // An op's name stands for its output.
    prefer(found, [&](const TensorInfo* tensor) { return !tensor->is_constant(); });
    if (found.size() > 1 && agrees(*found[0], record)) found.resize(1);
    return only_one(found, why);
  }

  static bool is_in_all(const std::vector<const Operands*>& lists, const TensorInfo* tensor) {
    return std::all_of(lists.begin(), lists.end(),
                       [&](const Operands* list) { return holds(*list, tensor); });
  }

  bool agrees(const TensorInfo& tensor, const QuantRecord& record) const {
    const std::optional<size_t> channel = channel_in(tensor, record);
    return channel &&
           mismatch_of(record, tensor.view.quantization(), *channel, tolerance_).faults.empty();
  }

  // Keeps those that pass the test, if any does.
  template <class Test>
  static void prefer(Operands& tensors, const Test& test) {
    if (tensors.size() > 1 && std::any_of(tensors.begin(), tensors.end(), test))
      tensors.erase(std::remove_if(tensors.begin(), tensors.end(), std::not_fn(test)),
                    tensors.end());
  }

  const Graph& graph_;
  double tolerance_;
  std::map<std::string_view, Operands> exact_;
  std::map<std::string, Operands> loose_;
  std::map<std::string, Operands, std::less<>> by_part_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_RECORD_MATCHER_HPP_
