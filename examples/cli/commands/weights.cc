#include <iomanip>
#include <preflite/host/health.hpp>
#include <preflite/host/weights.hpp>
#include <sstream>

#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../output.hpp"
#include "../render.hpp"

namespace cli {

namespace {

host::Json tensor_stats_json(const host::TensorInfo& tensor, const host::WeightStats& stats) {
  const auto value = [&](double number) {
    return stats.count == 0 ? host::Json() : host::Json(number);
  };
  return host::Json::object({{"name", tensor.name},
                             {"subgraph", tensor.subgraph},
                             {"index", tensor.index},
                             {"type", host::type_name(tensor.type)},
                             {"shape", host::Json::array(tensor.shape)},
                             {"count", stats.count},
                             {"min", value(stats.minimum)},
                             {"max", value(stats.maximum)},
                             {"mean", value(stats.mean)},
                             {"zero_share", value(stats.zero_share)}});
}

host::Json health_json(const host::WeightHealth& row) {
  return tensor_stats_json(*row.tensor, row.stats)
      .set("node", row.layer->index)
      .set("op", row.layer->op)
      .set("was_read", row.was_read)
      .set("nans", row.nan_count)
      .set("infinities", row.infinite_count)
      .set("channels", row.channel_count)
      .set("dead_channels", row.dead_channel_count);
}

Row health_row(const host::WeightHealth& row) {
  const auto figure = [&](double number) {
    std::ostringstream text;
    text << std::setprecision(3) << number;
    return row.stats.count == 0 ? "" : text.str();
  };
  std::vector<std::string> faults;
  if (!row.was_read) faults.emplace_back("not read");
  if (row.nan_count != 0) faults.push_back(cat(row.nan_count, " NaN"));
  if (row.infinite_count != 0) faults.push_back(cat(row.infinite_count, " infinite"));
  if (row.dead_channel_count != 0)
    faults.push_back(cat(row.dead_channel_count, "/", row.channel_count, " dead"));
  return {place_text(row.tensor->subgraph, row.tensor->index),
          place_text(row.layer->subgraph, row.layer->index),
          row.layer->op,
          row.tensor->type_and_shape(),
          figure(row.stats.minimum),
          figure(row.stats.maximum),
          figure(row.stats.mean),
          row.stats.count == 0 ? "" : figure(100 * row.stats.zero_share) + "%",
          join(faults),
          clipped(row.tensor->name, 40)};
}

ExitCode tell_health(const Arguments& arguments) {
  arguments.refuse({"--npy"}, "without TENSOR");
  if (ends_with(lower(arguments.get("-o")), ".npy"))
    throw UsageError("a .npy file holds one tensor; give TENSOR");
  Judge judge(arguments);
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  const host::ModelHealth health = host::check_health(model.graph());
  VerdictNotes notes;
  if (arguments.has("--json")) {
    notes.members.set("weights", host::Json::array(health.weights, health_json));
  } else {
    std::vector<Row> rows = {
        {"TENSOR", "NODE", "OP", "TYPE", "MIN", "MAX", "MEAN", "ZEROS", "FAULTS", "NAME"}};
    for (const host::WeightHealth& row : health.weights) rows.push_back(health_row(row));
    notes.preface = health.weights.empty() ? "the model has no weights\n" : table_text(rows) + "\n";
  }
  return judge.tell(judge.without_ignored(health.findings), "ok: nothing found", false, notes);
}

ExitCode run_weights(const Arguments& arguments) {
  if (arguments.operands().size() == 1) return tell_health(arguments);
  arguments.refuse({"--ignore", "--fail-on", "--sarif", "--github"}, "with TENSOR");
  arguments.at_most_one_of({"--npy", "--json"});
  arguments.at_most_one_of({"--npy", "--stats"});
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  const host::TensorInfo& tensor = host::find_tensor(model.graph(), arguments.operands()[1]);
  const host::Weights weights(model.graph(), tensor, arguments.has("--dequantize"));
  const bool names_npy = ends_with(lower(arguments.get("-o")), ".npy");
  if (arguments.has("--npy") ||
      (names_npy && !arguments.has("--json") && !arguments.has("--stats"))) {
    if (arguments.get("-o", "-") == "-" && is_terminal(stdout))
      throw UsageError("a .npy file is binary; give -o FILE, or redirect it");
    write_output(arguments.get("-o"), [&](std::ostream& out) { weights.write_npy(out); });
    return kFine;
  }
  const host::WeightStats stats = weights.stats();
  if (arguments.has("--json")) {
    emit_json(arguments, tensor_stats_json(tensor, stats));
  } else {
    std::vector<Row> rows = {
        {"tensor", tensor.label()},
        {"type", tensor.type_and_shape() + (arguments.has("--dequantize") ? ", dequantized" : "")},
        {"count", cat(stats.count)},
        {"min", cat(stats.minimum)},
        {"max", cat(stats.maximum)},
        {"mean", cat(stats.mean)},
        {"zeros", cat(std::round(stats.zero_share * 1e4) / 100, "%")}};
    if (stats.count == 0) rows.resize(3);
    emit(arguments, table_text(rows));
  }
  return kFine;
}

}  // namespace

Command weights_command() {
  return {
      "weights",
      "MODEL [TENSOR]",
      "Judge the health of all weights, or show or export one tensor.\nTENSOR is a name, an "
      "index, or subgraph:index.",
      "model.tflite 3 --dequantize -o filter.npy",
      with_judge_options(
          {{"--dequantize", "", "real values in place of the stored ones"},
           {"--npy", "", "write a .npy file; -o FILE.npy implies it"},
           {"--stats", "", "show the minimum, maximum, mean and share of zeros (the default)"}}),
      run_weights};
}

}  // namespace cli
