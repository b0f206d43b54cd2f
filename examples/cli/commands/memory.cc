#include <preflite/host/arena_plan.hpp>
#include <preflite/host/summary.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::ArenaBlock;
using host::ArenaPlan;
using host::Json;

constexpr const char* kTailNote =
    "The tail comes on top: state for each tensor and kernel, which depends on the target and "
    "release.";
constexpr const char* kScratchNote =
    "Optimized kernels may add scratch. interpreter.arena_used_bytes() gives the total on the "
    "device.";

Json plan_json(const ArenaPlan& plan, const host::FlashSplit& flash) {
  const auto block_json = [&](const ArenaBlock& block) {
    return Json::object(
        {{"name", block.label()},
         {"subgraph", block.tensor != nullptr ? block.tensor->subgraph : block.node->subgraph},
         {"index", block.tensor != nullptr ? Json(block.tensor->index) : Json()},
         {"bytes", block.bytes},
         {"offset", plan.is_placed ? Json(block.offset) : Json()}});
  };
  const host::Node* peak = plan.peak_node;
  return Json::object(
      {{"head_bytes", plan.head_bytes},
       {"head_is_lower_bound", !plan.is_placed},
       {"peak", peak == nullptr
                    ? Json()
                    : Json::object({{"subgraph", peak->subgraph},
                                    {"node", peak->index},
                                    {"op", peak->op},
                                    {"bytes", plan.peak_bytes},
                                    {"tensors", Json::array(plan.alive_at_peak(), block_json)}})},
       {"flash", Json::object({{"total_bytes", flash.total},
                               {"weight_bytes", flash.weights},
                               {"structure_bytes", flash.structure}})},
       {"note", cat(kTailNote, " ", kScratchNote)}});
}

std::string plan_text(const ArenaPlan& plan, const host::FlashSplit& flash) {
  constexpr size_t kMostRows = 20;
  std::string text = cat("arena head: ", plan.is_placed ? "" : "at least ", plan.head_bytes,
                         " bytes\n", kTailNote, "\n", kScratchNote, "\n");
  if (const host::Node* peak = plan.peak_node) {
    const std::vector<ArenaBlock> alive = plan.alive_at_peak();
    std::vector<Row> rows = {{"BYTES", "OFFSET", "TYPE", "TENSOR"}};
    for (size_t i = 0; i < std::min(alive.size(), kMostRows); ++i) {
      rows.push_back({cat(alive[i].bytes), plan.is_placed ? cat(alive[i].offset) : "",
                      alive[i].tensor != nullptr ? alive[i].tensor->type_and_shape() : "",
                      alive[i].label()});
    }
    text += cat("\nIt peaks at node ", place_text(peak->subgraph, peak->index), " (",
                host::printable(peak->op), "), with ", plan.peak_bytes, " bytes alive:\n",
                table_text(rows, "  "),
                alive.size() > kMostRows ? cat("  and ", alive.size() - kMostRows, " more\n") : "");
  }
  return cat(text, "\nflash: ", flash.total, " bytes = ", flash.weights, " of weights + ",
             flash.structure, " of structure\n");
}

ExitCode run_memory(const Arguments& arguments) {
  const host::TflmTarget target = tflm_target_of(arguments);
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  const ArenaPlan plan = host::plan_arena(model.graph(), target.build);
  if (arguments.has("--json")) {
    emit_json(arguments, plan_json(plan, host::flash_split(model.graph())));
  } else {
    emit(arguments, plan_text(plan, host::flash_split(model.graph())));
  }
  return kFine;
}

}  // namespace

Command memory_command() {
  return {"memory",
          "MODEL",
          "Show the arena's head as TFLM plans it, and what fills the flash.",
          "model.tflite",
          with_target_options({kJsonOption}),
          run_memory};
}

}  // namespace cli
