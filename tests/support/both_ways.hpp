// Judges a model on the device and on the host, and tells where the two differ.
#ifndef PREFLITE_TESTS_SUPPORT_BOTH_WAYS_HPP_
#define PREFLITE_TESTS_SUPPORT_BOTH_WAYS_HPP_

#include <preflite/host/tflm_check.hpp>
#include <set>
#include <string>
#include <vector>

#include "every_op.hpp"

namespace test {

// "0.3 1.0 model": each node that has an error, and "model" for one without a node.
class FaultyPlaces {
 public:
  void add(uint32_t subgraph, uint32_t node) {
    places_.insert(node == preflite::kNoNode
                       ? "model"
                       : std::to_string(subgraph) + "." + std::to_string(node));
  }
  std::string text() const { return preflite::host::detail::join(places_, " "); }

 private:
  std::set<std::string> places_;
};

// What check_model() and arena_bytes() do with every op, for a target that is picked at run time.
class AnyFirmware {
 public:
  explicit AnyFirmware(const preflite::Target& target) {
    using preflite::KernelLibrary;
    for (const preflite::Target& build : Builds(target))
      builds_.push_back(Kernels::build_for(build));
    const size_t count = builds_.size();
    for (const preflite::Target& build : Builds(fit_for_compression(target)))
      builds_.push_back(Kernels::build_for(build));
    firmware_ = {target,
                 target.library == KernelLibrary::kCmsisNn
                     ? Kernels::Rules<KernelLibrary::kCmsisNn>::kRules
                 : target.library == KernelLibrary::kEspNn
                     ? Kernels::Rules<KernelLibrary::kEspNn>::kRules
                     : Kernels::Rules<KernelLibrary::kReference>::kRules,
                 kEveryOp.size(),
                 builds_.data(),
                 builds_.data() + count,
                 count,
                 preflite::detail::tflm::is_among_none};
  }
  // The firmware points to the builds.
  AnyFirmware(const AnyFirmware&) = delete;
  AnyFirmware& operator=(const AnyFirmware&) = delete;

  const preflite::Target& target() const { return firmware_.target; }
  preflite::host::TflmTarget host_target() const {
    preflite::host::TflmTarget on_host;
    on_host.build = target();
    return on_host;
  }

  std::vector<preflite::ModelFault> faults_of(preflite::Model model) const {
    std::vector<preflite::ModelFault> faults;
    auto keep = [&](const preflite::ModelFault& fault) { faults.push_back(fault); };
    preflite::ModelResult result;
    preflite::ModelFault draft;
    preflite::detail::tflm::CallingSink<decltype(keep)> sink(result, draft, keep);
    preflite::detail::tflm::ModelCheck<AllParts>(firmware_, model, sink).run();
    return faults;
  }

  // The workspace is exactly as large as asked for, so that a sanitizer sees a write past it.
  preflite::Result<uint32_t> arena_of(preflite::Model model) const {
    std::vector<uint32_t> words(preflite::workspace_words(model), 0xa5a5a5a5);
    return preflite::detail::tflm::ArenaSizer<AllParts>(firmware_, model, words.data(),
                                                        words.size())
        .run();
  }

 private:
  using Builds = preflite::detail::tflm::Builds;
  using Kernels = preflite::detail::tflm::KernelsOf<kEveryOp>;
  using AllParts = preflite::detail::tflm::Parts<true, true, true, true, true>;

  static preflite::Target fit_for_compression(const preflite::Target& target) {
    return preflite::detail::tflm::fit_for_compression(target);
  }

  std::vector<preflite::detail::tflm::Build> builds_;
  preflite::detail::tflm::Firmware firmware_{};
};

// Where the host warns that it did not check, the device refuses.
inline std::string verdict_difference(const preflite::host::Findings& findings,
                                      const std::vector<preflite::ModelFault>& faults) {
  using preflite::host::Severity;
  FaultyPlaces on_host;
  for (const preflite::host::Finding& finding : findings) {
    // These two are the causes of other findings.
    const bool is_cause = finding.code == "dynamic-shape" || finding.code == "dynamic-loop";
    const bool is_unjudged =
        finding.code == "unchecked" && finding.message.find("was not checked") != std::string::npos;
    if ((finding.severity != Severity::kError || is_cause) && !is_unjudged) continue;
    if (finding.nodes.empty()) on_host.add(0, preflite::kNoNode);
    for (const preflite::host::NodeRef& node : finding.nodes)
      on_host.add(node.subgraph, node.index);
  }
  FaultyPlaces on_device;
  for (const preflite::ModelFault& fault : faults) on_device.add(fault.subgraph, fault.node);
  if (on_host.text() == on_device.text()) return "";
  return "faults at \"" + on_host.text() + "\" on the host, and at \"" + on_device.text() + "\"";
}

inline std::string arena_difference(const preflite::host::ArenaSize& size,
                                    const preflite::Result<uint32_t>& bytes) {
  using preflite::ErrorCode;
  bool lacks_kernel = false;
  for (const preflite::host::LayerMemory& layer : size.layers)
    lacks_kernel = lacks_kernel || !kEveryOp.contains(layer.node->view.op());
  const ErrorCode wanted = lacks_kernel ? ErrorCode::kMissingOp
                           : size.arena_bytes >= preflite::detail::tflm::kLargestArena
                               ? ErrorCode::kPastLimits
                               : ErrorCode::kNone;
  if (bytes.error().code == wanted && (!bytes.ok() || bytes.value() == size.arena_bytes)) return "";
  return "an arena of " + std::to_string(size.arena_bytes) + " on the host, and " +
         (bytes.ok() ? std::to_string(bytes.value()) : preflite::message_of(bytes.error().code));
}

// "" if they agree.
inline std::string difference_on(const AnyFirmware& firmware, const preflite::host::Graph& graph) {
  const preflite::host::TflmTarget target = firmware.host_target();
  return verdict_difference(check_tflm(graph, target), firmware.faults_of(graph.model())) +
         arena_difference(size_arena(graph, target), firmware.arena_of(graph.model()));
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_BOTH_WAYS_HPP_
