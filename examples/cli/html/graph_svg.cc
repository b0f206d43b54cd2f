#include <algorithm>
#include <map>
#include <set>

#include "../render.hpp"
#include "page.hpp"

namespace cli {

namespace {

using host::markup_text;
using host::Node;
using host::TensorInfo;

constexpr size_t kBoxWidth = 200;
constexpr size_t kBoxHeight = 34;
constexpr size_t kLaneWidth = 232;
constexpr size_t kRankHeight = 54;
constexpr size_t kMargin = 12;

// A box is an input, a node or an output; they are listed in that order.
struct Box {
  std::string title;
  std::string subtitle;
  std::string attributes;
  const char* mark = "";
  std::vector<size_t> parents{};
  size_t rank = 0;
  size_t lane = 0;

  size_t x() const { return kMargin + lane * kLaneWidth; }
  size_t y() const { return kMargin + rank * kRankHeight; }
};

// A sign goes with each colour, for those who cannot tell them apart.
const char* mark_for(host::Severity severity) {
  return severity == host::Severity::kError     ? "&#215;"
         : severity == host::Severity::kWarning ? "!"
                                                : "i";
}

Box box_for(const Node& node, const Node* peak, const LayerFindings& findings) {
  const std::string place = place_text(node.subgraph, node.index);
  const auto found = findings.find({node.subgraph, node.index});
  const host::Finding* gravest = found != findings.end() ? found->second[0] : nullptr;
  const std::string severity =
      gravest != nullptr ? cat(" ", host::severity_name(gravest->severity)) : "";
  return {
      cat(place, " ", node.op), node.output(0) != nullptr ? node.output(0)->type_and_shape() : "",
      cat("class=\"box", node.weights() != nullptr ? " weighted" : "", &node == peak ? " peak" : "",
          severity, "\" data-node=\"", place, "\" role=\"button\" aria-label=\"node ", place, " ",
          markup_text(node.op), severity, "\""),
      gravest != nullptr ? mark_for(gravest->severity) : ""};
}

std::vector<Box> list_boxes(const host::SubgraphInfo& subgraph, const Node* peak,
                            const LayerFindings& findings) {
  std::vector<Box> boxes;
  std::map<const TensorInfo*, size_t> source;
  const auto add = [&](Box box, const host::Operands& reads, const host::Operands& writes) {
    std::set<size_t> seen;
    for (const TensorInfo* tensor : reads) {
      const auto found = source.find(tensor);
      if (tensor != nullptr && found != source.end() && seen.insert(found->second).second)
        box.parents.push_back(found->second);
    }
    for (const size_t parent : box.parents) box.rank = std::max(box.rank, boxes[parent].rank + 1);
    for (const TensorInfo* tensor : writes) source[tensor] = boxes.size();
    boxes.push_back(std::move(box));
  };
  for (const TensorInfo* tensor : subgraph.inputs)
    add({tensor->label(), tensor->type_and_shape(), "class=\"box io\""}, {}, {tensor});
  for (const Node& node : subgraph.nodes)
    add(box_for(node, peak, findings), node.inputs, node.outputs);
  for (const TensorInfo* tensor : subgraph.outputs)
    add({tensor->label(), tensor->type_and_shape(), "class=\"box io\""}, {tensor}, {});
  return boxes;
}

// A box that reads only constants moves down to just above its first reader. Then each takes its
// parent's lane if that is free, so that chains stay straight.
void lay_out(std::vector<Box>& boxes, size_t input_count) {
  std::vector<size_t> first_reader(boxes.size(), SIZE_MAX);
  for (const Box& box : boxes) {
    for (const size_t parent : box.parents)
      first_reader[parent] = std::min(first_reader[parent], box.rank);
  }
  std::vector<size_t> next_lane(boxes.size());
  for (const bool moved : {false, true}) {
    for (size_t i = 0; i < boxes.size(); ++i) {
      Box& box = boxes[i];
      if (moved != (i >= input_count && box.parents.empty() && first_reader[i] != SIZE_MAX))
        continue;
      if (moved) box.rank = first_reader[i] - 1;
      size_t wanted = box.parents.empty() ? 0 : SIZE_MAX;
      for (const size_t parent : box.parents) wanted = std::min(wanted, boxes[parent].lane);
      box.lane = std::max(next_lane[box.rank], wanted);
      next_lane[box.rank] = box.lane + 1;
    }
  }
}

// An edge that skips ranks runs down the gutter beside its source's lane, clear of the boxes.
std::string edge_path(const Box& from, const Box& to) {
  const size_t x0 = from.x() + kBoxWidth / 2;
  const size_t y0 = from.y() + kBoxHeight;
  const size_t x1 = to.x() + kBoxWidth / 2;
  const size_t middle = y0 + (kRankHeight - kBoxHeight) / 2;
  if (to.rank == from.rank + 1)
    return cat("M", x0, " ", y0, "C", x0, " ", middle, " ", x1, " ", middle, " ", x1, " ", to.y());
  const size_t gutter = from.x() + kBoxWidth + 8 + from.rank % 4 * 5;
  return cat("M", x0 + 60, " ", y0, "V", middle - 3, "H", gutter, "V", to.y() - 12, "H", x1 + 60,
             "V", to.y());
}

std::string label(const std::string& text) {
  constexpr size_t kLetters = 26;
  const std::string plain = host::printable(text);
  size_t end = std::min(plain.size(), kLetters);
  while (end < plain.size() && (plain[end] & 0xc0) == 0x80) --end;
  return markup_text(plain.substr(0, end)) + (end < plain.size() ? "&#8230;" : "");
}

}  // namespace

std::string graph_legend() {
  const auto key = [](const char* style, const char* mark, const char* meaning) {
    return cat("<li><span class=\"key ", style, "\">", mark, "</span> ", meaning, "</li>");
  };
  return cat("<ul id=\"legend\" aria-label=\"Legend\">",
             key("error", mark_for(host::Severity::kError), "error"),
             key("warning", mark_for(host::Severity::kWarning), "warning"),
             key("note", mark_for(host::Severity::kNote), "note"),
             key("peak", "", "the arena's peak"), key("weighted", "", "has weights"),
             key("io", "", "input or output"), key("chosen", "", "picked"), "</ul>");
}

std::string graph_svg(const host::SubgraphInfo& subgraph, const Node* peak,
                      const LayerFindings& findings) {
  std::vector<Box> boxes = list_boxes(subgraph, peak, findings);
  lay_out(boxes, subgraph.inputs.size());
  std::string edges;
  std::string shapes;
  size_t width = 0;
  size_t height = 0;
  for (const Box& box : boxes) {
    width = std::max(width, box.x() + kLaneWidth);
    height = std::max(height, box.y() + kBoxHeight + kMargin);
    for (const size_t parent : box.parents)
      edges += cat("<path d=\"", edge_path(boxes[parent], box), "\"/>\n");
    shapes += cat(
        "<g ", box.attributes, " transform=\"translate(", box.x(), " ", box.y(), ")\"><title>",
        markup_text(box.title + "  " + box.subtitle), "</title><rect width=\"", kBoxWidth,
        "\" height=\"", kBoxHeight, "\" rx=\"5\"/><text x=\"8\" y=\"14\">", label(box.title),
        "</text><text class=\"dim\" x=\"8\" y=\"28\">", label(box.subtitle), "</text>",
        *box.mark == '\0' ? ""
                          : cat("<circle cx=\"", kBoxWidth, "\" r=\"8\"/><text class=\"mark\" x=\"",
                                kBoxWidth, "\" y=\"4\">", box.mark, "</text>"),
        "</g>\n");
  }
  return cat("<svg class=\"graph\" role=\"group\" aria-label=\"Operator graph\" width=\"", width,
             "\" height=\"", height, "\">\n<g class=\"edges\">", edges, "</g>", shapes, "</svg>\n");
}

}  // namespace cli
