// Holds each node against its kernel, in the target's library or else in each that it could have.
#ifndef PREFLITE_HOST_DETAIL_TFLM_KERNEL_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_KERNEL_CHECK_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "../../../detail/tflm/arena/allocation.hpp"
#include "../../../detail/tflm/model/node_walk.hpp"
#include "../arena/requests.hpp"
#include "causes.hpp"
#include "fault_findings.hpp"
#include "npu_check.hpp"

namespace preflite {
namespace host {
namespace detail {

inline bool has_kernel(const std::string& op, const TflmTarget& target) {
  return target.methods.count(op) != 0 || target.own_kernels.count(op) != 0;
}

class KernelCheck {
 public:
  KernelCheck(const Graph& graph, const TflmTarget& target, Causes& causes, Report& report)
      : graph_(graph),
        target_(target),
        libraries_(optimized_libraries_of(target.build)),
        causes_(causes),
        report_(report),
        workings_(graph, target.build),
        calls_(graph.subgraphs().size()),
        is_walked_(graph.subgraphs().size()),
        counts_requests_(
            std::any_of(graph.nodes().begin(), graph.nodes().end(), is_dense_over_sequence)) {}

  void run() {
    for (const Node* node : graph_.nodes()) {
      if (node->code == Op::kCallOnce) continue;
      for (const uint32_t callee : tflm::callees_of(node->view)) ++calls_[callee];
    }
    tflm::NodeWalk<KernelCheck>(workings_, *this).run();
    for (const auto& [finding, node] : of_loops_) add(finding, *node, causes_.has_symptoms());
    if (target_.build.npu.is_stated() && !uses_npu_)
      report_.add(catalogue::kUnusedNpu, "", {{"npu", npu_name(target_.build.npu)}});
    report_slow_layers();
  }

  // Whether a finding has told that the node's kernel does not take its operands.
  bool has_refused(const Node* node) const { return refused_.count(node) != 0; }

 private:
  friend class tflm::NodeWalk<KernelCheck>;

  struct OnLibrary {
    KernelLibrary library;
    HostCheck check;
  };

  static constexpr tflm::Topic kTopics[] = {tflm::kOfConstants, tflm::kOfOperands, tflm::kOfShapes,
                                            tflm::kOfScales, tflm::kOfFirmware};

  static constexpr bool kFollowsCalls = true;

  // Counting the scratch requests on every build is slow, and only the rule for these needs it.
  static bool is_dense_over_sequence(const Node* node) {
    return node->code == Op::kFullyConnected && node->output(0) != nullptr &&
           node->output(0)->shape.size() > 2;
  }

  bool is_walked(uint32_t subgraph) const { return is_walked_[subgraph]; }
  void mark_walked(uint32_t subgraph) { is_walked_[subgraph] = true; }
  bool has_one_caller(uint32_t subgraph) const { return calls_[subgraph] == 1; }

  bool visit(uint32_t index) {
    const Node& node = graph_.subgraphs()[workings_.subgraph()].nodes[index];
    const HostCheck reference = check_on_reference(workings_, node);
    workings_.add_requests(report_node(node, reference));
    return !reference.has_error();
  }

  // Returns how many scratch buffers the node requests on CMSIS-NN.
  tflm::Range report_node(const Node& node, const HostCheck& reference) {
    if (!has_kernel(node.op, target_))
      add(lacking_kernel_finding(node.op), node, causes_.is_needless(node));
    if (target_.methods.count(node.op) == 0) return tflm::up_to(tflm::kMostRequestsOfNode);
    // A kernel of the firmware's own has rules of its own, but still needs what TFLM's does.
    if (target_.own_kernels.count(node.op) != 0) {
      report_fault(tflm::kOfFirmware, node, reference, reference);
      return tflm::up_to(tflm::kMostRequestsOfNode);
    }
    if (tflm::entry_number(node.view.op()) == tflm::kNoEntry)
      report_.add(catalogue::kKernelUnchecked, node.op).at(node);
    std::vector<OnLibrary> others;
    for (const KernelLibrary library : libraries_)
      others.push_back({library, check_on_library(reference, node, library)});
    const bool is_named = is_optimized(target_.build.library);
    for (const tflm::Topic topic : kTopics)
      report_fault(topic, node, is_named ? others[0].check : reference, reference);
    if (!is_named && !reference.has_error()) warn_of_libraries(node, others, reference);
    const bool is_counted =
        counts_requests_ && reference.earlier_requests().low() < tflm::kRequestsBeforeConvolved;
    return is_counted ? requests_on_cmsis_nn(graph_, node, target_.build) : tflm::Range(0);
  }

  void add(const Finding& finding, const Node& node, bool is_symptom) {
    report_.add(is_symptom ? causes_.as_symptom(finding, node) : finding).at(node);
  }

  static bool is_shared(const tflm::Fault& fault, const HostCheck& reference) {
    const tflm::Fault* theirs = reference.fault_on(tflm::topic_of(fault.rule));
    return theirs != nullptr && theirs->rule == fault.rule && theirs->effect == fault.effect;
  }

  void report_fault(tflm::Topic topic, const Node& node, const HostCheck& check,
                    const HostCheck& reference) {
    const tflm::Fault* fault = check.fault_on(topic);
    if (fault == nullptr) return;
    const std::string_view library =
        is_shared(*fault, reference) ? "" : library_name(target_.build.library);
    if (fault->rule == tflm::Rule::kNeedsEthosU) {
      uses_npu_ = true;
      note_npu(graph_, node, target_.build.npu, report_);
    } else if (fault->rule == tflm::Rule::kSlowKernel) {
      slow_.push_back(&node);
    } else if (fault->rule == tflm::Rule::kLosesState) {
      report_.add(catalogue::kLosesState, node.op, {{"library", library}}).at(node);
    } else if (fault->rule != tflm::Rule::kNeedsPerChannelKernel || !check.has_error()) {
      const Finding finding = NodeFault{*fault, graph_, node, check, library}.finding(target_);
      const bool is_symptom = topic != tflm::kOfFirmware && causes_.explains(node, *fault);
      if (!is_symptom && causes_.may_end_with_loop(node, *fault)) {
        of_loops_.emplace_back(finding, &node);
      } else {
        add(finding, node, is_symptom);
      }
      if (topic == tflm::kOfOperands && fault->is_error()) refused_.insert(&node);
    }
  }

  // One warning for each fault, with all the libraries that have it.
  void warn_of_libraries(const Node& node, const std::vector<OnLibrary>& others,
                         const HostCheck& reference) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> outcomes;
    for (const OnLibrary& other : others) {
      const std::string_view library = library_name(other.library);
      for (const tflm::Topic topic : kTopics) {
        const tflm::Fault* fault = other.check.fault_on(topic);
        if (fault == nullptr || is_shared(*fault, reference)) continue;
        if (fault->rule == tflm::Rule::kLosesState)
          report_.add(catalogue::kLosesState, node.op, {{"library", library}}).at(node);
        if (fault->effect == tflm::kAdvice) continue;
        const NodeFault told{*fault, graph_, node, other.check, library};
        const Phrase outcome = fault->effect == tflm::kFails          ? catalogue::kFailsOn
                               : fault->effect == tflm::kWrongNumbers ? catalogue::kIsWrongOn
                                                                      : catalogue::kMayFailOn;
        outcomes[{told.phrase(), told.cure()}].push_back(fill(outcome, {{"library", library}}));
      }
    }
    for (const auto& [told, on_each] : outcomes) {
      report_
          .add(catalogue::kOtherLibrary, node.op,
               {{"fault", told.first}, {"cure", told.second}, {"outcomes", join(on_each, " and ")}})
          .at(node);
    }
  }

  void report_slow_layers() {
    if (slow_.empty()) return;
    std::map<std::string, size_t> counts;
    for (const Node* node : slow_)
      ++counts[cat(node->data_input() != nullptr ? type_name(node->data_input()->type) : "", " ",
                   node->op)];
    std::vector<std::string> layers;
    for (const auto& [kind, count] : counts) layers.push_back(cat(count, " ", kind));
    const bool is_arm = target_.build.library == KernelLibrary::kCmsisNn;
    report_
        .add(catalogue::kSlowKernels, "",
             {{"library", library_name(target_.build.library)},
              {"layers", join(layers)},
              {"fast", is_arm ? catalogue::kFastOnCmsisNn : catalogue::kFastOnEspNn}})
        .at(slow_);
  }

  const Graph& graph_;
  const TflmTarget& target_;
  std::vector<KernelLibrary> libraries_;
  Causes& causes_;
  Report& report_;
  HostWorkings workings_;
  std::vector<size_t> calls_;
  std::vector<bool> is_walked_;
  bool counts_requests_;
  std::set<const Node*> refused_;
  std::vector<std::pair<Finding, const Node*>> of_loops_;  // Symptoms, if the model has others.
  std::vector<const Node*> slow_;
  bool uses_npu_ = false;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_KERNEL_CHECK_HPP_
