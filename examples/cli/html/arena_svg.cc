#include <algorithm>
#include <cmath>

#include "../render.hpp"
#include "page.hpp"

namespace cli {

using host::markup_text;

std::string arena_svg(const host::ArenaPlan& plan) {
  constexpr double kAxisWidth = 80;
  constexpr double kLeft = 4;
  constexpr double kTop = 28;
  constexpr double kHeight = 400;
  constexpr double kLeastWidth = 470;
  constexpr double kLeastStep = 5;
  if (!plan.is_placed) return "<p>Too many tensors are alive at once to draw them.</p>";
  if (plan.head_bytes == 0) return "<p>The head is empty.</p>";

  const auto steps = static_cast<double>(plan.steps.size());
  const double step = std::max(kLeastStep, std::floor(kLeastWidth / steps));
  const auto x_of = [&](int64_t at) {
    return kLeft + step * static_cast<double>(std::max<int64_t>(at, 0));
  };
  const auto y_of = [&](uint64_t offset) {
    return std::round(10 * (kTop + kHeight * (1 - static_cast<double>(offset) /
                                                      static_cast<double>(plan.head_bytes)))) /
           10;
  };
  const auto text = [](double x, double y, const char* anchor, const std::string& words) {
    return cat("<text x=\"", x, "\" y=\"", y, "\" text-anchor=\"", anchor, "\">",
               markup_text(words), "</text>\n");
  };
  const double right = kLeft + step * steps;

  std::string svg = cat("<svg class=\"arena\" role=\"img\" aria-label=\"Arena plan\" width=\"",
                        right + 16, "\" height=\"", kTop + kHeight + 42, "\">\n");
  // The axis is a picture of its own, which stays in view while the plan scrolls.
  std::string axis = cat("<svg class=\"axis\" width=\"", kAxisWidth, "\" height=\"",
                         kTop + kHeight + 42, "\">", text(kAxisWidth - 2, 12, "end", "bytes"));
  for (uint64_t quarter = 0; quarter <= 4; ++quarter) {
    const uint64_t offset = quarter == 4 ? plan.head_bytes : plan.head_bytes / 4 * quarter;
    svg += cat("<path class=\"grid\" d=\"M", kLeft, " ", y_of(offset), "H", right, "\"/>");
    axis += text(kAxisWidth - 2, y_of(offset) + 4, "end", grouped(offset));
  }
  const auto label_every = static_cast<size_t>(std::ceil(44 / step));
  for (size_t at = 1; at < plan.steps.size(); at += label_every) {
    const host::Node* node = plan.steps[at];
    if (node != nullptr)
      svg += text(x_of(static_cast<int64_t>(at)) + step / 2, kTop + kHeight + 16, "middle",
                  place_text(node->subgraph, node->index));
  }
  svg += text(kLeft, kTop + kHeight + 34, "start", "node, in running order");
  for (const host::ArenaBlock& block : plan.blocks) {
    if (block.last < 0) continue;
    const bool at_peak = block.first <= plan.peak_step && plan.peak_step <= block.last;
    const double top = y_of(block.offset + block.bytes);
    svg += cat("<rect class=\"block", at_peak ? " at-peak" : "", "\" x=\"", x_of(block.first),
               "\" y=\"", top, "\" width=\"", x_of(block.last + 1) - x_of(block.first),
               "\" height=\"", std::max(1.0, std::round(10 * (y_of(block.offset) - top)) / 10),
               "\"><title>", markup_text(block.label()), ": ", grouped(block.bytes), " bytes at ",
               grouped(block.offset), "</title></rect>\n");
  }
  if (const host::Node* peak = plan.peak_node) {
    const double x = x_of(plan.peak_step) + step / 2;
    svg += cat("<g id=\"peak\"><path d=\"M", x, " ", kTop - 10, "V", kTop + kHeight, "\"/>",
               text(x, 12, x > (kLeft + right) / 2 ? "end" : "start",
                    cat("peak: node ", place_text(peak->subgraph, peak->index), ", ",
                        grouped(plan.peak_bytes), " bytes")),
               "</g>\n");
  }
  return cat("<div class=\"plot\">", axis, "</svg>", svg, "</svg></div>\n");
}

}  // namespace cli
