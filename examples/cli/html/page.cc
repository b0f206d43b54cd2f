#include "page.hpp"

#include <preflite/host/quant.hpp>
#include <preflite/host/tflm_check.hpp>
#include <set>

#include "../arena_views.hpp"
#include "../model_views.hpp"
#include "assets.hpp"

namespace cli {

namespace {

using host::markup_text;

std::string table_html(const std::vector<Row>& rows, bool is_sortable = false) {
  const std::set<std::string> numeric = {"NODE", "COUNT", "PARAMETERS", "MACS", "BYTES"};
  const auto style = [&](size_t column) {
    return numeric.count(rows[0][column]) != 0 ? " class=\"number\"" : "";
  };
  std::string html = is_sortable ? "<table id=\"layers\"><thead><tr>" : "<table><thead><tr>";
  for (size_t i = 0; i < rows[0].size(); ++i)
    html += cat("<th", style(i), ">",
                is_sortable ? "<button>" + rows[0][i] + "</button>" : rows[0][i], "</th>");
  html += "</tr></thead><tbody>\n";
  for (size_t at = 1; at < rows.size(); ++at) {
    html += "<tr>";
    for (size_t i = 0; i < rows[at].size(); ++i)
      html += cat("<td", style(i), ">", markup_text(rows[at][i]), "</td>");
    html += "</tr>\n";
  }
  return html + "</tbody></table>";
}

std::string summary_html(const std::vector<Row>& rows) {
  std::string html = "<table>\n";
  for (const Row& row : rows)
    html += cat("<tr><td class=\"dim\">", row[0], "</td><td>", markup_text(row[1]), "</td></tr>\n");
  return html + "</table>";
}

std::string findings_html(const host::Findings& findings) {
  std::string html = findings.empty() ? "<p>Nothing found.</p>" : "";
  for (const FoldedFinding& folded : folded_findings(findings)) {
    const host::Finding& finding = *folded.finding;
    const char* severity = host::severity_name(finding.severity);
    html += cat("<div class=\"finding ", severity, "\"><p><b>", severity, ":</b> ",
                markup_text(finding_headline(finding)), " <span class=\"dim\">[", finding.code,
                "]</span></p><p class=\"dim\">fix: ", markup_text(finding.fix), "</p>");
    for (const host::Finding* symptom : folded.symptoms)
      html += cat("<p class=\"dim\">so: ", markup_text(finding_headline(*symptom)), " [",
                  symptom->code, "]</p>");
    html += "</div>\n";
  }
  return html;
}

std::string graphs_html(const host::Graph& graph, const host::Node* peak) {
  std::string html;
  size_t index = 0;
  for (const host::SubgraphInfo& subgraph : graph.subgraphs()) {
    if (graph.subgraphs().size() > 1)
      html += cat("<h3>Subgraph ", index++, " ", markup_text(subgraph.name), "</h3>");
    html += graph_svg(subgraph, peak);
  }
  return html;
}

std::string section(const std::string& heading, const char* style, const std::string& body) {
  return cat("<section><h2>", heading, "</h2><div class=\"", style, "\">", body,
             "</div></section>\n");
}

}  // namespace

std::string html_page(const host::LoadedModel& model, const host::TflmTarget& target) {
  const host::Graph& graph = model.graph();
  const Verdict verdict(model, target);
  const host::ArenaPlan& plan = verdict.arena.head;
  host::Findings findings = verdict.findings;
  host::extend(findings, host::check_quantization(graph));

  host::sort_findings(findings);

  const std::string on_build = cat(" <span class=\"dim\">on ",
                                   markup_text(host::target_name(verdict.arena.build)), "</span>");
  const std::string title = markup_text(graph.name().substr(graph.name().find_last_of("/\\") + 1));
  return cat(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
      title, "</title>\n<style>", kPageStyle, "</style></head>\n<body><h1>", title,
      "</h1>\n<div class=\"pair\">",
      section("Summary", "panel", summary_html(summary_rows(graph, verdict))), "<div>",
      section("Inputs and outputs", "panel long", table_html(io_rows(graph))),
      section("Ops", "panel long", table_html(op_rows(graph))), "</div></div>\n",
      section("Findings", "findings", findings_html(findings)), "<div class=\"pair\">",
      section("Graph<input id=\"search\" type=\"search\" aria-label=\"Find a layer\" "
              "placeholder=\"Find a node, op or name\">",
              "panel picture", graphs_html(graph, plan.peak_node)),
      section(cat("Arena head: ", grouped(plan.head_bytes), " bytes", on_build), "panel picture",
              arena_svg(plan)),
      "</div>\n<div class=\"pair\">",
      section(cat("Arena: ", grouped(verdict.arena.arena_bytes), " bytes", on_build), "panel",
              table_html(arena_part_rows(verdict.arena))),
      section("Its three peaks", "panel", table_html(arena_peak_rows(verdict.arena))), "</div>\n",
      section("Layers", "panel long", table_html(layer_rows(graph), true)), "<script>", kPageScript,
      "</script></body></html>\n");
}

}  // namespace cli
