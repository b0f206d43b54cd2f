#include <preflite/host/arena_plan.hpp>
#include <preflite/host/quant.hpp>
#include <preflite/host/release.hpp>
#include <preflite/host/summary.hpp>

#include "../arena_views.hpp"
#include "../commands.hpp"
#include "../html/page.hpp"
#include "../metadata_views.hpp"
#include "../model_views.hpp"
#include "../models.hpp"
#include "../progress.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

using host::Json;
using host::TensorInfo;
using host::view_of;

Json tensor_json(const TensorInfo* tensor) {
  const preflite::Quantization quantization = tensor->view.quantization();
  const bool has_one_scale = quantization.scales().size() == 1;
  return Json::object(
      {{"subgraph", tensor->subgraph},
       {"index", tensor->index},
       {"name", tensor->name},
       {"type", host::type_name(tensor->type)},
       {"shape", Json::array(tensor->shape)},
       {"shape_signature", Json::array(tensor->view.shape_signature())},
       {"quantization", host::quantization_kind(*tensor)},
       {"scale", has_one_scale ? Json(quantization.scales()[0]) : Json()},
       {"zero_point", has_one_scale ? Json(host::zero_point_at(quantization, 0)) : Json()},
       {"data_bytes", tensor->data.size()}});
}

Json signature_json(preflite::Signature signature) {
  const auto entry_json = [](preflite::TensorMap entry) {
    return Json::object({{"name", view_of(entry.name())}, {"index", entry.tensor_index()}});
  };
  return Json::object({{"key", view_of(signature.key())},
                       {"subgraph", signature.subgraph_index()},
                       {"inputs", Json::array(signature.inputs(), entry_json)},
                       {"outputs", Json::array(signature.outputs(), entry_json)}});
}

Json model_json(const host::LoadedModel& loaded, const host::TflmTarget& target,
                const Arguments& arguments) {
  const host::Graph& graph = loaded.graph();
  const Verdict verdict(loaded, target);
  const preflite::Model model = graph.model();

  const auto subgraph_json = [](const host::SubgraphInfo& subgraph) {
    return Json::object({{"name", subgraph.name},
                         {"operators", subgraph.nodes.size()},
                         {"tensors", subgraph.tensors.size()}});
  };
  const auto op_json = [](const auto& entry) {
    return Json::object({{"name", entry.first},
                         {"count", entry.second.nodes.size()},
                         {"version", entry.second.version()}});
  };
  const auto metadata_json = [](preflite::Metadata entry) {
    return Json::object({{"name", view_of(entry.name())}, {"bytes", entry.data().size()}});
  };
  const auto layer_json = [&](const host::Node* node) {
    return Json::object({{"subgraph", node->subgraph},
                         {"index", node->index},
                         {"op", node->op},
                         {"name", node->label()},
                         {"inputs", Json::array(node->view.inputs())},
                         {"outputs", Json::array(node->view.outputs())},
                         {"options", host::options_of(*node)},
                         {"parameters", host::parameters_of(graph, *node)},
                         {"macs", host::macs_of(*node)}});
  };
  const std::optional<host::Release> oldest = host::oldest_release(graph);
  Json json = Json::object({{"model", graph.name()},
                            {"description", view_of(model.description())},
                            {"schema_version", model.version()},
                            {"converter_version", or_null(host::converter_version(model))},
                            {"min_runtime_version", or_null(host::stated_runtime(model))},
                            {"oldest_runtime", oldest ? Json(host::to_string(*oldest)) : Json()},
                            {"subgraphs", Json::array(graph.subgraphs(), subgraph_json)},
                            {"signatures", Json::array(model.signatures(), signature_json)},
                            {"inputs", Json::array(graph.main().inputs, tensor_json)},
                            {"outputs", Json::array(graph.main().outputs, tensor_json)},
                            {"ops", Json::array(host::op_usage({&graph}), op_json)},
                            {"parameters", host::parameters_of(graph)},
                            {"macs", host::macs_of(graph)},
                            {"has_dynamic_input", host::dynamic_input(graph) != nullptr},
                            {"bytes", model.bytes().size()},
                            {"weight_bytes", host::flash_split(graph).weights},
                            {"arena_bytes", verdict.arena.arena_bytes},
                            {"arena", arena_json(verdict.arena)},
                            {"head_bytes", verdict.plan.head_bytes},
                            {"npu", or_null(host::npu_name(host::compiled_npu(graph)))},
                            {"findings", findings_json(verdict.findings)},
                            {"judged_against", verdict.judged_against},
                            {"metadata", Json::array(model.metadata(), metadata_json)}});
  json.set("tflite_metadata", app_metadata_json(host::read_app_metadata(model)));
  if (arguments.has("--layers")) json.set("layers", Json::array(graph.nodes(), layer_json));
  if (arguments.has("--tensors")) json.set("tensors", Json::array(graph.tensors(), tensor_json));
  return json;
}

std::string short_table(std::vector<Row> rows) {
  constexpr size_t kMostRows = 17;
  const size_t count = rows.size();
  rows.resize(std::min(count, kMostRows));
  return table_text(rows) + (count > kMostRows
                                 ? cat("and ", count - kMostRows, " more; --json lists them all\n")
                                 : "");
}

// A layer's first five cells make a line, and the long ones go under it.
std::string layers_text(const host::Graph& graph) {
  constexpr size_t kShortCells = 5;
  const std::vector<Row> rows = layer_rows(graph);
  std::vector<Row> heads;
  for (const Row& row : rows) heads.emplace_back(row.begin(), row.begin() + kShortCells);

  std::string text;
  size_t at = 0;
  for (const std::string& line : lines_of(table_text(heads))) {
    text += cat(line, "\n");
    for (size_t cell = kShortCells; at != 0 && cell < rows[at].size(); ++cell) {
      if (!rows[at][cell].empty())
        text += cat("        ", lower(rows[0][cell]), ": ", host::printable(rows[at][cell]), "\n");
    }
    ++at;
  }
  return text;
}

std::string model_text(const host::LoadedModel& model, const host::TflmTarget& target,
                       const Arguments& arguments) {
  const host::Graph& graph = model.graph();
  const std::vector<Row> metadata = metadata_rows(host::read_app_metadata(graph.model()));
  return cat(host::printable(graph.name()), "\n",
             table_text(summary_rows(graph, Verdict(model, target)), "  "), "\n",
             metadata.empty() ? "" : cat("TFLite Metadata\n", table_text(metadata, "  "), "\n"),
             short_table(io_rows(graph)), "\n", short_table(op_rows(graph)),
             arguments.has("--layers") ? "\n" + layers_text(graph) : "",
             arguments.has("--tensors") ? "\n" + table_text(tensor_rows(graph)) : "");
}

ExitCode run_inspect(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--html"});
  const host::TflmTarget target = tflm_target_of(arguments);
  const std::vector<std::string> paths = model_paths(arguments);
  if (paths.size() == 1 && !is_folder(arguments.operands()[0])) {
    const host::LoadedModel model = load_model(paths[0], arguments);
    if (arguments.has("--json")) {
      emit_json(arguments, model_json(model, target, arguments));
    } else {
      emit(arguments, arguments.has("--html") ? html_page(model, target)
                                              : model_text(model, target, arguments));
    }
    return kFine;
  }
  arguments.refuse({"--html"}, "for several models: it writes one page for one model");
  // Options that are blobs are borrowed until they are written.
  std::vector<host::LoadedModel> kept;
  std::vector<std::string> texts;
  Json models = Json::array();
  const host::Findings failures = for_each_path(paths, [&](const std::string& path) {
    if (arguments.has("--json"))
      return models.push(
          model_json(kept.emplace_back(load_model(path, arguments)), target, arguments));
    texts.push_back(model_text(load_model(path, arguments), target, arguments));
  });
  if (arguments.has("--json")) {
    emit_json(
        arguments,
        Json::object().set("models", std::move(models)).set("findings", findings_json(failures)));
  } else {
    emit(arguments, join(texts, "\n"));
  }
  return exit_code_for(failures);
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "MODEL...",
          "Summarize a model on one screen, or as a web page.",
          "model.tflite --html -o model.html",
          with_target_options(
              {{"--layers", "", "list each layer's tensors, options, parameters and MACs"},
               {"--tensors", "", "list each tensor"},
               {"--html", "", "write one self-contained page, with the graph and the arena drawn"},
               kJsonOption}),
          run_inspect};
}

}  // namespace cli
