// Runs a node through its kernel's PREFLITE_MEMORY, and notes what it asks of the arena.
#ifndef PREFLITE_HOST_DETAIL_ARENA_REQUESTS_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_REQUESTS_HPP_

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../../detail/tflm/arena/builds.hpp"
#include "../../../detail/tflm/arena/kernel_memory.hpp"
#include "../../probe.hpp"
#include "../../tflm_target.hpp"
#include "../tflm/host_check.hpp"

namespace preflite {
namespace host {
namespace detail {

struct Request {
  enum Kind : uint8_t { kKeep, kOpen, kScratch };

  const Node* node;
  Kind kind;
  uint64_t amount;  // Bytes; or the scales of the tensor that is opened.
  uint32_t alignment = tflm::kArenaAlignment;

  bool operator==(const Request& other) const {
    return node == other.node && kind == other.kind && amount == other.amount;
  }
};

// TFLM parses the options of all nodes, then calls all their Inits, and then all their Prepares.
struct Requests {
  std::vector<Request> scratch() const {
    std::vector<Request> all;
    std::copy_if(prepares.begin(), prepares.end(), std::back_inserter(all),
                 [](const Request& request) { return request.kind == Request::kScratch; });
    return all;
  }

  std::vector<Request> options;
  std::vector<Request> inits;
  std::vector<Request> prepares;
  std::vector<std::pair<const Node*, tflm::Doubt>> doubts;
  std::vector<const Node*> misreading;  // Those that take compressed indices for values.
};

// A sink for tflm::NodeMemory.
struct RequestSink {
  void keep_from_init(uint64_t bytes) const {
    requests.inits.push_back({&node, Request::kKeep, bytes});
  }
  void open(int32_t scales) const {
    requests.prepares.push_back({&node, Request::kOpen, static_cast<uint64_t>(scales)});
  }
  void keep(uint64_t bytes) const { requests.prepares.push_back({&node, Request::kKeep, bytes}); }
  void scratch(uint64_t bytes) const {
    requests.prepares.push_back({&node, Request::kScratch, bytes});
  }
  void doubt(tflm::Doubt cause) const { requests.doubts.emplace_back(&node, cause); }
  bool gives_variable_memory() const { return is_first_assignment; }
  bool is_compressed(int32_t tensor) const {
    return compressed != nullptr && compressed->count(tensor) != 0;
  }

  Requests& requests;
  const Node& node;
  bool is_first_assignment = false;
  const std::set<int32_t>* compressed = nullptr;  // Of the node's subgraph.
};

using HostMemory = tflm::NodeMemory<const RequestSink>;

using KernelMemory = tflm::KernelMemory<const RequestSink>;

template <KernelLibrary kLibrary, uint32_t kNumber>
constexpr KernelMemory kernel_memory() {
  return tflm::MemoryOn<const RequestSink, kLibrary, kNumber>::value();
}

template <uint32_t... kNumbers>
const KernelMemory& kernel_memory(KernelLibrary library, uint32_t number,
                                  tflm::NumberList<kNumbers...> /*all*/) {
  static constexpr KernelMemory kOnReference[] = {
      kernel_memory<KernelLibrary::kReference, kNumbers>()...};
  static constexpr KernelMemory kOnCmsisNn[] = {
      kernel_memory<KernelLibrary::kCmsisNn, kNumbers>()...};
  static constexpr KernelMemory kOnEspNn[] = {kernel_memory<KernelLibrary::kEspNn, kNumbers>()...};
  return library == KernelLibrary::kCmsisNn ? kOnCmsisNn[number]
         : library == KernelLibrary::kEspNn ? kOnEspNn[number]
                                            : kOnReference[number];
}

// One build of TFLM, with the sizes of its structs: a probe's where that has them.
class Build {
 public:
  explicit Build(const Target& target, const ProbedSizes* probed = nullptr)
      : target_(target),
        probed_(probed != nullptr && !probed->empty() ? probed : nullptr),
        layout_(probed_ != nullptr ? probed_layout(target, *probed_) : tflm::Layout(target)) {}

  const Target& target() const { return target_; }
  const tflm::Layout& layout() const { return layout_; }

  // `shapes` has those that kernels rewrite. Returns whether this one does.
  bool add_requests(const Graph& graph, const tflm::Notes& shapes, const RequestSink& sink) const {
    const Node& node = sink.node;
    const KernelMemory& kernel =
        kernel_memory(target_.library, tflm::entry_number(node.view.op()), tflm::AllNumbers());
    const uint32_t options = probed_or(node, "options", kernel.options.bytes(target_));
    const uint32_t state = probed_or(node, "state", kernel.state.bytes(target_));
    if (options != 0)
      sink.requests.options.push_back(
          {&node, Request::kKeep, options, kernel.options.alignment(target_, options)});
    if (state != 0 && !kernel.state.is_late()) sink.keep_from_init(state);
    if (kernel.prepare == nullptr) return false;
    tflm::Workings workings(graph.model(), target_);
    workings.enter(node.subgraph);
    workings.notes = shapes;
    HostMemory memory(workings, node.index, layout_, state, sink);
    kernel.prepare(memory);
    if (sink.compressed != nullptr && memory.takes_indices_for_values())
      sink.requests.misreading.push_back(&node);
    return memory.rewrites_shape();
  }

 private:
  uint32_t probed_or(const Node& node, std::string_view part, uint32_t otherwise) const {
    if (probed_ == nullptr) return otherwise;
    const auto found =
        probed_->find(folded(cat(is_custom(node.op) ? custom_name(node.op) : node.op, part)));
    return found != probed_->end() ? found->second : otherwise;
  }

  Target target_;
  const ProbedSizes* probed_;
  tflm::Layout layout_;
};

// How many scratch buffers the node requests on CMSIS-NN, with any processor and either goal that
// the target leaves open.
inline tflm::Range requests_on_cmsis_nn(const Graph& graph, const Node& node, Target target) {
  target.library = KernelLibrary::kCmsisNn;
  tflm::Range counts(tflm::Range::kEndless, 0);
  for (Target build : tflm::Builds(target)) {
    for (const BuildFlag for_size : {BuildFlag::kOff, BuildFlag::kOn}) {
      if (target.kernels_for_size == BuildFlag::kUnstated) build.kernels_for_size = for_size;
      Requests requests;
      Build(build).add_requests(graph, {}, {requests, node});
      const auto count = static_cast<int32_t>(requests.scratch().size());
      counts = {tflm::lesser(counts.low(), count), tflm::greater(counts.high(), count)};
    }
  }
  return counts;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_REQUESTS_HPP_
