#include "model_views.hpp"

#include <preflite/host/health.hpp>
#include <preflite/host/quant.hpp>
#include <preflite/host/release.hpp>
#include <preflite/host/summary.hpp>

#include "arena_views.hpp"

namespace cli {

using host::TensorInfo;
using host::view_of;

namespace {

std::string operands_text(const host::Operands& tensors) {
  std::vector<std::string> parts;
  for (const TensorInfo* tensor : tensors)
    parts.push_back(tensor == nullptr ? "none"
                                      : cat("#", tensor->index, " ", tensor->type_and_shape()));
  return join(parts);
}

std::string signature_text(preflite::Signature signature) {
  std::vector<std::string> sides;
  for (const auto& side : {signature.inputs(), signature.outputs()}) {
    std::vector<std::string> names;
    for (const preflite::TensorMap entry : side) names.emplace_back(view_of(entry.name()));
    sides.push_back(first_few(names));
  }
  return cat(view_of(signature.key()), "(", sides[0], ") -> ", sides[1]);
}

}  // namespace

std::string quantization_text(const TensorInfo& tensor) {
  const preflite::Quantization quantization = tensor.view.quantization();
  if (quantization.is_per_channel())
    return cat(quantization.scales().size(), " scales along dimension ",
               quantization.quantized_dimension());
  if (quantization.scales().empty()) return quantization ? "blockwise" : "";
  return cat("scale ", quantization.scales()[0], ", zero point ",
             host::zero_point_at(quantization, 0));
}

std::string options_text(const host::Node& node) {
  const host::Json options = host::brief_options_of(node);
  std::vector<std::string> parts;
  for (size_t i = 0; i < options.keys().size(); ++i) {
    const std::string value = options.items()[i].compact();
    parts.push_back(
        cat(options.keys()[i], "=", value[0] == '"' ? options.items()[i].text() : value));
  }
  return join(parts, " ");
}

std::string add_call_text(const std::string& op, const host::TflmTarget& target) {
  const std::string call = host::add_call_for(op, target);
  return call.empty() ? "none: TFLM has no kernel" : call;
}

bool Verdict::reads_weights_of(const host::Graph& graph) {
  constexpr uint64_t kMostWeightBytes = 32 << 20;
  return host::flash_split(graph).weights <= kMostWeightBytes;
}

Verdict::Verdict(const host::LoadedModel& model, const host::TflmTarget& target)
    : plan(host::plan_arena(model.graph(), target.build)),
      arena(host::size_arena(model.graph(), target)),
      names_library(target.build.library != preflite::KernelLibrary::kUnstated),
      findings(host::check_tflm(model.graph(), target, plan)),
      judged_against(host::describe_target(target.build)) {
  if (reads_weights_of(model.graph())) {
    host::extend(findings, host::check_values(model.graph()));
  } else {
    judged_against += "; not against the weights' values, which `check` reads";
  }
  host::extend(findings, model.array_findings());
  host::sort_findings(findings);
}

std::vector<Row> summary_rows(const host::Graph& graph, const Verdict& verdict) {
  const preflite::Model model = graph.model();
  const host::FlashSplit flash = host::flash_split(graph);
  const std::optional<host::Release> oldest = host::oldest_release(graph);
  const auto or_unknown = [](const std::string& text) {
    return text.empty() ? "not recorded" : text;
  };
  std::vector<std::string> subgraphs;
  std::vector<std::string> signatures;
  std::vector<std::string> metadata;
  for (const host::SubgraphInfo& subgraph : graph.subgraphs()) {
    subgraphs.push_back(
        cat(subgraph.name.empty() ? cat("#", subgraphs.size()) : std::string(subgraph.name), " (",
            counted(subgraph.nodes.size(), "operator"), ", ",
            counted(subgraph.tensors.size(), "tensor"), ")"));
  }
  for (const preflite::Signature signature : model.signatures())
    signatures.push_back(signature_text(signature));
  for (const preflite::Metadata entry : model.metadata())
    metadata.push_back(cat(view_of(entry.name()), " (", entry.data().size(), " B)"));
  const std::string caveat =
      dynamic_caveat(graph).empty() ? "" : cat(" (", dynamic_caveat(graph), ")");
  std::vector<Row> rows = {
      {"description", or_unknown(std::string(view_of(model.description()).substr(0, 400)))},
      {"schema", cat("version ", model.version())},
      {"converter", or_unknown(host::converter_version(model))},
      {"min runtime", cat(or_unknown(host::stated_runtime(model)),
                          oldest && oldest != host::parse_release(host::stated_runtime(model))
                              ? "; its ops need " + host::to_string(*oldest)
                              : "")},
      {"subgraphs", first_few(subgraphs)},
      {"signatures", first_few(signatures)},
      {"metadata", first_few(metadata)},
      {"parameters", grouped(host::parameters_of(graph))},
      {"MACs", grouped(host::macs_of(graph)) + caveat},
      {"bytes", cat(grouped(flash.total), " (", grouped(flash.weights), " of weights)")},
      {"arena", cat(arena_headline(verdict.arena), "; its head is ", verdict.plan.head_bytes,
                    verdict.names_library ? "" : " on the reference kernels", caveat)}};
  if (const std::string npu = host::npu_name(host::compiled_npu(graph)); !npu.empty())
    rows.push_back({"compiled for", npu});
  const std::string tally = verdict.findings.empty() ? "ok" : findings_tally(verdict.findings);
  rows.push_back({"check", cat(tally, ", against ", verdict.judged_against)});
  return rows;
}

std::vector<Row> io_rows(const host::Graph& graph) {
  std::vector<Row> rows = {{"I/O", "NAME", "TYPE", "SHAPE", "QUANTIZATION"}};
  for (const auto& [side, tensors] :
       {std::pair("input ", &graph.main().inputs), std::pair("output ", &graph.main().outputs)}) {
    for (size_t i = 0; i < tensors->size(); ++i) {
      const TensorInfo& tensor = *(*tensors)[i];
      rows.push_back({cat(side, i), tensor.label(), host::type_name(tensor.type),
                      tensor.shape_text(), quantization_text(tensor)});
    }
  }
  return rows;
}

std::vector<Row> op_rows(const host::Graph& graph, const host::TflmTarget* target) {
  std::vector<std::pair<std::string, host::OpUse>> uses;
  for (auto& entry : host::op_usage({&graph})) uses.emplace_back(std::move(entry));
  std::stable_sort(uses.begin(), uses.end(), [](const auto& a, const auto& b) {
    return a.second.nodes.size() > b.second.nodes.size();
  });
  std::vector<Row> rows = {{"OP", "COUNT", "MACS"}};
  if (target != nullptr) rows[0].emplace_back("METHOD");
  for (const auto& [op, use] : uses) {
    rows.push_back({op, cat(use.nodes.size()), grouped(host::macs_of(use.nodes))});
    if (target != nullptr) rows.back().push_back(add_call_text(op, *target));
  }
  return rows;
}

std::vector<Row> layer_rows(const host::Graph& graph) {
  std::vector<Row> rows = {
      {"NODE", "OP", "PARAMETERS", "MACS", "NAME", "INPUTS", "OUTPUTS", "OPTIONS"}};
  for (const host::Node* node : graph.nodes()) {
    rows.push_back({place_text(node->subgraph, node->index), node->op,
                    grouped(host::parameters_of(graph, *node)), grouped(host::macs_of(*node)),
                    node->label(), operands_text(node->inputs), operands_text(node->outputs),
                    options_text(*node)});
  }
  return rows;
}

std::vector<Row> tensor_rows(const host::Graph& graph) {
  std::vector<Row> rows = {{"TENSOR", "TYPE", "SHAPE", "DATA", "QUANTIZATION", "NAME"}};
  for (const TensorInfo* tensor : graph.tensors()) {
    rows.push_back({place_text(tensor->subgraph, tensor->index), host::type_name(tensor->type),
                    tensor->shape_text(), tensor->data.empty() ? "" : grouped(tensor->data.size()),
                    quantization_text(*tensor),
                    tensor->name.empty() ? "(no name)" : std::string(tensor->name)});
  }
  return rows;
}

}  // namespace cli
