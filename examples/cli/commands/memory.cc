#include <iostream>
#include <preflite/host/summary.hpp>
#include <preflite/host/tflm_check.hpp>

#include "../arena_views.hpp"
#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::ArenaBlock;
using host::ArenaPlan;
using host::ArenaSize;
using host::Json;

constexpr const char* kAssumption =
    "Align the arena to 16. Unless the target's flags say otherwise, the build is GCC's, for "
    "speed, with TF_LITE_STATIC_MEMORY.";

Json peak_json(const ArenaPlan& plan) {
  const auto block_json = [&](const ArenaBlock& block) {
    return Json::object(
        {{"name", block.label()},
         {"subgraph", block.tensor != nullptr ? block.tensor->subgraph : block.node->subgraph},
         {"index", block.tensor != nullptr ? Json(block.tensor->index) : Json()},
         {"bytes", block.bytes},
         {"offset", plan.is_placed ? Json(block.offset) : Json()}});
  };
  const host::Node* peak = plan.peak_node;
  if (peak == nullptr) return {};
  return Json::object({{"subgraph", peak->subgraph},
                       {"node", peak->index},
                       {"op", peak->op},
                       {"bytes", plan.peak_bytes},
                       {"tensors", Json::array(plan.alive_at_peak(), block_json)}});
}

// A target without a processor is any microcontroller, but people also test on their own machine.
std::vector<host::BuildArena> builds_to_list(const host::Graph& graph, const ArenaSize& size,
                                             host::TflmTarget target) {
  std::vector<host::BuildArena> builds = size.builds;
  if (target.build.cpu != preflite::Cpu::kUnstated) return builds;
  target.build.cpu = preflite::Cpu::kHost64;
  builds.push_back(host::size_arena(graph, target).builds[0]);
  return builds;
}

// A size is moot for a model that no arena makes run.
bool passes_check(const host::Graph& graph, const host::TflmTarget& target) {
  return exit_code_for(host::check_tflm(graph, target)) == kFine;
}

std::string failure_line(const host::Graph& graph, const host::TflmTarget& target) {
  if (passes_check(graph, target)) return "";
  return cat("But ", host::printable(graph.name()),
             " does not run in any arena: `preflite check` tells why.\n");
}

std::string dynamic_line(const host::Graph& graph) {
  const std::string caveat = dynamic_caveat(graph);
  return caveat.empty() ? ""
                        : cat("For ", host::printable(graph.name()), " this holds ", caveat,
                              ": TFLM never resizes.\n");
}

Json model_memory_json(const host::Graph& graph, const ArenaSize& size,
                       const host::TflmTarget& target) {
  const ArenaPlan plan = host::plan_arena(graph, target.build);
  const host::FlashSplit flash = host::flash_split(graph);
  const auto build_json = [](const host::BuildArena& one) {
    return Json::object(
        {{"target", host::target_name(one.build)}, {"arena_bytes", one.arena_bytes}});
  };
  return Json::object(
      {{"model", graph.name()},
       {"arena_bytes", size.arena_bytes},
       {"passes_check", passes_check(graph, target)},
       {"has_dynamic_input", host::dynamic_input(graph) != nullptr},
       {"arena", arena_json(size)},
       {"targets", Json::array(builds_to_list(graph, size, target), build_json)},
       {"resource_variables",
        Json::object({{"count", size.variable_count}, {"arena_bytes", size.variable_arena_bytes}})},
       {"findings", findings_json(size.caveats)},
       {"head_bytes", plan.head_bytes},
       {"head_is_lower_bound", !plan.is_placed},
       {"peak", peak_json(plan)},
       {"flash", Json::object({{"total_bytes", flash.total},
                               {"weight_bytes", flash.weights},
                               {"structure_bytes", flash.structure}})},
       {"note", kAssumption}});
}

std::string peak_text(const ArenaPlan& plan) {
  constexpr size_t kMostRows = 20;
  const host::Node* peak = plan.peak_node;
  if (peak == nullptr) return "";
  const size_t count = plan.alive_at_peak().size();
  return cat("\nThe head peaks at node ", place_text(peak->subgraph, peak->index), " (",
             host::printable(peak->op), "), with ", plan.peak_bytes, " bytes alive:\n",
             table_text(alive_rows(plan, kMostRows), "  "),
             count > kMostRows ? cat("  and ", count - kMostRows, " more\n") : "");
}

std::string parts_text(const ArenaSize& size) {
  return cat(size.builds.size() == 1 ? "" : cat("\nOn ", host::target_name(size.build), ":"), "\n",
             table_text(arena_part_rows(size), "  "),
             "\nTFLM has three peaks, and the arena must hold the largest:\n",
             table_text(arena_peak_rows(size), "  "),
             size.layers.empty()
                 ? ""
                 : "\nThe costliest layers:\n" + table_text(costliest_layer_rows(size), "  "),
             peak_text(size.head));
}

std::string model_memory_text(const host::Graph& graph, const ArenaSize& size,
                              const host::TflmTarget& target, bool colour) {
  std::string text = cat("arena: ", arena_headline(size), "\n",
                         variables_line(size.variable_count, size.variable_arena_bytes),
                         dynamic_line(graph), failure_line(graph, target));
  if (size.builds.size() > 1) {
    std::vector<Row> rows = {{"BYTES", "TARGET"}};
    for (const host::BuildArena& one : builds_to_list(graph, size, target))
      rows.push_back({cat(one.arena_bytes), host::target_name(one.build)});
    text += "\n" + table_text(rows, "  ");
  }
  if (target.build.cpu != preflite::Cpu::kUnstated) text += parts_text(size);
  const host::FlashSplit flash = host::flash_split(graph);
  return cat(text, "\n", kAssumption, "\nflash: ", flash.total, " bytes = ", flash.weights,
             " of weights + ", flash.structure, " of structure\n", size.caveats.empty() ? "" : "\n",
             findings_text(size.caveats, colour));
}

host::Findings caveats_of(const host::ArenaSizes& sizes) {
  host::Findings caveats;
  for (const ArenaSize& size : sizes.models) host::extend(caveats, size.caveats);
  return caveats;
}

void emit_several(const Arguments& arguments, const host::Graphs& graphs,
                  const host::ArenaSizes& sizes, const host::TflmTarget& target) {
  if (arguments.has("--json")) {
    Json models = Json::array();
    for (size_t at = 0; at < graphs.size(); ++at)
      models.push(model_memory_json(*graphs[at], sizes.models[at], target));
    return emit_json(arguments, Json::object({{"arena_bytes", sizes.in_turn_bytes},
                                              {"shared_arena_bytes", sizes.shared_bytes}})
                                    .set("models", std::move(models)));
  }
  std::vector<Row> rows = {{"MODEL", "ARENA"}};
  for (size_t at = 0; at < graphs.size(); ++at)
    rows.push_back({graphs[at]->name(), arena_headline(sizes.models[at])});
  std::string failures;
  for (const host::Graph* graph : graphs)
    failures += dynamic_line(*graph) + failure_line(*graph, target);
  const host::Findings caveats = caveats_of(sizes);
  emit(arguments, cat("arena: ", sizes.in_turn_bytes, " bytes, if the models take turns in it\n",
                      "arena: ", sizes.shared_bytes,
                      " bytes, if they share one MicroAllocator and allocate in this order\n",
                      variables_line(sizes.variable_count, sizes.variable_arena_bytes), failures,
                      "\n", table_text(rows, "  "), caveats.empty() ? "" : "\n",
                      findings_text(caveats, wants_colour(arguments), true)));
}

ExitCode run_memory(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--header"});
  if (!arguments.has("--header")) arguments.refuse({"--name"}, "without --header");
  const host::TflmTarget target = tflm_target_of(arguments);
  const std::vector<host::LoadedModel> models = load_models(arguments);
  const host::Graphs graphs = host::graphs_of(models);
  const host::ArenaSizes sizes = host::size_arenas(graphs, target);
  if (arguments.has("--header")) {
    const std::string header =
        host::arena_header(graphs, arguments.get("--name", "kArena"), target);
    // A build's log needs only what may make the arena too small.
    host::Findings warnings = caveats_of(sizes);
    const auto is_note = [](const host::Finding& caveat) {
      return caveat.severity == host::Severity::kNote;
    };
    warnings.erase(std::remove_if(warnings.begin(), warnings.end(), is_note), warnings.end());
    std::cerr << findings_text(warnings, false, graphs.size() > 1);
    emit(arguments, header);
  } else if (graphs.size() > 1 || is_folder(arguments.operands()[0])) {
    emit_several(arguments, graphs, sizes, target);
  } else if (arguments.has("--json")) {
    emit_json(arguments, model_memory_json(*graphs[0], sizes.models[0], target));
  } else {
    emit(arguments,
         model_memory_text(*graphs[0], sizes.models[0], target, wants_colour(arguments)));
  }
  return kFine;
}

}  // namespace

Command memory_command() {
  return {"memory",
          "MODEL...",
          "Give the smallest arena that works, and show what fills it and the flash.",
          "model.tflite --target cortex-m4+cmsis_nn",
          with_target_options({{"--header", "", "write a header with the sizes as constants"},
                               {"--name", "NAME", "they are NAMEBytes and so on (default kArena)"},
                               kJsonOption}),
          run_memory};
}

}  // namespace cli
