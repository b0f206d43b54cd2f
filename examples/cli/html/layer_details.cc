#include <algorithm>
#include <preflite/host/summary.hpp>

#include "../model_views.hpp"
#include "page.hpp"

namespace cli {

namespace {

using host::markup_text;

std::string detail_line(const std::string& term, const std::string& html) {
  return html.empty() ? "" : cat("<dt>", term, "</dt><dd>", html, "</dd>");
}

std::string scales_text(const host::TensorInfo& tensor) {
  const preflite::Vector<float> scales = tensor.view.quantization().scales();
  if (scales.size() < 2) return quantization_text(tensor);
  float least = scales[0];
  float most = scales[0];
  for (const float scale : scales) {
    least = std::min(least, scale);
    most = std::max(most, scale);
  }
  return cat(quantization_text(tensor), ", from ", least, " to ", most);
}

std::string operand_lines(const char* side, const host::Operands& tensors) {
  std::string html;
  for (size_t at = 0; at < tensors.size(); ++at) {
    const host::TensorInfo* tensor = tensors[at];
    if (tensor == nullptr) continue;
    const std::string scales = scales_text(*tensor);
    html +=
        detail_line(cat(side, " ", at), cat("<span class=\"name\">", markup_text(tensor->label()),
                                            "</span><br>", markup_text(tensor->type_and_shape()),
                                            tensor->is_constant() ? ", constant" : "",
                                            scales.empty() ? "" : "<br>", scales));
  }
  return html;
}

std::string details_of(const host::Graph& graph, const host::Node& node,
                       const host::TflmTarget& target,
                       const std::vector<const host::Finding*>& findings) {
  constexpr size_t kLongestMessage = 400;
  const std::string place = place_text(node.subgraph, node.index);
  const auto figure = [](uint64_t number) { return number == 0 ? "" : grouped(number); };
  std::string html = cat("<template data-details=\"", place, "\"><h3>Node ", place, ": ",
                         markup_text(node.op), "</h3>");
  for (const host::Finding* finding : findings) {
    const char* severity = host::severity_name(finding->severity);
    html += cat("<p class=\"finding ", severity, "\"><b>", severity, ":</b> ",
                markup_text(clipped(finding->message, kLongestMessage)), "</p>");
  }
  return cat(
      html, "<dl>", operand_lines("input", node.inputs), operand_lines("output", node.outputs),
      detail_line("options", markup_text(options_text(node))),
      detail_line("parameters", figure(host::parameters_of(graph, node))),
      detail_line("MACs", figure(host::macs_of(node))),
      detail_line("method", markup_text(add_call_text(node.op, target))), "</dl></template>\n");
}

}  // namespace

std::string layer_details(const host::Graph& graph, const host::TflmTarget& target,
                          const LayerFindings& findings) {
  std::string html;
  for (const host::Node* node : graph.nodes()) {
    const auto found = findings.find({node->subgraph, node->index});
    html += details_of(graph, *node, target,
                       found != findings.end() ? found->second : LayerFindings::mapped_type());
  }
  return html;
}

}  // namespace cli
