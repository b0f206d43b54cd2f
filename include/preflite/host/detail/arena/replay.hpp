// Takes a model's requests through TFLM's allocator, and notes where the bytes go.
#ifndef PREFLITE_HOST_DETAIL_ARENA_REPLAY_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_REPLAY_HPP_

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "../../../detail/tflm/arena/allocation.hpp"
#include "../../arena_size.hpp"
#include "planner.hpp"

namespace preflite {
namespace host {
namespace detail {

using Allocation = tflm::Allocation<uint64_t>;

// It fills in all of an ArenaSize that is about one build, but for the head and the layers.
class Replay {
 public:
  // `allocation` may hold earlier models.
  Replay(const ModelNeeds& needs, const ArenaPlanner& planner, const Build& build,
         Allocation& allocation)
      : needs_(needs),
        graph_(needs.graph()),
        planner_(planner),
        build_(build),
        allocation_(allocation) {}

  ArenaSize run(const Requests& requests, uint64_t head_bytes) {
    size_.build = build_.target();
    keep_records();
    for (const Request& request : requests.options)
      allocation_.keep(request.amount, request.alignment);
    close_part("options", "the nodes' options");
    for (const Request& request : requests.inits) allocation_.keep(request.amount);
    prepare(requests.prepares);
    close_part("kernels", "the kernels' state");
    plan();
    allocation_.reserve_head(head_bytes);
    const tflm::GraphView main(graph_.model());
    for (const Operands* side : {&graph_.main().inputs, &graph_.main().outputs}) {
      allocation_.keep_list(side->size());
      for (const TensorInfo* tensor : *side)
        allocation_.keep_tensor(
            tflm::scales_of(main.tensor(static_cast<int32_t>(tensor->index))).size());
    }
    close_part("interface", "the records of the inputs and outputs");
    add_up();
    return std::move(size_);
  }

 private:
  // The part has all that was kept since the one before it.
  void close_part(std::string_view key, std::string_view meaning) {
    const uint64_t kept = allocation_.ledger().kept();
    size_.tail.push_back({key, meaning, kept - std::exchange(kept_before_, kept)});
  }

  void keep_records() {
    allocation_.start_model(graph_.subgraphs().size());
    close_part("allocator", "the allocator and the planner");
    for (size_t at = 0; at < graph_.subgraphs().size(); ++at) {
      const size_t compressed = needs_.compressed_in(at).size();
      if (compressed != 0 && build_.target().compression == BuildFlag::kOn)
        allocation_.keep_lookup_tables(compressed, graph_.subgraphs()[at].tensors.size());
    }
    close_part("compression", "the records of compressed tensors");
    allocation_.keep_structs(tflm::Struct::kTfLiteEvalTensor, graph_.tensors().size());
    close_part("tensors", "a record for each tensor");
    allocation_.keep_structs(tflm::Struct::kNodeAndRegistration, graph_.nodes().size());
    close_part("nodes", "a record for each node");
  }

  void prepare(const std::vector<Request>& requests) {
    size_.prepare_bytes = allocation_.ledger().need();
    for (size_t at = 0; at < requests.size(); ++at) {
      const Request& request = requests[at];
      if (request.kind == Request::kKeep) allocation_.keep(request.amount);
      if (request.kind == Request::kOpen)
        allocation_.open_tensor(static_cast<int32_t>(request.amount));
      if (request.kind == Request::kScratch) allocation_.request_scratch();
      if (at + 1 < requests.size() && requests[at + 1].node == request.node) continue;
      const uint64_t need = allocation_.finish_node();
      if (need <= size_.prepare_bytes) continue;
      size_.prepare_bytes = need;
      size_.prepare_node = request.node;
    }
  }

  void plan() {
    allocation_.start_planning(graph_.subgraphs().size(), graph_.tensors().size());
    close_part("scratch_handles", "a handle for each scratch buffer");
    for (const TensorInfo* variable : planner_.variables_in_tail())
      allocation_.keep(needs_.bytes_of(*variable));
    close_part("variables", "the variable tensors");
    size_.planning_bytes = allocation_.plan(planner_.tensors_in_head());
  }

  void add_up() {
    size_.final_bytes = allocation_.ledger().need();
    size_.arena_bytes = std::max({size_.final_bytes, size_.planning_bytes, size_.prepare_bytes});
    size_.decided_by = size_.arena_bytes == size_.final_bytes      ? ArenaPeak::kFinal
                       : size_.arena_bytes == size_.planning_bytes ? ArenaPeak::kPlanning
                                                                   : ArenaPeak::kPrepare;
    size_.tail_bytes = allocation_.ledger().tail_in(size_.arena_bytes);
    size_.tail.push_back({"padding", "the gaps that align all these",
                          size_.tail_bytes - std::min(kept_before_, size_.tail_bytes)});
    size_.variable_count = needs_.variables().count();
    if (size_.variable_count != 0)
      size_.variable_arena_bytes =
          Allocation(build_.layout()).keep_resource_variables(size_.variable_count);
  }

  const ModelNeeds& needs_;
  const Graph& graph_;
  const ArenaPlanner& planner_;
  const Build& build_;
  Allocation& allocation_;
  ArenaSize size_;
  uint64_t kept_before_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_REPLAY_HPP_
