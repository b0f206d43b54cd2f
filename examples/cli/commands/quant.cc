#include <iostream>
#include <preflite/host/records.hpp>

#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

using host::Json;

Json row_json(const host::QuantRow& row) {
  return Json::object({{"tensor", row.tensor->name},
                       {"scale", row.scale},
                       {"zero_point", row.zero_point},
                       {"channel", row.channel},
                       {"type", host::type_name(row.tensor->type)},
                       {"subgraph", row.tensor->subgraph},
                       {"tensor_index", row.tensor->index},
                       {"node", row.layer != nullptr ? Json(row.layer->index) : Json()},
                       {"op", row.layer != nullptr ? Json(row.layer->op) : Json()}});
}

ExitCode run_quant(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--csv"});
  arguments.refuse({arguments.has("--against") ? "--csv" : "--tolerance"},
                   arguments.has("--against") ? "with --against" : "without --against");
  if (!arguments.has("--against"))
    arguments.refuse({"--ignore", "--fail-on", "--sarif", "--github"}, "without --against");
  Judge judge(arguments);
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  const host::Findings warnings = host::check_quantization(model.graph());
  if (arguments.has("--against")) {
    const InputFile file(arguments.get("--against"));
    host::RecordsOptions options;
    options.tolerance = arguments.share("--tolerance", options.tolerance);
    options.folds_channels = !arguments.has("--json");
    host::RecordsReport report = host::compare_records_file(model.graph(), file.text(), options);
    host::extend(report.findings, warnings);
    return judge.tell(judge.without_ignored(report.findings),
                      "ok: the model agrees with " + counted(report.record_count, "record"));
  }
  const std::vector<host::QuantRow> rows = host::quant_rows(model.graph());
  if (arguments.has("--json")) {
    emit_json(arguments, Json::object()
                             .set("rows", Json::array(rows, row_json))
                             .set("findings", findings_json(warnings)));
  } else {
    emit(arguments, host::quant_csv(rows));
    std::cerr << findings_text(warnings, false)
              << (rows.empty() ? "note: no tensor of the model has a scale\n" : "");
  }
  return kFine;
}

}  // namespace

Command quant_command() {
  return {"quant",
          "MODEL",
          "Export the scales and zero points, or compare them with records.",
          "model.tflite --against records.csv --tolerance 1%",
          with_judge_options(
              {{"--against", "FILE",
                "CSV with the columns tensor, scale, zero_point and optionally channel"},
               {"--tolerance", "SHARE", "how far a scale may be from its record (default 0.0001)"},
               {"--csv", "", "write CSV (the default)"}}),
          run_quant};
}

}  // namespace cli
