#include <preflite/host/weights.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../output.hpp"
#include "../render.hpp"

namespace cli {

namespace {

ExitCode run_weights(const Arguments& arguments) {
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
    const auto value = [&](double number) {
      return stats.count == 0 ? host::Json() : host::Json(number);
    };
    emit_json(arguments, host::Json::object({{"name", tensor.name},
                                             {"subgraph", tensor.subgraph},
                                             {"index", tensor.index},
                                             {"type", host::type_name(tensor.type)},
                                             {"shape", host::Json::array(tensor.shape)},
                                             {"count", stats.count},
                                             {"min", value(stats.minimum)},
                                             {"max", value(stats.maximum)},
                                             {"mean", value(stats.mean)},
                                             {"zero_share", value(stats.zero_share)}}));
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
  return {"weights",
          "MODEL TENSOR",
          "Show a constant tensor's statistics, or write it for NumPy.\nTENSOR is a name, an "
          "index, or subgraph:index.",
          "model.tflite 3 --dequantize -o filter.npy",
          {{"--dequantize", "", "real values in place of the stored ones"},
           {"--npy", "", "write a .npy file; -o FILE.npy implies it"},
           {"--stats", "", "show the minimum, maximum, mean and share of zeros (the default)"},
           kJsonOption},
          run_weights};
}

}  // namespace cli
