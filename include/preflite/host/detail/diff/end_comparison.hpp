// Compares the inputs and outputs of two subgraphs: what they are, and which values they carry. For
// the main subgraph and those of signatures, that is the interface.
#ifndef PREFLITE_HOST_DETAIL_DIFF_END_COMPARISON_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_END_COMPARISON_HPP_

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "diff_state.hpp"
#include "meaning.hpp"

namespace preflite {
namespace host {
namespace detail {

class EndComparison {
 public:
  // `signature` is the one by whose keys the ends were paired, if any.
  EndComparison(DiffState& state, const SubgraphPair& pair,
                std::optional<std::string_view> signature)
      : state_(state),
        pair_(pair),
        signature_(signature),
        is_interface_(pair.is_main || signature) {}

  void run() {
    const SubgraphInfo& before = pair_.before.subgraph();
    const SubgraphInfo& after = pair_.after.subgraph();
    compare_side(kInput, pair_.inputs, before.inputs, after.inputs);
    compare_side(kOutput, pair_.outputs, before.outputs, after.outputs);
    if (is_interface_ && !state_.options.last) find_moved_inputs();
  }

  // A key mostly names an input or output that run() has compared, but it may name any tensor.
  void compare_key(bool is_input, const std::string& subject, const TensorInfo& old,
                   const TensorInfo& now) {
    if (compared_[is_input ? kInput : kOutput].count({&old, &now}) != 0) return;
    const Source was = is_input ? pair_.before.at_start(old) : pair_.before.at_end(old);
    const Source is = is_input ? pair_.after.at_start(now) : pair_.after.at_end(now);
    const bool is_state = was.kind == Source::Kind::kState;
    if (!pair_.correspond(was, is) || (is_state && !state_.states.bind(&old, &now))) {
      state_.report.add(catalogue::kSignatureKeyRetargeted, "", {{"subject", subject}});
    } else {
      compare_tensor(is_input ? kInput : kOutput, subject, old, now);
    }
  }

  // Retrained heads of one shape differ in nothing but their names.
  void compare_names() {
    const SubgraphInfo& before = pair_.before.subgraph();
    const SubgraphInfo& after = pair_.after.subgraph();
    compare_names(kInput, before.inputs, after.inputs);
    compare_names(kOutput, before.outputs, after.outputs);
  }

 private:
  enum End : uint8_t { kInput, kOutput };

  static const char* noun_for(End end) { return end == kInput ? "input" : "output"; }

  std::string subject_of(End end, size_t at) const {
    const std::string_view key = (end == kInput ? pair_.inputs : pair_.outputs).key_of(at);
    const std::string quoted = quoted_key(key);
    if (pair_.is_main) return cat(noun_for(end), " ", at, key.empty() ? "" : " " + quoted);
    return cat(noun_for(end), " ", key.empty() ? cat(at) : quoted, " of ", whole());
  }

  std::string whole() const {
    if (pair_.is_main) return cat(catalogue::kTheModel);
    return signature_ ? "the signature " + quoted_key(*signature_) : cat("subgraph ", pair_.index);
  }

  void report_change(const std::string& subject, std::string_view change) {
    state_.report.add(is_interface_ ? catalogue::kIoAltered : catalogue::kLayerChanged, "",
                      {{"subject", subject}, {"change", change}});
  }

  void report_moves(End end, const std::vector<std::string>& moves) {
    if (!moves.empty())
      state_.report.add(catalogue::kIoReordered, "",
                        {{"side", noun_for(end)}, {"moves", few_of(moves)}});
  }

  void compare_side(End end, const Ports& ports, const Operands& before, const Operands& after) {
    if (before.size() != after.size()) {
      // An app that goes by keys does not mind one more output.
      const bool is_harmless = !pair_.is_main && end == kOutput && after.size() > before.size();
      state_.report.add(
          is_interface_ && !is_harmless ? catalogue::kIoAltered : catalogue::kLayerChanged, "",
          {{"subject", whole()},
           {"change", went(counted(before.size(), noun_for(end)), cat(after.size()))}});
    }
    std::vector<std::string> moves;
    for (size_t at = 0; at < before.size(); ++at) {
      const size_t now = ports.new_of(at);
      if (now == Ports::kGone) continue;
      if (now != at && pair_.is_main)
        moves.push_back(
            fill(catalogue::kMovedFromTo,
                 {{"name", ports.key_of(at).empty() ? before[at]->label() : cat(ports.key_of(at))},
                  {"old", at},
                  {"new", now}}));
      compared_[end].emplace(before[at], after[now]);
      compare_tensor(end, subject_of(end, at), *before[at], *after[now]);
      compare_identity(end, at, *before[at], *after[now]);
      if (end == kOutput)
        compare_source(at, pair_.before.at_end(*before[at]), pair_.after.at_end(*after[now]));
    }
    report_moves(end, moves);
    has_moves_[end] = !moves.empty();
  }

  // An input may be listed twice, and either end may be state.
  void compare_identity(End end, size_t at, const TensorInfo& old, const TensorInfo& now) {
    const bool is_state = pair_.before.is_state(old) || pair_.after.is_state(now);
    if ((end == kInput && !inputs_.bind(&old, &now)) ||
        (is_state && !state_.states.bind(&old, &now)))
      report_change(subject_of(end, at), catalogue::kIsOtherState);
  }

  void compare_tensor(End end, const std::string& subject, const TensorInfo& old,
                      const TensorInfo& now) {
    // The layer that writes an inner output has told of it.
    if (!is_interface_ && end == kOutput && old.producer >= 0 && now.producer >= 0) return;
    if (const std::string change = state_.structural_change(old, now); !change.empty()) {
      if (change != catalogue::kOtherOffset) return report_change(subject, change);
      state_.report.add(catalogue::kLayerChanged, "", {{"subject", subject}, {"change", change}});
    }
    if (state_.before.of(old).values != state_.after.of(now).values)
      state_.report.add(catalogue::kLayerChanged, "",
                        {{"subject", subject}, {"change", catalogue::kOtherDefault}});
    // Quantization before the last layers is out of view, and that includes the inputs'.
    if (end == kInput && state_.options.last) return;
    const Drift drift = state_.drift(old, now);
    if (drift.words.empty()) return;
    if (!is_interface_) {
      state_.values.count_quantized(now);
      state_.values.add_drift(state_.report.add(catalogue::kQuantDrift, "",
                                                {{"subject", subject}, {"drift", drift.words}}),
                              now, drift.share);
    } else if (end == kInput && needs_other_preprocessing(old, now)) {
      state_.report.add(catalogue::kInputRangeChanged, "",
                        {{"subject", subject}, {"old", range_text(old)}, {"new", range_text(now)}});
    } else {
      state_.report.add(catalogue::kIoQuantizationChanged, "",
                        {{"subject", subject}, {"drift", drift.words}});
      state_.values.add_end_drift(subject, drift.share);
    }
  }

  static std::string range_text(const TensorInfo& tensor) {
    return cat(rounded(real_range(tensor).first), " to ", rounded(real_range(tensor).second));
  }

  void compare_source(size_t at, const Source& old, const Source& now) {
    const std::string subject = subject_of(kOutput, at);
    if (is_interface_ &&
        tells_of_new_meaning(subject, meaning_of(pair_.before, old), meaning_of(pair_.after, now)))
      return;
    if (!pair_.correspond(old, now) && !pair_.came_or_went(old.node(), now.node()))
      report_change(subject, rewiring_text(pair_, old, now));
  }

  // A last layer that gives way to another of its kind is a change of structure alone.
  bool tells_of_new_meaning(const std::string& subject, const Meaning& old, const Meaning& now) {
    const bool are_paired = pair_.correspond(old.source, now.source);
    if (const std::optional<size_t> other = are_paired ? std::nullopt : old_output_of(now.source)) {
      state_.report.add(catalogue::kOutputMoved, "",
                        {{"subject", subject}, {"other", subject_of(kOutput, *other)}});
      return true;
    }
    const int64_t old_partner = pair_.layers.old_of(now.source.node());
    const bool are_both_replaced = old.source.node() >= 0 && now.source.node() >= 0 &&
                                   pair_.layers.new_of(old.source.node()) < 0 && old_partner < 0;
    const bool was_inner =
        old_partner >= 0 && pair_.layers.computes_the_same(old_partner, now.source.node());
    const bool is_replacement = pair_.came_or_went(old.source.node(), now.source.node()) &&
                                !was_inner && (are_both_replaced || old.op == now.op);
    if (old.range == now.range && (are_paired || is_replacement)) return false;
    const auto text = [](const Flow& flow, const Meaning& meaning) {
      const bool is_fused = !meaning.range.empty() && meaning.range != meaning.op;
      return cat(source_text(flow, meaning.source), is_fused ? " with " + meaning.range : "");
    };
    state_.report.add(
        catalogue::kOutputRetaken, "",
        {{"subject", subject}, {"old", text(pair_.before, old)}, {"new", text(pair_.after, now)}});
    return true;
  }

  // The old output that carried what a new layer gives.
  std::optional<size_t> old_output_of(const Source& now) {
    const Operands& outputs = pair_.before.subgraph().outputs;
    if (old_outputs_.empty()) {
      for (size_t at = 0; at < outputs.size(); ++at) {
        const Source source = meaning_of(pair_.before, pair_.before.at_end(*outputs[at])).source;
        old_outputs_.emplace(std::pair(source.node(), source.slot), at);
      }
    }
    const int64_t old = pair_.layers.old_of(now.node());
    const auto found = old_outputs_.find({old, now.slot});
    return old >= 0 && found != old_outputs_.end() ? std::optional(found->second) : std::nullopt;
  }

  // An input has moved if every layer that read it now reads one other input there.
  void find_moved_inputs() {
    constexpr Op kCommutative[] = {Op::kAdd,      Op::kMul,      Op::kAddN,
                                   Op::kMaximum,  Op::kMinimum,  Op::kSquaredDifference,
                                   Op::kEqual,    Op::kNotEqual, Op::kLogicalAnd,
                                   Op::kLogicalOr};
    std::map<size_t, std::set<size_t>> heirs;
    for (const Node& node : pair_.before.subgraph().nodes) {
      const int64_t partner = pair_.layers.new_of(node.index);
      if (partner < 0) continue;
      const std::vector<Source>& old = pair_.before.reads_of(node.index);
      const std::vector<Source>& now = pair_.after.reads_of(static_cast<size_t>(partner));
      const bool commutes =
          std::count(std::begin(kCommutative), std::end(kCommutative), node.code) != 0;
      if (commutes && old.size() == 2 && now.size() == 2 && pair_.correspond(old[0], now[1]) &&
          pair_.correspond(old[1], now[0]))
        continue;
      for (size_t i = 0; i < std::min(old.size(), now.size()); ++i) {
        if (old[i].kind == Source::Kind::kInput && now[i].kind == Source::Kind::kInput)
          heirs[static_cast<size_t>(old[i].index)].insert(
              pair_.inputs.old_of(static_cast<size_t>(now[i].index)));
      }
    }
    for (const auto& [input, others] : heirs) {
      if (others.size() != 1 || *others.begin() == input || *others.begin() == Ports::kGone)
        continue;
      state_.report.add(
          catalogue::kInputMoved, "",
          {{"subject", subject_of(kInput, input)}, {"other", subject_of(kInput, *others.begin())}});
    }
  }

  void compare_names(End end, const Operands& before, const Operands& after) {
    std::map<std::string_view, size_t> places;
    for (const TensorInfo* tensor : after) places.emplace(tensor->name, places.size());
    if (has_moves_[end] || places.size() != after.size() || before.size() != after.size()) return;
    std::vector<std::string> moves;
    for (size_t at = 0; at < before.size(); ++at) {
      const auto place = places.find(before[at]->name);
      if (place == places.end()) return;
      if (place->second != at)
        moves.push_back(fill(catalogue::kMovedFromTo,
                             {{"name", place->first}, {"old", at}, {"new", place->second}}));
    }
    report_moves(end, moves);
  }

  DiffState& state_;
  const SubgraphPair& pair_;
  std::optional<std::string_view> signature_;
  bool is_interface_;
  bool has_moves_[2] = {};
  Renaming<const TensorInfo*> inputs_;
  std::set<std::pair<const TensorInfo*, const TensorInfo*>> compared_[2];
  std::map<std::pair<int64_t, size_t>, size_t> old_outputs_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_END_COMPARISON_HPP_
