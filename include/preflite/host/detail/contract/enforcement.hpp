// Holds a model to each rule of a contract.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../gate.hpp"
#include "../graph/signatures.hpp"
#include "keys.hpp"
#include "label_rules.hpp"
#include "tensor_rules.hpp"

namespace preflite {
namespace host {

namespace detail {

class Gate {
 public:
  Gate(const Graph& graph, const Contract& contract, const TflmTarget& target, Severity least)
      : graph_(graph),
        contract_(contract),
        target_(target_of(contract, target)),
        usage_(op_usage({&graph})),
        signatures_(signatures_of(graph)),
        keys_naming_{keys_naming(signatures_, true), keys_naming(signatures_, false)},
        least_(least) {}

  Findings run() {
    for (const Rule& rule : contract_) enforce(rule, key_of(rule));
    extend(findings_, warnings_);
    return std::move(findings_);
  }

 private:
  void enforce(const Rule& rule, const ContractKey& key) {
    const auto is_listed = [&](const std::string& op) { return rule.names.count(op) != 0; };
    const bool says_yes = rule.number != 0;
    switch (key.demand) {
      case Demand::kFormat:
      case Demand::kTarget:
        break;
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
      case Demand::kFullyInteger:
        if (says_yes) refuse_floats(rule);
        break;
      case Demand::kMaxMacs:
        note_dynamic_shape(rule);
        return check_ceiling(rule, catalogue::kTooManyMacs, macs_of(graph_));
      case Demand::kAllowedOps:
        return refuse_ops(rule, catalogue::kOpNotAllowed, std::not_fn(is_listed));
      case Demand::kForbiddenOps:
        return refuse_ops(rule, catalogue::kOpForbidden, is_listed);
      case Demand::kCustomOps:
        if (!says_yes) refuse_ops(rule, catalogue::kCustomOpForbidden, is_custom);
        break;
      case Demand::kFlexOps:
        if (!says_yes) refuse_ops(rule, catalogue::kFlexOpForbidden, is_flex);
        break;
      case Demand::kLayerFormat:
        return check_layer(rule, key.side == Side::kInput);
      case Demand::kMaxSize:
        return check_ceiling(rule, catalogue::kTooLarge, graph_.model().bytes().size());
      case Demand::kMaxParameters:
        return check_ceiling(rule, catalogue::kTooManyParameters, parameters_of(graph_));
      case Demand::kMaxHead:
        note_dynamic_shape(rule);
        return check_ceiling(rule, catalogue::kHeadTooLarge,
                             plan_arena(graph_, target_.build).head_bytes);
      case Demand::kMaxWholeArena:
        note_dynamic_shape(rule);
        return check_whole_arena(rule);
      case Demand::kMaxRuntime:
        return check_runtime(rule);
      case Demand::kPassesCheck:
        if (says_yes) check_on_tflm();
        break;
    }
  }

  Finding& fail(const Rule& rule, const Wording& wording, Terms terms = {},
                const std::string& op = "") {
    Finding& finding = findings_.emplace_back(say(wording, op, terms));
    finding.code = key_of(rule).code();
    finding.model = graph_.name();
    return finding.in(rule.file, rule.line);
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

  void check_ceiling(const Rule& rule, const Wording& wording, uint64_t value) {
    if (value > rule.number) fail(rule, wording, {{"found", value}, {"wanted", rule.number}});
  }

  void check_whole_arena(const Rule& rule) {
    const ArenaSize size = size_arena(graph_, target_);
    if (size.arena_bytes > rule.number)
      fail(rule, catalogue::kArenaTooLarge,
           {{"found", size.arena_bytes},
            {"build", target_name(size.build)},
            {"wanted", rule.number}});
    for (const Finding& caveat : size.caveats) {
      if (caveat.severity == Severity::kWarning) warnings_.push_back(caveat);
    }
  }

  void note_dynamic_shape(const Rule& rule) {
    const TensorInfo* input = dynamic_input(graph_);
    if (input == nullptr) return;
    const Severity severity = has_only_dynamic_batch(*input) ? Severity::kNote : Severity::kWarning;
    Finding& finding = warnings_.emplace_back(say(catalogue::kCeilingUnproven.as(severity), "",
                                                  {{"tensor", input->label()},
                                                   {"shape", input->shape_text()},
                                                   {"rule", rule.key},
                                                   {"stored", join(input->shape, ",")}}));
    finding.in(rule.file, rule.line).model = graph_.name();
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

  // The conversions around a float layer go with it, so they are named only if there is no other.
  void refuse_floats(const Rule& rule) {
    const std::vector<const Node*> layers = float_layers(graph_);
    const bool all_convert = std::all_of(layers.begin(), layers.end(),
                                         [](const Node* node) { return only_converts(*node); });
    std::map<std::pair<std::string, std::string>, std::vector<const Node*>> kinds;
    for (const Node* node : layers) {
      if (all_convert || !only_converts(*node))
        kinds[{node->op, node->is_hybrid() ? type_name(node->weights()->type) : ""}].push_back(
            node);
    }
    for (const auto& [kind, nodes] : kinds)
      fail(rule, catalogue::kNotFullyInteger, {{"weights", kind.second}}, kind.first).at(nodes);
  }

  template <class IsRefused>
  void refuse_ops(const Rule& rule, const Wording& wording, IsRefused is_refused) {
    for (const auto& [op, use] : usage_) {
      if (is_refused(op)) fail(rule, wording, {}, op).at(use.nodes);
    }
  }

  static bool is_layer(const Node& node) {
    return node.data_input() != nullptr && !only_unpacks(node) && node.code != Op::kQuantize &&
           node.code != Op::kShape;
  }

  // The layer is the first or last that is no mere conversion. Whether it is hybrid, per-tensor or
  // per-channel is told by the first or last that has weights.
  void check_layer(const Rule& rule, bool is_first) {
    const std::vector<Node>& nodes = graph_.main().nodes;
    const Node* layer = nullptr;
    const Node* weighted = nullptr;
    for (size_t i = 0; i < nodes.size() && weighted == nullptr; ++i) {
      const Node& node = nodes[is_first ? i : nodes.size() - 1 - i];
      if (layer == nullptr && is_layer(node)) layer = &node;
      if (layer != nullptr && node.weights() != nullptr) weighted = &node;
    }
    if (layer == nullptr) {
      fail(rule, catalogue::kNoLayers);
      return;
    }
    const TensorInfo* stored =
        weighted != nullptr ? stored_form(graph_, weighted->weights()) : nullptr;
    const TensorType type = layer->data_input()->type;
    std::string format = type_name(type);
    if (type == TensorType::kFloat32 && weighted != nullptr && weighted->is_hybrid()) {
      format = "hybrid";
    } else if (type == TensorType::kFloat32 && stored != nullptr &&
               stored->type == TensorType::kFloat16) {
      format = type_name(stored->type);
    }
    std::set<std::string> formats = rule.names;
    const bool names_kind = formats.erase("per-tensor") + formats.erase("per-channel") != 0;
    const std::string kind = stored != nullptr ? quantization_kind(*stored) : "none";
    if ((formats.empty() || formats.count(format) != 0) &&
        (!names_kind || rule.names.count(kind) != 0))
      return;
    fail(rule, catalogue::kWrongLayer,
         {{"end", is_first ? "first" : "last"},
          {"format", format},
          {"kind", names_kind ? kind : ""},
          {"wanted", join(rule.names, " ")}},
         layer->op)
        .at(*layer);
  }

  void check_runtime(const Rule& rule) {
    const size_t before = findings_.size();
    const std::string ceiling = to_string(rule.release);
    for (const Finding& finding : check_litert(graph_, {rule.release})) {
      if (!is_kind(finding, catalogue::kOpVersion) || finding.severity != Severity::kError)
        continue;
      fail(rule, catalogue::kOpTooNew, {{"cause", finding.message}, {"wanted", ceiling}},
           finding.op)
          .nodes = finding.nodes;
    }
    const std::optional<Release> stated = parse_release(stated_runtime(graph_.model()));
    if (findings_.size() == before && stated > rule.release)
      fail(rule, catalogue::kStatedRuntimeTooNew,
           {{"found", to_string(*stated)}, {"wanted", ceiling}});
  }

  // A custom op that the contract allows by name is one that the firmware has a kernel for.
  void check_on_tflm() {
    TflmTarget target = target_;
    for (const Rule& rule : contract_) {
      if (key_of(rule).demand != Demand::kAllowedOps) continue;
      for (const std::string& op : rule.names) {
        if (is_custom(op) && !is_flex(op) && target.methods.count(op) == 0)
          target.own_kernels.insert(op);
      }
    }
    Findings found = check_tflm(graph_, target);
    extend(found, check_values(graph_));
    for (const Finding& finding : found) {
      if (finding.severity <= least_)
        (finding.severity == Severity::kError ? findings_ : warnings_).push_back(finding);
    }
  }

  const Graph& graph_;
  const Contract& contract_;
  TflmTarget target_;
  OpUsage usage_;
  Signatures signatures_;
  KeysOfTensors keys_naming_[2];
  std::optional<AppMetadata> metadata_;
  std::set<std::string> missing_;
  std::set<std::tuple<const TensorInfo*, Side, Demand, std::string>> breaches_;
  Severity least_;
  Findings findings_;
  Findings warnings_;
};

}  // namespace detail

inline Findings gate_model(const Graph& graph, const Contract& contract, const TflmTarget& target) {
  Findings findings = gate_model(graph, contract, target, Severity::kError);
  const auto is_note = [](const Finding& finding) { return finding.severity == Severity::kNote; };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_note), findings.end());
  return findings;
}

inline Findings gate_model(const Graph& graph, const Contract& contract, const TflmTarget& target,
                           Severity least) {
  return detail::Gate(graph, contract, target, least).run();
}

inline TflmTarget target_of(const Contract& contract, TflmTarget target) {
  for (const Rule& rule : contract) {
    if (detail::key_of(rule).demand != detail::Demand::kTarget ||
        target.build.cpu != Cpu::kUnstated)
      continue;
    const Target given = std::exchange(target.build, rule.target);
    target.build.npu = given.npu;
    for (const detail::FlagName& known : detail::kFlagNames) {
      if (given.*known.flag != BuildFlag::kUnstated) target.build.*known.flag = given.*known.flag;
    }
  }
  return target;
}

inline bool asks_for_check(const Contract& contract) {
  return std::any_of(contract.begin(), contract.end(), [](const Rule& rule) {
    return detail::key_of(rule).demand == detail::Demand::kPassesCheck && rule.number != 0;
  });
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_ENFORCEMENT_HPP_
