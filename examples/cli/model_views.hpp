// A model's facts as table rows, which `inspect` shows as text and as HTML. Cells are not escaped.
#ifndef PREFLITE_CLI_MODEL_VIEWS_HPP_
#define PREFLITE_CLI_MODEL_VIEWS_HPP_

#include <preflite/host/loaded_model.hpp>
#include <preflite/host/tflm_check.hpp>
#include <vector>

#include "render.hpp"

namespace cli {

// What `check` says of a model.
struct Verdict {
  Verdict(const host::LoadedModel& model, const host::TflmTarget& target);

  // A summary stays quick and small however large the model is.
  static bool reads_weights_of(const host::Graph& graph);

  host::ArenaPlan plan;
  host::ArenaSize arena;
  bool names_library;  // If not, `plan` is that of the reference kernels.
  host::Findings findings;
  std::string judged_against;
};

// "scale 0.5, zero point 3", or the like for several; "" if it has none.
std::string quantization_text(const host::TensorInfo& tensor);

// "key=value key=value".
std::string options_text(const host::Node& node);

// "AddConv2D()", or that there is no such call.
std::string add_call_text(const std::string& op, const host::TflmTarget& target);

// Pairs of a label and a value.
std::vector<Row> summary_rows(const host::Graph& graph, const Verdict& verdict);

// These start with a row of headings.
std::vector<Row> io_rows(const host::Graph& graph);
// With a target, each op has the call that registers it.
std::vector<Row> op_rows(const host::Graph& graph, const host::TflmTarget* target = nullptr);
std::vector<Row> layer_rows(const host::Graph& graph);
std::vector<Row> tensor_rows(const host::Graph& graph);

}  // namespace cli

#endif  // PREFLITE_CLI_MODEL_VIEWS_HPP_
