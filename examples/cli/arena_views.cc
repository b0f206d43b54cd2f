#include "arena_views.hpp"

#include <preflite/host/summary.hpp>

namespace cli {

namespace {

constexpr size_t kCostliestLayers = 5;

uint64_t scratch_at_peak(const host::ArenaPlan& head) {
  uint64_t bytes = 0;
  for (const host::ArenaBlock& block : head.alive_at_peak())
    bytes += block.tensor == nullptr ? block.bytes : 0;
  return std::min(bytes, head.head_bytes);
}

std::string node_text(const host::Node* node) {
  return node == nullptr
             ? "none"
             : cat("node ", place_text(node->subgraph, node->index), " (", node->op, ")");
}

}  // namespace

std::string arena_headline(const host::ArenaSize& size) {
  const char* hedge = size.accuracy == host::Accuracy::kLowerBound ? "at least "
                      : size.accuracy == host::Accuracy::kEstimate ? "about "
                                                                   : "";
  if (size.builds.size() == 1)
    return cat(hedge, size.arena_bytes, " bytes on ", host::target_name(size.build));
  if (size.least_bytes() == size.arena_bytes) return cat(hedge, size.arena_bytes, " bytes");
  return cat(hedge, size.least_bytes(), " to ", size.arena_bytes, " bytes, by target");
}

std::string dynamic_caveat(const host::Graph& graph) {
  const host::TensorInfo* input = host::dynamic_input(graph);
  if (input == nullptr) return "";
  if (host::has_only_dynamic_batch(*input)) return "at a dynamic batch of 1";
  std::vector<std::string> sizes;
  for (const int32_t size : input->shape) sizes.push_back(cat(size));
  return cat("only at the stored [", join(sizes, ","), "] of the dynamic shape ",
             input->shape_text());
}

std::string variables_line(size_t count, uint64_t arena_bytes) {
  if (count == 0) return "";
  return cat("resource variables: ", count, ", in an arena of their own of ", arena_bytes,
             " bytes\n");
}

std::vector<Row> arena_part_rows(const host::ArenaSize& size) {
  const uint64_t scratch = scratch_at_peak(size.head);
  std::vector<Row> rows = {{"BYTES", "PART", "HOLDS"}};
  const auto add = [&](uint64_t bytes, const char* part, std::string_view holds) {
    if (bytes != 0) rows.push_back({cat(bytes), part, std::string(holds)});
  };
  add(size.head.head_bytes - scratch, "head", "the tensors between layers");
  add(scratch, "head", "the scratch of " + node_text(size.head.peak_node));
  for (const host::TailPart& part : size.tail) add(part.bytes, "tail", part.meaning);
  add(size.arena_bytes - std::min(size.arena_bytes, size.head.head_bytes + size.tail_bytes), "free",
      "nothing, once TFLM has allocated");
  return rows;
}

std::vector<Row> arena_peak_rows(const host::ArenaSize& size) {
  const auto row = [&](host::ArenaPeak peak, uint64_t bytes, const std::string& holds) {
    return Row{cat(bytes),
               cat(host::peak_name(peak), peak == size.decided_by ? ", which decides" : ""), holds};
  };
  return {{"BYTES", "PEAK", "HOLDS"},
          row(host::ArenaPeak::kFinal, size.final_bytes, "the head, and the whole tail"),
          row(host::ArenaPeak::kPlanning, size.planning_bytes,
              "the planner's lists, and the tail so far"),
          row(host::ArenaPeak::kPrepare, size.prepare_bytes,
              size.prepare_node == nullptr ? "the tail so far"
                                           : cat("the tensors that ", node_text(size.prepare_node),
                                                 " opens, and the tail so far"))};
}

std::vector<Row> costliest_layer_rows(const host::ArenaSize& size) {
  std::vector<Row> rows = {{"NODE", "OP", "HEAD", "OF IT SCRATCH", "TAIL"}};
  for (const host::LayerMemory& layer : size.costliest_layers(kCostliestLayers)) {
    rows.push_back({place_text(layer.node->subgraph, layer.node->index), layer.node->op,
                    cat(layer.alive_bytes), cat(layer.scratch_bytes), cat(layer.tail_bytes)});
  }
  return rows;
}

std::vector<Row> alive_rows(const host::ArenaPlan& plan, size_t most) {
  const std::vector<host::ArenaBlock> alive = plan.alive_at_peak();
  std::vector<Row> rows = {{"BYTES", "OFFSET", "TYPE", "TENSOR"}};
  for (auto block = alive.begin(); block != alive.end() && rows.size() <= most; ++block) {
    rows.push_back({cat(block->bytes), plan.is_placed ? cat(block->offset) : "",
                    block->tensor != nullptr ? block->tensor->type_and_shape() : "",
                    block->label()});
    const auto overlaps = [&](const host::ArenaBlock& larger) {
      return block->is_pinned && larger.is_pinned && larger.offset < block->offset + block->bytes &&
             block->offset < larger.offset + larger.bytes;
    };
    const auto host_block = std::find_if(alive.begin(), block, overlaps);
    if (host_block == block) continue;
    rows.back().push_back(host_block->label());
    rows[0].resize(rows.back().size(), "SHARES MEMORY WITH");
  }
  for (Row& row : rows) row.resize(rows[0].size());
  return rows;
}

host::Json arena_json(const host::ArenaSize& size) {
  using host::Json;
  Json tail = Json::object();
  for (const host::TailPart& part : size.tail) tail.set(part.key, part.bytes);
  const auto layer_json = [](const host::LayerMemory& layer) {
    return Json::object({{"subgraph", layer.node->subgraph},
                         {"node", layer.node->index},
                         {"op", layer.node->op},
                         {"alive_bytes", layer.alive_bytes},
                         {"scratch_bytes", layer.scratch_bytes},
                         {"tail_bytes", layer.tail_bytes}});
  };
  return Json::object(
      {{"target", host::target_name(size.build)},
       {"accuracy", host::accuracy_name(size.accuracy)},
       {"head_bytes", size.head.head_bytes},
       {"scratch_bytes", scratch_at_peak(size.head)},
       {"tail_bytes", size.tail_bytes},
       {"tail", std::move(tail)},
       {"peaks", Json::object({{"final", size.final_bytes},
                               {"planning", size.planning_bytes},
                               {"prepare", size.prepare_bytes}})},
       {"decided_by", host::peak_name(size.decided_by)},
       {"costliest_layers", Json::array(size.costliest_layers(kCostliestLayers), layer_json)}});
}

}  // namespace cli
