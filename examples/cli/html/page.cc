#include "page.hpp"

#include <preflite/host/health.hpp>
#include <set>

#include "../arena_views.hpp"
#include "../metadata_views.hpp"
#include "../model_views.hpp"
#include "script.hpp"
#include "style.hpp"

namespace cli {

namespace {

using host::markup_text;

// On a narrow screen a wide table's rows become cards, for which each cell carries its heading.
std::string table_html(const std::vector<Row>& rows, const std::string& id) {
  constexpr size_t kMostNarrowColumns = 3;
  const std::set<std::string> numeric = {"NODE", "COUNT", "PARAMETERS", "MACS", "BYTES", "OFFSET"};
  const auto style = [&](size_t column) {
    return numeric.count(rows[0][column]) != 0 ? " class=\"number\"" : "";
  };
  const bool is_wide = rows[0].size() > kMostNarrowColumns;
  std::string html =
      cat("<table id=\"", id, "\"", is_wide ? " class=\"wide\"" : "", "><thead><tr>");
  for (size_t i = 0; i < rows[0].size(); ++i)
    html += cat("<th", style(i), ">",
                id == "layers" ? "<button>" + rows[0][i] + "</button>" : rows[0][i], "</th>");
  html += "</tr></thead><tbody>\n";
  for (size_t at = 1; at < rows.size(); ++at) {
    html += "<tr>";
    for (size_t i = 0; i < rows[at].size(); ++i)
      html += cat("<td", style(i), is_wide ? cat(" data-heading=\"", rows[0][i], "\"") : "", ">",
                  markup_text(rows[at][i]), "</td>");
    html += "</tr>\n";
  }
  return html + "</tbody></table>";
}

std::string summary_html(const std::vector<Row>& rows) {
  std::string html = "<table>\n";
  for (const Row& row : rows)
    html += cat("<tr><td class=\"dim label\">", row[0], "</td><td>", markup_text(row[1]),
                "</td></tr>\n");
  return html + "</table>";
}

std::string node_link(uint32_t subgraph, uint32_t index) {
  const std::string place = place_text(subgraph, index);
  return cat("<a href=\"#graph\" data-pick=\"", place, "\">node ", place, "</a>");
}

// The graph marks them all, however many there are.
std::string linked_message(const host::Finding& finding) {
  constexpr size_t kMostLinks = 40;
  std::vector<std::string> links;
  for (size_t i = 0; i < std::min(finding.nodes.size(), kMostLinks); ++i)
    links.push_back(node_link(finding.nodes[i].subgraph, finding.nodes[i].index));
  const std::string rest = finding.nodes.size() > kMostLinks
                               ? cat(" and ", finding.nodes.size() - kMostLinks, " more")
                               : "";
  return cat(markup_text(finding.message), links.empty() ? "" : cat(" (", join(links), rest, ")"),
             " <span class=\"dim\">[", finding.code, "]</span>");
}

std::string findings_html(const host::Findings& findings) {
  std::string html = findings.empty() ? "<p>Nothing found.</p>" : "";
  for (const FoldedFinding& folded : folded_findings(findings)) {
    const host::Finding& finding = *folded.finding;
    const char* severity = host::severity_name(finding.severity);
    html += cat(
        "<div class=\"finding ", severity, "\"><p><b>", severity, ":</b> ", linked_message(finding),
        "</p>",
        finding.fix.empty() ? "" : cat("<p class=\"dim\">fix: ", markup_text(finding.fix), "</p>"));
    for (const host::Finding* symptom : folded.symptoms)
      html += cat("<p class=\"dim\">so: ", linked_message(*symptom), "</p>");
    html += "</div>\n";
  }
  return html;
}

// Those of `check`, and those of `weights` that it lacks.
host::Findings page_findings(const host::Graph& graph, const Verdict& verdict) {
  host::Findings findings = verdict.findings;
  std::set<std::string> said;
  for (const host::Finding& finding : findings) said.insert(finding.message);
  for (const host::Finding& finding : Verdict::reads_weights_of(graph)
                                          ? host::check_health(graph).findings
                                          : host::check_quantization(graph)) {
    if (said.count(finding.message) == 0) findings.push_back(finding);
  }
  host::sort_findings(findings);
  return findings;
}

LayerFindings by_layer(const host::Findings& findings) {
  LayerFindings layers;
  for (const host::Finding& finding : findings) {
    for (const host::NodeRef& node : finding.nodes)
      layers[{node.subgraph, node.index}].push_back(&finding);
  }
  return layers;
}

// A panel that may scroll takes the focus, so that keys can scroll it.
std::string section(const std::string& heading, const char* style, const std::string& body) {
  const bool scrolls = ends_with(style, "long") || ends_with(style, "picture");
  return cat("<section><h2>", heading, "</h2><div class=\"", style, "\"",
             scrolls ? " tabindex=\"0\"" : "", ">", body, "</div></section>\n");
}

std::string graph_section(const host::Graph& graph, const host::Node* peak,
                          const LayerFindings& findings) {
  std::string pictures;
  size_t index = 0;
  for (const host::SubgraphInfo& subgraph : graph.subgraphs()) {
    if (graph.subgraphs().size() > 1)
      pictures += cat("<h3>Subgraph ", index++, " ", markup_text(subgraph.name), "</h3>");
    pictures += graph_svg(subgraph, peak, findings);
  }
  return cat(
      "<section id=\"graph\"><h2>Graph</h2><p><input id=\"search\" type=\"search\" "
      "aria-label=\"Find a layer\" "
      "placeholder=\"Find a node, op or name\"> <span id=\"matches\" class=\"dim\" "
      "role=\"status\"></span></p>",
      graph_legend(), "<div class=\"beside\"><div class=\"panel picture\">", pictures,
      "</div><aside id=\"details\" class=\"panel\" tabindex=\"0\" aria-label=\"The picked layer\" "
      "aria-live=\"polite\">"
      "<p class=\"dim\">Pick a layer to see its tensors and scales. In the graph and in the table "
      "of layers, the arrow "
      "keys go from one to the next.</p></aside></div></section>\n");
}

std::string alive_section(const host::ArenaPlan& plan) {
  constexpr size_t kMostRows = 200;
  if (plan.peak_node == nullptr) return "";
  const size_t count = plan.alive_at_peak().size();
  return section(
      cat("Alive at the peak: ", grouped(plan.peak_bytes), " bytes <span class=\"dim\">at ",
          node_link(plan.peak_node->subgraph, plan.peak_node->index), "</span>"),
      "panel long",
      table_html(alive_rows(plan, kMostRows), "alive") +
          (count > kMostRows ? cat("<p>and ", count - kMostRows, " smaller ones</p>") : ""));
}

}  // namespace

std::string html_page(const host::LoadedModel& model, const host::TflmTarget& target) {
  const host::Graph& graph = model.graph();
  const Verdict verdict(model, target);
  const host::ArenaPlan& plan = verdict.arena.head;
  const host::Findings findings = page_findings(graph, verdict);
  const LayerFindings of_layers = by_layer(findings);
  const std::vector<Row> metadata = metadata_rows(host::read_app_metadata(graph.model()));
  const std::vector<Row> ops = op_rows(graph, &target);

  const std::string on_build = cat(" <span class=\"dim\">on ",
                                   markup_text(host::target_name(verdict.arena.build)), "</span>");
  const std::string title = markup_text(graph.name().substr(graph.name().find_last_of("/\\") + 1));
  return cat(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
      title, "</title>\n<style>", kPageStyle, "</style></head>\n<body><h1>", title,
      "</h1>\n<div class=\"pair\"><div>",
      section("Summary", "panel", summary_html(summary_rows(graph, verdict))),
      metadata.empty() ? "" : section("TFLite Metadata", "panel", summary_html(metadata)),
      "</div><div>",
      section("Inputs and outputs", "panel long", table_html(io_rows(graph), "ends")),
      section(cat("Ops <span class=\"dim\">for a MicroMutableOpResolver&#60;",
                  std::max<size_t>(ops.size() - 1, 1), "&#62;</span>"),
              "panel long", table_html(ops, "ops")),
      "</div></div>\n", section("Findings", "findings", findings_html(findings)),
      graph_section(graph, plan.peak_node, of_layers), "<div class=\"pair\">",
      section(cat("Arena head: ", grouped(plan.head_bytes), " bytes", on_build), "panel picture",
              arena_svg(plan)),
      "<div>", alive_section(plan),
      section(cat("Arena: ", grouped(verdict.arena.arena_bytes), " bytes", on_build), "panel",
              table_html(arena_part_rows(verdict.arena), "parts")),
      section("Its three peaks", "panel", table_html(arena_peak_rows(verdict.arena), "peaks")),
      "</div></div>\n", section("Layers", "panel long", table_html(layer_rows(graph), "layers")),
      layer_details(graph, target, of_layers), "<script>", kPageScript,
      "</script></body></html>\n");
}

}  // namespace cli
