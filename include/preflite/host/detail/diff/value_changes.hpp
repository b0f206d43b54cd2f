// Gathers what a retraining changes, weights and scales, and sums it up. It tells these from the
// small constants that somebody chose.
#ifndef PREFLITE_HOST_DETAIL_DIFF_VALUE_CHANGES_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_VALUE_CHANGES_HPP_

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "../../diff.hpp"
#include "../findings/health_catalogue.hpp"
#include "../graph/costs.hpp"
#include "samples.hpp"
#include "tensor_changes.hpp"

namespace preflite {
namespace host {
namespace detail {

// A constant of one layer, in both models.
struct ConstantPair {
  const Node* old_node;
  const Node* node;
  const TensorInfo* before;
  const TensorInfo* after;
  std::string subject;
};

// Whether somebody may have typed it, or its reciprocal: 0.5, 1/255 and 1/127.5. A trained value
// passes about one time in two hundred.
inline bool looks_typed(double value) {
  const auto has_few_digits = [](double size) {
    const double fourth_digit = std::pow(10, std::floor(std::log10(size)) - 3);
    // People also type whole numbers of five digits, such as 32767.
    const double unit = size <= 65536 ? std::min(fourth_digit, 1.0) : fourth_digit;
    return std::abs(size - unit * std::round(size / unit)) <= 2e-7 * size;
  };
  return value == 0 || !std::isfinite(value) || has_few_digits(std::abs(value)) ||
         has_few_digits(1 / std::abs(value));
}

class ValueChanges {
 public:
  ValueChanges(const ModelFacts& before, const ModelFacts& after, Report& report)
      : old_(before),
        new_(after),
        report_(report),
        samples_left_(4 * uint64_t{after.graph().model().bytes().size()}) {}

  bool has_changed_weights() const { return !weights_.empty(); }

  // Returns whether it has told all, the constant's scales too.
  bool compare_constant(const ConstantPair& pair) {
    const TensorFacts& old = old_.of(*pair.before);
    const TensorFacts& now = new_.of(*pair.after);
    const bool is_trained =
        is_parameter(*pair.node, pair.after) && is_parameter(*pair.old_node, pair.before);
    if (is_trained) trained_.insert(pair.after);
    if (old.values == now.values && old.scales == now.scales) return false;
    const bool is_small =
        pair.after->elements <= kMostChosenValues && pair.node->weights() == nullptr;
    if ((!is_trained || is_small) && differs_beyond_rounding(pair)) {
      (is_trained ? undecided_ : logic_).push_back(pair);
      return true;
    }
    if (old.values != now.values) add_weights(pair, Shown::kNoValues);
    return false;
  }

  void count_quantized(const TensorInfo& tensor) {
    if (tensor.view.quantization()) quantized_.insert(&tensor);
  }

  void add_drift(const Finding& finding, const TensorInfo& tensor, double share) {
    if (drifted_.insert(&tensor).second) scales_.push_back({share, finding});
  }

  void add_end_drift(const std::string& subject, double share) {
    ends_.push_back(subject);
    furthest_end_ = std::max(furthest_end_, share);
  }

  // Among retrained weights, a small constant is taken for one of them unless it looks typed.
  void finish() {
    const bool was_retrained = std::any_of(weights_.begin(), weights_.end(),
                                           [](const Moved& moved) { return moved.is_large; });
    for (const ConstantPair& pair : undecided_) {
      if (was_retrained &&
          !(all_look_typed(old_, *pair.before) && all_look_typed(new_, *pair.after))) {
        add_weights(pair, Shown::kValues);
      } else {
        logic_.push_back(pair);
      }
    }
    for (const ConstantPair& pair : logic_)
      report_.add(with_values(catalogue::kConstantChanged, pair)).at(*pair.node);
  }

  std::vector<ChangeSummary> summaries() const {
    std::vector<ChangeSummary> all;
    if (!ends_.empty())
      all.push_back({say(catalogue::kEndsSummary, "",
                         {{"subjects", few_of(ends_, 4)},
                          {"most", furthest_end_ > 0 ? difference_text(furthest_end_) : ""}})});
    if (!scales_.empty())
      all.push_back(summary_of(catalogue::kScalesSummary, scales_,
                               counted(quantized_.size(), "quantized tensor"), difference_text));
    if (!weights_.empty())
      all.push_back(summary_of(catalogue::kWeightsSummary, weights_,
                               counted(trained_.size(), "trained tensor"), percent));
    return all;
  }

 private:
  // As many as the channels of an image.
  static constexpr uint64_t kMostChosenValues = 4;
  static constexpr uint64_t kMostShownValues = 16;

  enum class Shown : uint8_t { kNoValues, kValues };

  struct Moved {
    double share;  // 0 if it was not measured.
    Finding finding;
    bool is_large = false;
  };

  static std::string percent(double share) { return rounded(100 * share) + "%"; }

  static double step_of(const TensorInfo& tensor) {
    const Vector<float> scales = tensor.view.quantization().scales();
    return scales.empty() ? 0 : std::abs(scales[0]);
  }

  // A new calibration rounds the same constant to other integers.
  bool differs_beyond_rounding(const ConstantPair& pair) const {
    if (!pair.after->view.quantization() && !pair.before->view.quantization())
      return !is_parameter(*pair.node, pair.after) ||
             (plain_values(old_, *pair.before) && plain_values(new_, *pair.after));
    const std::optional<Weights> before = plain_values(old_, *pair.before);
    const std::optional<Weights> after = plain_values(new_, *pair.after);
    if (!before || !after) return false;
    const double rounding = (step_of(*pair.before) + step_of(*pair.after)) / 2;
    for (uint64_t i = 0; i < std::min(after->size(), kMostShownValues); ++i) {
      if (std::abs((*before)[i] - (*after)[i]) > rounding) return true;
    }
    return false;
  }

  static bool all_look_typed(const ModelFacts& model, const TensorInfo& tensor) {
    const std::optional<Weights> values = plain_values(model, tensor);
    for (uint64_t i = 0; values && i < values->size(); ++i) {
      if (!looks_typed((*values)[i])) return false;
    }
    return true;
  }

  std::string values_text(const ModelFacts& model, const TensorInfo& tensor) {
    const std::optional<Weights> values = plain_values(model, tensor);
    if (!values || values->size() > kMostShownValues) {
      const auto [known, is_new] = digests_.try_emplace(model.of(tensor).values);
      if (is_new) known->second = size_and_hash(view_of(tensor.data));
      return known->second;
    }
    const bool are_whole = !is_float(tensor.type) && !tensor.view.quantization();
    std::vector<std::string> numbers;
    for (uint64_t i = 0; i < values->size(); ++i) {
      const double value = (*values)[i];
      const bool is_short = are_whole && std::abs(value) < 0x1p53;
      numbers.push_back(is_short                    ? cat(static_cast<int64_t>(value))
                        : bits_of(tensor.type) > 32 ? cat(value)
                                                    : cat(static_cast<float>(value)));
    }
    return numbers.size() == 1 ? numbers[0] : cat("[", join(numbers), "]");
  }

  Finding with_values(const Wording& wording, const ConstantPair& pair) {
    return say(wording, pair.node->op,
               {{"subject", pair.subject},
                {"old", values_text(old_, *pair.before)},
                {"new", values_text(new_, *pair.after)}});
  }

  // 0 if it cannot be measured.
  double share_moved(const ConstantPair& pair) {
    constexpr uint64_t kSampleSize = 2048;
    if (samples_left_ == 0) return 0;
    const Sample after = sample_of(new_, *pair.after, kSampleSize);
    samples_left_ -= std::min<uint64_t>(samples_left_, after.size());
    return distance(sample_of(old_, *pair.before, kSampleSize), after).value_or(0);
  }

  // Live weights end this at once.
  bool is_all_zero(const ModelFacts& model, const TensorInfo& tensor) {
    const std::optional<Weights> values = plain_values(model, tensor);
    uint64_t at = 0;
    while (values && at < std::min(values->size(), samples_left_) && (*values)[at] == 0) ++at;
    samples_left_ -= at;
    return at != 0 && at == tensor.elements;
  }

  // Float16 weights are read by a node that unpacks them for their layer. Null for other constants.
  const Node* layer_weighted_by(const Node& reader, const TensorInfo& constant) const {
    const Node* next = reader_of_unpacked(new_.graph(), reader);
    const Node* layer = next != nullptr ? next : &reader;
    return stored_form(new_.graph(), layer->weights()) == &constant ? layer : nullptr;
  }

  void add_weights(const ConstantPair& pair, Shown shown) {
    const bool shows_values = shown == Shown::kValues;
    Finding finding =
        shows_values ? with_values(catalogue::kFewWeightsChanged, pair)
                     : say(catalogue::kWeightsChanged, pair.node->op, {{"subject", pair.subject}});
    report_.add(finding).at(*pair.node);
    trained_.insert(pair.after);
    if (!changed_.insert(pair.after).second) return;
    const Node* layer = layer_weighted_by(*pair.node, *pair.after);
    if (layer != nullptr && is_all_zero(new_, *pair.after) && !is_all_zero(old_, *pair.before))
      report_.add(catalogue::kDeadLayer.as(Severity::kError), layer->op).at(*layer);
    // A bias often starts at zero, so that any change is all of it.
    const bool is_bias = pair.node->weights() != nullptr && pair.after->shape.size() <= 1;
    const double share = is_bias ? 0 : share_moved(pair);
    if (!shows_values)
      finding = say(catalogue::kWeightsMoved, pair.node->op,
                    {{"subject", pair.subject}, {"share", percent(share)}});
    weights_.push_back(
        {share, finding.at(*pair.node),
         pair.after->elements > kMostChosenValues || pair.node->weights() != nullptr});
  }

  static ChangeSummary summary_of(const Wording& wording, const std::vector<Moved>& all,
                                  const std::string& out_of, std::string (*share_text)(double)) {
    constexpr size_t kMostOutliers = 3;
    constexpr double kTimesTheMedian = 3;
    std::vector<const Moved*> measured;
    for (const Moved& moved : all) {
      if (moved.share > 0) measured.push_back(&moved);
    }
    std::stable_sort(measured.begin(), measured.end(),
                     [](const Moved* a, const Moved* b) { return a->share > b->share; });
    const double median = measured.empty() ? 0 : measured[measured.size() / 2]->share;
    ChangeSummary summary{say(wording, "",
                              {{"count", all.size()},
                               {"all", out_of},
                               {"median", measured.empty() ? "" : share_text(median)},
                               {"most", measured.empty() ? "" : share_text(measured[0]->share)}})};
    // Where few changed at all, those are the outliers.
    const double least = measured.size() <= kMostOutliers ? 0 : kTimesTheMedian * median;
    for (size_t i = 0; i < std::min(measured.size(), kMostOutliers) && measured[i]->share >= least;
         ++i)
      summary.outliers.push_back(measured[i]->finding);
    return summary;
  }

  const ModelFacts& old_;
  const ModelFacts& new_;
  Report& report_;
  uint64_t samples_left_;
  std::vector<ConstantPair> logic_;
  std::vector<ConstantPair> undecided_;
  std::set<const TensorInfo*> trained_;
  std::set<const TensorInfo*> changed_;
  std::set<const TensorInfo*> quantized_;
  std::set<const TensorInfo*> drifted_;
  std::vector<Moved> weights_;
  std::vector<Moved> scales_;
  std::vector<std::string> ends_;
  double furthest_end_ = 0;
  std::map<Number, std::string> digests_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_VALUE_CHANGES_HPP_
