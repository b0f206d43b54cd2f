// Finds NaNs, infinities and biases that were cut off, in the bytes as they are stored.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_VALUE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_VALUE_CHECK_HPP_

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "../../health.hpp"
#include "../../summary.hpp"
#include "../findings/health_catalogue.hpp"
#include "../graph/lookup_tables.hpp"

namespace preflite {
namespace host {

namespace detail {

struct OddValues {
  uint64_t nans = 0;
  uint64_t infinities = 0;
  uint64_t saturated = 0;
};

// A float is not finite if it is at least `infinity`, without its sign. The top byte alone rules
// out nearly all, which keeps this fast enough for gigabytes.
inline OddValues non_finite_in(Bytes data, size_t width, uint64_t infinity,
                               bool has_infinities = true) {
  const size_t top_shift = 8 * (width - 1);
  const uint8_t* const bytes = data.data();
  OddValues odd;
  for (size_t top = width - 1; top < data.size(); top += width) {
    uint64_t magnitude = bytes[top] & 0x7fU;
    if (magnitude < infinity >> top_shift) continue;
    for (size_t below = 1; below < width; ++below) magnitude = magnitude << 8 | bytes[top - below];
    if (magnitude >= infinity)
      ++(magnitude == infinity && has_infinities ? odd.infinities : odd.nans);
  }
  return odd;
}

inline OddValues odd_values_in(Bytes data, TensorType type) {
  switch (type) {
    case TensorType::kFloat32:
    case TensorType::kComplex64:
      return non_finite_in(data, 4, 0x7f800000);
    case TensorType::kFloat64:
    case TensorType::kComplex128:
      return non_finite_in(data, 8, 0x7ff0000000000000);
    case TensorType::kFloat16:
      return non_finite_in(data, 2, 0x7c00);
    case TensorType::kBFloat16:
      return non_finite_in(data, 2, 0x7f80);
    case TensorType::kFloat8E5M2:
      return non_finite_in(data, 1, 0x7c);
    case TensorType::kFloat8E4M3FN:
      return non_finite_in(data, 1, 0x7f, false);
    default:
      break;
  }
  OddValues odd;
  if (type != TensorType::kInt32) return odd;
  for (const int32_t value : Vector<int32_t>(data)) {
    if (value == INT32_MAX || value <= -INT32_MAX) ++odd.saturated;
  }
  return odd;
}

// Calls visit(layer, tensor) for each constant that a layer reads, through the nodes that unpack
// it.
template <class Visit>
void for_each_constant(const Graph& graph, const Visit& visit) {
  for (const Node* node : graph.nodes()) {
    if (reader_of_unpacked(graph, *node) != nullptr) continue;
    std::set<const TensorInfo*> seen;
    for (const TensorInfo* input : node->inputs) {
      const TensorInfo* tensor = stored_form(graph, input);
      if (tensor != nullptr && tensor->is_constant() && seen.insert(tensor).second)
        visit(*node, *tensor);
    }
  }
}

class ValueCheck {
 public:
  explicit ValueCheck(const Graph& graph)
      : graph_(graph), tables_(lookup_tables(graph)), report_(graph.name()) {}

  Findings run() {
    for_each_constant(graph_,
                      [this](const Node& node, const TensorInfo& tensor) { judge(node, tensor); });
    Findings findings = report_.take();
    sort_findings(findings);
    return findings;
  }

 private:
  // These compute with every value, so that none can be a mere filler.
  static bool computes_with_all(const Node& node) {
    constexpr Op kOps[] = {Op::kAdd,
                           Op::kSub,
                           Op::kMul,
                           Op::kDiv,
                           Op::kSquaredDifference,
                           Op::kPrelu,
                           Op::kRnn,
                           Op::kUnidirectionalSequenceRnn,
                           Op::kBidirectionalSequenceRnn,
                           Op::kBidirectionalSequenceLstm};
    return node.weights() != nullptr ||
           std::count(std::begin(kOps), std::end(kOps), node.code) != 0;
  }

  static bool is_table(const Node& node) {
    return node.code == Op::kGather || node.code == Op::kEmbeddingLookup;
  }

  const OddValues& odd_values_of(const TensorInfo& tensor) {
    const auto table = tables_.of_tensor.find(&tensor);
    const Bytes data = table != tables_.of_tensor.end() ? table->second.values : tensor.data;
    const auto [entry, is_new] = known_.try_emplace({data.data(), data.size(), tensor.type});
    if (is_new) entry->second = odd_values_in(data, tensor.type);
    return entry->second;
  }

  void judge(const Node& node, const TensorInfo& tensor) {
    const bool is_integer_bias = tensor.type == TensorType::kInt32 && node.weights() != nullptr &&
                                 is_parameter(node, &tensor);
    if (!is_integer_bias && !is_float(tensor.type) && !is_complex(tensor.type)) return;
    const OddValues& odd = odd_values_of(tensor);
    if (odd.saturated != 0)
      report_
          .add(catalogue::kSaturatedBias, node.op,
               {{"channels", counted(odd.saturated, "channel")}})
          .at(node);
    // Elsewhere an infinity is a mask, a padding or an open bound.
    const bool multiplies = node.weights() != nullptr || node.code == Op::kMul;
    std::vector<std::string> values;
    if (odd.nans != 0) values.push_back(counted(odd.nans, "NaN"));
    if (odd.infinities != 0 && multiplies)
      values.push_back(counted(odd.infinities, "infinite value"));
    if (values.empty()) return;
    const bool spreads = computes_with_all(node) || is_table(node);
    report_
        .add(spreads ? catalogue::kNonFinite : catalogue::kNanAsFiller, node.op,
             {{"tensor", tensor.label()}, {"values", join(values, " and ")}})
        .at(node);
  }

  const Graph& graph_;
  LookupTables tables_;
  Report report_;
  std::map<std::tuple<const uint8_t*, size_t, TensorType>, OddValues> known_;
};

}  // namespace detail

inline Findings check_values(const Graph& graph) { return detail::ValueCheck(graph).run(); }

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_VALUE_CHECK_HPP_
