// A contract's rules about what an app fills, reads and names: the ends, signatures and labels.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_INTERFACE_RULES_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_INTERFACE_RULES_HPP_

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "../graph/signatures.hpp"
#include "keys.hpp"
#include "label_rules.hpp"
#include "tensor_rules.hpp"

namespace preflite {
namespace host {
namespace detail {

inline Finding broken_rule(const Graph& graph, const Rule& rule, Finding finding) {
  finding.code = key_of(rule).code();
  finding.model = graph.name();
  return finding.in(rule.file, rule.line);
}

class InterfaceRules {
 public:
  InterfaceRules(const Graph& graph, Findings& findings)
      : graph_(graph),
        findings_(findings),
        signatures_(signatures_of(graph)),
        keys_naming_{keys_naming(signatures_, true), keys_naming(signatures_, false)} {}

  // It passes over any other rule.
  void enforce(const Rule& rule, const ContractKey& key) {
    switch (key.demand) {
      case Demand::kTensorCount:
        return check_count(rule, key.side);
      case Demand::kShape:
        return check_tensor(rule, key.side, shape_breach);
      case Demand::kType:
        return check_tensor(rule, key.side, type_breach);
      case Demand::kQuantization:
        return check_tensor(rule, key.side, quantization_breach);
      case Demand::kScale:
        return check_tensor(rule, key.side, scale_breach);
      case Demand::kZeroPoint:
        return check_tensor(rule, key.side, zero_point_breach);
      case Demand::kDynamicAxes:
        return check_tensor(rule, key.side, dynamic_breach);
      case Demand::kSignatureKey:
        return check_key(rule, key.side);
      case Demand::kSignatures:
        return check_names(rule, cat(catalogue::kTheModel), "the signatures", signatures_);
      case Demand::kSignatureKeys:
        if (const KeyedTensors* keyed = keyed_tensors(rule, key.side))
          check_names(rule, signature_text(rule), cat("the ", noun_for(key.side), "s"), *keyed);
        break;
      case Demand::kLabels:
        return check_file(rule, labels_breach);
      case Demand::kLabelsHash:
        return check_file(rule, labels_hash_breach);
      default:
        break;
    }
  }

 private:
  void fail(const Rule& rule, const Wording& wording, Terms terms) {
    findings_.push_back(broken_rule(graph_, rule, say(wording, "", terms)));
  }

  static const char* noun_for(Side side) { return side == Side::kInput ? "input" : "output"; }

  const Operands& tensors_at(Side side) const {
    return side == Side::kInput ? graph_.main().inputs : graph_.main().outputs;
  }

  void check_count(const Rule& rule, Side side) {
    const size_t count = tensors_at(side).size();
    if (count != rule.number)
      fail(rule, catalogue::kWrongCount,
           {{"found", counted(count, noun_for(side))}, {"wanted", rule.number}});
  }

  static std::string signature_text(const Rule& rule) {
    return cat("the signature \"", rule.owner, "\"");
  }

  // Several rules speak of one signature or key, and its absence is told once.
  void fail_once(const Rule& rule, const std::string& missing) {
    if (missing_.insert(missing).second)
      fail(rule, catalogue::kNoSuchTensor, {{"subject", missing}});
  }

  // Null, after a finding, if there is no such signature.
  const KeyedTensors* keyed_tensors(const Rule& rule, Side side) {
    const auto found = signatures_.find(rule.owner);
    if (found != signatures_.end())
      return side == Side::kInput ? &found->second.inputs : &found->second.outputs;
    fail_once(rule, cat("signature \"", rule.owner, "\""));
    return nullptr;
  }

  struct Subject {
    const TensorInfo* tensor = nullptr;  // Null, after a finding, if there is none.
    std::string words{};
  };

  Subject subject_of(const Rule& rule, Side side) {
    if (!key_of(rule).is_of_signature()) {
      const std::string place = cat(noun_for(side), " ", rule.index);
      if (rule.index < tensors_at(side).size())
        return {tensors_at(side)[rule.index],
                cat(place, " \"", tensors_at(side)[rule.index]->label(), "\"")};
      fail_once(rule, place);
    } else if (const KeyedTensors* keyed = keyed_tensors(rule, side)) {
      const std::string place =
          cat(noun_for(side), " \"", rule.entry, "\" in ", signature_text(rule));
      if (keyed->count(rule.entry) != 0) return {keyed->at(rule.entry), place};
      fail_once(rule, place);
    }
    return {};
  }

  void report(const Rule& rule, const std::string& subject, const std::optional<Breach>& breach) {
    if (breach)
      fail(rule, breach->wording,
           {{"subject", subject}, {"found", breach->found}, {"wanted", breach->wanted}});
  }

  void check_tensor(const Rule& rule, Side side, TensorRule breach_of) {
    const Subject subject = subject_of(rule, side);
    const std::optional<Breach> breach =
        subject.tensor != nullptr ? breach_of(rule, *subject.tensor) : std::nullopt;
    // A contract pins most tensors twice, by position and by key.
    if (breach &&
        breaches_.emplace(subject.tensor, side, key_of(rule).demand, breach->wanted).second)
      report(rule, subject.words, breach);
  }

  template <class Keyed>
  void check_names(const Rule& rule, const std::string& subject, const std::string& noun,
                   const Keyed& keyed) {
    std::set<std::string> names;
    for (const auto& entry : keyed) names.emplace(entry.first);
    if (names != rule.names)
      fail(rule, catalogue::kWrongNames,
           {{"subject", subject},
            {"noun", noun},
            {"found", list_or_none(names)},
            {"wanted", list_or_none(rule.names)}});
  }

  void check_key(const Rule& rule, Side side) {
    const Subject subject = subject_of(rule, side);
    if (subject.tensor != nullptr)
      check_names(rule, subject.words, "the key",
                  keys_naming_[side == Side::kInput ? 0 : 1][subject.tensor]);
  }

  void check_file(const Rule& rule,
                  std::optional<Breach> (*breach_of)(const Rule&, const PackedFile&)) {
    if (!metadata_) metadata_ = read_app_metadata(graph_.model());
    const std::vector<PackedFile>& files = metadata_->files;
    const auto found = std::find_if(files.rbegin(), files.rend(), [&](const PackedFile& file) {
      return file.name == rule.owner;
    });
    if (found == files.rend()) return fail_once(rule, cat("packed file ", rule.owner));
    report(rule, rule.owner, breach_of(rule, *found));
  }

  const Graph& graph_;
  Findings& findings_;
  Signatures signatures_;
  KeysOfTensors keys_naming_[2];
  std::optional<AppMetadata> metadata_;
  std::set<std::string> missing_;
  std::set<std::tuple<const TensorInfo*, Side, Demand, std::string>> breaches_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_INTERFACE_RULES_HPP_
